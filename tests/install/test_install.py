"""Installs unshade, moves the installed tree, and builds the examples against it in each way a user can."""
import os
import re
import shlex
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from support import FIXTURES

HERE = Path(__file__).resolve().parent
EXAMPLES = HERE.parent.parent / "examples"
CMAKE, CC, PKG_CONFIG = (os.environ[name] for name in ("CMAKE", "CC", "PKG_CONFIG"))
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


class Installed(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.work = Path(folder.name)
        run(CMAKE, "--install", os.environ["UNSHADE_BUILD"], "--prefix", cls.work / "first")
        cls.prefix = cls.work / "moved"
        (cls.work / "first").rename(cls.prefix)
        cls.libraries = next(cls.prefix.rglob("libunshade.a")).parent
        cls.headers = sorted((cls.prefix / "include/unshade").iterdir())

    def pkg_config(self, *options):
        found = run(PKG_CONFIG, *options, "unshade", PKG_CONFIG_PATH=str(self.libraries / "pkgconfig"))
        return shlex.split(found)

    def build(self, source, name, *options):
        run(CMAKE, "-S", source, "-B", self.work / name, *options)
        run(CMAKE, "--build", self.work / name, "--parallel", os.cpu_count())
        return self.work / name

    def check_reflect(self, program, shared):
        for shader in (SPIRV, DXIL):
            self.assertEqual(sorted(run(program, shader).splitlines()), REFLECTION)
        if LINUX:
            needed = re.findall(r"NEEDED +(libunshade\S*)", run("objdump", "-p", program))
            major = os.environ["UNSHADE_VERSION"].split(".")[0]
            self.assertEqual(needed, [f"libunshade.so.{major}"] if shared else [])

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
            self.assertIn("test_install.py: offset 0x0: ", refused.stderr)

    def test_the_program_runs(self):
        self.assertEqual(run(self.prefix / "bin/unshade", "dis", SPIRV), listing(SPIRV))

    def test_the_schema_is_installed(self):
        self.assertEqual((self.prefix / "share/unshade/reflection.schema.json").read_bytes(),
                         (EXAMPLES.parent / "docs/reflection.schema.json").read_bytes())

    def test_find_package_static(self):
        self.check_examples(self.build(EXAMPLES, "static", f"-DCMAKE_PREFIX_PATH={self.prefix}"), False)

    def test_find_package_shared(self):
        folder = self.build(EXAMPLES, "shared", f"-DCMAKE_PREFIX_PATH={self.prefix}",
                            "-DBUILD_SHARED_LIBS=ON")
        self.check_examples(folder, True)

    def test_pkg_config_shared(self):
        self.assertEqual(self.pkg_config("--modversion"), [os.environ["UNSHADE_VERSION"]])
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

    def test_embedding(self):
        folder = self.build(HERE / "embed", "embed", "-DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON")
        self.check_reflect(folder / "reflect", False)

    def test_each_header_stands_alone_in_c_and_cpp(self):
        for language, standard in (("c", "c99"), ("c++", "c++11")):
            for header in self.headers:
                run(CC, "-x", language, f"-std={standard}", "-Wall", "-Wextra", "-Wpedantic", "-Werror",
                    "-fsyntax-only", header)

    @unittest.skipUnless(LINUX, "reads ELF symbols")
    def test_the_shared_library_exports_what_the_headers_declare(self):
        text = "".join(header.read_text() for header in self.headers)
        declared = set(re.findall(r"^USH_API [^(;]*?(\w+)\(", text, re.MULTILINE))
        self.assertIn("ush_open", declared)
        self.assertEqual(symbols("-D", self.libraries / "libunshade.so"), declared)

    @unittest.skipUnless(LINUX, "reads ELF symbols")
    def test_the_static_library_keeps_to_its_prefixes(self):
        names = symbols("-g", self.libraries / "libunshade.a")
        self.assertIn("ush_open", names)
        self.assertEqual({name for name in names if not name.startswith(("ush_", "ushi_", "__"))}, set())
