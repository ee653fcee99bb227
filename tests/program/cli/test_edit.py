"""Editing a container's parts, and `strip`."""
import struct

from support.program import DXIL, ROOTED, SIGNED, SPIRV, InScratchFolder, parts_of
from support import FIXTURES, unshade

DEBUG = FIXTURES / "dxil/debug_unicode_source.embed.dxil"


class Editing(InScratchFolder):
    def edited(self, *arguments, stdin=b"", warning=b""):
        done = unshade(*arguments, "-o", "-", stdin=stdin)
        self.expect(done, 0, stderr=warning)
        self.assertIn(b'"digest_state":"valid"', unshade("info", "--json", "-", stdin=done.stdout).stdout)
        return done.stdout


class Parts(Editing):
    def test_get(self):
        self.expect(unshade("part", "get", "psv0", DXIL, "-o", "-"), 0, parts_of(SIGNED)["PSV0"])

    def test_set_and_remove_undo_each_other(self):
        added = self.edited("part", "set", "priv", self.write("data", b"odd"), DXIL)
        self.assertEqual(parts_of(added), {**parts_of(SIGNED), "PRIV": b"odd"})
        emptied = self.edited("part", "set", "PRIV", self.write("data", b""), "-", stdin=added)
        self.assertEqual(parts_of(emptied)["PRIV"], b"")
        self.assertEqual(self.edited("part", "remove", "PRIV", "-", stdin=added), SIGNED)

    def test_parts_stay_aligned_or_a_warning_says_so(self):
        odd = self.write("odd", b"odd")
        private = self.edited("part", "set", "PRIV", odd, DXIL)
        both = self.edited("part", "set", "mine", self.write("even", b"even"), "-", stdin=private)
        self.assertEqual(list(parts_of(both))[-2:], ["mine", "PRIV"])
        self.edited("part", "set", "mine", odd, "-", stdin=both, warning=b".*not aligned\n")

    def test_a_root_signature_bare_or_in_a_container(self):
        original = parts_of(ROOTED.read_bytes())
        bare = self.edited("part", "remove", "RTS0", ROOTED)
        for data in ROOTED, self.write("bare", original["RTS0"]):
            self.assertEqual(parts_of(self.edited("part", "set", "RTS0", data, "-", stdin=bare)), original)
        self.edited("part", "set", "RTS0", ROOTED, FIXTURES / "dxil/link_textured_ps.opt.dxil",
                    warning=b".*DENY flag.*")

    def test_in_place_keeps_bytes_after_the_end(self):
        first, second = self.write("a", SIGNED), self.write("b", SIGNED + b"tail")
        self.expect(unshade("part", "remove", "HASH", "--in-place", first, second), 0, b"", b".*are kept.*")
        self.assertNotIn("HASH", parts_of(first.read_bytes()))
        self.assertEqual(second.read_bytes(), first.read_bytes() + b"tail")

    def test_refusals_change_nothing(self):
        shader, text = self.write("shader", SIGNED), self.write("text", b"CBV(b0)")
        for arguments, status, words in [
            (("remove", "RTS0", shader, "--in-place"), 1, b"no part is named RTS0; the parts are SFI0"),
            (("set", "RTS0", text, shader, "--in-place"), 1, b"not a binary root signature"),
            (("set", "RTS0", DXIL, shader, "--in-place"), 1, b"has no root signature"),
            (("set", "PRIV", "absent", shader, "--in-place"), 1, b"absent: cannot"),
            (("set", "PRIV", "-", "-", "-o", shader), 1, b"only one of the inputs"),
            (("set", "PRIV", text, SPIRV, "-o", shader), 1, b"SPIR-V has no parts"),
            (("set", "PRIVATE", text, shader, "--in-place"), 2, b"four characters"),
            (("set", "PRIV", shader, "--in-place"), 2, b"a file of data"),
            (("get", "DXIL", shader, "--in-place"), 2, b"does not take --in-place"),
            (("get", "DXIL", shader, "-o", shader), 2, b"would replace the input"),
        ]:
            self.expect(unshade("part", *arguments), status, b"", b".*" + words + b".*")
        self.assertEqual(shader.read_bytes(), SIGNED)


class Strip(Editing):
    def test_each_option_removes_its_own_parts(self):
        whole = self.edited("part", "set", "PRIV", self.write("data", b"data"), DEBUG)
        whole = self.edited("part", "set", "RTS0", ROOTED, "-", stdin=whole, warning=b".*")
        for options, gone in [
            ((), {"ILDB"}), (("--debug",), {"ILDB"}), (("--reflection",), {"STAT"}),
            (("--root-signature", "--private"), {"RTS0", "PRIV"}),
            (("--all",), {"ILDB", "STAT", "RTS0", "PRIV"}),
        ]:
            left = parts_of(self.edited("strip", *options, "-", stdin=whole))
            self.assertEqual(left, {name: data for name, data in parts_of(whole).items() if name not in gone})

    def test_shader_model_5(self):
        shader = b"DXBC" + bytes(16) + struct.pack("<3I", 1, 32, 0)
        for name in "RDEF", "SHEX", "STAT", "SPDB":
            shader = unshade("part", "set", name, self.write("data", struct.pack("<2I", 0x50050, 2)), "-",
                             "-o", "-", "--force", stdin=shader).stdout
        self.assertEqual(list(parts_of(self.edited("strip", "-", stdin=shader))), ["RDEF", "SHEX", "STAT"])
        self.assertEqual(list(parts_of(self.edited("strip", "--all", "-", stdin=shader))), ["SHEX"])

    def test_spirv_loses_its_names(self):
        self.assertIn(b"OpName", unshade("dis", SPIRV).stdout)
        listing = unshade("dis", stdin=unshade("strip", SPIRV, "-o", "-").stdout).stdout
        self.assertEqual((b"OpName" in listing, b"OpReturn" in listing), (False, True))
