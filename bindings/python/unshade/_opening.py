"""From files and bytes to shaders."""
from __future__ import annotations

import json
import os
import sys
import threading
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, Union, overload

from ._files import UTF16_MARKS, Path, Source, load, read
from ._host import VERBS
from ._native import Handle, run
from ._shader import Shader
from .records import Find

OPEN = VERBS["open"]


class DebugFolder:
    """A folder of PDBs and reflection files. Make one for many shaders, so that it is read only once."""

    __module__ = "unshade"

    def __init__(self, path: Path) -> None:
        def fail(problem: OSError) -> None:
            raise problem

        paths = sorted(os.path.join(folder, name)
                       for folder, _, names in os.walk(path, onerror=fail) for name in names)
        self._handle = run(VERBS["open_debug_folder"], {"paths": paths}, Handle)
        self._lock = threading.Lock()


Debug = Union[Source, DebugFolder, None]


def find_debug_data(debug: Debug, max_input: int | None) -> dict[str, Any]:
    if isinstance(debug, (str, os.PathLike)) and os.path.isdir(debug):
        debug = DebugFolder(debug)
    if debug is None or isinstance(debug, DebugFolder):
        return {"debug_folder": debug}
    file = load(debug, None, max_input)
    return {"debug": file["data"], "debug_file": file["file"]}


def open_with(arguments: dict[str, Any]) -> Shader:
    folder = arguments.get("debug_folder")
    if folder is None:
        return run(OPEN, arguments, Shader)
    with folder._lock:
        return run(OPEN, {**arguments, "debug_folder": folder._handle}, Shader)


def open(source: Source, *, member: str | None = None, debug: Debug = None, whole: bool = False,
         name: str | None = None, max_input: int | None = None, max_memory: int | None = None,
         max_output: int | None = None) -> Shader:
    """Opens a shader from a path, or from a copy of any buffer's bytes.

    `member` chooses in a file that holds several, and `whole` opens an effect's or a library's own container.
    `debug` is a PDB or reflection file, or a folder of them. `name` is what messages call the file. The
    limits are in bytes, and hold for every call on the shader.
    """
    is_plain = member is None and debug is None and not (whole or max_memory or max_output)
    if is_plain and type(source) is bytes and not (name or max_input or source.startswith(UTF16_MARKS)):
        return run(OPEN, {"data": source}, Shader)
    return open_with({**load(source, name, max_input), **find_debug_data(debug, max_input), "member": member,
                      "whole": whole, "max_memory": max_memory, "max_output": max_output})


class Pass(NamedTuple):
    """One pass of an effect. It is incomplete if it also sets a shader that is not in the file."""

    name: str
    members: tuple[int, ...]
    incomplete: bool


class Archive(Sequence[Shader]):
    """The shaders of one file, by index or by name. Each is opened when it is asked for."""

    __module__ = "unshade"

    def __init__(self, handle: Handle, debug: dict[str, Any]) -> None:
        self._arguments = {"archive": handle, **debug}
        self._facts = json.loads(handle._facts)
        self._indexes = {member.get("name"): index for index, member in enumerate(self._facts["members"])}

    @property
    def kind(self) -> str:
        """One of arrays, effect, library and scanned; or shader, for a file that is just one."""
        kind: str = self._facts["kind"]
        return kind

    @property
    def names(self) -> tuple[str | None, ...]:
        """Each member's name. A file that is just one shader has none."""
        return tuple(member.get("name") for member in self._facts["members"])

    @property
    def passes(self) -> tuple[Pass, ...]:
        """An effect's passes, with the indexes of their shaders."""
        return tuple(Pass(each["name"], tuple(each["members"]), each["incomplete"])
                     for each in self._facts["passes"])

    def __len__(self) -> int:
        return len(self._facts["members"])

    def __iter__(self) -> Iterator[Shader]:
        return (self[index] for index in range(len(self)))

    def __contains__(self, name: object) -> bool:
        return name in self._indexes

    @overload
    def __getitem__(self, key: int | str) -> Shader: ...

    @overload
    def __getitem__(self, key: slice) -> tuple[Shader, ...]: ...

    def __getitem__(self, key: int | str | slice) -> Shader | tuple[Shader, ...]:
        if isinstance(key, slice):
            return tuple(self[index] for index in range(len(self))[key])
        index = self._indexes[key] if isinstance(key, str) else range(len(self))[key]
        return open_with({**self._arguments, "index": index})

    def __repr__(self) -> str:
        return f"<unshade.Archive kind={self.kind!r} of {len(self)} shaders>"


def open_archive(source: Source, *, debug: Debug = None, name: str | None = None,
                 max_input: int | None = None, max_memory: int | None = None,
                 max_output: int | None = None) -> Archive:
    """Opens any file as a sequence of shaders: an effect, a library, a C header, or just one shader."""
    arguments = {**load(source, name, max_input), "max_memory": max_memory, "max_output": max_output}
    return Archive(run(VERBS["open_archive"], arguments, Handle), find_debug_data(debug, max_input))


class FoundShader(Find):
    """A shader inside other data. unshade.open takes its `data`."""

    __slots__ = ("_bytes",)
    __module__ = "unshade"

    def __init__(self, record: dict[str, Any], data: bytes) -> None:
        super().__init__(record)
        self._bytes = data

    @property
    def data(self) -> bytes:
        return self._bytes

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._json(), self._bytes)


def scan(source: Source, *, max_input: int | None = None) -> tuple[FoundShader, ...]:
    """Finds the shaders inside any file, and inside its compressed streams. The file is read whole."""
    # Here the limit is on each shader, so a regular file may be of any size.
    is_regular = isinstance(source, (str, os.PathLike)) and os.path.isfile(source)
    whole = read(source, sys.maxsize if is_regular else max_input)
    lines, *found = run(VERBS["scan"], {"data": whole, "max_input": max_input}, list)
    return tuple(FoundShader(json.loads(line), data) for line, data in zip(lines.splitlines(), found))
