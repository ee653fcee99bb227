"""`specialize`: the constants that it writes, and the values that it refuses."""
import json
import re
import struct
from pathlib import Path

from support.program import DXIL, SPIRV, InScratchFolder
from support import FIXTURES, unshade

TYPES = """%void = OpTypeVoid
%action = OpTypeFunction %void
%bool = OpTypeBool
%int = OpTypeInt 32 1
%uint = OpTypeInt 32 0
%short = OpTypeInt 16 1
%long = OpTypeInt 64 1
%half = OpTypeFloat 16
%float = OpTypeFloat 32
%double = OpTypeFloat 64
%int2 = OpTypeVector %int 2
%uint3 = OpTypeVector %uint 3
%one = OpConstant %uint 1
%two = OpConstant %int 2
"""


def values(*given):
    return [word for each in given for word in ("--specialize", each)]


def without_specialization(record):
    """A reflection, less what tells that a number may still change, and where words lie."""
    if isinstance(record, list):
        return [without_specialization(each) for each in record if "specializ" not in str(each)[:30]]
    if not isinstance(record, dict):
        return record
    return {key: without_specialization(value) for key, value in record.items()
            if not re.search("specializ|_word$|^file$|^count_constant$|^workgroup_constants$", key)}


class Specialize(InScratchFolder):
    def module(self, declarations, notes=""):
        """%a has SpecId 0. Each constant keeps its name."""
        names = "".join(f'OpName %{name} "{name}"\n' for name in re.findall(r"%(\w+) =", declarations))
        text = ('OpCapability Shader\nOpMemoryModel Logical GLSL450\nOpEntryPoint GLCompute %main "main"\n'
                f"{notes}\n{names}OpDecorate %a SpecId 0\n{TYPES}{declarations}\n"
                "%main = OpFunction %void None %action\n%start = OpLabel\nOpReturn\nOpFunctionEnd\n")
        self.expect(unshade("as", self.write("in.spvasm", text.encode()), "-o", "in.spv"), 0)
        return "in.spv"

    def bake(self, declarations, *given):
        """Gives the text after `=` for each id."""
        self.expect(unshade("specialize", self.module(declarations), *values(*given), "-o", "out.spv"), 0)
        self.expect(unshade("verify", "out.spv"), 0)
        listing = unshade("dis", "out.spv").stdout.decode()
        self.assertNotIn("SpecId", listing)
        return dict(re.findall(r"%(\w+) = (.*)", listing))

    def test_each_type_takes_a_value_or_keeps_its_default(self):
        for kind, default, given, expected in [
            ("int", "-3", "-7", "-7"), ("uint", "3", "4294967295", "4294967295"), ("short", "1", "-2", "-2"),
            ("long", "1", "-5000000000", "-5000000000"), ("float", "0x1.8p+128", "0.1", "0.100000001"),
            ("float", "0", "-0.0", "-0"), ("float", "1", "1e-45", "0x1p-149"),
            ("double", "1", "-2.5", "-2.5"),
            ("half", "0x1p+0", "65504", "0x1.ffcp+15"), ("half", "0x1p+0", "0.3", "0x1.334p-2"),
        ]:
            with self.subTest(kind=kind, given=given):
                text = f"%a = OpSpecConstant %{kind} {default}"
                self.assertEqual(self.bake(text, f"0={given}")["a"], f"OpConstant %{kind} {expected}")
                self.assertEqual(self.bake(text)["a"], f"OpConstant %{kind} {default}")
        self.assertEqual(self.bake("%a = OpSpecConstantTrue %bool", "0=false")["a"], "OpConstantFalse %bool")

    def test_operations_and_composites_are_folded(self):
        found = self.bake("""%a = OpSpecConstant %int 1
            %pair = OpSpecConstantComposite %int2 %a %two
            %square = OpSpecConstantOp %int2 IMul %pair %pair
            %first = OpSpecConstantOp %int CompositeExtract %square 0
            %less = OpSpecConstantOp %bool SLessThan %a %two
            %narrow = OpSpecConstantOp %short SConvert %a""", "0=-5")
        self.assertEqual([found[name] for name in ("pair", "square", "first", "less", "narrow")],
                         ["OpConstantComposite %v2int %a %int_2", "OpConstantComposite %v2int %int_25 %int_4",
                          "OpConstant %int 25", "OpConstantTrue %bool", "OpConstant %short -5"])

    def test_a_selection_takes_the_given_float(self):
        found = self.bake("""%a = OpSpecConstant %float 1
            %yes = OpSpecConstantTrue %bool
            %chosen = OpSpecConstantOp %float Select %yes %a %a""", "0=8")
        self.assertEqual(found["chosen"], "OpConstant %float 8")

    def test_what_has_no_one_value_is_left_for_the_driver(self):
        found = self.bake("""%a = OpSpecConstant %int 1
            %ratio = OpSpecConstantOp %int SDiv %two %a
            %pair = OpSpecConstantComposite %int2 %a %ratio""", "0=0")
        self.assertEqual((found["ratio"], found["pair"]),
                         ("OpSpecConstantOp %int SDiv %int_2 %a", "OpSpecConstantComposite %v2int %a %ratio"))

    def test_the_result_reflects_as_the_original_does_with_those_values(self):
        for name in "particles", "workgroup_size_from_spec_constant", "constants_of_each_kind":
            shader = FIXTURES / f"spirv/{name}.spv"
            constants = json.loads(unshade("reflect", "--json", shader).stdout)["specialization_constants"]
            given = values(*(f"{each['id']}=1" for each in constants))
            self.expect(unshade("specialize", shader, *given, "-o", "out.spv"), 0)
            wanted, baked = (json.loads(unshade("reflect", "--json", *arguments).stdout)
                             for arguments in ([shader, *given], ["out.spv"]))
            self.assertEqual(without_specialization(baked), without_specialization(wanted))
            self.assertFalse(baked.get("specialization_constants"))

    def test_a_module_with_no_constants_is_unchanged(self):
        self.expect(unshade("specialize", SPIRV, "--specialize", "9=1", "-o", "-"), 0, SPIRV.read_bytes(),
                    b".*warning.*no specialization constant with id 9\n")

    def test_big_endian_words_stay_so(self):
        def swapped(data):
            return struct.pack(f">{len(data) // 4}I", *struct.unpack(f"<{len(data) // 4}I", data))
        little = Path(self.module("%a = OpSpecConstant %long 1")).read_bytes()
        results = [unshade("specialize", self.write("a", each), *values("0=5000000000"), "-o", "-").stdout
                   for each in (little, swapped(little))]
        self.assertEqual(swapped(results[0]), results[1])
        self.assertIn(struct.pack("<q", 5000000000), results[0])

    def test_values_that_make_the_module_invalid_need_force(self):
        array = "%a = OpSpecConstant %int 1\n%list = OpTypeArray %int %a\n"
        block = ("OpDecorate %list ArrayStride 4\nOpDecorate %top Block\nOpMemberDecorate %top 0 Offset 0\n"
                 "OpMemberDecorate %top 1 Offset 4")
        for text, notes, value, words in [
            (array, "", 0, b"length would be 0"), (array, "", -1, b"length would be -1"),
            (array + "%all = OpConstantComposite %list %two", "", 2, b"gives it 1 elements"),
            ("%a = OpSpecConstant %uint 1", "OpExecutionModeId %main LocalSizeId %one %a %one", 0,
             b"size would be 0"),
            ("%a = OpSpecConstant %uint 1\n%size = OpSpecConstantComposite %uint3 %one %one %a",
             "OpDecorate %size BuiltIn WorkgroupSize", 0, b"size would be 0"),
            (array + "%top = OpTypeStruct %list %int\n%to_top = OpTypePointer PushConstant %top\n"
             "%pushed = OpVariable %to_top PushConstant", block, 2, b"grow over the member after it"),
        ]:
            with self.subTest(words):
                arguments = ["specialize", self.module(text, notes), "-o", "-"]
                self.expect(unshade(*arguments), 0)
                arguments += values(f"0={value}")
                self.expect(unshade(*arguments), 1, b"", b".*" + words + b".*--force.*")
                self.expect(unshade(*arguments, "--force"), 0, None, b".*warning.*" + words + b".*")

    def test_refusals(self):
        self.expect(unshade("specialize", DXIL, "-o", "-"), 1, b"", b".*DXIL has no specialization.*")
        self.expect(unshade("specialize", self.module("%a = OpSpecConstant %short 1"), *values("0=40000"),
                            "-o", "-"), 1, b"", b".*does not fit.*")
        conditional = self.module("%a = OpSpecConstantTrue %bool", "OpCapability SpecConditionalINTEL")
        self.expect(unshade("specialize", conditional, "-o", "-"), 1, b"", b".*SpecConditionalINTEL.*")
