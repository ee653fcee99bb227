"""The man page and the completions are what the program's tables give."""
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from support import FIXTURES

ROOT = FIXTURES.parent.parent


class Generated(unittest.TestCase):
    def test_the_committed_files_are_current(self):
        with tempfile.TemporaryDirectory() as folder:
            for name in "docs", "completions":
                Path(folder, name).mkdir()
            subprocess.run(os.environ["UNSHADE_MANUAL"], cwd=folder, check=True)
            made = {path.relative_to(folder): path.read_bytes() for path in Path(folder).glob("*/*")}
        self.assertEqual(len(made), 4)
        for name, text in made.items():
            self.assertTrue(text == (ROOT / name).read_bytes(), f"{name} is stale: build the target 'manual'")

    def offered(self, variable):
        return re.search(f"{variable}='(.*)'", (ROOT / "completions/unshade.bash").read_text())[1].split()

    def test_the_shells_know_the_parts_that_the_library_knows(self):
        known = re.findall(r'\{"(\w{4})", "', (ROOT / "src/container/parts/parts.c").read_text())
        self.assertCountEqual(self.offered("_unshade_parts"), known)

    def test_the_shells_know_the_environments_that_the_library_knows(self):
        source = (ROOT / "src/spirv/assemble/header.c").read_text()
        known = re.findall(r'\{"([a-z]+\d\.\d[\w.]*)", \d', source)
        self.assertCountEqual(self.offered("_unshade_environments"), known)
