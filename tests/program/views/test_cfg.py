"""Control-flow graphs, read back from their DOT."""
import re
import unittest

from support import FIXTURES, assemble, assemble_dxbc, assemble_dxil, unshade

NAMES = "main idle start head body one next done".split()
SPIRV = """OpCapability Shader
OpCapability Int64
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %main "main"
""" + "".join(f'OpName %{name} "{name}"\n' for name in NAMES) + """
%void = OpTypeVoid
%bool = OpTypeBool
%long = OpTypeInt 64 1
%true = OpConstantTrue %bool
%five = OpConstant %long 5
%signature = OpTypeFunction %void
%main = OpFunction %void None %signature
%start = OpLabel
OpBranch %head
%head = OpLabel
OpLoopMerge %done %next None
OpBranchConditional %true %body %done
%body = OpLabel
OpSwitch %five %next -5000000000 %one
%one = OpLabel
OpBranch %next
%next = OpLabel
OpBranch %head
%done = OpLabel
OpReturn
OpFunctionEnd
%idle = OpFunction %void None %signature
%99 = OpLabel
OpReturn
OpFunctionEnd
"""

LLVM = r"""
define void @"a\22]; b -> c &amp; \5CN \FF"(i8 %x, i1 %c) {
start:
  switch i8 %x, label %done [ i8 -2, label %"\22 <b>\5C" ]
"\22 <b>\5C":
  br i1 %c, label %done, label %"\22 <b>\5C"
done:
  ret void
}
"""

DXBC = """cs_5_0
dcl_temps 1
dcl_thread_group 1, 1, 1
loop
  breakc_nz r0.x
  switch r0.y
    case l(1)
    case l(-2)
    break
    case l(3)
    continuec_z r0.z
    break
  endswitch
  if_nz r0.w
    retc_z r0.x
    mov r0.x, l(0)
  else
    call l0
  endif
endloop
ret
label l0
ret
"""

STRING = r'"(?:[^"\\\n]|\\.)*"'
STATEMENT = (rf"digraph {{|  (graph|node|edge) \[.*\]|  subgraph cluster_\d+ {{|    label={STRING}| *}}|"
             rf"    b\d+ \[(penwidth=2, )?label={STRING}\]?|      \+ {STRING}\]?|"
             rf"    b\d+ -> b\d+( \[[-\w=, ]+\])?")


def graph(binary, *options):
    done = unshade("cfg", "-", *options, stdin=binary)
    assert (done.returncode, done.stderr) == (0, b""), done.stderr
    return done.stdout.decode("ascii")


def edges(binary):
    dot = graph(binary, "--no-code")
    names = dict(re.findall(r'(b\d+) \[.*label="(.*)"\]', dot))
    found = re.findall(r"(b\d+) -> (b\d+)(?: \[label=([-\w]+))?", dot)
    return [f"{names[source]} {names[target]} {label}".strip() for source, target, label in found]


def functions(dot):
    return re.findall(r'(?m)^    label="(.*)"$', dot)


class Graphs(unittest.TestCase):
    maxDiff = None

    def test_spirv_has_branches_and_declared_structure(self):
        self.assertEqual(edges(assemble(SPIRV)), [
            "%start %head", "%head %done merge", "%head %next continue", "%head %body true",
            "%head %done false", "%body %next default", "%body %one -5000000000", "%one %next",
            "%next %head"])

    def test_dxbc_is_cut_into_blocks(self):
        self.assertEqual(edges(assemble_dxbc(DXBC)), [
            "0 17 true", "0 2 false", "2 3 1", "2 3 -2", "2 6 3", "2 9 default", "3 9", "6 0 true",
            "6 8 false", "8 9", "9 11 true", "9 14 false", "11 12 false", "12 15", "14 15", "15 0"])
        self.assertEqual(functions(graph(assemble_dxbc(DXBC))), ["main", "label0"])

    def test_dxbc_keeps_a_message_that_has_no_operands(self):
        self.assertIn(r'printf \"here\"', graph(assemble_dxbc('cs_5_0\nprintf "here"\nret\n')))

    def test_dxil_names_stay_text(self):
        binary = assemble_dxil(LLVM)
        odd = r'%\"\\22 <b>\\5C\"'
        self.assertEqual(edges(binary), ["%start %done default", f"%start {odd} -2", f"{odd} %done true",
                                         f"{odd} {odd} false"])
        self.assertEqual(functions(graph(binary)), [r'@\"a\\22]; b -> c &amp;amp; \\5CN \\FF\"'])
        for line in graph(binary).splitlines():
            self.assertRegex(line, rf"\A({STATEMENT})\Z")

    def test_blocks_hold_the_lines_of_the_listing(self):
        for path in [*FIXTURES.glob("spirv/*.spv"), *FIXTURES.glob("dxil/*.dxil")]:
            listed = set(map(str.strip, unshade("dis", path).stdout.decode("latin-1").splitlines()))
            lines = re.findall(r'(?m)^      \+ "(.*)\\l"', graph(path.read_bytes()))
            self.assertTrue(lines, path)
            for line in lines:
                plain = re.sub(r"\\(.)", r"\1", line).replace("&amp;", "&").strip()
                if not plain.endswith("..."):
                    self.assertIn(plain, listed, path)

    def test_comments_are_those_of_the_listing(self):
        paths = ["spirv/particles.spv", "dxil/link_textured_ps.opt.dxil", "dxbc/ps_ranges.dxbc"]
        for option, path in [*(("--annotate", path) for path in paths), ("--source", "embedded/debug.dxil")]:
            def added(command, lines_of):
                plain, commented = (lines_of(unshade(command, *options, FIXTURES / path).stdout.decode())
                                    for options in ([], [option]))
                return [re.split("  (?:;|//) ", line)[-1].strip() for line in commented if line not in plain]

            listed = added("dis", lambda text: [line for line in text.splitlines()
                                                if not re.search(r"= OpVariable|^dcl_|^@", line)])
            self.assertTrue(listed, path)
            self.assertEqual(added("cfg", lambda dot: re.findall(r'(?m)^      \+ "(.*)\\l"', dot)), listed)

    def test_a_long_line_is_cut(self):
        for length in range(130, 150):
            line = f"  %{'n' * length} = add i8 1, 2"
            dot = graph(assemble_dxil(f"define void @f() {{\n{line}\n  ret void\n}}\n"))
            self.assertIn(f'"{line[:160]}{"..." * (len(line) > 160)}\\l"', dot)

    def test_one_function_can_be_chosen(self):
        binary = assemble(SPIRV)
        self.assertEqual(functions(graph(binary)), ["%main", "%idle"])
        for name in "idle", "%idle":
            self.assertEqual(functions(graph(binary, "--function", name)), ["%idle"])
        self.refuses(binary, "no function with a body is named absent", "--function", "absent")

    def test_flow_that_leads_nowhere_is_refused_with_its_offset(self):
        self.refuses(assemble(SPIRV.replace("OpBranch %next", "OpBranch %99")),
                     r"0x\w+: %\d+ is not a block of")
        start = "cs_5_0\ndcl_temps 1\ndcl_thread_group 1, 1, 1\n"
        for words, message in [("0x01000030", "loop has no end"), ("0x01000002", "break belongs to no"),
                               ("0x01000030\nraw 0x01000015", "endif belongs to no")]:
            self.refuses(assemble_dxbc(f"{start}raw {words}\nret\n", "--force"), rf"0x\w+: this {message}")

    def refuses(self, binary, pattern, *options):
        done = unshade("cfg", "-", *options, stdin=binary)
        self.assertEqual((done.returncode, done.stdout), (1, b""))
        self.assertRegex(done.stderr.decode(), pattern)
