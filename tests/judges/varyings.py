"""Random user-defined variables for the link between two stages."""
from dataclasses import replace

from shaders import Array, Member, Numeric, Struct, Variable, leaves, location_count

MAX_LOCATIONS = 4  # Of one variable


def random_numeric(random):
    kind = random.choice(["float", "float", "float", "int", "uint"])
    rows = random.randint(1, 4)
    is_matrix = kind == "float" and rows > 1 and random.random() < 0.2
    width = random.choice([32, 32, 32, 32, 16, 64])
    return Numeric(kind, width, rows, random.randint(2, 4) if is_matrix else 1)


def random_struct(random, depth, is_block=False):
    return Struct(tuple(Member(random_type(random, depth)) for _ in range(random.randint(1, 3))), is_block)


def random_type(random, depth=2):
    while True:
        draw = random.random() if depth else 1
        type = (Array(random_type(random, depth - 1), random.randint(1, 3)) if draw < 0.18
                else random_struct(random, depth - 1) if draw < 0.3 else random_numeric(random))
        if location_count(type) <= MAX_LOCATIONS:
            return type


def decorate_members(struct, decorations_of):
    return replace(struct, members=tuple(
        replace(member, decorations=(*member.decorations, *decorations_of(index)))
        for index, member in enumerate(struct.members)))


def random_block(random, location):
    """Its location is on the variable, or on each member in any order."""
    block = random_struct(random, 1, is_block=True)
    while location_count(block) > MAX_LOCATIONS:
        block = random_struct(random, 1, is_block=True)
    if random.random() < 0.6:
        return block, {"Location": location}
    starts = {}
    for index in random.sample(range(len(block.members)), len(block.members)):
        starts[index] = location
        location += location_count(block.members[index].type)
    return decorate_members(block, lambda index: [f"Location {starts[index]}"]), {}


def random_packing(random, location):
    """Scalars and vectors, or arrays of them, that share their locations."""
    scalar = replace(random_numeric(random), rows=1, columns=1)
    size, length = 2 if scalar.width == 64 else 1, random.choice([0, 0, 0, 2])
    component, packed = random.choice([0, 0, size]), []
    while component < 4:
        type = replace(scalar, rows=random.randint(1, min(3, (4 - component) // size)))
        decorations = {"Location": location, "Component": component}
        packed.append((Array(type, length) if length else type, decorations))
        component += size * (type.rows + (random.random() < 0.2))
    return packed


def random_packed_block(random, location):
    members = (Member(type, tuple(f"{key} {value}" for key, value in decorations.items()))
               for type, decorations in random_packing(random, location))
    return Struct(tuple(members), is_block=True), {}


def random_declarations(random, location):
    """Types with their decorations, which fit in MAX_LOCATIONS from this one on."""
    draw = random.random()
    if draw < 0.2:
        return random_packing(random, location) if draw < 0.15 else [random_packed_block(random, location)]
    return [random_block(random, location) if draw < 0.4 else (random_type(random), {"Location": location})]


class Link:
    def __init__(self, random, producer, consumer):
        self.random, self.producer, self.consumer = random, producer, consumer
        self.rate = {"TessellationControl": "Patch", "MeshEXT": "PerPrimitiveEXT"}.get(producer.model)
        self.rate_is_on_members = random.random() < 0.5
        self.free_location = None  # Room for a seeded fault

    def random_rate(self):
        return self.rate if self.random.random() < 0.35 else None

    def add(self, storage, type, decorations, rate=None):
        shader = self.producer if storage == "Output" else self.consumer
        decorations = dict(decorations)
        if rate and self.rate_is_on_members and isinstance(type, Struct) and type.is_block:
            type = decorate_members(type, lambda _: [rate])
        elif rate:
            decorations[rate] = ""
        if storage == "Input" and shader.model == "Fragment":
            type = self.interpolate(type, decorations)
        arrayed = ("TessellationControl", "MeshEXT") if storage == "Output" else (
            "TessellationControl", "TessellationEvaluation", "Geometry")
        variable = Variable(storage, type, decorations, shader.model in arrayed and rate != "Patch")
        shader.variables.insert(self.random.randint(0, len(shader.variables)), variable)
        return variable

    def interpolate(self, type, decorations):
        """Variables that share a location must be interpolated alike, so those are all flat."""
        is_smooth = all(leaf.kind == "float" and leaf.width < 64 for leaf in leaves(type))
        choices = ["", "", "", "Flat", "NoPerspective", "Centroid", "Sample"]
        choice = self.random.choice(choices) if is_smooth and "Component" not in decorations else "Flat"
        if choice and isinstance(type, Struct) and type.is_block:
            return decorate_members(type, lambda _: [choice])
        decorations.update({choice: ""} if choice else {})
        return type

    def add_pair(self, type, decorations, rate):
        """The two sides differ only in ways that Interface Matching allows."""
        random, written, extra = self.random, type, {}
        is_alone = isinstance(type, Numeric) and "Component" not in decorations
        is_column = is_alone and type.columns == 1
        if is_column and 1 < type.rows < 4 and type.width < 64 and random.random() < 0.2:
            written = replace(type, rows=random.randint(type.rows + 1, 4))
        if is_alone and type.width == 32 and random.random() < 0.2:
            extra = random.choice([{"RelaxedPrecision": ""}, {"Flat": ""}] + [{"Component": 0}] * is_column)
        self.add("Output", written, {**decorations, **extra}, rate)
        if random.random() < 0.85:
            self.add("Input", type, decorations, rate).is_used = random.random() < 0.9

    def fill(self):
        random, location = self.random, self.random.choice([0, 0, 1])
        count = random.randint(1, 4)
        gap = random.randint(0, count)
        for index in range(count + 1):
            if index == gap:
                self.free_location = location
                location += MAX_LOCATIONS + 2
                continue
            declarations, rate = random_declarations(random, location), self.random_rate()
            for type, decorations in declarations:
                self.add_pair(type, decorations, rate)
            location += location_count(declarations[0][0]) + (random.random() < 0.2)
