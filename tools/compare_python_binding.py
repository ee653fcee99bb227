#!/usr/bin/env python3
"""Checks that the Python binding gives what the program gives, on every shader in some folders.

It also checks each record's attributes against its JSON, and so checks the schemas too.
"""
from __future__ import annotations

import argparse
import json
import subprocess
import sys
import tempfile
import warnings
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any

import unshade
from unshade._record import Record

Json = dict[str, Any]

# The program's command, and the method that gives the same record.
RECORDS: dict[str, Callable[[unshade.Shader], Record]] = {
    "reflect": unshade.Shader.reflect, "info": unshade.Shader.info, "stats": unshade.Shader.stats,
    "lines": unshade.Shader.lines, "source": unshade.Shader.sources, "part list": unshade.Shader.parts,
    "verify": unshade.Shader.verify,
}
TEXTS: dict[str, Callable[[unshade.Shader], str]] = {
    "dis": unshade.Shader.list,
    "dis --annotate --source": partial(unshade.Shader.list, annotate=True, source=True),
}


def attribute_faults(value: object, expected: Any, path: str) -> Iterator[str]:
    if isinstance(value, Record):
        names = {name.removesuffix("_"): name for name in value._attributes}
        yield from (f"{path}.{key} is not in the schema" for key in expected.keys() - names.keys())
        for key, name in names.items():
            yield from attribute_faults(getattr(value, name), expected.get(key), f"{path}.{key}")
    elif isinstance(value, tuple) and len(value) == len(expected):
        for index, pair in enumerate(zip(value, expected)):
            yield from attribute_faults(*pair, f"{path}[{index}]")
    elif (dict(value) if isinstance(value, Mapping) else value) != expected and str(value) != expected:
        yield f"{path} is {value!r}, and not {expected!r}"


def shaders_of(path: Path) -> Iterator[unshade.Shader]:
    """Those that open. An effect's or a library's container is not among them."""
    try:
        archive = unshade.open_archive(path)
    except unshade.Error:
        return
    for index in range(len(archive)):
        try:
            yield archive[index]
        except unshade.Error:
            continue


def unless_refused(verb: Callable[[unshade.Shader], Any], shader: unshade.Shader) -> Any:
    try:
        return verb(shader)
    except unshade.Error:
        return None


class Comparison:
    def __init__(self, program: Path, files: list[Path]) -> None:
        self.program, self.files = program, files
        self.counts: Counter[str] = Counter()

    def run(self, command: str, *more: str | Path, files: list[Path]) -> bytes:
        return subprocess.run([self.program, *command.split(), *more, *files], capture_output=True).stdout

    def printed(self, command: str) -> dict[str, list[Json]]:
        by_file = defaultdict(list)
        for record in map(json.loads, self.run(command, "--json", files=self.files).splitlines()):
            by_file[record.pop("file")].append(record)
        return by_file

    def records(self, command: str) -> Iterator[str]:
        printed = self.printed(command)
        for path in self.files:
            shaders = list(shaders_of(path))
            has_members = len(shaders) != 1 or shaders[0].member
            expected = [record for record in printed[str(path)]
                        if record.get("ok", True) and ("member" in record or not has_members)]
            results = [result for shader in shaders if (result := unless_refused(RECORDS[command], shader))]
            self.counts[command] += len(results)
            if len(results) != len(expected):
                yield f"{path}: {command} gives {len(results)} records, and the program {len(expected)}"
            for result, record in zip(results, expected):
                # Attributes go first, since those of a reflection are then read without its JSON.
                if command != "lines" or len(record["instructions"]) < 100:
                    yield from attribute_faults(result, record, f"{path}: {command}")
                if result.to_dict() != record:
                    yield f"{path}: {command} differs"

    def finds(self) -> Iterator[str]:
        printed = self.printed("scan")
        for path in self.files:
            found = [find.to_dict() for find in unshade.scan(path)]
            self.counts["scan"] += len(found)
            if found != printed[str(path)]:
                yield f"{path}: scan differs"

    def listing(self, command: str, path: Path, folder: Path) -> Iterator[str]:
        """Without a heading, the program writes each shader to a file of its own."""
        texts = [text.encode(errors="surrogateescape") for shader in shaders_of(path)
                 if (text := unless_refused(TEXTS[command], shader)) is not None]
        self.counts[command] += len(texts)
        written = [each.read_bytes() for each in folder.glob("*")]
        is_library = len(written) == 1 and texts and unshade.open_archive(path).kind == "library"
        # A library's functions follow its header in one file.
        if not (written[0].endswith(b"".join(texts)) if is_library else sorted(written) == sorted(texts)):
            yield f"{path}: {command} differs"

    def listings(self, command: str) -> Iterator[str]:
        with tempfile.TemporaryDirectory() as scratch:
            inputs, outputs = Path(scratch, "in"), Path(scratch, "out")
            for number, path in enumerate(self.files):
                (inputs / str(number)).mkdir(parents=True)
                (inputs / str(number) / path.name).write_bytes(path.read_bytes())
            self.run(command, "-o", f"{outputs}/", files=[inputs])
            for number, path in enumerate(self.files):
                yield from self.listing(command, path, outputs / str(number))

    def faults(self) -> Iterator[str]:
        for command in RECORDS:
            yield from self.records(command)
        for command in TEXTS:
            yield from self.listings(command)
        yield from self.finds()


def main() -> None:
    batch_size = 500
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take only every Nth file")
    arguments = parser.parse_args()
    files = sorted(path for folder in arguments.folders for path in folder.rglob("*")
                   if path.is_file() and path.suffix not in (".txt", ".json", ".tsv"))[::arguments.every]
    warnings.simplefilter("ignore", unshade.ShaderWarning)
    counts: Counter[str] = Counter()
    fault_count = 0
    for start in range(0, len(files), batch_size):
        comparison = Comparison(arguments.program, files[start:start + batch_size])
        for fault in comparison.faults():
            print(fault)
            fault_count += 1
        counts += comparison.counts
    print(f"{len(files)} files; " + ", ".join(f"{name}: {count}" for name, count in counts.items()))
    if fault_count or not counts["dis"]:
        sys.exit(f"{fault_count} differences" if fault_count else "no shaders were found")


if __name__ == "__main__":
    main()
