"""Makes valid shaders of any size, for bench/large.py and the tests. `edited` changes one instruction."""
import struct
import subprocess
from pathlib import Path
from typing import Callable, Iterable, Iterator

MEMBERS = 8


def assemble(program: list[str], text: Iterable[str], path: Path) -> None:
    listing = path.with_suffix(".source")
    with listing.open("w") as out:
        out.writelines(text)
    subprocess.run([*program, "as", listing, "-o", path], check=True)
    listing.unlink()


# ---- SPIR-V ----

def op(opcode: int, *words: int, string: str = "") -> bytes:
    tail = string.encode() + bytes(4 - len(string) % 4) if string else b""
    return struct.pack(f"<HH{len(words)}I", opcode, 1 + len(words) + len(tail) // 4, *words) + tail


def spirv(buffers: int, steps: int, edited: bool = False) -> bytes:
    """Each buffer has a struct of its own. Each step loads a member, and does three sums with it."""
    main, void, function, real, whole, pointer, label, one, zero = range(1, 10)
    first = zero + MEMBERS
    names, notes, code = bytearray(), bytearray(), bytearray()
    types = bytearray(op(19, void) + op(33, function, void) + op(22, real, 32) + op(21, whole, 32, 0)
                      + op(32, pointer, 2, real) + op(43, real, one, 0x3f800000))
    types += b"".join(op(43, whole, zero + i, i) for i in range(MEMBERS))
    for i in range(buffers):
        block = first + 3 * i
        names += op(5, block + 2, string=f"cb{i}")
        notes += op(71, block, 2) + op(71, block + 2, 34, 0) + op(71, block + 2, 33, i)
        for member in range(MEMBERS):
            names += op(6, block, member, string=f"m{member}")
            notes += op(72, block, member, 35, 4 * member)
        types += op(30, block, *[real] * MEMBERS)
        types += op(32, block + 1, 2, block) + op(59, block + 1, block + 2, 2)
    at, last = first + 3 * buffers, one
    for i in range(steps):
        code += op(65, pointer, at, first + 3 * (i % buffers) + 2, zero + i % MEMBERS)
        code += op(61, real, at + 1, at)
        code += op(131 if edited and i == steps // 2 else 129, real, at + 2, last, at + 1)
        code += op(133, real, at + 3, at + 2, at + 1) + op(129, real, at + 4, at + 3, one)
        at, last = at + 5, at + 4
    return b"".join([struct.pack("<5I", 0x07230203, 0x10000, 0, at, 0), op(17, 1), op(14, 0, 1),
                     op(15, 5, main, string="main"), op(16, main, 17, 1, 1, 1), names, notes, types,
                     op(54, void, main, 0, function), op(248, label), code, op(253), op(56)])


# ---- DXIL ----

HANDLE, ROW = "%dx.types.Handle", "%dx.types.CBufRet.f32"


def dxil_declarations(model: str, buffers: int, symbol: Callable[[int], str]) -> Iterator[str]:
    """Metadata from !10 to !29 is free, and !3 is the resources."""
    yield f"""declare {ROW} @dx.op.cbufferLoadLegacy.f32(i32, {HANDLE}, i32)
!dx.version = !{{!0}}\n!dx.valver = !{{!1}}\n!dx.shaderModel = !{{!2}}\n!dx.resources = !{{!3}}
!dx.typeAnnotations = !{{!5}}\n!0 = !{{i32 1, i32 3}}\n!1 = !{{i32 1, i32 8}}
!2 = !{{!"{model}", i32 6, i32 3}}
!3 = !{{null, null, !4, null}}\n!5 = !{{i32 0, %CB undef, !6}}
!4 = !{{{", ".join(f"!{100 + i}" for i in range(buffers))}}}
!6 = !{{i32 {4 * MEMBERS}, {", ".join(f"!{30 + i}" for i in range(MEMBERS))}}}\n"""
    for i in range(MEMBERS):
        yield f'!{30 + i} = !{{i32 6, !"m{i}", i32 3, i32 {4 * i}, i32 7, i32 9}}\n'
    for i in range(buffers):
        yield f'!{100 + i} = !{{i32 {i}, %CB* {symbol(i)}, !"cb{i}", i32 0, i32 {i}, i32 1, i32 32, null}}\n'


def dxil_types() -> str:
    return f"""target triple = "dxil-ms-dx"\n%CB = type {{ {", ".join(["float"] * MEMBERS)} }}
%Payload = type {{ float }}\n{HANDLE} = type {{ i8* }}\n{ROW} = type {{ float, float, float, float }}\n"""


def dxil(buffers: int, steps: int, edited: bool = False) -> Iterator[str]:
    """The same code as `spirv`."""
    yield dxil_types() + "define void @main() {\n"
    for i in range(buffers):
        yield f"%{i + 1} = call {HANDLE} @dx.op.createHandle(i32 57, i8 2, i32 {i}, i32 {i}, i1 false)\n"
    at, last = buffers + 1, "1.0"
    for i in range(steps):
        yield f"""%{at} = call {ROW} @dx.op.cbufferLoadLegacy.f32(i32 59, {HANDLE} %{i % buffers + 1}, i32 0)
%{at + 1} = extractvalue {ROW} %{at}, {i % 4}
%{at + 2} = {"fsub" if edited and i == steps // 2 else "fadd"} fast float {last}, %{at + 1}
%{at + 3} = fmul fast float %{at + 2}, %{at + 1}\n%{at + 4} = fadd fast float %{at + 3}, 1.0\n"""
        at, last = at + 5, f"%{at + 4}"
    yield f"ret void\n}}\ndeclare {HANDLE} @dx.op.createHandle(i32, i8, i32, i32, i1)\n"
    yield from dxil_declarations("cs", buffers, lambda i: "undef")
    yield """!dx.entryPoints = !{!10}\n!10 = !{void ()* @main, !"main", null, !3, !11}
!11 = !{i32 4, !12}\n!12 = !{i32 1, i32 1, i32 1}\n"""


def dxil_library(entries: int, functions: Iterable[str], buffers: int) -> Iterator[str]:
    """`functions` defines the miss shaders @miss0 and on, which take a %Payload*, and may use @cb0 and on."""
    yield dxil_types()
    yield from (f"@cb{i} = external constant %CB\n" for i in range(buffers))
    yield from functions
    yield f"declare {HANDLE} @dx.op.createHandleForLib.CB(i32, %CB)\n"
    yield from dxil_declarations("lib", buffers, lambda i: f"@cb{i}")
    first = 100 + buffers
    yield f"""!dx.entryPoints = !{{!10, {", ".join(f"!{first + i}" for i in range(entries))}}}
!10 = !{{null, !"", null, !3, null}}\n!11 = !{{i32 8, i32 11, i32 6, i32 4}}\n"""
    for i in range(entries):
        yield f'!{first + i} = !{{void (%Payload*)* @miss{i}, !"miss{i}", null, null, !11}}\n'


def take_handle(buffer: int) -> str:
    return f"""%cb = load %CB, %CB* @cb{buffer}
%h = call {HANDLE} @dx.op.createHandleForLib.CB(i32 160, %CB %cb)\n"""


def read_member(member: int) -> str:
    """Of the buffer whose handle is %h."""
    return f"""%row = call {ROW} @dx.op.cbufferLoadLegacy.f32(i32 59, {HANDLE} %h, i32 {member // 4})
%value = extractvalue {ROW} %row, {member % 4}\n"""


def shared_helpers(count: int, edited: bool = False) -> Iterator[str]:
    """Each entry point reads a buffer of its own, and calls all of as many helpers, which read eight."""
    for i in range(count):
        yield f"define void @miss{i}(%Payload* %p) {{\n{take_handle(i)}{read_member(7)}"
        yield "call void @shade(%Payload* %p)\nret void\n}\n"
        yield f"define internal void @helper{i}(%Payload* %p) {{\n{take_handle(i % 8)}"
        yield read_member(i % 4) + ("%more = fadd float %value, 1.0\n" if edited and i == 0 else "")
        yield "ret void\n}\n"
    yield "define internal void @shade(%Payload* %p) {\n"
    yield from (f"call void @helper{i}(%Payload* %p)\n" for i in range(count))
    yield "ret void\n}\n"


# ---- Shader Model 5 ----

def dxbc(steps: int, edited: bool = False) -> bytes:
    """An unsigned container. Each step is `add r0.x, r0.x, cb0[N].x` and `mul r0.x, r0.x, r0.x`."""
    target, r0 = (0x100012, 0), (0x10000a, 0)
    code = bytearray(struct.pack("<10I", 0x4000059, 0x208e46, 0, 64, 0x2000068, 1, 0x400009b, 1, 1, 1))
    for i in range(steps):
        opcode = 0x38 if edited and i == steps // 2 else 0
        code += struct.pack("<15I", 0x8000000 | opcode, *target, *r0, 0x20800a, 0, i % 64,
                            0x7000038, *target, *r0, *r0)
    tokens = struct.pack("<2I", 0x50050, len(code) // 4 + 3) + code + struct.pack("<I", 0x100003e)
    head = struct.pack("<4I4sI", 1, 44 + len(tokens), 1, 36, b"SHEX", len(tokens))
    return b"DXBC" + bytes(16) + head + tokens


# ---- By size ----

SHAPES = ("spirv-code", "spirv-buffers", "dxil-code", "dxil-library", "dxbc-code")


def write_shader(program: list[str], shape: str, size: int, path: Path, edited: bool = False) -> None:
    """Writes about `size` bytes. Each has a constant buffer at binding 0."""
    path.unlink(missing_ok=True)
    if shape == "spirv-code":
        path.write_bytes(spirv(8, size // 96, edited))
    elif shape == "spirv-buffers":
        path.write_bytes(spirv(size // 512, size // 512, edited))
    elif shape == "dxil-code":
        assemble(program, dxil(8, size // 33, edited), path)
    elif shape == "dxil-library":
        count = size // 620
        assemble(program, dxil_library(count, shared_helpers(count, edited), count), path)
    else:
        subprocess.run([*program, "sign", "-", "-o", path], input=dxbc(size // 60, edited), check=True)
