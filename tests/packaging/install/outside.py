"""What the tests of programs built outside the checkout share."""
import os
import re
import shlex
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from support import FIXTURES

ROOT = Path(__file__).resolve().parents[3]
EXAMPLES = ROOT / "examples"
CMAKE = os.environ.get("CMAKE", "cmake")
CC = os.environ.get("CC", "cc")
PKG_CONFIG = os.environ.get("PKG_CONFIG", "pkg-config")
VERSION = ".".join(re.findall(r"define USH_VERSION_\w+ (\d+)", (ROOT / "include/unshade/base.h").read_text()))
SPIRV = FIXTURES / "spirv/link_textured_ps.spv"
DXIL = FIXTURES / "dxil/link_textured_ps.opt.dxil"
REFLECTION = [
    "Frame: uniform_buffer, set 0, binding 0",
    "albedo: sampled_image, set 0, binding 1",
    "main: fragment shader",
    "trilinear: sampler, set 0, binding 2",
]
LINUX = sys.platform == "linux"


def run(*command, **environment):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True,
                          env={**os.environ, **environment})
    if done.returncode:
        raise AssertionError(f"{command} gave {done.returncode}:\n{done.stdout}{done.stderr}")
    return done.stdout


def listing(shader):
    return Path(f"{shader}.txt").read_text()


def symbols(*arguments):
    return {line.split()[2] for line in run("nm", "--defined-only", *arguments).splitlines()
            if len(line.split()) == 3}


def declared_functions():
    text = "".join(header.read_text() for header in ROOT.glob("include/unshade/*.h"))
    return set(re.findall(r"^USH_API [^(;]*?(\w+)\(", text, re.MULTILINE))


def compile_alone(header):
    for language, standard in (("c", "c99"), ("c++", "c++11")):
        run(CC, "-x", language, f"-std={standard}", "-Wall", "-Wextra", "-Wpedantic", "-Werror",
            "-fsyntax-only", header)


class Outside(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.work = Path(folder.name)

    @classmethod
    def build(cls, source, name, *options, target="all"):
        run(CMAKE, "-S", source, "-B", cls.work / name, *options)
        run(CMAKE, "--build", cls.work / name, "--target", target, "--parallel", os.cpu_count())
        return cls.work / name

    def check_reflect(self, program, shared):
        for shader in (SPIRV, DXIL):
            self.assertEqual(sorted(run(program, shader).splitlines()), REFLECTION)
        if LINUX:
            needed = re.findall(r"NEEDED +(libunshade\S*)", run("objdump", "-p", program))
            major = VERSION.split(".")[0]
            self.assertEqual(needed, [f"libunshade.so.{major}"] if shared else [])


class UsesOfAPrefix:
    """Tests of an installed tree, for an Outside that sets `prefix`."""

    @property
    def libraries(self):
        return next(self.prefix.rglob("libunshade.a")).parent

    def pkg_config(self, *options):
        found = run(PKG_CONFIG, *options, "unshade", PKG_CONFIG_PATH=str(self.libraries / "pkgconfig"))
        return shlex.split(found)

    def check_examples(self, folder, shared):
        self.check_reflect(folder / "reflect", shared)
        for shader in (SPIRV, DXIL):
            self.assertEqual(run(folder / "list", shader), listing(shader))

        walk = run(folder / "walk_spirv", SPIRV).split()
        self.assertEqual(walk[:2], ["0x0014", "OpCapability"])
        self.assertEqual(walk[1::2], re.findall(r"\bOp[A-Z]\w+", listing(SPIRV)))

        operations = re.findall(r"^  (\w+)$", run(folder / "walk_dxil", DXIL), re.MULTILINE)
        self.assertIn("Sample", operations)
        self.assertEqual(operations, re.findall(r"@dx\.op\..*  ; (\w+)\(", listing(DXIL)))

        for name in ("list", "reflect", "walk_spirv", "walk_dxil"):
            refused = subprocess.run([folder / name, __file__], capture_output=True, text=True)
            self.assertEqual((refused.returncode, refused.stdout), (1, ""))
            self.assertIn("outside.py: offset 0x0: ", refused.stderr)

    def test_the_program_runs(self):
        self.assertEqual(run(self.prefix / "bin/unshade", "dis", SPIRV), listing(SPIRV))

    def test_find_package_static(self):
        self.check_examples(self.build(EXAMPLES, "static", f"-DCMAKE_PREFIX_PATH={self.prefix}"), False)

    def test_find_package_shared(self):
        folder = self.build(EXAMPLES, "shared", f"-DCMAKE_PREFIX_PATH={self.prefix}",
                            "-DBUILD_SHARED_LIBS=ON")
        self.check_examples(folder, True)

    def test_pkg_config_shared(self):
        self.assertEqual(self.pkg_config("--modversion"), [VERSION])
        program = self.work / "pkg_config_shared"
        run(CC, EXAMPLES / "reflect.c", "-o", program, *self.pkg_config("--cflags", "--libs"),
            f"-Wl,-rpath,{self.libraries}")
        self.check_reflect(program, True)

    @unittest.skipUnless(LINUX, "-Bstatic is an option of ELF linkers")
    def test_pkg_config_static(self):
        program = self.work / "pkg_config_static"
        run(CC, EXAMPLES / "reflect.c", "-o", program,
            "-Wl,-Bstatic", *self.pkg_config("--static", "--cflags", "--libs"), "-Wl,-Bdynamic")
        self.check_reflect(program, False)
