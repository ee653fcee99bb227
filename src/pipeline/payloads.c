#include "pipeline/payloads.h"

#include "pipeline/placement.h"

enum { STEPS_FOR_A_COMPARISON = 16, STEPS_FOR_A_DESCRIPTION = 64, NAMED_DEPTH = 6 };

/* ---- Types of the same shape, which is the usual case ---- */

typedef struct shape_comparer {
    work_budget *budget;
    bool has_offsets;
    const ush_member
        *moved[2]; /* The given and the taken member at the first place where a name has moved. */
} shape_comparer;

static bool same_member_name(const ush_member *a, const ush_member *b) {
    return a->name && b->name && *a->name && strcmp(a->name, b->name) == 0;
}

static void find_moved_member(shape_comparer *self, const ush_type *given, uint32_t index,
                              const ush_member *taken) {
    const ush_member *here = given->members[index];
    bool has_moved = here->bit_width && taken->bit_width &&
                     (here->bit_width != taken->bit_width || here->bit_offset != taken->bit_offset);
    if (taken->name && !same_member_name(here, taken))
        for (uint32_t i = 0; !has_moved && i < given->member_count && budget_try(self->budget, 1); i++)
            has_moved = same_member_name(given->members[i], taken);
    if (has_moved) {
        self->moved[0] = here;
        self->moved[1] = taken;
    }
}

/* No type is deeper than the nesting limit, which bounds the recursion. */
static bool same_payload_shape(shape_comparer *self, const ush_type *a, const ush_type *b) {
    if (a == b)
        return true;
    if (!budget_try(self->budget, 1) || a->kind != b->kind)
        return false;
    if (a->kind == USH_TYPE_ARRAY)
        return a->length == b->length && (!self->has_offsets || a->array_stride == b->array_stride) &&
               same_payload_shape(self, a->element, b->element);
    if (a->kind != USH_TYPE_STRUCT)
        return a->rows == b->rows && a->columns == b->columns && ushi_components_alike(a, b);
    if (a->member_count != b->member_count)
        return false;
    for (uint32_t i = 0; i < a->member_count; i++) {
        if (!budget_try(self->budget, 1) ||
            (self->has_offsets && a->members[i]->offset != b->members[i]->offset) ||
            !same_payload_shape(self, a->members[i]->type, b->members[i]->type))
            return false;
        if (!self->moved[0])
            find_moved_member(self, a, i, b->members[i]);
    }
    return true;
}

/* ---- Component by component ---- */

typedef struct payload_part {
    type_cursor cursor;
    uint64_t offset, next; /* `next` counts the members or elements that have been entered. */
} payload_part;

/* From the whole payload down to the current component. It is empty after the last. */
typedef VECTOR(payload_part) payload_path;

/* False if `outer` has no more. Bit fields that share a word count as that word. */
static bool enter_next_part(payload_part *outer, payload_part *inner) {
    const ush_type *type = outer->cursor.type;
    if (type->kind == USH_TYPE_STRUCT) {
        while (outer->next < type->member_count && type->members[outer->next]->bit_offset)
            outer->next++;
        if (outer->next == type->member_count)
            return false;
        const ush_member *member = type->members[outer->next++];
        *inner = (payload_part){{member->type, 0}, outer->offset + member->offset, 0};
        return true;
    }
    repetition repeats;
    *inner = (payload_part){outer->cursor, 0, 0};
    if (!ushi_enter_element(&inner->cursor, &repeats) || outer->next >= repeats.count)
        return false;
    inner->offset = outer->offset + outer->next++ * repeats.stride;
    return true;
}

static bool is_component(type_cursor cursor) {
    repetition repeats;
    return cursor.type->kind != USH_TYPE_STRUCT && !ushi_enter_element(&cursor, &repeats);
}

/* Moves to the next component. False if the budget runs out or the job fails. */
static bool next_component(work_budget *budget, payload_path *path) {
    while (path->count) {
        payload_part *last = &path->items[path->count - 1], inner;
        if (!budget_try(budget, 1))
            return false;
        if (is_component(last->cursor) && !last->next++)
            return true;
        if (!enter_next_part(last, &inner))
            path->count--;
        else if (!VECTOR_PUSH(&budget->job->scratch, path, inner))
            return false;
    }
    return true;
}

/* Such as "float3 lights[2].color". */
static const char *describe_component(arena *memory, const payload_path *path, bool with_offset) {
    if (!path->count)
        return NULL;
    const char *name = "";
    uint32_t depth = 0;
    for (; depth + 1 < path->count && depth < NAMED_DEPTH; depth++) {
        const ush_type *type = path->items[depth].cursor.type;
        unsigned long long index = path->items[depth].next - 1;
        const char *member = type->kind == USH_TYPE_STRUCT ? type->members[index]->name : NULL;
        const char *dot = *name ? "." : "";
        if (type->kind == USH_TYPE_ARRAY)
            name = ushi_keep_format(memory, "%s[%llu]", name, index);
        else if (member && *member)
            name = ushi_keep_format(memory, "%s%s%.64s", name, dot, member);
        else if (type->kind == USH_TYPE_STRUCT)
            name = ushi_keep_format(memory, "%s%s(member %llu)", name, dot, index);
        else
            break;
    }
    const payload_part *named = &path->items[depth];
    name = ushi_keep_format(memory, "%s%s%s", ushi_keep_spelling(memory, named->cursor.type),
                            *name ? " " : "", name);
    return with_offset
               ? ushi_keep_format(memory, "%s at offset %llu", name, (unsigned long long)named->offset)
               : name;
}

static payload_difference compare_components(work_budget *budget, const ush_type *given_type,
                                             const ush_type *taken_type, bool has_offsets) {
    arena *memory = &budget->job->scratch;
    payload_path given = {0}, taken = {0};
    payload_part wholes[] = {{{given_type, 0}, 0, 0}, {{taken_type, 0}, 0, 0}};
    bool can_go_on = budget_try(budget, STEPS_FOR_A_DESCRIPTION) && VECTOR_PUSH(memory, &given, wholes[0]) &&
                     VECTOR_PUSH(memory, &taken, wholes[1]);
    while (can_go_on && next_component(budget, &given) && next_component(budget, &taken)) {
        if (!given.count && !taken.count)
            return (payload_difference){PAYLOAD_REGROUPED, NULL, NULL};
        payload_verdict verdict = taken.count ? PAYLOAD_TAKES_MORE : PAYLOAD_TAKES_LESS;
        bool is_misplaced = false;
        if (given.count && taken.count) {
            const payload_part *a = &given.items[given.count - 1], *b = &taken.items[taken.count - 1];
            is_misplaced = has_offsets && a->offset != b->offset;
            if (!is_misplaced && ushi_components_alike(a->cursor.type, b->cursor.type))
                continue;
            verdict = PAYLOAD_DIFFERENT;
        }
        return (payload_difference){verdict, describe_component(memory, &given, is_misplaced),
                                    describe_component(memory, &taken, is_misplaced)};
    }
    return (payload_difference){PAYLOAD_TOO_COSTLY, NULL, NULL};
}

static const char *describe_moved(arena *memory, const ush_member *member) {
    return ushi_keep_format(memory, "%s %.64s%s%.0u", ushi_keep_spelling(memory, member->type),
                            member->name ? member->name : "(unnamed)", member->bit_width ? " : " : "",
                            member->bit_width);
}

payload_difference ushi_compare_payloads(work_budget *budget, const ush_type *given, const ush_type *taken) {
    if (!given || !taken)
        return (payload_difference){PAYLOAD_UNKNOWN, NULL, NULL};
    shape_comparer shapes = {budget, given->size && taken->size, {NULL, NULL}};
    if (!budget_try(budget, STEPS_FOR_A_COMPARISON) || !same_payload_shape(&shapes, given, taken) ||
        !budget_try(budget, shapes.moved[0] ? STEPS_FOR_A_DESCRIPTION : 0))
        return compare_components(budget, given, taken, shapes.has_offsets);
    if (!shapes.moved[0])
        return (payload_difference){PAYLOAD_SAME, NULL, NULL};
    arena *memory = &budget->job->scratch;
    return (payload_difference){PAYLOAD_REORDERED, describe_moved(memory, shapes.moved[0]),
                                describe_moved(memory, shapes.moved[1])};
}
