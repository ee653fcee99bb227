#!/usr/bin/env python3
"""Writes the library as two files, unshade.c and unshade.h, which need no build options."""
import argparse
import textwrap
from collections import defaultdict
from pathlib import Path

from c_source import Library, Source, Token

EXTERNAL_PREFIXES = ("ush_", "ushi_")
PROLOGUE = """
#include "unshade.h"

#ifdef __GNUC__
/* In one file, a local may bear another file's name, and the headers' helpers need not all be called. */
#pragma GCC diagnostic ignored "-Wshadow"
#pragma GCC diagnostic ignored "-Wunused-function"
#pragma GCC diagnostic ignored "-Wunused-const-variable"
#endif

/* Tables cannot be static, since C lets no static array be declared before its length is known. */
#if defined(__GNUC__) && !defined(_WIN32) && !defined(__CYGWIN__)
#define USHI_TABLE extern __attribute__((visibility("hidden")))
#else
#define USHI_TABLE extern
#endif
"""

Edit = tuple[int, int, str]  # What takes the place of a range of a file's text.


def is_header(file: Source) -> bool:
    return file.path.suffix == ".h"


def meanings(declarers: list[Source], sights: dict[Source, set[Source]]) -> list[set[Source]]:
    """Groups the files that declare a name. Those that one file sees together mean the same by it."""
    groups = [{file} for file in declarers]
    for sight in sights.values() if len(groups) > 1 else ():
        seen = [group for group in groups if group & sight]
        if len(seen) > 1:
            groups = [group for group in groups if group not in seen] + [set().union(*seen)]
    return groups


class Renamer:
    """Where files mean different things by a name, it becomes `name__folder_file`."""

    def __init__(self, files: list[Source], public: list[Source]) -> None:
        self.files, self.public = files, set(public)
        self.sights = {file: {file, *file.headers} for file in files}
        self.uses: dict[str, dict[Source, list[Token]]] = defaultdict(lambda: defaultdict(list))
        self.spellings: dict[Token, str] = {}
        self.functions = {name.text for file in files for name in file.names if file.names[name]}
        declarers: dict[str, list[Source]] = defaultdict(list)
        for file in files:
            for token in file.uses:
                self.uses[token.text][file].append(token)
            # A source file's macros end with it, so they cannot collide.
            for name in {token.text for token in file.names}.union(file.own_macros * is_header(file)):
                declarers[name].append(file)
        for name in sorted(declarers):
            if not name.startswith(EXTERNAL_PREFIXES):
                self.separate(name, meanings(declarers[name], self.sights))

    def users(self, name: str, group: set[Source]) -> list[Source]:
        return [file for file in self.uses[name] if self.sights[file] & group]

    def tokens(self, name: str, group: set[Source]) -> list[Token]:
        return [token for file in self.users(name, group) for token in self.uses[name][file]]

    def must_keep(self, name: str, group: set[Source]) -> bool:
        return bool(group & self.public) or any(token.is_used and (token.is_literal or token.offset < 0)
                                                for token in self.tokens(name, group))

    def may_keep(self, name: str, group: set[Source], groups: list[set[Source]]) -> bool:
        if any(name in file.own_macros for file in group):
            return len(self.users(name, group)) == len(self.uses[name])
        if any(map(is_header, group)):
            return not any(is_header(file) for other in groups if other != group for file in other)
        # A one-word function, such as `index` or `remove`, may be in a header that only another file took.
        return len(groups) == 1 and ("_" in name or name not in self.functions)

    def separate(self, name: str, groups: list[set[Source]]) -> None:
        keepers = [group for group in groups if self.must_keep(name, group)]
        if len(keepers) > 1:
            paths = sorted(str(file.path) for group in keepers for file in group)
            raise SystemExit(f"Macros depend on the spelling of {name}, so rename it in one of these: "
                             + ", ".join(paths))
        for group in groups:
            if group not in keepers and (keepers or not self.may_keep(name, group, groups)):
                self.rename(name, group)

    def rename(self, name: str, group: set[Source]) -> None:
        path = min(group, key=self.files.index).path
        spelling = f"{name}__{path.parent.name}_{path.stem}"
        while spelling in self.uses:
            spelling += "_"
        self.uses[spelling] = {}
        for token in self.tokens(name, group):
            if not token.is_literal and self.spellings.setdefault(token, spelling) != spelling:
                raise SystemExit(f"{path}: a shared macro means another {name} in each file; pass it in")


def is_declaration_start(file: Source, index: int) -> bool:
    """A macro that defines functions ends with no semicolon, but a blank line follows it."""
    before, token = file.code[index - 1], file.code[index]
    return before.text in ";}" or (before.text == ")" and "\n\n" in file.text[before.offset:token.offset])


def hiding(file: Source, functions: set[str]) -> set[Edit]:
    """Edits that keep what the library's files share out of the reach of other code."""
    edits = set()
    for name in file.names:
        if name.text.startswith("ushi_") and name in file.code:
            is_function = name.text in functions
            start = end = file.code.index(name)
            while start and not is_declaration_start(file, start):
                start -= 1
            words = {token.text: token.offset for token in file.code[start:end]}
            if "extern" in words:
                edits.add((words["extern"], words["extern"] + 6, "static" if is_function else "USHI_TABLE"))
            elif is_function and not words.keys() & {"static", "typedef"}:
                edits.add((file.code[start].offset, file.code[start].offset, "static "))
    return edits


def section(file: Source, root: Path, renamer: Renamer) -> str:
    spellings = renamer.spellings
    edits = hiding(file, renamer.functions) | {(start, end, "") for start, end in file.include_lines}
    edits |= {(token.offset, token.offset + len(token.text), spellings[token])
              for token in file.tokens if token in spellings}
    text = file.text
    for start, end, replacement in sorted(edits, reverse=True):
        text = text[:start] + replacement + text[end:]
    if not is_header(file):
        defined = (token for token in file.tokens if token.text in file.own_macros)
        for name in sorted({spellings.get(token, token.text) for token in defined}):
            text += f"#undef {name}\n"
    title = f" {file.path.relative_to(root).as_posix()} "
    return f"\n/* {title:=^100} */\n\n" + text.replace("\n\n\n", "\n\n").lstrip("\n")


def read_formats(root: Path) -> dict[str, tuple[str, ...]]:
    """Each format, with the paths under src that it needs."""
    table = root / "src/formats.txt"
    rows = map(str.split, table.read_text(encoding="utf-8").splitlines()) if table.exists() else ()
    return {row[0]: tuple(row[1:]) for row in rows if row and row[0] != "#"}


def format_switches(names: list[str]) -> str:
    """Lets -DUNSHADE_FORMATS=spirv+dxil choose formats, as CMake's option does. Each name becomes a bit."""
    lines = ["", "#ifdef UNSHADE_FORMATS", *(f"#define {name} {1 << bit}" for bit, name in enumerate(names)),
             "#if !(UNSHADE_FORMATS)",
             f'#error "UNSHADE_FORMATS takes names such as {"+".join(names)}"', "#endif"]
    for name in names:
        lines += [f"#if !((UNSHADE_FORMATS) & {name})", f"#define USH_WITH_{name.upper()} 0", "#endif"]
    return "\n".join([*lines, *(f"#undef {name}" for name in names), "#endif", ""])


def find_owners(files: list[Source], root: Path, formats: dict[str, tuple[str, ...]]) -> dict[Source, str]:
    """The condition for each file that only some formats need. A header that other code includes has none."""
    needs = {file: " || ".join(f"USH_WITH_{name.upper()}" for name, paths in formats.items()
                               if file.path.relative_to(root / "src").as_posix().startswith(paths))
             for file in files}
    owners = {file: condition for file, condition in needs.items() if condition}
    shared = {header for file in files if file not in owners for header in file.headers}
    return {file: name for file, name in owners.items() if file not in shared}


def notice(root: Path, purpose: str) -> str:
    text = f"{purpose}\nGenerated by tools/amalgamate.py: edit unshade's sources, not this file.\n\n"
    text += (root / "LICENSE").read_text(encoding="utf-8")
    return "/*\n" + textwrap.indent(text, " * ", lambda line: True).replace(" \n", "\n") + " */\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path, help="the folder to write to")
    parser.add_argument("--root", type=Path, default=Path(__file__).parent.parent, help="the source tree")
    arguments = parser.parse_args()
    root = arguments.root.resolve()

    library = Library([root / "include", root / "src"])
    for path in sorted(root.glob("include/unshade/*.h")):
        library.read(path)
    public = list(library.files.values())
    for path in sorted(root.glob("src/**/*.c")):
        library.read(path)
    files = list(library.files.values())
    renamer = Renamer(files, public)

    header = notice(root, "unshade: all of the public API.")
    header += "".join(section(file, root, renamer) for file in public)
    source = notice(root, "unshade: the library. Compile it as C11, with unshade.h beside it.") + PROLOGUE
    formats = read_formats(root)
    source += format_switches(list(formats))
    owners = find_owners(files[len(public):], root, formats)
    for file in files[len(public):]:
        text = section(file, root, renamer)
        source += f"\n#if {owners[file]}{text}#endif\n" if file in owners else text
    arguments.output.mkdir(parents=True, exist_ok=True)
    (arguments.output / "unshade.h").write_bytes(header.encode())
    (arguments.output / "unshade.c").write_bytes(source.encode())


if __name__ == "__main__":
    main()
