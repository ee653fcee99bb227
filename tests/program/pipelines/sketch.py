"""SPIR-V modules with any layout, valid or not, assembled from text."""
from support import unshade


def quoted(name):
    return '"' + name.replace("\\", "\\\\").replace('"', '\\"') + '"'


class Sketch:
    def __init__(self):
        self.notes, self.types = [], []
        self.float, self.double = self.add("OpTypeFloat 32"), self.add("OpTypeFloat 64")
        self.uint, self.byte = self.add("OpTypeInt 32 0"), self.add("OpTypeInt 8 1")
        self.float3 = self.add(f"OpTypeVector {self.float} 3")

    def add(self, instruction, *decorations, name=None):
        result = f"%{len(self.types) + 1}"
        self.types.append(f"{result} = {instruction}")
        self.notes += [f"OpDecorate {result} {decoration}" for decoration in decorations]
        if name is not None:
            self.notes.append(f"OpName {result} {quoted(name)}")
        return result

    def array(self, element, length, stride):
        if not length:
            return self.add(f"OpTypeRuntimeArray {element}", f"ArrayStride {stride}")
        constant = self.add(f"OpConstant {self.uint} {length}")
        return self.add(f"OpTypeArray {element} {constant}", f"ArrayStride {stride}")

    def struct(self, name, *members):
        """A member is its name, type and offset, then any decorations."""
        result = self.add("OpTypeStruct " + " ".join(member[1] for member in members), name=name)
        for index, (member, _, offset, *decorations) in enumerate(members):
            self.notes.append(f"OpMemberName {result} {index} {quoted(member)}")
            self.notes += [f"OpMemberDecorate {result} {index} {decoration}"
                           for decoration in (f"Offset {offset}", *decorations)]
        return result

    def buffer(self, name, struct):
        self.notes.append(f"OpDecorate {struct} Block")
        pointer = self.add(f"OpTypePointer StorageBuffer {struct}")
        self.add(f"OpVariable {pointer} StorageBuffer", "DescriptorSet 0", f"Binding {len(self.types)}",
                 name=name)
        return self

    def binary(self):
        text = "\n".join(["OpCapability Shader", "OpMemoryModel Logical GLSL450", *self.notes, *self.types])
        done = unshade("as", "-o", "-", stdin=text.encode(errors="surrogateescape"))
        assert done.returncode == 0, done.stderr
        return done.stdout


def header_of(binary, *options):
    done = unshade("header", *options, "-", stdin=binary)
    assert (done.returncode, done.stderr) == (0, b""), done.stderr
    return done.stdout.decode("ascii")
