"""Installs the build, moves the installed tree, and builds the examples against it in each way a user can."""
import os
import re
import unittest

from outside import (CMAKE, LINUX, ROOT, Outside, UsesOfAPrefix, compile_alone, declared_functions, run,
                     symbols)


class Installed(Outside, UsesOfAPrefix):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        run(CMAKE, "--install", os.environ["UNSHADE_BUILD"], "--prefix", cls.work / "first")
        cls.prefix = (cls.work / "first").rename(cls.work / "moved")

    def test_the_documents_and_completions_are_installed(self):
        for source, installed in (("docs/reflection.schema.json", "unshade/reflection.schema.json"),
                                  ("docs/unshade.1", "man/man1/unshade.1"),
                                  ("completions/unshade.bash", "bash-completion/completions/unshade"),
                                  ("completions/_unshade", "zsh/site-functions/_unshade"),
                                  ("completions/unshade.fish", "fish/vendor_completions.d/unshade.fish")):
            self.assertEqual((self.prefix / "share" / installed).read_bytes(), (ROOT / source).read_bytes())

    def test_each_header_stands_alone_in_c_and_cpp(self):
        for header in ROOT.glob("include/unshade/*.h"):
            compile_alone(self.prefix / "include/unshade" / header.name)

    def test_the_version_script_names_what_the_headers_declare(self):
        named = re.findall(r"(\w+);", re.sub(r"}.*", "", (ROOT / "abi/unshade.map").read_text()))
        self.assertIn("ush_open", named)
        self.assertEqual(set(named), declared_functions(), "tools/abi.py update adds new functions")

    @unittest.skipUnless(LINUX, "reads ELF symbols")
    def test_the_shared_library_exports_what_the_headers_declare_with_versions(self):
        exported = {name for name in symbols("-D", self.libraries / "libunshade.so")
                    if not name.startswith("UNSHADE_")}
        self.assertIn("ush_open@@UNSHADE_0.1", exported)
        self.assertEqual({name.split("@@UNSHADE_")[0] for name in exported}, declared_functions())

    @unittest.skipUnless(LINUX, "reads ELF symbols")
    def test_the_static_library_keeps_to_its_prefixes(self):
        names = symbols("-g", self.libraries / "libunshade.a")
        self.assertIn("ush_open", names)
        self.assertEqual({name for name in names if not name.startswith(("ush_", "ushi_", "__"))}, set())
