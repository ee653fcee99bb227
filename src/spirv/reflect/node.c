/* Work-graph nodes, as SPV_AMDX_shader_enqueue declares them. */
#include "spirv/reflect/reflector.h"

/* The entry point's node, made when it is first needed; NULL on failure. */
static COLD ush_node *node_of(reflector *state, ush_entry_point *entry) {
    if (entry->node)
        return (ush_node *)entry->node;
    ush_node *node = ARENA_ARRAY(state->builder->memory, ush_node, 1);
    if (node)
        *node = (ush_node){.name = entry->name,
                           .launch = "broadcasting",
                           .is_program_entry = true,
                           .max_recursion_depth = USH_NONE,
                           .local_root_table_index = USH_NONE,
                           .shares_input_with_index = USH_NONE};
    entry->node = node;
    return node;
}

static COLD uint32_t number_at(reflector *state, instruction inst, uint32_t word, uint32_t otherwise) {
    return word < inst.count ? evaluate_count(&state->constants, word_at(inst, word)) : otherwise;
}

static COLD const char *name_at(reflector *state, instruction inst, uint32_t word) {
    instruction name = definition_of(&state->index, word_or(inst, word, 0));
    bool is_string = name.opcode == OP_CONSTANT_STRING_AMDX || name.opcode == OP_SPEC_CONSTANT_STRING_AMDX;
    return is_string && spend(state, (uint64_t)name.count * 4)
               ? ushi_keep_name(state->builder->memory, string_at(name, 2))
               : NULL;
}

bool ushi_spirv_reflect_node_mode(reflector *state, ush_entry_point *entry, instruction mode) {
    uint32_t kind = word_at(mode, 2);
    if (kind != EXECUTION_MODE_SHARES_INPUT_WITH_AMDX &&
        (kind < EXECUTION_MODE_COALESCING_AMDX || kind > EXECUTION_MODE_MAX_NUM_WORKGROUPS_AMDX))
        return true;
    ush_node *node = node_of(state, entry);
    if (!node)
        return false;
    uint32_t *grid = NULL;
    switch (kind) {
    case EXECUTION_MODE_COALESCING_AMDX: node->launch = "coalescing"; break;
    case EXECUTION_MODE_IS_API_ENTRY_AMDX: node->is_program_entry = number_at(state, mode, 3, 1) != 0; break;
    case EXECUTION_MODE_MAX_NODE_RECURSION_AMDX:
        node->max_recursion_depth = number_at(state, mode, 3, USH_NONE);
        break;
    case EXECUTION_MODE_SHADER_INDEX_AMDX: node->index = number_at(state, mode, 3, 0); break;
    case EXECUTION_MODE_STATIC_NUM_WORKGROUPS_AMDX: grid = node->dispatch_grid; break;
    case EXECUTION_MODE_MAX_NUM_WORKGROUPS_AMDX: grid = node->max_dispatch_grid; break;
    case EXECUTION_MODE_SHARES_INPUT_WITH_AMDX:
        node->shares_input_with = name_at(state, mode, 3);
        node->shares_input_with_index = number_at(state, mode, 4, 0);
        break;
    default: break;
    }
    for (uint32_t axis = 0; grid && axis < 3; axis++)
        grid[axis] = number_at(state, mode, 3 + axis, 0);
    return true;
}

static COLD instruction decoration_of(reflector *state, uint32_t id, uint32_t decoration) {
    return ushi_spirv_find_decoration(state, id, decoration, USH_NONE);
}

static void find_dispatch_grid(reflector *state, ush_node_record *record, uint32_t id, const ush_type *type) {
    const module_index *index = &state->index;
    for (uint32_t at = annotation_of(index, id)->first_note; at && spend(state, 1);
         at = index->notes.items[at].next) {
        id_note note = index->notes.items[at];
        instruction inst = instruction_at(index, note.word_offset);
        if (inst.opcode != OP_MEMBER_DECORATE || note.member >= type->member_count ||
            word_at(inst, 3) != DECORATION_PAYLOAD_DISPATCH_INDIRECT_AMDX)
            continue;
        const ush_type *grid = type->members[note.member]->type;
        bool is_array = grid->kind == USH_TYPE_ARRAY;
        record->dispatch_grid_offset = type->members[note.member]->offset;
        record->dispatch_grid_components = is_array ? grid->length : grid->columns;
        record->dispatch_grid_width = is_array ? grid->element->width : grid->width;
    }
}

static COLD bool describe_record(reflector *state, ush_node_record *record, instruction array,
                                 bool is_output) {
    uint32_t id = word_at(array, 1), element = word_at(array, 2);
    const ush_type *type = ushi_spirv_reflect_type(state, element, 0, array);
    if (!type)
        return false;
    const type_details *details = details_of_type(state, type);
    bool is_sparse = decoration_of(state, id, DECORATION_PAYLOAD_NODE_SPARSE_ARRAY_AMDX).count;
    *record = (ush_node_record){
        .node_name = name_at(state, decoration_of(state, id, DECORATION_PAYLOAD_NODE_NAME_AMDX), 3),
        .node_index = number_at(state, decoration_of(state, id, DECORATION_PAYLOAD_NODE_BASE_INDEX_AMDX), 3,
                                is_output ? 0 : USH_NONE),
        .size = (uint32_t)MIN(type->size ? type->size : details->natural_size, USH_NONE),
        .alignment = details->alignment,
        .max_records =
            number_at(state, decoration_of(state, id, DECORATION_NODE_MAX_PAYLOADS_AMDX), 3, USH_NONE),
        .max_records_shared_with = USH_NONE,
        .array_size = number_at(state, decoration_of(state, id, DECORATION_PAYLOAD_NODE_ARRAY_SIZE_AMDX), 3,
                                is_sparse ? 0 : USH_NONE),
        .dispatch_grid_offset = USH_NONE,
        .dispatch_grid_components = USH_NONE,
        .dispatch_grid_width = USH_NONE,
        .type = type};
    bool tracks_sharing = decoration_of(state, element, DECORATION_TRACK_FINISH_WRITING_AMDX).count ||
                          decoration_of(state, id, DECORATION_TRACK_FINISH_WRITING_AMDX).count;
    record->flags = (record->size ? 0U : USH_NODE_RECORD_EMPTY) | (is_sparse ? USH_NODE_RECORD_SPARSE : 0U) |
                    (record->array_size != USH_NONE ? USH_NODE_RECORD_ARRAY : 0U) |
                    (tracks_sharing ? USH_NODE_RECORD_TRACKS_SHARING : 0U);
    find_dispatch_grid(state, record, element, type);
    return true;
}

/* Which of the entry point's outputs this payload type shares its limit with. */
static COLD uint32_t shared_output(reflector *state, uint32_t id, entry_mask bit) {
    const module_index *index = &state->index;
    uint32_t other = word_or(decoration_of(state, id, DECORATION_NODE_SHARES_PAYLOAD_LIMITS_WITH_AMDX), 3, 0);
    uint32_t number = find_offset(&index->node_payloads, indexed(index, other)->definition), position = 0;
    const global *outputs = state->globals + index->variables.count;
    if (number == USH_NONE || !(outputs[number].reached & bit) || !spend(state, number))
        return USH_NONE;
    for (uint32_t i = 0; i < number; i++)
        position += (outputs[i].reached & bit) != 0;
    return position;
}

bool ushi_spirv_reflect_node_record(reflector *state, ush_entry_point *entry, const global *payload,
                                    entry_mask bit) {
    arena *memory = state->builder->memory;
    instruction array = definition_of(&state->index, payload->type);
    bool is_output = payload->id == payload->type;
    if (array.opcode != OP_TYPE_NODE_PAYLOAD_ARRAY_AMDX)
        return true;
    ush_node *node = node_of(state, entry);
    ush_node_record *record = ARENA_ARRAY(memory, ush_node_record, 1);
    if (!node || !record || !spend(state, sizeof *record) ||
        !describe_record(state, record, array, is_output))
        return false;
    if (is_output) {
        record->max_records_shared_with = shared_output(state, payload->type, bit);
        return LIST_APPEND(memory, node->outputs, node->output_count, record);
    }
    if (payload->accessed[lowest_bit(USH_ACCESS_WRITE)] & bit ||
        payload->accessed[lowest_bit(USH_ACCESS_ATOMIC)] & bit)
        record->flags |= USH_NODE_RECORD_READ_WRITE;
    return LIST_APPEND(memory, node->inputs, node->input_count, record);
}
