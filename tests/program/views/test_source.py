import json
import os
import random
import struct
import zlib
from pathlib import Path

from support.program import DXIL, InScratchFolder, instruction
from support import FIXTURES, unshade

HEADER = struct.pack("<5I", 0x07230203, 0x10000, 0, 100000, 0)
LISTS = {"arguments.txt": b"", "defines.txt": b""}


def words(*numbers):
    return struct.pack(f"<{len(numbers)}I", *numbers)


def padded(data):
    return data + bytes(-len(data) % 4)


def module_with(names):
    """Each file's text is its number."""
    return HEADER + b"".join(instruction(7, i, string=name) + instruction(3, 2, 450, i, string=b"%d" % i)
                             for i, name in enumerate(names, 1))


def container(name, part):
    part = padded(part)
    return b"DXBC" + bytes(16) + words(1, 44 + len(part), 1, 36) + name + words(len(part)) + part


def stored_srci():
    def section(kind, body):
        return words(8 + len(padded(body)), kind << 16) + padded(body)
    name = words(24, 0, 7, 4) + b"a.hlsl\0\0"
    text = words(16, 0, 4) + b"x\0y\0"
    pairs = b"T\0cs_6_0\0D\0A=1\0Zs\0\0"
    sections = (section(1, words(0, 1) + struct.pack("<H", 24) + name) + section(9, b"new") +
                section(0, words(36, 0, 16, 16, 1) + text) + section(2, words(0, len(pairs), 3) + pairs))
    return container(b"SRCI", words(8 + len(sections), 4 << 16) + sections)


def pdbi(compressed):
    strings = padded(b"\0a.hlsl\0text\0D\0A=1\0")
    sections = [(1, strings), (2, words(1, 0, 2, 13, 15)), (0x10002, words(1, 8, 1, 8)),
                (0x10001, words(1, 44, 0, 0xffffffff, 2) + bytes(32))]
    offsets, body = [], b""
    for kind, data in sections:
        offsets.append(24 + len(body))
        body += words(kind, len(data)) + data
    tables = words(0x10, 4, *offsets) + body
    packed = zlib.compress(tables) if compressed else tables
    return container(b"PDBI", words(compressed << 16, len(packed), len(tables)) + packed)


def tree(root):
    return {path.relative_to(root).as_posix(): path.read_bytes()
            for path in Path(root).rglob("*") if path.is_file()}


class Source(InScratchFolder):
    def extract(self, data):
        done = unshade("source", "-", "-o", "deep/out", "--json", stdin=data)
        self.expect(done, 0)
        self.assertEqual((os.listdir("."), os.listdir("deep")), (["deep"], ["out"]))
        return json.loads(done.stdout), tree("deep/out")

    def test_writes_what_was_compiled(self):
        for sample in sorted((FIXTURES / "embedded").iterdir()):
            with self.subTest(sample.name):
                self.expect(unshade("source", sample, "-o", sample.name), 0)
                files = tree(sample.name)
                self.assertEqual(len(files), 4)
                for name in "embedded.hlsl", "embedded.hlsli":
                    self.assertEqual(files[name], (FIXTURES / "source" / name).read_bytes())
        self.assertEqual(tree("slim.pdb")["defines.txt"], b"GAIN=2\nPLAIN\n")
        self.assertIn(b"-E\nshade\n-T\nps_6_0\n", tree("slim.pdb")["arguments.txt"])

    def test_lists_without_writing(self):
        done = unshade("source", FIXTURES / "embedded/debug.dxil")
        self.expect(done, 0)
        self.assertRegex(done.stdout, rb"(?s)Entry point +shade\n.*\n +55 +\./embedded\.hlsli\n")
        self.assertEqual(os.listdir("."), [])

    def test_says_how_to_embed_source(self):
        self.expect(unshade("source", DXIL, "-o", "out"), 1, b"", rb".*no source.*-Zi -Qembed_debug.*")
        self.expect(unshade("source", "-", stdin=HEADER + instruction(3, 2, 450)), 1, b"", rb".*glslang -g.*")
        self.assertEqual(os.listdir("."), [])

    def test_names_stay_inside_and_apart(self):
        cases = [
            (rb"..\..\x", "x"), (rb"C:\x", "C/x"), (b"/etc/x", "etc/x"), (b"../x", "x~2"), (b"X", "X~3"),
            (b"", "unnamed"), (b"..", "unnamed~2"), (b"a/../b.h", "b.h"), (b"B.H", "B~2.H"),
            (b"b~2.h", "b~2~2.h"), (b"x/y", "x~4/y"), (b"x/z", "x~4/z"), (b"etc", "etc~2"),
            (b"CON", "_CON"), (b"lpt1.h", "_lpt1.h"), (b"com.h", "com.h"), (b"console.h", "console.h"),
            (b"a\x1b\n\xff:b", "a____b"), (b"dot.", "dot_"), (b".../q", ".._/q"),
            (rb"\\?\UNC\s", "_/UNC/s"), ("影.h".encode(), "影.h"), ("光.h".encode(), "光.h"),
            (b"n" * 999 + b".hlsl", "n" * 95 + ".hlsl"), (b"d/" * 999 + b"e", "d/" * 99 + "e"),
            (b"defines.txt", "defines~2.txt")]
        expected = {path: b"%d" % i for i, (_, path) in enumerate(cases, 1)}
        for _ in "first run", "second run":
            record, files = self.extract(module_with(name for name, _ in cases))
            self.assertEqual(files, {**LISTS, **expected})
            self.assertEqual([file["path"] for file in record["files"]], [f"deep/out/{p}" for p in expected])

    def test_random_names_lose_nothing(self):
        rng = random.Random(6)
        pieces = [b"a", b"A", b".", b"..", b"/", b"\\", b"~2", b":", b" ", b"nul", b"\xc3", b"\xa9"]
        names = [b"".join(rng.choices(pieces, k=rng.randrange(7))) for _ in range(600)]
        _, files = self.extract(module_with(names))
        self.assertEqual(sorted(int(text) for text in files.values() if text), list(range(1, 601)))
        self.assertEqual(len({name.lower() for name in files}), 602)

    def test_follows_no_link(self):
        self.write("outside/kept", b"old")
        os.mkdir("out")
        os.symlink("../outside", "out/folder")
        os.symlink("../outside/kept", "out/file")
        os.symlink("../outside/new", "out/dangling")
        for name in b"folder/kept", b"file", b"dangling":
            done = unshade("source", "-", "-o", "out", stdin=module_with([name]))
            self.expect(done, 1, b"", rb".*symbolic link.*")
        self.assertEqual(tree("outside"), {"kept": b"old"})

    def test_keeps_its_input(self):
        data = module_with([b"in.spv"])
        self.expect(unshade("source", self.write("in.spv", data), "-o", "."), 0)
        self.assertEqual(tree("."), {**LISTS, "in.spv": data, "in~2.spv": b"1"})

    def test_one_shader_for_a_folder(self):
        self.expect(unshade("source", DXIL, DXIL, "-o", "out"), 2, b"", rb".*takes one shader.*")
        self.expect(unshade("source", DXIL.parent, "-o", "out"), 2, b"", rb".*takes one shader.*")
        self.expect(unshade("source", DXIL, "-o", "-"), 2, b"", rb".*takes a folder.*")

    def test_continued_text(self):
        record, files = self.extract(b"".join([
            HEADER, instruction(11, 9, string=b"NonSemantic.Shader.DebugInfo.100"),
            *(instruction(7, i, string=text) for i, text in enumerate([b"a", b"b", b"one ", b"two"], 1)),
            instruction(3, 2, 450, 1, string=b"first "), instruction(2, string=b"second"),
            instruction(330, string=b'dxc-cl-option: a -D "X=1 2" -Emain'),
            instruction(12, 8, 10, 9, 35, 2, 3), instruction(12, 8, 11, 9, 102, 4)]))
        self.assertEqual(files, {"a": b"first second", "b": b"one two", "defines.txt": b"X=1 2\n",
                                 "arguments.txt": b"a\n-D\nX=1 2\n-Emain\n"})
        self.assertEqual((record["main_file"], record["entry_point"]), ("a", "main"))
        self.expect(unshade("source", "-", stdin=HEADER + instruction(2, string=b"x")), 1, b"",
                    rb".*offset 0x14: .*never began.*")

    def test_debug_info_none_is_no_text(self):
        record, files = self.extract(b"".join([
            HEADER, instruction(11, 9, string=b"OpenCL.DebugInfo.100"),
            *(instruction(7, i, string=text) for i, text in enumerate([b"a", b"b", b"text"], 1)),
            instruction(12, 8, 10, 9, 0), instruction(12, 8, 11, 9, 35, 1, 10),
            instruction(12, 8, 12, 9, 35, 2, 3), instruction(12, 8, 13, 9, 1, 1, 4, 11, 3)]))
        self.assertEqual(files, {"b": b"text", "defines.txt": b"", "arguments.txt": b""})
        self.assertEqual(record["main_file"], "a")

    def test_glslang_preamble_is_not_source(self):
        text = b"// OpModuleProcessed define-macro A=1\n#line 1\n#version 450\n"
        source = instruction(7, 1, string=b"a") + instruction(3, 2, 450, 1, string=text)
        _, files = self.extract(HEADER + source)
        self.assertEqual(files, {"a": b"#version 450\n", "defines.txt": b"A=1\n",
                                 "arguments.txt": b"define-macro A=1\n"})

    def test_stored_srci(self):
        record, files = self.extract(stored_srci())
        self.assertEqual(files["a.hlsl"], b"x\0y")
        self.assertEqual(record["arguments"], ["-T", "cs_6_0", "-D", "A=1", "-Zs"])

    def test_pdbi(self):
        for compressed in False, True:
            _, files = self.extract(pdbi(compressed))
            self.assertEqual(files, {"a.hlsl": b"text", "defines.txt": b"A=1\n",
                                     "arguments.txt": b"-D\nA=1\n"})

    def test_damaged_parts(self):
        for kind, data in enumerate([stored_srci(), pdbi(False)]):
            for at in range(44, len(data)):
                for value in 0, 3, 255:
                    self.write(f"in/{kind}-{at}-{value}", data[:at] + bytes([value]) + data[at + 1:])
        done = unshade("source", "in", "--json")
        self.assertEqual(done.returncode, 1)
        refusals = [line for line in done.stderr.splitlines() if b"in/" in line]
        self.assertEqual(len(refusals) + len(done.stdout.splitlines()), len(os.listdir("in")))
