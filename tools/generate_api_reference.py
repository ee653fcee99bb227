#!/usr/bin/env python3
"""Writes docs/api.md from the public headers. A comment becomes prose, and what follows it a block of C."""
import argparse
import re
import sys
from pathlib import Path
from typing import Iterator, NamedTuple

# The headers that most programs need come first. Any other follows, by name.
FIRST_HEADERS = ["unshade.h", "base.h", "reflection.h", "info.h", "present.h", "edit.h", "pipeline.h"]
INTRODUCTION = """# API reference

This page has every public declaration. [Using the library](library.md) teaches the common tasks.
`tools/generate_api_reference.py` writes it from `include/unshade`, so edit the headers instead.
"""
BOILERPLATE = re.compile(r"""^(\#ifndef\ (\w+_H)\n\#define\ \2\n | \#include.*\n
                             | \#ifdef\ __cplusplus\n.*\n\#endif\n(\#endif\n\Z)?
                             | \#if\ defined\(_WIN32\)(.*\n)+?\#endif\n)""", re.MULTILINE | re.VERBOSE)
# A comment at the margin, and the lines up to the next such comment or the next blank line at the margin.
PARAGRAPH = re.compile(r"(?:^/\*(?s:(.*?))\*/\n)?((?:(?:[^\n/].*\n)(?:\n(?= ))?)*)", re.MULTILINE)
FUNCTION = re.compile(r"^USH_API [^(;]*?(\w+)\(", re.MULTILINE)


class Paragraph(NamedTuple):
    comment: str
    code: str


def read_paragraphs(header: Path) -> Iterator[Paragraph]:
    for found in PARAGRAPH.finditer(BOILERPLATE.sub("", header.read_text(encoding="utf-8"))):
        if found[0]:
            yield Paragraph(re.sub(r"(?m)^ \*( |$)", "", found[1] or "").strip(), found[2])


def as_prose(comment: str) -> str:
    """Indented lines are an example. Elsewhere, names are set as code so that Markdown leaves them alone."""
    def format_block(block: str) -> str:
        if block.startswith("    "):
            return "```c\n" + re.sub(r"(?m)^    ", "", block) + "\n```"
        return re.sub(r"`[^`]*`|(\b(?:ush|USH)_\w+|(?<!\w)_\w+|\S*[<*\\]\S*[^\s.,;])",
                      lambda word: f"`{word[1]}`" if word[1] else word[0], block)
    return "\n\n".join(map(format_block, comment.split("\n\n")))


def section(header: Path) -> Iterator[str]:
    yield f"## {header.name}"
    for comment, code in read_paragraphs(header):
        title = re.match(r"---- (.*) ----", comment)
        if title:
            yield f"### {title[1]}"
            comment = comment[title.end():].strip()
        functions = FUNCTION.findall(code)
        if functions:
            yield "#### " + ", ".join(f"`{name}`" for name in functions)
        if comment:
            yield as_prose(comment)
        if code:
            yield "```c\n" + code.replace("USH_API ", "").replace("\n" + " " * 20, "\n" + " " * 12) + "```" \
                if functions else f"```c\n{code}```"


def page(folder: Path) -> str:
    headers = sorted(folder.glob("*.h"), key=lambda path: (
        FIRST_HEADERS.index(path.name) if path.name in FIRST_HEADERS else len(FIRST_HEADERS), path.name))
    contents = ["| Header | Holds |", "|---|---|"]
    for header in headers:
        summary = re.split(r"(?<=[.?])\s", " ".join(next(read_paragraphs(header)).comment.split()))[0]
        contents.append(f"| [`{header.name}`](#{header.name.replace('.', '')}) | {as_prose(summary)} |")
    parts = [part for header in headers for part in section(header)]
    return "\n\n".join([INTRODUCTION.strip(), "\n".join(contents), *parts]) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if the page is stale")
    root = Path(__file__).resolve().parent.parent
    path, text = root / "docs/api.md", page(root / "include/unshade")
    if not parser.parse_args().check:
        path.write_bytes(text.encode())
    elif path.read_text(encoding="utf-8") != text:
        sys.exit("docs/api.md is stale: run tools/generate_api_reference.py")


if __name__ == "__main__":
    main()
