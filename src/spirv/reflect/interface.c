/* An entry point's inputs and outputs. */
#include "spirv/reflect/reflector.h"

/* "TEXCOORD3" becomes a name and an index, as in a Direct3D signature. */
static void set_semantic(reflector *state, ush_variable *variable, const char *semantic) {
    enum { MAX_DIGITS = 9 };
    size_t whole = strlen(semantic), length = whole;
    if (!spend(state, whole))
        return;
    while (length > 1 && whole - length < MAX_DIGITS && is_digit(semantic[length - 1]))
        length--;
    variable->semantic_index = 0;
    for (size_t at = length; at < whole; at++)
        variable->semantic_index = variable->semantic_index * 10 + (uint32_t)(semantic[at] - '0');
    *(variable->builtin ? &variable->system_value : &variable->semantic) =
        ushi_arena_string(state->builder->memory, semantic, length);
}

/* Which side of which stage a variable is on. */
typedef struct interface_side {
    ush_stage stage;
    bool is_input;
} interface_side;

static ush_interpolation interpolation_of(uint32_t flags, bool is_interpolated) {
    if (has_flag(flags, FLAG_PER_VERTEX))
        return USH_INTERPOLATION_PER_VERTEX;
    if (has_flag(flags, FLAG_FLAT))
        return USH_INTERPOLATION_FLAT;
    if (has_flag(flags, FLAG_NO_PERSPECTIVE))
        return USH_INTERPOLATION_NO_PERSPECTIVE;
    return is_interpolated && !has_flag(flags, FLAG_PER_PRIMITIVE) ? USH_INTERPOLATION_SMOOTH
                                                                   : USH_INTERPOLATION_NONE;
}

static void set_builtin(reflector *state, ush_variable *variable, uint32_t builtin) {
    variable->builtin = enum_name(state, &ushi_spirv_builtin_names, builtin);
    variable->builtin_value = builtin;
}

/* `flags` has those that it inherits too. */
static void apply_decorations(reflector *state, ush_variable *variable, const decoration_set *given,
                              uint32_t flags, interface_side side) {
    uint32_t builtin = given->values[DECO_BUILTIN];
    bool is_patch = has_flag(flags, FLAG_PATCH) || builtin == BUILT_IN_TESS_LEVEL_OUTER ||
                    builtin == BUILT_IN_TESS_LEVEL_INNER;
    variable->flags = (has_flag(flags, FLAG_CENTROID) ? USH_VARIABLE_CENTROID : 0U) |
                      (has_flag(flags, FLAG_SAMPLE) ? USH_VARIABLE_SAMPLE : 0U) |
                      (is_patch ? USH_VARIABLE_PATCH : 0U) |
                      (has_flag(flags, FLAG_PER_PRIMITIVE) ? USH_VARIABLE_PER_PRIMITIVE : 0U) |
                      (has_flag(flags, FLAG_INVARIANT) ? USH_VARIABLE_INVARIANT : 0U) |
                      (has_flag(flags, FLAG_PASSTHROUGH) ? USH_VARIABLE_PASSTHROUGH : 0U) |
                      (has_flag(flags, FLAG_PER_VIEW) ? USH_VARIABLE_PER_VIEW : 0U);
    variable->interpolation =
        interpolation_of(flags, side.is_input && side.stage == USH_STAGE_FRAGMENT && builtin == USH_NONE);
    variable->stream = given->values[DECO_STREAM];
    variable->component = given->values[DECO_COMPONENT];
    variable->blend_index = given->values[DECO_BLEND_INDEX];
    if (builtin != USH_NONE) {
        set_builtin(state, variable, builtin);
    } else {
        variable->location = given->values[DECO_LOCATION];
        variable->location_word = given->values[DECO_LOCATION_WORD];
    }
    const char *semantic = decoration_string(&state->index, given, DECO_SEMANTIC);
    if (semantic && *semantic)
        set_semantic(state, variable, semantic);
}

static bool is_arrayed(const ush_variable *variable, uint32_t flags, uint32_t builtin, interface_side side) {
    if (variable->type->kind != USH_TYPE_ARRAY || variable->flags & USH_VARIABLE_PATCH ||
        has_flag(flags, FLAG_PER_TASK))
        return false;
    switch (side.stage) {
    case USH_STAGE_TESSELLATION_CONTROL: return true;
    case USH_STAGE_TESSELLATION_EVALUATION:
    case USH_STAGE_GEOMETRY: return side.is_input;
    case USH_STAGE_MESH: return !side.is_input && builtin != BUILT_IN_PRIMITIVE_INDICES_NV;
    case USH_STAGE_FRAGMENT: return side.is_input && has_flag(flags, FLAG_PER_VERTEX);
    default: return false;
    }
}

/* The views of a per-view output share their locations. */
static uint32_t location_count(const reflector *state, const ush_type *type, uint32_t flags) {
    bool is_per_view = has_flag(flags, FLAG_PER_VIEW) && type->kind == USH_TYPE_ARRAY;
    return details_of_type(state, is_per_view ? type->element : type)->locations;
}

/* A member with no location of its own follows the one before it. The block takes the lowest that they have.
 */
static bool reflect_members(reflector *state, ush_variable *block, const ush_type *type, const global *source,
                            interface_side side, entry_mask bit) {
    const decoration_set *given = details_of_type(state, type)->members;
    uint32_t inherited = annotation_of(&state->index, source->id)->own.flags;
    uint32_t next = block->location, lowest_location = USH_NONE, lowest_builtin = USH_NONE;
    for (uint32_t i = 0; i < type->member_count; i++) {
        ush_variable *member = ushi_add_variable(state->builder, &block->members);
        if (!member || !spend(state, sizeof *member))
            return false;
        member->name = type->members[i]->name;
        member->type = type->members[i]->type;
        apply_decorations(state, member, &given[i], given[i].flags | inherited, side);
        member->stream = member->stream == USH_NONE ? block->stream : member->stream;
        if (!((source->uses_all_members | (source->uses_member ? source->uses_member[i] : 0)) & bit))
            member->flags |= USH_VARIABLE_UNUSED;
        lowest_builtin = MIN(lowest_builtin, given[i].values[DECO_BUILTIN]);
        if (member->builtin || (member->location == USH_NONE && next == USH_NONE))
            continue;
        member->location = member->location == USH_NONE ? next : member->location;
        member->location_count = location_count(state, member->type, given[i].flags);
        next = (uint32_t)MIN((uint64_t)member->location + member->location_count, USH_NONE);
        lowest_location = MIN(lowest_location, member->location);
    }
    if (block->location == USH_NONE && !block->builtin) {
        block->location = lowest_location;
        if (lowest_location == USH_NONE && lowest_builtin != USH_NONE)
            set_builtin(state, block, lowest_builtin);
    }
    return true;
}

/* In Vulkan, being in the interface is enough for the two built-ins to turn sample shading on. A Sample input
 * is sure to do so only if the code uses it. */
static bool asks_for_sample_shading(const ush_variable *input) {
    return input->builtin_value == BUILT_IN_SAMPLE_ID || input->builtin_value == BUILT_IN_SAMPLE_POSITION ||
           (input->flags & (USH_VARIABLE_SAMPLE | USH_VARIABLE_UNUSED)) == USH_VARIABLE_SAMPLE;
}

static bool runs_per_sample(const ush_variable *input) {
    for (uint32_t i = 0; i < input->members.count; i++)
        if (asks_for_sample_shading(input->members.variables[i]))
            return true;
    return asks_for_sample_shading(input);
}

/* An untyped variable states its data type first. */
static bool has_initializer(instruction variable) {
    return variable.count > (variable.opcode == OP_VARIABLE ? 4U : 5U);
}

bool ushi_spirv_reflect_variable(reflector *state, ush_entry_point *entry, global *source, entry_mask bit) {
    const decoration_set *given = &annotation_of(&state->index, source->id)->own;
    interface_side side = {entry->stage, source->storage_class == STORAGE_CLASS_INPUT};
    instruction definition = definition_of(&state->index, source->id);
    const ush_type *type = ushi_spirv_reflect_type(state, source->type, given->flags, definition);
    ush_variable *variable =
        ushi_add_variable(state->builder, side.is_input ? &entry->inputs : &entry->outputs);
    if (!type || !variable)
        return false;
    if (!source->name)
        source->name = ushi_keep_name(state->builder->memory, name_of_id(&state->index, source->id));
    variable->name = source->name;
    variable->type = type;
    variable->id = source->id;

    const ush_type *innermost = without_arrays(type);
    const type_details *details = details_of_type(state, innermost);
    uint32_t flags = given->flags | details->flags_of_all, builtin = given->values[DECO_BUILTIN];
    apply_decorations(state, variable, given, flags, side);
    variable->flags |= (is_arrayed(variable, flags, builtin, side) ? USH_VARIABLE_ARRAYED : 0U) |
                       (source->reached & bit ? 0U : USH_VARIABLE_UNUSED) |
                       (has_initializer(definition) ? USH_VARIABLE_INITIALIZED : 0U);
    if (innermost->member_count && !reflect_members(state, variable, innermost, source, side, bit))
        return false;
    if (variable->location != USH_NONE)
        variable->location_count = location_count(
            state, variable->flags & USH_VARIABLE_ARRAYED ? type->element : type, given->flags);
    if (side.is_input && side.stage == USH_STAGE_FRAGMENT && runs_per_sample(variable))
        entry->flags |= USH_ENTRY_PER_SAMPLE;
    if (!has_flag(flags, FLAG_PER_TASK))
        return true;
    entry->payload_size =
        (uint32_t)MIN(MAX(type->size, details_of_type(state, type)->natural_size), USH_NONE - 1);
    return ushi_spirv_add_payload(state, entry, source, USH_PAYLOAD_TASK, !side.is_input);
}
