"""What every command says and returns when the system fails it."""
import os
import resource
import shutil
import subprocess
import unittest
from pathlib import Path

from commands import USES, OverEveryCommand
from support.program import start
from support import unshade, without_coverage

NOBODY = 65534


def run_into(stdout, arguments):
    with start(*arguments, stdout=stdout, stderr=subprocess.PIPE) as process:
        message = process.stderr.read()
    return subprocess.CompletedProcess(arguments, process.returncode, None, message)


class Failures(OverEveryCommand):
    def unprivileged(self, arguments):
        """Root reads any file. Another user may not reach the build folder, so it runs a copy."""
        if os.geteuid():
            return unshade(*arguments)
        if not os.path.exists("program"):
            shutil.copyfile(os.environ["UNSHADE"], "program")
            os.chmod("program", 0o755)
            os.chmod(".", 0o755)
        return subprocess.run(["./program", *arguments], capture_output=True, timeout=60, user=NOBODY,
                              env=without_coverage(), group=NOBODY, extra_groups=[])

    def test_each_use_works(self):
        def check(arguments):
            done = unshade(*arguments())
            self.expect(done, 0)
            self.assertTrue(done.stdout)
        self.for_each_use(check)

    @unittest.skipUnless(os.path.exists("/dev/full"), "needs /dev/full")
    def test_a_full_disk(self):
        with open("/dev/full", "wb") as full:
            self.for_each_use(lambda arguments: self.expect(
                run_into(full, arguments()), 1, None,
                b"unshade: standard output: cannot write: No space left on device\n"))

    def test_a_file_that_cannot_grow_keeps_its_old_bytes(self):
        def check(arguments):
            words = arguments()
            if words[0] in ("info", "reflect", "verify", "check", "lines", "stats"):
                return
            takes_folder = words[0] in ("scan", "source")
            self.write("d/out", b"old")
            words = (words[:-2] if "-o" in words else words) + ["-o", "d" if takes_folder else "d/out"]
            done = unshade(*words, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4, 4)))
            self.expect(done, 1, b"", b"unshade: d/[^\n]*: cannot write: File too large\n.*")
            left = {path.name: path.read_bytes() for path in Path("d").rglob("*") if path.is_file()}
            self.assertEqual(left, {"out": b"old"})
        self.for_each_use(check)

    def test_a_closed_pipe(self):
        reading, writing = os.pipe()
        self.addCleanup(os.close, writing)
        os.close(reading)
        self.for_each_use(lambda arguments: self.expect(run_into(writing, arguments()), 1))

    def test_an_unreadable_file(self):
        self.write("secret", b"").chmod(0)
        self.for_each_use(lambda arguments: self.expect(
            self.unprivileged(arguments("secret")), 1, None,
            b"(unshade: secret: cannot open: Permission denied\n)+"))

    def test_an_unreadable_folder(self):
        os.mkdir("secret", 0)
        self.for_each_use(lambda arguments: self.expect(
            self.unprivileged(arguments("secret")), 1, None,
            b"(unshade: secret: cannot read the folder: Permission denied\n)+"
            b"(unshade: 1 of 1 [^\n]*\n)?"), True)

    def test_a_link_to_itself(self):
        os.symlink("loop", "loop")
        self.for_each_use(lambda arguments: self.expect(
            unshade(*arguments("loop")), 1, None, b"(unshade: loop: cannot open: Too many levels[^\n]*\n)+"))

    def test_a_folder_loop(self):
        os.makedirs("d/e")
        os.symlink("../in", "d/shader")
        os.symlink("..", "d/e/up")

        def check(arguments):
            done = unshade(*arguments("d"))
            if any(line.split() == arguments("IN") and walks for line, _, walks in USES):
                self.expect(done, 0, None, b"(unshade: d/e/up: warning: not followed: it links to a.*?\n)+")
                self.assertTrue(done.stdout)
            else:
                self.expect(done, 1, b"", b"(unshade: d: cannot read: Is a directory\n)+")
        self.for_each_use(check)
