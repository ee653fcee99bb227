"""lines, dis --source, dis --offsets and stats."""
import json

from support import FIXTURES, assemble, unshade
from support.program import InScratchFolder, records

CRASH = FIXTURES / "crash"
WITH_LINES = """OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %main "main"
%file = OpString "{name}"
%void = OpTypeVoid
%action = OpTypeFunction %void
%float = OpTypeFloat 32
%double = OpTypeFloat 64
%uint = OpTypeInt 32 0
%bool = OpTypeBool
OpLine %file 9 0
%x = OpUndef %float
%main = OpFunction %void None %action
%start = OpLabel
OpLine %file 2 5
%a = OpFAdd %float %x %x
%b = OpFConvert %double %a
OpNoLine
%c = OpConvertFToU %uint %a
OpLine %file 1 0
OpBranch %next
%next = OpLabel
%d = OpIEqual %bool %c %c
OpReturn
OpFunctionEnd
"""


def instructions(*arguments):
    return json.loads(unshade("lines", "--json", *arguments).stdout)["instructions"]


def sources(path):
    return [each.get("source", {}) for each in instructions(path)]


class Lines(InScratchFolder):
    def shader(self, name="a.comp"):
        return self.write("a.spv", assemble(WITH_LINES.format(name=name)))

    def test_a_line_lasts_until_its_block_ends(self):
        self.assertEqual([(source.get("line", 0), source.get("column")) for source in sources(self.shader())],
                         [(0, None), (2, 5), (2, 5), (0, None), (1, None), *[(0, None)] * 3])

    def test_each_debug_info_set_gives_the_call_that_inlined_a_line(self):
        for name in ["vulkan.spv", "opencl.spv", "debug.dxil"]:
            with self.subTest(name):
                inlined = [each for each in sources(FIXTURES / "embedded" / name) if "inlined_at" in each]
                product = next(source for source in inlined if source["file"].endswith("embedded.hlsli"))
                self.assertEqual((product["line"], product["function"]), (1, "brighten"))
                call = product["inlined_at"][0]
                self.assertEqual("{file}:{line} in {function}".format(**call), "embedded.hlsl:10 in shade")

    def test_an_index_of_a_stripped_shader_finds_its_line_through_the_pdb(self):
        opcodes = [each["opcode"] for each in instructions(CRASH / "a.dxil")]
        done = unshade("lines", "--debug", CRASH / "a.pdb", "--at", opcodes.index("Exp"), CRASH / "a.dxil")
        self.assertRegex(done.stdout, rb"at \S*fog.hlsli:2:\d+ in fog\n +inlined at a.hlsl:4:\d+ in main\n")

    def test_without_debug_info_the_compiler_s_option_is_named(self):
        options = {"spirv/particles.spv": "glslang -g", "crash/a.dxil": "-Zi", "dxbc/cs_flow.dxbc": "/Zi"}
        for name, option in options.items():
            with self.subTest(name):
                self.expect(unshade("lines", "--at", "0", FIXTURES / name), 1, b"", f".*{option}.*".encode())

    def test_source_comes_from_a_folder_however_it_was_saved(self):
        for text in [b"one\ntwo\n", b"\xef\xbb\xbfone\r\ntwo", b"one\rtwo\r"]:
            self.write("src/a.comp", text)
            done = unshade("dis", "--source-dir", "src", self.shader("C:\\\\work\\\\a.comp"))
            self.assertRegex(done.stdout, rb"(?s)a.comp:2: two\n +%\d+ = OpFAdd.*a.comp:1: one\n +OpBranch")

    def test_a_shader_cannot_ask_for_a_file_outside_that_folder(self):
        secret = self.write("secret.txt", b"one\nhidden\n")
        self.write("src/other.comp", b"")
        for name in ["../secret.txt", secret.resolve()]:
            done = unshade("dis", "--source-dir", "src", self.shader(name))
            self.assertEqual(done.returncode, 0)
            self.assertNotIn(b"hidden", done.stdout)

    def test_offsets_work_for_every_format(self):
        for name, pattern in [("spirv/particles.spv", rb"OpReturn +; 0x"),
                              ("crash/a.dxil", rb"ret void +; index \d+"),
                              ("dxbc/cs_flow.dxbc", rb"ret +// 0x[0-9a-f]{8}, index \d+")]:
            self.assertRegex(unshade("dis", "--offsets", FIXTURES / name).stdout, pattern)

    def test_stats_count_by_the_types_that_an_operation_works_on(self):
        counts = records(unshade("stats", "--json", self.shader()))[0]
        self.assertEqual(counts["classes"], {"other": 2, "texture": 0, "memory": 0, "float": 2, "integer": 1,
                                             "double": 1, "wave": 0, "flow": 2})
        total, = records(unshade("stats", "--json", "--summary", "a.spv", "a.spv"))
        self.assertEqual((total["operations"]["OpLabel"], total["shaders_by_operation"]["OpLabel"]), (4, 2))
