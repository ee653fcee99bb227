"""Our fixtures under the names that the manual uses, and a shell to run its examples in."""
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from support import FIXTURES, unshade

COPIES = {
    "spirv/link_textured_ps.spv": "shader.spv ps.spv shaders/ps.spv",
    "spirv/link_textured_vs.spv": "vs.spv shaders/vs.spv",
    "spirv/link_textured_ps.spv.txt": "shader.spvasm",
    "spirv/particles.spv": "particles.spv",
    "dxil/link_textured_ps.opt.dxil": "shader.dxil ps.dxil old.dxil shaders/ps.dxil",
    "dxil/link_textured_vs.opt.dxil": "vs.dxil shaders/vs.dxil",
    "dxil/link_textured_ps.opt.dxil.txt": "shader.ll",
    "dxil/rootsig_volatility_flags.opt.dxil": "rooted.dxil",
    "check/stages.ps.dxil": "other_ps.dxil",
    "dxbc/cs_flow.dxbc": "shader.dxbc",
    "archives/effect_4.fxo": "effect.fxo",
    "d3d9/lit_ps.d3d9": "",
    "d3d9/skin_vs.d3d9": "",
    "embedded/full.pdb": "shader.pdb",
    "embedded/debug.dxil": "debug.dxil",
    "embedded/source.spv": "debug.spv",
    "crash/a.dxil": "fog.dxil",
    "crash/a.pdb": "pdbs/a.pdb",
}


def fill(folder):
    (folder / "shaders").mkdir()
    (folder / "pdbs").mkdir()
    for source, names in COPIES.items():
        for name in names.split():
            shutil.copyfile(FIXTURES / source, folder / name)
    for source in COPIES:
        shutil.copy(FIXTURES / source, folder)
    dxil, spirv = (folder / "shader.dxil").read_bytes(), (folder / "shader.spv").read_bytes()
    (folder / "unsigned.dxil").write_bytes(dxil[:4] + bytes(16) + dxil[20:])
    (folder / "game.pak").write_bytes(b"PACK" + dxil + spirv)
    (folder / "notes.txt").write_text("build 12\n")
    for line in ["layout vs.dxil ps.dxil -o root.hlsl", "as root.hlsl -o root.bin",
                 "rebind -m t1=t5 old.dxil -o new.dxil",
                 "part set PRIV notes.txt shader.dxil -o tagged.dxil"]:
        unshade(*line.split(), cwd=folder).check_returncode()


class WithSamples(unittest.TestCase):
    maxDiff = None

    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.samples = Path(folder.name)
        fill(cls.samples)

    def run_script(self, script, options=("-e", "-o", "pipefail")):
        """In a copy of the samples. By default it stops at the first command that fails."""
        with tempfile.TemporaryDirectory() as folder:
            shutil.copytree(self.samples, folder, dirs_exist_ok=True)
            path = os.path.dirname(os.path.abspath(os.environ["UNSHADE"])) + os.pathsep + os.environ["PATH"]
            return subprocess.run(["bash", *options, "-c", script], cwd=folder, timeout=60,
                                  env={**os.environ, "PATH": path}, stdin=subprocess.DEVNULL,
                                  capture_output=True, encoding="utf-8")

    def expect_status_of_comment(self, script, comment=""):
        done = self.run_script(script)
        self.assertEqual(done.returncode, int("exits with 1" in comment), done.stdout + done.stderr)
        if not done.returncode:
            self.assertEqual(done.stderr, "")
        self.assertNotIn("cannot open", done.stderr)
