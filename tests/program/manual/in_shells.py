"""Lints the man page, and has bash, zsh and fish complete some lines. It needs them and mandoc, but no build.

    python3 tests/program/manual/in_shells.py
"""
import os
import pty
import select
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
COMPLETIONS = ROOT / "completions"

# What follows "unshade ", and what Tab adds to it.
LINES = [
    ("refl", "ect"), ("--vers", "ion"), ("help reb", "ind"), ("dis --raw", "-id"), ("info --raw", ""),
    ("dis pix", "el.spv"), ("dis -j 2 pix", "el.spv"), ("dis -j pix", ""), ("dis -o pix", "el.spv"),
    ("dis --raw-id pixel.spv fol", "der/"), ("dis two", "\\ words.spv"),
    ("as --like pix", "el.spv"), ("as --target-env vulkan1.1s", "pv1.4"),
    ("as --target-env=opencl2.2e", "mbedded"), ("scan -o fol", "der/"), ("scan -o pix", ""),
    ("strip --root-signature pix", "el.spv"), ("check --root-signature pix", "el.spv"),
    ("part rem", "ove"), ("part pix", ""), ("part --json sh", "ow"), ("part -j 2 sh", "ow"),
    ("part show PSV", "0"), ("part get pix", ""), ("part list PSV", ""), ("part list pix", "el.spv"),
    ("part show PSV0 pix", "el.spv"), ("part show --js", "on"),
]


class ManPage(unittest.TestCase):
    def test_mandoc_finds_nothing(self):
        done = subprocess.run(["mandoc", "-T", "lint", "-W", "warning", ROOT / "docs/unshade.1"],
                              capture_output=True, text=True)
        self.assertEqual((done.returncode, done.stdout + done.stderr), (0, ""))


class Shells(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        (self.folder / "folder").mkdir()
        for name in "pixel.spv", "two words.spv":
            (self.folder / name).touch()
        self.environment = {"PATH": os.environ["PATH"], "HOME": folder.name, "TERM": "dumb"}

    def read_report(self, terminal):
        """The next text that the shell prints between << and >>."""
        shown = b""
        while b">>" not in shown:
            self.assertTrue(select.select([terminal], [], [], 60)[0], shown)
            shown += os.read(terminal, 65536)
        return shown.split(b">>")[0].rsplit(b"<<", 1)[1].decode()

    def type_lines(self, shell, setup):
        """`setup` makes Ctrl+T report the line and clear it."""
        (self.folder / ".setup").write_text(setup)
        process, terminal = pty.fork()
        if not process:
            try:
                os.chdir(self.folder)
                os.execvpe(shell[0], shell, self.environment)
            finally:
                os._exit(127)
        self.addCleanup(os.waitpid, process, 0)
        self.addCleanup(os.close, terminal)
        os.write(terminal, b"source ./.setup\n")
        self.read_report(terminal)
        for typed, added in LINES:
            os.write(terminal, f"unshade {typed}\t\x14".encode())
            with self.subTest(typed):
                self.assertEqual(self.read_report(terminal).rstrip(), f"unshade {typed}{added}")

    def test_bash(self):
        self.type_lines(["bash", "--norc", "-i"], f"""
            source '{COMPLETIONS}/unshade.bash'
            report() {{ printf '<<%s>>' "$READLINE_LINE"; READLINE_LINE=; }}
            bind -x '"\\C-t": report'
            report""")

    def test_zsh(self):
        self.type_lines(["zsh", "-f", "-i"], f"""
            fpath=('{COMPLETIONS}' $fpath)
            autoload -U compinit && compinit -u -D
            report() {{ printf '<<%s>>' "$BUFFER"; BUFFER=; }}
            zle -N report && bindkey -e && bindkey '^T' report
            unsetopt auto_remove_slash
            report""")

    def test_fish(self):
        for typed, added in LINES:
            script = f"source '{COMPLETIONS}/unshade.fish'; complete -C 'unshade {typed}'"
            done = subprocess.run(["fish", "--no-config", "-c", script], cwd=self.folder,
                                  env=self.environment, capture_output=True, text=True)
            word = typed.split()[-1]
            # Fish also offers what merely contains the word's letters.
            offered = [line.split("\t")[0] for line in done.stdout.splitlines() if line.startswith(word)]
            with self.subTest(typed):
                self.assertEqual(done.stderr, "")
                self.assertEqual(offered, [word + added.replace("\\", "")] if added else [])


if __name__ == "__main__":
    unittest.main()
