#!/usr/bin/env python3
"""Writes the table of DXIL operations from the operation database in a DXC checkout."""
import argparse
import importlib
import re
import subprocess
import sys
import textwrap
from pathlib import Path
from typing import Any, NamedTuple

OUTPUT = Path(__file__).resolve().parent.parent / "src/dxil/generated"
# In the order of shader_kind.
STAGES = ("pixel vertex geometry hull domain compute library raygeneration intersection anyhit closesthit "
          "miss callable mesh amplification node").split()


class Operation(NamedTuple):
    opcode: int
    name: str
    operands: tuple[str, ...]
    handles: str
    needs: str


def access_of(operation: str, operand: str) -> str:
    """The database says only whether an operation touches memory, so the names tell the rest."""
    if operand == "sampledTex" or re.search("GetDimensions|GetSamplePosition|CalculateLOD", operation):
        return "USH_ACCESS_QUERY"
    if re.search("Atomic|Accumulate|UpdateCounter", operation):
        return "USH_ACCESS_ATOMIC"
    if re.search("Store|Write", operation):
        return "USH_ACCESS_WRITE"
    return "0" if re.search("Annotate|Barrier", operation) else "USH_ACCESS_READ"


def handles_of(entry: Any) -> str:
    """The initializer of a handle_operands. Positions are among a call's operands, where the opcode is 0."""
    handles = {operand.name: operand.pos - 1 for operand in entry.ops[2:] if operand.llvm_type == "res"}
    sampler = handles.pop("sampler", 0)
    if len(handles) > 2:
        sys.exit(f"{entry.name} takes more resources than handle_operands holds")
    if not handles:
        return "NO_HANDLES"
    resources = ", ".join(f"{{{at}, {access_of(entry.name, name)}}}" for name, at in handles.items())
    compares = any(operand.name == "compareValue" for operand in entry.ops) and sampler != 0
    return f"{{{{{resources}}}, {sampler}, {str(compares).lower()}}}"


def needs_of(entry: Any) -> str:
    """The initializer of an operation_needs."""
    major, minor = entry.shader_model_translated or entry.shader_model
    if major != 6:
        sys.exit(f"{entry.name} needs a shader model that operation_needs cannot hold")
    stages = sum(1 << STAGES.index(stage) for stage in set(entry.shader_stages or STAGES))
    traits = {"WAVE": entry.is_wave, "FEEDBACK": entry.is_feedback, "BARRIER": entry.is_barrier,
              "DERIVATIVE": entry.is_gradient and not entry.is_feedback,
              "GROUP": entry.name.startswith("GetGroupWave")}
    names = " | ".join(f"TRAIT_{name}" for name, has in traits.items() if has)
    return f"{{{stages:#x}, {minor}, {names or 0}}}"


def read_tables(checkout: Path) -> dict[int, list[Operation]]:
    sys.dont_write_bytecode = True
    sys.path.insert(0, str(checkout / "utils" / "hct"))
    database: Any = importlib.import_module("hctdb").db_dxil()
    # An entry's first two operands are its result and its opcode.
    return {table.id: [Operation(entry.dxil_opid, entry.name,
                                 tuple(operand.name for operand in entry.ops[2:]), handles_of(entry),
                                 needs_of(entry))
                       for entry in table]
            for table in database.op_tables}


def tag_of(checkout: Path) -> str:
    found = subprocess.run(["git", "-C", str(checkout), "describe", "--tags"], capture_output=True, text=True)
    if found.returncode:
        sys.exit(f"{checkout}: git knows no tag for it; name the release with --tag")
    return found.stdout.strip()


def banner(tag: str) -> str:
    return (f"/* Written by tools/generate_dxil_operations.py from the operation database of DXC {tag}.\n"
            " * Do not edit. */\n/* clang-format off */\n")


def wrapped(items: list[str]) -> str:
    return textwrap.fill(" ".join(items), 110, initial_indent="    ", subsequent_indent="    ")


def table_source(tables: dict[int, list[Operation]], tag: str) -> str:
    names: list[str] = []
    starts: dict[tuple[str, ...], int] = {}
    for operation in (operation for table in tables.values() for operation in table):
        if operation.operands not in starts:
            starts[operation.operands] = len(names)
            names += operation.operands
    lines = [banner(tag) + '#include "dxil/read/operations.h"', "",
             "#define NO_HANDLES {{{0, 0}}, 0, false}", "",
             f'const char ushi_dxil_operations_release[] = "{tag}";', "",
             "static const char *const operand_names[] = {", wrapped([f'"{name}",' for name in names]), "};"]
    operations = [operation for table in tables.values() for operation in table]
    lines += ["", "const dxil_operation ushi_dxil_operations[] = {"]
    lines += [f"    {{{len(each.operands)}, {each.handles}, {each.needs}}}, /* {each.name} */"
              for each in operations]
    lines += ["};", "", "const operation_names ushi_dxil_operation_names[] = {"]
    for opcode, name, operands, *_ in operations:
        comment = f"{name}({','.join(operands)})"
        lines.append(f'    {{{{{opcode:#x}, "{name}", {len(operands)}, '
                     f'operand_names + {starts[operands]}}}, "{comment}", {len(comment)}}},')
    lines += ["};", "", "const operation_set ushi_dxil_operation_sets[] = {"]
    lines += [f"    {{{number:#x}, {operations.index(table[0])}, {len(table)}}},"
              for number, table in tables.items()]
    return "\n".join(lines + ["    {0, 0, 0},", "};", ""])


def constant_name(name: str) -> str:
    return "DXIL_OP_" + re.sub(r"(?<=[a-z])(?=[A-Z0-9])|(?<=[A-Z])(?=[A-Z][a-z])", "_", name).upper()


def opcode_header(tables: dict[int, list[Operation]], tag: str) -> str:
    # Only the core table: the others hold experiments, whose numbers change.
    constants = [f"    {constant_name(name)} = {opcode}," for opcode, name, *_ in tables[0]
                 if not name.startswith("Reserved")]
    return "\n".join([banner(tag) + "#ifndef USH_DXIL_GENERATED_OPCODES_H",
                      "#define USH_DXIL_GENERATED_OPCODES_H", "",
                      "enum dxil_opcode {", *constants, "};", "", "#endif", ""])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path, help="the root of DXC's source")
    parser.add_argument("--tag", help="the release that it is (default: what git says)")
    parser.add_argument("--output", type=Path, default=OUTPUT, help="the folder to write to")
    options = parser.parse_args()
    if not (options.checkout / "utils" / "hct" / "hctdb.py").is_file():
        parser.error(f"{options.checkout} has no utils/hct/hctdb.py")
    tag = options.tag or tag_of(options.checkout)
    tables = read_tables(options.checkout)
    (options.output / "operation_tables.c").write_text(table_source(tables, tag))
    (options.output / "opcodes.h").write_text(opcode_header(tables, tag))


if __name__ == "__main__":
    main()
