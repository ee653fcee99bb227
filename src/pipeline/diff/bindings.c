/* Resources, push constants and shader records share one list, since Direct3D has a cbuffer for each of
 * Vulkan's blocks. Accesses to descriptor heaps have a list of their own. */
#include "pipeline/diff/bindings.h"

#include "pipeline/descriptors.h"

#include <stdlib.h>

#define PUSH_CONSTANTS_PLACE (NO_PLACE - 1)
#define SHADER_RECORD_PLACE (NO_PLACE - 2)

/* ---- Words ---- */

static const char *describe_sampled_type(differ *self, const ush_resource *resource) {
    const ush_type *type = resource->sampled_type;
    if (!type || !type->scalar)
        return "";
    if (resource->kind == USH_RESOURCE_TENSOR || (type->width == 64 && !resource->register_class))
        return ushi_keep_format(self->scratch, " of %s", ushi_keep_spelling(self->scratch, type));
    if (type->scalar == USH_SCALAR_INT)
        return " of int";
    return type->scalar == USH_SCALAR_UINT || type->scalar == USH_SCALAR_BOOL ? " of uint" : " of float";
}

static const char *describe_if_stated(differ *self, const char *noun, uint32_t value) {
    return value && value != USH_NONE ? ushi_keep_format(self->scratch, ", %s %u", noun, value) : "";
}

/* Only the code tells a depth image in Direct3D, so it counts only if both files have code. */
static ush_resource as_both_know_it(const differ *self, const ush_resource *resource) {
    ush_resource copy = *resource;
    if (!both_have_code(self))
        copy.flags &= ~(uint32_t)USH_RESOURCE_DEPTH;
    return copy;
}

static const char *describe_descriptor(differ *self, const ush_resource *resource) {
    /* In SPIR-V these two flags come from names, and change no descriptor. */
    uint32_t flags = as_both_know_it(self, resource).flags, declared = resource->register_class ? flags : 0;
    const char *form = declared & USH_RESOURCE_STRUCTURED     ? "structured "
                       : declared & USH_RESOURCE_BYTE_ADDRESS ? "byte-address "
                       : flags & USH_RESOURCE_COMPARISON      ? "comparison "
                       : flags & USH_RESOURCE_DEPTH           ? "depth "
                                                              : "";
    const char *dimension =
        resource->dimension == USH_DIMENSION_BUFFER ? NULL : ush_dimension_name(resource->dimension);
    const char *format = resource->image_format ? resource->image_format : resource->feedback;
    return ushi_keep_format(self->scratch, "%s%s%s%s%s%s%s%s%s%s%s", form,
                            flags & USH_RESOURCE_MULTISAMPLED ? "multisampled " : "",
                            flags & USH_RESOURCE_ARRAYED ? "layered " : "", dimension ? dimension : "",
                            dimension ? " " : "", ush_resource_kind_name(resource->kind),
                            describe_sampled_type(self, resource), format ? " as " : "", format ? format : "",
                            describe_if_stated(self, "samples", resource->sample_count),
                            describe_if_stated(self, "rank", resource->tensor_rank));
}

static const char *describe_register(differ *self, const ush_resource *resource) {
    if (resource->binding == USH_NONE)
        return "no binding";
    uint32_t set = resource->set == USH_NONE ? 0 : resource->set;
    if (is_direct3d_9(self->sides[OLD]))
        return ushi_keep_format(self->scratch, resource->block ? "%c" : "%c%u", resource->register_class,
                                resource->binding);
    if (resource->register_class)
        return ushi_keep_format(self->scratch, "%c%u, space %u", resource->register_class, resource->binding,
                                set);
    return ushi_keep_format(self->scratch, "set %u, binding %u", set, resource->binding);
}

/* Says where the index comes from by no name, so that a stripped build agrees. NULL if the code computes it.
 */
static const char *describe_heap_index(differ *self, const ush_heap_access *access, int side) {
    const char *source = access->index_push_constants != USH_NONE ? "the push constants"
                         : access->index_heap_access != USH_NONE  ? "a buffer in the heap"
                         : access->index_resource < self->sides[side]->resource_count
                             ? describe_register(self, self->sides[side]->resources[access->index_resource])
                             : NULL;
    if (access->index_constant != USH_NONE)
        return ushi_keep_format(self->scratch, "heap index %u", access->index_constant);
    return source ? ushi_keep_format(self->scratch, "the heap index at offset %u of %s", access->index_offset,
                                     source)
                  : NULL;
}

static const char *describe_place(differ *self, const binding *each, int side) {
    if (!each->resource)
        return each->subject == USH_SUBJECT_SHADER_RECORD ? "shader record" : "push constants";
    if (!each->access)
        return describe_register(self, each->resource);
    const char *index = describe_heap_index(self, each->access, side);
    return index ? index : "a computed heap index";
}

/* ---- Lists ---- */

/* A block's own name, as in GLSL's `uniform Scene { ... } scene`, without what DXC puts before it. */
static const char *block_name(const ush_block *block) {
    const char *name = block && block->type ? block->type->name : NULL;
    return name && strncmp(name, "type.", 5) == 0 ? name + 5 : name;
}

static bool holds_a_layout(const binding *each) {
    uint32_t flags = each->resource ? each->resource->flags : 0;
    return each->block && !(flags & (USH_RESOURCE_IS_COUNTER | USH_RESOURCE_BYTE_ADDRESS));
}

/* Across APIs, only the set and binding that DXC carries over can match, and only for a used resource. */
static void relax_across_apis(candidate *item, const binding *each) {
    const ush_resource *resource = each->resource;
    bool is_storage = resource && resource->kind != USH_RESOURCE_UNIFORM_BUFFER;
    item->shape = is_storage ? 1U + !(resource->flags & USH_RESOURCE_READ_ONLY) : 0;
    item->place = resource && each->is_used ? (uint64_t)resource->set << 32 | resource->binding : NO_PLACE;
    if (resource && resource->register_class)
        item->alias = item->name;
}

/* Where the index is computed, a buffer's size is the best hint of which one it is. */
static uint64_t place_in_heap(differ *self, const ush_heap_access *access, int side) {
    const ush_block *block = access->resource->block;
    const char *index = describe_heap_index(self, access, side);
    if (index)
        return hash_bytes(access->heap, index, strlen(index));
    return block ? hash_mix(block->size, block->stride) : access->heap;
}

static bool add_binding(differ *self, int side, candidates *list, const char *name, binding model) {
    const ush_resource *resource = model.resource;
    if (self->is_across_apis && !holds_a_layout(&model))
        return true;
    binding *each = ARENA_ARRAY(self->scratch, binding, 1);
    if (!each)
        return false;
    *each = model;
    each->descriptor =
        resource ? describe_descriptor(self, resource) : ush_change_subject_name(each->subject);
    each->is_used = each->use_count || each->access || !self->sides[side]->entry_point_count ||
                    has_unknown_uses(self->sides[side]);
    each->may_be_array_element =
        traits_of(self->sides[side])->splits_resource_arrays && (!name || strchr(name, '['));
    const char *alias = is_direct3d(self, side) ? NULL : block_name(each->block);
    candidate item = {each,
                      name ? name : alias,
                      self->is_across_apis ? alias : NULL,
                      each->subject == USH_SUBJECT_SHADER_RECORD ? SHADER_RECORD_PLACE : PUSH_CONSTANTS_PLACE,
                      hash_bytes(0, each->descriptor, strlen(each->descriptor)),
                      NULL};
    if (each->access)
        item.place = place_in_heap(self, each->access, side);
    else if (resource && resource->binding == USH_NONE)
        item.place = NO_PLACE;
    else if (resource)
        item.place = hash_mix(hash_mix(0, (uint64_t)resource->set << 8 | (uint8_t)resource->register_class),
                              resource->binding);
    if (self->is_across_apis)
        relax_across_apis(&item, each);
    return VECTOR_PUSH(self->scratch, list, item);
}

static bool list_blocks(differ *self, int side, candidates *list, ush_change_subject subject,
                        const ush_push_constants *const *blocks, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (!add_binding(self, side, list, blocks[i]->name,
                         (binding){.subject = subject,
                                   .block = blocks[i]->block,
                                   .constants = blocks[i],
                                   .use_count = blocks[i]->use_count,
                                   .uses = blocks[i]->uses}))
            return false;
    return true;
}

static bool list_bindings(differ *self, int side, candidates *list) {
    const ush_reflection *reflection = self->sides[side];
    for (uint32_t i = 0; i < reflection->resource_count; i++) {
        const ush_resource *each = reflection->resources[i];
        /* Direct3D 9's sets of constants go by their letters. */
        bool is_set = is_direct3d_9(reflection) && each->block;
        if (!add_binding(self, side, list, is_set ? describe_register(self, each) : each->name,
                         (binding){.subject = USH_SUBJECT_RESOURCE,
                                   .resource = each,
                                   .block = each->block,
                                   .use_count = each->use_count,
                                   .uses = each->uses}))
            return false;
    }
    return list_blocks(self, side, list, USH_SUBJECT_PUSH_CONSTANTS, reflection->push_constants,
                       reflection->push_constants_count) &&
           list_blocks(self, side, list, USH_SUBJECT_SHADER_RECORD, reflection->shader_records,
                       reflection->shader_record_count);
}

/* A heap's buffer has no name of its own, so it goes by its type's. */
static bool list_heap_accesses(differ *self, int side, candidates *list) {
    key_map listed = {0};
    for (uint32_t i = 0; i < self->sides[side]->heap_access_count; i++) {
        const ush_heap_access *access = self->sides[side]->heap_accesses[i];
        const ush_resource *each = access->resource;
        const ush_block *block = each->block;
        /* Accesses that differ only in how the code uses them are one here. */
        uint64_t key = ushi_hash_descriptor(place_in_heap(self, access, side), each);
        if (block)
            key = hash_mix(hash_mix(key, block->type ? block->type->index : USH_NONE),
                           block->size << 32 | block->stride);
        binding model = {
            .subject = USH_SUBJECT_HEAP_ACCESS, .resource = each, .block = block, .access = access};
        if (ushi_key_map_get(&listed, key) == USH_NONE &&
            !(ushi_key_map_set(&listed, self->scratch, key, i) &&
              add_binding(self, side, list, block_name(block), model)))
            return false;
    }
    return true;
}

static int by_register(const void *a, const void *b) {
    const ush_resource *first = (*(binding *const *)a)->resource, *second = (*(binding *const *)b)->resource;
    if (first->register_class != second->register_class)
        return first->register_class - second->register_class;
    if (first->set != second->set)
        return first->set < second->set ? -1 : 1;
    if (first->binding != second->binding)
        return first->binding < second->binding ? -1 : 1;
    return (first->count - 1 < second->count - 1) - (first->count - 1 > second->count - 1);
}

/* Marks the elements that one Direct3D shader lists apart, where the other has the whole array. */
static void find_array_elements(differ *self, const candidates lists[2]) {
    binding **all = ARENA_ARRAY(self->scratch, binding *, (uint64_t)lists[OLD].count + lists[NEW].count);
    if (!all)
        return;
    size_t count = 0;
    for (int side = OLD; side <= NEW; side++)
        for (uint32_t i = 0; i < lists[side].count; i++)
            all[count++] = (binding *)lists[side].items[i].record;
    qsort((void *)all, count, sizeof(void *), by_register);
    const binding *array = NULL;
    for (size_t i = 0; i < count; i++) {
        const ush_resource *own = all[i]->resource;
        if (own->count != 1)
            array = all[i];
        else if (array && all[i]->may_be_array_element)
            all[i]->is_in_array = array->resource->register_class == own->register_class &&
                                  array->resource->set == own->set &&
                                  strcmp(array->descriptor, all[i]->descriptor) == 0 &&
                                  own->binding - array->resource->binding <= array->resource->count - 1;
    }
}

/* ---- Bindings ---- */

static const char *describe_count(differ *self, uint32_t count) {
    return count ? ushi_keep_format(self->scratch, "count %u", count) : "unbounded";
}

static void diff_descriptors(differ *self, topic about, const binding *before, const binding *after) {
    ush_resource was = as_both_know_it(self, before->resource), now = as_both_know_it(self, after->resource);
    uint32_t needs = ushi_find_new_needs(&was, &now);
    /* These have changes of their own, here or among the members. */
    bool is_retyped =
        needs & ~(uint32_t)(DIFFERS_IN_COUNT | DIFFERS_IN_COUNTER | DIFFERS_IN_STRIDE | LAYOUT_NOT_COMPARED);
    /* Without RDEF, a tbuffer reflects as another kind. */
    bool is_unsure = was.register_class && was.kind != now.kind;
    if (is_retyped || (!is_unsure && strcmp(before->descriptor, after->descriptor) != 0))
        ushi_note_change(self, about, USH_CHANGE_RETYPED, is_retyped, before->descriptor, after->descriptor);
    if (was.count != now.count && !(before->may_be_array_element && was.count == 1) &&
        !(after->may_be_array_element && now.count == 1))
        ushi_note_change(self, about, USH_CHANGE_RESIZED, needs & DIFFERS_IN_COUNT,
                         describe_count(self, was.count), describe_count(self, now.count));
    if (needs & DIFFERS_IN_COUNTER && !before->may_be_array_element)
        ushi_note_change(self, about, USH_CHANGE_ALTERED, true, "no counter", "a counter");
    ushi_diff_fields(self, about, ushi_resource_fields, &was, &now);
}

static bool is_used_by(const binding *each, uint32_t entry_point) {
    uint32_t low = 0, high = each->use_count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (each->uses[middle]->entry_point < entry_point)
            low = middle + 1;
        else
            high = middle;
    }
    return low < each->use_count && each->uses[low]->entry_point == entry_point;
}

/* A program need not have bound it for an entry point that never used it. */
static void diff_users(differ *self, topic about, const binding *before, const binding *after) {
    if (before->is_used != after->is_used) {
        ushi_note_change(self, about, USH_CHANGE_ALTERED, after->is_used, before->is_used ? "used" : "unused",
                         after->is_used ? "used" : "unused");
        return;
    }
    for (uint32_t i = 0; before->use_count && i < after->use_count; i++) {
        uint32_t user = after->uses[i]->entry_point, old = self->old_entry_points[user];
        const char *name = self->sides[NEW]->entry_points[user]->name;
        if (old != USH_NONE && !is_used_by(before, old)) {
            ushi_note_change(
                self, about, USH_CHANGE_ALTERED, true,
                ushi_keep_format(self->scratch, "unused by %.120s", name ? name : "an entry point"), "used");
            return;
        }
    }
}

static void diff_declarations(differ *self, topic about, const binding *before, const binding *after) {
    about.is_idle = !after->is_used;
    ushi_note_difference(self, about, USH_CHANGE_MOVED, true, describe_place(self, before, OLD),
                         describe_place(self, after, NEW));
    if (before->resource && after->resource)
        diff_descriptors(self, about, before, after);
    if (before->constants && after->constants)
        ushi_diff_fields(self, about, ushi_push_constants_fields, before->constants, after->constants);
    if (before->access)
        ushi_diff_fields(self, about, ushi_heap_access_fields, before->access, after->access);
    else if (both_have_code(self) && !before->is_in_array && !after->is_in_array)
        diff_users(self, about, before, after);
}

static void diff_binding(differ *self, const candidate *item, int side) {
    const binding *own = item->record, *other = item->partner ? item->partner->record : NULL;
    const char *name = item->name || !other ? item->name : item->partner->name;
    topic about = topic_of(
        own->subject, name ? name : ushi_keep_format(self->scratch, "(%s)", describe_place(self, own, side)));
    if (!other) {
        if (!own->is_in_array)
            ushi_note_unmatched(self, about, side, side == NEW && own->is_used && !self->is_across_apis,
                                ushi_keep_format(self->scratch, "%s%s%s%s", own->is_used ? "" : "unused ",
                                                 own->descriptor, own->resource ? " at " : "",
                                                 own->resource ? describe_place(self, own, side) : ""));
        return;
    }
    if (!own->is_in_array && !other->is_in_array)
        ushi_note_difference(self, about, USH_CHANGE_RENAMED, false, item->name, item->partner->name);
    if (!self->is_across_apis)
        diff_declarations(self, about, own, other);
    ushi_diff_blocks(self, about, item);
}

/* A file with no code shows no accesses, so they cannot be said to come or go. */
static void diff_heap_accesses(differ *self) {
    candidates lists[2] = {{0}, {0}};
    if (!self->is_across_apis && both_have_code(self) && list_heap_accesses(self, OLD, &lists[OLD]) &&
        list_heap_accesses(self, NEW, &lists[NEW]) && ushi_match(self, lists, true))
        ushi_visit_matches(self, lists, diff_binding);
}

void ushi_diff_bindings(differ *self) {
    candidates lists[2] = {{0}, {0}};
    if (!list_bindings(self, OLD, &lists[OLD]) || !list_bindings(self, NEW, &lists[NEW]))
        return;
    if (is_direct3d(self, OLD) && is_direct3d(self, NEW))
        find_array_elements(self, lists);
    if (ushi_match(self, lists, !self->is_across_apis))
        ushi_visit_matches(self, lists, diff_binding);
    diff_heap_accesses(self);
}
