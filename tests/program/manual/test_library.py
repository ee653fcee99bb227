"""The guide's functions compile and do what it says, and the API reference is current and whole."""
import os
import re
import subprocess
import sys
from pathlib import Path

from support import FIXTURES
from support.program import InScratchFolder

ROOT = FIXTURES.parent.parent


class Library(InScratchFolder):
    def test_the_guide_runs(self):
        blocks = re.findall(r"(?s)```c\n(.*?)```", (ROOT / "docs/library.md").read_text(encoding="utf-8"))
        main = Path(__file__).with_name("guide_main.inc").read_text()
        self.write("guide.c", "".join([*blocks, main]).encode())
        for name in re.findall(r"(?m)^(?!static)\w[^(\n]*?(\w+)\(", "".join(blocks)):
            self.assertIn(name + "(", main)
        subprocess.run([os.environ["CC"], "-std=c99", "-Wall", "-Werror", "-I", ROOT / "include", "guide.c",
                        os.environ["UNSHADE_LIBRARY"], "-o", "guide"], check=True)
        stages = [FIXTURES / f"spirv/link_textured_{stage}.spv" for stage in ("vs", "ps")]
        shown = subprocess.run(["./guide", *stages], capture_output=True, text=True, check=True).stdout
        for line in ["The file is SPIR-V", "SPIR-V at byte 0",
                     "albedo: sampled_image, set 0, binding 1", "cannot open: not a",
                     "float3 sunDirection at byte 64", "OpEntryPoint Fragment", '"resources":[',
                     "0 errors between the stages", "set 0 has", "albedo: sampled_image, set 0, binding 17",
                     "OpLoad reaches NORMAL", "needs more memory than this context allows\nwell formed"]:
            self.assertIn(line, shown)

    def test_the_reference_is_current_and_has_every_declaration(self):
        subprocess.run([sys.executable, "-B", ROOT / "tools/generate_api_reference.py", "--check"],
                       check=True)
        headers = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("include/unshade/*.h"))
        page = (ROOT / "docs/api.md").read_text(encoding="utf-8")
        titled = re.findall(r"`(\w+)`", "".join(re.findall(r"(?m)^#### .*", page)))
        self.assertCountEqual(titled, re.findall(r"(?m)^USH_API [^(;]*?(\w+)\(", headers))
        self.assertEqual(set(re.findall(r"\bush_\w+", headers)) - set(re.findall(r"\w+", page)), set())
