"""Random sets of Vulkan stages that make a valid pipeline."""
from shaders import (FLOAT, GEOMETRY_INPUTS, INT, PAYLOAD, UINT, VEC4, Array, Member, Numeric, Opaque, Shader,
                     Struct, Variable)
from varyings import Link

VERTEX, CONTROL, EVALUATION = "Vertex", "TessellationControl", "TessellationEvaluation"
GEOMETRY, FRAGMENT, TASK, MESH = "Geometry", "Fragment", "TaskEXT", "MeshEXT"
CHAINS = [[VERTEX], [VERTEX], [VERTEX, GEOMETRY], [VERTEX, CONTROL, EVALUATION],
          [VERTEX, CONTROL, EVALUATION, GEOMETRY], [MESH], [TASK, MESH]]

DOMAINS = ["Triangles", "Quads", "Isolines"]
SPACINGS = ["SpacingEqual", "SpacingFractionalEven", "SpacingFractionalOdd"]
WINDINGS = ["VertexOrderCw", "VertexOrderCcw"]
MESH_OUTPUTS = {"OutputPoints": ("PrimitivePointIndicesEXT", 1),
                "OutputLinesEXT": ("PrimitiveLineIndicesEXT", 2),
                "OutputTrianglesEXT": ("PrimitiveTriangleIndicesEXT", 3)}
PER_VERTEX = {"Position": VEC4, "PointSize": FLOAT, "ClipDistance": Array(FLOAT, 1),
              "CullDistance": Array(FLOAT, 1)}
SYSTEM_INPUTS = {
    VERTEX: {"VertexIndex": INT, "InstanceIndex": INT, "DrawIndex": INT},
    CONTROL: {"PrimitiveId": INT, "PatchVertices": INT},
    EVALUATION: {"PrimitiveId": INT, "TessCoord": Numeric("float", rows=3)},
    GEOMETRY: {"PrimitiveId": INT, "InvocationId": INT},
    FRAGMENT: {"FragCoord": VEC4, "Layer": INT, "ViewportIndex": INT},
    TASK: {"LocalInvocationIndex": UINT, "DrawIndex": INT},
    MESH: {"LocalInvocationIndex": UINT}}

BUFFER = Struct((Member(VEC4, ("Offset 0",)), Member(UINT, ("Offset 16",))), is_block=True)
RESOURCES = {
    "uniform buffer": ("Uniform", BUFFER),
    "storage buffer": ("StorageBuffer", BUFFER),
    "sampled image": ("UniformConstant", Opaque("2D 0 0 0 1 Unknown")),
    "storage image": ("UniformConstant", Opaque("2D 0 0 0 2 Rgba8")),
    "uniform texel buffer": ("UniformConstant", Opaque("Buffer 0 0 0 1 Unknown")),
    "storage texel buffer": ("UniformConstant", Opaque("Buffer 0 0 0 2 R32f")),
    "sampler": ("UniformConstant", Opaque()),
    "combined image sampler": ("UniformConstant", Opaque("2D 0 0 0 1 Unknown", has_sampler=True))}
MUTABLE_KINDS = list(RESOURCES)[:6]
COMBINED_KINDS = ["sampled image", "sampler", "combined image sampler"]
SHARED_BINDING = (0, 7)
FREE_BINDING = (1, 9)  # Room for a seeded fault


def add_builtin(shader, storage, name, type, **options):
    decorations = {"BuiltIn": name}
    if shader.model == FRAGMENT and type == INT:
        decorations["Flat"] = ""
    if shader.model == MESH and storage == "Output" and type == INT:
        decorations["PerPrimitiveEXT"], options["is_arrayed"] = "", True
    if name.startswith("TessLevel"):
        decorations["Patch"] = ""
    shader.variables.append(Variable(storage, type, decorations, **options))
    return shader.variables[-1]


def add_per_vertex(shader, storage, names, as_block, used, clip_count=1):
    """GLSL compilers declare a block, and HLSL compilers separate variables."""
    is_arrayed = storage == "Input" or shader.model in (CONTROL, MESH)
    types = {**PER_VERTEX, "ClipDistance": Array(FLOAT, clip_count if "ClipDistance" in used else 1)}
    if as_block:
        block = Struct(tuple(Member(types[name], (f"BuiltIn {name}",)) for name in names), is_block=True)
        members = tuple(names.index(name) for name in used)
        shader.variables.append(Variable(storage, block, {}, is_arrayed, used_members=members))
    else:
        for name in used:
            add_builtin(shader, storage, name, types[name], is_arrayed=is_arrayed)


def add_resource(shader, place, kind, count=None, is_used=True):
    storage, type = RESOURCES[kind]
    decorations = dict(zip(("DescriptorSet", "Binding"), place))
    shader.variables.append(Variable(storage, type if count is None else Array(type, count), decorations,
                                     is_used=is_used))
    return shader.variables[-1]


def add_payload(shader, type, is_used=True):
    shader.variables.append(Variable(PAYLOAD, type, {}, is_used=is_used, is_listed=True))


def random_payload(random):
    types = [FLOAT, UINT, VEC4, Array(UINT, 4), Array(VEC4, 2)]
    return Struct(tuple(Member(random.choice(types)) for _ in range(random.randint(1, 4))))


class StageSet:
    def __init__(self, random):
        self.random = random
        models = random.choice(CHAINS) + [FRAGMENT] * (random.random() < 0.9)
        self.shaders = [Shader(model) for model in models]
        self.environment = random.choice(["vulkan1.2", "vulkan1.3"] + ["vulkan1.1"] * (MESH not in models))
        self.primitive = random.choice(list(GEOMETRY_INPUTS))  # What the application draws, if not patches
        self.links = [Link(random, *pair) for pair in zip(self.shaders, self.shaders[1:])
                      if pair[0].model != TASK]
        self.last = [shader for shader in self.shaders if shader.model != FRAGMENT][-1]
        self.has_blocks = random.random() < 0.6
        self.mixes_compilers = random.random() < 0.25
        for link in self.links:
            link.fill()
        self.choose_modes()
        self.add_builtins()
        self.add_ends()
        self.add_bindings()
        self.add_push_constants()
        for shader in self.shaders:
            for variable in shader.variables:
                variable.is_listed |= random.random() < 0.3
        self.add_unreached_resource()
        self.broken_link = self.broken_input = None  # Where a fault was seeded, if it is in a link

    def __getitem__(self, model):
        return next((shader for shader in self.shaders if shader.model == model), None)

    def tessellated_primitive(self):
        modes = {**self[CONTROL].modes, **self[EVALUATION].modes}
        return "InputPoints" if "PointMode" in modes else "InputLines" if "Isolines" in modes else "Triangles"

    def hides_domain(self):
        """Whether there is a geometry shader, and the evaluation shader states no domain."""
        return bool(self[GEOMETRY] and self[EVALUATION]) and not set(DOMAINS) & set(self[EVALUATION].modes)

    def has_unread_payload(self):
        return any(each.storage == PAYLOAD and not each.is_used
                   for shader in self.shaders for each in shader.variables)

    def choose_modes(self):
        random = self.random
        if self[CONTROL]:
            modes = {random.choice(choices): "" for choices in (DOMAINS, SPACINGS, WINDINGS)}
            modes.update({"PointMode": ""} if random.random() < 0.2 else {})
            modes["OutputVertices"] = random.randint(1, 4)
            for mode, value in modes.items():
                for model in random.choice([[CONTROL], [EVALUATION], [CONTROL, EVALUATION]]):
                    self[model].modes[mode] = value
        if self[GEOMETRY]:
            self[GEOMETRY].modes = {
                self.tessellated_primitive() if self[CONTROL] else self.primitive: "",
                random.choice(["OutputPoints", "OutputLineStrip", "OutputTriangleStrip"]): "",
                "Invocations": random.randint(1, 2), "OutputVertices": random.randint(1, 4)}
        if self[TASK]:
            self[TASK].modes = {"LocalSize": "1 1 1"}
        if self[MESH]:
            output = random.choice(list(MESH_OUTPUTS))
            self[MESH].modes = {"LocalSize": "1 1 1", output: "", "OutputVertices": random.randint(3, 6),
                                "OutputPrimitivesEXT": random.randint(1, 4)}
            name, rows = MESH_OUTPUTS[output]
            add_builtin(self[MESH], "Output", name, Numeric("uint", rows=rows), is_arrayed=True)
        if self[FRAGMENT]:
            self[FRAGMENT].modes = {"OriginUpperLeft": ""}

    def add_builtins(self):
        # PointSize is always written, since any of these pipelines may draw points.
        random, names = self.random, list(PER_VERTEX)[:self.random.choice([2, 4, 4])]
        written = names[:random.choice([2, 2, 3])]
        clip_count = random.randint(1, 3)
        for shader in self.shaders:
            as_block = self.has_blocks and (not self.mixes_compilers or random.random() < 0.5)
            if shader.model in (CONTROL, EVALUATION, GEOMETRY) and random.random() < 0.8:
                add_per_vertex(shader, "Input", names, as_block, written[:random.randint(1, 3)], clip_count)
            if shader.model not in (TASK, FRAGMENT):
                add_per_vertex(shader, "Output", names, as_block, written, clip_count)
            for name, type in SYSTEM_INPUTS[shader.model].items():
                if random.random() < 0.25:
                    add_builtin(shader, "Input", name, type)
        if self[CONTROL]:
            add_builtin(self[CONTROL], "Input", "InvocationId", INT)
            for name, length in ("TessLevelOuter", 4), ("TessLevelInner", 2):
                add_builtin(self[CONTROL], "Output", name, Array(FLOAT, length))
                if random.random() < 0.3:
                    add_builtin(self[EVALUATION], "Input", name, Array(FLOAT, length))
        if self[MESH] and not self[TASK] and random.random() < 0.3:
            add_builtin(self[MESH], "Input", "DrawIndex", INT)
        self.has_primitive_id = bool(self[FRAGMENT]) and random.random() < 0.25
        if self.has_primitive_id:
            self.read_primitive_id()
        for name in ["PrimitiveId"] * self.has_primitive_id + ["Layer"] * (random.random() < 0.2):
            if self.last.model in (GEOMETRY, MESH):
                add_builtin(self.last, "Output", name, INT)

    def read_primitive_id(self):
        variable = add_builtin(self[FRAGMENT], "Input", "PrimitiveId", INT)
        variable.decorations.update({"PerPrimitiveEXT": ""} if self[MESH] else {})

    def capture(self, shader):
        """Turns transform feedback on, for the first plain output."""
        shader.modes["Xfb"] = ""
        for variable in shader.variables:
            is_plain = isinstance(variable.type, Numeric) and variable.type.width == 32
            if is_plain and variable.storage == "Output":
                variable.decorations.update(XfbBuffer=0, XfbStride=64, Offset=0)
                break

    def add_ends(self):
        """What the pipeline takes and gives: an attribute, a payload, a colour and transform feedback."""
        random = self.random
        if self[VERTEX] and random.random() < 0.7:
            self[VERTEX].variables.append(Variable("Input", VEC4, {"Location": 0}))
        if self[FRAGMENT]:
            self[FRAGMENT].variables.append(Variable("Output", VEC4, {"Location": 0}))
        if self[TASK] and random.random() < 0.8:
            payload = random_payload(random)
            add_payload(self[TASK], payload)
            if random.random() < 0.8:
                add_payload(self[MESH], payload)
        elif self[MESH] and random.random() < 0.2:
            add_payload(self[MESH], random_payload(random), is_used=False)
        if self[VERTEX] and random.random() < 0.2:
            self.capture(self.last)

    def add_bindings(self):
        random = self.random
        places = [(set, binding) for set in range(3) for binding in range(5)]
        for place in random.sample(places, random.randint(0, 4)):
            kind, draw = random.choice(list(RESOURCES)), random.random()
            for shader in random.sample(self.shaders, random.randint(1, len(self.shaders))):
                if draw < 0.15:
                    for each in random.sample(MUTABLE_KINDS, random.randint(1, 2)):
                        add_resource(shader, place, each, count=0)
                elif draw < 0.3:
                    add_resource(shader, place, random.choice(COMBINED_KINDS))
                else:
                    count = random.choice([None, 1, 2, 5, 0]) if draw < 0.6 else None
                    add_resource(shader, place, kind, count, is_used=random.random() < 0.8)

    def add_unreached_resource(self):
        """It is not statically used, so it need not suit the binding that it shares."""
        random = self.random
        if random.random() < 0.15:
            for is_used in True, False:
                add_resource(random.choice(self.shaders), SHARED_BINDING, random.choice(list(RESOURCES)),
                             is_used=is_used)

    def add_push_constants(self):
        random = self.random
        if random.random() < 0.5:
            return
        types = [random.choice([FLOAT, UINT, VEC4, Numeric("float", rows=3)]) for _ in range(6)]
        members = [Member(type, (f"Offset {16 * index}",)) for index, type in enumerate(types)]
        for shader in random.sample(self.shaders, random.randint(1, len(self.shaders))):
            first = random.randrange(6)
            block = Struct(tuple(members[first:random.randint(first + 1, 6)]), is_block=True)
            used = (random.randrange(len(block.members)),) if random.random() < 0.4 else ()
            shader.variables.append(Variable("PushConstant", block, {}, is_used=random.random() < 0.9,
                                             used_members=used))
