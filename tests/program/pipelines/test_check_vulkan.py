"""`check` on SPIR-V that is assembled from a line for each variable."""
from checking import CheckCase, subjects
from support import unshade

TYPES = """
%void = OpTypeVoid
%function = OpTypeFunction %void
%uint = OpTypeInt 32 0
%int = OpTypeInt 32 1
%half = OpTypeFloat 16
%float = OpTypeFloat 32
%double = OpTypeFloat 64
%two = OpConstant %uint 2
%three = OpConstant %uint 3
%billion = OpConstant %uint 1000000000
%float2 = OpTypeVector %float 2
%float4 = OpTypeVector %float 4
%half4 = OpTypeVector %half 4
%double4 = OpTypeVector %double 4
%matrix = OpTypeMatrix %float4 2
%pair = OpTypeArray %float4 %two
%triple = OpTypeArray %float4 %three
%huge = OpTypeArray %float4 %billion
%record = OpTypeStruct %matrix %int
%twin = OpTypeStruct %matrix %int
%other = OpTypeStruct %matrix %uint
%records = OpTypeArray %record %three
%twins = OpTypeArray %twin %three
%others = OpTypeArray %other %three
%sampler = OpTypeSampler
%image = OpTypeImage %float 2D 0 0 0 1 Unknown
%cube = OpTypeImage %float Cube 0 0 0 1 Unknown
"""
POSITION = "Output float4 position: BuiltIn Position"


class Links(CheckCase):
    def shader(self, model, *variables):
        """A variable is "CLASS TYPE NAME: DECORATION, ...". The code touches it unless it is named "idle"."""
        ids, names, notes, declared, code = "", "", "", "", ""
        for i, line in enumerate(variables):
            head, decorations = line.split(": ")
            storage, kind, name = head.split()
            ids += f" %v{i}"
            names += f'OpName %v{i} "{name}"\n'
            notes += "".join(f"OpDecorate %v{i} {each}\n" for each in decorations.split(", "))
            declared += f"%p{i} = OpTypePointer {storage} %{kind}\n%v{i} = OpVariable %p{i} {storage}\n"
            if name != "idle":
                code += f"%l{i} = OpLoad %{kind} %v{i}\n" + f"OpStore %v{i} %l{i}\n" * (storage == "Output")
        text = (f'OpCapability Shader\nOpMemoryModel Logical GLSL450\n'
                f'OpEntryPoint {model} %main "main"{ids}\n'
                f"{names}{notes}{TYPES}{declared}%main = OpFunction %void None %function\n%start = OpLabel\n"
                f"{code}OpReturn\nOpFunctionEnd\n")
        path = self.folder / f"{model}.spv"
        result = unshade("as", "-", "-o", path, stdin=text.encode())
        self.assertEqual(result.returncode, 0, result.stderr)
        return path

    def link(self, outputs, inputs, *expected):
        files = [self.shader("Fragment", *(f"Input {each}" for each in inputs)),
                 self.shader("Vertex", POSITION, *(f"Output {each}" for each in outputs))]
        return self.expect(files, *expected, notes=True)

    def test_types(self):
        for given, taken, *expected in (
                ("float4", "float4"), ("record", "twin"), ("records", "twins"), ("huge", "huge"),
                ("float4", "float2", "note wide_output"), ("float4", "float", "warning shape_mismatch"),
                ("matrix", "pair", "warning shape_mismatch"), ("float2", "float4", "error narrow_output"),
                ("int", "uint", "error type_mismatch"), ("half4", "float4", "error type_mismatch"),
                ("record", "other", "error type_mismatch"), ("records", "others", "error type_mismatch"),
                ("pair", "huge", "error type_mismatch")):
            with self.subTest(given=given, taken=taken):
                self.link([f"{given} a: Location 3"], [f"{taken} b: Location 3"], *expected)

    def test_names_play_no_part(self):
        found = self.link(["float4 a: Location 0"], ["float4 a: Location 1"],
                          "error missing_output", "note unused_output")
        self.assertEqual([subjects(each) for each in found], [(None, "a"), ("a", None)])

    def test_spans(self):
        self.link(["huge a: Location 0"], ["float4 b: Location 999999999"], "warning shape_mismatch")
        self.link(["double4 a: Location 0"], ["float4 b: Location 1"], "error type_mismatch")
        self.link(["float4 a: Location 0", "float4 b: Location 1"], ["pair c: Location 0"],
                  "warning shape_mismatch")

    def test_components(self):
        halves = ["float2 a: Location 0", "float2 b: Location 0, Component 2"]
        self.link(halves, halves[::-1])
        self.link(halves, ["float4 c: Location 0"], "warning shape_mismatch")
        self.link(halves[:1], halves, "error missing_output")
        self.link(["double a: Location 0"], ["float b: Location 0, Component 1"], "error type_mismatch")

    def test_what_the_code_never_touches(self):
        self.link([], ["float4 idle: Location 0"], "warning missing_output")
        self.link(["float4 idle: Location 0"], ["float4 a: Location 0"], "warning unwritten_output")

    def test_crossed_semantics_are_one_warning(self):
        outputs = ['float4 a: Location 0, UserSemantic "NORMAL"',
                   'float4 b: Location 1, UserSemantic "TANGENT"']
        self.link(outputs, ["float4 in.var.normal0: Location 0", "float4 c: Location 1"])
        found, = self.link(outputs, ["float4 in.var.TANGENT: Location 0", "float4 in.var.NORMAL: Location 1"],
                           "warning crossed_semantics")
        self.assertEqual(subjects(found), ("NORMAL", "TANGENT"))

    def test_arrayed_and_per_patch(self):
        self.link(["float4 a: Location 0"], ["triple b: Location 0, PerVertexKHR"])
        vertex = self.shader("Vertex", "Output record a: Location 0")
        control = self.shader("TessellationControl", "Input records a: Location 0",
                              "Output triple b: Location 0", "Output float4 c: Location 1, Patch")
        fitting = self.shader("TessellationEvaluation", "Input pair b: Location 0",
                              "Input float4 c: Location 1, Patch")
        self.expect([vertex, control, fitting], notes=True)
        unfit = self.shader("TessellationEvaluation", "Input triple c: Location 1")
        self.expect([vertex, control, unfit], "error rate_mismatch")

    def test_per_primitive(self):
        mesh = self.shader("MeshEXT", "Output triple p: BuiltIn Position",
                           "Output pair a: Location 0, PerPrimitiveEXT")
        self.expect([mesh, self.shader("Fragment", "Input float4 a: Location 0, PerPrimitiveEXT")])
        self.expect([mesh, self.shader("Fragment", "Input float4 a: Location 0")], "error rate_mismatch")

    def test_builtins(self):
        fragment = self.shader("Fragment", "Input int id: BuiltIn PrimitiveId")
        self.expect([self.shader("Vertex", POSITION), fragment])
        self.expect([self.shader("Geometry", POSITION), fragment], "error missing_builtin")
        self.expect([self.shader("Vertex"), fragment], "warning missing_position")

    def test_one_binding_in_two_ways(self):
        def binding(kind):
            return f"UniformConstant {kind} the_{kind}: DescriptorSet 1, Binding 2"
        vertex = self.shader("Vertex", POSITION, binding("image"))
        self.expect([vertex, self.shader("Fragment", binding("image"))])
        found, = self.expect([vertex, self.shader("Fragment", binding("cube"))], "error binding_dimension")
        self.assertEqual(subjects(found), ("the_image", "the_cube"))
        self.assertIn("set 1, binding 2", found["message"])

    def test_a_name_cannot_drive_the_terminal(self):
        result = unshade("check", self.shader("Vertex", POSITION),
                         self.shader("Fragment", "Input int \x1b[2J: Location 0"))
        self.assertIn(b"\\x1b[2J", result.stdout)
        self.assertNotIn(b"\x1b", result.stdout)
