"""Holds `unshade check` and `unshade layout` against the Vulkan validation layer, on generated stage sets."""
import argparse
import json
import shutil
import subprocess
import sys
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path
from random import Random

from disagreements import ACCEPTED
from driver import Driver
from faults import FAULTS
from shaders import Listing
from stage_sets import CONTROL, EVALUATION, StageSet

FULL_RUN = 4000  # In this many sets of the usual seed, each accepted disagreement must occur.
MIN_SHARE = 0.25  # Each side must accept this share of the sets, and refuse as many.


@dataclass
class Outcome:
    folder: Path
    stages: StageSet
    fault: str  # Empty for a valid set
    findings: list
    messages: list
    result: int
    has_layout: bool

    @property
    def errors(self):
        return [finding for finding in self.findings if finding["severity"] == "error"]

    @property
    def vuids(self):
        return {message.vuid for message in self.messages}

    @property
    def cited(self):
        return {finding.get("rule", "") for finding in self.errors}

    def codes(self, severity):
        return {finding["code"] for finding in self.findings if finding["severity"] == severity}

    def disagreement(self):
        """How check, the layer and the generator differ, or None."""
        if any(message.step in ("device", "module") for message in self.messages):
            return "invalid module"
        if any(message.step == "layout" for message in self.messages):
            return "invalid layout"
        if not self.messages and self.result != 0:
            return "the driver fails"
        if not self.has_layout and not self.errors:
            return "only layout refuses"
        if bool(self.errors) != bool(self.messages):
            return "only check refuses" if self.errors else "only the layer refuses"
        if bool(self.errors) != bool(self.fault):
            return "both accept" if self.fault else "both refuse"
        return "other rule" if self.errors and not self.cited & self.vuids else None


def generate(seed, index):
    """Every other set has one fault, and the faults take turns. A set depends on no other."""
    random = Random(f"{seed} {index}")
    fault = list(FAULTS)[index // 2 % len(FAULTS)] if index % 2 else ""
    while True:
        stages = StageSet(random)
        # The layer refuses these valid sets, which would mask the fault.
        if fault and (stages.hides_domain() or stages.has_unread_payload()):
            continue
        if not fault or FAULTS[fault](stages, random):
            return stages, fault


class Judge:
    def __init__(self, options):
        self.program, self.seed, self.folder = options.program, options.seed, options.folder
        self.driver = Driver(options.prefix.resolve(), options.folder.resolve())

    def run(self, *arguments):
        done = subprocess.run([self.program, *arguments], capture_output=True, text=True, timeout=60)
        if done.returncode not in (0, 1) or (done.returncode and arguments[0] == "as"):
            raise SystemExit(f"{' '.join(map(str, done.args))}: status {done.returncode}\n{done.stderr}")
        return done

    def assemble(self, stages, folder):
        paths = []
        for index, shader in enumerate(stages.shaders):
            source = folder / f"{index}.{shader.model}.spvasm"
            source.write_text(Listing(shader, lists_all_globals=stages.environment != "vulkan1.1").text())
            paths.append(source.with_suffix(".spv"))
            self.run("as", source, "--target-env", stages.environment, "-o", paths[-1])
        return paths

    def layout(self, *arguments):
        done = self.run("layout", "--json", *arguments)
        return None if done.returncode else json.loads(done.stdout)

    def nearest_layout(self, paths):
        """For a set that `layout` refuses: the first stage to use a binding chooses its type."""
        bindings, ranges = defaultdict(dict), {}
        for layout in (self.layout("--used-only", path) for path in paths):
            ranges.update({each["stage_flags"]: each for each in layout["push_constant_ranges"]})
            for each_set in layout["sets"]:
                for each in each_set["bindings"]:
                    kept = bindings[each_set["set"]].setdefault(each["binding"], each)
                    kept["stage_flags"] |= each["stage_flags"]
                    kept["count"] = kept["count"] and each["count"] and max(kept["count"], each["count"])
                    kept["descriptor_type"] = widest_type(kept, each)
        sets = [{"set": number, "bindings": list(each.values())} for number, each in bindings.items()]
        return {"sets": sets, "push_constant_ranges": list(ranges.values())}

    def try_set(self, index):
        stages, fault = generate(self.seed, index)
        folder = self.folder / f"set{index}"
        folder.mkdir()
        paths = self.assemble(stages, folder)
        # The order of the files must not matter.
        shuffled = Random(index).sample(paths, len(paths))
        findings = json.loads(self.run("check", "--json", *shuffled).stdout)["findings"]
        layout = self.layout(*["--used-only"] * (index % 4 > 1), *shuffled)
        modules = [(shader.model, path.read_bytes()) for shader, path in zip(stages.shaders, paths)]
        primitive = "Patches" if stages[CONTROL] or stages[EVALUATION] else stages.primitive
        messages, result = self.driver.create(primitive, modules, layout or self.nearest_layout(paths))
        return Outcome(folder, stages, fault, findings, messages, result, bool(layout))


def widest_type(first, second):
    """The descriptor type that serves both bindings, or else the first one's."""
    sampler, combined, image, mutable = 0, 1, 2, 1000351000
    types = {first["descriptor_type"], second["descriptor_type"]}
    if len(types) > 1 and types <= {sampler, combined, image}:
        return combined
    is_bindless = len(types) > 1 and not first["count"] and not second["count"]
    return mutable if is_bindless else first["descriptor_type"]


def describe(outcome):
    lines = [f"check: {each['severity']}: {each['message']} [{each['code']}] {each.get('rule', '')}"
             for each in outcome.findings if each["severity"] != "note"]
    lines += [f"layer: {each.step}: {each.vuid}: {each.text}" for each in outcome.messages]
    return "\n".join([f"fault: {outcome.fault or 'none'}", *lines, f"VkResult: {outcome.result}\n"])


def report(outcomes, is_full_run):
    """Prints the figures, and gives what is wrong."""
    listed, unlisted = Counter(), defaultdict(list)
    for outcome in outcomes:
        kind = outcome.disagreement()
        if not kind:
            continue
        rule = next((rule for rule in ACCEPTED if kind in rule.kinds and rule.covers(outcome)), None)
        if rule:
            listed[rule] += 1
        else:
            codes, vuids = (" ".join(sorted(each)) for each in (outcome.codes("error"), outcome.vuids))
            unlisted[kind, outcome.fault or "no fault", codes, vuids].append(outcome)

    problems, count = [], len(outcomes)
    print(f"{count} stage sets, {sum(bool(each.fault) for each in outcomes)} with a seeded fault")
    for side, refused in (("check", sum(bool(each.errors) for each in outcomes)),
                          ("the layer", sum(bool(each.messages) for each in outcomes))):
        print(f"{side} accepts {count - refused} and refuses {refused}")
        if min(refused, count - refused) < MIN_SHARE * count:
            problems.append(f"{side} gives nearly every set one verdict")
    same = sum(bool(each.errors) == bool(each.messages) for each in outcomes)
    both = [each for each in outcomes if each.errors and each.messages]
    print(f"{same} have the same verdict. Of {len(both)} that both refuse, "
          f"{sum(bool(each.cited & each.vuids) for each in both)} have a VUID in common")
    for rule in ACCEPTED:
        print(f"{listed[rule]:5} listed: {rule.title}")
        if is_full_run and not listed[rule]:
            problems.append(f"no longer occurs: {rule.title}")
    for (kind, fault, codes, vuids), group in sorted(unlisted.items()):
        example = min(group, key=lambda each: sum(path.stat().st_size for path in each.folder.glob("*.spv")))
        problems.append(f"{kind}: {fault} ({len(group)}): check [{codes}], layer [{vuids}]: {example.folder}")
    return problems


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="the unshade to judge")
    parser.add_argument("prefix", type=Path, help="where Mesa, the layer and the loader are installed")
    parser.add_argument("--sets", type=int, default=FULL_RUN)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--folder", type=Path, default=Path("build/judge/sets"),
                        help="where each set with a disagreement is kept")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    for earlier in options.folder.glob("set[0-9]*"):
        shutil.rmtree(earlier)

    judge, outcomes = Judge(options), []
    for index in range(options.sets):
        outcomes.append(judge.try_set(index))
        if outcomes[-1].disagreement():
            (outcomes[-1].folder / "verdicts.txt").write_text(describe(outcomes[-1]))
        else:
            shutil.rmtree(outcomes[-1].folder)
    judge.driver.close()
    problems = report(outcomes, options.sets >= FULL_RUN and options.seed == parser.get_default("seed"))
    for problem in problems:
        print("Failed:", problem)
    return bool(problems)


if __name__ == "__main__":
    sys.exit(main())
