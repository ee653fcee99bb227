#!/usr/bin/env python3
"""Writes the bindings' typed records, for Python and for TypeScript, from the JSON schemas in docs/."""
import argparse
import json
import keyword
import sys
import textwrap
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Iterator

ROOT = Path(__file__).resolve().parent.parent
SCHEMAS = ("reflection.schema.json", "records.schema.json")
NOTICE = "Written by tools/generate_records.py from the schemas in docs/. Do not edit."
WIDTH = 110
# In Python, these have a NumPy dtype.
BUFFERS = {"Resource", "PushConstants", "HeapAccess", "PointerTarget"}
# The bindings leave this key out of a record that is about one shader.
ROOT_ONLY_KEY = "file"

Node = dict[str, Any]


@dataclass(frozen=True)
class Type:
    python: str
    typescript: str
    decoder: str = ""  # What makes the attribute from the JSON value, if they differ.


@dataclass(frozen=True)
class Key:
    name: str
    type: Type
    is_required: bool
    description: str

    @property
    def attribute(self) -> str:
        return self.name + "_" * keyword.iskeyword(self.name)


@dataclass(frozen=True)
class Record:
    name: str
    description: str
    keys: list[Key]

    @property
    def base(self) -> str:
        return "Block" if self.name in BUFFERS else "Record"


# A number that JSON cannot hold is a string there.
SCALARS = {
    ("string",): Type("str", "string"),
    ("boolean",): Type("bool", "boolean"),
    ("boolean", "null"): Type("bool | None", "boolean | null"),
    ("integer",): Type("int", "number"),
    ("integer", "string"): Type("int", "number | string", "int"),
    ("number", "string"): Type("float", "number | string", "float"),
    ("boolean", "number", "string"): Type("bool | int | float", "boolean | number | string", "as_number"),
}


class Schemas:
    def __init__(self, folder: Path) -> None:
        self.files = {name: json.loads((folder / name).read_text(encoding="utf-8")) for name in SCHEMAS}
        self.objects = [(SCHEMAS[0], "reflection", self.files[SCHEMAS[0]])]
        self.objects += [(file, name, node) for file, schema in self.files.items()
                         for name, node in schema["$defs"].items() if "properties" in node]
        self.names = {id(node): name.title().replace("_", "") for _, name, node in self.objects}
        if len(set(self.names.values())) < len(self.names):
            raise SystemExit("two records have one name")

    def follow(self, file: str, node: Node) -> Iterator[tuple[str, Node]]:
        """The node, and then each that it refers to."""
        yield file, node
        if "$ref" in node:
            other, pointer = node["$ref"].split("#")
            target = self.files[other or file]
            for step in pointer.split("/")[1:]:
                target = target[step]
            yield from self.follow(other or file, target)

    def type_of(self, file: str, node: Node) -> Type:
        *_, (file, node) = self.follow(file, node)
        if id(node) in self.names:
            name = self.names[id(node)]
            return Type(name, name, name)
        if "enum" in node:
            values = [json.dumps(value) for value in node["enum"]]
            return Type(f"Literal[{', '.join(values)}]", " | ".join(values))
        if "const" in node:
            return Type(type(node["const"]).__name__, json.dumps(node["const"]))
        if node["type"] == "array":
            item = self.type_of(file, node["items"])
            element = f"({item.typescript})" if "|" in item.typescript else item.typescript
            return Type(f"tuple[{item.python}, ...]", f"{element}[]", f"[{item.decoder}]")
        if node["type"] == "object":
            item = self.type_of(file, node["additionalProperties"])
            return Type(f"Mapping[str, {item.python}]", f"Record<string, {item.typescript}>", "as_mapping")
        return SCALARS[tuple(node["type"]) if isinstance(node["type"], list) else (node["type"],)]

    def key(self, file: str, owner: Node, name: str) -> Key:
        node = owner["properties"][name]
        descriptions = (each["description"] for _, each in self.follow(file, node) if "description" in each)
        return Key(name, self.type_of(file, node), name in owner.get("required", ()), next(descriptions, ""))

    def records(self) -> list[Record]:
        return [Record(self.names[id(node)], node["description"],
                       [self.key(file, node, name) for name in node["properties"]
                        if name != ROOT_ONLY_KEY or "schema" not in node["properties"]])
                for file, _, node in self.objects]


def wrap(text: str, indent: str, later: str = "") -> list[str]:
    return textwrap.wrap(text, WIDTH, initial_indent=indent, subsequent_indent=indent + later,
                         break_on_hyphens=False, break_long_words=False)


def docstring(text: str, indent: str) -> list[str]:
    return wrap(f'"""{text}"""', indent)


def python_classes(records: list[Record]) -> Iterator[str]:
    yield f"# {NOTICE}"
    yield '"""The classes of the results. Each attribute is the JSON key of that name, or None."""'
    yield "from ._block import Block"
    yield "from ._record import Record, as_mapping, as_number, describe"
    for record in records:
        yield from ("", "", f"class {record.name}({record.base}):", *docstring(record.description, "    "))
        yield "    __slots__ = ()"
    yield from ("", "")
    for record in records:
        keys = [f"{key.attribute}={key.type.decoder or None}" for key in record.keys]
        yield from wrap(f"describe({', '.join([record.name, *keys])})", "", " " * len("describe("))


def python_stubs(records: list[Record]) -> Iterator[str]:
    yield f"# {NOTICE}"
    yield from ("from collections.abc import Mapping", "from typing import Literal", "")
    yield "from ._block import Block as Block"
    yield "from ._record import Record as Record"
    for record in records:
        yield from ("", f"class {record.name}({record.base}):", *docstring(record.description, "    "))
        for key in record.keys:
            yield "    @property"
            yield f"    def {key.attribute}(self) -> {key.type.python}{'' if key.is_required else ' | None'}:"
            yield from docstring(key.description, " " * 8) if key.description else [" " * 8 + "..."]


def typescript(records: list[Record]) -> Iterator[str]:
    yield f"// {NOTICE}"
    for record in records:
        yield from ("", *wrap(f"/** {record.description} */", "", " * "))
        yield f"export interface {record.name} {{"
        for key in record.keys:
            yield from wrap(f"/** {key.description} */", "  ", " * ") if key.description else ()
            yield f"  {key.name}{'' if key.is_required else '?'}: {key.type.typescript};"
        yield "}"


OUTPUTS = {
    "bindings/python/unshade/records.py": python_classes,
    "bindings/python/unshade/records.pyi": python_stubs,
    "bindings/js/records.d.ts": typescript,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if a file is stale")
    parser.add_argument("--root", type=Path, default=ROOT, help="the source tree")
    arguments = parser.parse_args()
    records = Schemas(arguments.root / "docs").records()
    stale = []
    for name, write in OUTPUTS.items():
        path, text = arguments.root / name, "".join(line + "\n" for line in write(records))
        if not arguments.check:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text.encode())
        elif not path.exists() or path.read_text(encoding="utf-8") != text:
            stale.append(f"{name} is stale; run tools/generate_records.py")
    sys.exit("\n".join(stale) or None)


if __name__ == "__main__":
    main()
