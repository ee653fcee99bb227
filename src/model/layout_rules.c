#include "model/layout_rules.h"

#include <stdlib.h>

enum { SCALAR_ALIGNMENT, BASE_ALIGNMENT, EXTENDED_ALIGNMENT };

enum {
    KEEPS_STD140 = 1 << 0,
    KEEPS_RELAXED_STD140 = 1 << 1,
    KEEPS_STD430 = 1 << 2,
    KEEPS_RELAXED_STD430 = 1 << 3,
    KEEPS_SCALAR = 1 << 4,
    KEEPS_RELAXED = KEEPS_RELAXED_STD140 | KEEPS_RELAXED_STD430,
    KEEPS_ALL = (1 << 5) - 1
};

enum { ROW = 16, ANY_START = 0xffff };

/* The rules under which this is a multiple of the part's alignment. */
static unsigned aligned_under(uint32_t distance, const layout_verdict *part) {
    if (distance == USH_NONE)
        return 0;
    return (distance & (part->alignments[SCALAR_ALIGNMENT] - 1U) ? 0 : KEEPS_SCALAR) |
           (distance & (part->alignments[BASE_ALIGNMENT] - 1U) ? 0 : KEEPS_STD430 | KEEPS_RELAXED_STD430) |
           (distance & (part->alignments[EXTENDED_ALIGNMENT] - 1U) ? 0 : KEEPS_STD140 | KEEPS_RELAXED_STD140);
}

static uint16_t starts_before(uint32_t safe_starts, uint32_t offset) {
    return (uint16_t)((safe_starts | safe_starts << ROW) >> offset % ROW);
}

static layout_verdict judge_vector(uint32_t width, uint32_t length) {
    uint32_t size = width > 32 ? 8 : width > 16 ? 4 : width > 8 ? 2 : 1;
    uint8_t base = (uint8_t)(size * (length > 2 ? 4 : MAX(length, 1)));
    uint64_t extent = (uint64_t)size * length;
    uint16_t starts = (uint16_t)(extent >= ROW ? 1 : (2U << (ROW - extent)) - 1);
    return (layout_verdict){extent, starts, {(uint8_t)size, base, base}, KEEPS_ALL};
}

/* An array, or a matrix as an array of vectors. A length of 0 is unbounded. */
static layout_verdict judge_repeat(layout_verdict element, uint32_t length, uint32_t stride) {
    layout_verdict whole = element;
    whole.alignments[EXTENDED_ALIGNMENT] = (uint8_t)MAX(element.alignments[EXTENDED_ALIGNMENT], ROW);
    whole.kept &= (uint8_t)(stride < element.extent ? 0 : aligned_under(stride, &whole));
    whole.extent = length ? saturating_add((uint64_t)(length - 1) * stride, element.extent) : 0;
    for (uint32_t i = 1; i != length && i * stride % ROW; i++)
        whole.safe_starts &= starts_before(element.safe_starts, i * stride);
    return whole;
}

static layout_verdict judge_matrix(const ush_type *type) {
    bool by_rows = type->major == USH_MAJOR_ROW;
    layout_verdict whole = judge_repeat(judge_vector(type->width, by_rows ? type->columns : type->rows),
                                        by_rows ? type->rows : type->columns, type->matrix_stride);
    /* The validator counts the padding after a last column, but not that after a last row. */
    whole.extent = by_rows ? whole.extent : type->size;
    return whole;
}

static int compare_offsets(const void *left, const void *right) {
    const ush_member *a = *(const ush_member *const *)left, *b = *(const ush_member *const *)right;
    if (a->offset != b->offset)
        return a->offset < b->offset ? -1 : 1;
    return (a->type->size > b->type->size) - (a->type->size < b->type->size);
}

/* NULL on failure. */
static const ush_member *const *members_by_offset(arena *memory, const ush_type *type) {
    uint32_t in_order = 1;
    while (in_order < type->member_count &&
           type->members[in_order - 1]->offset <= type->members[in_order]->offset)
        in_order++;
    if (in_order >= type->member_count)
        return type->members;
    const ush_member **sorted = ARENA_ARRAY(memory, const ush_member *, type->member_count);
    if (sorted) {
        memcpy((void *)sorted, (const void *)type->members, type->member_count * sizeof(const ush_member *));
        qsort((void *)sorted, type->member_count, sizeof(const ush_member *), compare_offsets);
    }
    return sorted;
}

static layout_verdict judge_type(layout_checker *judge, const ush_type *type);

static layout_verdict judge_struct(layout_checker *judge, const ush_type *type) {
    static const uint8_t rules_with[] = {KEEPS_SCALAR, KEEPS_STD430 | KEEPS_RELAXED_STD430,
                                         KEEPS_STD140 | KEEPS_RELAXED_STD140};
    layout_verdict whole = {0, ANY_START, {1, 1, ROW}, KEEPS_ALL};
    const ush_member *const *members = members_by_offset(&judge->job->scratch, type);
    uint64_t free_from[3] = {0};
    for (uint32_t i = 0; members && i < type->member_count; i++) {
        uint32_t offset = members[i]->offset;
        ush_type_kind kind = members[i]->type->kind;
        layout_verdict part = judge_type(judge, members[i]->type);
        unsigned kept = aligned_under(offset, &part);
        if (kind == USH_TYPE_VECTOR && kept & KEEPS_SCALAR)
            kept |= KEEPS_RELAXED;
        uint64_t end = saturating_add(offset, part.extent);
        bool is_padded = kind == USH_TYPE_STRUCT || kind == USH_TYPE_ARRAY || kind == USH_TYPE_MATRIX;
        for (unsigned way = SCALAR_ALIGNMENT; way <= EXTENDED_ALIGNMENT; way++) {
            kept &= offset < free_from[way] ? ~(unsigned)rules_with[way] : KEEPS_ALL;
            free_from[way] =
                is_padded && way != SCALAR_ALIGNMENT ? saturating_align(end, part.alignments[way]) : end;
            whole.alignments[way] = MAX(whole.alignments[way], part.alignments[way]);
        }
        whole.kept &= (uint8_t)(kept & part.kept);
        whole.safe_starts &= starts_before(part.safe_starts, offset);
        whole.extent = MAX(whole.extent, end);
    }
    return whole;
}

/* Pointers are not followed, so the nesting limit bounds the recursion. */
static layout_verdict judge_type(layout_checker *judge, const ush_type *type) {
    layout_verdict *verdict = &judge->verdicts.items[type->index];
    if (verdict->alignments[SCALAR_ALIGNMENT])
        return *verdict;
    switch (type->kind) {
    case USH_TYPE_SCALAR:
    case USH_TYPE_VECTOR: *verdict = judge_vector(type->width, type->columns); break;
    case USH_TYPE_MATRIX: *verdict = judge_matrix(type); break;
    case USH_TYPE_ARRAY:
        *verdict = judge_repeat(judge_type(judge, type->element), type->length == USH_NONE ? 1 : type->length,
                                type->array_stride);
        break;
    case USH_TYPE_STRUCT: *verdict = judge_struct(judge, type); break;
    case USH_TYPE_POINTER: *verdict = judge_vector((uint32_t)type->size * 8, 1); break;
    default: *verdict = judge_vector(8, 0); break;
    }
    return *verdict;
}

bool ushi_check_layout(layout_checker *judge, uint32_t type_count, ush_block *block, bool is_uniform_buffer) {
    uint32_t added = type_count - judge->verdicts.count;
    if (!VECTOR_RESERVE(&judge->job->scratch, &judge->verdicts, added))
        return false;
    memset(judge->verdicts.items + judge->verdicts.count, 0, added * sizeof(layout_verdict));
    judge->verdicts.count = type_count;

    layout_verdict verdict = judge_type(judge, block->type);
    unsigned kept = verdict.safe_starts & 1 ? verdict.kept : verdict.kept & ~(unsigned)KEEPS_RELAXED;
    block->layout = kept & KEEPS_STD140    ? USH_LAYOUT_STD140
                    : kept & KEEPS_STD430  ? USH_LAYOUT_STD430
                    : kept & KEEPS_RELAXED ? USH_LAYOUT_RELAXED
                    : kept & KEEPS_SCALAR  ? USH_LAYOUT_SCALAR
                                           : USH_LAYOUT_INVALID;
    block->needs_scalar_layout = block->layout == USH_LAYOUT_SCALAR;
    block->needs_standard_layout =
        is_uniform_buffer && kept && !(kept & (KEEPS_STD140 | KEEPS_RELAXED_STD140));
    return !judge->job->status;
}
