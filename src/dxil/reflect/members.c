/* Decides which members of a buffer are used, from the code and from the marks that the compiler left. */
#include "dxil/reflect/uses.h"

/* The marks are only for the top level, and they can miss an array: for `weights[i - 1]`, DXC marks the
 * member before `weights`. So the code has the last word on these. */
static bool is_aggregate(const reflected_resource *resource, uint32_t member) {
    ush_type_kind kind = resource->bytes.block->type->members[member]->type->kind;
    return kind == USH_TYPE_ARRAY || kind == USH_TYPE_STRUCT;
}

bool ushi_dxil_marks_suffice(const reflected_resource *resource) {
    for (uint32_t i = 0; i < resource->member_count; i++)
        if (is_aggregate(resource, i) &&
            (!resource->used_marks[i] ||
             without_arrays(resource->bytes.block->type->members[i]->type)->kind == USH_TYPE_STRUCT))
            return false;
    return true;
}

static bool do_marks_miss_a_member(const reflected_resource *resource) {
    const ush_member_use *const *reached = resource->bytes.root.members;
    for (uint32_t i = 0; reached && resource->used_marks && i < resource->member_count; i++)
        if (reached[i]->is_used && !resource->used_marks[i] && is_aggregate(resource, i))
            return true;
    return false;
}

/* A computed offset may reach any matrix, which the marks narrow down. The code decides which entry points
 * use a marked member. Where the marks miss one, the mark meant for it is on a member that the code never
 * reaches. */
static bool decide_member_use(const reflected_resource *resource, uint32_t member, bool marks_miss_one) {
    const ush_resource *result = resource->result;
    bool is_seen = false;
    for (uint32_t i = 0; i < result->use_count; i++)
        is_seen |= result->uses[i]->members_used[member];
    bool is_used = is_seen;
    if (resource->used_marks && resource->used_marks[member])
        is_used = marks_miss_one ? is_seen : result->use_count > 0;
    else if (resource->used_marks)
        is_used = is_seen && is_aggregate(resource, member);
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
    bool marks_miss_one = do_marks_miss_a_member(resource);
    for (uint32_t i = 0; i < resource->member_count; i++)
        used[i] = has_code ? decide_member_use(resource, i, marks_miss_one) : resource->used_marks[i];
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
