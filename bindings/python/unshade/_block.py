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
REGISTERS: dict[str | None, Any] = {"c": ("<f4", 4), "i": ("<i4", 4), "b": "<u4"}


class Block(Record):
    """A record of what may be a buffer."""

    __slots__ = ()

    def dtype(self, length: int = 0) -> Any:
        """The layout as a numpy.dtype, in which a runtime array has `length` elements.

        For a structured buffer it is that of one element. Where there is padding between an array's elements
        or a matrix's vectors, each is a struct with the one field "value".
        """
        node = self._json()
        if "type_kind" not in node or node["type_kind"] == "struct" and not node.get("members"):
            name = node.get("name", "this resource")
            raise Error(f"the shader has no record of the members of {name!a}", "not_found")
        layout = Layout(importlib.import_module("numpy"), length, node.get("register_class"))
        try:
            return layout.of(node, 0 if node.get("size") else node.get("stride", 0))
        except (ValueError, OverflowError, RecursionError) as problem:
            raise Error(f"NumPy cannot hold this layout: {problem}", "unsupported") from problem


class Layout:
    def __init__(self, numpy: Any, runtime_length: int, register_class: str | None) -> None:
        self.dtype = numpy.dtype
        self.runtime_length = runtime_length
        self.register_class = register_class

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
        """Direct3D 9's c registers hold floats, even for an int or a bool."""
        kind = "f" if self.register_class == "c" else KINDS.get(node["scalar"], "V")
        return self.dtype(f"<{kind}{node['width'] // 8}")

    def member(self, node: Node) -> Any:
        """Direct3D 9 drops a constant's unused last registers, and may give them to another constant."""
        whole = self.of(node)
        if "register_count" not in node:
            return whole
        registers = self.array(self.dtype(REGISTERS[self.register_class]), node["register_count"], None)
        return registers if whole.itemsize > registers.itemsize else whole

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
            yield name, self.member(first), first["offset"]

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
