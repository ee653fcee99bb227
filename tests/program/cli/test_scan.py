"""scan: its reports, the files that it writes, and inputs too large to hold."""
import gzip
import os
import random
import struct
import subprocess
import zlib
from pathlib import Path

from support.program import SIGNED, SPIRV, InScratchFolder, module, records, start
from support import FIXTURES, unshade
from support.archives import pixel_2

MODULE = SPIRV.read_bytes()


def container(name, size):
    """All but the bytes of its one part."""
    return struct.pack("<4s16x4I4sI", b"DXBC", 1, 44 + size, 1, 36, name, size)


def zstd(*blocks):
    """A frame, by RFC 8878. A block is bytes to store as they are, or a count of zeros."""
    heads = [each << 3 | 2 if isinstance(each, int) else len(each) << 3 for each in blocks]
    heads[-1] |= 1
    return b"\x28\xb5\x2f\xfd\0\x38" + b"".join(
        head.to_bytes(3, "little") + (b"\0" if isinstance(each, int) else each)
        for head, each in zip(heads, blocks))


def places(done):
    return [(find["offset"], find["size"]) for find in records(done)]


class Scan(InScratchFolder):
    def test_a_line_says_where_and_what(self):
        self.write("pak", b"abc" + module(b"a", b"b") + b"DXBC")
        self.expect(unshade("scan", "pak"), 0, b"pak: 0x00000003       128 bytes  spirv  compute\n")
        self.expect(unshade("scan", "-", stdin=b"DXBC" * 99), 0, b"",
                    b"unshade: -: warning: no shaders found\n")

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
        done = unshade("scan", "--json", "absent", SPIRV)
        self.expect(done, 1, stderr=b"unshade: absent: cannot open.*")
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

    def test_folders_are_searched_but_not_the_output(self):
        self.write("in/a", b"nothing")
        self.write("in/b/c", b"x" + pixel_2(1) + b"y")
        os.mkfifo("in/pipe")
        for _ in range(2):
            done = unshade("scan", "--json", "in", "-o", "in/out")
            self.assertEqual([(find["file"], find["format"], find["profile"]) for find in records(done)],
                             [("in/b/c", "d3d9", "ps_2_0")])
        self.assertEqual({path.read_bytes() for path in Path("in/out").iterdir()}, {pixel_2(1)})

    def test_a_level9_program_is_part_of_its_shader(self):
        self.assertEqual(len(records(unshade("scan", "--json", FIXTURES / "dxbc/vs_level9.dxbc"))), 1)

    def test_random_data_holds_nothing(self):
        data = random.Random(1).randbytes(32 << 20)
        self.expect(unshade("scan", "-", stdin=data), 0, b"", b".*no shaders.*")


class Streams(InScratchFolder):
    def test_smolv_in_zstd_is_saved_as_spirv(self):
        for path in FIXTURES.glob("smolv/*.smolv"):
            self.write("cache", b"GDSC" + zstd(path.read_bytes()) + b"rest")
            [find] = records(unshade("scan", "--json", "cache", "-o", "out"))
            self.assertEqual((find["member"], find["packing"], find["size"]),
                             ("0x00000004/0x00000000", ["zstd", "smolv"], path.stat().st_size))
            self.assertEqual(Path(find["output"]).read_bytes()[:4], MODULE[:4])
            self.assertEqual(unshade("dis", find["output"]).stdout, unshade("dis", path).stdout)

    def test_scan_and_the_readers_find_the_same_at_any_place(self):
        """Streams are stored, nested, and across the ends of windows, among bytes that look like more."""
        pick = random.Random(2)
        packers = [lambda data: zstd(*(data[at:at + 70000] for at in range(0, len(data), 70000))),
                   *(lambda data, level=level: zlib.compress(data, level) for level in (0, 2, 6, 9)),
                   gzip.compress]

        def build(depth, name):
            data, names = b"", []
            for _ in range(3 if depth else 30):
                data += pick.randbytes(pick.choice([1, 9, 100000]))
                data += pick.choice([b"", b"x\x9c\7", b"\x1f\x8b\x08\xff"])
                own = f"{name}0x{len(data):08x}"
                if depth < 2 and pick.random() < .5:
                    inner, inner_names = build(depth + 1, own + "/")
                    data += pick.choice(packers)(inner)
                    names += inner_names
                else:
                    data += pick.choice([SIGNED, pixel_2(1), module(b"m")])
                    names.append(own)
            return data + b"\xff" * 4, names

        data, names = build(0, "")
        done = unshade("scan", "--json", "-", stdin=data)
        self.expect(done, 0)
        self.assertEqual([find.get("member", f"0x{find['offset']:08x}") for find in records(done)], names)
        members = records(unshade("info", "--json", "-", stdin=data))
        self.assertEqual([each["member"] for each in members], names)

    def test_a_stream_may_be_larger_than_the_input_limit(self):
        data = gzip.compress(random.Random(3).randbytes(3 << 20) + SIGNED, 1)
        done = unshade("scan", "--json", "--max-input", "1M", "-", stdin=data)
        self.expect(done, 0)
        self.assertEqual(places(done), [(3 << 20, len(SIGNED))])

    def test_a_stream_that_is_cut_short_gives_what_it_holds_and_a_warning(self):
        data = gzip.compress(SIGNED + MODULE)[:-40]
        for command in "scan", "info":
            done = unshade(command, "--json", "-", stdin=data)
            self.expect(done, 0, stderr=b"unshade: -: offset 0x0: warning: a gzip stream is damaged.*")
            self.assertEqual(records(done)[0]["size"], len(SIGNED))

    def test_a_bomb_is_refused(self):
        """The first would unpack to 64 GiB, and the last to as much in small streams."""
        large = zstd(*[128 << 10] * (1 << 19))
        for bomb in large, gzip.compress(large), zstd(*[128 << 10] * 64) * 8192:
            self.write("bomb", bomb + SIGNED)
            done = unshade("scan", "--json", "--max-input", "16M", "bomb")
            self.expect(done, 1, stderr=b"unshade: bomb: offset 0x.*--max-input raises it\n")
            self.assertEqual(places(done), [(len(bomb), len(SIGNED))])
            self.assertLess(len(done.stderr), 1000)
            self.expect(unshade("dis", "--max-input", "16M", "bomb"), 1, b"", b".*unpacks to more.*")
