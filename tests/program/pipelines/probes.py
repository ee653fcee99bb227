"""Assertions in C that a header's members lie where `reflect --json` puts them.

Each follows a member through the header's own types to the last number of its last element, so strides and
major orders are checked along with offsets."""
import re

STRUCT = re.compile(r"^typedef struct (\w+) \{\n(.*?)^\}", re.M | re.S)
FIELD = re.compile(r"^ +(\w+) (\w+)((?:\[\d+\])*);", re.M)
OFFSET = re.compile(r"^static_assert\(offsetof\((\w+), (\w+)\)", re.M)
BUFFER = re.compile(r"^/\* \w+: .*?(?:, laid out as (\w+))? \*/\n((?:#define .*\n)*)"
                    r"(?:typedef (\w+) (\w+)((?:\[\d+\])*);)?", re.M)
LARGEST = 0x7fffffff


def is_declared(member):
    if "members" in member and not any(map(is_declared, member["members"])):
        return False
    return member.get("size") and member.get("offset", LARGEST) + member["size"] <= LARGEST


class Probes:
    def __init__(self, header, reflection):
        self.lines = []
        self.structs = {name: [] for name, _ in STRUCT.findall(header)}
        fields = {(name, field): (base, field, dimensions.count("["))
                  for name, body in STRUCT.findall(header) for base, field, dimensions in FIELD.findall(body)}
        for name, field in OFFSET.findall(header):
            self.structs[name].append(fields[name, field])
        buffers = reflection["resources"] + reflection["push_constants"]
        sections = BUFFER.findall(header)
        assert len(sections) == len(buffers)
        for buffer, section in zip(buffers, sections):
            self.buffer(buffer, *section)
        targets = reflection.get("pointer_targets", [])
        for target in targets:
            name = next((name for name in self.structs if name.endswith(f"_{target.get('struct')}")), None)
            if name and sum(other.get("struct") == target["struct"] for other in targets) == 1:
                self.struct(name, "", 0, name, target["members"])

    def claim(self, expression, value):
        self.lines.append(f'static_assert({expression} == {value}, "reflect disagrees");\n')

    def buffer(self, buffer, struct, constants, element_base, element, dimensions):
        for key in {"set", "binding", "count", "offset", "stride", "size"} & set(buffer):
            if buffer[key] or key not in ("size", "stride"):
                self.claim(re.search(rf"(\w+_{key.upper()}) ", constants)[1], buffer[key])
        if struct:
            self.struct(struct, "", 0, struct, buffer.get("members", []))
        elif element:
            model = buffer
            if "stride" not in buffer:
                model = buffer["members"][0]
                model = {**model, "stride": model["array_stride"], "dimensions": model["dimensions"][1:]}
            if not element.endswith("_type"):
                self.claim(f"sizeof({element})", model["stride"])
            self.lines.append(f"struct {element}_probe {{ {element} it; }};\n")
            self.value(f"struct {element}_probe", "it", 0, element_base, dimensions.count("["), model)

    def struct(self, root, path, offset, name, members):
        words = {(member["offset"], "bit_width" in member or index): member
                 for index, member in enumerate(members) if is_declared(member)}
        declared = sorted(words.values(), key=lambda member: member["offset"])
        fields = self.structs.get(name, [])
        assert len(fields) == len(declared), name
        for (base, field, depth), member in zip(fields, declared):
            self.claim(f"offsetof({root}, {path}{field})", offset + member["offset"])
            self.value(root, path + field, offset + member["offset"], base, depth, member)

    def unwrap(self, path, base, depth):
        while not depth and re.search(r"_stride\d+(_\d+)?$", base):
            base, field, depth = self.structs[base][0]
            path += "." + field
        return path, base, depth

    def value(self, root, path, offset, base, depth, model):
        steps = [(dimension["length"], dimension["stride"]) for dimension in model.get("dimensions", [])]
        size = model.get("width", 64) // 8
        if model["type_kind"] == "matrix":
            major, minor = ("rows", "columns") if model.get("major") == "row" else ("columns", "rows")
            steps += [(model[major], model["matrix_stride"]), (model[minor], size)]
        elif model["type_kind"] == "vector":
            steps.append((model["columns"], size))
        for length, stride in steps:
            path, base, depth = self.unwrap(path, base, depth)
            path, offset, depth = f"{path}[{length - 1}]", offset + (length - 1) * stride, depth - 1
        path, base, depth = self.unwrap(path, base, depth)
        if model["type_kind"] == "struct":
            self.struct(root, path + ".", offset, base, model.get("members", []))
        else:
            self.claim(f"offsetof({root}, {path})", offset)
            self.claim(f"sizeof((({root} *)0)->{path})", size)
