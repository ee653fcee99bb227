"""The options of `header`, and how its output grows."""
import json
import re
import tempfile
import unittest
from pathlib import Path

from sketch import Sketch, header_of
from support.program import InScratchFolder
from support import FIXTURES, unshade

SHADER = FIXTURES / "header/last_register.dxil"


class Command(unittest.TestCase):
    def test_the_prefix_comes_from_the_file(self):
        with tempfile.TemporaryDirectory() as folder:
            shader, header = Path(folder, "2d blur.comp.bin"), Path(folder, "out.h")
            shader.write_bytes(SHADER.read_bytes())
            self.assertEqual(unshade("header", shader, "-o", header).returncode, 0)
            self.assertIn("} shader_2d_blur_comp_Frame;", header.read_text())
        self.assertIn("} shader_Frame;", header_of(SHADER.read_bytes()))

    def test_json(self):
        self.assertEqual(json.loads(unshade("header", "--json", SHADER).stdout),
                         {"schema": 1, "file": str(SHADER), "format": "dxil",
                          "header": unshade("header", SHADER).stdout.decode()})

    def test_specialize(self):
        sketch = Sketch()
        length = sketch.add(f"OpSpecConstant {sketch.uint} 2", "SpecId 7", name="tapCount")
        taps = sketch.add(f"OpTypeArray {sketch.float} {length}", "ArrayStride 4")
        binary = sketch.buffer("b", sketch.struct("B", ("taps", taps, 0))).binary()
        self.assertIn("float taps[2];", header_of(binary))
        self.assertIn("float taps[5];", header_of(binary, "--specialize", "7=5"))
        self.assertIn("#define SHADER_TAP_COUNT_ID 7u\n", header_of(binary))

    def test_payloads_and_node_records(self):
        for name, fact in ("lib_ray_stages", "offsetof(shader_Payload, depth) == 12"), (
                "node_broadcasting", "sizeof(shader_Job) == 16"):
            self.assertIn(fact, header_of((FIXTURES / f"dxil/{name}.opt.dxil").read_bytes()))

    def test_refusals(self):
        for arguments, status in ([], 2), ([SHADER, __file__], 1), (["--prefix=", SHADER], 2):
            done = unshade("header", *arguments)
            self.assertEqual((done.returncode, done.stdout), (status, b""))

    def test_each_struct_is_written_once(self):
        sketch = Sketch()
        struct = sketch.float
        for level in range(40):
            size = 4 * 3 ** min(level, 18)
            struct = sketch.struct("S" * 10000, *(("m", struct, i * size) for i in range(3)))
        header = header_of(sketch.buffer("b", struct).binary())
        self.assertEqual(header.count("typedef struct"), 40)
        self.assertLess(len(header), 200000)

    def test_many_members_with_one_name(self):
        sketch = Sketch()
        struct = sketch.struct("B", *(("m", sketch.float, 8 * i) for i in range(60000)))
        self.assertIn("offsetof(shader_B, m_60000) == 479992", header_of(sketch.buffer("b", struct).binary()))


def lit(member="color", offset=0, depth=0):
    """A block that holds a Light, or reaches it through `depth` pointers."""
    sketch = Sketch()
    held = sketch.struct("Light", (member, sketch.float, offset))
    for level in range(depth):
        pointer = sketch.add(f"OpTypePointer PhysicalStorageBuffer {held}")
        held = sketch.struct(f"Link{level}", ("next", pointer, 0))
    return sketch.buffer("scene", sketch.struct("Scene", ("light", held, 0))).binary()


class SeveralFiles(InScratchFolder):
    def header(self, *binaries):
        done = unshade("header", "--prefix", "p", *(self.write(f"{name}.spv", binary)
                                                    for name, binary in zip("abc", binaries)))
        self.expect(done, 0)
        return done.stdout.decode()

    def structs(self, *binaries):
        return sorted(re.findall(r"typedef struct p_(\w+)", self.header(*binaries)))

    def test_a_shared_struct_is_written_once(self):
        for depth in 0, 1, 4:
            self.assertEqual(self.structs(lit(depth=depth), lit(depth=depth)), self.structs(lit(depth=depth)))

    def test_unlike_structs_of_one_name_both_stay(self):
        for other in lit(member="power"), lit(offset=4):
            self.assertEqual(self.structs(lit(), other, other), ["Light", "Light_2", "Scene", "Scene_2"])
        header = self.header(lit(), lit(offset=4))
        self.assertIn("offsetof(p_Light_2, color) == 4", header)
        self.assertRegex(header, r"(?s)laid out as p_Scene \*/\n#define P_A_SCENE_SET.*"
                                 r"laid out as p_Scene_2 \*/\n#define P_B_SCENE_SET")

    def test_a_difference_behind_pointers_keeps_structs_apart(self):
        for depth in 1, 4, 20:
            self.assertEqual(len(self.structs(lit(depth=depth), lit(offset=4, depth=depth))), 2 * (depth + 2))

    def test_json(self):
        self.assertEqual(json.loads(unshade("header", "--json", SHADER, SHADER).stdout),
                         {"schema": 1, "files": [str(SHADER)] * 2,
                          "header": unshade("header", SHADER, SHADER).stdout.decode()})
