#!/usr/bin/env python3
"""Checks with abidiff that programs built against abi/unshade.abi still work, or updates that baseline."""
import argparse
import re
import subprocess
import sys
import tempfile
import xml.etree.ElementTree as xml
from pathlib import Path
from typing import Iterator

LOCAL_DETAIL = {"filepath", "line", "column", "path", "is-non-reachable", "tracking-non-reachable-types",
                "visibility", "binding", "access", "mangled-name"}


def add_new_functions(script: Path, header: str, release: str) -> None:
    """Puts them in the version script's node for this release."""
    text = script.read_text()
    declared = set(re.findall(r"^USH_API [^(;]*?(\w+)\(", header, re.MULTILINE))
    added = "".join(f"    {name};\n" for name in sorted(declared - set(re.findall(r"(\w+);", text))))
    opening = f"UNSHADE_{release} {{\n  global:\n"
    if added and opening not in text:
        text += f"\n{opening}}} {re.findall(r'(UNSHADE_[0-9.]+) {', text)[-1]};\n"
    script.write_text(text.replace(opening, opening + added))


def describe(root: Path, work: Path, is_update: bool) -> xml.Element:
    """The library's ABI. As one file it compiles several times faster, and has the same interface."""
    subprocess.run([sys.executable, "-B", Path(__file__).with_name("amalgamate.py"), "--root", root, work],
                   check=True)
    header = (work / "unshade.h").read_text(encoding="utf-8")
    major, minor = re.findall(r"define USH_VERSION_M\w+ (\d+)", header)
    if is_update:
        add_new_functions(root / "abi/unshade.map", header, f"{major}.{minor}")
    subprocess.run(["gcc", "-g", "-fno-eliminate-unused-debug-types", "-shared", "-fPIC", "unshade.c",
                    f"-Wl,--version-script={root}/abi/unshade.map,-soname,libunshade.so.{major}",
                    "-o", "library"], check=True, cwd=work)
    return public_part(xml.fromstring(subprocess.check_output(
        ["abidw", "--load-all-types", "--short-locs", "--no-architecture", "--no-corpus-path",
         "--no-comp-dir-path", "--no-elf-needed", "--no-parameter-names", "--type-id-style", "hash",
         "library"], cwd=work)))


def public_part(corpus: xml.Element) -> xml.Element:
    """Keeps the exported functions, the public enums, and the types that they reach. Handles stay opaque."""
    unit = next(corpus.iter("abi-instr"))
    by_id = {item.get("id"): item for item in unit}
    pending = [item for item in unit if item.get("elf-symbol-id")
               or (item.tag == "enum-decl" and item.get("filepath") == "unshade.h")]
    kept = set()
    while pending:
        item = pending.pop()
        if item in kept:
            continue
        kept.add(item)
        if item.tag == "class-decl" and item.get("filepath") != "unshade.h":
            item.attrib.pop("size-in-bits", None)
            item.set("is-declaration-only", "yes")
            item[:], item.text = [], None
        pending += [by_id[part.get("type-id")] for part in item.iter() if part.get("type-id")]
    unit[:] = sorted(kept, key=lambda item: (item.tag, item.get("name", ""), item.get("id", "")))
    for part in [corpus, *unit.iter()]:
        part.attrib = {key: value for key, value in part.items() if key not in LOCAL_DETAIL}
    return corpus


def drop_appended_fields(old: xml.Element, new: xml.Element, growable: list[str]) -> Iterator[str]:
    """So that abidiff sees every other change. Its own rule for this would excuse the whole struct."""
    for name in growable:
        before, after = (corpus.find(f".//class-decl[@name='{name}']") for corpus in (old, new))
        if before is None or after is None or len(after) <= len(before):
            continue
        old_size, first_added = before.attrib["size-in-bits"], after[len(before)]
        if before[0][0].get("name") == "size" and name.endswith(("_options", "_pipeline")) \
                and int(first_added.attrib["layout-offset-in-bits"]) < int(old_size):
            yield f"{name}.{first_added[0].get('name')} lies in padding, which older callers never set"
        after[len(before):] = []
        after.set("size-in-bits", old_size)


def changed_enumerators(old: xml.Element, new: xml.Element) -> Iterator[str]:
    """Flags travel as plain integers, so abidiff does not reach their enums."""
    values = {item.get("name"): item.get("value") for item in new.iter("enumerator")}
    for item in old.iter("enumerator"):
        name, value = item.get("name"), item.get("value")
        if values.get(name) != value:
            yield f"{name} was {value}, and is {values.get(name, 'gone')}"


def write(corpus: xml.Element, path: Path) -> None:
    xml.indent(corpus, " ")
    # libabigail knows its format by the first characters.
    path.write_text(xml.tostring(corpus, "unicode").replace('"', "'").replace(" />", "/>") + "\n")


def breaks(baseline: Path, new: xml.Element, work: Path) -> Iterator[str]:
    old = xml.parse(baseline).getroot()
    growable = re.findall(r"^\w+", baseline.with_name("growable.txt").read_text(), re.MULTILINE)
    yield from changed_enumerators(old, new)
    yield from drop_appended_fields(old, new, growable)
    write(new, work / "new.abi")
    done = subprocess.run(["abidiff", "--no-added-syms", "--no-default-suppression", baseline, "new.abi"],
                          cwd=work, stdout=subprocess.PIPE, text=True)
    if done.returncode:
        yield done.stdout or f"abidiff failed with status {done.returncode}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("action", choices=["check", "update"])
    parser.add_argument("--root", type=Path, default=Path(__file__).parent.parent, help="the source tree")
    arguments = parser.parse_args()
    root = arguments.root.resolve()
    with tempfile.TemporaryDirectory() as folder:
        corpus = describe(root, Path(folder), arguments.action == "update")
        if arguments.action == "update":
            write(corpus, root / "abi/unshade.abi")
        else:
            sys.exit("\n".join(breaks(root / "abi/unshade.abi", corpus, Path(folder))) or None)


if __name__ == "__main__":
    main()
