"""One shader, and the verbs that work on it.

A method's parameters are named as the bridge's options are, so it hands over its locals.
"""
from __future__ import annotations

import html
import json
from collections.abc import Callable, Iterable, Mapping
from functools import wraps
from typing import Any, TypeVar, Union, cast

from ._files import Buffer, Path
from ._host import VERBS
from ._native import Handle, run, view
from ._record import run_for_record
from .records import Info, Lines, Parts, Reflection, Sources, Stats, Verdict

Specializations = Union[Mapping[int, Union[bool, int, float]], None]
Moves = Union[Mapping[str, Union[str, int]], Iterable[str], None]
Method = TypeVar("Method", bound=Callable[..., Any])


def with_quick_default(method: Method) -> Method:
    """Filling in many defaults costs as much as listing a small shader, so a plain call goes around them."""
    verb = VERBS[method.__name__]

    @wraps(method)
    def call(self: Shader, **options: Any) -> Any:
        return method(self, **options) if options else run(verb, {"self": self}, str)

    return cast(Method, call)


class Shader(Handle):
    """An opened shader, from unshade.open. It never changes, so threads may share it.

    An edit gives the bytes of a new shader. `force` turns an edit's refusal of a damaged original, or of an
    inconsistent or lossy result, into a warning.
    """

    __slots__ = ()
    __module__ = "unshade"

    @property
    def format(self) -> str:
        """One of spirv, dxil, dxbc and d3d9; or unknown, for a wrapper that holds no shader."""
        name: str = json.loads(self._facts)["format"]
        return name

    @property
    def file(self) -> str | None:
        """The path or name that it was opened with."""
        name: str | None = json.loads(self._facts).get("file")
        return name

    @property
    def member(self) -> str | None:
        """Which shader it is, in a file that holds several."""
        name: str | None = json.loads(self._facts).get("member")
        return name

    def __bytes__(self) -> bytes:
        """The shader itself, without any wrapper, to hand to a driver."""
        return run(VERBS["data"], locals(), bytes)

    def __repr__(self) -> str:
        facts = " ".join(f"{key}={value!r}" for key, value in json.loads(self._facts).items())
        return f"<unshade.Shader {facts}>"

    def _repr_html_(self) -> str:
        """Jupyter shows the page in a frame, which keeps its scripts and styles from the notebook's."""
        return (f'<iframe title="Shader" srcdoc="{html.escape(self.report())}" '
                'sandbox="allow-scripts allow-downloads" '
                'style="width: 100%; height: 40em; border: 0; resize: vertical"></iframe>')

    # ---- Reading ----

    @with_quick_default
    def list(self, *, annotate: bool = False, source: bool = False, source_dir: Path | None = None,
             offsets: bool = False, color: bool = False, escape_controls: bool = False,
             no_indent: bool = False, no_header: bool = False, raw_id: bool = False,
             nested_indent: bool = False, reorder_blocks: bool = False, comment: bool = False,
             handle_unknown_opcodes: bool = False, decimal_floats: bool = False, exact: bool = False) -> str:
        """The listing that the format's reference tool prints, with the options of `unshade dis`."""
        return run(VERBS["list"], locals(), str)

    def cfg(self, *, function: str | None = None, no_code: bool = False, annotate: bool = False,
            source: bool = False, source_dir: Path | None = None) -> str:
        """The control flow, as a Graphviz DOT graph."""
        return run(VERBS["cfg"], locals(), str)

    def reflect(self, *, specialize: Specializations = None, skip_uses: bool = False) -> Reflection:
        """What it binds, its inputs and outputs, and its buffers' layouts. `skip_uses` reads no DXIL code."""
        return view(Reflection, run(VERBS["open_reflection"], locals(), Handle))

    def info(self) -> Info:
        """Its version, producer and entry points, and what its bytes are spent on."""
        return run_for_record("info", locals(), Info)

    def verify(self, *, quick: bool = False) -> Verdict:
        """Raises Error unless it is well formed. `quick` checks only a container's directory and digest."""
        return run_for_record("verify", locals(), Verdict)

    def lines(self, *, at: int | str | None = None) -> Lines:
        """Each instruction with its source position, or the one at 12, "main:12" or "0x1c4"."""
        at = None if at is None else str(at)
        return run_for_record("lines", locals(), Lines)

    def stats(self) -> Stats:
        """Its instructions by operation and by class."""
        return run_for_record("stats", locals(), Stats)

    def sources(self) -> Sources:
        """The embedded source files, and how the compiler was run."""
        return run_for_record("sources", locals(), Sources)

    def source_texts(self) -> tuple[bytes, ...]:
        """The contents of each of `sources().files`."""
        return tuple(run(VERBS["sources"], locals(), list)[1:])

    def report(self, *, specialize: Specializations = None, source_dir: Path | None = None) -> str:
        """One HTML page that shows it, and needs no other file."""
        return run(VERBS["report"], locals(), str)

    # ---- A container's parts ----

    def parts(self) -> Parts:
        """Each part's name, place and purpose."""
        return run_for_record("parts", locals(), Parts)

    def show_part(self, name: str) -> dict[str, Any]:
        """What a part holds, as `unshade part show --json` prints it. Each kind of part has its own keys."""
        contents: dict[str, Any] = json.loads(run(VERBS["show_part"], locals(), bytes))
        return contents

    def get_part(self, name: str) -> bytes:
        """A part's bytes."""
        return run(VERBS["get_part"], locals(), bytes)

    def set_part(self, name: str, data: Buffer, *, force: bool = False) -> bytes:
        """The signed container with this part replaced or added."""
        return run(VERBS["set_part"], locals(), bytes)

    def remove_part(self, name: str, *, force: bool = False) -> bytes:
        """The signed container without this part."""
        return run(VERBS["remove_part"], locals(), bytes)

    # ---- Editing ----

    def strip(self, *, debug: bool = False, keep_names: bool = False, reflection: bool = False,
              root_signature: bool = False, private: bool = False, all: bool = False,
              force: bool = False) -> bytes:
        """The shader without what is named. With nothing named, that is debug data."""
        return run(VERBS["strip"], locals(), bytes)

    def rebind(self, move: Moves = None, *, move_input: Moves = None, move_output: Moves = None,
               force: bool = False) -> bytes:
        """The shader with bindings or locations moved, as in {"albedo": "1:4", "t*": "+16"}."""
        return run(VERBS["rebind"], locals(), bytes)

    def specialize(self, specialize: Specializations = None, *, force: bool = False) -> bytes:
        """The SPIR-V module with each specialization constant fixed, at this value or at its default."""
        return run(VERBS["specialize"], locals(), bytes)

    def sign(self, *, force: bool = False) -> bytes:
        """The container with its digest set."""
        return run(VERBS["sign"], locals(), bytes)
