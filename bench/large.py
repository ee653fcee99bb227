#!/usr/bin/env python3
"""Runs every command on large shaders under the default limits, and prints its time and memory."""
import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from large_shaders import SHAPES, write_shader

# `old` and `new` differ in one instruction, and `listing` is of `new`. diff exits with 1 for a difference.
JOBS = {
    "dis": "dis old",
    "annotate": "dis --annotate old",
    "info": "info old",
    "reflect": "reflect old",
    "reflect-json": "reflect --json old",
    "verify": "verify old",
    "rebind": "rebind -m b*=+1 old -o out",
    "as-like": "as listing --like old -o out",
    "as-unedited": "as listing --like new -o out",
    "strip": "strip old -o out",
    "specialize": "specialize old -o out",
    "parts": "part list old",
    "sign": "sign old -o out",
    "scan": "scan old",
    "lines": "lines old",
    "lines-json": "lines --json old",
    "stats": "stats old",
    "cfg": "cfg old",
    "diff": "diff old new",
    "diff-code": "diff --code old new",
    "check": "check old",
    "layout": "layout old",
    "header": "header old",
    "report": "report old -o out",
}
# The others take every shape. These are the starts of the shapes' names.
FORMATS = {"specialize": "spirv", "parts": "dx", "sign": "dx"}


def takes(job: str, shape: str) -> bool:
    return shape.startswith(FORMATS.get(job, ""))


def run_job(program: str, folder: Path, job: str) -> bool:
    """GNU time measures it, since a child of this process would start with this process's peak."""
    done = subprocess.run(["time", "-o", "cost", "-qf", "%U %S %M", program, *JOBS[job].split()], cwd=folder,
                          stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    (folder / "out").unlink(missing_ok=True)
    user, system, peak = map(float, (folder / "cost").read_text().split())
    is_taken = done.returncode in (0, int(job.startswith("diff"))) and "limit" not in done.stderr
    problem = "" if is_taken else done.stderr[:200].strip()
    print(f"  {job:<13}{user + system:6.2f} s {peak / 1024:6.0f} MiB", problem, flush=True)
    return is_taken


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=lambda name: os.path.abspath(name))
    parser.add_argument("--megabytes", type=float, default=50)
    parser.add_argument("--shapes", nargs="+", choices=SHAPES, default=SHAPES)
    parser.add_argument("--jobs", nargs="+", choices=JOBS, default=JOBS)
    parser.add_argument("--keep", type=Path, help="keep the inputs in this folder, for the next run")
    options = parser.parse_args()
    refused, size = 0, int(options.megabytes * 1e6)
    with tempfile.TemporaryDirectory() as scratch:
        for shape in options.shapes:
            folder = Path(options.keep or scratch, f"{shape}-{options.megabytes:g}")
            if not (folder / "listing").exists():
                folder.mkdir(parents=True, exist_ok=True)
                for name in "old", "new":
                    write_shader([options.program], shape, size, folder / name, name == "new")
                subprocess.run([options.program, "dis", "new", "-o", "listing"], cwd=folder, check=True)
            print(f"{shape}: {(folder / 'old').stat().st_size / 1e6:.1f} MB")
            refused += sum(not run_job(options.program, folder, job) for job in options.jobs
                           if takes(job, shape))
    return int(refused > 0)


if __name__ == "__main__":
    sys.exit(main())
