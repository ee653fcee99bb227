#!/usr/bin/env python3
"""Runs `check` on real Vulkan pipelines, which are known to work, and fails on an error or a warning.

A pipeline is the files of one folder whose names differ only in their stage, such as a.vert.spv and
a.frag.spv.
"""
import argparse
import json
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any, Iterator

SUFFIX = re.compile(r"[._-](vert|tesc|tese|geom|task|mesh|frag)(?:ex|ment)?\.spv$")
CHAINS = (("vert", "tesc", "tese", "geom", "frag"), ("task", "mesh", "frag"))
PARTNERS = {"tesc": "tese", "tese": "tesc", "task": "mesh"}


def pipelines_of(files: dict[str, Path]) -> Iterator[list[Path]]:
    """A sample may have a vertex and a mesh pipeline under one name. And where the folder lacks a stage's
    partner, what comes before that stage does not feed what comes after it."""
    for chain in CHAINS:
        run: list[Path] = []
        for stage in filter(files.__contains__, chain):
            if PARTNERS.get(stage, stage) in files:
                run.append(files[stage])
            else:
                yield run
                run = []
        yield run


def pipelines_in(folder: Path) -> list[list[Path]]:
    groups: dict[Path, dict[str, Path]] = defaultdict(dict)
    for path in sorted(folder.rglob("*.spv")):
        if suffix := SUFFIX.search(path.name):
            groups[path.parent / path.name[:suffix.start()]][suffix[1]] = path
    return [run for files in groups.values() for run in pipelines_of(files) if len(run) > 1]


def is_slang(path: Path) -> bool:
    """The upper half of the header's third word names the generator."""
    return path.read_bytes()[10:12] == (40).to_bytes(2, "little")


def is_deserved(finding: dict[str, Any]) -> bool:
    """Slang gives an evaluation shader SpacingEqual whatever the control shader states. Vulkan says that the
    two must agree."""
    return (finding["severity"], finding["code"]) == ("warning", "tessellation_mismatch") and is_slang(
        Path(finding["second"]["file"]))


def false_alarms(program: str, files: list[Path]) -> list[str]:
    done = subprocess.run([program, "check", "--json", *map(str, files)], capture_output=True, check=False)
    if done.returncode not in (0, 1) or not done.stdout:
        return [f"exit status {done.returncode}: {done.stderr.decode(errors='replace').strip()}"]
    return [f"{each['severity']}: {each['message']} [{each['code']}]"
            for each in json.loads(done.stdout)["findings"]
            if each["severity"] != "note" and not is_deserved(each)]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("folder", type=Path)
    options = parser.parse_args()
    pipelines = pipelines_in(options.folder)
    alarms = [f"{' '.join(map(str, files))}: {alarm}"
              for files in pipelines for alarm in false_alarms(options.program, files)]
    print(*alarms, f"{len(pipelines)} pipelines, {len(alarms)} false alarms", sep="\n")
    return 1 if alarms or not pipelines else 0


if __name__ == "__main__":
    sys.exit(main())
