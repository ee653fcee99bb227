"""`diff --code`, and what plain `diff` says of the code."""
import json
import re
import shutil
from pathlib import Path

from support import FIXTURES, unshade
from support.program import DXIL, SPIRV, InScratchFolder, instruction, compute_shader

MODULE = """OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint Fragment %main "main" %color
OpName %main "main"
OpName %color "color"
OpDecorate %color Location 0
%void = OpTypeVoid
%action = OpTypeFunction %void
%float = OpTypeFloat 32
%pointer = OpTypePointer Output %float
%half = OpConstant %float 0.5
%two = OpConstant %float 2
%color = OpVariable %pointer Output
%main = OpFunction %void None %action
%start = OpLabel
%sum = OpFAdd %float %half %two
OpStore %color %sum
OpReturn
OpFunctionEnd
"""


class DiffCode(InScratchFolder):
    def build(self, name, *replacements, text=MODULE, like=()):
        for old, new in replacements:
            self.assertIn(old, text)
            text = text.replace(old, new)
        Path(name).parent.mkdir(exist_ok=True)
        self.expect(unshade("as", "-", "-o", name, *like, stdin=text.encode()), 0)
        return name

    def rows(self, old, new):
        done = unshade("diff", "--code", old, new)
        self.expect(done, int(bool(done.stdout)))
        return [row for row in done.stdout.decode().splitlines()[2:] if row[0] in "+-"]

    def changed(self, *replacements):
        return self.rows(self.build("old.spv"), self.build("new.spv", *replacements))

    def test_the_whole_diff(self):
        self.build("old.spv"), self.build("new.spv", ("OpFAdd", "OpFSub"))
        self.expect(unshade("diff", "--code", "old.spv", "new.spv"), 1,
                    b"--- old.spv\n+++ new.spv\n@@ -11,7 +11,7 @@ %main\n"
                    b" %color = OpVariable %_ptr_Output_float Output\n %main = OpFunction %void None %4\n"
                    b" %9 = OpLabel\n-%10 = OpFAdd %float %float_0_5 %float_2\n"
                    b"+%10 = OpFSub %float %float_0_5 %float_2\n OpStore %color %10\n OpReturn\n"
                    b" OpFunctionEnd\n")

    def test_names_unused_constants_and_the_order_of_declarations_are_no_change(self):
        half = "%half = OpConstant %float 0.5\n"
        self.assertEqual(self.changed(('"color"', '"tint"'), ('"main"', '"start"'), (half, ""),
                                      ("%color = ", half + "%line = OpConstant %float 7\n%color = ")), [])

    def test_a_constant_shows_where_it_is_used(self):
        self.assertEqual(self.changed(("%float 2\n", "%float 3\n")),
                         ["-%float_2 = OpConstant %float 2", "+%float_3 = OpConstant %float 3",
                          "-%10 = OpFAdd %float %float_0_5 %float_2",
                          "+%10 = OpFAdd %float %float_0_5 %float_3"])

    def test_a_decoration_shows_alone(self):
        self.assertEqual(self.changed(("Location 0", "Location 1")),
                         ["-OpDecorate %color Location 0", "+OpDecorate %color Location 1"])

    def test_a_removed_result_is_told_from_the_one_that_has_its_number(self):
        old = self.build("old.spv", ("%sum = ", "%gone = OpFNegate %float %two\n%sum = "))
        self.assertEqual(self.rows(old, self.build("new.spv")), ["-%10' = OpFNegate %float %float_2"])

    def test_a_string_cannot_forge_or_hide_a_row(self):
        old, new = (self.build(n, ("OpMemoryModel", f'OpExtension "\x1b\nOpName {n}"\nOpMemoryModel'))
                    for n in "ab")
        self.assertEqual(self.rows(old, new), [r'-OpExtension "\x1b\x0aOpName a"',
                                               r'+OpExtension "\x1b\x0aOpName b"'])

    def test_a_constant_that_only_an_unknown_instruction_uses_counts(self):
        unknown_set = instruction(11, 8, string=b"Vendor.unknown")
        for code in instruction(0x7777, 6), instruction(12, 5, 7, 8, 1, 6), instruction(62, 7, 7, 1 << 30, 6):
            for name, bits in ("old", 1), ("new", 2):
                Path(name).write_bytes(compute_shader(unknown_set, instruction(43, 5, 6, bits), code))
            self.assertIn("= OpConstant", self.rows("old", "new")[0])

    def test_the_last_bit_of_a_direct3d_literal_counts(self):
        like = "--like", FIXTURES / "dxbc/ps_ranges.dxbc"
        text = unshade("dis", like[1]).stdout.decode()
        old, new = (self.build(bits, ("\nret ", f"\nmov o0.x, l({bits})\nret "), text=text, like=like)
                    for bits in ("0x3f800000", "0x3f800001"))
        self.assertEqual(self.rows(old, new), ["-mov o0.x, l(1.000000)", "+mov o0.x, l(1.0000001)"])

    def test_temporaries_may_be_renumbered_but_not_confused(self):
        like = "--like", FIXTURES / "dxbc/ps_ranges.dxbc"
        text = re.sub(r"dcl_temps \d+", "dcl_temps 9", unshade("dis", like[1]).stdout.decode())
        code = "\nmov r{0}.x, l(1)\nmov r{1}.x, l(2)\nmul r{0}.x, r{0}.x, r{1}.x\nmov o0.x, r{2}.x\nret "
        old, swapped, wrong = (self.build(numbers, ("\nret ", code.format(*numbers)), text=text, like=like)
                               for numbers in ("787", "878", "877"))
        self.assertEqual(self.rows(old, swapped), [])
        self.assertEqual(self.rows(old, wrong), ["-mov o0.x, r8.x", "+mov o0.x, r7.x"])

    def test_plain_diff_says_that_the_code_changed(self):
        old, new = self.build("old.spv"), self.build("new.spv", ("OpFAdd", "OpFSub"))
        self.expect(unshade("diff", old, new), 0, b"The interface is the same, but the code has changed.\n")
        for other, differs in (new, True), (old, False):
            record = json.loads(unshade("diff", "--json", old, other).stdout)
            self.assertEqual((record["verdict"], record["code_changed"]), ("same", differs))
        self.assertTrue(json.loads(unshade("diff", "--json", DXIL, SPIRV).stdout)["code_changed"])

    def test_json_holds_the_diff(self):
        pair = self.build("old.spv"), self.build("new.spv", ("OpFAdd", "OpFSub"))
        done = unshade("diff", "--code", "--json", *pair)
        self.expect(done, 1)
        self.assertEqual(json.loads(done.stdout)["code_diff"].encode(),
                         unshade("diff", "--code", *pair).stdout)

    def test_a_file_with_no_code_is_not_the_same(self):
        self.expect(unshade("part", "get", "STAT", DXIL, "-o", "names"), 0)
        record = json.loads(unshade("diff", "--json", "names", "names").stdout)
        self.assertNotIn("code_changed", record)
        self.assertEqual(record["not_compared"][-1]["path"], "code")
        self.expect(unshade("diff", "--code", "names", "names"), 1, b"", b".+")

    def test_two_folders(self):
        self.build("old/a"), self.build("new/a", ("OpFAdd", "OpFSub"))
        for folder in "old", "new":
            shutil.copy(DXIL, folder)
        self.expect(unshade("diff", "old", "new"), 0,
                    b"a:\nThe interface is the same, but the code has changed."
                    b"\n\n2 shaders: 1 changed, 0 would break a program.\n")
        done = unshade("diff", "--code", "old", "new")
        self.expect(done, 1)
        self.assertRegex(done.stdout, rb"(?s)^a:\n--- old/a\n.*OpFSub.*\n2 shaders: 1 changed.\n$")
