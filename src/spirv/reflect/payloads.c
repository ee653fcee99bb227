/* An entry point's payloads, hit attributes and callable data, and the size of its shared memory. */
#include "spirv/reflect/reflector.h"

#include <stdlib.h>

/* ---- Payloads ---- */

/* What an instruction does with a payload or attributes among its operands, which are all ids. */
static uint8_t handover_of(uint32_t opcode) {
    switch (opcode) {
    case OP_HIT_OBJECT_GET_ATTRIBUTES_NV:
    case OP_HIT_OBJECT_GET_ATTRIBUTES_EXT: return HANDOVER_RECEIVES;
    case OP_TRACE_RAY_KHR:
    case OP_TRACE_RAY_MOTION_NV:
    case OP_EXECUTE_CALLABLE_KHR:
    case OP_HIT_OBJECT_TRACE_RAY_NV:
    case OP_HIT_OBJECT_TRACE_RAY_MOTION_NV:
    case OP_HIT_OBJECT_EXECUTE_SHADER_NV:
    case OP_HIT_OBJECT_RECORD_HIT_NV:
    case OP_HIT_OBJECT_RECORD_HIT_MOTION_NV:
    case OP_HIT_OBJECT_RECORD_HIT_WITH_INDEX_NV:
    case OP_HIT_OBJECT_RECORD_HIT_WITH_INDEX_MOTION_NV:
    case OP_HIT_OBJECT_TRACE_RAY_EXT:
    case OP_HIT_OBJECT_TRACE_RAY_MOTION_EXT:
    case OP_HIT_OBJECT_EXECUTE_SHADER_EXT:
    case OP_HIT_OBJECT_REORDER_EXECUTE_SHADER_EXT:
    case OP_HIT_OBJECT_TRACE_REORDER_EXECUTE_EXT:
    case OP_HIT_OBJECT_TRACE_MOTION_REORDER_EXECUTE_EXT:
    case OP_HIT_OBJECT_RECORD_FROM_QUERY_EXT: return HANDOVER_PASSES_ON;
    default: return 0;
    }
}

/* The storage class does not show that an incoming payload is traced again, or which way a hit object's
 * attributes go. So the module's code is read for that, once. */
static uint32_t handovers(reflector *state, const global *variable) {
    const module_index *index = &state->index;
    for (uint32_t i = 0; !state->has_found_handovers && i < index->resource_code.count; i++) {
        instruction inst = instruction_at(index, index->resource_code.items[i]);
        uint8_t handover = handover_of(inst.opcode);
        for (uint32_t at = 1; handover && at < inst.count; at++) {
            global *operand = ushi_spirv_find_global(state, word_at(inst, at));
            if (operand)
                operand->handovers |= handover;
        }
    }
    state->has_found_handovers = true;
    return variable->handovers;
}

bool ushi_spirv_add_payload(reflector *state, ush_entry_point *entry, const global *variable,
                            ush_payload_kind kind, bool is_outgoing) {
    const module_index *index = &state->index;
    const ush_type *type =
        ushi_spirv_reflect_type(state, variable->type, 0, definition_of(index, variable->id));
    ush_payload *payload = type && spend(state, sizeof *payload + 2 * sizeof(void *))
                               ? ushi_add_payload(state->builder, entry, kind, is_outgoing, type)
                               : NULL;
    if (!payload)
        return false;
    payload->name = keep_repeated_name(state, name_of_id(index, variable->id));
    payload->is_unused = !variable->reached;
    payload->location = decoration_value(index, variable->id, DECO_LOCATION);
    return !state->job->status;
}

static bool reflect_payload(reflector *state, ush_entry_point *entry, const global *variable) {
    ush_payload_kind kind = USH_PAYLOAD_HIT_ATTRIBUTES;
    uint32_t ways = HANDOVER_RECEIVES;
    switch (variable->storage_class) {
    case STORAGE_CLASS_RAY_PAYLOAD_KHR:
        return ushi_spirv_add_payload(state, entry, variable, USH_PAYLOAD_RAY, true);
    case STORAGE_CLASS_CALLABLE_DATA_KHR:
        return ushi_spirv_add_payload(state, entry, variable, USH_PAYLOAD_CALLABLE_DATA, true);
    case STORAGE_CLASS_HIT_ATTRIBUTE_KHR:
        return ushi_spirv_add_payload(state, entry, variable, kind, entry->stage == USH_STAGE_INTERSECTION);
    case STORAGE_CLASS_TASK_PAYLOAD_WORKGROUP_EXT:
        return ushi_spirv_add_payload(state, entry, variable, USH_PAYLOAD_TASK,
                                      entry->stage == USH_STAGE_TASK);
    case STORAGE_CLASS_INCOMING_RAY_PAYLOAD_KHR: kind = USH_PAYLOAD_RAY; break;
    case STORAGE_CLASS_INCOMING_CALLABLE_DATA_KHR: kind = USH_PAYLOAD_CALLABLE_DATA; break;
    case STORAGE_CLASS_HIT_OBJECT_ATTRIBUTE_NV:
    case STORAGE_CLASS_HIT_OBJECT_ATTRIBUTE_EXT: ways = handovers(state, variable) ? 0 : ways; break;
    default: return true;
    }
    ways |= handovers(state, variable);
    return (!(ways & HANDOVER_RECEIVES) || ushi_spirv_add_payload(state, entry, variable, kind, false)) &&
           (!(ways & HANDOVER_PASSES_ON) || ushi_spirv_add_payload(state, entry, variable, kind, true));
}

static int compare_payloads(const void *left, const void *right) {
    const ush_payload *a = *(const ush_payload *const *)left, *b = *(const ush_payload *const *)right;
    if (a->is_outgoing != b->is_outgoing)
        return a->is_outgoing ? 1 : -1;
    if (a->kind != b->kind)
        return a->kind > b->kind ? 1 : -1;
    if (a->location != b->location)
        return a->location > b->location ? 1 : -1;
    int order = strcmp(a->name ? a->name : "", b->name ? b->name : "");
    return order ? order : (a->type->index > b->type->index) - (a->type->index < b->type->index);
}

void ushi_spirv_sort_payloads(ush_entry_point *entry) {
    if (entry->payload_count > 1)
        qsort((void *)entry->payloads, entry->payload_count, sizeof(const ush_payload *), compare_payloads);
}

/* ---- Sizes ---- */

static uint32_t known_size(uint64_t size) {
    return (uint32_t)MIN(size, USH_NONE - 1);
}

static uint32_t or_zero(uint32_t size) {
    return size == USH_NONE ? 0 : size;
}

/* A shader that has an incoming payload and also traces rays reports the incoming one. */
static uint32_t *size_to_raise(ush_entry_point *entry, uint32_t storage_class) {
    switch (storage_class) {
    case STORAGE_CLASS_WORKGROUP: return &entry->shared_memory_size;
    case STORAGE_CLASS_RAY_PAYLOAD_KHR:
        return entry->stage == USH_STAGE_RAY_GENERATION ? &entry->payload_size : NULL;
    case STORAGE_CLASS_INCOMING_RAY_PAYLOAD_KHR:
    case STORAGE_CLASS_INCOMING_CALLABLE_DATA_KHR:
    case STORAGE_CLASS_TASK_PAYLOAD_WORKGROUP_EXT: return &entry->payload_size;
    case STORAGE_CLASS_HIT_ATTRIBUTE_KHR: return &entry->attribute_size;
    default: return NULL;
    }
}

bool ushi_spirv_count_memory(reflector *state, ush_entry_point *entry, const global *variable) {
    if (variable->type && !reflect_payload(state, entry, variable))
        return false;
    uint32_t *total = size_to_raise(entry, variable->storage_class);
    if (!total || !variable->type)
        return true;
    const ush_type *type =
        ushi_spirv_reflect_type(state, variable->type, 0, definition_of(&state->index, variable->id));
    if (!type)
        return false;
    /* Shared blocks have a layout of their own, and all lie at the same address. */
    bool is_block =
        has_flag(annotation_of(&state->index, variable->type)->own.flags, FLAG_BLOCK) && type->size;
    uint64_t size = is_block ? type->size : details_of_type(state, type)->natural_size;
    bool adds_up = variable->storage_class == STORAGE_CLASS_WORKGROUP && !is_block;
    *total = known_size(adds_up ? saturating_add(or_zero(*total), size) : MAX(or_zero(*total), size));
    return true;
}
