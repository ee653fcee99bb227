"""Inputs and a scratch folder for the program's tests."""
import json
import os
import pty
import struct
import subprocess
import tempfile
import tty
import unittest
from pathlib import Path

from support import FIXTURES, command_line

SPIRV = FIXTURES / "spirv/link_textured_vs.spv"
LISTING = (FIXTURES / "spirv/link_textured_vs.spv.txt").read_bytes()
DXIL = FIXTURES / "dxil/cs_atomics.opt.dxil"
ROOTED = FIXTURES / "dxil/rootsig_volatility_flags.opt.dxil"
SIGNED = DXIL.read_bytes()
UNSIGNED = SIGNED[:4] + bytes(16) + SIGNED[20:]


def instruction(opcode, *words, string=None):
    operands = struct.pack(f"<{len(words)}I", *words)
    if string is not None:
        operands += string + bytes(4 - len(string) % 4)
    return struct.pack("<HH", opcode, 1 + len(operands) // 4) + operands


def module(*names, nops=0):
    """A SPIR-V module with one compute entry point for each name."""
    return b"".join([
        struct.pack("<5I", 0x07230203, 0x10000, 0, 5, 0), instruction(17, 1), instruction(14, 0, 1),
        *(instruction(15, 5, 3, string=name) for name in names),
        instruction(19, 1), instruction(33, 2, 1), instruction(54, 1, 3, 0, 2), instruction(248, 4),
        instruction(0) * nops, instruction(253), instruction(56)])


def compute_shader(notes, types, code=b"", bound=1 << 20):
    """A compute shader. Id 5 is a float."""
    return b"".join([
        struct.pack("<5I", 0x07230203, 0x10000, 0, bound, 0), instruction(17, 1), instruction(14, 0, 1),
        instruction(15, 5, 3, string=b"main"), notes, instruction(19, 1), instruction(33, 2, 1),
        instruction(22, 5, 32), types, instruction(54, 1, 3, 0, 2), instruction(248, 4), code,
        instruction(253), instruction(56)])


def nested_structs(depth, width, name=None):
    """A uniform block, whose structs each hold `width` of the one before."""
    top = 9 + depth
    structs = (instruction(30, 10 + i, *[9 + i if i else 5] * width) for i in range(depth))
    members = [(10 + i, member) for i in range(depth) for member in range(width)]
    names = (instruction(6, *member, string=name) for member in members if name)
    offsets = (instruction(72, *member, 35, 0) for member in members)
    notes = instruction(71, top, 2) + instruction(71, 7, 34, 0) + instruction(71, 7, 33, 0)
    variable = instruction(32, 6, 2, top) + instruction(59, 6, 7, 2)
    return compute_shader(b"".join([*names, notes, *offsets]), b"".join(structs) + variable, bound=top + 1)


def records(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def parts_of(container):
    """Names and bytes, in order."""
    offsets = struct.unpack_from(f"<{struct.unpack_from('<I', container, 28)[0]}I", container, 32)
    heads = ((at + 8, *struct.unpack_from("<4sI", container, at)) for at in offsets)
    return {name.decode(): container[at:at + size] for at, name, size in heads}


def start(*arguments, **options):
    return subprocess.Popen(command_line(*arguments), **options)


def on_terminal(*arguments, **environment):
    """Gives the exit status, and what the program shows on a pseudo-terminal."""
    ours, theirs = pty.openpty()
    tty.setraw(theirs)
    environment = {**os.environ, "NO_COLOR": "", "TERM": "xterm", **environment}
    with start(*arguments, stdout=theirs, stderr=theirs, env=environment) as process:
        os.close(theirs)
        shown = b""
        try:
            while piece := os.read(ours, 65536):
                shown += piece
        except OSError:  # Linux's way to say that the other end has closed.
            pass
    os.close(ours)
    return process.returncode, shown


class InScratchFolder(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(folder.name)

    def write(self, name, data):
        path = Path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
        return path

    def expect(self, done, status, stdout=None, stderr=b""):
        """`stderr` is a pattern for all of it."""
        self.assertEqual(done.returncode, status, done.stderr)
        self.assertRegex(done.stderr, rb"(?s)\A" + stderr + rb"\Z")
        if stdout is not None:
            self.assertEqual(done.stdout, stdout)
