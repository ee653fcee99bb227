#!/usr/bin/env python3
"""Measures how the program's time and memory grow with the number of shaders, and with a second thread."""
import argparse
import itertools
import json
import os
import shutil
import subprocess
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

FILES_A_FOLDER = 500
JOBS = {
    "verify": ["verify", "{nested}"],
    "verify-flat": ["verify", "{flat}"],
    "verify-list": ["verify", "--files-from", "{list}"],
    "reflect": ["reflect", "--json", "{nested}"],
    "summary": ["info", "--summary", "{nested}"],
    "dis": ["dis", "{nested}"],
    "dis-folder": ["dis", "{nested}", "-o", "{out}/"],
}


class Cost(NamedTuple):
    seconds: float
    processor_seconds: float
    peak_kib: int
    waits: int


def sound_shaders(program: str, folder: Path) -> list[Path]:
    """Those that every job takes, so that no time goes to messages."""
    def records(command: str) -> list[dict[str, str]]:
        done = subprocess.run([program, command, "--json", "--skip-foreign", folder], capture_output=True)
        return [json.loads(line) for line in done.stdout.splitlines()]
    reflected = {record["file"] for record in records("reflect")}
    verified = (record["file"] for record in records("verify") if record["ok"])
    return [Path(name) for name in verified if name in reflected]


def build_cache(root: Path, shaders: list[Path], count: int) -> dict[str, Path]:
    places = {name: root / name for name in ("nested", "flat", "list", "out")}
    places["flat"].mkdir(parents=True)
    with places["list"].open("wb") as names:
        for index, shader in zip(range(count), itertools.cycle(shaders)):
            path = places["nested"] / f"{index // FILES_A_FOLDER:04}" / f"{index:016x}.bin"
            path.parent.mkdir(parents=True, exist_ok=True)
            os.link(shader, path)
            os.link(shader, places["flat"] / path.name)
            names.write(bytes(path) + b"\n")
    return places


def run_once(command: list[str], out: Path) -> Cost:
    """GNU time starts the program, since a child of Python's would inherit Python's peak memory."""
    with tempfile.NamedTemporaryFile("r") as report:
        began = time.perf_counter()
        subprocess.run(["time", "-f", "%U %S %M %w", "-o", report.name, *command], check=True,
                       stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        seconds = time.perf_counter() - began
        user, system, peak, waits = report.read().split()
    shutil.rmtree(out, ignore_errors=True)
    return Cost(seconds, float(user) + float(system), int(peak), int(waits))


def measure(program: str, job: str, small: dict[str, Path], large: dict[str, Path], rounds: int) -> str:
    def run(places: dict[str, Path], threads: int) -> Cost:
        words = (word.format(**places) for word in JOBS[job])
        return run_once([program, *words, f"-j{threads}"], places["out"])
    turns = [(run(small, 2), run(large, 2), run(large, 1)) for _ in range(rounds)]
    few, many, alone = (min(costs) for costs in zip(*turns))
    return (f"{job:12}{few.seconds:9.3f}{many.seconds:9.3f}{many.seconds / few.seconds:7.1f}"
            f"{few.peak_kib / 1024:11.1f}{many.peak_kib / 1024:11.1f}{alone.seconds / many.seconds:9.2f}"
            f"{many.processor_seconds / max(alone.processor_seconds, 0.01):11.2f}{many.waits:8}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="the unshade program")
    parser.add_argument("folder", type=Path, help="shaders to build the caches from")
    parser.add_argument("--count", type=int, default=10000, help="the small cache; the large is ten times it")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--job", action="append", choices=JOBS, help="default: all")
    asked = parser.parse_args()
    if not shutil.which("time"):
        parser.error("GNU time is not installed")
    found = sound_shaders(asked.program, asked.folder)
    if not found:
        parser.error(f"no shaders in {asked.folder}")
    with tempfile.TemporaryDirectory() as scratch:
        # Links need copies on the same file system. The large cache is the small one ten times over.
        chosen = found[::-(-len(found) // asked.count)]
        copies = [Path(shutil.copyfile(path, Path(scratch, str(index)))) for index, path in enumerate(chosen)]
        shaders = list(itertools.islice(itertools.cycle(copies), asked.count))
        small = build_cache(Path(scratch, "small"), shaders, asked.count)
        large = build_cache(Path(scratch, "large"), shaders, asked.count * 10)
        print(f"{asked.count:,} and {asked.count * 10:,} files, of {len(copies):,} shaders")
        print("job           small s  large s  ratio  small MiB  large MiB  -j1/-j2  cpu j2/j1   waits")
        for job in asked.job or JOBS:
            print(measure(asked.program, job, small, large, asked.rounds), flush=True)


if __name__ == "__main__":
    main()
