"""What the commands print: tables, JSON, colour, and strings that are not plain text."""
import json
import os
import re

from support.program import (DXIL, LISTING, SIGNED, SPIRV, UNSIGNED, InScratchFolder,
                             module, on_terminal, records)
from support import FIXTURES, unshade

COLOR = re.compile(rb"\x1b\[[0-9;]*m")


class Results(InScratchFolder):
    def test_each_listing_option_has_its_own_effect(self):
        self.assertNotIn(b"; SPIR-V", unshade("dis", "--no-header", SPIRV).stdout)
        self.assertIn(b"\nOpCapability", unshade("dis", "--no-indent", SPIRV).stdout)
        self.assertNotIn(b"%void", unshade("dis", SPIRV, "--raw-id").stdout)
        self.assertIn(b"; 0x00000014", unshade("dis", "--offsets", SPIRV).stdout)
        self.assertIn(b"; Annotations", unshade("dis", "--comment", SPIRV).stdout)
        self.assertRegex(unshade("dis", "--nested-indent", SPIRV).stdout, rb"\n\n +%\w+ = OpLabel")
        self.expect(unshade("dis", "--reorder-blocks", SPIRV), 0, LISTING)
        unknown = module(b"main") + b"\xfe\xff\1\0"
        self.assertIn(b"OpUnknown", unshade("dis", "--handle-unknown-opcodes", stdin=unknown).stdout)
        done = unshade("dis", stdin=unknown)
        self.expect(done, 0, None, b"unshade: -: offset 0x[0-9a-f]+: warning: [^\n]*\n")

    def test_color_follows_the_terminal_the_environment_and_the_last_option(self):
        for command in "info", "dis", "reflect", "verify":
            plain = unshade(command, SPIRV).stdout
            colored = unshade(command, "--no-color", "--color", SPIRV).stdout
            self.assertNotEqual(colored, plain)
            self.assertEqual(COLOR.sub(b"", colored), plain)
            self.assertEqual(on_terminal(command, SPIRV), (0, colored))
            self.assertEqual(on_terminal(command, "--color", SPIRV, NO_COLOR="1"), (0, colored))
            self.assertEqual(on_terminal(command, "--color", "--no-color", SPIRV), (0, plain))
            self.assertEqual(on_terminal(command, SPIRV, NO_COLOR="1"), (0, plain))
            self.assertEqual(on_terminal(command, SPIRV, TERM="dumb"), (0, plain))
        self.assertEqual(on_terminal("dis", SPIRV, "-o", "out"), (0, b""))
        with open("out", "rb") as out:
            self.assertEqual(out.read(), LISTING)

    def test_info_shows_facts_and_parts(self):
        done = unshade("info", "-", DXIL, stdin=SPIRV.read_bytes())
        self.expect(done, 0)
        shown = done.stdout.decode()
        self.assertRegex(shown, r"\A-\n  Format +SPIR-V 1\.\d\n")
        self.assertIn(f"\n\n{DXIL}\n", shown)
        self.assertRegex(shown, rf"Size +{len(SIGNED):,} bytes\n")
        self.assertRegex(shown, rf"Digest +valid \({SIGNED[4:20].hex()}\)\n")
        self.assertRegex(shown, r"Part +Offset +Bytes +Share\n  SFI0 +0x\w+ +8 +0\.\d%\n")
        self.assertNotIn(" \n", shown)

    def test_info_json_leaves_out_what_does_not_apply(self):
        spirv, dxil = records(unshade("info", "--json", SPIRV, DXIL))
        self.assertEqual((spirv["schema"], spirv["file"], spirv["format"]), (1, str(SPIRV), "spirv"))
        self.assertEqual(spirv["entry_points"], [{"name": "main", "stage": "vertex"}])
        self.assertEqual(sum(section["size"] for section in spirv["sections"]), SPIRV.stat().st_size)
        self.assertFalse({"digest", "digest_state", "profile", "contents"} & set(spirv))
        self.assertEqual((dxil["digest"], dxil["digest_state"]), (SIGNED[4:20].hex(), "valid"))
        self.assertFalse({"id_bound", "big_endian", "contents"} & set(dxil))
        for part in dxil["sections"]:
            self.assertEqual(SIGNED[part["offset"] - 8:][:4].decode(), part["name"])

    def test_json_is_indented_on_a_terminal(self):
        for command in "info", "reflect", "verify":
            _, shown = on_terminal(command, "--json", SPIRV)
            self.assertTrue(shown.startswith(b'{\n  "schema": 1,\n'))
            self.assertEqual([json.loads(shown)], records(unshade(command, "--json", SPIRV)))

    def test_verify_gives_a_line_a_file(self):
        files = [self.write("good", SIGNED), self.write("unsigned", UNSIGNED), "absent"]
        done = unshade("verify", *files)
        self.expect(done, 1, None, b"unshade: unsigned: offset 0x4: [^\n]*\nunshade: absent: [^\n]*\n"
                    b"unshade: 2 of 3 files refused\n")
        self.assertRegex(done.stdout,
                         rb"\Agood: ok\nunsigned: FAILED: offset 0x4: .*unsigned.*\nabsent: FAILED: .*\n\Z")
        good, unsigned, absent = records(unshade("verify", "--json", *files))
        self.assertEqual(good,
                         {"schema": 1, "file": "good", "format": "dxil", "ok": True, "digest_state": "valid"})
        self.assertEqual((unsigned["ok"], unsigned["digest_state"]), (False, "unsigned"))
        self.assertEqual((unsigned["error"]["cause"], unsigned["error"]["offset"]), ("digest", 4))
        self.assertEqual(absent["error"]["cause"], "unreadable")
        self.assertFalse({"format", "offset"} & {*absent, *absent["error"]})

    def test_a_quick_verify_trusts_the_digest(self):
        at = SIGNED.rindex(b"BC\xc0\xde")
        broken = SIGNED[:at + 8] + b"????" + SIGNED[at + 12:]  # The first block's length.
        files = [self.write("resigned", unshade("sign", "--force", "-", "-o", "-", stdin=broken).stdout),
                 self.write("changed", broken), "absent", self.write("cut", SPIRV.read_bytes()[:-4]),
                 FIXTURES / "embedded/full.pdb"]

        def verdicts(*options):
            return [(record.get("error", {}).get("cause"), record.get("digest_state"))
                    for record in records(unshade("verify", "--json", "-j1", *options, *files))]
        rest = [("unreadable", None), ("malformed", None), (None, "unsigned")]
        self.assertEqual(verdicts(), [("malformed", "valid"), ("malformed", "wrong"), *rest])
        self.assertEqual(verdicts("--quick"), [(None, "valid"), ("digest", "wrong"), *rest])

    def test_columns_line_up_by_display_width(self):
        names = "abcd", "光源", "abce\u0301"
        shown = unshade("info", "-", stdin=module(*map(str.encode, names))).stdout.decode()
        for name in names:
            self.assertIn(f"\n  {name}         compute\n", shown)

    def test_controls_are_escaped(self):
        path = self.write("a\033[2J\n", module(b"b\033[2J\xc2\x9b\xff\xe2\x80\xae"))
        for command in "info", "reflect":
            shown = unshade(command, path).stdout
            self.assertIn(rb"a\x1b[2J\x0a", shown)
            self.assertIn(rb"b\x1b[2J\xc2\x9b\xff\xe2\x80\xae", shown)
        self.expect(unshade("verify", path), 0, b"a\\x1b[2J\\x0a: ok\n")
        self.expect(unshade("dis", "\033"), 1, b"", rb"unshade: \\x1b: cannot open.*")
        self.assertIn(b"b\033[2J", unshade("dis", path).stdout)
        for arguments in ["dis", "--no-color"], ["reflect", "--json"]:
            self.assertNotRegex(on_terminal(*arguments, path)[1], b"\033|\xc2\x9b")

    def test_a_listing_on_a_terminal_escapes_changes_of_direction(self):
        override = "\u202e".encode()
        named = [(SPIRV, b"main"), (DXIL, b"main"), (FIXTURES / "dxil/link_textured_ps.opt.dxil", b"TEXC"),
                 (FIXTURES / "dxbc/ps_classes.dxbc", b"tint")]
        for path, name in named:
            shader = self.write("shader", path.read_bytes().replace(name, name[:1] + override))
            self.assertIn(override, unshade("dis", shader).stdout, path)
            status, shown = on_terminal("dis", shader)
            self.assertEqual((status, override in shown, rb"\xe2\x80\xae" in shown), (0, False, True), path)

    def test_json_replaces_each_byte_that_is_not_utf8(self):
        name = b'"\n\xc3\xa9 \xc0\x80 \xed\xa0\x80 \xf4\x90\x80\x80 \xf0\x9f\x98\x80 \xe2\x82'
        record, = records(unshade("reflect", "--json", "-", stdin=module(name)))
        self.assertEqual(record["entry_points"][0]["name"], '"\né ?? ??? ???? 😀 ??'.replace("?", "\ufffd"))
        record, = records(unshade("verify", "--json", os.fsdecode(b"a\xff")))
        self.assertEqual(record["file"], "a\ufffd")
