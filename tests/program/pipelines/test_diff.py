import json
from pathlib import Path

from support.program import InScratchFolder, records
from support import FIXTURES, unshade

DXIL = FIXTURES / "diff/two_apis.opt.dxil"
TYPES = """%void = OpTypeVoid
%function = OpTypeFunction %void
%float = OpTypeFloat 32
%int = OpTypeInt 32 1
%two = OpConstant %int 2
%three = OpConstant %int 3
%float2 = OpTypeVector %float 2
%float4 = OpTypeVector %float 4
%pair = OpTypeArray %float4 %two
%triple = OpTypeArray %float4 %three
"""


class Module:
    """SPIR-V text, with a fragment shader that loads each variable that is used."""

    def __init__(self, entry="main", mode=""):
        self.entry, self.notes, self.types, self.code, self.interface = entry, [mode], [], [], []

    def struct(self, name, *members):
        for index, (member, _, offset) in enumerate(members):
            self.notes.append(f'OpMemberName %{name} {index} "{member}"\n'
                              f"OpMemberDecorate %{name} {index} Offset {offset}")
        self.types.append(f"%{name} = OpTypeStruct " + " ".join("%" + member[1] for member in members))
        return self

    def variable(self, name, kind, storage, *decorations, used=True):
        self.notes += [f'OpName %{name} "{name}"', *(f"OpDecorate %{name} {each}" for each in decorations)]
        self.types.append(f"%to_{name} = OpTypePointer {storage} %{kind}\n"
                          f"%{name} = OpVariable %to_{name} {storage}")
        self.interface.append("%" + name)
        self.code += [f"%read_{name} = OpLoad %{kind} %{name}"] * used
        return self

    def buffer(self, *members, name="scene", binding=0, used=True, storage="Uniform"):
        self.struct(name + "_type", *members).notes.append(f"OpDecorate %{name}_type Block")
        place = ["DescriptorSet 0", f"Binding {binding}"] * (storage == "Uniform")
        self.variable(name, name + "_type", storage, *place, used=used)
        self.code += [f"%{name}_{i} = OpCompositeExtract %{member[1]} %read_{name} {i}"
                      for i, member in enumerate(members) if used]
        return self

    def heap_buffer(self, name, *members, accesses=1):
        if not self.interface:
            self.notes.append("OpDecorate %heap BuiltIn ResourceHeapEXT")
            self.types.append("%to_heap = OpTypeUntypedPointerKHR UniformConstant\n"
                              "%heap = OpUntypedVariableKHR %to_heap UniformConstant\n"
                              "%descriptor = OpTypeBufferEXT StorageBuffer\n"
                              "%descriptors = OpTypeRuntimeArray %descriptor")
            self.interface.append("%heap")
        self.struct(name, *members).notes.append(f'OpName %{name} "{name}"\nOpDecorate %{name} Block')
        self.types.append(f"%to_{name} = OpTypePointer StorageBuffer %{name}")
        for index in ("two", "three")[:accesses]:
            self.code.append(f"%{name}_at_{index} = OpUntypedAccessChainKHR %to_heap %descriptors %heap "
                             f"%{index}\n%{name}_{index} = OpBufferPointerEXT %to_{name} %{name}_at_{index}\n"
                             f"%read_{name}_{index} = OpLoad %{name} %{name}_{index}")
        return self

    def constant(self, name, number, default):
        self.notes.append(f'OpName %{name} "{name}"\nOpDecorate %{name} SpecId {number}')
        self.types.append(f"%{name} = OpSpecConstant %float {default}")
        return self

    def text(self):
        stage = "GLCompute" if self.notes[0] else "Fragment"
        return "\n".join([
            "OpCapability Shader\nOpMemoryModel Logical GLSL450",
            f'OpEntryPoint {stage} %main "{self.entry}" ' + " ".join(self.interface), *self.notes,
            "OpDecorate %pair ArrayStride 16\nOpDecorate %triple ArrayStride 16", TYPES, *self.types,
            "%main = OpFunction %void None %function\n%start = OpLabel", *self.code,
            "OpReturn\nOpFunctionEnd"])


def scene(*members, **options):
    return Module().buffer(*members, **options)


def row(name, kind, storage, location):
    return Module().variable(name, kind, storage, f"Location {location}")


A, B, C = ("a", "float", 0), ("b", "int", 4), ("c", "float4", 16)


class Diff(InScratchFolder):
    def file(self, name, shader):
        if not isinstance(shader, Module):
            return shader
        self.expect(unshade("as", "-", "-o", name, stdin=shader.text().encode()), 0)
        return name

    def record(self, old, new, *options):
        done = unshade("diff", "--json", *options, self.file("old.spv", old), self.file("new.spv", new))
        record = json.loads(done.stdout)
        self.expect(done, int(any(change["breaks"] for change in record["changes"])))
        self.assertEqual(record["breaks"], done.returncode == 1)
        return record

    def changes(self, old, new, *expected):
        """A change that breaks begins with `!`."""
        self.assertEqual(["!" * each["breaks"] + "{kind} {subject} {path}".format(**each)
                          for each in self.record(old, new)["changes"]], list(expected))

    def test_heap_buffers(self):
        def cell(*members, name="Cell", **options):
            return Module().heap_buffer(name, *members, **options)
        self.changes(cell(A, B), cell(A, B, accesses=2), "!added heap_access Cell")
        self.changes(cell(A, C), cell(A, B, C), "!added member Cell.b")
        self.changes(cell(A), cell(A, name="Tile"), "renamed heap_access Cell")
        self.changes(cell(A), cell(A).heap_buffer("Tile", A, B), "!added heap_access Tile")
        self.changes(cell(A).heap_buffer("Tile", A, B), cell(A, B, name="Tile"), "removed heap_access Cell")

    def test_shader_records(self):
        def record(*members):
            return scene(*members, storage="ShaderRecordBufferKHR")
        self.changes(record(A), record(A, B), "!resized shader_record scene", "!added member scene.b")
        self.changes(record(A), scene(A, storage="PushConstant"), "!moved shader_record scene")

    def test_a_file_with_no_code_may_use_anything(self):
        for name in "vs", "ps":
            shader = FIXTURES / f"examples/skinned.{name}.dxil"
            self.expect(unshade("part", "get", "STAT", shader, "-o", name), 0)
        added = [(each["path"], each["breaks"]) for each in self.record("vs", "ps")["changes"]
                 if (each["kind"], each["subject"]) == ("added", "resource")]
        self.assertEqual(sorted(added), [("albedo", True), ("trilinear", True)])

    def test_heap_buffers_and_records_have_structs_but_no_descriptor(self):
        shader = Module().heap_buffer("Cell", A, C, accesses=2).buffer(A, B, storage="ShaderRecordBufferKHR")
        header = unshade("header", self.file("p.spv", shader)).stdout.decode()
        self.assertEqual([line for line in header.splitlines() if line.startswith("#define P_")],
                         ["#define P_SCENE_OFFSET 0u", "#define P_SCENE_SIZE 8u",
                          "#define P_HEAP_CELL_SIZE 32u"])
        self.assertIn("offsetof(p_Cell, c) == 16", header)
        self.assertEqual(json.loads(unshade("layout", "--json", "p.spv").stdout)["sets"], [])

    def test_members(self):
        self.changes(scene(A, B, C), scene(A, C), "removed member scene.b")
        self.changes(scene(A, C), scene(A, B, C), "!added member scene.b")
        self.changes(scene(A, C), scene(A, B, C, used=False),
                     "altered resource scene", "added member scene.b")
        self.changes(scene(A, B), scene(A, ("z", "int", 4)), "renamed member scene.b")
        self.changes(scene(A, B), scene(A, ("b", "float", 4)), "!retyped member scene.b")
        self.changes(scene(A, B), scene(("b", "int", 0), ("a", "float", 4)),
                     "!moved member scene.a", "!moved member scene.b")

    def test_growing_breaks_and_shrinking_does_not(self):
        short, long = scene(("a", "pair", 0)), scene(("a", "triple", 0))
        self.changes(short, long, "!resized resource scene", "!resized member scene.a")
        self.changes(long, short, "resized resource scene", "resized member scene.a")

    def test_members_that_shift_together_get_one_line(self):
        def shifted(start):
            return scene(*((f"m{i}", "float", start + 4 * i) for i in range(9)), ("end", "float", 64))
        (change,) = self.record(shifted(0), shifted(4))["changes"]
        self.assertEqual((change["before"], change["after"]),
                         ("offset 0", "offset 4, and the next 8 members with it"))

    def test_bindings(self):
        self.changes(scene(A), scene(A, binding=3), "!moved resource scene")
        self.changes(scene(A), scene(A, name="world"), "renamed resource scene")
        self.changes(scene(A), scene(A, storage="PushConstant"), "!moved resource scene")
        self.changes(scene(A), Module(), "removed resource scene")
        self.changes(Module(), scene(A), "!added resource scene")
        self.changes(Module(), scene(A, used=False), "added resource scene")
        self.changes(Module(), scene(A, storage="PushConstant"), "!added push_constants scene")

    def test_inputs_and_outputs(self):
        uv, color = row("uv", "float2", "Input", 0), row("color", "float4", "Output", 0)
        self.changes(uv, color, "removed input uv", "added output color")
        self.changes(color, uv, "!added input uv", "!removed output color")
        self.changes(uv, row("uv", "float2", "Input", 1), "!moved input uv")
        self.changes(uv, row("st", "float2", "Input", 0), "renamed input uv")
        self.changes(uv, row("uv", "float4", "Input", 0), "!retyped input uv")
        self.changes(uv, row("uv", "float", "Input", 0), "retyped input uv")
        self.changes(Module(), Module().variable("at", "float4", "Input", "BuiltIn FragCoord"),
                     "added input FragCoord")

    def test_entry_points_and_constants(self):
        self.changes(Module(), Module("other"), "!renamed entry_point main")
        self.changes(*(Module(mode=f"OpExecutionMode %main LocalSize {x} 1 1") for x in (8, 16)),
                     "!altered entry_point main")
        gain = Module().constant("gain", 1, 0.5)
        self.changes(gain, Module().constant("gain", 2, 0.5), "!moved specialization_constant gain")
        (change,) = self.record(gain, Module().constant("gain", 1, 2))["changes"]
        self.assertEqual((change["before"], change["after"], change["breaks"]),
                         ("default 0.5", "default 2", False))

    def test_a_stripped_build_is_no_change(self):
        for original in (DXIL, FIXTURES / "diff/two_apis.spv"):
            self.expect(unshade("strip", "--all", original, "-o", "bare"), 0)
            self.expect(unshade("diff", original, original), 0, b"No changes.\n")
            for pair, lacking in ((original, "bare"), "new"), (("bare", original), "old"):
                record = self.record(*pair)
                self.assertEqual(record["changes"], [])
                self.assertIn(f"the {lacking} file has no names", record["not_compared"][0]["reason"])
                self.assertRegex(unshade("diff", *pair).stdout,
                                 rb"(?s)^Not compared.*\nNothing changed in what could be compared.\n$")

    def test_a_system_value_under_its_direct3d_9_name_is_no_change(self):
        original = FIXTURES / "dxbc/ps_every_form.dxbc"
        renamed = original.read_bytes().replace(b"SV_Target", b"COLOR\0\0\0\0")
        self.assertNotEqual(renamed, original.read_bytes())
        done = unshade("diff", "--json", original, "-", stdin=renamed)
        self.assertEqual((done.returncode, json.loads(done.stdout)["changes"]), (0, []))

    def test_what_becomes_used_breaks(self):
        self.changes(scene(A, used=False), scene(A), "!altered resource scene")
        partial = scene(A, B)
        partial.code.pop()
        self.changes(partial, scene(A, B), "!altered member scene.b")
        self.changes(scene(A, B), partial)

    def test_a_new_requirement_breaks(self):
        plain, needy = Module(), Module()
        needy.text = lambda: "OpCapability Float64\n" + plain.text()
        self.changes(plain, needy, "!added requirement Float64")
        self.changes(needy, plain, "removed requirement Float64")

    def test_shared_memory_breaks_past_what_every_device_has(self):
        def shared(length):
            module = Module(mode="OpExecutionMode %main LocalSize 1 1 1")
            module.types.append(f"%length = OpConstant %int {length}\n%tile = OpTypeArray %float %length")
            return module.variable("cache", "tile", "Workgroup")
        self.changes(shared(16), shared(4096), "altered entry_point main")
        self.changes(shared(16), shared(4097), "!altered entry_point main")

    def test_root_signatures(self):
        plain, rooted = (FIXTURES / f"check/stages.{name}.dxil" for name in ("vs", "vs_rooted"))
        self.changes(rooted, plain,
                     "renamed entry_point rootedVertex", "!removed root_signature root_signature")
        self.assertTrue(self.record(plain, rooted)["breaks"])

    def test_a_link_that_check_refuses_names_its_finding(self):
        (change,) = self.record(row("uv", "float2", "Input", 0), row("uv", "float4", "Input", 0))["changes"]
        self.assertEqual(change["reason"], "narrow_output with a vertex shader")

    def test_a_fault_of_the_new_shader_alone_breaks(self):
        doubled = row("color", "float4", "Output", 0).variable("glow", "float4", "Output", "Location 0")
        self.changes(row("color", "float4", "Output", 0), doubled,
                     "added output glow", "!altered shader color")

    def test_a_budget_that_runs_out_is_no_agreement(self):
        def paired(pick):
            module = Module()
            for i in range(100):
                module.struct(f"s{i}", *((f"m{i}_{j}", "float", 4 * j) for j in range(100)))
            return module.buffer(*((f"t{i}", f"s{pick(i)}", 400 * i) for i in range(10000)), used=False)
        done = unshade("diff", self.file("old.spv", paired(lambda i: i % 100)),
                       self.file("new.spv", paired(lambda i: i // 100)))
        self.expect(done, 1, b"", rb".*comparing the two shaders' structs.*")

    def test_across_apis(self):
        alike = self.record(DXIL, FIXTURES / "diff/two_apis.dx.spv")
        self.assertEqual((alike["verdict"], alike["compared_buffers"]), ("alike", 5))
        self.changes(DXIL, FIXTURES / "diff/two_apis.dx.spv", "added resource Idle")
        self.changes(FIXTURES / "diff/two_apis.spv", DXIL,
                     "!resized resource points", "!moved member points[].normal")
        self.assertEqual(self.record(DXIL, Module())["verdict"], "no_buffers")
        self.assertIn(b"not laid out alike", unshade("diff", DXIL, FIXTURES / "diff/two_apis.spv").stdout)

    def test_a_square_matrix_in_the_other_order_differs(self):
        listing = unshade("dis", FIXTURES / "diff/two_apis.dx.spv").stdout
        flipped = listing.replace(b"%type__Globals 1 RowMajor", b"%type__Globals 1 ColMajor")
        self.expect(unshade("as", "-", "-o", "flipped.spv", stdin=flipped), 0)
        self.changes(DXIL, "flipped.spv", "!retyped member $Globals.turn", "added resource Idle")

    def test_structs_that_triple_are_compared_once(self):
        def nested(leaf):
            module = Module().struct("s0", ("x", leaf, 0))
            for level in range(60):
                module.struct(f"s{level + 1}", *((name, f"s{level}", 0) for name in "abc"))
            return module.buffer(("top", "s60", 0))
        self.changes(nested("float"), nested("int"), "!retyped member scene.top" + ".a" * 60 + ".x")

    def test_a_cycle_of_pointers_ends(self):
        def linked(value):
            module = Module()
            module.types.append("OpTypeForwardPointer %link PhysicalStorageBuffer")
            module.struct("node", ("next", "link", 0), ("value", value, 8))
            module.types.append("%link = OpTypePointer PhysicalStorageBuffer %node")
            return module.buffer(("head", "link", 0))
        self.changes(linked("float"), linked("int"), "!retyped member scene.head[].value")

    def test_many_members_with_one_name(self):
        old, new = (scene(*(("m", "float", start + 8 * i) for i in range(60000))) for start in (4, 0))
        self.changes(old, new, "resized resource scene", "!moved member scene.m")

    def test_names_stay_text(self):
        done = unshade("diff", self.file("old.spv", scene(A)),
                       self.file("new.spv", scene(("\x1b[2J", "float", 0))))
        self.assertIn(rb"\x1b[2J", done.stdout)

    def test_it_takes_two_files(self):
        self.expect(unshade("diff", DXIL), 2, b"", rb".*two files.*")
        self.expect(unshade("diff", DXIL, FIXTURES / "diff"), 2, b"", rb".*two files or two folders.*")

    def folders(self):
        for name, shader in {"old/same": scene(A), "new/same": scene(A), "old/gone": scene(A),
                             "old/a/moved": scene(A), "new/a/moved": scene(A, binding=1),
                             "new/a.fresh": scene(A), "old/a-b": scene(A), "new/a-b": Module()}.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            self.file(name, shader)

    def test_two_folders(self):
        self.folders()
        done = unshade("diff", "--json", "old", "new/")
        self.expect(done, 1)
        self.assertEqual([(each["files"][1], each["verdict"]) for each in records(done)],
                         [("new/a/moved", "breaking"), ("new/a-b", "compatible"),
                          ("new/a.fresh", "compatible"), ("new/gone", "breaking"), ("new/same", "same")])
        text = unshade("diff", "old", "new").stdout
        self.assertNotIn(b"same", text)
        self.assertTrue(text.endswith(b"\n5 shaders: 4 changed, 2 would break a program.\n"), text)
        self.expect(unshade("diff", "old", "old"), 0, b"4 shaders: 0 changed, 0 would break a program.\n")

    def test_a_file_that_cannot_be_compared_fails_the_folders(self):
        self.folders()
        Path("old/build.log").write_text("Compiled 4 shaders.\n")
        done = unshade("diff", "old", "old")
        self.assertEqual(done.returncode, 1)
        self.assertIn(b"1 more could not be compared", done.stdout)
        self.expect(unshade("diff", "--skip-foreign", "old", "old"), 0)

    def test_the_output_never_replaces_a_shader_in_the_folders(self):
        self.folders()
        before = Path("new/same").read_bytes()
        self.expect(unshade("diff", "--force", "old", "new", "-o", "new/same"), 2, b"", rb".*would replace.*")
        self.assertEqual(Path("new/same").read_bytes(), before)
