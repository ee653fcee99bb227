"""Vulkan stages that are assembled from a line for each variable."""
from checking import CheckCase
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
%four = OpConstant %uint 4
%bool = OpTypeBool
%byte = OpTypeInt 8 0
%uint3 = OpTypeVector %uint 3
%double2 = OpTypeVector %double 2
%double3 = OpTypeVector %double 3
%floats2 = OpTypeArray %float %two
%floats4 = OpTypeArray %float %four
%floats2s = OpTypeArray %floats2 %three
%floats4s = OpTypeArray %floats4 %three
%double3s = OpTypeArray %double3 %two
%double4s = OpTypeArray %double4 %two
%ints = OpTypeArray %int %three
%uint3s = OpTypeArray %uint3 %two
%pairs = OpTypeArray %pair %three
%many = OpTypeArray %matrix %billion
%plain = OpTypeStruct %pair %int
%plains = OpTypeArray %plain %three
%sampler = OpTypeSampler
%image = OpTypeImage %float 2D 0 0 0 1 Unknown
%cube = OpTypeImage %float Cube 0 0 0 1 Unknown
"""
POSITION = "Output float4 position: BuiltIn Position"
MODES = {"TessellationControl": ["OutputVertices 3"],
         "TessellationEvaluation": ["Triangles", "SpacingEqual", "VertexOrderCw"],
         "Geometry": ["Triangles", "OutputTriangleStrip", "OutputVertices 3"],
         "MeshEXT": ["OutputTrianglesEXT", "OutputVertices 3", "OutputPrimitivesEXT 2"]}


class VulkanCase(CheckCase):
    def shader(self, model, *variables, modes=None, extra=""):
        """A variable is "CLASS TYPE NAME [INITIALIZER]: DECORATION, ...". The code touches it unless its name
        starts with "idle". `modes` replaces the stage's usual ones, and `extra` follows the types."""
        ids, names, notes, declared, code = "", "", "", "", ""
        for i, line in enumerate(variables):
            head, decorations = line.split(": ")
            storage, kind, name, *initializer = head.split()
            ids += f" %v{i}"
            names += f'OpName %v{i} "{name}"\n'
            notes += "".join(f"OpDecorate %v{i} {each}\n" for each in decorations.split(", ") if each)
            declared += (f"%p{i} = OpTypePointer {storage} %{kind}\n"
                         f"%v{i} = OpVariable %p{i} {storage} {''.join(initializer)}\n")
            if not name.startswith("idle"):
                code += f"%l{i} = OpLoad %{kind} %v{i}\n" + f"OpStore %v{i} %l{i}\n" * (storage == "Output")
        notes += "".join(line + "\n" for line in extra.splitlines() if line.startswith("Op"))
        types = TYPES + "".join(line + "\n" for line in extra.splitlines() if line.startswith("%"))
        stated = "".join(f"OpExecutionMode %main {mode}\n"
                         for mode in (MODES.get(model, []) if modes is None else modes))
        text = (f'OpCapability Shader\nOpMemoryModel Logical GLSL450\n'
                f'OpEntryPoint {model} %main "main"{ids}\n{stated}'
                f"{names}{notes}{types}{declared}%main = OpFunction %void None %function\n%start = OpLabel\n"
                f"{code}OpReturn\nOpFunctionEnd\n")
        path = self.folder / f"{model}{len(list(self.folder.iterdir()))}.spv"
        result = unshade("as", "-", "-o", path, stdin=text.encode())
        self.assertEqual(result.returncode, 0, result.stderr)
        return path

    def expect_rule(self, files, expected, rule):
        """There is just this finding, and the rule that it cites ends as given."""
        found, = self.expect(files, expected)
        self.assertTrue(found["rule"].endswith(rule), found)
        return found
