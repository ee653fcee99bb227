"""A shader as its declarations, and the SPIR-V assembly of one."""
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Numeric:
    """A scalar, a vector or a matrix."""
    kind: str
    width: int = 32
    rows: int = 1
    columns: int = 1


@dataclass(frozen=True)
class Array:
    element: object
    length: int  # 0 if it is unbounded


@dataclass(frozen=True)
class Member:
    type: object
    decorations: tuple = ()


@dataclass(frozen=True)
class Struct:
    members: tuple
    is_block: bool = False


@dataclass(frozen=True)
class Opaque:
    """An image has the operands of OpTypeImage that follow the sampled type. A sampler has none."""
    image: str = ""
    has_sampler: bool = False


FLOAT, INT, UINT, VEC4 = Numeric("float"), Numeric("int"), Numeric("uint"), Numeric("float", rows=4)


@dataclass(eq=False)
class Variable:
    storage: str
    type: object  # Without the array over vertices or primitives
    decorations: dict
    is_arrayed: bool = False
    is_used: bool = True
    is_listed: bool = False  # In the entry point's interface, even if it is not used
    used_members: tuple = ()  # All, if it is empty

    def has(self, decoration):
        members = self.type.members if isinstance(self.type, Struct) else ()
        return decoration in self.decorations or any(decoration in member.decorations for member in members)


@dataclass(eq=False)
class Shader:
    model: str
    modes: dict = field(default_factory=dict)
    variables: list = field(default_factory=list)


GEOMETRY_INPUTS = {"InputPoints": 1, "InputLines": 2, "InputLinesAdjacency": 4, "Triangles": 3,
                   "InputTrianglesAdjacency": 6}
MAX_PATCH_VERTICES = 32
PAYLOAD = "TaskPayloadWorkgroupEXT"

# What a word in the assembly needs.
CAPABILITIES = {
    "TessellationControl": "Tessellation", "TessellationEvaluation": "Tessellation", "Geometry": "Geometry",
    "MeshEXT": "MeshShadingEXT", "TaskEXT": "MeshShadingEXT", "PerPrimitiveEXT": "MeshShadingEXT",
    "Xfb": "TransformFeedback", "XfbBuffer": "TransformFeedback", "Sample": "SampleRateShading",
    "ClipDistance": "ClipDistance", "CullDistance": "CullDistance", "DrawIndex": "DrawParameters",
    "PrimitiveId": "Geometry", "Layer": "Geometry", "ViewportIndex": "MultiViewport",
    "OpTypeRuntimeArray": "RuntimeDescriptorArray", "Buffer": "ImageBuffer"}
WIDTH_CAPABILITIES = {("float", 16): "Float16", ("float", 64): "Float64", ("int", 16): "Int16",
                      ("uint", 16): "Int16", ("int", 64): "Int64", ("uint", 64): "Int64"}


def leaves(type):
    """The scalars, vectors and matrices that a type is declared with."""
    if isinstance(type, Struct):
        return [leaf for member in type.members for leaf in leaves(member.type)]
    return leaves(type.element) if isinstance(type, Array) else [type]


def location_count(type):
    if isinstance(type, Struct):
        return sum(location_count(member.type) for member in type.members)
    if isinstance(type, Array):
        return type.length * location_count(type.element)
    return type.columns * (2 if type.width == 64 and type.rows > 2 else 1)


def outer_length(shader, variable):
    """The length of the array over vertices or primitives."""
    if shader.model == "MeshEXT":
        is_indices = "Indices" in variable.decorations.get("BuiltIn", "")
        per_primitive = is_indices or variable.has("PerPrimitiveEXT")
        return shader.modes["OutputPrimitivesEXT" if per_primitive else "OutputVertices"]
    if shader.model == "Geometry":
        return next(count for mode, count in GEOMETRY_INPUTS.items() if mode in shader.modes)
    return MAX_PATCH_VERTICES if variable.storage == "Input" else shader.modes.get("OutputVertices", 4)


class Listing:
    """Writes a shader whose code reads each used input and resource, and writes each used output."""

    def __init__(self, shader, lists_all_globals):
        self.shader, self.lists_all_globals = shader, lists_all_globals
        self.capabilities, self.ids = {"Shader"}, {}
        self.interface, self.annotations, self.globals, self.code = [], [], [], []

    def define(self, instruction, key=None):
        key = key or instruction
        if key not in self.ids:
            self.ids[key] = f"%g{len(self.ids)}"
            self.globals.append(f"{self.ids[key]} = {instruction}")
        return self.ids[key]

    def compute(self, instruction):
        self.code.append(f"%t{len(self.code)} = {instruction}")
        return f"%t{len(self.code) - 1}"

    def number(self, value):
        return self.define(f"OpConstant {self.type(UINT)} {value}")

    def pointer(self, storage, type):
        return self.define(f"OpTypePointer {storage} {self.type(type)}")

    def numeric_type(self, type):
        if type.width != 32:
            self.capabilities.add(WIDTH_CAPABILITIES[type.kind, type.width])
        name = self.define(f"OpTypeFloat {type.width}" if type.kind == "float"
                           else f"OpTypeInt {type.width} {int(type.kind == 'int')}")
        name = self.define(f"OpTypeVector {name} {type.rows}") if type.rows > 1 else name
        return self.define(f"OpTypeMatrix {name} {type.columns}") if type.columns > 1 else name

    def struct_type(self, type):
        if type not in self.ids:
            members = " ".join(self.type(member.type) for member in type.members)
            name = self.define(f"OpTypeStruct {members}", type)
            self.annotations += [f"OpDecorate {name} Block"] * type.is_block
            self.annotations += [f"OpMemberDecorate {name} {index} {decoration}"
                                 for index, member in enumerate(type.members)
                                 for decoration in member.decorations]
        return self.ids[type]

    def type(self, type):
        if isinstance(type, Numeric):
            return self.numeric_type(type)
        if isinstance(type, Struct):
            return self.struct_type(type)
        if isinstance(type, Array):
            element = self.type(type.element)
            return self.define(f"OpTypeArray {element} {self.number(type.length)}" if type.length
                               else f"OpTypeRuntimeArray {element}")
        if not type.image:
            return self.define("OpTypeSampler")
        image = self.define(f"OpTypeImage {self.type(FLOAT)} {type.image}")
        return self.define(f"OpTypeSampledImage {image}") if type.has_sampler else image

    def declare(self, variable):
        type, is_varying = variable.type, variable.storage in ("Input", "Output")
        type = Array(type, outer_length(self.shader, variable)) if variable.is_arrayed else type
        name = self.define(f"OpVariable {self.pointer(variable.storage, type)} {variable.storage}", variable)
        self.annotations += [f"OpDecorate {name} {key} {value}"
                             for key, value in variable.decorations.items()]
        if is_varying or (self.lists_all_globals and (variable.is_used or variable.is_listed)):
            self.interface.append(name)
        if is_varying and any(leaf.width == 16 for leaf in leaves(type)):
            self.capabilities.add("StorageInputOutput16")

    def find(self, is_wanted):
        return next((self.ids[each] for each in self.shader.variables if is_wanted(each)), "")

    def access(self, variable):
        type, path = variable.type, []
        is_written = variable.storage == "Output" or (
            variable.storage == PAYLOAD and self.shader.model == "TaskEXT")
        if variable.is_arrayed and is_written and self.shader.model == "TessellationControl":
            invocation = self.find(lambda each: each.decorations.get("BuiltIn") == "InvocationId")
            path = [self.compute(f"OpLoad {self.type(INT)} {invocation}")]
        elif variable.is_arrayed:
            path = [self.number(0)]
        elif "Binding" in variable.decorations and isinstance(type, Array):
            type, path = type.element, [self.number(0)]
        parts = [(type, path)]
        if isinstance(type, Struct) and (type.is_block or variable.used_members):
            parts = [(type.members[index].type, [*path, self.number(index)])
                     for index in variable.used_members or range(len(type.members))]
        for type, path in parts:
            target = self.ids[variable]
            if path:
                target = self.compute(
                    f"OpAccessChain {self.pointer(variable.storage, type)} {target} {' '.join(path)}")
            if is_written:
                self.code.append(f"OpStore {target} {self.define(f'OpConstantNull {self.type(type)}')}")
            else:
                self.compute(f"OpLoad {self.type(type)} {target}")

    def write_code(self):
        model, one = self.shader.model, self.number(1)
        self.code += [f"OpSetMeshOutputsEXT {one} {one}"] * (model == "MeshEXT")
        for variable in self.shader.variables:
            if variable.is_used:
                self.access(variable)
        self.code += ["OpEmitVertex", "OpEndPrimitive"] * (model == "Geometry")
        payload = self.find(lambda variable: variable.storage == PAYLOAD)
        emit_tasks = f"OpEmitMeshTasksEXT {one} {one} {one} {payload}"
        self.code.append(emit_tasks if model == "TaskEXT" else "OpReturn")

    def text(self):
        for variable in self.shader.variables:
            self.declare(variable)
        self.write_code()
        void = self.define("OpTypeVoid")
        signature = self.define(f"OpTypeFunction {void}")
        body = "\n".join([
            "OpMemoryModel Logical GLSL450",
            f'OpEntryPoint {self.shader.model} %main "main" {" ".join(self.interface)}',
            *(f"OpExecutionMode %main {mode} {value}" for mode, value in self.shader.modes.items()),
            *self.annotations, *self.globals, f"%main = OpFunction {void} None {signature}",
            "%entry = OpLabel", *self.code, "OpFunctionEnd\n"])
        needs = self.capabilities | {CAPABILITIES[word] for word in body.split() if word in CAPABILITIES}
        extensions = ['OpExtension "SPV_EXT_mesh_shader"'] * ("MeshShadingEXT" in needs)
        extensions += ['OpExtension "SPV_EXT_descriptor_indexing"'] * ("RuntimeDescriptorArray" in needs)
        return "\n".join([*(f"OpCapability {name}" for name in sorted(needs)), *extensions, body])
