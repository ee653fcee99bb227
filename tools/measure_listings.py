#!/usr/bin/env python3
"""Counts the Shader Model 4 and 5 listings in a folder that assemble with no original and list back the same.

The instructions and the signatures' rows are compared as text, apart from spacing, letter case and how a
number is spelled. Each cause of a failure or a warning is printed with its count and one example.
"""
import argparse
import re
import struct
import subprocess
from collections import defaultdict
from pathlib import Path

PROFILE = re.compile(r"^[ \t]*[vpghdc]s_[45]_[01]", re.MULTILINE)
NUMBER = re.compile(r"(?<=[({,])-?(?:0x[0-9a-f]+|1\.#[a-z]+0*|[0-9.]+(?:e[-+]?[0-9]+)?)(?=[,)}])")
ROW = re.compile(r"^//\s+(\S+\s+\d+\s.*\b(?:float|uint|int|min\w+)\b[ xyzwYESNO]*)", re.MULTILINE)
MESSAGE = re.compile(r"^(?:unshade: )?<?(?:-|stdin|standard input)>?[:0-9]*: (.*)", re.MULTILINE)


def bits_of(number: re.Match[str]) -> str:
    text = number[0]
    if "#" in text:
        return str((0x7f800000 if "inf" in text else 0x7fc00000) | text.startswith("-") << 31)
    if "x" in text or not re.search("[.e]", text):
        return str(int(text, 16 if "x" in text else 10) & 0xffffffff)
    return str(struct.unpack("<I", struct.pack("<f", float(text)))[0])


def meaning_of(listing: str, start: int) -> tuple[list[str], str]:
    """Gives the signatures' rows, and the program as one string."""
    header = listing[:start]
    rows = ["".join(row.split()) for row in ROW.findall(header[header.find(" signature:"):])]
    program = re.sub(r"//.*|[\s;\0]", "", listing[start:].lower())
    return rows, NUMBER.sub(bits_of, program)


def try_listing(program: str, data: bytes, start: int) -> tuple[bool, set[str]]:
    """Says whether the listing comes back the same, and gives the messages without their numbers."""
    assembled = subprocess.run([program, "as", "-", "-o", "-"], input=data, capture_output=True)
    printed = assembled.stderr.decode(errors="replace")
    messages = {re.sub(r"\d+", "N", each) for each in MESSAGE.findall(printed)}
    if assembled.returncode:
        return False, messages
    again = subprocess.run([program, "dis", "--exact", "-"], input=assembled.stdout, capture_output=True,
                           check=True).stdout.decode("latin-1")
    profile = PROFILE.search(again)
    if not profile or meaning_of(again, profile.start()) != meaning_of(data.decode("latin-1"), start):
        return False, messages | {"it lists back as another text"}
    return True, messages


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="the unshade executable")
    parser.add_argument("folder", type=Path, help="searched for .txt and .asm files")
    options = parser.parse_args()
    causes: defaultdict[str, list[Path]] = defaultdict(list)
    total = same = 0
    for path in sorted(options.folder.rglob("*")):
        # 3Dmigoto's *_replace.txt is HLSL, with the listing in a comment.
        if path.suffix not in (".txt", ".asm") or path.stem.endswith("_replace") or not path.is_file():
            continue
        data = path.read_bytes()
        if profile := PROFILE.search(data.decode("latin-1")):
            is_same, messages = try_listing(options.program, data, profile.start())
            total += 1
            same += is_same
            for message in messages:
                causes[message].append(path)
    for message, paths in sorted(causes.items(), key=lambda cause: -len(cause[1])):
        print(f"{len(paths):6}  {message}\n        {paths[0]}")
    print(f"{same} of {total} listings assemble and list back the same")


if __name__ == "__main__":
    main()
