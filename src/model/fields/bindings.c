/* The tables of resources, push constants and heap accesses. */
#include "model/fields/rows.h"

ENUM_KEY(layout_key, ush_layout_rule)
ENUM_KEY(resource_kind_key, ush_resource_kind)
ENUM_KEY(dimension_key, ush_dimension)
ENUM_KEY(heap_key, ush_heap)

/* ---- Uses ---- */

static void visit_flag_names(visitor *visit, const field *row, uint32_t flags) {
    for (; flags; flags &= flags - 1)
        ushi_visit_string(visit, &ushi_list_item, row->name_of(lowest_flag(flags)));
}

/* A row for a binding's uses gives their place as a list's row does. */
#define USES(owner) .offset = offsetof(owner, uses), .count_offset = offsetof(owner, use_count)

static void visit_used_by(visitor *visit, const field *row, const void *record) {
    const ush_use *const *uses = FIELD_VALUE(const ush_use *const *, row, record);
    for (uint32_t i = 0; i < list_length(row, record); i++) {
        const char *name = scope_of(visit)->reflection->entry_points[uses[i]->entry_point]->name;
        /* An entry point without a name still counts, or a resource in use would look unused. */
        ushi_visit_string(visit, &ushi_list_item, name ? name : "");
    }
}

static ush_use combine_uses(const field *row, const void *record) {
    ush_use all = {0};
    for (uint32_t i = 0; i < list_length(row, record); i++) {
        const ush_use *use = FIELD_VALUE(const ush_use *const *, row, record)[i];
        all.access |= use->access;
        all.image_access |= use->image_access;
    }
    return all;
}

static void visit_flag_list(visitor *visit, const field *row, const void *record) {
    visit_flag_names(visit, row, FIELD_VALUE(uint32_t, row, record));
}

#define FLAG_LIST(member, names) \
    FIELD(ush_use, member, COMPUTED_LIST), .compute = visit_flag_list, .name_of = (names)

/* The flags stand in for the list's count, so that the list is left out if there are none. */
const field ushi_access_fields[] = {
    {FLAG_LIST(access, ush_access_flag_name), COMPATIBLE},
    {FLAG_LIST(image_access, ush_image_access_flag_name), .count_offset = offsetof(ush_use, image_access),
     .omit = OMIT_ZERO, COMPATIBLE},
    {0},
};

static void visit_combined_access(visitor *visit, const field *row, const void *record) {
    ush_use all = combine_uses(row, record);
    if (list_length(row, record))
        ushi_visit_fields(visit, row->fields, &all);
}

/* ---- Resources and push constants ---- */

static bool block_shows_stride(const visitor *visit, const void *record) {
    (void)visit;
    return block_has_stride(record);
}

static bool block_shows_size(const visitor *visit, const void *record) {
    return ((const ush_block *)record)->size || !block_shows_stride(visit, record);
}

static void visit_block_members(visitor *visit, const field *row, const void *record) {
    const ush_block *block = record;
    ushi_visit_members_of(visit, row, block->type, use_in_block(block));
}

/* A shared struct cannot say which of its members one block uses, so the block lists that. */
static bool lists_members_used(const visitor *visit, const void *record) {
    const ush_block *block = record;
    return shares_structs(visit, record) && block->type && is_use_known(use_in_block(block));
}

typedef struct used_struct {
    const ush_type *type;
    known_use use;
} used_struct;

/* A member that is used in part is a list in turn, and an empty one if the parts are not known. Any other is
 * a boolean, which holds for all inside it. */
static void visit_use_tree(visitor *visit, const field *row, const void *record) {
    static const field inner_list = {.kind = ROW_COMPUTED_LIST, .compute = visit_use_tree};
    (void)row;
    const used_struct *outer = record;
    const ush_type *type = innermost_element(outer->type);
    for (uint32_t i = 0; is_use_known(outer->use) && i < type->member_count && !visit->job->status; i++) {
        used_struct inner = {type->members[i]->type, use_in_member(outer->use, i)};
        if (inner.use.tree ? inner.use.tree->members != NULL
                           : may_be_used(outer->use, i) && innermost_element(inner.type)->member_count)
            visit->list(visit, &inner_list, &inner);
        else
            visit_boolean(visit, &ushi_list_item, may_be_used(outer->use, i));
    }
}

static void visit_members_used(visitor *visit, const field *row, const void *record) {
    const ush_block *block = record;
    visit_use_tree(visit, row, &(used_struct){block->type, use_in_block(block)});
}

static const field byte_range_fields[] = {
    {FIELD(ush_byte_range, offset, NUMBER), BREAKS_BY(BLOCKS)},
    {FIELD(ush_byte_range, size, NUMBER), BREAKS_BY(BLOCKS)},
    {0},
};

const field ushi_block_fields[] = {
    {FIELD(ush_block, size, NUMBER_64), .applies = block_shows_size, BREAKS_BY(BLOCKS)},
    {FIELD(ush_block, stride, NUMBER), .applies = block_shows_stride, .note = "stride %", BREAKS_BY(BLOCKS)},
    {FIELD(ush_block, layout, ENUM), .name_of = layout_key, .note = "% layout", NO_CONCERN},
    {FIELD(ush_block, needs_scalar_layout, BOOLEAN), .omit = OMIT_ZERO, .note = "needs scalarBlockLayout",
     BREAKS_BY(GAINS)},
    {FIELD(ush_block, needs_standard_layout, BOOLEAN), .omit = OMIT_ZERO,
     .note = "needs uniformBufferStandardLayout", BREAKS_BY(GAINS)},
    {INLINE(ush_block, type, ushi_type_fields), BREAKS_BY(BLOCKS)},
    {COMPUTED_INLINE(visit_block_members, ushi_member_list_fields), BREAKS_BY(BLOCKS)},
    {COMPUTED_LIST("members_used", visit_members_used), .applies = lists_members_used, BREAKS_BY(BLOCKS)},
    {LIST(ush_block, read_ranges, read_range_count, RECORDS), .fields = byte_range_fields, .omit = OMIT_ZERO,
     BREAKS_BY(BLOCKS)},
    {0},
};

/* The notes that name the counter and the count's constant say these already. */
static uint32_t flags_implied_by_notes(const void *record) {
    const ush_resource *resource = record;
    return (resource->counter != USH_NONE ? USH_RESOURCE_HAS_COUNTER : 0U) |
           (resource->count_constant != USH_NONE ? USH_RESOURCE_SPECIALIZED : 0U);
}

static void visit_hlsl_type(visitor *visit, const field *row, const void *record) {
    ushi_visit_string(visit, row, ushi_hlsl_type(visit, record));
}

/* A texel buffer's kind says this already. */
static uint32_t dimension_implied_by_kind(const void *record) {
    (void)record;
    return USH_DIMENSION_BUFFER;
}

/* Several of no concern come from names, which a stripped build lacks, and change no descriptor. */
static const flag_mark resource_flag_marks[] = {
    {USH_RESOURCE_ARRAYED, BREAKS_BY(DESCRIPTORS)},
    {USH_RESOURCE_MULTISAMPLED, BREAKS_BY(DESCRIPTORS)},
    {USH_RESOURCE_DEPTH, BREAKS_BY(DESCRIPTORS)},
    {USH_RESOURCE_COMPARISON, BREAKS_BY(DESCRIPTORS)},
    {USH_RESOURCE_READ_ONLY, COMPATIBLE},
    {USH_RESOURCE_WRITE_ONLY, COMPATIBLE},
    {USH_RESOURCE_STRUCTURED, BREAKS_BY(DESCRIPTORS)},
    {USH_RESOURCE_BYTE_ADDRESS, BREAKS_BY(DESCRIPTORS)},
    {USH_RESOURCE_APPEND, NO_CONCERN},
    {USH_RESOURCE_CONSUME, NO_CONCERN},
    {USH_RESOURCE_HAS_COUNTER, BREAKS_BY(DESCRIPTORS)},
    {USH_RESOURCE_IS_COUNTER, NO_CONCERN},
    {USH_RESOURCE_RASTERIZER_ORDERED, NO_CONCERN},
    {USH_RESOURCE_COHERENT, NO_CONCERN},
    {USH_RESOURCE_REORDER_COHERENT, NO_CONCERN},
    {USH_RESOURCE_VOLATILE, NO_CONCERN},
    {USH_RESOURCE_SPECIALIZED, NO_CONCERN},
    {USH_RESOURCE_WEIGHT_IMAGE, BREAKS},
    {USH_RESOURCE_BLOCK_MATCH_IMAGE, BREAKS},
    {0},
};

const field ushi_resource_fields[] = {
    {FIELD(ush_resource, name, STRING), COMPATIBLE_BY(BINDINGS)},
    {FIELD(ush_resource, kind, ENUM), .name_of = resource_kind_key, BREAKS_BY(DESCRIPTORS)},
    {FIELD(ush_resource, register_class, LETTER), BREAKS_BY(BINDINGS)},
    {FIELD(ush_resource, set, NUMBER), BREAKS_BY(BINDINGS)},
    {FIELD(ush_resource, binding, NUMBER), BREAKS_BY(BINDINGS)},
    {FIELD(ush_resource, count, NUMBER), BREAKS_BY(DESCRIPTORS)},
    {FIELD(ush_resource, count_constant, NUMBER), .note = "count from constant %", COMPATIBLE},
    {FIELD(ush_resource, flags, FLAGS), .name_of = ush_resource_flag_name, .note = "%",
     .usual = flags_implied_by_notes, BIT_BY_BIT(resource_flag_marks)},
    {FIELD(ush_resource, user_type, STRING), .note = "HLSL %", .note_order = 2, NO_CONCERN},
    {COMPUTED("hlsl_type", visit_hlsl_type), NO_CONCERN},
    {FIELD(ush_resource, counter, RESOURCE), .note = "counted by %", .note_order = 1, NO_CONCERN},
    {FIELD_AS("image_dimension", ush_resource, dimension, ENUM), .name_of = dimension_key, .note = "%",
     .note_order = -1, .usual = dimension_implied_by_kind, BREAKS_BY(DESCRIPTORS)},
    {FIELD(ush_resource, sampled_type, TYPE_NAME), .note = "%", .note_order = -1, BREAKS_BY(DESCRIPTORS)},
    {FIELD(ush_resource, image_format, STRING), .note = "%", .note_order = -1, BREAKS_BY(DESCRIPTORS)},
    {FIELD(ush_resource, image_format_value, NUMBER), NO_CONCERN},
    {FIELD(ush_resource, tensor_rank, NUMBER), .note = "rank %", BREAKS_BY(DESCRIPTORS)},
    {FIELD(ush_resource, sample_count, NUMBER), .note = "samples %", BREAKS_BY(DESCRIPTORS)},
    {FIELD(ush_resource, input_attachment_index, NUMBER), .note = "attachment %", BREAKS},
    {FIELD(ush_resource, feedback, STRING), .note = "_", BREAKS_BY(DESCRIPTORS)},
    {FIELD(ush_resource, id, NUMBER), NO_CONCERN},
    {FIELD(ush_resource, set_word, NUMBER), NO_CONCERN},
    {FIELD(ush_resource, binding_word, NUMBER), NO_CONCERN},
    {COMPUTED_LIST("used_by", visit_used_by), USES(ush_resource), .applies = knows_uses, BREAKS_BY(BINDINGS)},
    {COMPUTED_INLINE(visit_combined_access, ushi_access_fields), USES(ush_resource), COMPATIBLE, IF_RECORDED},
    {INLINE(ush_resource, block, ushi_block_fields), BREAKS_BY(BLOCKS)},
    {0},
};

const field ushi_push_constants_fields[] = {
    {FIELD(ush_push_constants, name, STRING), COMPATIBLE_BY(BINDINGS)},
    {FIELD(ush_push_constants, offset, NUMBER), .note = "starts at %", .usual = usually_zero,
     BREAKS_BY(SHRINKS)},
    {FIELD(ush_push_constants, id, NUMBER), NO_CONCERN},
    {COMPUTED_LIST("used_by", visit_used_by), USES(ush_push_constants), .applies = knows_uses,
     BREAKS_BY(BINDINGS)},
    {COMPUTED_INLINE(visit_combined_access, ushi_access_fields), USES(ush_push_constants), COMPATIBLE,
     IF_RECORDED},
    {INLINE(ush_push_constants, block, ushi_block_fields), BREAKS_BY(BLOCKS)},
    {0},
};

/* ---- Descriptor heaps ---- */

static const field heap_index_fields[] = {
    {FIELD_AS("constant", ush_heap_access, index_constant, NUMBER), BREAKS_BY(BINDINGS)},
    {FIELD_AS("resource", ush_heap_access, index_resource, NUMBER), BREAKS_BY(BINDINGS)},
    {FIELD_AS("push_constants", ush_heap_access, index_push_constants, NUMBER), BREAKS_BY(BINDINGS)},
    {FIELD_AS("heap_access", ush_heap_access, index_heap_access, NUMBER), BREAKS_BY(BINDINGS)},
    {FIELD_AS("offset", ush_heap_access, index_offset, NUMBER), BREAKS_BY(BINDINGS)},
    {FIELD_AS("member", ush_heap_access, index_member, STRING), NO_CONCERN},
    {0},
};

static bool has_known_index(const visitor *visit, const void *record) {
    (void)visit;
    const ush_heap_access *access = record;
    return (access->index_constant & access->index_resource & access->index_push_constants &
            access->index_heap_access) != USH_NONE;
}

const field ushi_heap_access_fields[] = {
    {FIELD(ush_heap_access, heap, ENUM), .name_of = heap_key, NO_CONCERN},
    {GROUP("index", heap_index_fields), .applies = has_known_index, BREAKS_BY(BINDINGS)},
    {FIELD_AS("non_uniform", ush_heap_access, is_non_uniform, BOOLEAN), .omit = OMIT_ZERO,
     .note = "non-uniform", NO_CONCERN},
    {FIELD(ush_heap_access, descriptor_stride, NUMBER), .note = "descriptor stride %", BREAKS},
    {INLINE(ush_heap_access, resource, ushi_resource_fields), BREAKS_BY(BINDINGS)},
    {0},
};
