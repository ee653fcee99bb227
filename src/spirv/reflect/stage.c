/* Reflects an entry point's execution modes, and a kernel's arguments. */
#include "spirv/reflect/reflector.h"

/* The modes that several stages share. */
typedef struct stage_modes {
    const char *domain, *partitioning, *winding, *input, *output;
    uint32_t vertices, primitives, invocations;
    bool makes_points;
} stage_modes;

static void read_mode(stage_modes *modes, ush_entry_point *entry, instruction inst) {
    /* `check` has these words too. As literals in the amalgamation, they would link its messages. */
    static const char points[] = "points", lines[] = "lines", triangles[] = "triangles",
                      isolines[] = "isolines";
    uint32_t operand = word_or(inst, 3, USH_NONE);
    switch (word_at(inst, 2)) {
    case EXECUTION_MODE_SPACING_EQUAL: modes->partitioning = "integer"; break;
    case EXECUTION_MODE_SPACING_FRACTIONAL_EVEN: modes->partitioning = "fractional_even"; break;
    case EXECUTION_MODE_SPACING_FRACTIONAL_ODD: modes->partitioning = "fractional_odd"; break;
    case EXECUTION_MODE_VERTEX_ORDER_CW: modes->winding = "cw"; break;
    case EXECUTION_MODE_VERTEX_ORDER_CCW: modes->winding = "ccw"; break;
    case EXECUTION_MODE_POINT_MODE: modes->makes_points = true; break;
    case EXECUTION_MODE_QUADS: modes->domain = "quads"; break;
    case EXECUTION_MODE_ISOLINES: modes->domain = isolines; break;
    case EXECUTION_MODE_TRIANGLES: modes->domain = modes->input = triangles; break;
    case EXECUTION_MODE_INPUT_POINTS: modes->input = points; break;
    case EXECUTION_MODE_INPUT_LINES: modes->input = lines; break;
    case EXECUTION_MODE_INPUT_LINES_ADJACENCY: modes->input = "lines_adjacency"; break;
    case EXECUTION_MODE_INPUT_TRIANGLES_ADJACENCY: modes->input = "triangles_adjacency"; break;
    case EXECUTION_MODE_OUTPUT_POINTS: modes->output = points; break;
    case EXECUTION_MODE_OUTPUT_LINE_STRIP: modes->output = "line_strip"; break;
    case EXECUTION_MODE_OUTPUT_TRIANGLE_STRIP: modes->output = "triangle_strip"; break;
    case EXECUTION_MODE_OUTPUT_LINES_EXT: modes->output = lines; break;
    case EXECUTION_MODE_OUTPUT_TRIANGLES_EXT: modes->output = triangles; break;
    case EXECUTION_MODE_OUTPUT_VERTICES: modes->vertices = operand; break;
    case EXECUTION_MODE_OUTPUT_PRIMITIVES_EXT: modes->primitives = operand; break;
    case EXECUTION_MODE_INVOCATIONS: modes->invocations = operand; break;
    case EXECUTION_MODE_SUBGROUP_SIZE: entry->min_wave_size = entry->max_wave_size = operand; break;
    case EXECUTION_MODE_EARLY_AND_LATE_FRAGMENT_TESTS_AMD:
    case EXECUTION_MODE_EARLY_FRAGMENT_TESTS: entry->flags |= USH_ENTRY_EARLY_DEPTH; break;
    case EXECUTION_MODE_XFB: entry->flags |= USH_ENTRY_TRANSFORM_FEEDBACK; break;
    case EXECUTION_MODE_DEPTH_REPLACING: entry->flags |= USH_ENTRY_WRITES_DEPTH; break;
    case EXECUTION_MODE_DEPTH_GREATER: entry->flags |= USH_ENTRY_DEPTH_GREATER_EQUAL; break;
    case EXECUTION_MODE_DEPTH_LESS: entry->flags |= USH_ENTRY_DEPTH_LESS_EQUAL; break;
    default: break;
    }
}

static uint32_t stream_bit(const ush_variable *output) {
    return output->stream < 32 ? UINT32_C(1) << output->stream : 1;
}

static uint32_t stream_mask(const ush_interface *outputs) {
    uint32_t mask = 0;
    for (uint32_t i = 0; i < outputs->count; i++) {
        const ush_interface *members = &outputs->variables[i]->members;
        mask |= members->count ? 0 : stream_bit(outputs->variables[i]);
        for (uint32_t j = 0; j < members->count; j++)
            mask |= stream_bit(members->variables[j]);
    }
    return mask ? mask : 1;
}

static NO_INLINE const void *keep(reflector *state, const void *record, size_t size) {
    void *kept = arena_alloc(state->builder->memory, size);
    return kept ? memcpy(kept, record, size) : NULL;
}

/* ---- Kernels ---- */

static const char *address_space(uint32_t storage_class) {
    static const char names[][sizeof "constant"] = {[STORAGE_CLASS_UNIFORM_CONSTANT] = "constant",
                                                    [STORAGE_CLASS_WORKGROUP] = "local",
                                                    [STORAGE_CLASS_CROSS_WORKGROUP] = "global",
                                                    [STORAGE_CLASS_FUNCTION] = "private",
                                                    [STORAGE_CLASS_GENERIC] = "generic"};
    return NAME_IN_ROWS(names, storage_class);
}

static bool reflect_argument(reflector *state, ush_entry_point *entry, instruction parameter) {
    enum { BY_VALUE = 2, IMAGE_ACCESS_WORD = 9 };
    static const char accesses[][sizeof "read_write"] = {"read_only", "write_only", "read_write"};
    arena *memory = state->builder->memory;
    uint32_t id = word_at(parameter, 2);
    instruction type = definition_of(&state->index, word_at(parameter, 1));
    ush_argument argument = {
        .name = keep_repeated_name(state, name_of_id(&state->index, id)),
        .type = ushi_spirv_reflect_type(state, word_at(parameter, 1), 0, parameter),
        .is_by_value =
            ushi_spirv_find_decoration(state, id, DECORATION_FUNC_PARAM_ATTR, BY_VALUE).count != 0};
    if (type.opcode == OP_TYPE_POINTER || type.opcode == OP_TYPE_UNTYPED_POINTER_KHR)
        argument.address_space = address_space(word_at(type, 2));
    else if (type.opcode == OP_TYPE_IMAGE || type.opcode == OP_TYPE_PIPE)
        argument.access = NAME_IN_ROWS(
            accesses, word_or(type, type.opcode == OP_TYPE_PIPE ? 2 : IMAGE_ACCESS_WORD, USH_NONE));
    const ush_argument *kept = keep(state, &argument, sizeof argument);
    return argument.type && kept && spend(state, sizeof argument) &&
           LIST_APPEND(memory, entry->arguments, entry->argument_count, kept);
}

static bool reflect_arguments(reflector *state, ush_entry_point *entry, uint32_t function) {
    instruction inst = definition_of(&state->index, function);
    while (next_instruction(&state->index.input, &inst) && inst.opcode != OP_LABEL &&
           inst.opcode != OP_FUNCTION_END)
        if (!spend(state, 1) ||
            (inst.opcode == OP_FUNCTION_PARAMETER && !reflect_argument(state, entry, inst)))
            return false;
    return true;
}

bool ushi_spirv_reflect_modes(reflector *state, ush_entry_point *entry, instruction entry_point) {
    uint32_t model = word_at(entry_point, 1), function = word_at(entry_point, 2);
    if (model == EXECUTION_MODEL_TASK_NV || model == EXECUTION_MODEL_MESH_NV)
        entry->flags |= USH_ENTRY_NV_MESH_SHADING;
    stage_modes modes = {.vertices = USH_NONE, .primitives = USH_NONE, .invocations = 1};
    instruction inst;
    for (uint32_t at = annotation_of(&state->index, function)->first_note; next_note(state, &at, &inst);) {
        if (inst.opcode != OP_EXECUTION_MODE && inst.opcode != OP_EXECUTION_MODE_ID)
            continue;
        read_mode(&modes, entry, inst);
        if (!ushi_spirv_reflect_node_mode(state, entry, inst))
            return false;
    }
    if (ushi_spirv_workgroup_size(&state->constants, entry_point, entry->workgroup_size,
                                  entry->workgroup_constants))
        entry->flags |= USH_ENTRY_SPECIALIZED_WORKGROUP;
    ushi_spirv_sort_payloads(entry);

    if (entry->stage == USH_STAGE_TESSELLATION_CONTROL || entry->stage == USH_STAGE_TESSELLATION_EVALUATION) {
        /* The pipeline, not the shader, sets the size of the input patch. */
        ush_tessellation details = {
            modes.domain, modes.partitioning, modes.winding, modes.makes_points, USH_NONE, modes.vertices, 0};
        entry->tessellation = keep(state, &details, sizeof details);
    } else if (entry->stage == USH_STAGE_GEOMETRY) {
        ush_geometry details = {modes.input,    modes.output,      USH_NONE,
                                modes.vertices, modes.invocations, stream_mask(&entry->outputs)};
        entry->geometry = keep(state, &details, sizeof details);
    } else if (entry->stage == USH_STAGE_MESH) {
        ush_mesh details = {modes.output, modes.vertices, modes.primitives};
        entry->mesh = keep(state, &details, sizeof details);
    } else if (entry->stage == USH_STAGE_VERTEX) {
        ushi_spirv_reflect_attributes(state, &entry->inputs);
    } else if (entry->stage == USH_STAGE_KERNEL) {
        reflect_arguments(state, entry, function);
    }
    return !state->job->status;
}
