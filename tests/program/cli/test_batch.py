"""Many files and folders."""
import os
import subprocess
from pathlib import Path

from support.program import LISTING, SIGNED, SPIRV, InScratchFolder, module, start
from support import unshade


class Batch(InScratchFolder):
    def test_operands_keep_their_order_and_folders_are_sorted(self):
        names = ["z", "d/B", "d/a/x", "d/a/y/z", "d/b", "c"]
        for name in reversed(names):
            self.write(name, SIGNED)
        self.expect(unshade("verify", "z", "d/", "c"), 0, "".join(f"{name}: ok\n" for name in names).encode())

    def test_each_of_several_listings_is_named(self):
        self.write("d/a\nb", SPIRV.read_bytes())
        first = b"; File: d/a\\x0ab\n" + LISTING
        self.expect(unshade("dis", "d"), 0, first)
        self.expect(unshade("dis", "d", "-", stdin=SPIRV.read_bytes()), 0, first + b"; File: -\n" + LISTING)

    def test_output_and_messages_are_in_order_on_any_number_of_threads(self):
        expected = b""
        for index in range(120):
            # Slow files let the other threads run ahead, and a cut one fails after much of its listing.
            data = module(b"main%d" % index, nops=30000 if index % 20 < 2 else 0)
            path = self.write(f"d/{index:03}", data + b"\0\0\7\0" if index % 10 == 1 else data)
            if index % 20 < 2 or index % 10 == 1:
                alone = unshade("dis", path)
                self.assertEqual(alone.returncode, index % 10)
                expected += alone.stderr or b"; File: %s\n" % bytes(path) + alone.stdout
            else:
                if index == 2:
                    small = unshade("dis", path).stdout
                expected += b"; File: %s\n" % bytes(path) + small.replace(b"main2", b"main%d" % index)
        expected += b"unshade: 12 of 120 files refused\n"
        for jobs in [], ["-j1"], ["-j", "2"], ["--jobs=9"]:
            with start("dis", "d", *jobs, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as process:
                self.assertTrue(process.stdout.read() == expected, jobs)
            self.assertEqual(process.returncode, 1)

    def test_foreign_files_are_refused_unless_skipped(self):
        self.write("d/notes", b"hello")
        self.write("d/shader", SIGNED)
        os.mkfifo("d/pipe")
        done = unshade("verify", "d")
        self.expect(done, 1, None, b"unshade: d/notes: [^\n]*text\nunshade: d/pipe: not a regular file\n"
                    b"unshade: 2 of 3 files refused\n")
        self.assertRegex(done.stdout, rb"\Ad/notes: FAILED.*\nd/pipe: FAILED.*\nd/shader: ok\n\Z")
        self.expect(unshade("verify", "--skip-foreign", "d", "d/notes"), 0, b"d/shader: ok\n")
        self.write("d/cut", SIGNED[:50])
        self.expect(unshade("verify", "--skip-foreign", "d"), 1, None,
                    b"unshade: d/cut: [^\n]*\nunshade: 1 of 2 files refused\n")

    def test_links_are_followed_but_not_round_a_loop(self):
        self.write("elsewhere/a", SIGNED)
        os.makedirs("d/inner")
        os.symlink("../elsewhere", "d/link")
        os.symlink("..", "d/inner/up")
        self.expect(unshade("verify", "d"), 0, b"d/link/a: ok\n", b"unshade: d/inner/up: warning: [^\n]*\n")
        os.symlink("nowhere", "d/link/broken")
        self.expect(unshade("info", "d/link"), 1, None,
                    b"unshade: d/link/broken: cannot open[^\n]*\nunshade: 1 of 2 files refused\n")

    def test_an_empty_folder_is_not_silent(self):
        os.mkdir("d")
        self.expect(unshade("verify", "d"), 0, b"", b"unshade: d: warning: the folder is empty\n")

    def test_a_folder_is_read_only_when_it_is_reached(self):
        os.mkfifo("gate")
        os.mkdir("d")
        with start("verify", "-j1", "gate", "d", stdout=subprocess.PIPE) as process:
            with open("gate", "wb") as gate:
                self.write("d/late", SIGNED)
                gate.write(SIGNED)
            self.assertEqual(process.stdout.read(), b"gate: ok\nd/late: ok\n")

    def test_one_input_starts_no_thread(self):
        if not Path("/proc/self/task").exists():
            self.skipTest("threads cannot be counted here")
        os.mkfifo("gate")
        with start("dis", "-j4", "gate", stdout=subprocess.DEVNULL) as process, open("gate", "wb") as gate:
            self.assertEqual(len(os.listdir(f"/proc/{process.pid}/task")), 1)
            gate.write(SPIRV.read_bytes())
