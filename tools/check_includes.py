#!/usr/bin/env python3
"""Checks that includes run one way, by the table of folders in docs/architecture.md."""
import argparse
import re
import sys
from pathlib import Path
from typing import Iterator

PUBLIC = "include/unshade"


def read_folders(page: Path) -> dict[str, set[str]]:
    """Each folder, with those that it may include from."""
    table = page.read_text(encoding="utf-8").split("## Folders")[1].split("\n## ")[0]
    folders: dict[str, set[str]] = {}
    for folder, rule in re.findall(r"^\| `([\w/]+)` \|.*\|(.*)\|$", table, re.MULTILINE):
        named = {name if "/" in name else f"src/{name}" for name in re.findall(r"`(.+?)`", rule)}
        if not named <= folders.keys() | {PUBLIC}:
            raise SystemExit(f"{page}: {folder} may only use folders above it")
        folders[folder] = {folder, PUBLIC} | (folders.keys() - named if "All above" in rule else named)
    return {**folders, PUBLIC: {PUBLIC}}


def faults(root: Path) -> Iterator[str]:
    folders = read_folders(root / "docs/architecture.md")

    def folder_of(path: Path) -> str:
        return next((room for room in folders if path.is_relative_to(root / room)), "")

    for path in sorted(path for top in ("include", "src", "bindings", "cli", "examples")
                       for path in (root / top).rglob("*.[ch]")):
        room, shown = folder_of(path), path.relative_to(root).as_posix()
        if not room:
            yield f"{shown}: is in no folder of docs/architecture.md"
            continue
        for number, line in enumerate(path.read_text(encoding="utf-8").split("\n"), 1):
            for name in re.findall(r'^\s*#\s*include\s*["<](.+?)[">]', line):
                places = (folder / name for folder in (path.parent, root / "include", root / "src",
                                                       root / "cli", root / "bindings/bridge"))
                header = next((place.resolve() for place in places if place.is_file()), None)
                if header and folder_of(header) not in folders[room]:
                    yield f"{shown}:{number}: {room} may not include {name}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--root", type=Path, default=Path(__file__).parent.parent, help="the source tree")
    sys.exit("\n".join(faults(parser.parse_args().root.resolve())) or None)


if __name__ == "__main__":
    main()
