#!/usr/bin/env python3
"""Writes the tables and constants in src/spirv/generated from the Khronos grammar.

src/spirv/read/grammar.h explains the full tables, and opcodes.h the small ones that reflection links.
"""

import argparse
import json
import re
import textwrap
from dataclasses import dataclass, field, replace
from collections import Counter
from itertools import accumulate
from pathlib import Path
from typing import Any, Iterable
from xml.etree import ElementTree

Json = dict[str, Any]

# The grammar files do not say what a module imports them as. A name that ends in a dot takes any version.
IMPORT_NAMES = {
    "glsl.std.450": "GLSL.std.450",
    "opencl.std.100": "OpenCL.std",
    "nonsemantic.shader.debuginfo": "NonSemantic.Shader.DebugInfo.",
    "nonsemantic.debugprintf": "NonSemantic.DebugPrintf",
    "nonsemantic.debugbreak": "NonSemantic.DebugBreak",
    "nonsemantic.clspvreflection": "NonSemantic.ClspvReflection.",
    "nonsemantic.vkspreflection": "NonSemantic.VkspReflection.",
    "nonsemantic.graph.debuginfo": "NonSemantic.Graph.DebugInfo.",
    "debuginfo": "DebugInfo",
    "opencl.debuginfo.100": "OpenCL.DebugInfo.100",
    "spv-amd-gcn-shader": "SPV_AMD_gcn_shader",
    "spv-amd-shader-ballot": "SPV_AMD_shader_ballot",
    "spv-amd-shader-explicit-vertex-parameter": "SPV_AMD_shader_explicit_vertex_parameter",
    "spv-amd-shader-trinary-minmax": "SPV_AMD_shader_trinary_minmax",
    "tosa.001000.1": "TOSA.001000.1",
    "arm.motion-engine.100": "Arm.MotionEngine.100",
    "arm.experimental-ml-operations": "Arm.ExperimentalMLOperations.",
}
SUPERSEDED_SETS = {"nonsemantic.shader.debuginfo.100"}
SETS_THAT_SPIRV_DIS_NUMBERS = {"NonSemantic.DebugBreak"}

CLASSES = {
    "Miscellaneous": "MISCELLANEOUS", "Debug": "DEBUG", "Annotation": "ANNOTATION", "Extension": "EXTENSION",
    "Mode-Setting": "MODE", "Type-Declaration": "TYPE", "Constant-Creation": "CONSTANT", "Memory": "MEMORY",
    "Function": "FUNCTION", "Image": "IMAGE", "Conversion": "CONVERSION", "Composite": "COMPOSITE",
    "Arithmetic": "ARITHMETIC", "Bit": "BIT", "Relational_and_Logical": "RELATIONAL",
    "Derivative": "DERIVATIVE", "Control-Flow": "CONTROL_FLOW", "Atomic": "ATOMIC", "Primitive": "PRIMITIVE",
    "Barrier": "BARRIER", "Group": "GROUP", "Device-Side_Enqueue": "ENQUEUE", "Pipe": "PIPE",
    "Non-Uniform": "NON_UNIFORM", "Tensor": "TENSOR", "Graph": "GRAPH",
}

PLAIN_KINDS = {
    "IdResultType": ["KIND_TYPE"], "IdResult": ["KIND_RESULT"], "IdRef": ["KIND_ID"], "IdScope": ["KIND_ID"],
    "IdMemorySemantics": ["KIND_ID"], "LiteralInteger": ["KIND_INTEGER"], "LiteralFloat": ["KIND_FLOAT"],
    "LiteralString": ["KIND_STRING"], "LiteralContextDependentNumber": ["KIND_CONSTANT"],
    "LiteralExtInstInteger": ["KIND_EXTENDED"], "LiteralSpecConstantOpInteger": ["KIND_OPCODE"],
    "PairLiteralIntegerIdRef": ["KIND_CASE", "KIND_ID"],
    "PairIdRefLiteralInteger": ["KIND_ID", "KIND_INTEGER"],
    "PairIdRefIdRef": ["KIND_ID"],  # spirv-dis takes an odd number too.
}
# What can take or give a pointer, a handle or a struct, whatever the type of its result.
HANDLING_CLASSES = {"OTHER", "MISCELLANEOUS", "EXTENSION", "MEMORY", "FUNCTION", "IMAGE", "ATOMIC",
                    "GROUP", "ENQUEUE", "PIPE", "TENSOR"}
ALWAYS_HANDLING = {"OpCompositeExtract", "OpConvertPtrToU", "OpBitcast", "OpReturnValue", "OpAbortKHR"}
# Reflection looks at these in the same pass.
DISCARDING = {"OpKill", "OpTerminateInvocation", "OpDemoteToHelperInvocation"}
# The passes over a module look at these one by one. The fast path of code.h takes the others.
NOTABLE_CLASSES = {"USH_SPIRV_CLASS_TYPE", "USH_SPIRV_CLASS_CONSTANT", "USH_SPIRV_CLASS_ANNOTATION"}
NOTABLE_OPCODES = {"OpName", "OpExtInstImport", "OpEntryPoint", "OpFunction", "OpFunctionEnd"}
CORE_OPCODES = 416
FIRST_PACKED_VALUE = 1000  # From here on, the names of values are those of extensions.
WORD = r"[A-Z][a-z]+|[A-Z]+(?![a-z])|."
FIRST_VENDOR_OPCODE = 4096
REPEATED_IDS = "KIND_ID | OPTIONAL | BACK_1"
GROUPS_WITH_CONSTANTS = ["BuiltIn", "Decoration", "Dim", "ExecutionMode", "ExecutionModel", "FPEncoding",
                         "StorageClass"]
LAST_DECLARING_OPCODE = 75  # OpGroupMemberDecorate
REFLECTED_ENUMS = {"Capability": "capability", "BuiltIn": "builtin", "ImageFormat": "image_format"}
NAME_ROW = 128
HASH_SIZE = 8192


@dataclass
class Entry:
    name: str
    value: int
    pattern: tuple[str, ...] = ()
    aliases: list[str] = field(default_factory=list)
    opcode_class: str = "0"
    flags: list[str] = field(default_factory=list)

    @property
    def result_word(self) -> int:
        return self.pattern.index("KIND_RESULT") + 1 if "KIND_RESULT" in self.pattern else 0

    @property
    def min_words(self) -> int:
        return 1 + next(i for i, item in enumerate((*self.pattern, "OPTIONAL")) if "OPTIONAL" in item)

    @property
    def ids_end(self) -> int:
        rest = (*self.pattern[self.result_word:], "KIND_END")
        ids = next(i for i, item in enumerate(rest) if item not in ("KIND_ID", "KIND_ID | OPTIONAL"))
        return 0xffff if rest[ids] == REPEATED_IDS else 1 + self.result_word + ids


@dataclass
class Group:
    name: str
    entries: list[Entry]
    flags: list[str] = field(default_factory=list)


def shout(name: str) -> str:
    """TypeInt as TYPE_INT."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z0-9])(?=[A-Z][a-z])", "_", name)
    return re.sub(r"\W+", "_", spaced).strip("_").upper()


def group_constant(name: str) -> str:
    return "GROUP_" + shout(name)


def pattern_of(operands: list[Json], own_kinds: dict[str, str]) -> tuple[str, ...]:
    pattern: list[str] = []
    for operand in operands:
        kind, quantifier = operand["kind"], operand.get("quantifier")
        items = list(PLAIN_KINDS.get(kind) or [f"ENUM({group_constant(own_kinds.get(kind, kind))})"])
        if quantifier:
            items[0] += " | OPTIONAL"
        if quantifier == "*":
            items[-1] += f" | BACK_{len(items)}"
        pattern += items
    return tuple(pattern)


def enum_groups(grammar: Json, own_kinds: dict[str, str]) -> Iterable[Group]:
    for kind in grammar.get("operand_kinds", []):
        entries = [Entry(item["enumerant"], int(str(item["value"]), 0),
                         pattern_of(item.get("parameters", []), own_kinds), item.get("aliases", []))
                   for item in kind.get("enumerants", [])]
        flags = ["IS_MASK" if kind["category"] == "BitEnum" else "IS_ENUM"]
        if any(entry.pattern for entry in entries):
            flags.append("HAS_PARAMETERS")
        if entries:
            yield Group(own_kinds.get(kind["kind"], kind["kind"]), entries, flags)


def instruction_entry(item: Json, own_kinds: dict[str, str]) -> Entry:
    return Entry(item["opname"], item["opcode"], pattern_of(item.get("operands", []), own_kinds),
                 item.get("aliases", []))


def opcode_entry(item: Json) -> Entry:
    entry = instruction_entry(item, {})
    if "KIND_EXTENDED" in entry.pattern:
        # The set says which operands follow the number.
        entry.pattern = ("KIND_TYPE", "KIND_RESULT", "KIND_SET", "KIND_EXTENDED")
    # The grammar files some vendors' types and constants under other classes.
    tag = ("Type-Declaration" if entry.name.startswith("OpType") else
           "Constant-Creation" if entry.name.startswith(("OpConstant", "OpSpecConstant")) else item["class"])
    entry.opcode_class = "USH_SPIRV_CLASS_" + CLASSES.get(tag, "OTHER")
    if tag == "Type-Declaration" and "KIND_RESULT" in entry.pattern and not entry.name.endswith("INTEL"):
        entry.flags.append("OPENS_TYPES")
    if entry.name in ALWAYS_HANDLING | DISCARDING or CLASSES.get(tag, "OTHER") in HANDLING_CLASSES:
        entry.flags.append("HANDLES_RESOURCES")
    elif entry.name in ("OpSelect", "OpPhi") or tag in ("Conversion", "Composite"):
        entry.flags.append("HANDLES_BY_TYPE")
    return entry


def set_groups(folder: Path) -> tuple[list[Group], list[Group]]:
    """The extended sets, and the enums that they bring."""
    found = {path.name.split(".", 1)[1].rsplit(".", 2)[0] for path in folder.glob("extinst.*.grammar.json")}
    if unnamed := found - set(IMPORT_NAMES) - SUPERSEDED_SETS:
        raise SystemExit(f"add to IMPORT_NAMES: {', '.join(sorted(unnamed))}")
    sets, enums = [], list[Group]()
    for stem, name in IMPORT_NAMES.items():
        grammar = json.loads((folder / f"extinst.{stem}.grammar.json").read_text(encoding="utf-8"))
        own_kinds = {kind["kind"]: f"{name.rstrip('.')}.{kind['kind']}"
                     for kind in grammar.get("operand_kinds", [])}
        flags = ["IS_SET"] + ["IS_NON_SEMANTIC"] * name.startswith("NonSemantic.")
        flags += ["LISTED_BY_NUMBER"] * (name in SETS_THAT_SPIRV_DIS_NUMBERS)
        entries = [instruction_entry(item, own_kinds) for item in grammar["instructions"]]
        sets.append(Group(name, entries, flags))
        enums += enum_groups(grammar, own_kinds)
    return sets, enums


def read_groups(folder: Path, core: Json, provisional: Path) -> list[Group]:
    rows = [line.split("\t") for line in provisional.read_text(encoding="utf-8").splitlines()[1:]]
    generators = [(int(node.attrib["value"]), node.attrib)
                  for node in ElementTree.parse(folder / "spir-v.xml").iterfind("ids/id")]
    sets, set_enums = set_groups(folder)
    groups = [
        Group("Op", [opcode_entry(item) for item in core["instructions"]]),
        *sets,
        Group("ProvisionalOp", [Entry(name, int(number)) for number, name in rows]),
        Group("Vendor", [Entry(names["vendor"], number) for number, names in generators]),
        Group("Tool", [Entry(names["tool"], number) for number, names in generators if "tool" in names]),
        *enum_groups(core, {}),
        *set_enums,
    ]
    groups.append(Group("Group", [Entry(group.name, number) for number, group in enumerate(groups)]))
    for group in groups:
        group.entries.sort(key=lambda entry: entry.value)
    return groups


class Names:
    """Strings packed into rows, since C compilers limit the length of a literal."""

    def __init__(self) -> None:
        self.rows: list[list[bytes]] = [[]]
        self.offsets: dict[str, int] = {}

    def add(self, name: str) -> int:
        if name not in self.offsets:
            used = sum(len(other) + 1 for other in self.rows[-1])
            if used + len(name.encode()) + 1 >= NAME_ROW:
                self.rows.append([])
                used = 0
            self.offsets[name] = (len(self.rows) - 1) * NAME_ROW + used
            self.rows[-1].append(name.encode())
        return self.offsets[name]

    def lines(self) -> list[str]:
        def literal(name: bytes) -> str:
            body = "".join(chr(c) if 32 <= c < 127 and c not in b'"\\?' else f"\\{c:03o}" for c in name)
            return f'"{body}\\0"'
        return [" ".join(map(literal, row)) for row in self.rows] + ['"" /* Slack for copying in chunks. */']


class Patterns:
    def __init__(self) -> None:
        self.starts: dict[tuple[str, ...], int] = {(): 0}
        self.size = 1

    def add(self, pattern: tuple[str, ...]) -> int:
        if pattern not in self.starts:
            self.starts[pattern] = self.size
            self.size += len(pattern) + 1
        return self.starts[pattern]

    def lines(self) -> list[str]:
        return [", ".join((*pattern, "KIND_END")) for pattern in self.starts]


def record(*fields: object) -> str:
    return "{" + ", ".join(map(str, fields)) + "}"


def entry_line(entry: Entry, group: int, names: Names, patterns: Patterns) -> str:
    result_word = entry.result_word
    assert entry.pattern[:result_word] in ((), ("KIND_RESULT",), ("KIND_TYPE", "KIND_RESULT")), entry.name
    fields = [entry.value, names.add(entry.name), patterns.add(entry.pattern),
              entry.ids_end, len(entry.name.encode()), group,
              result_word, entry.min_words, entry.opcode_class, " | ".join(entry.flags) or 0]
    return record(*fields)


def shape_lines(opcodes: list[Entry]) -> list[str]:
    plain = {entry.value: [entry.min_words, entry.result_word, -(entry.result_word > 0),
                           -(entry.result_word > 1), " | ".join(entry.flags) or 0]
             for entry in opcodes
             if entry.opcode_class not in NOTABLE_CLASSES and entry.name not in NOTABLE_OPCODES}
    return [record(*plain.get(opcode, ["UINT32_MAX", 0, 0, 0, 0])) for opcode in range(CORE_OPCODES)]


def hash_slots(entries: list[tuple[int, Entry]]) -> list[int]:
    """Open addressing over FNV-1a, as grammar.c reads it."""
    assert len(entries) < HASH_SIZE * 0.6
    slots = [0] * HASH_SIZE
    for index, (group, entry) in enumerate(entries):
        state = 0x811c9dc5 + group
        for byte in entry.name.encode():
            state = (state ^ byte) * 0x01000193 & 0xffffffff
        at = state ^ state >> 16
        while slots[at % HASH_SIZE]:
            at += 1
        slots[at % HASH_SIZE] = index + 1
    return slots


def array(declaration: str, lines: Iterable[str]) -> str:
    return f"const {declaration} = {{\n" + "".join(f"    {line},\n" for line in lines) + "};\n"


def number_lines(numbers: list[int]) -> list[str]:
    return [", ".join(map(str, numbers[at:at + 32])) for at in range(0, len(numbers), 32)]


def tables(groups: list[Group]) -> str:
    entries: list[tuple[int, Entry]] = []
    group_lines = []
    for number, group in enumerate(groups):
        group_lines.append(f"{{{len(entries)}, {len(group.entries)}, {' | '.join(group.flags) or 0}}}")
        entries += [(number, entry) for entry in group.entries]
    entries += [(number, replace(entry, name=alias)) for number, entry in entries for alias in entry.aliases]

    by_opcode = {entry.value: index + 1 for index, entry in enumerate(groups[0].entries)}
    names, patterns = Names(), Patterns()
    entry_lines = [entry_line(entry, number, names, patterns) for number, entry in entries]
    return "\n".join([
        '#include "spirv/read/grammar.h"\n',
        array("grammar_group ushi_spirv_groups[]", group_lines),
        array("grammar_entry ushi_spirv_entries[]", entry_lines),
        array("uint16_t ushi_spirv_patterns[]", patterns.lines()),
        array("char ushi_spirv_names[][NAME_ROW]", names.lines()),
        array("uint16_t ushi_spirv_by_opcode[]",
              number_lines([by_opcode.get(opcode, 0) for opcode in range(max(by_opcode) + 1)])),
        array("uint16_t ushi_spirv_by_name[]", number_lines(hash_slots(entries))),
    ])


def trait_arrays(opcodes: list[Entry]) -> list[str]:
    rows = {entry.value: record(entry.ids_end, entry.result_word, entry.min_words, entry.opcode_class,
                                " | ".join(entry.flags) or 0) for entry in opcodes}
    distinct = list(dict.fromkeys(rows.values()))
    slots = [*range(CORE_OPCODES), *range(FIRST_VENDOR_OPCODE, max(rows) + 1)]
    assert len(distinct) < 256 and set(rows) <= set(slots), "raise CORE_OPCODES, or widen the index"
    index = [distinct.index(rows[opcode]) + 1 if opcode in rows else 0 for opcode in slots]
    return [array("opcode_traits ushi_spirv_traits[]", distinct),
            array("uint8_t ushi_spirv_traits_index[]", number_lines(index))]


def shared_words(names: list[str]) -> list[str]:
    """The words, such as "Subgroup", that save the most bytes when one byte stands for each."""
    counts = Counter(word for name in names for word in re.findall(WORD, name))
    savings = {word: (len(word) - 1) * count - len(word) - 1 for word, count in counts.items()}
    useful = [word for word in savings if savings[word] > 0]
    return sorted(useful, key=lambda word: (-savings[word], word))[:128]


def name_list(name: str, entries: list[Entry], text: list[int], words: list[str]) -> str:
    rows = []
    for entry in entries:
        rows.append(record(entry.value, len(text)))
        for piece in re.findall(WORD, entry.name):
            is_packed = entry.value >= FIRST_PACKED_VALUE and piece in words
            text += [128 + words.index(piece)] if is_packed else piece.encode()
        text.append(0)
        assert len(entry.name) < 96, "opcodes.c unpacks a name into a buffer of this size"
    return (array(f"named_value ushi_spirv_{name}_values[]", rows).replace("const", "static const", 1) +
            f"const name_list ushi_spirv_{name}_names = {{ushi_spirv_{name}_values, {len(rows)}, "
            f"{str(bool(words)).lower()}}};\n")


def small_tables(groups: list[Group]) -> str:
    opcodes, sets = groups[0].entries, [group for group in groups if "IS_SET" in group.flags]
    declarations = [entry for entry in opcodes if entry.name.startswith("OpType") or
                    entry.value <= LAST_DECLARING_OPCODE or entry.name == "OpLabel"]
    named = {REFLECTED_ENUMS[group.name]: group.entries for group in groups if group.name in REFLECTED_ENUMS}
    words = shared_words([entry.name for entries in named.values() for entry in entries
                          if entry.value >= FIRST_PACKED_VALUE])
    text: list[int] = []
    lists = [name_list(name, entries, text, words) for name, entries in named.items()]
    lists.append(name_list("declaration", declarations, text, []))
    literals = [record(group_constant(group.name), entry.value, entry.ids_end - 1)
                for group in sets if "IS_NON_SEMANTIC" not in group.flags and "DebugInfo" not in group.name
                for entry in group.entries if entry.ids_end <= len(entry.pattern)]
    return "\n".join([
        '#include "spirv/read/opcodes.h"\n',
        array("opcode_shape ushi_spirv_shapes[]", shape_lines(opcodes)),
        *trait_arrays(opcodes),
        *lists,
        array("uint8_t ushi_spirv_listed_names[]", number_lines(text)),
        array("char ushi_spirv_shared_words[]", number_lines([*"".join(words).encode()])),
        array("uint16_t ushi_spirv_shared_word_starts[]", number_lines([0, *accumulate(map(len, words))])),
        array("char ushi_spirv_set_names[][SET_NAME_SIZE]", (f'"{group.name}"' for group in sets)),
        array("first_literal ushi_spirv_first_literals[]", [*literals, "{0, 0, 0}"]),
    ])


def constants(groups: list[Group], core: Json) -> str:
    def enum(pairs: Iterable[tuple[str, int]]) -> str:
        return "enum {\n" + "".join(f"    {name} = {value},\n" for name, value in pairs) + "};\n"

    def members(name: str, prefix: str) -> str:
        return enum((shout(prefix + entry.name), entry.value) for entry in by_name[name].entries)

    assert len(groups) < 200, "a group's number and the plain kinds share a byte"
    by_name = {group.name: group for group in groups}
    return "\n".join([
        "#ifndef USH_SPIRV_GENERATED_GRAMMAR_CONSTANTS_H\n"
        "#define USH_SPIRV_GENERATED_GRAMMAR_CONSTANTS_H\n",
        enum([("NEWEST_MINOR_VERSION", core["minor_version"]),
              ("OPCODE_LIMIT", groups[0].entries[-1].value + 1), ("CORE_OPCODES", CORE_OPCODES),
              ("NAME_ROW", NAME_ROW), ("NAME_HASH_SIZE", HASH_SIZE), ("FIRST_SET", 1),
              ("LAST_SET", len(IMPORT_NAMES)), ("SET_NAME_SIZE", max(map(len, IMPORT_NAMES.values())) + 1),
              ("FIRST_VENDOR_OPCODE", FIRST_VENDOR_OPCODE), ("FIRST_PACKED_VALUE", FIRST_PACKED_VALUE),
              ("MEMORY_ACCESS_BITS_WITH_PARAMETER",
               sum(entry.value for entry in by_name["MemoryAccess"].entries if entry.pattern))]),
        enum((group_constant(group.name), number) for number, group in enumerate(groups)),
        members("Op", ""),
        members("ProvisionalOp", "Provisional"),
        *(members(name, name + "_") for name in GROUPS_WITH_CONSTANTS),
        "#endif\n",
    ])


def banner(folder: Path, core: Json) -> str:
    licence = (folder / "LICENSE").read_text(encoding="utf-8").split("\n---")[0]
    words = (f"Written by tools/generate_spirv_grammar.py from the grammar of SPIR-V {core['major_version']}."
             f"{core['minor_version']}, revision {core['revision']}. Do not edit.\n\n"
             f"The grammar comes from Khronos' SPIRV-Headers, under this notice:\n\n"
             f"{licence[licence.index('Copyright'):]}")
    comment = textwrap.indent(words, " * ", lambda _: True).replace(" \n", "\n")
    return f"/*\n{comment} */\n/* clang-format off */\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("grammar", type=Path, help="a folder with *.grammar.json, spir-v.xml and LICENSE")
    parser.add_argument("--provisional", type=Path,
                        default=Path(__file__).with_name("spirv_provisional_opcodes.tsv"))
    parser.add_argument("--output", type=Path, default=Path(__file__).parent.parent / "src/spirv/generated")
    arguments = parser.parse_args()
    core = json.loads((arguments.grammar / "spirv.core.grammar.json").read_text(encoding="utf-8"))
    groups = read_groups(arguments.grammar, core, arguments.provisional)
    for name, body in (("grammar_tables.c", tables(groups)), ("opcode_tables.c", small_tables(groups)),
                       ("grammar_constants.h", constants(groups, core))):
        (arguments.output / name).write_bytes((banner(arguments.grammar, core) + body).encode())


if __name__ == "__main__":
    main()
