"""Headers compile as C and as C++, and their members lie where the shader's do."""
import json
import os
import random
import re
import subprocess
import tempfile
import unittest

from probes import Probes
from sketch import Sketch, header_of
from support import FIXTURES, unshade

LANGUAGES = [(os.environ["UNSHADE_CC"], "-xc", "-std=c11"),
             (os.environ["UNSHADE_CXX"], "-xc++", "-std=c++11")]
NAMES = ["class", "class_", "int", "_Bool", "__LINE__", "NULL", "offsetof", "linux", "min", "near",
         "uint32_t", "uint8_t", "INT32_MAX", "$Globals", "type.Foo", "größe", "光", "\udcff\udcc3", "", "_",
         "9", "a.b", "a_b", "a b", "a_b_2", "padding", "padding_2", "member0", "a_Names", "a_Inner",
         "*/ #error", '"\\', "??/", "x\ny", "A_NAMES_SET", "B_NAMES_SET", "UNSHADE_A_INCLUDED",
         "UNSHADE_a_INCLUDED", "UNSHADE_NAMELESS", "t", "x" * 300, "x" * 301]
INCLUDES = "".join(f"#include <{name}.h>\n" for name in ("assert", "stddef", "stdint", "stdio", "string"))


def probed(binary, prefix):
    header = header_of(binary, "--prefix", prefix)
    reflection = json.loads(unshade("reflect", "--json", "-", stdin=binary).stdout)
    return header + header + "".join(Probes(header, reflection).lines)


def random_buffer(seed):
    """Any offsets and strides: out of order, overlapping and misaligned."""
    choose, sketch = random.Random(seed), Sketch()
    types = [(sketch.float, 4), (sketch.double, 8), (sketch.byte, 1), (sketch.float3, 12)]
    for _ in range(8):
        element, size = choose.choice(types)
        length, stride = choose.randint(1, 3), size + choose.choice([0, 0, 1, 4, 16])
        types.append((sketch.array(element, length, stride), length * stride))
        members = [(choose.choice(types), choose.randrange(20) * choose.choice([1, 4, 8])) for _ in range(3)]
        struct = sketch.struct("S", *(("m", kind, offset) for (kind, _), offset in members))
        types.append((struct, max(offset + size for (_, size), offset in members)))
    members = [("m", kind, 8192 * i) for i, (kind, _) in enumerate(types)]
    return sketch.buffer("all", sketch.struct("All", *members))


class Compile(unittest.TestCase):
    def expect(self, source, *truths, steps=""):
        checks = "".join(f'if (!({truth})) return puts("{truth}"), 1;\n' for truth in truths)
        program = f"{source}{INCLUDES}int main(void) {{\n{steps}\n{checks}return 0; }}\n"
        for compiler, *language in LANGUAGES:
            with self.subTest(language), tempfile.TemporaryDirectory() as folder:
                if not compiler or compiler.endswith("NOTFOUND"):
                    self.skipTest("CMake found no C++ compiler")
                flags = [*language, "-Wall", "-Wextra", "-pedantic", "-Werror"]
                for command in [compiler, *flags, "-o", f"{folder}/run", "-"], [f"{folder}/run"]:
                    done = subprocess.run(command, input=program, capture_output=True, text=True)
                    self.assertEqual(done.returncode, 0, done.stdout + done.stderr[:2000])

    def test_fixtures(self):
        files = sorted([*FIXTURES.glob("spirv/*.spv"), *FIXTURES.glob("*/*.dxil")])
        source = "".join(probed(file.read_bytes(), f"s{i}") for i, file in enumerate(files))
        self.assertGreater(source.count("reflect disagrees"), 200)
        self.expect(source)

    def test_one_header_for_all_the_fixtures(self):
        files = sorted([*FIXTURES.glob("spirv/*.spv"), *FIXTURES.glob("*/*.dxil")])
        once, twice = (unshade("header", *files * count).stdout.decode() for count in (1, 2))
        self.assertEqual(once.count("typedef struct"), twice.count("typedef struct"))
        self.expect(twice, "SHADER_LAST_REGISTER_FRAME_BINDING == 2",
                    "SHADER_LAST_REGISTER_2_FRAME_BINDING == 2")

    def test_prefixes_that_have_one_macro_form(self):
        binary = (FIXTURES / "header/last_register.dxil").read_bytes()
        self.expect(header_of(binary, "--prefix", "skyBox") + header_of(binary, "--prefix", "sky_box"),
                    "sizeof(skyBox_Frame) == sizeof(sky_box_Frame)")

    def test_random_layouts(self):
        self.expect("".join(probed(random_buffer(seed).binary(), f"s{seed}") for seed in range(20)))

    def test_members_in_a_last_register(self):
        floats = {32: "weights[2].value", 36: "after_array", 44: "also_after[1]", 72: "lights[1].color[2]",
                  76: "after_structs", 104: "turn[1][2]", 108: "after_matrix", 120: "wide.little",
                  124: "after_wide"}
        steps = "static p_Frame frame; float seen[sizeof frame / 4];"
        steps += "".join(f"frame.{path} = {offset};" for offset, path in floats.items())
        self.expect(header_of((FIXTURES / "header/last_register.dxil").read_bytes(), "--prefix", "p"),
                    *(f"seen[{offset // 4}] == {offset}" for offset in floats),
                    "sizeof frame == P_FRAME_SIZE && sizeof frame.wide == 12",
                    "sizeof frame.after_halves == 2",
                    "P_FRAME_SET == 1 && P_FRAME_BINDING == 2 && P_RESULTS_BINDING == 4",
                    "P_WORKGROUP_SIZE_X == 8 && P_WORKGROUP_SIZE_Y == 4 && P_WORKGROUP_SIZE_Z == 2",
                    "P_FLAGS_MIDDLE_SHIFT == 3 && P_FLAGS_MIDDLE_MASK == 0xff8",
                    "P_FLAGS_HIGH_MASK == UINT64_MAX",
                    "sizeof(p_results_element) == 12", steps=steps + "memcpy(seen, &frame, sizeof frame);")

    def test_strides_and_major_orders(self):
        sketch = Sketch()
        light = sketch.struct("Light", ("color", sketch.float3, 0))
        matrix = sketch.add(f"OpTypeMatrix {sketch.float3} 2")
        sketch.buffer("b", sketch.struct(
            "B", ("tight", sketch.array(light, 2, 16), 0), ("loose", sketch.array(light, 2, 48), 32),
            ("rows", matrix, 128, "RowMajor", "MatrixStride 8"), ("columns", matrix, 160, "MatrixStride 16"),
            ("rest", sketch.array(sketch.float3, 0, 16), 208)))
        source = probed(sketch.binary(), "p")
        self.assertEqual(source.count("float color[3];"), 2)
        self.expect(source, "offsetof(p_B, tight[1].color) == 16",
                    "offsetof(p_B, loose[1].value.color) == 80",
                    "offsetof(p_B, rows[2][1]) == 148 && offsetof(p_B, columns[1][2]) == 184",
                    "sizeof(p_B) == 208 && P_B_REST_OFFSET == 208 && sizeof(p_B_rest_element) == 16")

    def test_what_c_cannot_hold(self):
        sketch = Sketch()
        deep = sketch.float
        for _ in range(30):
            deep = sketch.array(deep, 1, 4)
        sketch.buffer("b", sketch.struct(
            "B", ("empty", sketch.struct("Empty"), 0), ("deep", deep, 0),
            ("crowded", sketch.array(sketch.double, 2, 4), 8),
            ("vast", sketch.array(sketch.float, 1 << 29, 4), 16), ("distant", sketch.double, 0xc0000000)))
        self.expect(header_of(sketch.binary(), "--prefix", "p"),
                    "P_B_EMPTY_OFFSET == 0 && P_B_CROWDED_STRIDE == 4 && sizeof(p_B_crowded_type) == 8",
                    "P_B_VAST_OFFSET == 16 && P_B_VAST_LENGTH == 1 << 29 && sizeof(p_B_vast_element) == 4",
                    "P_B_DISTANT_OFFSET == 0xc0000000 && sizeof(p_B_distant_type) == 8 && sizeof(p_B) == 8")

    def test_a_pointer_to_its_own_struct(self):
        sketch = Sketch()
        node = f"%{len(sketch.types) + 2}"
        pointer = sketch.add(f"OpTypePointer PhysicalStorageBuffer {node}")
        sketch.struct("Node", ("weight", sketch.float, 0), ("next", pointer, 8))
        source = probed(sketch.buffer("b", sketch.struct("B", ("head", pointer, 4))).binary(), "p")
        self.assertIn("uint64_t head; /* device address of p_Node */", source)
        self.expect(source, "offsetof(p_Node, next) == 8 && sizeof(p_B) == 12")

    def test_any_name(self):
        macros = subprocess.run([LANGUAGES[0][0], "-xc", "-dM", "-E", "-"], capture_output=True, text=True,
                                check=True, input=INCLUDES.split("#include <stdio.h>")[0]).stdout
        sketch = Sketch()
        inner = sketch.struct("Inner", ("a_Inner", sketch.float, 0))
        names = NAMES + re.findall(r"#define (\w+)", macros)
        members = [(name, inner, 8 * i) for i, name in enumerate(names)]
        sketch.buffer("names", sketch.struct("Names", *members))
        runtime_array = sketch.array(inner, 0, 4)
        for name in NAMES:
            sketch.buffer(name, sketch.struct(name, (name, sketch.uint, 4), (name, runtime_array, 8)))
        binary = sketch.binary()
        self.expect("".join(probed(binary, prefix) for prefix in ("b", "a", "uint32", "9 */")),
                    *(f"offsetof(a_Names, {ours}) == {8 * NAMES.index(theirs)}" for theirs, ours in {
                        "a_b": "a_b", "a_b_2": "a_b_2", "a.b": "a_b_3", "class": "class_",
                        "padding": "padding", "$Globals": "Globals", "光": "u5149"}.items()))
