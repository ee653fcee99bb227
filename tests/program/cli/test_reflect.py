"""What `reflect` adds to the library: its two forms, --specialize, and the limit on its output."""
import json
import re
import struct

from support.program import InScratchFolder, instruction, nested_structs
from support import FIXTURES, unshade

CONSTANTS = FIXTURES / "spirv/constants_of_each_kind.spv"


def two_vectors(second_offset):
    """A uniform block of two vec3."""
    return b"".join([
        struct.pack("<5I", 0x07230203, 0x10000, 0, 6, 0), instruction(17, 1), instruction(14, 0, 1),
        instruction(72, 3, 0, 35, 0), instruction(72, 3, 1, 35, second_offset), instruction(71, 3, 2),
        instruction(22, 1, 32), instruction(23, 2, 1, 3), instruction(30, 3, 2, 2), instruction(32, 4, 2, 3),
        instruction(59, 4, 5, 2)])


def by_name(items):
    return {item.get("name"): item for item in items}


def without_use(value):
    if isinstance(value, dict):
        return {key: without_use(item) for key, item in value.items() if key != "used"}
    return [without_use(item) for item in value] if isinstance(value, list) else value


class Reflect(InScratchFolder):
    def record(self, name, *options):
        done = unshade("reflect", "--json", *options, FIXTURES / name)
        self.expect(done, 0)
        return json.loads(done.stdout)

    def tables(self, name, *options):
        done = unshade("reflect", *options, FIXTURES / name)
        self.expect(done, 0)
        return done.stdout.decode()

    def test_the_lists_that_scripts_loop_over_are_always_there(self):
        record = self.record("dxil/link_textured_vs.opt.dxil")
        self.assertEqual((record["push_constants"], record["specialization_constants"]), ([], []))
        self.assertEqual(self.record("spirv/workgroup_size_from_spec_constant.spv")["resources"], [])

    def test_uses_and_samplings_point_at_resources_in_both_formats(self):
        for name in "spirv/link_textured_ps.spv", "dxil/link_textured_ps.opt.dxil":
            record = self.record(name)
            names = [resource["name"] for resource in record["resources"]]
            entry, = record["entry_points"]
            self.assertEqual([(names[pair["image"]], names[pair["sampler"]]) for pair in entry["samplings"]],
                             [("albedo", "trilinear")])
            self.assertEqual([names[use["resource"]] for use in entry["uses"]], names)
            frame = by_name(record["resources"])["Frame"]
            self.assertEqual((frame["used_by"], frame["access"]), (["main"], ["read"]))
            self.assertEqual(by_name(entry["uses"])["Frame"]["used_members"],
                             [i for i, member in enumerate(frame["members"]) if member["used"]])
            self.assertRegex(self.tables(name), "Samples +albedo with trilinear\n")

    def test_a_pointer_target_is_laid_out_once(self):
        name = "spirv/pointer_to_own_type_debug_info.spv"
        record = self.record(name)
        target, = record["pointer_targets"]
        for holder in record["resources"][0], target:
            pointer = next(member for member in holder["members"] if member["type_kind"] == "pointer")
            self.assertEqual((pointer["type"], pointer["size"]), (target["type"] + "*", 8))
            self.assertEqual((pointer["target"], pointer["target_index"]), (target["type"], 0))
            self.assertNotIn("members", pointer)
        self.assertEqual(self.tables(name).count("Pointer target"), 1)

    def test_a_module_says_when_it_needs_scalar_layout(self):
        for second_offset, needed in (16, None), (12, True):
            with self.subTest(second_offset):
                module = two_vectors(second_offset)
                self.assertIs(json.loads(unshade("reflect", "--json", "-", stdin=module).stdout)
                              .get("needs_scalar_layout"), needed)
                tables = unshade("reflect", "-", stdin=module).stdout
                self.assertEqual(bool(re.search(rb"Needs +scalarBlockLayout", tables)), bool(needed))

    def test_the_table_sorts_resources_by_binding(self):
        rows = self.tables("spirv/vulkan_bindings.spv").split("Resources\n")[1].split("\n\n")[0].splitlines()
        self.assertEqual([" ".join(row.split()[:3]) for row in rows], [
            "Set Binding Name", "0 5 motion", "0 7 previous", "1 2 layers", "1 3 bilinear", "2 0 brightSpots",
            "2 1 counter.var.brightSpots"])

    def test_root_signatures_and_subobjects_read_as_in_their_parts(self):
        def part(name, shader):
            return json.loads(unshade("part", "show", "--json", name, FIXTURES / shader).stdout)

        rooted, library = "dxil/rootsig_volatility_flags.opt.dxil", "dxil/lib_subobjects.opt.dxil"
        self.assertEqual(self.record(rooted)["root_signature"], part("RTS0", rooted)["root_signature"])
        self.assertEqual(self.record(library)["subobjects"],
                         part("RDAT", library)["runtime_data"]["subobjects"])
        self.assertRegex(self.tables(rooted), r"\n  Root signature\n(.*\n){3} +\"CBV\(b0, ")
        for row in ["localUsers +association +localLayout for solid, paint, absorb",
                    "defaultUsers +association +globalLayout as the default",
                    "solid +hit_group +hit group type triangles, closest hit paint",
                    "Local root signature localLayout"]:
            self.assertRegex(self.tables(library), f" {row}\n")

    def test_the_tables_lay_out_payloads_and_the_bytes_that_are_read(self):
        self.assertRegex(self.tables("dxil/lib_subobjects.opt.dxil"),
                         r"Outgoing hit attributes \(Hit, 8 bytes\)\n.*\n +0 +8 +uv +float2\n")
        self.assertRegex(self.tables("dxil/link_textured_ps.stripped.dxil"),
                         r"Buffer b0 \(80 bytes\)\n.*\n +64 +12 +read\n")

    def test_specialize_takes_each_kind_of_value(self):
        for argument, name, value in [
                ("0=false", "FLAG", False), ("1=-2147483648", "SIGNED", -2**31), ("1=-0x10", "SIGNED", -16),
                ("2=010", "LENGTH", 10), ("0x2=0XfF", "LENGTH", 255), ("3=2.5e1", "REAL", 25.0),
                ("3=7", "REAL", 7.0), ("3=-inf", "REAL", "-inf"), ("3=nan", "REAL", "nan"),
                ("4=18446744073709551615", "WIDE", "18446744073709551615")]:
            with self.subTest(argument):
                constants = self.record(CONSTANTS, "--specialize", argument)["specialization_constants"]
                found = by_name(constants)[name]["value"]
                self.assertEqual((found, type(found)), (value, type(value)))

    def test_specialize_changes_sizes_and_keeps_defaults(self):
        options = "--specialize", "2=5", "--specialize=3=0.3"
        record = self.record(CONSTANTS, *options)
        self.assertEqual(by_name(record["specialization_constants"])["LENGTH"]["default"], 3)
        values, = record["resources"][0]["members"]
        self.assertEqual((values["type"], values["size"]), ("float[5]", 20))
        self.assertEqual(values["dimensions"], [{"length": 5, "stride": 4, "specialized": True}])
        self.assertRegex(self.tables(CONSTANTS, *options), r"REAL +float +0\.1 +0\.3\n")

    def test_bad_syntax_is_wrong_usage(self):
        for argument in ["", "2", "2=", "=2", "-1=2", "LENGTH=2", "4294967296=1", "2=yes", "2=1x", "2= 1",
                         "2=0x", "2=--1", "4=18446744073709551616", "1=-9223372036854775809", "3=1e999"]:
            with self.subTest(argument):
                self.expect(unshade("reflect", "--specialize", argument, CONSTANTS), 2, b"",
                            b"unshade: --specialize takes .*")
        self.expect(unshade("reflect", "--specialize=2=1", "--specialize=2=4", CONSTANTS), 2, b"",
                    b".*twice.*'2=4'.*")

    def test_a_value_must_fit_but_its_constant_may_be_absent(self):
        self.expect(unshade("reflect", "--specialize", "2=-1", CONSTANTS), 1, b"", b"unshade: .*fit.*")
        self.expect(unshade("reflect", "--specialize", "99=1", CONSTANTS), 0, None,
                    b"unshade: .*warning.*99.*")

    def test_skipping_uses_keeps_the_bindings_and_calls_nothing_unused(self):
        def declared(record):
            keys = "name", "kind", "register", "space", "set", "binding", "count", "block"
            return [{key: without_use(each.get(key)) for key in keys} for each in record["resources"]]

        files = sorted((FIXTURES / "dxil").glob("*.dxil"))
        whole, skipped = (unshade("reflect", "--json", *options, *files).stdout.splitlines()
                          for options in ([], ["--skip-uses"]))
        self.assertEqual((len(whole), len(skipped)), (len(files), len(files)))
        for file, first, second in zip(files, map(json.loads, whole), map(json.loads, skipped)):
            with self.subTest(file.name):
                self.assertEqual(declared(first), declared(second))
                self.assertTrue(second["uses_unknown"])
                self.assertFalse([each for each in second["resources"] if "used_by" in each])
        self.assertEqual(unshade("reflect", "--skip-uses", CONSTANTS).stdout,
                         unshade("reflect", CONSTANTS).stdout)

    def test_shared_types_are_written_out_up_to_a_limit(self):
        done = unshade("reflect", "--json", "-", stdin=nested_structs(4, 3, name=b"m"))
        self.assertEqual(done.stdout.count(b'"name":"m"'), 3 + 9 + 27 + 81)
        for shader in nested_structs(100, 3), nested_structs(8, 3, name=b"m" * 100000):
            for options in [], ["--json"]:
                self.expect(unshade("reflect", *options, "-", stdin=shader), 1, b"",
                            b"unshade: -: .*members and uses need more than the memory limit.*\n")
