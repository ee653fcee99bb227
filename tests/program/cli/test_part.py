"""`part list` and `part show`, on fixtures and on parts built here for each kind and revision."""
import json
import struct

from support.program import SPIRV, InScratchFolder
from support import FIXTURES, unshade

NONE = 0xffffffff


def words(*values):
    return struct.pack(f"<{len(values)}I", *values)


def directory(start, chunks):
    """The chunks' offsets, and then the chunks, for a directory that begins at `start`."""
    offsets, at = [], start + 4 * len(chunks)
    for chunk in chunks:
        offsets.append(at)
        at += len(chunk)
    return words(*offsets) + b"".join(chunks)


def container(**parts):
    body = directory(32, [name.encode() + words(len(data)) + data for name, data in parts.items()])
    return b"DXBC" + bytes(16) + words(1, 32 + len(body), len(parts)) + body


def runtime_data(sections):
    chunks = [words(kind, len(data)) + data for kind, data in sections.items()]
    return words(0x10, len(chunks)) + directory(8, chunks)


def table(*records):
    return words(len(records), len(records[0])) + b"".join(records)


def function(kind, resources=NONE):
    return words(0, 0, resources, NONE, kind, 16, 8, 0x4000, 0x100, 1 << kind, kind << 16 | 0x65)


def sampler(bias=0.0, most=3.4028234663852886e38, filter=0x55):
    return struct.pack("<4If3I2f3I", filter, 1, 1, 1, bias, 16, 4, 2, 0, most, 3, 0, 0)


def fixture(name):
    return next((FIXTURES / "dxil").glob(name + "*.dxil")).read_bytes()


def definitions():
    """Model 4.0: a cbuffer at register 3, with a struct { float4 b; } that has a default value."""
    name, vector, member, record, variable, buffer, binding = 28, 32, 48, 60, 76, 100, 124
    return b"".join([
        words(1, buffer, 1, binding, 0xfffe0400, 0x101, name), b"b\0\0\0", words(0x30001, 0x40001, 0, 0),
        words(name, vector, 0), words(5, 0x40001, 0x10000, member), words(name, 0, 4, 2, record, name),
        words(name, 1, variable, 16, 0, 0), words(name, 0, 0, 0, 0, 3, 1, 1)])


class PartTest(InScratchFolder):
    def show(self, name, data):
        done = unshade("part", "show", name, "--json", "-", stdin=data)
        self.expect(done, 0)
        self.expect(unshade("part", "show", name, "-", stdin=data), 0)
        return list(json.loads(done.stdout).values())[-1]

    def text(self, name, data):
        done = unshade("part", "show", name, "-", stdin=data)
        self.expect(done, 0)
        return done.stdout.decode()

    def has(self, record, **expected):
        self.assertEqual({key: record.get(key) for key in expected}, expected)

    def refused(self, name, data, message):
        self.expect(unshade("part", "show", name, "-", stdin=data), 1, b"", b".*" + message + b".*")


class Command(PartTest):
    def test_list(self):
        data = container(SFI0=bytes(8), ABCD=b"1234")
        self.expect(unshade("part", "list", "-", stdin=data), 0,
                    b"Part  Offset  Bytes  Contents\nSFI0    0x30      8  required features\n"
                    b"ABCD    0x40      4\n")
        self.assertEqual(json.loads(unshade("part", "list", "--json", "-", stdin=data).stdout)["parts"], [
            {"name": "SFI0", "offset": 48, "size": 8, "description": "required features"},
            {"name": "ABCD", "offset": 64, "size": 4}])

    def test_names(self):
        data = container(Abcd=b"a", ABCD=b"b\x1b", PRIV=b"c")
        self.assertEqual(self.show("Abcd", data), "61")
        self.assertEqual(self.show("priv", data), "63")
        self.assertEqual(self.text("ABCD", data), "00000000  62 1b" + " " * 44 + "|b.|\n")
        self.refused("abcd", data, b"letter case decides")
        self.refused("RTS0", data, b"no part is named RTS0; the parts are Abcd, ABCD, PRIV")
        self.refused("RTS0", SPIRV.read_bytes(), b"SPIR-V has no parts")

    def test_usage(self):
        for arguments in ["list"], ["show", "x"], ["lost", "x"]:
            self.expect(unshade("part", *arguments), 2, b"", b"unshade: part .*")

    def test_small_parts(self):
        data = container(SFI0=words(0x4002, 1 << 31), HASH=words(1) + bytes(range(16)),
                         ILDN=b"\0\0\3\0a\x1bb\0", VERS=words(0x90001, 2, 77, 8) + b"abc\0dev\0",
                         SHEX=words(0x40050, 3, 0))
        self.assertEqual(self.show("SFI0", data), ["raw_and_structured_buffers", "wave_ops", hex(1 << 63)])
        self.has(self.show("HASH", data), digest=bytes(range(16)).hex(), flags=["includes_source"])
        self.assertEqual(self.text("ILDN", data), "Debug name  a\\x1bb\n")
        self.has(self.show("VERS", data), major=1, minor=9, flags=["internal"], commit_count=77,
                 commit="abc", custom="dev")
        self.has(self.show("SHEX", data), shader_kind="tessellation_evaluation", model_major=5,
                 model_minor=0, dxil_major=None, code_size=4)
        self.has(self.show("DXIL", fixture("vs_view")), shader_kind="vertex", model_major=6, model_minor=1,
                 dxil_major=1, dxil_minor=1, code_offset=24)

    def test_every_signature(self):
        for name in "ISGN", "OSGN", "PCSG", "OSG5", "ISG1", "OSG1", "PSG1":
            stream = 2 if name[3] in "15" else None
            before, after = words(2) if stream else b"", words(1) if name[3] == "1" else b""
            row = before + words(32 + len(before + after), 7, 64, 3, 5, 0x0407) + after
            part = {name: words(1, 8) + row + b"SV_Target\0"}
            self.has(self.show(name, container(**part))["rows"][0], semantic="SV_Target", semantic_index=7,
                     stream=stream, system_value="target", component_type="float32", register_index=5,
                     mask="xyz", minimum_precision="float16" if after else None,
                     **{"always_read" if name[0] == "I" else "never_written": "z"})
        self.assertIn("always_read", self.show("PSG1", fixture("ds_"))["rows"][0])


class PipelineState(PartTest):
    def test_every_revision(self):
        runtime = bytes(16) + words(16, 32, 5, 0, 0, 8, 4, 2, 1, 256, 99)
        for revision, size in (0, 24), (1, 36), (2, 48), (3, 52), (4, 56), (4, 60):
            binding = words(7, 1, 2, NONE, 11, 1, 99)[:16 if revision < 2 else size - 32 + 8 * (size < 56)]
            part = words(size) + runtime[:size] + words(1, len(binding)) + binding
            part += words(4) + b"\0go\0" + words(0) if revision else b""
            state = self.show("PSV0", container(PSV0=part, SHEX=words(0x50050, 2)))
            self.has(state, revision=revision, shader_kind="compute", min_wave_size=16, max_wave_size=32,
                     uses_view_id=False if revision else None, entry_name="go" if revision > 2 else None,
                     workgroup_size=[8, 4, 2] if revision > 1 else None,
                     shared_memory_size=256 if revision > 3 else None)
            self.has(state["bindings"][0], type="uav_raw", space=1, lower_bound=2, upper_bound=None,
                     kind="raw_buffer" if revision > 1 else None,
                     flags=["atomics_64"] if revision > 1 else [])

    def test_elements_and_dependences(self):
        state = self.show("PSV0", fixture("vs_view"))
        self.has(state["outputs"][2], semantic="SIDE", semantic_indexes=[0], start_row=1, start_column=2,
                 column_count=1, interpolation="linear")
        self.has(state["dependences"][4], component="1.x", reaches=["1.yz"])
        self.assertEqual(state["dependences"][-1],
                         {"from": "view", "to": "output", "stream": 0, "reaches": ["0.xyzw", "1.z"]})

    def test_each_stage(self):
        for kind, info, expected in [
                (0, b"\1\0", dict(writes_depth=True, runs_per_sample=False)),
                (2, words(9, 5, 3, 1), dict(input_primitive="patch_2", output_topology="triangle_strip",
                                            stream_mask=3, writes_position=True, max_vertices=512)),
                (3, words(3, 4, 2, 4), dict(input_control_points=3, output_control_points=4,
                                            domain="triangles", tessellator_output="triangles_ccw")),
                (4, words(4, 1, 3), dict(input_control_points=4, writes_position=True, domain="quads")),
                (13, words(64, 4, 12, 0x20003),
                 dict(mesh_shared_memory_size=64, view_dependent_shared_memory_size=4, payload_size=12,
                      max_vertices=3, max_primitives=2, mesh_topology="triangles")),
                (14, words(20), dict(payload_size=20))]:
            part = words(36) + info.ljust(24, b"\0") + bytes([kind, 0, 0, 2]) + bytes(20)
            self.has(self.show("PSV0", container(PSV0=part)), **expected)


class RuntimeData(PartTest):
    def test_function_revisions(self):
        newer = function(10) + b"\x08\x10\x10\0" + words(NONE)
        for record, wave in (function(10), None), (newer, 16), (newer + words(9), 16):
            data = self.show("RDAT", container(RDAT=runtime_data({1: b"f\0", 4: table(record), 99: b"new"})))
            self.has(data["functions"][0], name="f", shader_kind="closest_hit", payload_size=16,
                     attribute_size=8, features=["wave_ops", "uses_derivatives"], target_minor=5,
                     stage_mask=["closest_hit"], max_wave_size=wave, flags=["uses_view_id"] if wave else [])

    def test_stage_states(self):
        hull = words(0, NONE, NONE, 0, 4, 0, 0, 0, 4, 0, 0) + bytes([3, 4, 2, 3])
        data = self.show("RDAT", container(RDAT=runtime_data({
            1: b"f\0", 2: words(1, 0, 2, 8, 4), 5: words(0x30),
            4: table(function(3) + bytes(8), function(5) + bytes(8)),
            16: table(hull), 19: table(words(2, 64)),
            13: table(words(0, 0) + bytes([3, 9, 2, 1, 0x26, 0x13, 0, 0]))})))
        first, second = (each["state"] for each in data["functions"])
        self.has(first, input_control_points=3, output_control_points=4, tessellator_output="triangles_cw")
        self.has(first["inputs"][0], kind="position", dxil_type="float32", start_row=1, start_column=1,
                 column_count=3, stream=2, used_mask="xy", dynamic_index_mask="x")
        self.assertEqual([each.get("reaches") or each["bytes"] for each in first["dependences"]],
                         ["30000000", ["1.xy"]])
        self.has(second, workgroup_size=[8, 4, 1], shared_memory_size=64)

    def test_nodes(self):
        data = self.show("RDAT", fixture("node_"))
        self.has(data["resources"][0], name="weights", resource_class="uav", kind="structured_buffer")
        spread, watch, reduce = (each["node"] for each in data["functions"])
        self.has(spread, launch="broadcasting", max_dispatch_grid=[64, 4, 1], local_root_table_index=2)
        self.has(spread["inputs"][0], record_size=16, dispatch_grid_components=3, dispatch_grid_type="uint32")
        self.has(spread["outputs"][0], output_id={"name": "reduce", "index": 0}, max_records=1)
        self.has(watch, workgroup_size=[8, 8, 1], shares_input_of={"name": "spread", "index": 0})
        self.has(reduce["inputs"][0], kind="rw_dispatch_input", flags=["tracks_sharing", "globally_coherent"])

    def test_subobjects(self):
        found = {each["name"]: each for each in self.show("RDAT", fixture("lib_sub"))["subobjects"]}
        self.assertEqual(len(found["openConfig"]["flags"]), 2)
        self.has(found["localUsers"], associated="localLayout", exports=["solid", "paint", "absorb"])
        self.has(found["sizes"], max_payload_size=16, max_attribute_size=8)
        self.has(found["recursion"], max_recursion_depth=2)
        self.has(found["fog"], hit_group_type="procedural", any_hit="thin", intersection="enterVolume")
        self.has(found["localLayout"]["root_signature"]["parameters"][0], constant_count=4, space=1)
        data = container(RDAT=runtime_data({1: b"p\0", 6: table(words(12, 0, 5, 0x100))}))
        self.has(self.show("RDAT", data)["subobjects"][0], max_recursion_depth=5, flags=["skip_triangles"])

    def test_sharing_is_bounded(self):
        def library(indexes, starts):
            return container(RDAT=runtime_data({
                1: b"f\0", 2: indexes, 3: table(*[bytes(32)] * 2001),
                4: table(*(function(6, start) for start in starts))}))
        self.refused("RDAT", library(words(2000) * 4001, range(2000)), b"lists overlap")
        self.refused("RDAT", library(words(2000) * 2001, [0] * 2000), b"the memory limit")


class RootSignature(PartTest):
    def hlsl(self, part):
        self.show("RTS0", container(RTS0=part))
        lines = self.text("RTS0", container(RTS0=part)).splitlines()
        self.assertEqual(lines[0], f"// Root signature version 1.{part[0] - 1}")
        self.assertEqual(lines[1], "#define ROOT_SIGNATURE \\")
        return [line.strip(' ",\\') for line in lines[2:]]

    def test_each_version(self):
        self.assertEqual(
            self.hlsl(words(1, 2, 24, 0, 0, 1, 0, 5, 48, 3, 0, 76, 1, 56, 1, NONE, 2, 3, 4, 6, 7)),
            ["RootFlags(ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT)",
             "DescriptorTable(UAV(u2, numDescriptors = unbounded, space = 3, offset = 4), "
             "visibility = SHADER_VISIBILITY_PIXEL)", "SRV(t6, space = 7)"])
        self.assertEqual(self.hlsl(words(2, 2, 24, 0, 0, 0, 2, 0, 48, 0, 0, 60, 1, 0, 8, 0, 0)),
                         ["CBV(b1, flags = DATA_STATIC)",
                          "DescriptorTable(visibility = SHADER_VISIBILITY_ALL)"])
        self.assertEqual(self.hlsl(words(3, 0, 0, 2, 24, 0) + sampler() + words(0) + sampler() + words(2)),
                         ["StaticSampler(s3)", "StaticSampler(s3, flags = NON_NORMALIZED_COORDINATES)"])
        self.assertEqual(self.hlsl(words(2, 0, 0, 0, 0, 0)), ["RootFlags(0)"])
        self.refused("RTS0", container(RTS0=words(4, 0, 0, 0, 0, 0)), b"version number 4 is not known")

    def test_floats(self):
        for text in "0.1", "-0.0", "1000", "-15.99", "1e-45", "1e+10", "-3.4028234e+38":
            self.assertEqual(self.hlsl(words(2, 0, 0, 1, 24, 0) + sampler(float(text))),
                             [f"StaticSampler(s3, mipLODBias = {text})"])

    def test_values_with_no_spelling_are_kept(self):
        lines = self.hlsl(words(2, 0, 0, 1, 24, 0x1040) + sampler(most=float("inf"), filter=2))
        self.assertEqual(lines[:2], ["RootFlags(ALLOW_STREAM_OUTPUT | 0x1000)",
                                     "StaticSampler(s3, filter = 0x2, maxLOD = 0x7f800000)"])
        self.assertIn("no spelling", lines[2])


class FxcParts(PartTest):
    def test_definitions(self):
        data = container(RDEF=definitions())
        shown = self.show("RDEF", data)
        self.has(shown, creator="b", shader_kind="vertex", flags=["debug", "no_preshader"])
        self.has(shown["bindings"][0], type="constant_buffer", register_index=3, flags=["user_packed"])
        self.assertEqual(shown["buffers"][0]["variables"], [
            {"name": "b", "offset": 0, "size": 4, "flags": ["used"], "type": 1, "default_value": "62000000"}])
        self.has(shown["types"][0], variable_class="vector", variable_type="float", columns=4)
        self.has(shown["types"][1], members=[{"name": "b", "offset": 0, "type": 0}])
        self.assertRegex(self.text("RDEF", data), r"Member of +Name +Offset +Type\n +1 +b +0 +0\n")

    def test_statistics(self):
        short = self.show("STAT", container(STAT=words(9, *[0] * 27, 1)))
        self.has(short, instructions=9, runs_per_sample=True)
        self.assertNotIn("domain", short)
        self.has(self.show("STAT", container(STAT=words(*[0] * 30, 16, 3, 2, 3, 0, 0, 5))),
                 control_points=16, partitioning="pow2", store_instructions=5)

    def test_class_linkage(self):
        part = words(0, 1, 1, 2, 0, 28, 40) + words(56, 0x30000, 1) + words(2, 1, 60, 64)
        part += b"Fog\0" + words(0, 7)
        self.assertEqual(self.show("IFCE", container(IFCE=part)), {
            "slot_count": 2, "instances": [],
            "types": [{"name": "Fog", "buffer_stride": 3, "texture_count": 1, "sampler_count": 0, "id": 0}],
            "interfaces": [{"first": 0, "count": 2, "type_ids": [0], "table_ids": [7]}]})


class Holders(InScratchFolder):
    def test_info_describes_an_effect_with_no_shaders_as_a_container(self):
        effect = words(0xfeff1001, *[0] * 18)
        shader = b"DXBC" + bytes(16) + words(1, 44 + len(effect), 1, 36) + b"FX10"
        shader += words(len(effect)) + effect
        self.assertRegex(unshade("info", "-", stdin=shader).stdout, rb"Contents +effect\n")
