"""A buffer's layout as a NumPy dtype."""
from __future__ import annotations

import importlib
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from ._errors import Error
from ._record import Record

Node = dict[str, Any]

# Other floats, such as bfloat, stay raw bytes.
KINDS = {"bool": "u", "uint": "u", "int": "i", "float": "f", "snorm": "f", "unorm": "f"}


class Block(Record):
    """A record of something that may be laid out in memory."""

    __slots__ = ()

    def dtype(self, length: int = 0) -> Any:
        """The layout as a numpy.dtype, in which a runtime array has `length` elements.

        For a structured buffer it is that of one element. Where there is padding between an array's elements
        or a matrix's vectors, each is a struct with the one field "value".
        """
        node = self._json()
        if "type_kind" not in node or node["type_kind"] == "struct" and not node.get("members"):
            raise Error(f"the shader has no record of the members of {node.get('name', 'this')!a}", "not_found")
        layout = Layout(importlib.import_module("numpy"), length)
        try:
            return layout.of(node, node.get("stride", 0) if "size" not in node or not node["size"] else 0)
        except (ValueError, OverflowError) as problem:
            raise Error(f"NumPy cannot hold this layout: {problem}", "unsupported") from problem


class Layout:
    def __init__(self, numpy: Any, runtime_length: int) -> None:
        self.dtype = numpy.dtype
        self.runtime_length = runtime_length

    def fields(self, fields: list[tuple[str, Any, int]], size: int) -> Any:
        """The last field may end in padding that the size does not count."""
        names, formats, offsets = ([field[i] for field in fields] for i in range(3))
        size = max([size, *(offset + each.itemsize for _, each, offset in fields)])
        return self.dtype({"names": names, "formats": formats, "offsets": offsets, "itemsize": size})

    def array(self, element: Any, length: int, stride: int | None) -> Any:
        """NumPy puts no room between an array's elements, so a struct has to hold it."""
        if stride is not None and stride != element.itemsize:
            if stride < element.itemsize:
                raise Error("an array's elements overlap", "unsupported")
            element = self.fields([("value", element, 0)], stride)
        return self.dtype((element.base, (length, *element.shape)))

    def scalar(self, node: Node) -> Any:
        return self.dtype(f"<{KINDS.get(node['scalar'], 'V')}{node['width'] // 8}")

    def members(self, members: list[Node]) -> Iterator[tuple[str, Any, int]]:
        """Bit fields that share a word are one field, since NumPy has none narrower than a byte."""
        if any("offset" not in member for member in members):
            raise Error("a struct's members have no offsets", "unsupported")
        taken: set[str] = set()
        for _, group in groupby(enumerate(members), lambda pair: (
                pair[1]["offset"], -1 if "bit_width" in pair[1] else pair[0])):
            numbered = list(group)
            first = numbered[0][1]
            name = "_".join(member.get("name") or f"member{index}" for index, member in numbered)
            name += "_bits" * ("bit_width" in first)
            while name in taken:
                name += "_"
            taken.add(name)
            yield name, self.of(first), first["offset"]

    def element(self, node: Node, size: int) -> Any:
        kind = node["type_kind"]
        if kind == "struct":
            return self.fields(list(self.members(node.get("members", []))), size)
        if kind == "pointer":
            return self.dtype("<u8")
        if kind == "scalar":
            return self.scalar(node)
        if kind == "vector":
            return self.array(self.scalar(node), node["columns"], None)
        if kind != "matrix":
            raise Error(f"{node['type']!a} has no layout in memory", "unsupported")
        count, length = (node["rows"], node["columns"])[::1 if node.get("major") == "row" else -1]
        return self.array(self.array(self.scalar(node), length, None), count, node.get("matrix_stride"))

    def of(self, node: Node, element_stride: int = 0) -> Any:
        dimensions = node.get("dimensions", [])
        size = dimensions[-1].get("stride", 0) if dimensions else element_stride or int(node.get("size", 0))
        result = self.element(node, size)
        for dimension in reversed(dimensions):
            result = self.array(result, dimension["length"] or self.runtime_length, dimension.get("stride"))
        return result
