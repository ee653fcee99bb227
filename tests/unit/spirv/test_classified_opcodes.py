"""A new grammar must not bring an instruction that reflection has not been taught about.

The grammar does not say which operands are pointers or images, nor what is done through them. So the numbers
below are those that have been classified, and any other in the generated tables fails. Before adding one,
see whether it takes a pointer, a handle or a struct. If so:

- tools/generate_spirv_grammar.py must mark it as handling resources;
- src/spirv/reflect/uses_access.c must know if it writes, queries, samples or fetches;
- src/spirv/reflect/uses_scan.c must follow any pointer or handle that it gives, and know if it discards.
"""

import re
import unittest
from pathlib import Path

GENERATED = Path(__file__).resolve().parents[3] / "src/spirv/generated"

CLASSIFIED = {
    "OP": """
        0-8 10-12 14-17 19-39 41-46 48-52 54-57 59-75 77-84 86-107 109-124 126-152 154-191 194-205
        207-215 218-221 224-225 227-242 245-257 259-271 274-288 291-366 400-403 4160-4166 4181-4186 4190
        4195 4416-4434 4445-4463 4472-4477 4479-4483 4497 4500-4503 4540-4542 4545 5000-5007 5011-5012
        5056 5074-5076 5078 5090 5101 5103-5104 5110-5111 5115 5119 5121 5126-5127 5129 5147-5148
        5158-5159 5249-5281 5283 5288-5296 5299-5341 5344-5352 5358-5382 5384 5390-5398 5427-5439
        5571-5578 5580-5581 5585-5598 5600-5601 5609-5611 5614-5615 5630-5633 5699-5816 5818-5820
        5840-5843 5846-5882 5887 5911-5913 5923-5934 5938 5946-5947 5949 6016-6032 6035 6086 6090-6092
        6096 6116-6117 6142-6143 6145 6163-6166 6199 6221 6231-6235 6237 6242 6244 6248-6254 6258-6259
        6401-6408 6426 6428-6429 6529-6531 6916-6918
        """,
    "GLSL_STD_450": "1-81",
    "OPEN_CL_STD": "0-110 141-187 201-204",
    "SPV_AMD_GCN_SHADER": "1-3",
    "SPV_AMD_SHADER_BALLOT": "1-4",
    "SPV_AMD_SHADER_EXPLICIT_VERTEX_PARAMETER": "1",
    "SPV_AMD_SHADER_TRINARY_MINMAX": "1-9",
    "TOSA_001000_1": "0-65",
    "ARM_MOTION_ENGINE_100": "0-2",
    "ARM_EXPERIMENTAL_ML_OPERATIONS": "0",
}


def numbers(runs):
    ends = [run.split("-") for run in runs.split()]
    return {number for run in ends for number in range(int(run[0]), int(run[-1]) + 1)}


def generated_instructions():
    """The numbers in the core and in each extended set, but for the sets that only annotate."""
    constants = (GENERATED / "grammar_constants.h").read_text(encoding="utf-8")
    last_set = int(re.search(r"LAST_SET = (\d+)", constants)[1])
    groups = {int(number): name for name, number in re.findall(r" GROUP_(\w+) = (\d+)", constants)
              if int(number) <= last_set and "DEBUG_INFO" not in name and "NON_SEMANTIC" not in name}
    tables = (GENERATED / "grammar_tables.c").read_text(encoding="utf-8")
    entries = tables.split("ushi_spirv_entries[]")[1].split("};")[0]
    found = {name: set() for name in groups.values()}
    for number, group in re.findall(r"{(\d+), \d+, \d+, \d+, \d+, (\d+),", entries):
        if int(group) in groups:
            found[groups[int(group)]].add(int(number))
    return found


class ClassifiedOpcodes(unittest.TestCase):
    def test_every_instruction_is_classified(self):
        found = generated_instructions()
        self.assertEqual(set(found), set(CLASSIFIED), __doc__)
        for name, runs in CLASSIFIED.items():
            with self.subTest(name):
                self.assertEqual(found[name], numbers(runs), __doc__)
