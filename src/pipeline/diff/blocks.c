/* Compares the bytes of two buffers: their sizes, their members, and which of those the code uses. */
#include "pipeline/descriptors.h"
#include "pipeline/diff/bindings.h"

typedef struct contents {
    const ush_type *type;
    known_use use;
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
    known_use use = knows_use && !self->is_across_apis ? use_in_block(block) : (known_use){NULL, NULL};
    contents whole = {block->type, use, block->stride};
    if (block->stride != USH_NONE || !block->type || block->type->member_count != 1 ||
        block->type->members[0]->offset)
        return whole;
    const ush_member *only = block->type->members[0];
    if (self->is_across_apis && other_is_structured && only->type->kind == USH_TYPE_ARRAY &&
        !only->type->length)
        return (contents){only->type->element, {NULL, NULL}, only->type->array_stride};
    /* ConstantBuffer<T> x has one member, x. */
    if ((is_direct3d(self, side) || self->is_across_apis) && only->type->kind == USH_TYPE_STRUCT &&
        only->name && item->name && is_named_after(item->name, only->name))
        return (contents){only->type, use_in_member(use, 0), USH_NONE};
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

static uint64_t end_of_range(const ush_byte_range *range) {
    return range->size == USH_NONE ? UINT64_MAX : (uint64_t)range->offset + range->size;
}

/* Where no members are recorded, the bytes that the code reads stand in for them. */
static void diff_read_ranges(differ *self, topic about, const ush_block *before, const ush_block *after) {
    uint32_t next = 0;
    for (uint32_t i = 0; i < after->read_range_count; i++) {
        uint64_t start = after->read_ranges[i]->offset,
                 end = MIN(end_of_range(after->read_ranges[i]), after->size);
        for (; next < before->read_range_count && before->read_ranges[next]->offset <= start; next++) {
            start = MAX(start, end_of_range(before->read_ranges[next]));
            if (start >= end)
                break;
        }
        if (start < end) {
            ushi_note_change(self,
                             inside(self, topic_of(USH_SUBJECT_MEMBER, about.path),
                                    ushi_keep_format(self->scratch, "@%llu", (unsigned long long)start)),
                             USH_CHANGE_ALTERED, true, "unused", "used");
            return;
        }
    }
}

static bool lacks_members(const binding *each) {
    return !each->block || !each->block->type;
}

/* Notes it, if they are buffers that have members and a file does not record them. */
static void note_missing_members(differ *self, topic about, const binding *before, const binding *after) {
    if (self->is_across_apis || !before->resource || !after->resource ||
        ushi_compare_descriptors(NULL, before->resource, after->resource, NULL) & LAYOUT_NOT_RECORDED)
        ushi_note_lack(self, about, lacks_members(before), lacks_members(after), "no record of its members");
}

void ushi_diff_blocks(differ *self, topic about, const candidate *item) {
    const binding *before = item->record, *after = item->partner->record;
    note_missing_members(self, about, before, after);
    if (!before->block || !after->block)
        return;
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
    else if (!self->is_across_apis && !is_direct3d_9(self->sides[OLD]))
        diff_sizes(self, about, before, after);
    if (!self->is_across_apis)
        ushi_diff_fields(self, about, ushi_block_fields, before->block, after->block);
    if (!was.type == !now.type && !self->is_across_apis && both_have_code(self) && before->use_count)
        diff_read_ranges(self, about, before->block, after->block);
    if (!was.type || !now.type)
        return;
    /* A buffer that becomes used has its own change, and an unknown use cannot be said to be new. */
    if (!before->use_count || !is_use_known(now.use))
        was.use = (known_use){NULL, NULL};
    self->result->compared_buffer_count++;
    const char *path = ushi_extend_path(self, about.path, "", is_structured ? "[]" : "");
    ushi_diff_types(self, topic_of(USH_SUBJECT_MEMBER, path), was.type, now.type,
                    (use_pair){{was.use, now.use}});
}
