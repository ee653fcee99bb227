"""Large shaders are taken under the default limits, and a limit that is met is not a verdict."""
import json
import random
import sys
from pathlib import Path

from support import assemble, command_line, unshade
from support.program import DXIL, InScratchFolder, compute_shader, instruction, nested_structs

sys.path.append(str(Path(__file__).resolve().parents[3] / "bench"))
from large import JOBS, takes  # noqa: E402
from large_shaders import (HANDLE, MEMBERS, SHAPES, dxil_library, read_member,  # noqa: E402
                           shared_helpers, spirv, take_handle, write_shader)


def members_by_entry(reflection):
    return {entry["name"]: {(use["name"], member) for use in entry["uses"] for member in use["used_members"]}
            for entry in reflection["entry_points"]}


class Function:
    """It reads a member of its own buffer or of the one it is given, and passes either on."""

    def __init__(self, chance, buffers, callees, is_given):
        self.buffer, self.member = chance.randrange(buffers), chance.randrange(MEMBERS)
        self.reads_given = is_given and chance.random() < 0.3
        self.calls = [(callee, is_given and chance.random() < 0.5) for callee in callees]

    def text(self, head):
        read = read_member(self.member).replace("%h,", "%given," if self.reads_given else "%h,")
        calls = (f"call void @f{callee}({HANDLE} {'%given' if passes_on else '%h'})\n"
                 for callee, passes_on in self.calls)
        return f"define {head} {{\n{take_handle(self.buffer)}{read}{''.join(calls)}ret void\n}}\n"

    def reads(self, helpers):
        found, seen, pending = set(), set(), [(self, None)]
        while pending:
            function, given = step = pending.pop()
            if step not in seen:
                seen.add(step)
                found.add((f"cb{given if function.reads_given else function.buffer}", function.member))
                pending += ((helpers[callee], given if passes_on else function.buffer)
                            for callee, passes_on in function.calls)
        return found


class Large(InScratchFolder):
    def reflect(self, file):
        done = unshade("reflect", "--json", file)
        self.expect(done, 0)
        return json.loads(done.stdout)

    def test_entry_points_that_share_helpers(self):
        count = 3000
        self.write("in", assemble("".join(dxil_library(count, shared_helpers(count), count))))
        self.expect(unshade("verify", "in"), 0, b"in: ok\n")
        reflection = self.reflect("in")
        self.assertEqual([entry["name"] for entry in reflection["entry_points"]],
                         [f"miss{i}" for i in range(count)])
        for i, entry in enumerate(reflection["entry_points"]):
            self.assertEqual({use["resource"] for use in entry["uses"]}, {*range(8), i})

    def test_summaries_keep_what_each_entry_point_reads(self):
        """The calls include cycles. The library is large enough to be summarized."""
        entry_count, helper_count, buffers = 200, 400, 3
        for seed in range(6):
            chance = random.Random(seed)

            def callees(first):
                start = 0 if chance.random() < 0.02 else first
                return [chance.randrange(start, helper_count) for _ in range(chance.randrange(3))]
            helpers = [Function(chance, buffers, callees(i), True) for i in range(helper_count)]
            entries = [Function(chance, buffers, callees(0), False) for _ in range(entry_count)]
            for each in helpers[helper_count // 2 if seed % 2 else 0:]:
                each.reads_given &= seed < 2
            functions = [each.text(f"void @miss{i}(%Payload* %p)") for i, each in enumerate(entries)]
            functions += (each.text(f"internal void @f{i}({HANDLE} %given)")
                          for i, each in enumerate(helpers))
            self.write("in", assemble("".join(dxil_library(entry_count, functions, buffers))))
            found = members_by_entry(self.reflect("in"))
            for i, each in enumerate(entries):
                self.assertEqual(found[f"miss{i}"], each.reads(helpers), (seed, i))

    def test_uses_are_written_however_many_they_are(self):
        entries, buffers = 200, 100
        binary = spirv(buffers, buffers)
        first = instruction(15, 5, 1, string=b"main")
        self.write("in", binary.replace(first, b"".join(instruction(15, 5, 1, string=b"e%d" % i)
                                                        for i in range(entries))))
        done = unshade("reflect", "--json", "--max-memory=8M", "in")
        self.expect(done, 0)
        self.assertEqual([len(entry["uses"]) for entry in json.loads(done.stdout)["entry_points"]],
                         [buffers] * entries)

    def test_every_command_fits_the_limit_that_grows(self):
        """The default gives a large shader 128 bytes for each of its own."""
        for shape in SHAPES:
            for name in "old", "new":
                write_shader(command_line(), shape, 500000, Path(name), name == "new")
            self.write("listing", unshade("dis", "new").stdout)
            for job in (line for name, line in JOBS.items() if takes(name, shape)):
                with self.subTest(shape=shape, job=job):
                    inputs = {"old", "new", "listing"} & {*job.split()}
                    size = sum(Path(name).stat().st_size for name in inputs)
                    Path("out").unlink(missing_ok=True)
                    done = unshade(*job.split(), f"--max-memory={128 * size}")
                    self.assertNotIn(b"limit", done.stderr + done.stdout[-500:])
                    self.assertEqual(done.returncode, job == "diff --code old new", done.stderr)

    def test_only_the_default_limit_grows_with_the_input(self):
        small = nested_structs(18, 3)
        self.write("small", small)
        self.write("large", small + instruction(0) * ((8 << 20) - len(small) >> 2))
        for arguments, limit in (["small"], 512), (["large"], 1024), (["large", "--max-memory=512M"], 512):
            self.expect(unshade("reflect", *arguments), 1, b"", b".* limit of %d bytes.*" % (limit << 20))

    def test_a_limit_is_not_a_failed_verification(self):
        self.write("spirv", compute_shader(b"", b""))
        for file, option in (DXIL, "--max-memory=1K"), (DXIL, "--max-input=1K"), ("spirv", "--max-memory=8"):
            done = unshade("verify", file, option)
            self.expect(done, 1, None, b".* raises it\n")
            self.assertRegex(done.stdout, rb"\A.*: not checked: .*limit.*\n\Z")
            verdict = json.loads(unshade("verify", "--json", file, option).stdout)
            self.assertEqual((verdict["ok"], verdict["error"]["cause"]), (None, "limit"))

    def test_many_moves(self):
        count = 6000
        self.write("in", spirv(count, 1))
        forms = "-mcb{0}=1:{1}", "-m0:{0}=1:{1}", "-m{0}=1:{1}", "-m0:*,cb{0}=1:{1}"
        moves = (forms[i % len(forms)].format(i, count - i) for i in range(count))
        self.expect(unshade("rebind", "in", "-o", "out", *moves), 0, b"")
        resources = self.reflect("out")["resources"]
        self.assertEqual({each["name"]: (each["set"], each["binding"]) for each in resources},
                         {f"cb{i}": (1, count - i) for i in range(count)})
