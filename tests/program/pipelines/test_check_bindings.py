"""`check` and `layout` on SPIR-V stages that declare one binding in two ways."""
import json

from checking import CheckCase
from support import assemble, unshade

IMAGES = {"image": "%float 2D 0 0 0 1 Unknown", "cube": "%float Cube 0 0 0 1 Unknown",
          "layers": "%float 2D 0 1 0 1 Unknown", "samples": "%float 2D 0 0 1 1 Unknown",
          "depth": "%float 2D 1 0 0 1 Unknown", "uints": "%uint 2D 0 0 0 1 Unknown",
          "ints": "%int 2D 0 0 0 1 Unknown", "storage": "%float 2D 0 0 0 2 Unknown",
          "r32f": "%float 2D 0 0 0 2 R32f", "rgba8": "%float 2D 0 0 0 2 Rgba8"}
BLOCKS = {"ff": "%float %float", "uf": "%uint %float", "fu": "%float %uint", "uu": "%uint %uint",
          "f": "%float"}
TYPES = """
%void = OpTypeVoid\n%function = OpTypeFunction %void
%float = OpTypeFloat 32\n%uint = OpTypeInt 32 0\n%int = OpTypeInt 32 1\n%float2 = OpTypeVector %float 2
%n0 = OpConstant %uint 0\n%n1 = OpConstant %uint 1\n%n2 = OpConstant %uint 2\n%n4 = OpConstant %uint 4
%n4096 = OpConstant %uint 4096\n%zero = OpConstant %float 0\n%uv = OpConstantNull %float2
%float4 = OpTypeVector %float 4\n%sampler = OpTypeSampler
%tensor = OpTypeTensorARM %float %n2\n%deep = OpTypeTensorARM %float %n4
%signless = OpTypeTensorARM %uint %n2\n%signed = OpTypeTensorARM %int %n2
""" + "".join(f"%{name} = OpTypeImage {text}\n" for name, text in IMAGES.items()) + "".join(
    f"%{name} = OpTypeStruct {text}\n" for name, text in BLOCKS.items()) + """
%combined = OpTypeSampledImage %image\n%shadow = OpTypeSampledImage %depth
"""
OFFSETS = "".join(f"OpDecorate %{name} Block\n" + "".join(
    f"OpMemberDecorate %{name} {i} Offset {4 * i}\n" for i in range(len(name))) for name in BLOCKS)
CODE = {"sampled": "OpImageSampleExplicitLod %float4 {} %uv Lod %zero",
        "compared": "OpImageSampleDrefExplicitLod %float {} %uv %zero Lod %zero"}


def module(model, variables, extra=""):
    """A variable is a type, with any "[LENGTH]" or "[]", and then words: "idle" for one that the code leaves
    alone, "pushed", "unbound", "first" or "second" to read one member, "sampled" or "compared"."""
    notes, types, code = "", "", ""
    for i, line in enumerate(variables):
        head, *words = line.split()
        name, bracket, length = head.rstrip("]").partition("[")
        space = "StorageBuffer" if name in BLOCKS else "UniformConstant"
        space = "PushConstant" if "pushed" in words else space
        whole, index = (f"%a{i}", " %n0") if bracket else (f"%{name}", "")
        if bracket:
            types += f"{whole} = " + (f"OpTypeArray %{name} %n{length}\n" if length else
                                      f"OpTypeRuntimeArray %{name}\n")
        if not {"pushed", "unbound"} & set(words):
            notes += f"OpDecorate %v{i} DescriptorSet 0\nOpDecorate %v{i} Binding 0\n"
        notes = f'OpName %v{i} "{name}"\n' + notes
        part = f"%{name}"
        for member in [at for at, word in enumerate(("first", "second")) if word in words]:
            part, index = BLOCKS[name].split()[member], f"{index} %n{member}"
        types += (f"%p{i} = OpTypePointer {space} {whole}\n%q{i} = OpTypePointer {space} {part}\n"
                  f"%v{i} = OpVariable %p{i} {space}\n")
        if "idle" not in words:
            code += f"%c{i} = OpAccessChain %q{i} %v{i}{index}\n%l{i} = OpLoad {part} %c{i}\n"
            code += "".join(f"%s{i} = {CODE[word].format(f'%l{i}')}\n" for word in words if word in CODE)
    return assemble(f'OpCapability Shader\nOpMemoryModel Logical GLSL450\nOpEntryPoint {model} %main "main"\n'
                    f"{notes}{extra}{OFFSETS}{TYPES}{types}%main = OpFunction %void None %function\n"
                    f"%start = OpLabel\n{code}OpReturn\nOpFunctionEnd\n", "--target-env", "spv1.3")


class Bindings(CheckCase):
    def files(self, *stages, extra=""):
        """A stage is its variables, with commas between."""
        paths = [self.folder / f"{i}.spv" for i in range(len(stages))]
        made = {stage: module("CallableKHR", stage.split(", "), extra) for stage in set(stages)}
        for path, stage in zip(paths, stages):
            path.write_bytes(made[stage])
        return paths

    def verdicts(self, rows):
        for *stages, verdict in rows:
            for order in stages, stages[::-1]:
                with self.subTest(order):
                    self.expect(self.files(*order), *filter(None, verdict.split(", ")))

    def layout(self, *stages):
        done = unshade("layout", "--json", *self.files(*stages))
        self.assertEqual((done.returncode, done.stderr), (0, b""))
        binding, = json.loads(done.stdout)["sets"][0]["bindings"]
        return binding["descriptor_type"], binding["count"], binding.get("mutable_descriptor_types")

    def test_one_descriptor_cannot_serve_both(self):
        self.verdicts([("image", "storage", "error binding_kind"),
                       ("image", "cube", "error binding_dimension"),
                       ("image", "layers", "error binding_dimension"),
                       ("image", "samples", "error binding_dimension"),
                       ("combined", "uints", "error binding_texel_type"),
                       ("ints", "uints", "error binding_texel_type"),
                       ("r32f", "rgba8", "error binding_format"),
                       ("tensor", "deep", "error binding_tensor"),
                       ("tensor", "signed", "error binding_tensor"),
                       ("image, sampler", "cube", "error binding_dimension"),
                       ("combined sampled", "shadow compared", "warning binding_comparison")])

    def test_one_descriptor_can_serve_both(self):
        self.verdicts([("image", "sampler", ""), ("image", "depth", ""), ("storage", "rgba8", ""),
                       ("signless", "signed", ""), ("combined", "shadow compared", ""), ("f", "fu", "")])

    def test_findings_cite_their_rules(self):
        for first, second, code, rule in [("image", "uints", "texel_type", "vkCmdDraw-format-07753"),
                                          ("image", "samples", "dimension", "RuntimeSpirv-samples-08725"),
                                          ("tensor", "deep", "tensor", "vkCmdDraw-dimensionCount-09905")]:
            found, = self.expect(self.files(first, second), f"error binding_{code}")
            self.assertEqual(found["rule"], f"VUID-{rule}")

    def test_what_the_code_may_avoid_is_a_warning(self):
        self.verdicts([("image", "uints idle", "warning binding_texel_type"),
                       ("image[4]", "cube[4]", "warning binding_dimension"),
                       ("image[4]", "image[2]", "warning binding_count"),
                       ("image, cube", "warning binding_dimension")])

    def test_any_member_that_both_use_makes_a_layout_an_error(self):
        self.verdicts([("ff first", "uu second", "warning binding_layout"),
                       ("ff second", "uu second", "error binding_layout"),
                       ("ff second pushed", "uu second pushed", "error binding_layout")])

    def test_bindless_pipelines_pass(self):
        views = "image[], cube[], uints[], layers[]"
        self.verdicts([(views, views, ""), ("image[]", "uints[]", ""), ("image[]", "cube[4]", ""),
                       ("image[4096]", "cube[4096]", ""), ("image[4], cube[4]", "uints[4]", ""),
                       ("ff[]", "uu[]", ""), ("ff, uu", "ff", ""),
                       ("image[], storage[1] idle, ff[1] idle", "cube[], ff[1] idle", ""),
                       ("image, storage idle", "image", "")])

    def test_heaps_of_several_kinds_are_mutable(self):
        for stages, count in [(["image[]", "ff[]"], 0), (["image[], ff[]"], 0), (["image[]", "ff[2]"], 0),
                              (["image[4096], cube[4096]", "ff[4096]"], 4096)]:
            with self.subTest(stages):
                self.expect(self.files(*stages), "note binding_mutable")
                self.assertEqual(self.layout(*stages), (1000351000, count, [2, 7]))
        self.assertIn(b"  Binding 0 must allow sampled_image, storage_image, storage_buffer\n",
                      unshade("layout", *self.files("ff[], storage[]", "image[]")).stdout)
        self.assertEqual(self.layout("image[], ff[1] idle", "cube[]"), (2, 0, None))

    def test_what_cannot_be_mutable_is_refused(self):
        for stages in [("image[]", "ff"), ("image[4]", "ff[4]"), ("image[]", "tensor[]")]:
            with self.subTest(stages):
                self.expect(self.files(*stages), "error binding_kind")
                self.assertEqual(unshade("layout", *self.files(*stages)).returncode, 1)

    def test_a_counter_on_its_own_buffer(self):
        link = "OpDecorateId %v0 CounterBuffer %v1\n"
        self.expect(self.files("ff, f", extra=link), "error binding_counter")
        self.expect(self.files("ff[], f[]", extra=link), "error binding_counter")
        self.expect(self.files("ff, f idle", extra=link))

    def test_every_pair_of_many_stages_is_compared(self):
        self.expect(self.files(*["f first"] * 20, "ff second", "fu second"), "error binding_layout")
        self.expect(self.files("ff second", *["ff first"] * 20, "fu second"), "error binding_layout")

    def test_rules_for_one_stage(self):
        self.verdicts([("image unbound", "error missing_binding"), ("image unbound idle", ""),
                       ("ff pushed, uu pushed", "error push_constant_blocks"),
                       ("ff pushed, uu pushed idle", "")])
