"""The Direct3D 12 example, which `.ci/run direct3d` builds and names in EXAMPLE."""
import os
import subprocess
from pathlib import Path

from support.program import SPIRV, InScratchFolder
from support import FIXTURES, unshade

VERTEX, PIXEL = (FIXTURES / f"examples/skinned.{stage}.dxil" for stage in ("vs", "ps"))
# The numbers in dxgiformat.h.
FLOAT4, UINT4, FLOAT3, FLOAT2, INT = 2, 3, 6, 16, 43


def example(*arguments):
    return subprocess.run([os.environ["EXAMPLE"], *arguments], capture_output=True)


class Example(InScratchFolder):
    def test_the_input_layout_has_what_a_vertex_buffer_feeds(self):
        elements = [("POSITION 0", FLOAT3), ("TEXCOORD 1", FLOAT2), ("BLENDINDICES 0", UINT4),
                    ("WARP 0", FLOAT4), ("WARP 1", FLOAT4), ("LAYER 0", INT)]
        self.expect(example(VERTEX, PIXEL, "root.bin"), 0,
                    "".join(f"{name}: DXGI_FORMAT {number}\n" for name, number in elements).encode())

    def test_the_blob_is_the_one_that_dxc_compiles(self):
        self.expect(example(VERTEX, PIXEL, "root.bin"), 0)
        self.assertEqual(Path("root.bin").read_bytes(), (FIXTURES / "examples/skinned.root.bin").read_bytes())
        self.expect(unshade("check", VERTEX, PIXEL, "--root-signature", "root.bin"), 0)

    def test_other_shaders_are_refused(self):
        for shader in PIXEL, SPIRV:
            self.expect(example(shader, PIXEL, "root.bin"), 1, b"", b".*not a Direct3D vertex shader\n")
        self.assertFalse(Path("root.bin").exists())
