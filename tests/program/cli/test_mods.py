"""What modders bring: listings with no original, text from PowerShell, and the names of their files."""
import json
import zlib
from pathlib import Path

from support.program import DXIL, FIXTURES, SPIRV, InScratchFolder, parts_of
from support import unshade

TINY = b"cs_5_0\ndcl_temps 1\nmax r0.x, r0.x, l(1e-07)\nret\n"
DXBC = FIXTURES / "dxbc/gs_streams.dxbc"


def wide(text, encoding="utf-16-le"):
    return ("\ufeff" + text.decode().replace("\n", "\r\n")).encode(encoding)


def d3d9():
    return unshade("as", "-o", "-", stdin=b"ps_2_0\nmov r0, c0\nmov oC0, r0\n").stdout


def crc32c(data):
    crc = 0xffffffff
    for byte in data:
        crc ^= byte
        for _ in range(8):
            crc = crc >> 1 ^ (0x82f63b78 if crc & 1 else 0)
    return crc ^ 0xffffffff


class NoOriginal(InScratchFolder):
    def test_a_listing_may_replace_its_own_last_result(self):
        with_other_parts = TINY.replace(b"ret", b"dcl_globalFlags enableMinimumPrecision")
        self.expect(unshade("as", "-o", "a.dxbc", stdin=with_other_parts), 0)
        self.expect(unshade("as", "-o", "a.dxbc", stdin=TINY), 0)
        self.expect(unshade("as", "-o", "a.dxbc", stdin=TINY.replace(b"1e-07", b"0.0")), 0)
        self.assertIn(b"l(0)", unshade("dis", "--exact", "a.dxbc").stdout.replace(b"0.000000", b"0"))

    def test_it_does_not_replace_what_it_cannot_give_back(self):
        tiny = unshade("as", "-o", "-", stdin=TINY).stdout
        private = self.write("private", b"mine")
        described = unshade("part", "set", "PRIV", private, "-", "-o", "-", stdin=tiny).stdout
        for old, words in (tiny, b"bits that its listing rounds"), (described, b"part PRIV"):
            self.write("a.dxbc", old)
            listing = unshade("dis", "a.dxbc").stdout.replace(b"ret", b"nop\nret")
            self.expect(unshade("as", "-o", "a.dxbc", stdin=listing), 1, b"", b".*" + words + b".*--like.*")
            self.assertEqual(Path("a.dxbc").read_bytes(), old)
            self.expect(unshade("as", "--like", "a.dxbc", "-o", "a.dxbc", stdin=listing), 0)
            self.assertIn(b"l(1e-07)", unshade("dis", "--exact", "a.dxbc").stdout)


class Utf16(InScratchFolder):
    def test_every_listing_reads_as_utf8_does(self):
        for shader in SPIRV, DXIL, DXBC, self.write("a.d3d9", d3d9()):
            listing = unshade("dis", shader).stdout
            plain = unshade("as", "--like", shader, "-o", "-", stdin=listing)
            for encoding in "utf-16-le", "utf-16-be":
                done = unshade("as", "--like", shader, "-o", "-", stdin=wide(listing, encoding))
                self.expect(done, 0, plain.stdout, b".*")

    def test_other_texts_do_too(self):
        self.write("\u00e4\U0001f600.dxbc", DXBC.read_bytes())
        self.write("list", wide("\u00e4\U0001f600.dxbc\n".encode() * 2))
        self.assertEqual(unshade("verify", "--files-from=list").stdout.count(b"ok\n"), 2)
        long_list = wide(b"\n" * 100000 + "\u00e4\U0001f600.dxbc\n".encode())
        self.assertEqual(unshade("verify", "--files-from=-", stdin=long_list).stdout.count(b"ok\n"), 1)
        header = b"const BYTE g[] = {\n%s\n};\n" % b",".join(b"%d" % byte for byte in DXBC.read_bytes())
        self.expect(unshade("dis", self.write("a.h", wide(header))), 0, unshade("dis", DXBC).stdout)
        self.expect(unshade("as", "-o", "a.h", stdin=TINY), 1, b"", b".*in a wrapper.*")
        done = unshade("check", "--root-signature", self.write("root", wide(b"CBV(b0),\n Bad(b1)")), DXIL)
        self.expect(done, 1, b"", b"unshade: root:2:2: .*")

    def test_a_part_keeps_its_bytes(self):
        data = wide(b"text")
        done = unshade("part", "set", "PRIV", self.write("data", data), DXBC, "-o", "-")
        self.assertEqual(parts_of(done.stdout)["PRIV"], data)

    def test_broken_text_is_refused(self):
        for data in wide(TINY)[:-1], wide(TINY) + b"\x00\xd8":
            self.expect(unshade("as", "-o", "-", stdin=data), 1, b"", b".*not valid UTF-16\n")


class Hashes(InScratchFolder):
    def expect_hashes(self, shader, expected):
        archive = self.write("archive", b"junk" + Path(shader).read_bytes() + b"junk")
        for arguments in ("info", shader), ("scan", archive):
            record = json.loads(unshade(*arguments, "--json").stdout)
            hashes = {key: record[key] for key in record if key.startswith(("migoto", "helix"))}
            self.assertEqual(hashes, expected)
            for name in list(expected.values())[:1]:
                self.assertIn(name.encode(), unshade(*arguments).stdout)

    def test_3dmigoto(self):
        data = DXBC.read_bytes()
        fnv = 0
        for byte in data:
            fnv = fnv * 0x100000001b3 % 2 ** 64 ^ byte
        self.assertEqual(crc32c(b"123456789"), 0xe3069283)
        code = b"".join(part for name, part in parts_of(data).items() if name not in ("STAT", "RDEF", "SFI0"))
        self.expect_hashes(DXBC, {"migoto_hash": f"{fnv:016x}", "migoto_embedded_hash": data[4:12].hex(),
                                  "migoto_bytecode_hash": f"{crc32c(code):016x}"})

    def test_helix(self):
        self.expect_hashes(self.write("a.d3d9", d3d9()), {"helix_hash": f"{zlib.crc32(d3d9()):08X}"})

    def test_other_formats_have_none(self):
        self.expect_hashes(DXIL, {})
