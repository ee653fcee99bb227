"""Shaders for the report's tests, assembled by the program."""
import tempfile
import unittest
from pathlib import Path

from support import FIXTURES, unshade

HOSTILE_NAMES = [
    b"</script><script>window.attacked=1</script>", b"<img src=x onerror=window.attacked=1>",
    b"<!--<script>", b"\"'`${window.attacked=1}&lt;", b"__proto__", b"\x1b[34m%1\x1b[0m\x07\r",
    "a\u202eb".encode(), b"\xff\xc0"]


def quoted(name):
    return b'"' + name.replace(b"\\", b"\\\\").replace(b'"', b'\\"') + b'"'


def compute(debug="", decorations="", types="", code="", entry='"main"'):
    """Its uniform buffer is a %block, which `types` defines."""
    return f"""OpCapability Shader
        OpMemoryModel Logical GLSL450
        OpEntryPoint GLCompute %main {entry}
        OpExecutionMode %main LocalSize 1 1 1
        {debug}
        OpDecorate %block Block
        OpDecorate %buffer DescriptorSet 0
        OpDecorate %buffer Binding 0
        {decorations}
        %void = OpTypeVoid
        %signature = OpTypeFunction %void
        %float = OpTypeFloat 32
        %uint = OpTypeInt 32 0
        %one = OpConstant %uint 1
        {types}
        %pointer = OpTypePointer Uniform %block
        %buffer = OpVariable %pointer Uniform
        %main = OpFunction %void None %signature
        %start = OpLabel
        {code}
        OpReturn
        OpFunctionEnd
        """.encode("latin-1")


def hostile():
    names = [quoted(name).decode("latin-1") for name in HOSTILE_NAMES]
    text = quoted(b"\n".join(HOSTILE_NAMES)).decode("latin-1")
    return compute(
        entry=names[0],
        debug=f"%file = OpString {names[1]}\nOpSource GLSL 460 %file {text}\nOpName %buffer {names[1]}\n"
        + "".join(f"OpMemberName %block {i} {name}\n" for i, name in enumerate(names)),
        decorations="".join(f"OpMemberDecorate %block {i} Offset {16 * i}\n" for i in range(len(names))),
        types="%block = OpTypeStruct" + " %float" * len(names))


def tripling(levels=18):
    """Each struct holds three of the one before."""
    names = ["%float", *(f"%level{i}" for i in range(1, levels)), "%block"]
    return compute(
        decorations="".join(f"OpMemberDecorate {name} {i} Offset {i * 4 * 3 ** level}\n"
                            for level, name in enumerate(names[1:]) for i in range(3)),
        types="".join(f"{name} = OpTypeStruct {inner} {inner} {inner}\n"
                      for inner, name in zip(names, names[1:])))


def long_array():
    return compute(decorations="OpDecorate %array ArrayStride 16\nOpMemberDecorate %block 0 Offset 0",
                   types="%length = OpConstant %uint 100000000\n%array = OpTypeArray %float %length\n"
                         "%block = OpTypeStruct %array")


def long_code(count):
    """The last addition uses the first."""
    return compute(debug='OpName %first "first"\nOpName %last "last"',
                   decorations="OpMemberDecorate %block 0 Offset 0", types="%block = OpTypeStruct %float",
                   code="%first = OpIAdd %uint %one %one\n"
                   + "".join(f"%sum{i} = OpIAdd %uint %one %one\n" for i in range(count))
                   + "%last = OpIMul %uint %first %one")


def nested_use():
    """Of the two members of `inner`, the code reads only the second."""
    return compute(
        'OpMemberName %block 0 "inner" OpMemberName %block 1 "after"\n'
        'OpMemberName %pair 0 "idle" OpMemberName %pair 1 "busy"',
        "OpMemberDecorate %block 0 Offset 0\nOpMemberDecorate %block 1 Offset 16\n"
        "OpMemberDecorate %pair 0 Offset 0\nOpMemberDecorate %pair 1 Offset 4",
        "%pair = OpTypeStruct %float %float\n%block = OpTypeStruct %pair %float\n"
        "%zero = OpConstant %uint 0\n%to_float = OpTypePointer Uniform %float",
        "%at = OpAccessChain %to_float %buffer %zero %one\n%value = OpLoad %float %at")


def open_ended():
    """A count, then any number of 32-byte items that hold 16 bytes of values."""
    return compute(
        'OpName %buffer "list" OpMemberName %block 0 "count" OpMemberName %block 1 "items"\n'
        'OpMemberName %item 0 "weight" OpMemberName %item 1 "place"',
        "OpMemberDecorate %block 0 Offset 0\nOpMemberDecorate %block 1 Offset 16\n"
        "OpMemberDecorate %item 0 Offset 0\nOpMemberDecorate %item 1 Offset 16\n"
        "OpDecorate %items ArrayStride 32",
        "%vector = OpTypeVector %float 3\n%item = OpTypeStruct %float %vector\n"
        "%items = OpTypeRuntimeArray %item\n%block = OpTypeStruct %uint %items\n"
        "%zero = OpConstant %uint 0\n%two = OpConstant %uint 2\n%to_uint = OpTypePointer Uniform %uint\n"
        "%to_item = OpTypePointer Uniform %item\n%to_float = OpTypePointer Uniform %float",
        "%a = OpAccessChain %to_uint %buffer %zero\n%count = OpLoad %uint %a\n"
        "%b = OpAccessChain %to_item %buffer %one %one\n%whole = OpLoad %item %b\nOpStore %b %whole\n"
        "%c = OpAccessChain %to_float %buffer %one %two %one %two\n%z = OpLoad %float %c")


def with_lines(file, line, text=None, count=1):
    """All its additions come from one line of a file."""
    return compute(f'%file = OpString "{file}"\n' + (f'OpSource GLSL 460 %file "{text}"' if text else ""),
                   "OpMemberDecorate %block 0 Offset 0", "%block = OpTypeStruct %float",
                   f"OpLine %file {line} 0\n"
                   + "".join(f"%sum{i} = OpIAdd %uint %one %one\n" for i in range(count)))


def without_code(folder):
    """A container whose parts are in order, but whose bitcode is noise."""
    container = (FIXTURES / "dxil/link_textured_ps.stripped.dxil").read_bytes()
    start = container.rindex(b"BC\xc0\xde") + 4
    path = folder / "damaged.dxil"
    path.write_bytes(container[:start] + b"\xff" * (len(container) - start))
    return path


DXIL = b"""target triple = "dxil-ms-dx"
define i32 @first(i32 %n) {
  br label %1
; <label>:1
  %2 = add i32 %n, 7
  ret i32 %2
}
define i32 @second(i32 %n) {
  br label %1
; <label>:1
  %2 = mul i32 %n, 9
  ret i32 %2
}
!dx.version = !{!0}
!dx.valver = !{!0}
!dx.shaderModel = !{!1}
!dx.entryPoints = !{!2}
!0 = !{i32 1, i32 3}
!1 = !{!"lib", i32 6, i32 3}
!2 = !{null, !"", null, null, null}
"""

DXBC = b"""cs_5_0
dcl_constantbuffer CB0[2], immediateIndexed
dcl_input vThreadID.x
dcl_input vThreadID.y
dcl_temps 2
dcl_thread_group 8, 1, 1
mov r1.x, vThreadID.y
call l3
mul r0.xyzw, r1.xxxx, cb0[1].xyzw
ret
label l3
ret
"""


class WithPages(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def succeed(self, *arguments, **options):
        done = unshade(*arguments, **options)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done

    def assemble(self, text, *options):
        path = self.folder / "shader.bin"
        self.succeed("as", "-", "-o", path, *options, stdin=text)
        return path

    def report(self, shader, *options):
        path = self.folder / f"{shader.name}.html"
        self.warnings = self.succeed("report", shader, "-o", path, *options).stderr
        return path
