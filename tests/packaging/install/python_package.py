"""An sdist gives a wheel that works in a clean environment elsewhere. `.ci/run wheel` runs this."""
import os
import subprocess
import sys
import tempfile
import unittest
import zipfile
from pathlib import Path

from support import FIXTURES

USE = """
import importlib.metadata, sys, unshade
shader = unshade.open(sys.argv[1])
assert shader.report().startswith("<!DOCTYPE html>")
assert importlib.metadata.version("unshade") == unshade.__version__
assert not importlib.metadata.requires("unshade")
print(shader.reflect().resources[0].members[0].name)
"""


class Package(unittest.TestCase):
    def test_from_sdist_to_use(self):
        environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        with tempfile.TemporaryDirectory() as folder:
            def run(*command):
                done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
                self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
                return done.stdout

            for name in "builder", "user":
                run(sys.executable, "-m", "venv", name)
            run("builder/bin/python", "-m", "pip", "install", "build")
            # This makes the sdist, and then the wheel from that alone. It is unoptimized, because it is the
            # packaging that is on trial.
            run("builder/bin/python", "-m", "build", "--outdir", "dist", FIXTURES.parent.parent,
                "--config-setting=cmake.build-type=None")
            [wheel] = Path(folder, "dist").glob("unshade-*-cp39-abi3-*.whl")
            with zipfile.ZipFile(wheel) as archive:
                names = set(archive.namelist())
            self.assertLessEqual({"unshade/py.typed", "unshade/records.pyi", "unshade/_native.abi3.so"},
                                 names)
            self.assertEqual([name for name in names if not name.startswith("unshade")], [])
            run("user/bin/python", "-m", "pip", "install", "--no-index", wheel)
            self.assertEqual(run("user/bin/python", "-c", USE, FIXTURES / "spirv/particles.spv"),
                             "particles\n")
