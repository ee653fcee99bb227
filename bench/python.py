#!/usr/bin/env python3
"""Times the Python binding beside the C library, in one process, and prints a table of their ratios."""
from __future__ import annotations

import argparse
import ctypes
import statistics
import time
import warnings
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

import unshade


def list_all(files: list[bytes]) -> int:
    listed = 0
    for data in files:
        listed += bool(unshade.open(data).list())
    return listed


def reflect_all(files: list[bytes]) -> int:
    total = 0
    for data in files:
        for resource in unshade.open(data).reflect().resources:
            total += (resource.set or 0) + (resource.binding or 0) + bool(resource.name)
    return total


def find_shaders(folders: list[Path]) -> dict[str, list[bytes]]:
    """By format, and all together: the bare shaders that both jobs take without a warning."""
    found = defaultdict(list)
    with warnings.catch_warnings():
        warnings.simplefilter("error", unshade.ShaderWarning)
        for data in (path.read_bytes() for folder in folders for path in sorted(folder.rglob("*"))
                     if path.is_file() and path.suffix not in (".txt", ".json")):
            try:
                shader = unshade.open(data)
                if bytes(shader) == data and shader.list() and shader.reflect():
                    found[shader.format].append(data)
            except (unshade.Error, unshade.ShaderWarning):
                continue
    return {**found, "all": [data for files in found.values() for data in files]}


def seconds(job: Callable[[], int]) -> tuple[float, int]:
    start = time.thread_time()
    result = job()
    return time.thread_time() - start, result


def measure(baseline: ctypes.CDLL, job: Callable[[list[bytes]], int], files: list[bytes],
            rounds: int) -> list[float]:
    """The median seconds of C and of Python, and the median of their ratios. The two take turns."""
    in_c = getattr(baseline, job.__name__)
    in_c.restype = ctypes.c_uint64
    count = len(files)
    arguments = (ctypes.c_char_p * count)(*files), (ctypes.c_size_t * count)(*map(len, files))
    times = []
    for _ in range(rounds):
        c_time, expected = seconds(lambda: int(in_c(*arguments, ctypes.c_size_t(count))))
        python_time, result = seconds(lambda: job(files))
        if result != expected:
            raise SystemExit(f"{job.__name__} gives {result} in Python, and {expected} in C")
        times.append((c_time, python_time, python_time / c_time))
    return [statistics.median(row[column] for row in times) for column in range(3)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("baseline", type=Path, help="the built python_baseline.c")
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--rounds", type=int, default=11)
    arguments = parser.parse_args()
    baseline = ctypes.CDLL(str(arguments.baseline.resolve()))
    shaders = find_shaders(arguments.folders)
    if not shaders["all"]:
        raise SystemExit("no shaders were found")
    print("| Job | Format | Files | C, µs a file | Python, µs a file | Ratio |")
    print("|---|---|---:|---:|---:|---:|")
    for name, job in ("list", list_all), ("reflect", reflect_all):
        for group, files in shaders.items():
            c_time, python_time, ratio = measure(baseline, job, files, arguments.rounds)
            scale = 1e6 / len(files)
            print(f"| {name} | {group} | {len(files):,} | {c_time * scale:.1f} | {python_time * scale:.1f} "
                  f"| {ratio:.2f}× |")


if __name__ == "__main__":
    main()
