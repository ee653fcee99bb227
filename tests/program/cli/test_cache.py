"""Lists of names, progress, output folders and summaries."""
import json
import os
import resource
import signal
import subprocess
import threading
import time
from pathlib import Path

from support.program import (DXIL, LISTING, SIGNED, SPIRV, UNSIGNED, InScratchFolder,
                             module, on_terminal, start)
from support import FIXTURES, unshade


def tree(folder):
    files = (path for path in Path(folder).rglob("*") if path.is_file())
    return {str(path.relative_to(folder)): path.read_bytes() for path in files}


class NameLists(InScratchFolder):
    def setUp(self):
        super().setUp()
        for name in "a", "b c", "-", "new\nline":
            self.write(name, SIGNED)

    def test_a_list_as_people_save_it(self):
        for names in (b"b c\na\n", b"b c\r\na\r\n", b"\xef\xbb\xbfb c\na", b"\n\r\nb c\n \t\n\na\r",
                      b"b c\0a\0", b"b c\0\0a"):
            self.write("list", names)
            self.expect(unshade("verify", "--files-from", "list"), 0, b"b c: ok\na: ok\n")
            self.expect(unshade("verify", "--files-from=-", stdin=names), 0, b"b c: ok\na: ok\n")
        self.expect(unshade("verify", "--files-from=-", "a", stdin=b"new\nline\0-\0"), 0,
                    b"a: ok\nnew\\x0aline: ok\n./-: ok\n")
        self.expect(unshade("dis", "--files-from=-"), 0, b"")

    def test_every_command_for_many_files_takes_one(self):
        for command in "info", "dis", "reflect", "part list", "part show PSV0", "scan":
            self.expect(unshade(*command.split(), "--files-from=-", stdin=b"a\nb c"), 0,
                        unshade(*command.split(), "a", "b c").stdout)
        self.write("a", UNSIGNED)
        self.expect(unshade("sign", "--in-place", "--files-from=-", stdin=b"a\n"), 0, b"")
        self.assertEqual(Path("a").read_bytes(), SIGNED)

    def test_a_long_list_is_streamed(self):
        lines = b"a" + b"\n" * 300000
        with start("verify", "--files-from=-", stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                   stderr=subprocess.PIPE) as process:
            process.stdin.write(b"absent\n" + lines)
            process.stdin.flush()
            self.assertIn(b"absent", process.stderr.readline())
            self.assertEqual(process.communicate(lines)[0].count(b"a: ok\n"), 2)

    def test_a_bad_list_is_named(self):
        for names, words in [("a\n".encode("utf-16")[:-1], b": .*not valid UTF-16"),
                             (SIGNED, b":1:1: this is a shader"), (b"x" * 200000, b":1:1: the line is too"),
                             (b"\n" * 5000 + b"a\0", b":5001:1: a NUL")]:
            self.write("list", names)
            self.expect(unshade("info", "--files-from=list"), 1, b"", b"unshade: list%s[^\n]*\n" % words)
        self.expect(unshade("info", "--files-from=no"), 1, b"", b"unshade: no: cannot open[^\n]*\n")
        for wrong in ("info - --files-from=-", "sign --files-from=- -o x", "part --files-from=-",
                      "part get PSV0 --files-from=- -o x", "dis --files-from=list -o list",
                      "source --files-from=- -o x"):
            self.expect(unshade(*wrong.split()), 2, b"", b"unshade: .*Try.*")


class Progress(InScratchFolder):
    def slowly(self, run):
        """The first input arrives late enough to make the run a long one."""
        def feed():
            with open("gate", "wb") as gate:
                time.sleep(1.1)
                gate.write(SIGNED)
        os.mkfifo("gate")
        self.write("a", SIGNED)
        threading.Thread(target=feed, daemon=True).start()
        return run("verify", "--no-color", "gate", "a", "absent")

    def test_a_long_run_shows_a_line_and_wipes_it(self):
        self.assertRegex(self.slowly(on_terminal)[1],
                         rb"(?s)\Agate: ok\n1 file\r {6}\ra: ok\n.*\nunshade: 1 of 3 files refused\n\Z")

    def test_only_a_terminal_gets_it(self):
        self.assertNotIn(b"\r", self.slowly(unshade).stderr)

    def test_a_short_run_has_none(self):
        self.assertNotIn(b"\r", on_terminal("verify", DXIL, DXIL)[1])


class OutputFolder(InScratchFolder):
    def test_the_layout_is_mirrored(self):
        for name in "d/a", "d/x/y/b", "e/c":
            self.write(name, SPIRV.read_bytes())
        self.write("d/cut", module(b"main", nops=30000) + b"\0\0\7\0")
        self.expect(unshade("dis", "d", "e/c", "-", "-o", "new/out/", stdin=SPIRV.read_bytes()), 1, b"",
                    b"unshade: d/cut: [^\n]*\nunshade: 1 of 5 files refused\n")
        self.assertEqual(tree("new/out"),
                         dict.fromkeys(["a.txt", "x/y/b.txt", "c.txt", "stdin.txt"], LISTING))
        self.assertEqual(on_terminal("dis", "e/c", "-o", "e"), (0, b""))
        self.assertEqual(Path("e/c.txt").read_bytes(), LISTING)

    def test_names_stay_inside(self):
        whole = self.write("d/a", SPIRV.read_bytes()).resolve()
        os.mkdir("work")
        names = b"../d/./a\n" + bytes(whole)
        self.expect(unshade("dis", "--files-from=-", "-o", "out/", stdin=names, cwd="work"), 0, b"")
        self.assertEqual(set(tree(".")), {"d/a", "work/out/d/a.txt", f"work/out{whole}.txt"})

    def test_inputs_of_one_name_are_numbered_in_order(self):
        inputs = {"p/a": "a.txt", "q/a.2": "a.2.txt", "r/a": "a.2.2.txt", "s/A": "A.3.txt"}
        for name in inputs:
            self.write(name, module(name.encode()))
        self.expect(unshade("dis", "-j4", *inputs, "-o", "out/"), 0, b"", b"([^\n]*: numbered[^\n]*\n){2}")
        self.assertEqual(tree("out"), {out: unshade("dis", name).stdout for name, out in inputs.items()})

    def test_the_output_is_not_read_and_no_shader_is_replaced(self):
        self.write("d/a", SPIRV.read_bytes())
        for _ in range(2):
            self.expect(unshade("dis", "d", "-o", "d/out/"), 0, b"")
            self.assertEqual(tree("d/out"), {"a.txt": LISTING})
        self.expect(unshade("dis", "d", "-o", "d"), 1, b"", b"unshade: d: not read: [^\n]*\n")
        self.write("d/a.txt", SIGNED)
        self.expect(unshade("dis", "d/a", "-o", "d"), 1, b"", b"unshade: d/a.txt: not replaced[^\n]*\n")
        self.assertEqual(Path("d/a.txt").read_bytes(), SIGNED)

    def test_a_failed_write_leaves_the_old_file(self):
        self.write("a", SIGNED)
        self.write("out/a.txt", b"old")
        done = unshade("dis", "a", "-o", "out",
                       preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)))
        self.expect(done, 1, b"", b"unshade: out/a.txt: cannot write[^\n]*\n")
        self.assertEqual(tree("out"), {"a.txt": b"old"})
        self.expect(unshade("dis", "a", "-o", "a/"), 1, b"", b"unshade: a/: cannot create[^\n]*\n")

    def test_an_interrupt_leaves_only_whole_files(self):
        self.write("a", SPIRV.read_bytes())
        self.write("list", b"a\n" * 1000000)
        with start("dis", "-j4", "--files-from=list", "-o", "out/", stderr=subprocess.DEVNULL) as process:
            while process.poll() is None and not Path("out/a.50.txt").exists():
                time.sleep(0.001)
            process.terminate()
        self.assertEqual(process.returncode, -signal.SIGTERM)
        self.assertEqual({(name[0], data) for name, data in tree("out").items()}, {("a", LISTING)})


class Summary(InScratchFolder):
    def test_it_adds_up_what_info_says(self):
        inputs = ["--skip-foreign", FIXTURES / "spirv", FIXTURES / "dxil", DXIL, "cut"]
        self.write("cut", SIGNED[:99])
        each = [json.loads(line) for line in unshade("info", "--json", *inputs).stdout.splitlines()]
        done = unshade("info", "--summary", "--json", "-j1", *inputs)
        self.expect(unshade("info", "--summary", "--json", "-j7", *inputs), 1, done.stdout, b".* refused\n")
        found = json.loads(done.stdout)
        distinct = {}
        for one in each:
            distinct.setdefault(Path(one["file"]).read_bytes(), {"file": one["file"], "size": one["size"]})
            one["debug"] = sum(section["size"] for section in one["sections"] if section["debug"])
        size = sum(one["size"] for one in each)
        self.assertEqual(found["shaders"], {"count": len(each), "size": size})
        self.assertEqual(found["duplicates"],
                         {"count": len(each) - len(distinct), "size": size - sum(map(len, distinct))})
        self.assertEqual(found["debug"]["size"], sum(one["debug"] for one in each))
        self.assertEqual(found["refused"], {"count": 1})
        self.assertEqual(found["largest"], sorted(distinct.values(), key=lambda one: -one["size"])[:10])
        for key, values in [("format", [one["format"] for one in each]),
                            ("version", [one["version"] for one in each if "version" in one]),
                            ("stage", [stage for one in each
                                       for stage in {entry["stage"] for entry in one["entry_points"]}])]:
            self.assertEqual({row[key]: row["count"] for row in found[key + "s"]},
                             {value: values.count(value) for value in values})

    def test_tables(self):
        for name, entry in ("d/a\033", b"one"), ("d/b", b"two"), ("d/c", b"one"):
            self.write(name, module(entry))
        self.expect(unshade("info", "--summary", "d"), 0, rb"""Total       Files  Bytes
Shaders         3    336
Duplicates      1    112
Debug data      0      0
Refused         0

Format  Shaders  Bytes  Debug bytes
SPIR-V        3    336            0

Format  Version  Shaders  Bytes  Debug bytes
SPIR-V  1.0            3    336            0

Stage    Shaders
compute        3

Bytes  Largest
  112  d/a\x1b
  112  d/b
""")
