"""scan: its reports, the files that it writes, and inputs too large to hold."""
import os
import struct
import subprocess
from pathlib import Path

from support.program import SIGNED, SPIRV, InScratchFolder, module, records, start
from support import FIXTURES, unshade

MODULE = SPIRV.read_bytes()


def container(name, size):
    """All but the bytes of its one part."""
    return struct.pack("<4s16x4I4sI", b"DXBC", 1, 44 + size, 1, 36, name, size)


def places(done):
    return [(find["offset"], find["size"]) for find in records(done)]


class Scan(InScratchFolder):
    def test_a_line_says_where_and_what(self):
        self.write("pak", b"abc" + module(b"a", b"b") + b"DXBC")
        self.expect(unshade("scan", "pak"), 0, b"pak: 0x00000003       128 bytes  spirv  compute\n")
        self.expect(unshade("scan", "-", stdin=b"DXBC" * 99), 0, b"")

    def test_every_fixture_is_found_in_a_pipe(self):
        data, expected = b"", []
        for path in [*FIXTURES.glob("spirv/*.spv"), *FIXTURES.glob("dxil/*.dxil")] * 3:
            expected.append((len(data), path.stat().st_size))
            data += path.read_bytes() + bytes(len(expected) % 7)
        self.assertEqual(places(unshade("scan", "--json", "-", stdin=data)), expected)

    def test_an_effect_comes_before_its_shaders(self):
        self.write("fx", container(b"FX10", 1 + len(SIGNED)) + b"x" + SIGNED)
        outer, inner = records(unshade("scan", "--json", "fx"))
        self.assertEqual((outer["contents"], outer["depth"]), ("effect", 0))
        self.assertEqual([inner[key] for key in ("offset", "format", "stages", "depth")],
                         [45, "dxil", ["compute"], 1])

    def test_written_files_never_replace_others(self):
        self.write("a/x\n.bin", MODULE)
        self.write("b/x\n.bin", module(b"m"))
        for _ in range(2):
            self.expect(unshade("scan", "a/x\n.bin", "b/x\n.bin", "-o", "out"), 0)
        self.assertEqual({path.name: path.read_bytes() for path in Path("out").iterdir()}, {
            "1-x__bin-00000000.spv": MODULE, "2-x__bin-00000000.spv": module(b"m"),
            "1-x__bin-00000000-2.spv": MODULE, "2-x__bin-00000000-2.spv": module(b"m")})

    def test_failures_are_named_and_other_files_still_read(self):
        done = unshade("scan", "--json", "absent", ".", SPIRV)
        self.expect(done, 1, stderr=b"unshade: absent: cannot open.*unshade: .: cannot read.*")
        self.assertEqual(places(done), [(0, len(MODULE))])
        self.expect(unshade("scan", SPIRV, "-o", self.write("file", b"")), 1, b"", b".*cannot create.*")
        self.expect(unshade("scan", SPIRV, "-o", "new/below"), 0)
        self.assertEqual([path.read_bytes() for path in Path("new/below").iterdir()], [SPIRV.read_bytes()])
        self.expect(unshade("scan", SPIRV, "-o", "-"), 2, b"", b".*takes a folder.*")

    def test_large_finds_and_offsets_past_32_bits(self):
        large = container(b"PRIV", 5 << 20), container(b"PRIV", 90 << 20)
        with open("huge", "wb") as huge:
            for offset, data in (1, large[0]), (1 << 24, large[1] + MODULE), ((1 << 32) + 1, SIGNED):
                huge.seek(offset)
                huge.write(data)
        done = unshade("scan", "--json", "huge")
        self.expect(done, 1, stderr=b"unshade: huge: offset 0x1000000: skipped.*67108864 bytes.*\n")
        self.assertEqual(places(done), [(1, 44 + (5 << 20)), ((1 << 24) + 44, len(MODULE)),
                                        ((1 << 32) + 1, len(SIGNED))])

    def test_a_file_that_shrinks_is_an_error(self):
        self.write("pak", module(b"m") * 50000)
        # Its output fills the pipe, so it cannot finish until that is read.
        with start("scan", "pak", stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
            process.stdout.read(1)
            os.truncate("pak", 0)
            message = process.communicate()[1]
        self.assertEqual(process.returncode, 1)
        self.assertIn(b"shrank", message)
