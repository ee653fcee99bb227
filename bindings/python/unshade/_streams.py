"""What the bridge asks of its host: compression, and files.

Each request is a generator. It yields None for the next piece of its input, which is empty at the end, and
bytes for a piece of its output. Last it yields its answer, and how many of the bytes it left unread.
"""
from __future__ import annotations

import importlib
import os
import sys
import zlib
from collections.abc import Callable, Generator
from functools import partial
from typing import Union

from ._errors import Error
from ._files import read_file, without_utf16

Steps = Generator[Union[None, bytes, tuple[int, int]], bytes, None]

FAILED, DONE, UNSUPPORTED = range(3)
LARGEST_OUTPUT = 1 << 20
GZIP_WINDOW_BITS = zlib.MAX_WBITS + 16
PAGE_LEVEL = 4
ZSTD_MODULE = "compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd"


def inflate(window_bits: int) -> Steps:
    stream = zlib.decompressobj(window_bits)
    while not stream.eof:
        packed = stream.unconsumed_tail or (yield None)
        try:
            piece = stream.decompress(packed, LARGEST_OUTPUT)
        except zlib.error:
            break
        if not packed and not piece:
            break
        yield piece
    yield (DONE, len(stream.unused_data)) if stream.eof else (FAILED, len(stream.unconsumed_tail))


def unpack_zstd() -> Steps:
    try:
        zstd = importlib.import_module(ZSTD_MODULE)
    except ImportError:
        yield UNSUPPORTED, sys.maxsize
        return
    stream, packed = zstd.ZstdDecompressor(), b""
    while not stream.eof:
        packed = (yield None) if stream.needs_input else b""
        if stream.needs_input and not packed:
            break
        try:
            piece = stream.decompress(packed, LARGEST_OUTPUT)
        except zstd.ZstdError:
            break
        yield piece
    yield (DONE, len(stream.unused_data)) if stream.eof else (FAILED, len(packed))


def deflate() -> Steps:
    stream = zlib.compressobj(PAGE_LEVEL)
    while piece := (yield None):
        yield stream.compress(piece)
    yield stream.flush()
    yield DONE, 0


def read_regular_file() -> Steps:
    path = b""
    while piece := (yield None):
        path += piece
    name = path.decode(errors="surrogateescape")
    try:
        data = without_utf16(read_file(name, None), name) if os.path.isfile(name) else None
    except (OSError, Error):
        data = None
    yield data or b""
    yield FAILED if data is None else DONE, 0


# In the order of bridge_request.
REQUESTS: tuple[Callable[[], Steps], ...] = (
    partial(inflate, zlib.MAX_WBITS), partial(inflate, GZIP_WINDOW_BITS), unpack_zstd, deflate,
    read_regular_file)
