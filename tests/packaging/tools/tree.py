"""A small source tree for a tool to work on."""
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

TOOLS = Path(__file__).resolve().parents[3] / "tools"


class Tree(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.root = Path(folder.name)
        self.write({"LICENSE": "MIT\n"})

    def write(self, files):
        for name, text in files.items():
            (self.root / name).parent.mkdir(parents=True, exist_ok=True)
            (self.root / name).write_text(text)

    def tool(self, name, *arguments):
        """Gives what it complains of."""
        done = subprocess.run([sys.executable, "-B", TOOLS / name, "--root", self.root, *arguments],
                              capture_output=True, text=True)
        self.assertEqual(done.returncode, 1 if done.stderr else 0, done.stderr)
        self.assertNotIn("Traceback", done.stderr)
        return done.stderr
