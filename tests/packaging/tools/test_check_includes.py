from tree import TOOLS, Tree


class Includes(Tree):
    def faults(self, file, header):
        self.write({"docs/architecture.md": (TOOLS.parent / "docs/architecture.md").read_text(),
                    "include/unshade/base.h": "", file: f"#include <stdio.h>\n#include {header}\n",
                    **{f"src/{room}/a.h": "" for room in ("base", "llvm", "spirv", "dxil")}})
        faults = self.tool("check_includes.py")
        (self.root / file).unlink()
        return faults

    def test_what_the_table_allows(self):
        for file, header in (("src/dxil/b.c", '"llvm/a.h"'), ("src/api/b.c", '"spirv/a.h"'),
                             ("src/base/b.c", '"a.h"'), ("cli/b.c", "<unshade/base.h>")):
            self.assertEqual(self.faults(file, header), "")

    def test_what_it_does_not(self):
        for file, header in (("src/base/b.h", '"llvm/a.h"'), ("src/dxil/b.c", '"spirv/a.h"'),
                             ("src/spirv/b.c", "<llvm/a.h>"), ("cli/b.c", '"../src/base/a.h"'),
                             ("examples/b.c", '"base/a.h"'), ("include/unshade/b.h", '"base/a.h"')):
            self.assertRegex(self.faults(file, header), f"^{file}:2: .* may not include {header[1:-1]}\n$")

    def test_a_folder_that_the_table_lacks(self):
        self.assertIn("src/new/b.c: is in no folder", self.faults("src/new/b.c", '"base/a.h"'))
