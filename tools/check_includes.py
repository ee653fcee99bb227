#!/usr/bin/env python3
"""Checks that includes run one way, by the table of rooms in docs/architecture.md."""
import argparse
import re
import sys
from pathlib import Path
from typing import Iterator

PUBLIC = "include/unshade"


def read_rooms(page: Path) -> dict[str, set[str]]:
    """Each folder, with those that it may include from."""
    table = page.read_text(encoding="utf-8").split("## Rooms")[1].split("\n## ")[0]
    rooms: dict[str, set[str]] = {}
    for folder, rule in re.findall(r"^\| `([\w/]+)` \|.*\|(.*)\|$", table, re.MULTILINE):
        named = {name if "/" in name else f"src/{name}" for name in re.findall(r"`(.+?)`", rule)}
        if not named <= rooms.keys() | {PUBLIC}:
            raise SystemExit(f"{page}: {folder} may only use rooms above it")
        rooms[folder] = {folder, PUBLIC} | (rooms.keys() - named if "All above" in rule else named)
    return {**rooms, PUBLIC: {PUBLIC}}


def faults(root: Path) -> Iterator[str]:
    rooms = read_rooms(root / "docs/architecture.md")

    def room_of(path: Path) -> str:
        return next((room for room in rooms if path.is_relative_to(root / room)), "")

    for path in sorted(path for top in ("include", "src", "cli", "examples")
                       for path in (root / top).rglob("*.[ch]")):
        room, shown = room_of(path), path.relative_to(root).as_posix()
        if not room:
            yield f"{shown}: is in no room of docs/architecture.md"
            continue
        for number, line in enumerate(path.read_text(encoding="utf-8").split("\n"), 1):
            for name in re.findall(r'^\s*#\s*include\s*["<](.+?)[">]', line):
                places = (folder / name for folder in (path.parent, root / "include", root / "src",
                                                       root / "cli"))
                header = next((place.resolve() for place in places if place.is_file()), None)
                if header and room_of(header) not in rooms[room]:
                    yield f"{shown}:{number}: {room} may not include {name}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--root", type=Path, default=Path(__file__).parent.parent, help="the source tree")
    sys.exit("\n".join(faults(parser.parse_args().root.resolve())) or None)


if __name__ == "__main__":
    main()
