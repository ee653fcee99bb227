"""`check` on the variables that one Vulkan stage hands to the next."""
from checking import subjects
from support import unshade
from vulkan_stages import POSITION, VulkanCase


class Links(VulkanCase):
    def link(self, outputs, inputs, *expected):
        files = [self.shader("Fragment", *(f"Input {each}, Flat" for each in inputs)),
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
        self.link(["huge a: Location 0"], ["float4 b: Location 999"], "warning shape_mismatch")
        self.link(["double4 a: Location 0"], ["float4 b: Location 1"], "error type_mismatch")
        self.link(["float4 a: Location 0", "float4 b: Location 1"], ["pair c: Location 0"],
                  "warning shape_mismatch")

    def test_wide_vectors_take_part_of_a_second_location(self):
        self.link(["double3 a: Location 0"], ["double4 b: Location 0"], "error narrow_output")
        self.link(["double4 a: Location 0"], ["double3 b: Location 0"], "note wide_output")
        self.link(["double3s a: Location 0"], ["double4s b: Location 0"], "error type_mismatch")
        self.link(["double3 a: Location 0"], ["double b: Location 1"], "warning shape_mismatch")
        self.link(["double3 a: Location 0"], ["double b: Location 1, Component 2"],
                  "error missing_output", "note unused_output")
        beside = ["double3s a: Location 0", "float b: Location 1, Component 2"]
        self.link(beside, beside)
        self.link(beside, ["double3 c: Location 2", beside[1]], "warning shape_mismatch")

    def test_structs_are_compared_by_component(self):
        self.link(["records a: Location 0"], ["plains b: Location 0"], "warning shape_mismatch")
        self.link(["records a: Location 0"], ["int b: Location 5"], "warning shape_mismatch")
        self.link(["records a: Location 0"], ["float b: Location 5"], "error type_mismatch")
        self.link(["records a: Location 0"], ["int b: Location 5, Component 1"],
                  "error missing_output", "note unused_output")

    def test_a_struct_is_matched_by_member_and_another_grouping_is_a_note(self):
        loose = ["matrix a: Location 0", "int b: Location 2"]
        self.link(["record a: Location 0"], loose, "note shape_mismatch")
        found, = self.link(loose, ["record a: Location 0"], "note shape_mismatch")
        self.assertIn("a variable of its own in the vertex shader, but in a struct of 2", found["message"])

    def test_what_is_past_the_budget_is_not_agreement(self):
        self.link(["huge a: Location 0"], ["float4 b: Location 999999999"],
                  "warning not_compared", "note unused_output")
        self.link(["many a: Location 0"], ["huge b: Location 0"], "warning not_compared")
        self.expect([self.shader("Vertex", "Output huge a: Location 0", "Output float b: Location 999999")],
                    "warning not_compared")

    def test_a_fault_cites_its_rule(self):
        for given, taken, rule in (("int", "float", "07754"), ("pair", "triple", "08743"),
                                   ("float2", "float4", "08743")):
            found = self.expect([self.shader("Vertex", POSITION, f"Output {given} a: Location 0"),
                                 self.shader("Fragment", f"Input {taken} a: Location 0")],
                                "error narrow_output" if given == "float2" else "error type_mismatch")
            self.assertEqual(found[0]["rule"], f"VUID-RuntimeSpirv-OpEntryPoint-{rule}")
        text = unshade("check", self.shader("Vertex", POSITION),
                       self.shader("Fragment", "Input float a: Location 0")).stdout
        self.assertIn(b"\n  rule: VUID-RuntimeSpirv-OpEntryPoint-08743\n", text)

    def test_an_initializer_gives_an_output_its_value(self):
        vertex = self.shader("Vertex", "Output float4 idle %zero: BuiltIn Position",
                             "Output float4 idle %zero: Location 0", extra="%zero = OpConstantNull %float4")
        self.expect([vertex, self.shader("Fragment", "Input float4 a: Location 0")])

    def test_a_passthrough_input_is_an_output(self):
        vertex = self.shader("Vertex", POSITION, "Output float4 a: Location 0", "Output float4 b: Location 1")
        geometry = self.shader("Geometry", "Input triple idle: BuiltIn Position, PassthroughNV",
                               "Input triple idle: Location 0, PassthroughNV", "Input triple b: Location 1")
        for taken, *expected in (("float4 a: Location 0",),
                                 ("int a: Location 0, Flat", "error type_mismatch"),
                                 ("float4 b: Location 1", "error missing_output")):
            self.expect([vertex, geometry, self.shader("Fragment", f"Input {taken}")], *expected)
        self.expect([self.shader("Vertex", POSITION, "Output float4 b: Location 1"), geometry],
                    "error missing_output")

    def test_the_array_over_views_is_left_out(self):
        mesh = self.shader("MeshNV", "Output pairs p: BuiltIn PositionPerViewNV, PerViewNV",
                           "Output pairs a: Location 0, PerViewNV", "Output triple b: Location 1")
        self.expect([mesh,
                     self.shader("Fragment", "Input float4 a: Location 0", "Input float4 b: Location 1")])
        self.expect([mesh, self.shader("Fragment", "Input int a: Location 0, Flat")], "error type_mismatch")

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
                         self.shader("Fragment", "Input float \x1b[2J: Location 0"))
        self.assertIn(b"\\x1b[2J", result.stdout)
        self.assertNotIn(b"\x1b", result.stdout)
