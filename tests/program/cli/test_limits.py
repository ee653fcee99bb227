"""The limits' options, and the bounds on the program's own memory and output."""
import base64
import json
import os
import resource
import subprocess
import unittest
import zlib
from pathlib import Path

from commands import OverEveryCommand
from support.program import DXIL, LISTING, SPIRV, compute_shader, instruction, module, nested_structs, start
from support import unshade

IS_SANITIZED = os.environ.get("UNSHADE_SANITIZE") == "1"


def refusal(limit):
    return rb"unshade: [^\n]*the %s limit of \d+[^\n]*; --max-%s raises it\n" % (limit, limit)


def cap_memory():
    if not IS_SANITIZED:
        resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))


def long_listing(megabytes):
    """Each line of the body spells out a name of 250 bytes 4,000 times."""
    code = b"".join(instruction(80, 5, 10 + i, *[6] * 4000) for i in range(megabytes))
    return compute_shader(instruction(5, 6, string=b"n" * 250), instruction(43, 5, 6, 0), code)


class Limits(OverEveryCommand):
    def test_a_size_is_checked(self):
        for option in ("input=0", "input=3G", "input=", "memory=-1", "memory=1.5M", "memory=1KB", "output=K",
                       "output=18446744073709551617", "output=99999999999G", "nesting=1K", "nesting=16385"):
            name, value = option.encode().split(b"=")
            self.expect(unshade("dis", SPIRV, "--max-" + option), 2, b"",
                        b"unshade: --max-%s takes [^\n]* not '%s'\nTry.*" % (name, value))

    def test_a_limit_is_exact_and_takes_units(self):
        size = SPIRV.stat().st_size
        for name, enough in (b"input", size), (b"output", len(LISTING)):
            for file in SPIRV, "-":
                def run(limit):
                    return unshade("dis", file, "--max-" + name.decode(), limit, stdin=SPIRV.read_bytes())
                self.expect(run(enough), 0, LISTING)
                self.expect(run(enough - 1), 1, b"", refusal(name))
        with open("huge", "wb") as huge:
            huge.truncate(3 << 30)
        for limit, size in ("2k", 2 << 10), ("3M", 3 << 20), ("2G", 2 << 30):
            self.expect(unshade("info", "huge", "--max-input", limit), 1, b"", b".* of %d bytes.*" % size)

    def test_every_command_takes_the_limits(self):
        def check(arguments):
            raised = "--max-input=1G", "--max-memory=2G", "--max-output=4G", "--max-nesting=1000"
            self.expect(unshade(*arguments(), *raised), 0, unshade(*arguments()).stdout)
            if arguments()[0] == "scan":
                return
            for limit in b"input", b"output":
                done = unshade(*arguments(), f"--max-{limit.decode()}=4")
                self.expect(done, 1, None, b".*" + refusal(limit) + b".*")
        self.for_each_use(check)

    def test_scan_bounds_each_find(self):
        self.write("in", b"junk" + long_listing(60) + b"junk")
        self.assertIn(b"0x00000004", unshade("scan", "in").stdout)
        self.expect(unshade("scan", "in", "--max-input=100K"), 1, b"", refusal(b"input"))

    def test_the_memory_and_nesting_limits_reach_the_library(self):
        self.write("in", nested_structs(20, 1))
        for command in "reflect in", "reflect in in", "layout in", "check in", "header in", "diff in in":
            for limit in b"memory", b"nesting":
                done = unshade(*command.split(), f"--max-{limit.decode()}=8")
                self.expect(done, 1, b"", b"(%s)+(unshade: 2 of 2[^\n]*\n)?" % refusal(limit))

    def test_the_deepest_nesting_fits_every_stack(self):
        def shrink_stack():
            resource.setrlimit(resource.RLIMIT_STACK, (256 << 10, 256 << 10))
        self.write("in", nested_structs(16380, 1))
        self.expect(unshade("reflect", "in"), 1, b"", refusal(b"nesting"))
        for command in "reflect --json in in -j2", "layout in", "header in", "diff in in", "report in -o out":
            with self.subTest(command):
                done = unshade(*command.split(), "--max-nesting=16384", "--max-memory=4G",
                               preexec_fn=shrink_stack)
                self.expect(done, 0, None, b".*")

    def test_structs_that_triple_are_refused_or_shared(self):
        self.write("in", nested_structs(18, 3))
        for options in [], ["--json"]:
            self.expect(unshade("reflect", "in", *options, preexec_fn=cap_memory), 1, b"", refusal(b"memory"))
        self.expect(unshade("report", "in", "-o", "out", preexec_fn=cap_memory), 0, b"")

    def test_the_memory_limit_moves_the_bound_on_a_description(self):
        self.write("in", nested_structs(8, 3))
        self.expect(unshade("reflect", "--json", "in", "--max-memory=8M"), 1, b"", refusal(b"memory"))
        self.assertIn("resources", json.loads(unshade("reflect", "--json", "in", "--max-memory=32M").stdout))

    def test_a_file_whose_text_is_too_long_is_refused_alone(self):
        unshade("part", "set", "PRIV", self.write("data", bytes(8 << 20)), DXIL, "-o", "large")
        unshade("part", "set", "PRIV", self.write("data", b"abc"), DXIL, "-o", "small")
        self.write("named", module(*[b"\1" * 200000] * 45))
        for command, large in ("part show PRIV", "large"), ("info", "named"), ("info --json", "named"):
            for option, limit in ("--max-memory=64M", b"output"), ("--max-output=1M", b"output"):
                with self.subTest(command=command, option=option):
                    done = unshade(*command.split(), "-j1", "--max-memory=64M", option, large, "small")
                    self.expect(done, 1, None, refusal(limit) + b"unshade: 1 of 2 files refused\n")
                    self.assertRegex(done.stdout, rb'\A(small\n|\{"schema":1,"file":"small")')

    def test_long_listings_keep_their_order(self):
        self.write("long", long_listing(20))
        self.write("short", SPIRV.read_bytes())
        listings = {"long": unshade("dis", "long").stdout, "short": LISTING}
        self.assertGreater(len(listings["long"]), 16 << 20)
        names = ["short", "long", "long", "short", "long"]
        done = unshade("dis", "-j3", *names)
        self.expect(done, 0)
        self.assertTrue(done.stdout == b"".join(b"; File: %s\n%s" % (n.encode(), listings[n]) for n in names))
        with start("dis", "-j3", *names, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
            process.stdout.read(1 << 20)
            process.stdout.close()
            self.assertEqual((process.stderr.read(), process.wait(60)), (b"", 1))

    @unittest.skipIf(IS_SANITIZED, "a sanitizer needs more address space")
    def test_a_listing_of_a_gigabyte_takes_less_memory(self):
        self.write("in", long_listing(1000))
        self.expect(unshade("dis", "in", SPIRV, "-o", os.devnull, preexec_fn=cap_memory), 0, b"")
        done = unshade("dis", "in", "-o", "d/", preexec_fn=cap_memory)
        self.expect(done, 1, b"", refusal(b"output") + b".*")
        self.assertEqual(os.listdir("d"), [])
        self.expect(unshade("report", "in", "-o", "out", preexec_fn=cap_memory), 0, b"",
                    b"unshade: in: warning: no listing: the output passes[^\n]*; --max-output raises it\n")
        packed = Path("out").read_text(encoding="utf-8").split('id="packed-listing">')[1].split("<")[0]
        self.assertEqual(zlib.decompress(base64.b64decode(packed)), b"")
