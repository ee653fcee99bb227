#!/usr/bin/env python3
"""Prints each command's user time over that of plain `dis` on the same files, for each format."""
import argparse
import json
import resource
import statistics
import subprocess
from collections import defaultdict

# With the most that each may take, or None if it has no target.
COMMANDS = {
    "reflect --json": 1.2,
    "verify": 1.2,
    "dis --color": 1.6,
    "cfg": 2.0,
    "dis --annotate": 2.5,
    "lines --json": 4.0,
    "reflect": None,
    "info": None,
    "stats": None,
}


def user_seconds(program: str, command: str, files: list[str]) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
    subprocess.run([program, *command.split(), "-j1", "--files-from", "-"], input="\n".join(files).encode(),
                   stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
    return resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before


def shaders_by_format(program: str, folders: list[str]) -> dict[str, list[str]]:
    """Only those that verify and reflect, so that no time goes to messages."""
    def records(command: str) -> list[dict[str, str]]:
        done = subprocess.run([program, command, "--json", "--skip-foreign", *folders], capture_output=True)
        return [json.loads(line) for line in done.stdout.splitlines()]
    verified = {record["file"] for record in records("verify") if record["ok"]}
    found = defaultdict(list)
    for record in records("reflect"):
        if record["file"] in verified and "format" in record:
            found[record["format"]].append(record["file"])
    return found


def measure(program: str, files: list[str], commands: list[str], rounds: int, seconds: float) -> None:
    # The kernel splits user from system time by sampling, so a run must be long.
    repeats = 1
    while (taken := user_seconds(program, "dis", files * repeats)) < seconds / 4:
        repeats *= 2
    files = files * max(round(repeats * seconds / taken), 1)
    for command in commands:
        ratios = [user_seconds(program, command, files) / user_seconds(program, "dis", files)
                  for _ in range(rounds)]
        median, target = statistics.median(ratios), COMMANDS[command]
        verdict = "" if target is None else f"{'within' if median <= target else 'OVER'} {target}"
        spread = f"{min(ratios):.2f} to {max(ratios):.2f}"
        print(f"  {command:16}{median:6.2f}x  ({spread})  {verdict}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="the unshade program")
    parser.add_argument("folders", nargs="+", metavar="folder")
    parser.add_argument("--command", action="append", choices=COMMANDS, help="default: all")
    parser.add_argument("--rounds", type=int, default=5, help="the median of this many counts (default 5)")
    parser.add_argument("--seconds", type=float, default=0.3, help="of user time for a run of dis")
    asked = parser.parse_args()
    found = shaders_by_format(asked.program, asked.folders)
    if not found:
        parser.error("there are no shaders in those folders")
    for name, files in found.items():
        print(f"{name}: {len(files):,} files")
        measure(asked.program, files, asked.command or list(COMMANDS), asked.rounds, asked.seconds)


if __name__ == "__main__":
    main()
