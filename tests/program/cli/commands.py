"""One working command line for each command, for the tests that hold them all to one rule."""
import shutil

from support.program import ROOTED, SPIRV, InScratchFolder
from support import FIXTURES, command_names

# The arguments, the input that stands for IN, and whether it walks folders. Each prints something.
WITH_SOURCE = FIXTURES / "pdb/cs_wide_atomics.source.pdb"
USES = [
    ("info IN", SPIRV, True), ("info --summary IN", SPIRV, True), ("dis IN", SPIRV, True),
    ("reflect IN", SPIRV, True), ("reflect --json IN", SPIRV, True), ("verify IN", SPIRV, True),
    ("cfg IN", SPIRV, True), ("source IN", WITH_SOURCE, True),
    ("lines IN", FIXTURES / "embedded/source.spv", True), ("stats IN", SPIRV, True),
    ("part list IN", ROOTED, True), ("part show RTS0 IN", ROOTED, True),
    ("part get RTS0 IN -o -", ROOTED, False), ("part remove RTS0 IN -o -", ROOTED, False),
    ("part set PRIV IN IN -o -", ROOTED, False),
    ("as IN -o -", FIXTURES / "spirv/link_textured_vs.spv.txt", False),
    ("sign IN -o -", ROOTED, False), ("strip IN -o -", SPIRV, False),
    ("rebind IN --move 0:0=7:7 -o -", SPIRV, False), ("scan IN", SPIRV, True),
    ("specialize IN -o -", SPIRV, False),
    ("check IN", SPIRV, False), ("layout IN", SPIRV, False), ("header IN", SPIRV, False),
    ("diff --json IN IN", SPIRV, True), ("report IN -o -", SPIRV, False),
]


class OverEveryCommand(InScratchFolder):
    def for_each_use(self, check, folders_only=False):
        """Gives `check` a function from the input's name to the arguments. The input is the file "in"."""
        listed = command_names()
        self.assertEqual({line.split()[0] for line, _, _ in USES}, set(listed))
        for line, source, walks in USES:
            if walks or not folders_only:
                with self.subTest(line):
                    shutil.copyfile(source, "in")
                    check(lambda name="in": line.replace("IN", name).split())
