"""The program as a Windows binary, on Windows or under Wine."""
import json
import os
import subprocess
import unittest
from pathlib import Path

from commands import WITH_SOURCE, OverEveryCommand
from support.program import LISTING, SIGNED, SPIRV, UNSIGNED, instruction, module, start
from support import FIXTURES, unshade

NAME = "тень 影 é😀"
IS_UNDER_WINE = os.name == "posix"


def files_here():
    return {str(path): path.read_bytes() for path in Path().rglob("*") if path.is_file()}


class Windows(OverEveryCommand):
    def test_every_command_runs(self):
        def check(arguments):
            done = unshade(*arguments())
            self.expect(done, 0)
            self.assertTrue(done.stdout)
        self.for_each_use(check)

    def test_the_standard_streams_are_binary(self):
        shader = module(b"main") + instruction(7, 0x1a0a0d0a, string=b"\r\n\x1a\n")
        self.expect(unshade("dis", stdin=SPIRV.read_bytes()), 0, LISTING)
        self.expect(unshade("sign", "-", "-o", "-", stdin=UNSIGNED + shader), 0, SIGNED + shader, b"[^\r]*\n")

    def test_listings_are_the_same_as_elsewhere(self):
        expected = sorted([*FIXTURES.glob("spirv/*.spv.txt"), *FIXTURES.glob("dxil/*.dxil.txt")])
        shaders = [path.with_suffix("") for path in expected]
        self.expect(unshade("dis", "-o", "out\\", *shaders), 0, b"", b".*")
        for path in expected:
            self.assertEqual(Path("out", path.name).read_bytes(), path.read_bytes(), path)

    def test_text_may_be_utf16_in_either_byte_order(self):
        text = f'OpCapability Shader\r\nOpMemoryModel Logical GLSL450\r\n%1 = OpString "{NAME}"\r\n'
        binary = unshade("as", "-", "-o", "-", stdin=text.encode()).stdout
        self.assertIn(NAME.encode(), binary)
        for encoding in "utf-16-le", "utf-16-be":
            self.expect(unshade("as", "-", "-o", "-", stdin=("\ufeff" + text).encode(encoding)), 0, binary)
            broken = ("\ufeff; \ud800\n" + text).encode(encoding, "surrogatepass")
            self.expect(unshade("as", "-", "-o", "-", stdin=broken), 1, b"", b"unshade: -: .*UTF-16.*")

    def test_names_may_be_in_any_script(self):
        self.write(f"{NAME}/{NAME}.spv", SPIRV.read_bytes())
        self.write("list", f"{NAME}\\{NAME}.spv\r\n".encode())
        self.assertEqual(json.loads(unshade("info", "--json", NAME).stdout)["file"], f"{NAME}/{NAME}.spv")
        self.expect(unshade("verify", "--files-from", "list"), 0, f"{NAME}\\{NAME}.spv: ok\n".encode())
        self.expect(unshade("dis", f"{NAME}\\{NAME}.spv", "-o", f"{NAME}.txt"), 0, b"")
        self.assertEqual(Path(f"{NAME}.txt").read_bytes(), LISTING)
        self.expect(unshade("dis", NAME + "x"), 1, b"", f"unshade: {NAME}x: cannot open: No such.*".encode())

    def test_folders_keep_their_order_on_any_number_of_threads(self):
        names = sorted(f"d/{i % 7}/{i:03}" for i in range(200))
        for name in names:
            self.write(name, SPIRV.read_bytes())
        expected = b"".join(b"; File: %s\n%s" % (name.encode(), LISTING) for name in names)
        for options in ["-j1"], ["-j8"], ["-j8", "--max-nesting=5000"]:
            self.expect(unshade("dis", "d", *options), 0, expected)

    def test_output_folders_take_drives_backslashes_and_long_paths(self):
        deep = "/".join(["d"] + ["x" * 90] * 4)
        self.write(f"{deep}/a", SPIRV.read_bytes())
        here = "Z:" + os.getcwd().replace("/", "\\") if IS_UNDER_WINE else os.getcwd()
        self.expect(unshade("dis", "d", "-o", f"{here}\\out\\new\\"), 0, b"")
        self.assertEqual(Path(f"out/new{deep[1:]}/a.txt").read_bytes(), LISTING)
        self.expect(unshade("source", WITH_SOURCE, "-o", f"{here}\\out\\source\\new"), 0)
        self.assertTrue(os.listdir("out/source/new"))
        self.assertEqual(sorted(os.listdir()), ["d", "out"])

    def test_a_folder_loop_is_not_followed(self):
        self.write("d/e/a", SIGNED)
        os.symlink("..", "d/e/up")
        self.expect(unshade("verify", "d"), 0, b"d/e/a: ok\n", b"unshade: d/e/up: warning: not followed.*")
        self.expect(unshade("header", "d"), 1, b"", b"unshade: d: cannot read: Is a directory\n")

    def test_a_file_appears_whole_or_not_at_all(self):
        self.write("out", b"old")
        self.write("a", UNSIGNED)
        cut = module(b"main", nops=50000) + b"\0\0\7\0"
        for name in "out", "new":
            self.expect(unshade("dis", "-o", name, stdin=cut), 1, b"", b"unshade: -: offset [^\n]*\n")
        self.expect(unshade("dis", "a", "-o", ".\\A"), 2, b"", b"unshade: the output would replace.*")
        self.assertEqual(files_here(), {"out": b"old", "a": UNSIGNED})
        self.expect(unshade("dis", SPIRV, "-o", "out"), 0, b"")
        self.expect(unshade("sign", "--in-place", "a"), 0, b"")
        self.expect(unshade("dis", SPIRV, "-o", "NUL"), 0, b"")
        self.assertEqual(files_here(), {"out": LISTING, "a": SIGNED})

    def test_a_read_only_file_stays(self):
        self.write("out", b"old").chmod(0o444)
        self.expect(unshade("dis", SPIRV, "-o", "out"), 1, b"", b"unshade: out: cannot write: Permission.*")
        self.assertEqual(files_here(), {"out": b"old"})

    @unittest.skipUnless(IS_UNDER_WINE, "Windows has no /dev/full")
    def test_a_full_disk_and_a_closed_pipe(self):
        reading, writing = os.pipe()
        os.close(reading)
        with open("/dev/full", "wb") as full, open(writing, "wb") as pipe:
            no_space = b"unshade: standard output: cannot write: No space left on device\n"
            for stdout, words in (full, no_space), (pipe, b""):
                with start("dis", SPIRV, stdout=stdout, stderr=subprocess.PIPE) as process:
                    self.assertEqual((process.stderr.read(), process.wait()), (words, 1))
