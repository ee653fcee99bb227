"""Output files, signing, and what happens when writing fails."""
import os
import re
import resource
import signal
import subprocess
import unittest
from pathlib import Path

from support.program import (DXIL, LISTING, SIGNED, SPIRV, UNSIGNED, InScratchFolder,
                             module, on_terminal, start)
from support import unshade


class Output(InScratchFolder):
    def expect_files(self, **contents):
        found = {path.name: path.read_bytes() for path in Path().iterdir() if path.is_file()}
        self.assertEqual(found, contents)

    def test_a_new_file_follows_the_umask_and_an_old_one_keeps_its_mode(self):
        self.expect(unshade("dis", SPIRV, "-o", "out", umask=0o027), 0, b"")
        self.assertEqual(os.stat("out").st_mode & 0o777, 0o640)
        self.write("out", b"old").chmod(0o751)
        self.expect(unshade("dis", SPIRV, "--output=out"), 0, b"")
        self.assertEqual(os.stat("out").st_mode & 0o777, 0o751)
        self.expect_files(out=LISTING)

    def test_a_link_stays_a_link(self):
        os.mkdir("d")
        os.symlink("../out", "d/link")
        self.expect(unshade("dis", SPIRV, "-o", "d/link"), 0, b"")
        self.assertTrue(os.path.islink("d/link"))
        self.expect_files(out=LISTING)

    def test_a_pipe_is_written_directly(self):
        os.mkfifo("pipe")
        with start("dis", SPIRV, "-o", "pipe") as process:
            self.assertEqual(Path("pipe").read_bytes(), LISTING)
        self.assertEqual(process.returncode, 0)
        self.assertTrue(Path("pipe").is_fifo())

    def test_a_refused_input_leaves_the_old_file(self):
        self.write("out", b"old")
        cut = module(b"main", nops=50000) + b"\0\0\7\0"
        for name in "out", "new":
            self.expect(unshade("dis", "-o", name, stdin=cut), 1, b"", b"unshade: -: offset [^\n]*\n")
        self.expect_files(out=b"old")

    def test_one_refused_input_does_not_lose_the_others(self):
        done = unshade("dis", "absent", "-", "-o", "out", stdin=SPIRV.read_bytes())
        self.expect(done, 1, b"", b".*absent.*")
        self.expect_files(out=b"; File: -\n" + LISTING)

    def test_a_failed_write_leaves_the_old_file(self):
        def limit_file_size():
            resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
        self.write("out", UNSIGNED)
        for command in ["dis", "-o", "out"], ["sign", "--in-place", "out"]:
            done = unshade(*command, stdin=module(b"main", nops=50000), preexec_fn=limit_file_size)
            self.expect(done, 1, b"", b"unshade: out: cannot write: [^\n]*\n")
            self.expect_files(out=UNSIGNED)

    def test_an_output_that_cannot_be_made_is_named(self):
        for command, name in ("dis", b"absent/out"), ("sign", b"."):
            done = unshade(command, DXIL, "-o", name.decode())
            self.expect(done, 1, b"", b"unshade: %s: cannot write.*" % name)

    @unittest.skipUnless(os.path.exists("/dev/full"), "needs /dev/full")
    def test_a_full_disk_is_reported(self):
        for command in ["--help"], ["dis", SPIRV], ["verify", SPIRV, DXIL], ["sign", DXIL, "-o", "-"]:
            with open("/dev/full", "wb") as full, start(*command, stdout=full, stderr=subprocess.PIPE) as run:
                message = run.stderr.read()
            self.assertRegex(message, rb"\Aunshade: standard output: cannot write: No space.*\n\Z")
            self.assertEqual(run.returncode, 1)

    def test_a_closed_pipe_stops_the_run_quietly(self):
        big = self.write("big", module(b"main", nops=100000))
        for files in [big], [big] * 40 + ["absent"]:
            with start("dis", *files, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
                process.stdout.close()
                self.assertEqual(process.stderr.read(), b"")
            self.assertEqual(process.returncode, 1)

    def test_a_signal_removes_the_temporary_file(self):
        self.write("out", b"old")
        os.mkfifo("gate")
        with start("dis", "gate", "-o", "out") as process, open("gate", "wb"):
            self.assertEqual(len(os.listdir()), 3)
            process.terminate()
            self.assertEqual(process.wait(), -signal.SIGTERM)
        self.expect_files(out=b"old")

    def test_the_output_may_not_be_an_input(self):
        self.write("a", UNSIGNED)
        os.symlink("a", "b")
        for arguments in "sign a -o a", "sign a -o b", "dis a -o ./a", "dis . -o a", "dis b a -o a":
            self.expect(unshade(*arguments.split()), 2, b"", b"unshade: the output would replace the input.*")
            self.expect_files(a=UNSIGNED, b=UNSIGNED)

    def test_the_output_may_lie_in_an_input_folder(self):
        self.write("a", SPIRV.read_bytes())
        for options in [], ["--skip-foreign"]:
            self.expect(unshade("dis", ".", "-o", "out", *options), 0, b"")
            self.expect_files(a=SPIRV.read_bytes(), out=b"; File: ./a\n" + LISTING)

    @unittest.skipIf(os.environ.get("UNSHADE_SANITIZE") == "1" or not os.path.exists("/proc/self/status"),
                     "needs a plain build on Linux")
    def test_a_long_listing_is_streamed(self):
        big = self.write("big", module(b"main", nops=480000))
        with start("dis", "--offsets", big, stdout=subprocess.PIPE) as process:
            self.assertEqual(len(process.stdout.read(12 << 20)), 12 << 20)
            status = Path(f"/proc/{process.pid}/status").read_text()
        self.assertLess(int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) * 1024, 10_000_000)

    def test_sign_writes_a_copy(self):
        self.write("a", UNSIGNED)
        self.expect(unshade("sign", "a", "-o", "b"), 0, b"")
        self.expect(unshade("sign", "-", "-o", "-", stdin=UNSIGNED), 0, SIGNED)
        self.expect(unshade("sign", "a", "-o", "b", "--in-place"), 2, b"", b".*another file.*")
        self.expect(unshade("sign", SPIRV, "-o", "c"), 1, b"", b".*SPIR-V has no digest.*")
        self.expect_files(a=UNSIGNED, b=SIGNED)

    def test_sign_in_place_touches_only_what_changes(self):
        self.write("a", UNSIGNED)
        os.utime(self.write("b", SIGNED), (1000, 1000))
        self.expect(unshade("sign", "--in-place", "a", "b"), 0, b"")
        self.expect_files(a=SIGNED, b=SIGNED)
        self.assertEqual(os.stat("b").st_mtime, 1000)

    def test_sign_keeps_bytes_after_the_container(self):
        warning = b"unshade: -: offset 0x%x: warning: [^\n]*after the container's end[^\n]*\n" % len(SIGNED)
        self.expect(unshade("sign", "-", "-o", "-", stdin=UNSIGNED + b"tail"), 0, SIGNED + b"tail", warning)
        self.expect(unshade("verify", "-", stdin=SIGNED + b"tail"), 0, b"-: ok\n", warning)

    def test_a_binary_is_not_written_to_a_terminal(self):
        status, shown = on_terminal("sign", DXIL, "-o", "-")
        self.assertEqual(status, 2)
        self.assertNotIn(b"DXBC", shown)
