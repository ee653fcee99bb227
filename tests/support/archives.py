"""Lays out effects, libraries and engines' files around small shaders of our own.

Run it with UNSHADE set, from tests/, to write fixtures/archives again: python3 -m support.archives
"""
import struct

from support import FIXTURES, unshade

NONE = 0xffffffff


def words(*values):
    return struct.pack(f"<{len(values)}I", *values)


def padded(data):
    return data + bytes(-len(data) % 4)


def container(*parts):
    """Signed, with these names and bytes."""
    at, offsets, body = 32 + 4 * len(parts), [], b""
    for name, data in parts:
        offsets.append(at + len(body))
        body += name + words(len(data)) + data
    unsigned = b"DXBC" + bytes(16) + words(1, at + len(body), len(parts), *offsets) + body
    done = unshade("sign", "--force", "-", "-o", "-", stdin=unsigned)
    assert done.returncode == 0, done.stderr
    return done.stdout


def program(kind, temps):
    """A Shader Model 4 program that declares this many registers, and returns."""
    return b"SHDR", words(kind << 16 | 0x40, 5, 0x2000068, temps, 0x100003e)


def vertex_4(temps):
    return container(program(1, temps))


def pixel_4(temps):
    return container(program(0, temps))


def vertex_2(constant):
    """mov oPos, cN"""
    return words(0xfffe0200, 0x2000001, 0xc00f0000, 0xa0e40000 | constant, 0xffff)


def pixel_2(constant):
    """mov oC0, cN"""
    return words(0xffff0200, 0x2000001, 0x800f0800, 0xa0e40000 | constant, 0xffff)


class Data:
    """An effect's data. Offset 0 is an empty name and a null shader."""

    def __init__(self):
        self.bytes = bytes(4)

    def add(self, data):
        self.bytes += padded(data)
        return len(self.bytes) - len(padded(data))

    def name(self, text):
        return self.add(text + b"\0") if text else 0

    def block(self, data):
        return self.add(words(len(data)) + data)

    def type(self, kind, length=0, is_object=True):
        return self.add(words(0, 2 if is_object else 1, length, 0, 0, 0, kind))


def effect_4(model=4, technique=b"Draw", shaders=None):
    """The bare effect. Every kind of record comes before some shader, so that each must be stepped over."""
    vs, ps, shared, first, last = shaders or (vertex_4(1), pixel_4(2), vertex_4(3), pixel_4(4), pixel_4(5))
    data, is_5 = Data(), model == 5
    number = data.type(0x909, is_object=False)
    notes = words(2, data.name(b"tags"), data.type(1, 2), 0, 0, data.name(b"order"), number, 0)
    variable = words(data.name(b"scale"), number, 0, 0, 0, 0)
    buffer = words(data.name(b"Frame"), 16, 0, 1, NONE)
    tail = bytes(32 * is_5)

    def shader_variable(name, kind, length, *elements):
        records = b"".join(words(data.block(each) if each else 0) + tail for each in elements)
        return words(data.name(name), data.type(kind + 20 * is_5, length), 0, NONE) + records + notes

    def inline(state, shader):
        return words(state, 0, 7 + is_5, data.add(words(data.block(shader), 0) + tail))

    def holder(name, *items):
        return words(data.name(name), len(items)) + notes + b"".join(items)

    objects = [words(data.name(b"title"), data.type(1), 0, NONE, 0) + notes,
               words(data.name(b"linear"), data.type(21), 0, NONE, 1, 45, 0, 1, 0) + notes,
               shader_variable(b"skin", 6, 0, shared), shader_variable(b"lights", 5, 3, first, None, last)]
    skin, lights = words(6, 0, 2, data.name(b"skin")), data.name(b"lights")
    techniques = [holder(technique, holder(b"Main", words(9, 0, 1, 0), inline(6, vs), inline(7, ps)),
                         holder(b"", skin, words(7, 0, 3, data.add(words(lights, 2))), words(8, 0, 1, 0))),
                  holder(b"Pick", holder(b"Any", skin, words(7, 0, 4, data.add(words(lights, 0)))))]
    tables = buffer + notes + variable + notes + b"".join(objects)
    if is_5:
        tables += words(data.name(b"light"), number, 0, 0) + notes
        tables += holder(b"", techniques[0]) + holder(b"Tools", techniques[1])
    else:
        tables += buffer + variable + words(data.name(b"pooled"), data.type(6), 0, NONE)
        tables += b"".join(techniques)
    pool = [0 if is_5 else 1] * 3
    header = words(0xfeff2001 if is_5 else 0xfeff1001, 1, 1, len(objects), *pool, 2, len(data.bytes))
    return header + bytes(40) + (words(2, 0, 1, 1, 0) if is_5 else b"") + data.bytes + tables


def effect_2():
    """The same members as effect_4. As in fxc's, the states' blocks come last one first."""
    data = Data()

    def name(text):
        return data.block(text + b"\0") if text else 0

    def variable(text, kind, length, *numbers):
        return words(data.add(words(kind, 4, name(text), 0, length)), data.add(words(*numbers)), 0, 1, 0, 0)

    def holder(text, *items):
        return words(name(text), 1, len(items), 0, 0) + b"".join(items)

    def block(*head, value):
        return words(*head, len(value)) + padded(value)

    vertex, pixel, other = (words(state, 0, 0, 0) for state in (146, 147, 0))
    tables = words(3, 2, 0, 0) + variable(b"title", 4, 0, 1) + variable(b"skin", 16, 0, 2)
    tables += variable(b"lights", 15, 3, 3, 4, 5)
    tables += holder(b"Draw", holder(b"Main", other, vertex, pixel), holder(b"", vertex, pixel))
    tables += holder(b"Pick", holder(b"Any", vertex, pixel)) + words(5, 8)
    for number, value in (5, pixel_2(5)), (4, b""), (3, pixel_2(4)), (2, vertex_2(3)), (1, b"text\0"):
        tables += block(number, value=value)
    for technique, step, state, use, value in [
            (1, 0, 1, 2, b"an expression"), (1, 0, 0, 1, b"skin\0"), (0, 1, 1, 1, b"lights[2]\0"),
            (0, 1, 0, 1, b"skin\0"), (0, 0, 2, 0, pixel_2(2)), (0, 0, 1, 0, vertex_2(1)),
            (0, 0, 0, 0, words(0x46580200, 0xffff)), (NONE, 0, 0, 1, b"texture\0")]:
        tables += block(technique, step, NONE, state, use, value=value)
    return words(0xfeff0901, len(data.bytes)) + data.bytes + tables


def function(name, temps, *parameters):
    """Each parameter is a name, a semantic, and the ten numbers that follow those."""
    strings, rows = b"", b""
    for own, semantic, *numbers in parameters:
        at = 8 + 48 * len(parameters) + len(strings)
        rows += words(at, at + len(own or name) + 1 if semantic else 0, *numbers)
        strings += (own or name) + b"\0" + semantic + b"\0"
    return container((b"LFS0", padded(words(len(parameters), 8) + rows + strings)), program(0xfff0, temps))


def library(names=(b"Shade", b"Clear")):
    unused = NONE, NONE
    functions = [function(names[0], 1, (b"", b"SV_TARGET", 3, 1, 1, 4, 0, 2, *unused, 0, 0),
                          (b"turn", b"", 3, 3, 3, 2, 0, 3, 0, 0, 1, 0)),
                 function(names[1], 2, (b"", b"", 0, 0, 0, 0, 0, 0, *unused, *unused))]
    creator = b"our tests\0"
    first = 36 + len(creator)
    header = words(1, 36, 0, 2, 20, 0, first, 0, first + len(names[0]) + 1)
    header += creator + b"\0".join(names) + b"\0"
    return container(*((b"LIBF", each) for each in functions), (b"LIBH", header))


def array(name, data):
    return f"const unsigned char {name}[] = {{{','.join(map(str, data))}}};\n".encode()


def stand_in_stream(data):
    """What the C tests' stand-in for libzstd unpacks: the magic number, a size, and the bytes inverted."""
    return b"\x28\xb5\x2f\xfd" + words(len(data)) + bytes(255 - byte for byte in data)


def fixtures():
    smolv = (FIXTURES / "smolv/gs_line_topologies.v1.smolv").read_bytes()
    return {
        "effect_2.fxo": effect_2(),
        "effect_4.fxo": container((b"FX10", effect_4())),
        "effect_5.fxo": effect_4(model=5),
        "library.fxo": library(),
        "engine.bin": b"MGFX\x0a" + vertex_4(1) + b"\7" + pixel_2(2) + smolv +
        stand_in_stream(b"ab" + pixel_4(3)),
        "arrays.array": array("plain", vertex_4(1)) + array("table", range(64)) +
        array("behind", b"\1\2\3" + pixel_4(2)) + array("fx", effect_2())}


if __name__ == "__main__":
    for file_name, contents in fixtures().items():
        (FIXTURES / "archives" / file_name).write_bytes(contents)
