"""`check` on two stages that each declare their own buffer at one binding."""
import json
import random
import re

from checking import CheckCase
from support import unshade

# A type is a scalar's name, (ELEMENT, LENGTH, STRIDE), or a list of (OFFSET, MEMBER). Length 0 is endless.
SCALARS = {"half": (2, "OpTypeFloat 16"), "float": (4, "OpTypeFloat 32"), "uint": (4, "OpTypeInt 32 0")}


def components(kind, start=0):
    if isinstance(kind, str):
        return [(start, start + SCALARS[kind][0], kind)]
    parts = kind if isinstance(kind, list) else [(i * kind[2], kind[0]) for i in range(kind[1])]
    return [each for offset, part in parts for each in components(part, start + offset)]


def first_disagreement(first, second):
    """By brute force."""
    owners = {byte: each for each in components(first) for byte in range(each[0], each[1])}
    return min((byte for each in components(second) for byte in range(each[0], each[1])
                if owners.get(byte, each) != each), default=None)


def random_type(chance, depth):
    """Gives it with its size. Most are floats with gaps, so that a disagreement lies far in."""
    if not depth:
        return chance.choices(["float", "uint", "half"], [12, 1, 1])[0], 4
    if chance.random() < 0.6:
        element, size = random_type(chance, depth - 1)
        stride, length = size + 4 * chance.randrange(8), chance.randrange(1, 12)
        return (element, length, stride), length * stride
    members, end = [], 0
    for _ in range(chance.randrange(1, 4)):
        member, size = random_type(chance, chance.randrange(depth))
        members.append((end + 4 * chance.randrange(6), member))
        end = members[-1][0] + size
    return members, end


class Module:
    def __init__(self):
        self.notes, self.types = [], [f"%{name} = {text}" for name, (_, text) in SCALARS.items()]

    def declare(self, kind):
        if isinstance(kind, str):
            return f"%{kind}"
        is_struct = isinstance(kind, list)
        parts = [self.declare(member) for _, member in kind] if is_struct else self.declare(kind[0])
        name = f"%t{len(self.types)}"
        if is_struct:
            self.notes += [f"OpMemberDecorate {name} {i} Offset {at}" for i, (at, _) in enumerate(kind)]
            self.types.append(f"{name} = OpTypeStruct {' '.join(parts)}")
        else:
            self.notes.append(f"OpDecorate {name} ArrayStride {kind[2]}")
            self.types.append(f"{name}_n = OpConstant %uint {kind[1]}\n{name} = OpTypeArray {parts} {name}_n"
                              if kind[1] else f"{name} = OpTypeRuntimeArray {parts}")
        return name


class Buffers(CheckCase):
    def shader(self, model, blocks):
        module = Module()
        for i, block in enumerate(blocks):
            name = module.declare(block)
            module.notes += [f"OpDecorate {name} Block", f'OpName %v{i} "b{i}"',
                             f"OpDecorate %v{i} DescriptorSet 0", f"OpDecorate %v{i} Binding {i}"]
            module.types += [f"%p{i} = OpTypePointer StorageBuffer {name}",
                             f"%v{i} = OpVariable %p{i} StorageBuffer"]
        lines = ["OpCapability Shader", "OpMemoryModel Logical GLSL450", f'OpEntryPoint {model} %main "main"',
                 *module.notes, *module.types, "%void = OpTypeVoid", "%action = OpTypeFunction %void",
                 "%main = OpFunction %void None %action", "%start = OpLabel", "OpReturn", "OpFunctionEnd"]
        path = self.folder / f"{model}.spv"
        result = unshade("as", "-", "-o", path, stdin="\n".join(lines).encode())
        self.assertEqual(result.returncode, 0, result.stderr)
        return path

    def compare(self, pairs, offsets):
        """Each pair has a binding, and an offset at which it first disagrees, or None."""
        files = [self.shader(model, [pair[side] for pair in pairs])
                 for side, model in enumerate(("MissKHR", "CallableKHR"))]
        wanted = {f"b{i}": offset for i, offset in enumerate(offsets) if offset is not None}
        found = self.expect(files, *["warning binding_layout"] * len(wanted))
        said = {each["first"]["subject"]: re.findall(r"at offset (\d+)", each["message"]) for each in found}
        self.assertEqual({name: max(map(int, both)) for name, both in said.items()}, wanted)

    def test_random_pairs_disagree_where_brute_force_says(self):
        chance = random.Random(8)
        pairs = [[[(4 * chance.randrange(6), random_type(chance, 3)[0])] for _ in range(2)]
                 for _ in range(250)]
        offsets = [first_disagreement(*pair) for pair in pairs]
        self.assertTrue(30 < offsets.count(None) < 220)
        self.compare(pairs, offsets)

    def test_what_follows_long_arrays_of_unlike_strides(self):
        end = 24 << 24
        floats, triples = ("float", end // 8, 8), ([(0, "float"), (8, "float")], end // 12, 12)
        first, nested = [(0, floats), (end, "float")], [(4, (triples[0], 1 << 24, 12))]
        self.compare([(first, [(0, triples), (end, "uint")]), (first, [(4, nested), (end, "uint")])],
                     [end, end])

    def test_endless_arrays_leave_steps_for_other_buffers(self):
        endless = [(0, ("float", 0, 4))], [(0, ("float", 0, 12))]
        late = [(0, ("float", 0, 4 * 1999))], [(4, ("uint", 0, 4 * 2000))]
        self.compare([endless] * 3 + [late], [None] * 3 + [4 + 1998 * 8000])

    def test_giving_up_is_not_agreement(self):
        # These first meet after about a million elements.
        pair = [(0, ("float", 0, 4 * 999983))], [(4, ("uint", 0, 4 * 999984))]
        files = [self.shader(model, [block]) for model, block in zip(("MissKHR", "CallableKHR"), pair)]
        self.expect(files, "warning not_compared")
        done = unshade("layout", "--json", *files)
        sentence, = json.loads(done.stdout)["not_compared"]
        self.assertRegex(sentence, "set 0, binding 0 were not fully compared")
        self.assertIn(sentence.encode(), done.stderr)
        self.assertIn(sentence.encode(), unshade("layout", *files).stdout)
