"""Ways to break a valid stage set. Each returns false if the set lacks what it needs."""
from dataclasses import replace

from shaders import (FLOAT, GEOMETRY_INPUTS, INT, PAYLOAD, UINT, VEC4, Array, Member, Numeric, Opaque, Shader,
                     Struct)
from stage_sets import (COMBINED_KINDS, CONTROL, DOMAINS, EVALUATION, FRAGMENT, FREE_BINDING, GEOMETRY, MESH,
                        PER_VERTEX, RESOURCES, SPACINGS, TASK, VERTEX, WINDINGS, add_builtin, add_payload,
                        add_per_vertex, add_resource, random_payload)
from varyings import random_declarations

FAULTS = {}


def fault(function):
    FAULTS[function.__name__] = function
    return function


def varying_fault(outputs_for):
    """Adds an input to a link. The function gives outputs that fail to match it, or None to try another."""
    def seed(stages, random, is_read=True):
        if not stages.links:
            return False
        link = random.choice(stages.links)
        while True:
            (type, decorations), *neighbours = random_declarations(random, link.free_location)
            outputs = outputs_for(random, type, decorations)
            if outputs is not None:
                break
        rate = link.random_rate()
        for neighbour in neighbours:
            link.add_pair(*neighbour, rate)
        for output in outputs:
            link.add("Output", *output, rate)
        stages.broken_link, stages.broken_input = link, link.add("Input", type, decorations, rate)
        stages.broken_input.is_used = is_read
        return True
    FAULTS[outputs_for.__name__] = seed
    return seed


def change_leaf(random, type, change):
    """The type with one scalar, vector or matrix changed, or None if `change` gives None."""
    if isinstance(type, Numeric):
        return change(type)
    if isinstance(type, Array):
        element = change_leaf(random, type.element, change)
        return element and replace(type, element=element)
    members, index = list(type.members), random.randrange(len(type.members))
    members[index] = replace(members[index], type=change_leaf(random, members[index].type, change))
    return members[index].type and replace(type, members=tuple(members))


def leaf_fault(change):
    def outputs_for(random, type, decorations):
        changed = change_leaf(random, type, change)
        return changed and [(changed, decorations)]
    outputs_for.__name__ = change.__name__
    return varying_fault(outputs_for)


def is_vector(type):
    return isinstance(type, Numeric) and type.columns == 1 and type.rows > 1


# Links


@varying_fault
def no_output(random, type, decorations):
    return []


@leaf_fault
def other_kind(leaf):
    return replace(leaf, kind="int" if leaf.kind == "float" else "float") if leaf.columns == 1 else None


@leaf_fault
def other_sign(leaf):
    return replace(leaf, kind="int" if leaf.kind == "uint" else "uint") if leaf.kind != "float" else None


@leaf_fault
def other_width(leaf):
    return replace(leaf, width=16 if leaf.width == 32 else 32)


@leaf_fault
def fewer_components(leaf):
    return replace(leaf, rows=leaf.rows - 1) if leaf.rows > min(leaf.columns, 2) else None


@leaf_fault
def fewer_columns(leaf):
    return replace(leaf, columns=leaf.columns - 1) if leaf.columns > 1 else None


@leaf_fault
def array_for_matrix(leaf):
    return Array(replace(leaf, columns=1), leaf.columns) if leaf.columns > 1 else None


@fault
def unread_input_with_no_output(stages, random):
    return no_output(stages, random, is_read=False)


@fault
def unread_input_of_other_kind(stages, random):
    return other_kind(stages, random, is_read=False)


@varying_fault
def other_location(random, type, decorations):
    if "Location" in decorations:
        return [(type, {**decorations, "Location": decorations["Location"] + random.randint(1, 2)})]


@varying_fault
def other_component(random, type, decorations):
    if isinstance(type, Numeric) and type.columns == 1 and type.rows < 4 and type.width < 64:
        if "Component" not in decorations:
            return [(type, {**decorations, "Component": random.randint(1, 4 - type.rows)})]


@varying_fault
def shorter_array(random, type, decorations):
    if isinstance(type, Array) and type.length > 1:
        return [(replace(type, length=type.length - 1), decorations)]


@varying_fault
def longer_array(random, type, decorations):
    if isinstance(type, Array) and is_vector(type.element):
        return [(replace(type, length=type.length + 1), decorations)]


@varying_fault
def wider_array_elements(random, type, decorations):
    if isinstance(type, Array) and is_vector(type.element) and "Component" not in decorations:
        if type.element.rows < 4 and type.element.width < 64:
            return [(replace(type, element=replace(type.element, rows=4)), decorations)]


@varying_fault
def vector_for_scalar(random, type, decorations):
    if isinstance(type, Numeric) and type.rows == 1 and "Component" not in decorations:
        return [(replace(type, rows=2), decorations)]


@varying_fault
def scalars_for_vector(random, type, decorations):
    if is_vector(type) and type.width < 64 and "Component" not in decorations:
        return [(replace(type, rows=1), {**decorations, "Component": index}) for index in range(type.rows)]


@varying_fault
def fewer_members(random, type, decorations):
    if isinstance(type, Struct) and len(type.members) > 1:
        return [(replace(type, members=type.members[:-1]), decorations)]


@varying_fault
def more_members(random, type, decorations):
    if isinstance(type, Struct) and decorations:
        return [(replace(type, members=(*type.members, Member(VEC4))), decorations)]


@varying_fault
def variable_for_block(random, type, decorations):
    if isinstance(type, Struct) and type.is_block and decorations and len(type.members) == 1:
        return [(type.members[0].type, decorations)]


def other_rate(stages, random, rate):
    link = next((link for link in stages.links if link.rate == rate), None)
    if link:
        declaration = random_declarations(random, link.free_location)[0]
        output_rate, input_rate = random.sample([rate, None], 2)
        link.add("Output", *declaration, output_rate)
        stages.broken_link, stages.broken_input = link, link.add("Input", *declaration, input_rate)
    return link


@fault
def patch_on_one_side(stages, random):
    return other_rate(stages, random, "Patch")


@fault
def per_primitive_on_one_side(stages, random):
    return other_rate(stages, random, "PerPrimitiveEXT")


# Built-ins


def replace_per_vertex_input(stages, random, names, used):
    shaders = [shader for shader in stages.shaders if shader.model in (CONTROL, EVALUATION, GEOMETRY)]
    if shaders:
        shader = random.choice(shaders)
        shader.variables = [each for each in shader.variables if each.storage != "Input" or not (
            each.has("BuiltIn Position") or each.decorations.get("BuiltIn") in PER_VERTEX)]
        add_per_vertex(shader, "Input", names, stages.has_blocks, used)
        stages.broken_link = next(link for link in stages.links if link.consumer is shader)
    return shaders


@fault
def other_builtin_block(stages, random):
    names = random.choice(["Position", "Position PointSize CullDistance", "PointSize Position"]).split()
    has_only_blocks = stages.has_blocks and not stages.mixes_compilers
    return has_only_blocks and replace_per_vertex_input(stages, random, names, ["Position"])


@fault
def no_builtin_output(stages, random):
    read = ["Position", "CullDistance"]
    return not stages.has_blocks and replace_per_vertex_input(stages, random, [], read)


@fault
def no_primitive_id(stages, random):
    if stages[FRAGMENT] and stages.last.model in (GEOMETRY, MESH) and not stages.has_primitive_id:
        stages.read_primitive_id()
        return True


@fault
def unwritten_primitive_id(stages, random):
    if no_primitive_id(stages, random):
        return add_builtin(stages.last, "Output", "PrimitiveId", INT, is_used=False)


@fault
def draw_index_after_task(stages, random):
    if stages[TASK]:
        return add_builtin(stages[MESH], "Input", "DrawIndex", INT, is_used=random.random() < 0.7)


# Stages


def drop(stages, model):
    """Takes a stage out, with the inputs of the next one, so that the missing stage is the only fault."""
    shader = stages[model]
    if shader and len(stages.shaders) > 1:
        for link in stages.links:
            if link.producer is shader:
                link.consumer.variables = [each for each in link.consumer.variables if each.storage != "Input"
                                           or each.decorations.get("BuiltIn") == "InvocationId"]
        stages.shaders.remove(shader)
        return True


@fault
def no_control_stage(stages, random):
    return drop(stages, CONTROL)


@fault
def no_evaluation_stage(stages, random):
    return "Xfb" not in stages.last.modes and drop(stages, EVALUATION)


@fault
def no_vertex_stage(stages, random):
    return drop(stages, VERTEX)


@fault
def no_mesh_stage(stages, random):
    return stages[TASK] and drop(stages, MESH)


@fault
def vertex_stage_with_mesh(stages, random):
    if stages[MESH]:
        stages.shaders.insert(0, Shader(VERTEX))
        add_per_vertex(stages[VERTEX], "Output", [], False, ["Position", "PointSize"])
        return True


@fault
def stage_twice(stages, random):
    stages.shaders.append(random.choice(stages.shaders))
    return True


# Execution modes


def set_tessellation_modes(stages, choices, control, evaluation):
    """Replaces the modes among `choices`. A geometry shader still takes what the tessellator makes."""
    if not stages[CONTROL]:
        return False
    for model, modes in (CONTROL, control), (EVALUATION, evaluation):
        stages[model].modes = {**{mode: value for mode, value in stages[model].modes.items()
                                  if mode not in choices}, **modes}
    if stages[GEOMETRY]:
        set_geometry_input(stages, stages.tessellated_primitive())
    return True


def set_geometry_input(stages, primitive):
    others = {mode: value for mode, value in stages[GEOMETRY].modes.items() if mode not in GEOMETRY_INPUTS}
    stages[GEOMETRY].modes = {primitive: "", **others}


def two_modes(stages, random, choices):
    return set_tessellation_modes(stages, choices, *({mode: ""} for mode in random.sample(choices, 2)))


@fault
def no_domain(stages, random):
    return set_tessellation_modes(stages, DOMAINS, {}, {})


@fault
def two_domains(stages, random):
    return two_modes(stages, random, DOMAINS)


@fault
def two_spacings(stages, random):
    return two_modes(stages, random, SPACINGS)


@fault
def two_windings(stages, random):
    return two_modes(stages, random, WINDINGS)


@fault
def no_patch_size(stages, random):
    return set_tessellation_modes(stages, ["OutputVertices"], {}, {})


@fault
def two_patch_sizes(stages, random):
    sizes = ({"OutputVertices": size} for size in random.sample(range(1, 6), 2))
    return set_tessellation_modes(stages, ["OutputVertices"], *sizes)


@fault
def other_geometry_input(stages, random):
    if stages[CONTROL] and stages[GEOMETRY]:
        right = stages.tessellated_primitive()
        set_geometry_input(stages, random.choice([mode for mode in GEOMETRY_INPUTS if mode != right]))
        return True


@fault
def zero_geometry_count(stages, random):
    if stages[GEOMETRY]:
        stages[GEOMETRY].modes[random.choice(["OutputVertices", "Invocations"])] = 0
        return True


@fault
def early_transform_feedback(stages, random):
    if stages[VERTEX] and stages.last.model != VERTEX and "Xfb" not in stages.last.modes:
        stages.capture(stages[EVALUATION] if stages[EVALUATION] and stages[GEOMETRY] else stages[VERTEX])
        return True


@fault
def transform_feedback_twice(stages, random):
    if early_transform_feedback(stages, random):
        stages.capture(stages.last)
        return True


@fault
def transform_feedback_with_mesh(stages, random):
    if stages[MESH]:
        stages[MESH].modes["Xfb"] = ""
        return True


# Payloads


def set_payloads(stages, task, mesh):
    for model, payload in (TASK, task), (MESH, mesh):
        if stages[model]:
            stages[model].variables = [each for each in stages[model].variables if each.storage != PAYLOAD]
            if payload:
                add_payload(stages[model], payload)
    return True


@fault
def payload_with_no_task_stage(stages, random):
    return stages[MESH] and not stages[TASK] and set_payloads(stages, None, random_payload(random))


@fault
def no_task_payload(stages, random):
    return stages[TASK] and set_payloads(stages, None, random_payload(random))


@fault
def smaller_task_payload(stages, random):
    payload = random_payload(random)
    return stages[TASK] and set_payloads(stages, payload, Struct((*payload.members, Member(VEC4))))


@fault
def larger_task_payload(stages, random):
    payload = random_payload(random)
    return stages[TASK] and set_payloads(stages, Struct((*payload.members, Member(VEC4))), payload)


@fault
def other_payload_member(stages, random):
    members = random_payload(random).members
    return stages[TASK] and set_payloads(
        stages, Struct((*members, Member(UINT))), Struct((*members, Member(FLOAT))))


# Bindings


@fault
def two_descriptor_types(stages, random):
    kinds = random.sample(list(RESOURCES), 2)
    if len(stages.shaders) > 1 and not set(kinds) <= set(COMBINED_KINDS):
        for shader, kind in zip(random.sample(stages.shaders, 2), kinds):
            add_resource(shader, FREE_BINDING, kind, random.choice([None, None, 2]))
        return True


@fault
def two_image_dimensions(stages, random):
    if len(stages.shaders) > 1:
        dimensions = random.sample(["2D", "3D", "Cube"], 2)
        for shader, dimension in zip(random.sample(stages.shaders, 2), dimensions):
            add_resource(shader, FREE_BINDING, "sampled image").type = Opaque(f"{dimension} 0 0 0 1 Unknown")
        return True
