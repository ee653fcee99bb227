"""`unshade layout`, on SPIR-V that is assembled here and on the DXIL fixtures."""
import json
import random
from pathlib import Path

from support.program import InScratchFolder
from support import FIXTURES, assemble, unshade

TYPES = """
%void = OpTypeVoid\n%function = OpTypeFunction %void\n%float = OpTypeFloat 32\n%half = OpTypeFloat 16
%uint = OpTypeInt 32 0\n%four = OpConstant %uint 4\n%length = OpSpecConstant %uint 2
%image = OpTypeImage %float 2D 0 0 0 1 Unknown\n%cube = OpTypeImage %float Cube 0 0 0 1 Unknown
%storage = OpTypeImage %float 2D 0 0 0 2 R32f\n%attachment = OpTypeImage %float SubpassData 0 0 0 2 Unknown
%sampler = OpTypeSampler\n%combined = OpTypeSampledImage %image
%images = OpTypeArray %image %four\n%some_images = OpTypeArray %image %length
%all_images = OpTypeRuntimeArray %image\n%all_storage = OpTypeRuntimeArray %storage
"""
PAIR = [FIXTURES / f"dxil/link_textured_{stage}.opt.dxil" for stage in ("ps", "vs")]


def module(entries, resources=(), pushed=()):
    """`entries` maps "Model name" to the variables that it loads. A resource is (name, type, set, binding),
    and a push-constant block is (name, its one member's type, offset)."""
    heads, notes, variables, bodies = "", "OpDecorate %length SpecId 9\n", "", ""
    types = {name: f"%{kind}" for name, kind, *_ in resources}
    types |= {name: f"%{name}_block" for name, *_ in pushed}
    for name, _, number, binding in resources:
        notes += f"OpDecorate %{name} DescriptorSet {number}\n"
        notes += f"OpDecorate %{name} Binding {binding}\n" if binding is not None else ""
    for name, member, offset in pushed:
        notes += f"OpDecorate %{name}_block Block\nOpMemberDecorate %{name}_block 0 Offset {offset}\n"
        variables += f"%{name}_block = OpTypeStruct %{member}\n"
    for name, kind in types.items():
        space = "PushConstant" if kind.endswith("_block") else "UniformConstant"
        notes = f'OpName %{name} "{name}"\n' + notes
        variables += f"%{name}_pointer = OpTypePointer {space} {kind}\n"
        variables += f"%{name} = OpVariable %{name}_pointer {space}\n"
    for entry, used in entries.items():
        model, name = entry.split()
        heads += f'OpEntryPoint {model} %{name} "{name}"\n'
        bodies += f"%{name} = OpFunction %void None %function\n%{name}_start = OpLabel\n"
        bodies += "".join(f"%{name}_{each} = OpLoad {types[each]} %{each}\n" for each in used.split())
        bodies += "OpReturn\nOpFunctionEnd\n"
    opening = "OpCapability Shader\nOpMemoryModel Logical GLSL450\n"
    return assemble(opening + heads + notes + TYPES + variables + bodies, "--target-env", "spv1.3")


def stage(model, *resources, pushed=()):
    return module({f"{model} main": " ".join(each[0] for each in (*resources, *pushed))}, resources, pushed)


class Vulkan(InScratchFolder):
    def run_on(self, modules, *options):
        return unshade("layout", *options, *(self.write(f"{i}.spv", data) for i, data in enumerate(modules)))

    def record(self, modules, *options, warning=b""):
        done = self.run_on(modules, "--json", *options)
        self.expect(done, 0, stderr=warning)
        return json.loads(done.stdout)

    def bindings(self, modules, *options, warning=b""):
        return [(each["set"], row["binding"], row["descriptor_type"], row["count"], row["stage_flags"])
                for each in self.record(modules, *options, warning=warning)["sets"]
                for row in each["bindings"]]

    def ranges(self, *modules):
        return [(row["offset"], row["size"], row["stage_flags"])
                for row in self.record(modules)["push_constant_ranges"]]

    def test_image_processing_has_its_own_descriptor_types(self):
        def decorated(decoration):
            listing = unshade("dis", "-", stdin=stage("Fragment", ("a", "image", 0, 0))).stdout.decode()
            return assemble(listing.replace("Binding 0", f"Binding 0\nOpDecorate %a {decoration}"))
        self.assertEqual(self.bindings([decorated("WeightTextureQCOM")]), [(0, 0, 1000440000, 1, 16)])
        self.assertEqual(self.bindings([decorated("BlockMatchTextureQCOM")]), [(0, 0, 1000440001, 1, 16)])
        both = [decorated("WeightTextureQCOM"), stage("Vertex", ("a", "image", 0, 0))]
        self.expect(self.run_on(both), 1, b"", b".*binding 0 is both.*")

    def test_text_and_json(self):
        modules = [stage("Fragment", ("b", "all_images", 2, 0), ("a", "sampler", 0, 7)),
                   stage("Vertex", ("first", "sampler", 0, 7), pushed=[("p", "float", 8)])]
        self.expect(self.run_on(modules), 0, b"""\
Set 0
  Binding  Name   Kind     Count  Stages
        7  first  sampler      1  vertex, fragment

Set 2
  Binding  Name  Kind               Count  Stages
        0  b     sampled_image  unbounded  fragment

Push-constant ranges
  Offset  Size  Stages
       8     4  vertex
""")
        record = self.record(modules)
        self.assertEqual([each["file"] for each in record["stages"]], ["1.spv", "0.spv"])
        self.assertEqual(record["sets"][0], {"set": 0, "bindings": [
            {"name": "first", "kind": "sampler", "binding": 7, "count": 1, "stages": ["vertex", "fragment"],
             "descriptor_type": 0, "stage_flags": 0x11}]})
        self.assertEqual(record["push_constant_ranges"],
                         [{"offset": 8, "size": 4, "stages": ["vertex"], "stage_flags": 1}])
        self.expect(self.run_on([stage("Vertex")]), 0, b"No descriptor sets and no push constants\n")

    def test_kinds_and_counts_that_one_binding_serves(self):
        for first, second, kind, count in [("image", "sampler", 1, 1), ("combined", "image", 1, 1),
                                           ("image", "images", 2, 4), ("all_images", "images", 2, 0)]:
            with self.subTest(first=first, second=second):
                modules = [stage("Vertex", ("a", first, 1, 3)), stage("Fragment", ("b", second, 1, 3))]
                self.assertEqual(self.bindings(modules), [(1, 3, kind, count, 0x11)])

    def test_a_module_may_alias_a_binding(self):
        self.assertEqual(self.bindings([stage("Fragment", ("a", "image", 0, 0), ("b", "cube", 0, 0))]),
                         [(0, 0, 2, 1, 0x10)])
        heap = stage("GLCompute", ("a", "all_images", 0, 0), ("b", "all_storage", 0, 0))
        self.assertEqual(self.bindings([heap]), [(0, 0, 1000351000, 0, 0x20)])

    def test_two_kinds_are_refused_and_nothing_is_written(self):
        modules = [stage("Vertex", ("a", "image", 1, 3)), stage("Fragment", ("b", "storage", 1, 3))]
        self.expect(self.run_on(modules, "-o", "out"), 1, b"",
                    rb"unshade: layout: set 1, binding 3 is both the sampled_image a \(vertex\) "
                    rb"and the storage_image b \(fragment\); move one\n")
        self.assertFalse(Path("out").exists())

    def test_warnings(self):
        fragment = stage("Fragment", ("b", "image", 0, 0))
        unused = module({"Vertex main": ""}, [("a", "storage", 0, 0)])
        for vertex, flags, words in [(stage("Vertex", ("a", "cube", 0, 0)), 0x11, b"in different ways"),
                                     (unused, 0x10, b"never used"),
                                     (stage("Vertex", ("a", "image", 0, None)), 0x10, b"a has no binding")]:
            with self.subTest(words):
                self.assertEqual(self.bindings([vertex, fragment], warning=b".*warning.*" + words + b".*"),
                                 [(0, 0, 2, 1, flags)])

    def test_entry_points_and_what_they_reach(self):
        both = [module({"Vertex v": "a", "Fragment f": "b"},
                       [("a", "image", 0, 0), ("b", "image", 0, 1),
                        ("c", "image", 0, 2), ("d", "attachment", 0, 3)])]
        for options, flags in [((), {0: 1, 1: 0x10, 2: 0x11, 3: 0x10}), (("--used-only",), {0: 1, 1: 0x10}),
                               (("--entry", "f"), {1: 0x10, 2: 0x10, 3: 0x10})]:
            with self.subTest(options):
                self.assertEqual({row[1]: row[4] for row in self.bindings(both, *options)}, flags)

    def test_specialized_count(self):
        modules = [stage("Fragment", ("a", "some_images", 0, 0))]
        self.assertEqual(self.bindings(modules, "--specialize", "9=6"), [(0, 0, 2, 6, 0x10)])

    def test_push_ranges_are_aligned_shared_and_one_for_each_stage(self):
        def pushing(model, member, offset):
            return stage(model, pushed=[("p", member, offset)])
        self.assertEqual(self.ranges(pushing("Vertex", "half", 6), pushing("Fragment", "float", 16),
                                     pushing("Geometry", "half", 4)), [(4, 4, 0x9), (16, 4, 0x10)])
        self.assertEqual(self.ranges(pushing("MissKHR", "float", 32), pushing("MissKHR", "float", 8)),
                         [(8, 28, 0x800)])

    def test_a_kernel_is_refused(self):
        self.expect(self.run_on([stage("Kernel")]), 1, b"",
                    b".*main is kernel, which Vulkan has no layouts for\n")


def errors_of(*arguments):
    findings = json.loads(unshade("check", "--json", *arguments).stdout)["findings"]
    return {each["message"] for each in findings if each["severity"] == "error"}


class Direct3D(InScratchFolder):
    def test_a_library_with_no_code_may_use_anything(self):
        library = FIXTURES / "dxil/lib_ray_stages.opt.dxil"
        self.expect(unshade("part", "get", "STAT", library, "-o", "stat"), 0)
        self.expect(unshade("layout", "--used-only", "stat"), 0, unshade("layout", library).stdout, b".*")
        done = unshade("check", "stat", "--root-signature", self.write("root.hlsl", b"CBV(b0)"))
        self.assertRegex(done.stdout, rb"scene.*uncovered_resource")

    def test_root_signature_in_text_and_json(self):
        self.expect(unshade("layout", *PAIR, "-o", "root.hlsl"), 0, b"")
        self.assertEqual(Path("root.hlsl").read_text(), """\
// Root signature version 1.1
#define ROOT_SIGNATURE \\
    "RootFlags(ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT), " \\
    "DescriptorTable(CBV(b0)), " \\
    "DescriptorTable(SRV(t1), visibility = SHADER_VISIBILITY_PIXEL), " \\
    "DescriptorTable(Sampler(s2), visibility = SHADER_VISIBILITY_PIXEL)"
""")
        record = json.loads(unshade("layout", "--json", *PAIR).stdout)
        self.assertEqual(record["root_signature"], Path("root.hlsl").read_text())
        self.assertEqual(record["sets"][0]["bindings"][0], {
            "name": "Frame", "kind": "uniform_buffer", "register_class": "b", "binding": 0, "count": 1,
            "stages": ["vertex", "fragment"]})
        self.assertNotIn("push_constant_ranges", record)

    def test_the_text_assembles_into_each_shader(self):
        for path in (FIXTURES / "dxil").glob("?s_*.opt.dxil"):
            with self.subTest(path.name):
                self.assertIn(b"RTS0", assemble(unshade("layout", path).stdout, "--like", path))

    def test_check_accepts_what_layout_writes(self):
        paths = [path for folder in ("dxil", "dxbc", "check", "examples")
                 for path in sorted((FIXTURES / folder).glob("*.dx??")) if "rootsig" not in path.name]
        chance = random.Random(17)
        for files in [[path] for path in paths] + [chance.sample(paths, 2) for _ in range(100)]:
            with self.subTest([path.name for path in files]):
                self.assertEqual(unshade("layout", *files, "-o", "root.hlsl").returncode, 0)
                errors = errors_of(*files, "--root-signature", "root.hlsl")
                self.assertEqual(errors - errors_of(*files), set())

    def test_an_embedded_root_signature_is_pointed_out(self):
        plain, rooted = FIXTURES / "check/stages.vs.dxil", FIXTURES / "check/stages.ps_rooted.dxil"
        done = unshade("layout", plain, rooted)
        self.expect(done, 0, stderr=rb".*ps_rooted.dxil already embeds a root signature.*")
        self.assertIn(b"// Note: a shader already embeds a root signature", done.stdout)
        self.assertIn(b"RTS0", assemble(done.stdout))
        record = json.loads(unshade("layout", "--json", plain, rooted).stdout)
        self.assertEqual(record["embedded_root_signature"], str(rooted))
        self.assertNotIn("embedded_root_signature", json.loads(unshade("layout", "--json", plain).stdout))

    def test_stripped_buffers_are_said_not_to_be_compared(self):
        files = FIXTURES / "dxil/link_textured_ps.stripped.dxil", PAIR[1]
        sentence, = json.loads(unshade("layout", "--json", *files).stdout)["not_compared"]
        self.assertIn("b0, space 0", sentence)
        self.assertIn(f"// Note: {sentence}".encode(), unshade("layout", *files).stdout)
        self.assertRegex(unshade("check", *files).stdout, rb"note: .*b0.*\[not_compared\]")
        self.assertNotIn(b"not_compared", unshade("check", *PAIR).stdout)

    def test_formats_do_not_mix(self):
        self.expect(unshade("layout", PAIR[0], FIXTURES / "spirv/link_textured_vs.spv"), 1, b"",
                    b".*cannot be in one pipeline\n")
