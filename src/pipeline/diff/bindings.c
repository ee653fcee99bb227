/* Resources, push constants and shader records share one list, since Direct3D has a cbuffer for each of
 * Vulkan's blocks. The buffers in descriptor heaps have a list of their own. */
#include "pipeline/diff/diff.h"

#include <stdlib.h>

#define PUSH_CONSTANTS_PLACE (NO_PLACE - 1)
#define SHADER_RECORD_PLACE (NO_PLACE - 2)

typedef struct binding {
    ush_change_subject subject;
    const ush_resource *resource; /* NULL for push constants and shader records. */
    const ush_block *block;
    const char *descriptor; /* Describes all that the application's descriptor must agree with. */
    bool is_used;
    bool may_be_array_element; /* fxc lists each element of an array as a resource. */
    bool is_in_array;          /* The other shader has an array that covers it. */
} binding;

static const char *describe_sampled_type(const ush_type *type) {
    if (!type || !type->scalar)
        return "";
    if (type->scalar == USH_SCALAR_INT)
        return " of int";
    return type->scalar == USH_SCALAR_UINT || type->scalar == USH_SCALAR_BOOL ? " of uint" : " of float";
}

static const char *describe_descriptor(differ *self, const ush_resource *resource) {
    /* In SPIR-V these flags come from names and uses, and change no descriptor. */
    uint32_t declared = resource->register_class ? resource->flags : 0;
    const char *form = declared & USH_RESOURCE_STRUCTURED     ? "structured "
                       : declared & USH_RESOURCE_BYTE_ADDRESS ? "byte-address "
                       : declared & USH_RESOURCE_COMPARISON   ? "comparison "
                                                              : "";
    const char *kind = ush_resource_kind_name(resource->kind);
    const char *dimension = ush_dimension_name(resource->dimension);
    bool is_texel_buffer = resource->kind == USH_RESOURCE_UNIFORM_TEXEL_BUFFER ||
                           resource->kind == USH_RESOURCE_STORAGE_TEXEL_BUFFER;
    if (!dimension && !is_texel_buffer)
        return ushi_keep_format(self->scratch, "%s%s", form, kind);
    return ushi_keep_format(
        self->scratch, "%s%s%s%s%s%s%s%s", resource->flags & USH_RESOURCE_MULTISAMPLED ? "multisampled " : "",
        resource->flags & USH_RESOURCE_ARRAYED ? "layered " : "", is_texel_buffer ? "" : dimension,
        is_texel_buffer ? "" : " ", kind, describe_sampled_type(resource->sampled_type),
        resource->image_format ? " as " : "", resource->image_format ? resource->image_format : "");
}

static const char *describe_place(differ *self, const binding *each) {
    const ush_resource *resource = each->resource;
    if (!resource)
        return each->subject == USH_SUBJECT_SHADER_RECORD ? "shader record" : "push constants";
    if (each->subject == USH_SUBJECT_HEAP_ACCESS)
        return "the descriptor heap";
    if (resource->binding == USH_NONE)
        return "no binding";
    uint32_t set = resource->set == USH_NONE ? 0 : resource->set;
    if (resource->register_class)
        return ushi_keep_format(self->scratch, "%c%u, space %u", resource->register_class, resource->binding,
                                set);
    return ushi_keep_format(self->scratch, "set %u, binding %u", set, resource->binding);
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
    each->is_used |= !self->sides[side]->entry_point_count || has_unknown_uses(self->sides[side]);
    each->may_be_array_element =
        traits_of(self->sides[side])->splits_resource_arrays && (!name || strchr(name, '['));
    const char *alias = is_direct3d(self, side) ? NULL : block_name(each->block);
    candidate item = {each,
                      name ? name : alias,
                      self->is_across_apis ? alias : NULL,
                      each->subject == USH_SUBJECT_SHADER_RECORD ? SHADER_RECORD_PLACE : PUSH_CONSTANTS_PLACE,
                      hash_bytes(0, each->descriptor, strlen(each->descriptor)),
                      NULL};
    /* A heap's buffer has no binding, so its size is the best hint of which one it is. */
    if (each->subject == USH_SUBJECT_HEAP_ACCESS)
        item.place = hash_mix(each->block->size, each->block->stride);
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
        if (!add_binding(
                self, side, list, blocks[i]->name,
                (binding){.subject = subject, .block = blocks[i]->block, .is_used = blocks[i]->use_count}))
            return false;
    return true;
}

static bool list_bindings(differ *self, int side, candidates *list) {
    const ush_reflection *reflection = self->sides[side];
    for (uint32_t i = 0; i < reflection->resource_count; i++) {
        const ush_resource *each = reflection->resources[i];
        if (!add_binding(self, side, list, each->name,
                         (binding){.subject = USH_SUBJECT_RESOURCE,
                                   .resource = each,
                                   .block = each->block,
                                   .is_used = each->use_count}))
            return false;
    }
    return list_blocks(self, side, list, USH_SUBJECT_PUSH_CONSTANTS, reflection->push_constants,
                       reflection->push_constants_count) &&
           list_blocks(self, side, list, USH_SUBJECT_SHADER_RECORD, reflection->shader_records,
                       reflection->shader_record_count);
}

/* A heap's buffer has no name of its own, so it goes by its type's. */
static bool list_heap_buffers(differ *self, int side, candidates *list) {
    key_map listed = {0};
    for (uint32_t i = 0; i < self->sides[side]->heap_access_count; i++) {
        const ush_resource *each = self->sides[side]->heap_accesses[i]->resource;
        const ush_block *block = each->block;
        if (!block)
            continue;
        /* Accesses that differ only in their index are one buffer here. */
        uint64_t key = hash_mix(hash_mix(each->kind, block->type ? block->type->index : USH_NONE),
                                block->size << 32 | block->stride);
        binding model = {
            .subject = USH_SUBJECT_HEAP_ACCESS, .resource = each, .block = block, .is_used = true};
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

/* ---- Blocks ---- */

typedef struct contents {
    const ush_type *type;
    const bool *used;
    uint32_t stride; /* USH_NONE unless the type is a structured buffer's element. */
} contents;

/* As "x" and "x[2]" are after "x". */
static bool is_named_after(const char *name, const char *stem) {
    size_t length = significant_length(stem);
    return strncmp(name, stem, length) == 0 && (!name[length] || name[length] == '[');
}

static contents contents_of(const differ *self, const candidate *item, int side, bool other_is_structured) {
    const binding *each = item->record;
    const ush_block *block = each->block;
    /* One access to a heap's buffer does not tell what the others use. */
    bool knows_use = !has_unknown_uses(self->sides[side]) && each->subject != USH_SUBJECT_HEAP_ACCESS;
    contents whole = {block->type, knows_use ? block->members_used : NULL, block->stride};
    if (block->stride != USH_NONE || !block->type || block->type->member_count != 1 ||
        block->type->members[0]->offset)
        return whole;
    const ush_member *only = block->type->members[0];
    if (self->is_across_apis && other_is_structured && only->type->kind == USH_TYPE_ARRAY &&
        !only->type->length)
        return (contents){only->type->element, NULL, only->type->array_stride};
    /* ConstantBuffer<T> x has one member, x. */
    if ((is_direct3d(self, side) || self->is_across_apis) && only->type->kind == USH_TYPE_STRUCT &&
        only->name && item->name && is_named_after(item->name, only->name))
        return (contents){only->type, NULL, USH_NONE};
    return whole;
}

/* Without RDEF, DXBC tells only how much of a buffer the code reads. */
static bool is_size_partial(const differ *self, const ush_block *block, int side) {
    return self->sides[side]->format == USH_FORMAT_DXBC && !block->type;
}

static void diff_sizes(differ *self, topic about, const binding *before, const binding *after) {
    bool grows = after->block->size > before->block->size;
    bool old_is_partial = is_size_partial(self, before->block, OLD);
    if (old_is_partial == is_size_partial(self, after->block, NEW) || grows != old_is_partial)
        ushi_note_numbers(self, about, USH_CHANGE_RESIZED, grows && after->is_used, "size",
                          before->block->size, after->block->size);
}

static void diff_blocks(differ *self, topic about, const candidate *item) {
    const binding *before = item->record, *after = item->partner->record;
    contents was = contents_of(self, item, OLD, after->block->stride != USH_NONE);
    contents now = contents_of(self, item->partner, NEW, before->block->stride != USH_NONE);
    bool is_structured = was.stride != USH_NONE;
    if (is_structured != (now.stride != USH_NONE)) {
        if (self->is_across_apis)
            ushi_note_change(self, about, USH_CHANGE_RETYPED, true, before->descriptor, after->descriptor);
        return;
    }
    if (is_structured)
        ushi_note_numbers(self, about, USH_CHANGE_RESIZED, true, "stride", was.stride, now.stride);
    else if (!self->is_across_apis)
        diff_sizes(self, about, before, after);
    if (!was.type || !now.type) {
        if (self->is_across_apis)
            ushi_note_change(self, about, USH_CHANGE_ALTERED, false,
                             was.type ? "members" : "members not recorded",
                             now.type ? "members" : "members not recorded");
        return;
    }
    self->result->compared_buffer_count++;
    topic inside = {USH_SUBJECT_MEMBER, ushi_extend_path(self, about.path, "", is_structured ? "[]" : "")};
    ushi_diff_types(self, inside, was.type, now.type, now.used);
}

/* ---- Bindings ---- */

static const char *describe_count(differ *self, uint32_t count) {
    return count ? ushi_keep_format(self->scratch, "count %u", count) : "unbounded";
}

/* DXBC's code declares a tbuffer as it does a Buffer, and only RDEF tells them apart. */
static bool may_be_same_tbuffer(const binding *named, const binding *bare) {
    return named->resource->kind == USH_RESOURCE_TEXTURE_BUFFER && !bare->resource->name &&
           bare->resource->kind == USH_RESOURCE_UNIFORM_TEXEL_BUFFER;
}

static void diff_descriptors(differ *self, topic about, const binding *before, const binding *after) {
    ushi_note_difference(self, about, USH_CHANGE_MOVED, true, describe_place(self, before),
                         describe_place(self, after));
    if (!before->resource || !after->resource)
        return;
    const ush_resource *was = before->resource, *now = after->resource;
    if (!may_be_same_tbuffer(before, after) && !may_be_same_tbuffer(after, before))
        ushi_note_difference(self, about, USH_CHANGE_RETYPED, true, before->descriptor, after->descriptor);
    if (was->count != now->count && !(before->may_be_array_element && was->count == 1) &&
        !(after->may_be_array_element && now->count == 1))
        ushi_note_change(self, about, USH_CHANGE_RESIZED, was->count && now->count - 1 > was->count - 1,
                         describe_count(self, was->count), describe_count(self, now->count));
    ushi_note_numbers(self, about, USH_CHANGE_MOVED, true, "attachment", was->input_attachment_index,
                      now->input_attachment_index);
    bool gains_counter = now->flags & ~was->flags & USH_RESOURCE_HAS_COUNTER;
    if (gains_counter && now->register_class && !before->may_be_array_element)
        ushi_note_change(self, about, USH_CHANGE_ALTERED, true, "no counter", "a counter");
}

static void diff_binding(differ *self, const candidate *item, int side) {
    const binding *own = item->record, *other = item->partner ? item->partner->record : NULL;
    const char *name = item->name || !other ? item->name : item->partner->name;
    topic about = {own->subject,
                   name ? name : ushi_keep_format(self->scratch, "(%s)", describe_place(self, own))};
    if (!other) {
        if (!own->is_in_array)
            ushi_note_unmatched(self, about, side, side == NEW && own->is_used && !self->is_across_apis,
                                ushi_keep_format(self->scratch, "%s%s%s%s", own->is_used ? "" : "unused ",
                                                 own->descriptor, own->resource ? " at " : "",
                                                 own->resource ? describe_place(self, own) : ""));
        return;
    }
    if (!own->is_in_array && !other->is_in_array)
        ushi_note_difference(self, about, USH_CHANGE_RENAMED, false, item->name, item->partner->name);
    if (!self->is_across_apis)
        diff_descriptors(self, about, own, other);
    if (own->block && other->block)
        diff_blocks(self, about, item);
}

/* A file with no code shows no accesses, so they cannot be said to come or go. */
static void diff_heap_buffers(differ *self) {
    candidates lists[2] = {{0}, {0}};
    if (!self->is_across_apis && !has_unknown_uses(self->sides[OLD]) && !has_unknown_uses(self->sides[NEW]) &&
        list_heap_buffers(self, OLD, &lists[OLD]) && list_heap_buffers(self, NEW, &lists[NEW]) &&
        ushi_match(self, lists, false))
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
    diff_heap_buffers(self);
}
