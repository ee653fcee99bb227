"""The verbs that do not belong to one shader."""
from __future__ import annotations

import os
from collections.abc import Iterable
from typing import Union

from ._files import Buffer, Source, load
from ._host import VERBS
from ._native import run
from ._opening import open
from ._record import run_for_record
from ._shader import Shader, Specializations
from .records import Changes, Findings, Layout, Stats

AnyShader = Union[Shader, Source]
Names = Union[str, Iterable[str], None]


def opened(shaders: Iterable[AnyShader]) -> tuple[Shader, ...]:
    return tuple(shader if isinstance(shader, Shader) else open(shader) for shader in shaders)


def as_data(text: str | Buffer | os.PathLike[str]) -> Buffer | os.PathLike[str]:
    return text.encode(errors="surrogateescape") if isinstance(text, str) else text


def assemble(text: str | Buffer | os.PathLike[str], *, like: AnyShader | None = None,
             target_env: str | None = None, preserve_numeric_ids: bool = False, force: bool = False,
             max_input: int | None = None, max_memory: int | None = None,
             max_output: int | None = None) -> bytes:
    """Turns a listing, or a root signature's HLSL, into a binary. A str is the text; a file needs a Path.

    `like` is the container that the listing came from, for what a listing does not hold.
    """
    original = like if like is None or isinstance(like, Shader) else open(like, whole=True)
    return run(VERBS["assemble"], {**load(as_data(text), None, max_input), "like": original, "force": force,
                                   "target_env": target_env, "preserve_numeric_ids": preserve_numeric_ids,
                                   "max_memory": max_memory, "max_output": max_output}, bytes)


def check(*shaders: AnyShader, root_signature: str | Buffer | os.PathLike[str] | None = None,
          entry: Names = None, specialize: Specializations = None) -> Findings:
    """Whether the stages of one pipeline fit together. Faults are findings, and raise nothing.

    `root_signature` must cover the bindings. It is serialized, in a container, or HLSL; a file needs a Path.
    """
    arguments = {"shaders": opened(shaders), "entry": entry, "specialize": specialize}
    if root_signature is not None:
        file = load(as_data(root_signature), None, None)
        arguments.update(root_signature=file["data"], root_signature_file=file["file"])
    return run_for_record("check", arguments, Findings)


def layout(*shaders: AnyShader, used_only: bool = False, entry: Names = None,
           specialize: Specializations = None) -> Layout:
    """The stages' bindings merged: descriptor set layouts for Vulkan, or a root signature for Direct3D."""
    shaders = opened(shaders)
    return run_for_record("layout", locals(), Layout)


def header(*shaders: AnyShader, prefix: str | None = None, specialize: Specializations = None) -> str:
    """A header for C and C++, with a struct for each buffer, and constants for the bindings."""
    shaders = opened(shaders)
    return run(VERBS["header"], locals(), str)


def diff(old: AnyShader, new: AnyShader, *, code: bool = False,
         specialize: Specializations = None) -> Changes:
    """What changed in the interface, and whether that breaks a program. `code` adds `code_diff`."""
    return run_for_record("diff", {"shaders": opened([old, new]), "code": code, "specialize": specialize},
                          Changes)


def stats(*shaders: AnyShader) -> Stats:
    """The instructions of all the shaders, by operation and by class."""
    return run_for_record("total_stats", {"shaders": opened(shaders)}, Stats)
