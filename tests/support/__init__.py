"""What the program tests share."""
import os
import re
import struct
import subprocess
import tempfile
from pathlib import Path

FIXTURES = Path(__file__).resolve().parent.parent / "fixtures"


def command_line(*arguments):
    return [*os.environ.get("UNSHADE_EMULATOR", "").split(), os.environ["UNSHADE"], *map(str, arguments)]


def without_coverage():
    """The environment for a run whose limits or user would keep it from writing its coverage counts."""
    return {**os.environ, "LLVM_PROFILE_FILE": os.devnull}


def unshade(*arguments, stdin=b"", **options):
    """Runs the program under test, and gives its status and both outputs as bytes."""
    if "preexec_fn" in options:
        options["env"] = without_coverage()
    return subprocess.run(command_line(*arguments), input=stdin, capture_output=True, timeout=60, **options)


def command_names():
    return re.findall(r"(?m)^  (\w+)  ", unshade("--help").stdout.decode())


def assemble(text, *options):
    """The binary of a listing, in any format."""
    done = unshade("as", "-", "-o", "-", *options, stdin=text if isinstance(text, bytes) else text.encode())
    assert done.returncode == 0, done.stderr
    return done.stdout


def assemble_dxil(definitions):
    """A library with these types, globals and functions. Metadata from !90 on is taken."""
    return assemble(f"""target triple = "dxil-ms-dx"\n{definitions}
!dx.version = !{{!90}}\n!dx.valver = !{{!90}}\n!dx.shaderModel = !{{!91}}\n!dx.entryPoints = !{{!92}}
!90 = !{{i32 1, i32 3}}\n!91 = !{{!"lib", i32 6, i32 3}}\n!92 = !{{null, !"", null, null, null}}\n""")


def empty_dxbc():
    """An unsigned cs_5_0 container whose program only returns."""
    tokens = struct.pack("<7I", 0x50050, 7, 0x400009b, 8, 1, 1, 0x100003e)
    head = struct.pack("<4I4sI", 1, 44 + len(tokens), 1, 36, b"SHEX", len(tokens))
    return b"DXBC" + bytes(16) + head + tokens


def assemble_dxbc(listing, *options):
    with tempfile.TemporaryDirectory() as folder:
        original = Path(folder, "empty.dxbc")
        original.write_bytes(empty_dxbc())
        return assemble(listing, "--like", original, *options)
