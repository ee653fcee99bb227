"""The two files of the amalgamation, as an engine that vendors them sees them."""
import os
import unittest
from pathlib import Path

from outside import CC, EXAMPLES, LINUX, ROOT, Outside, compile_alone, declared_functions, run

FOLDER = Path(os.environ["UNSHADE_AMALGAMATION"])
LIBRARY = os.environ["UNSHADE_AMALGAMATED"]


class Files(Outside):
    def test_both_hold_the_licence(self):
        licence = (ROOT / "LICENSE").read_text().split()
        for name in ("unshade.c", "unshade.h"):
            words = (FOLDER / name).read_text().split("*/")[0].replace("*", "").split()
            self.assertEqual(words[-len(licence):], licence)

    def test_the_header_stands_alone_in_c_and_cpp(self):
        compile_alone(FOLDER / "unshade.h")

    def test_a_program_needs_no_other_header(self):
        (self.work / "unshade").mkdir()
        for header in ROOT.glob("include/unshade/*.h"):
            (self.work / "unshade" / header.name).write_text(f'#include "{FOLDER}/unshade.h"\n')
        run(CC, "-I", self.work, EXAMPLES / "reflect.c", LIBRARY, "-o", self.work / "reflect")
        self.check_reflect(self.work / "reflect", False)

    def test_cpp_links_with_every_function(self):
        addresses = "".join(f"reinterpret_cast<void (*)()>({name}), " for name in declared_functions())
        source = self.work / "all.cpp"
        source.write_text(f'#include "unshade.h"\nvoid (*all[])() = {{{addresses}}};\nint main() {{}}\n')
        run(CC, "-std=c++11", "-I", FOLDER, source, LIBRARY, "-o", self.work / "all")

    @unittest.skipUnless(LINUX, "reads ELF symbols")
    def test_only_the_public_functions_are_global(self):
        rows = map(str.split, run("nm", "-g", "--defined-only", LIBRARY).splitlines())
        self.assertEqual({row[2] for row in rows if row[1:2] == ["T"]}, declared_functions())
