#include "pipeline/placement.h"

enum { LONGEST_SPELLING = 160 };

bool ushi_enter_element(type_cursor *cursor, repetition *repeats) {
    const ush_type *type = cursor->type;
    if (type->kind == USH_TYPE_ARRAY) {
        *repeats = (repetition){type->length ? type->length : UNBOUNDED,
                                type->array_stride == USH_NONE ? type->element->size : type->array_stride};
        cursor->type = type->element;
        return true;
    }
    bool is_matrix = type->kind == USH_TYPE_MATRIX;
    if (cursor->level >= (is_matrix ? 2U : type->kind == USH_TYPE_VECTOR))
        return false;
    bool runs_along_rows = !is_matrix || type->major == USH_MAJOR_ROW;
    *repeats = (repetition){runs_along_rows ? type->columns : type->rows, component_size(type)};
    if (is_matrix && !cursor->level)
        *repeats = (repetition){runs_along_rows ? type->rows : type->columns,
                                type->matrix_stride == USH_NONE ? repeats->count * repeats->stride
                                                                : type->matrix_stride};
    cursor->level++;
    return true;
}

/* A pointer is a 64-bit integer to the program that fills it in. */
static ush_scalar_kind encoding_of(const ush_type *type) {
    if (type->kind == USH_TYPE_POINTER || type->scalar == USH_SCALAR_BOOL || type->scalar == USH_SCALAR_INT)
        return USH_SCALAR_UINT;
    return type->scalar == USH_SCALAR_SNORM || type->scalar == USH_SCALAR_UNORM ? USH_SCALAR_FLOAT
                                                                                : type->scalar;
}

static uint64_t bits_of(const ush_type *type) {
    return type->kind == USH_TYPE_POINTER ? type->size * 8 : type->width;
}

bool ushi_components_alike(const ush_type *a, const ush_type *b) {
    return encoding_of(a) == encoding_of(b) && bits_of(a) == bits_of(b);
}

/* Gives the next repetition, merged with any inside it that continue at an even stride. At the end, its
 * count is 1. */
static repetition next_run(type_cursor *cursor) {
    repetition run = {1, 0}, inner;
    for (type_cursor next = *cursor; ushi_enter_element(&next, &inner); *cursor = next) {
        if (inner.count == 1)
            continue;
        if (run.count != 1 && saturating_multiply(inner.count, inner.stride) != run.stride)
            break;
        run = (repetition){saturating_multiply(run.count, inner.count), inner.stride};
    }
    return run;
}

bool ushi_placed_alike(const ush_type *a, const ush_type *b) {
    type_cursor first = {a, 0}, second = {b, 0};
    for (repetition run = {0, 0}; run.count != 1;) {
        run = next_run(&first);
        repetition other = next_run(&second);
        if (run.count != other.count || run.stride != other.stride)
            return false;
    }
    if (first.type->kind == USH_TYPE_STRUCT || second.type->kind == USH_TYPE_STRUCT)
        return first.type->kind == second.type->kind;
    return ushi_components_alike(first.type, second.type);
}

const char *ushi_keep_spelling(arena *memory, const ush_type *type) {
    char spelling[LONGEST_SPELLING];
    ush_type_spelling(type, spelling, sizeof spelling);
    return ushi_arena_string(memory, spelling, strlen(spelling));
}
