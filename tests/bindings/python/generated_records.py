"""The bindings' types are those that the schemas give."""
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]


def generate(*arguments):
    return subprocess.run([sys.executable, ROOT / "tools/generate_records.py", *arguments],
                          capture_output=True, text=True)


class Records(unittest.TestCase):
    def test_they_are_current(self):
        done = generate("--check")
        self.assertEqual((done.returncode, done.stderr), (0, ""))

    def test_a_new_key_makes_each_file_stale(self):
        with tempfile.TemporaryDirectory() as folder:
            shutil.copytree(ROOT / "docs", Path(folder, "docs"))
            generate("--root", folder).check_returncode()
            schema = Path(folder, "docs/records.schema.json")
            schema.write_text(schema.read_text().replace('"code_diff"', '"code_patch"'))
            done = generate("--check", "--root", folder)
        self.assertEqual((done.returncode, done.stderr.count("is stale")), (1, 3))
