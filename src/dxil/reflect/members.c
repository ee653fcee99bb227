/* Decides which members of a buffer are used, from the code and from the marks that the compiler left. */
#include "dxil/reflect/uses.h"

/* The marks are only for the top level, and can miss an array: see keep_next_array. */
bool ushi_dxil_marks_suffice(const reflected_resource *resource) {
    for (uint32_t i = 0; i < resource->member_count; i++) {
        const ush_type *type = resource->bytes.block->type->members[i]->type;
        bool is_marked = resource->used_marks[i];
        if (without_arrays(type)->kind == USH_TYPE_STRUCT || (!is_marked && type->kind == USH_TYPE_ARRAY))
            return false;
    }
    return true;
}

/* Whether an offset is in the first element of an array or a matrix, as that of a plain `a[i]` is. */
static bool starts_an_array(use_finder *finder, const ush_type *type, int64_t offset) {
    while (type->kind != USH_TYPE_MATRIX) {
        if (type->kind == USH_TYPE_ARRAY) {
            if (offset < type->array_stride)
                return true;
            offset %= MAX(type->array_stride, 1);
            type = type->element;
            continue;
        }
        const ush_member *member = take_steps(finder, type->member_count) ? member_at(type, offset) : NULL;
        if (!member)
            return false;
        offset -= member->offset;
        type = member->type;
    }
    return offset < type->matrix_stride;
}

/* For `samples[i - 1]`, DXC marks the member before `samples`. So when an index does not start at an array,
 * the next member that it may reach counts as used, marked or not. */
static void keep_next_array(use_finder *finder, reflected_resource *resource, const bool *reached,
                            int32_t offset) {
    const ush_type *type = resource->bytes.block->type;
    if (starts_an_array(finder, type, offset) || !take_steps(finder, type->member_count))
        return;
    uint32_t next = USH_NONE;
    for (uint32_t i = 0; i < type->member_count; i++) {
        const ush_member *member = type->members[i];
        if (reached[i] && (int64_t)member->offset > offset &&
            (member->type->kind == USH_TYPE_ARRAY || member->type->kind == USH_TYPE_STRUCT) &&
            (next == USH_NONE || member->offset < type->members[next]->offset))
            next = i;
    }
    if (next == USH_NONE || resource->used_marks[next])
        return;
    if (!resource->missed_by_marks)
        resource->missed_by_marks = ARENA_ZEROED(&finder->reflector->job->scratch, bool, type->member_count);
    if (resource->missed_by_marks)
        resource->missed_by_marks[next] = true;
}

void ushi_dxil_use_bytes(use_finder *finder, reflected_resource *resource, offset_set offsets,
                         uint32_t size) {
    dxil_reflector *reflector = finder->reflector;
    member_marker marker = {reflector->builder->memory, &reflector->code_budget, &resource->bytes,
                            finder->index, (bool *)resource->last_use->members_used};
    ushi_use_bytes(&marker, offsets, size);
    if (offsets.is_indexed && resource->used_marks && resource->member_count > 1)
        keep_next_array(finder, resource, marker.members_used, offsets.first);
}

/* The compiler marked members before its last optimizations, which can hide where a dynamic index starts. So
 * its marks decide whether a member is used at all, and the code decides which entry points use it. */
static bool decide_member_use(const reflected_resource *resource, uint32_t member) {
    const ush_resource *result = resource->result;
    bool is_seen = false;
    for (uint32_t i = 0; i < result->use_count; i++)
        is_seen |= result->uses[i]->members_used[member];
    bool is_used = resource->used_marks ? resource->used_marks[member] && result->use_count : is_seen;
    /* A mark that belongs on another member is on one that the code does not reach. */
    if (resource->missed_by_marks)
        is_used = resource->missed_by_marks[member] || (is_used && is_seen);
    if (resource->member_count == 1 && !(result->flags & USH_RESOURCE_STRUCTURED))
        is_used = result->use_count > 0;
    for (uint32_t i = 0; is_used != is_seen && i < result->use_count; i++)
        ((bool *)result->uses[i]->members_used)[member] = is_used;
    return is_used;
}

static bool finish_members(use_finder *finder, reflected_resource *resource, bool has_code) {
    arena *memory = finder->reflector->builder->memory;
    if (!has_code && !resource->used_marks)
        return true;
    bool *used =
        take_steps(finder, resource->member_count) ? ARENA_ARRAY(memory, bool, resource->member_count) : NULL;
    if (!used)
        return false;
    for (uint32_t i = 0; i < resource->member_count; i++)
        used[i] = has_code ? decide_member_use(resource, i) : resource->used_marks[i];
    resource->bytes.block->members_used = used;
    /* The marks alone say nothing of the members inside a member. */
    return !has_code || ushi_finish_member_use(memory, &resource->bytes, used);
}

bool ushi_dxil_finish_uses(use_finder *finder) {
    dxil_reflector *reflector = finder->reflector;
    bool has_code = !(reflector->builder->result->unknown & USH_UNKNOWN_USES);
    for (uint32_t i = 0; i < reflector->resource_count; i++) {
        reflected_resource *resource = &reflector->resources[i];
        if (resource->member_count
                ? !finish_members(finder, resource, has_code)
                : resource->bytes.ranges.count &&
                      !ushi_finish_read_ranges(reflector->builder->memory, &resource->bytes))
            return false;
    }
    return true;
}
