"""dis --annotate. In each listing here, what follows `=>` is the comment that the line must get."""
import json
import re

from support import FIXTURES, assemble, empty_dxbc, unshade
from support.program import InScratchFolder

SPIRV_START = """OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint Fragment %main "main"
"""
SPIRV_TYPES = """%void = OpTypeVoid
%action = OpTypeFunction %void
%uint = OpTypeInt 32 0
%float = OpTypeFloat 32
%float4 = OpTypeVector %float 4
%zero = OpConstant %uint 0
%one = OpConstant %uint 1
%two = OpConstant %uint 2
%any = OpUndef %uint
"""


def spirv(notes, declarations, code):
    return (SPIRV_START + notes + SPIRV_TYPES + declarations +
            f"%main = OpFunction %void None %action\n%start = OpLabel\n{code}OpReturn\nOpFunctionEnd\n")


FRAME_NAMES = """OpName %Frame "Frame"
OpMemberName %Frame 0 "view"
OpMemberName %Frame 1 "lights"
OpMemberName %Light 0 "position"
OpMemberName %Light 1 "color"
"""
FRAME_LAYOUT = """OpDecorate %Frame Block
OpMemberDecorate %Frame 0 Offset 0
OpMemberDecorate %Frame 0 RowMajor
OpMemberDecorate %Frame 0 MatrixStride 16
OpMemberDecorate %Frame 1 Offset 64
OpMemberDecorate %Light 0 Offset 0
OpMemberDecorate %Light 1 Offset 16
OpDecorate %lights ArrayStride 32
OpDecorate %frame DescriptorSet 1
OpDecorate %frame Binding 2
"""
FRAME = """%matrix = OpTypeMatrix %float4 4
%Light = OpTypeStruct %float4 %float4
%lights = OpTypeArray %Light %two
%Frame = OpTypeStruct %matrix %lights
%to_frame = OpTypePointer Uniform %Frame
%to_light = OpTypePointer Uniform %Light
%to_float = OpTypePointer Uniform %float
%frame = OpVariable %to_frame Uniform => Frame
"""
FRAME_CODE = """%a = OpAccessChain %to_light %frame %one %any => Frame.lights[]
%b = OpAccessChain %to_float %a %one %two => Frame.lights[].color.z
%c = OpLoad %float %b => Frame.lights[].color.z
%d = OpFAdd %float %c %c
%e = OpAccessChain %to_light %frame %one %one => Frame.lights[1]
%f = OpLoad %Light %e => Frame.lights[1]
%g = OpCompositeExtract %float4 %f 1 => Frame.lights[1].color
%h = OpVectorShuffle %float4 %g %g 3 2 1 1 => Frame.lights[1].color.wzyy
%i = OpAccessChain %to_float %frame %zero %one %two => Frame.view[1].z
"""


class Annotations(InScratchFolder):
    def expect_comments(self, listing, *options):
        """Gives the binary."""
        binary = assemble(re.sub(" => .*", "", listing), *options)
        plain, annotated = (unshade("dis", *flags, "-", stdin=binary).stdout.decode().splitlines()
                            for flags in ([], ["--annotate"]))
        added = [re.sub(r"^ +(;|//) ", "", new[len(old):])
                 for old, new in zip(plain, annotated) if old != new]
        self.assertEqual(added, re.findall(" => (.*)", listing))
        return binary

    def test_a_path_goes_through_chains_loads_and_extractions(self):
        binary = self.expect_comments(spirv(FRAME_NAMES + FRAME_LAYOUT, FRAME, FRAME_CODE))
        instructions = json.loads(unshade("lines", "--json", "-", stdin=binary).stdout)["instructions"]
        reached = [(each["kind"], each["index"], each["offset"])
                   for instruction in instructions for each in instruction.get("reaches", [])]
        self.assertEqual(reached, [("resource", 0, offset) for offset in (64, 88, 88, 96, 96, 112, 116, 36)])

    def test_without_names_a_path_has_the_binding_and_member_numbers(self):
        code = FRAME_CODE.replace("Frame", "set1.binding2")
        for name, number in [("view", 0), ("lights", 1), ("color", 1)]:
            code = code.replace("." + name, f"._m{number}")
        self.expect_comments(spirv(FRAME_LAYOUT, FRAME.replace("=> Frame", "=> set1.binding2"), code))

    def test_an_image_keeps_its_sampler(self):
        self.expect_comments(spirv('OpName %maps "maps"\nOpName %linear "linear"\n', """\
%image = OpTypeImage %float 2D 0 0 0 1 Unknown
%images = OpTypeArray %image %two
%sampler = OpTypeSampler
%sampled = OpTypeSampledImage %image
%to_images = OpTypePointer UniformConstant %images
%to_image = OpTypePointer UniformConstant %image
%to_sampler = OpTypePointer UniformConstant %sampler
%maps = OpVariable %to_images UniformConstant => maps
%linear = OpVariable %to_sampler UniformConstant => linear
""", """%a = OpAccessChain %to_image %maps %one => maps[1]
%b = OpLoad %image %a => maps[1]
%c = OpLoad %sampler %linear => linear
%d = OpSampledImage %sampled %b %c => maps[1] with linear
%e = OpImageSampleImplicitLod %float4 %d %any => maps[1] with linear
%f = OpImage %image %d => maps[1] with linear
%g = OpImageFetch %float4 %f %any => maps[1]
"""))

    def test_a_loaded_pointer_leads_on_with_an_arrow(self):
        self.expect_comments(spirv("""OpName %push "push"
OpMemberName %Push 0 "first"
OpMemberName %Node 0 "count"
OpMemberDecorate %Push 0 Offset 0
OpMemberDecorate %Node 0 Offset 0
""", """%Node = OpTypeStruct %uint
%to_node = OpTypePointer PhysicalStorageBuffer %Node
%to_uint = OpTypePointer PhysicalStorageBuffer %uint
%Push = OpTypeStruct %to_node
%to_push = OpTypePointer PushConstant %Push
%to_address = OpTypePointer PushConstant %to_node
%push = OpVariable %to_push PushConstant => push
""", """%a = OpAccessChain %to_address %push %zero => push.first
%b = OpLoad %to_node %a => push.first
%c = OpAccessChain %to_uint %b %zero => push.first->count
%d = OpAtomicIAdd %uint %c %one %zero %two => push.first->count, Device, Relaxed
"""))

    def test_constants_show_their_meaning(self):
        self.expect_comments(spirv("", """%half = OpTypeFloat 16
%tenth = OpConstant %half 0x1.998p-4 => 0.099976
%infinite = OpConstant %float -0x1p+128 => -inf
%plain = OpConstant %float 0.5
%order = OpConstant %uint 264
""", "OpControlBarrier %two %one %order => Workgroup, Device, AcquireRelease|WorkgroupMemory\n"))

    def test_shader_model_5_without_names_shows_registers(self):
        self.expect_comments("""cs_5_0
dcl_constantbuffer CB2[4], dynamicIndexed => cb2
dcl_sampler s1, mode_default => s1
dcl_resource_texture2d (float,float,float,float) t3 => t3
dcl_input vThreadID.xy => SV_DispatchThreadID.xy
dcl_temps 1
dcl_thread_group 8, 8, 1
mov r0.yz, cb2[1].wxyw => cb2[1].xy
dp3 r0.x, r0.xyzx, cb2[r0.y + 1].xyzw => cb2[].xyz
sample_l r0.xyzw, r0.xyxx, t3.xyzw, s1, l(0.0000001) => t3 with s1, 1e-07
and r0.x, vThreadID.y, l(0x3f800000) => SV_DispatchThreadID.y, 1
ret
""", "--like", self.write("empty.dxbc", empty_dxbc()))

    def test_every_fixture_still_assembles_to_the_same_bytes(self):
        paths = [*FIXTURES.glob("spirv/*.spv"), *FIXTURES.glob("embedded/*.spv"),
                 FIXTURES / "embedded/debug.dxil", FIXTURES / "dxil/ps_buffer_layouts.opt.dxil",
                 FIXTURES / "dxbc/cs_flow.dxbc"]
        for path in paths:
            with self.subTest(path.name):
                plain, commented = (assemble(unshade("dis", *flags, path).stdout, "--like", path, "--force")
                                    for flags in ([], ["--annotate", "--source"]))
                self.assertEqual(plain, commented)

    def test_a_name_cannot_end_its_comment(self):
        binary = assemble(spirv(FRAME_NAMES.replace('"color"', '"co\nOpNop\x1b"') + FRAME_LAYOUT,
                                *(re.sub(" => .*", "", text) for text in (FRAME, FRAME_CODE))))
        listing = unshade("dis", "--annotate", "-", stdin=binary).stdout
        self.assertIn(rb"; Frame.lights[].co\x0aOpNop\x1b.z", listing)
