"""Where `check`, the validation layer 1.4.341 and the generator may differ, and what decides each case.

The quotations are from the Vulkan specification 1.4.360, copyright The Khronos Group Inc., under CC BY 4.0.
"""
from dataclasses import dataclass
from typing import Callable

from shaders import Array, Struct, location_count

CHECK_ONLY, LAYER_ONLY = frozenset({"only check refuses"}), frozenset({"only the layer refuses"})
OTHER_RULE, BOTH_ACCEPT = frozenset({"other rule"}), frozenset({"both accept"})

MISSING = "VUID-RuntimeSpirv-OpEntryPoint-08743"
OTHER_TYPE = "VUID-RuntimeSpirv-OpEntryPoint-07754"
DECORATIONS = "VUID-RuntimeSpirv-OpVariable-08746"
PRIMITIVE = "VUID-VkGraphicsPipelineCreateInfo-pStages-00739"
NO_FIRST_STAGE = "VUID-VkGraphicsPipelineCreateInfo-stage-02096"
OLD_PAYLOAD, PAYLOAD = "VUID-RuntimeSpirv-MeshEXT-10883", "MeshEXT-12380"
LINK_CODES = {"missing_output", "narrow_output", "type_mismatch", "rate_mismatch", "builtin_block_mismatch"}

# A source, and the words of it that decide a case.
ALL_SLOTS = (MISSING, "must have all Location slots and Component words declared in the preceding shader "
                      "stage's OpEntryPoint")
SAME_DECORATIONS = (DECORATIONS, "must have matching decorations as defined in interface matching")
EVERY_INPUT = (
    "Interface Matching",
    "All input variables and blocks must have an interface match in the preceding shader stage, except for "
    "built-in variables in fragment shaders.")
ACCESSED_PAYLOAD = (
    f"VUID-RuntimeSpirv-{PAYLOAD}, which replaced {OLD_PAYLOAD}",
    "If the MeshEXT Execution Model dynamically accesses a variable with the TaskPayloadWorkgroupEXT Storage "
    "Class, there must be a matching TaskPayloadWorkgroupEXT Storage Class variable in the TaskEXT Execution "
    "Model")


@dataclass(frozen=True)
class Disagreement:
    title: str
    kinds: frozenset
    source: str
    sentence: str
    covers: Callable


ACCEPTED = []


def accepted(kinds, source, sentence):
    """The function's docstring is the title. It says whether an outcome of these kinds is this case."""
    return lambda covers: ACCEPTED.append(Disagreement(covers.__doc__, kinds, source, sentence, covers))


def is_case(outcome, faults, code):
    """Whether one of these faults was seeded, and `check` has this error and no other."""
    return outcome.fault in faults.split() and outcome.codes("error") == {code}


def base_of(type):
    return base_of(type.element) if isinstance(type, Array) else type


def varyings_of(link):
    return [each for shader, storage in ((link.producer, "Output"), (link.consumer, "Input"))
            for each in shader.variables if each.storage == storage]


def has_nested_struct(variable):
    base = base_of(variable.type)
    return isinstance(base, Struct) and any(isinstance(base_of(each.type), Struct) for each in base.members)


def has_long_struct(variable):
    """Whether it is an array of structs, or has a member that takes several locations."""
    base = base_of(variable.type)
    return isinstance(base, Struct) and location_count(variable.type) > len(base.members)


def is_link_error(outcome):
    return bool(outcome.stages.broken_link) and outcome.codes("error") <= LINK_CODES


# The layer misses a fault.


@accepted(CHECK_ONLY, *ALL_SLOTS)
def _(outcome):
    """The layer skips a link that has a struct within a struct"""
    return is_link_error(outcome) and any("Location" in each.decorations and has_nested_struct(each)
                                          for each in varyings_of(outcome.stages.broken_link))


@accepted(CHECK_ONLY, *ALL_SLOTS)
def _(outcome):
    """The layer gives each member of a struct one location, and an array of structs one element"""
    variable = outcome.stages.broken_input
    return is_link_error(outcome) and variable and has_long_struct(variable)


@accepted(CHECK_ONLY, "Interface Matching",
          "if in any other case they are declared with an equivalent OpType* declaration")
def _(outcome):
    """The layer takes signed and unsigned integers as one type"""
    return is_case(outcome, "other_sign", "type_mismatch")


@accepted(CHECK_ONLY, *SAME_DECORATIONS)
def _(outcome):
    """The layer does not compare Patch"""
    return is_case(outcome, "patch_on_one_side", "rate_mismatch")


@accepted(CHECK_ONLY | LAYER_ONLY, *SAME_DECORATIONS)
def _(outcome):
    """The layer does not see PerPrimitiveEXT on a block's members"""
    variable = outcome.stages.broken_input
    is_hit = is_case(outcome, "per_primitive_on_one_side", "rate_mismatch") or (
        outcome.fault == "variable_for_block" and outcome.vuids == {DECORATIONS}
        and variable.has("PerPrimitiveEXT"))
    return (is_hit and isinstance(variable.type, Struct) and variable.type.is_block
            and outcome.stages.broken_link.rate_is_on_members)


@accepted(CHECK_ONLY, *EVERY_INPUT)
def _(outcome):
    """The layer does not match built-ins that are outside a block"""
    return is_case(outcome, "no_builtin_output", "missing_builtin")


@accepted(CHECK_ONLY,
          "VUID-VkGraphicsPipelineCreateInfo-pStages-00740, or PrimitiveId-06264 for a mesh shader",
          "the geometry shader code must write to a matching output variable, decorated with PrimitiveId")
def _(outcome):
    """The layer misses a PrimitiveId that no stage writes"""
    return is_case(outcome, "no_primitive_id unwritten_primitive_id", "missing_builtin")


@accepted(CHECK_ONLY, "Geometry Shader Input Primitives",
          "An input primitive type of InputTrianglesAdjacency must only be used when tessellation is "
          "inactive")
def _(outcome):
    """The layer lets a geometry shader take adjacency from the tessellator"""
    return is_case(outcome, "other_geometry_input", "primitive_mismatch") and any(
        "Adjacency" in mode for mode in outcome.stages.last.modes)


@accepted(CHECK_ONLY, "VUID-vkCmdDraw-viewType-07752",
          "the image view's viewType must match the Dim operand of the OpTypeImage")
def _(outcome):
    """No one image view has two dimensions, which the layer finds only at a draw"""
    return is_case(outcome, "two_image_dimensions", "binding_dimension")


@accepted(CHECK_ONLY, *ACCESSED_PAYLOAD)
def _(outcome):
    """The layer compares task payloads by size alone"""
    return is_case(outcome, "other_payload_member", "payload_mismatch")


# The layer refuses what is valid, or cites another rule.


@accepted(LAYER_ONLY, "Tessellator",
          "one mode must be set in at least one of the tessellation shader stages")
def _(outcome):
    """The layer does not take the domain from the control shader"""
    return not outcome.fault and outcome.stages.hides_domain() and outcome.vuids == {PRIMITIVE}


@accepted(OTHER_RULE, "VUID-VkGraphicsPipelineCreateInfo-pStages-00732",
          "the shader code of at least one stage must contain an OpExecutionMode instruction specifying the "
          "type of subdivision")
def _(outcome):
    """With no domain at all, the layer blames the geometry shader"""
    return is_case(outcome, "no_domain", "missing_tessellation_mode") and outcome.vuids == {PRIMITIVE}


@accepted(LAYER_ONLY | OTHER_RULE, "Location and Component Assignment",
          "The Location slots consumed by structure members are determined by applying the rules above in a "
          "depth-first traversal of the instantiated members")
def _(outcome):
    """The layer puts a struct's members at the wrong locations, and finds a mismatch there"""
    is_misplaced = any(has_long_struct(each) or has_nested_struct(each)
                       for link in outcome.stages.links for each in varyings_of(link))
    return is_misplaced and all(each.vuid in (MISSING, OTHER_TYPE) and "struct of" in each.text
                                for each in outcome.messages) and (
        outcome.errors or outcome.fault in ("", "two_spacings", "two_windings", *RESHAPED))


@accepted(LAYER_ONLY, "Location and Component Assignment",
          "are assigned locations identically to arrays of size n of vectors of length m")
def _(outcome):
    """The layer gives a matrix of three 64-bit rows other components than an array of its columns"""
    return outcome.fault == "array_for_matrix" and all(
        each.vuid == MISSING and "of vec3 of float64" in each.text for each in outcome.messages)


@accepted(LAYER_ONLY, *ACCESSED_PAYLOAD)
def _(outcome):
    """The layer asks for a task payload even if the mesh shader never reads its own"""
    return outcome.vuids == {OLD_PAYLOAD} and outcome.stages.has_unread_payload()


@accepted(OTHER_RULE, *ACCESSED_PAYLOAD)
def _(outcome):
    """The layer cites the payload's rule by its former id"""
    return outcome.vuids == {OLD_PAYLOAD} and any(rule.endswith(PAYLOAD) for rule in outcome.cited)


# The specification forbids these. `check` gives them no error on purpose, for the reasons in docs/rules.md.


@accepted(LAYER_ONLY, NO_FIRST_STAGE,
          "If the pipeline requires pre-rasterization shader state the stage member of one element of "
          "pStages must be VK_SHADER_STAGE_VERTEX_BIT or VK_SHADER_STAGE_MESH_BIT_EXT")
def _(outcome):
    """check takes a part of a pipeline, so it asks for no vertex shader"""
    return outcome.fault == "no_vertex_stage" and NO_FIRST_STAGE in outcome.vuids


@accepted(LAYER_ONLY, *ACCESSED_PAYLOAD)
def _(outcome):
    """check takes a part of a pipeline, so it only warns of a payload with no task shader"""
    return outcome.fault == "payload_with_no_task_stage" and "missing_stage" in outcome.codes("warning")


@accepted(LAYER_ONLY | BOTH_ACCEPT, *EVERY_INPUT)
def _(outcome):
    """An input that is never read has no match: check warns"""
    return outcome.fault.startswith("unread_input") and outcome.codes("warning") & LINK_CODES


@accepted(LAYER_ONLY | BOTH_ACCEPT, *EVERY_INPUT)
def _(outcome):
    """The blocks of built-ins differ, and all that is read is there: check warns"""
    return outcome.fault == "other_builtin_block" and "builtin_block_mismatch" in outcome.codes("warning")


@accepted(BOTH_ACCEPT, "Interface Matching",
          "If both are structures and every member has an interface match.")
def _(outcome):
    """Each member has its output, in another struct or in none: check has a note, and the layer is silent"""
    is_seeded = outcome.fault in ("more_members", "variable_for_block")
    return is_seeded and "shape_mismatch" in outcome.codes("note")


RESHAPED = ("array_for_matrix", "longer_array", "more_members", "scalars_for_vector", "variable_for_block",
            "vector_for_scalar", "wider_array_elements")


@accepted(BOTH_ACCEPT, f"{OTHER_TYPE}, though Interface Matching asks for equivalent types",
          "must have the same type and width for each Component")
def _(outcome):
    """Each component has its output, in a type of another shape: check warns, and the layer is silent"""
    return outcome.fault in RESHAPED and "shape_mismatch" in outcome.codes("warning")


@accepted(BOTH_ACCEPT, "Tessellator, with no VUID",
          "Any tessellation-related modes specified in both the tessellation control and tessellation "
          "evaluation shaders must be the same.")
def _(outcome):
    """Two spacings or windings, as Slang writes them: check warns, and the layer is silent"""
    is_seeded = outcome.fault in ("two_spacings", "two_windings")
    return is_seeded and "tessellation_mismatch" in outcome.codes("warning")
