/* Compares specialization constants. */
#include "pipeline/diff/diff.h"

static const char *describe_default(differ *self, const ush_specialization_constant *constant) {
    ush_scalar value = constant->default_value;
    switch (constant->type->scalar) {
    case USH_SCALAR_BOOL: return value.unsigned_integer ? "default true" : "default false";
    case USH_SCALAR_INT: return ushi_keep_format(self->scratch, "default %lld", (long long)value.integer);
    case USH_SCALAR_UINT:
        return ushi_keep_format(self->scratch, "default %llu", (unsigned long long)value.unsigned_integer);
    default: break;
    }
    char digits[64];
    *ushi_put_any_real(digits, value.real, constant->type->width) = 0;
    return ushi_keep_format(self->scratch, "default %s", digits);
}

static void diff_constant(differ *self, const candidate *item, int side) {
    const ush_specialization_constant *own = item->record;
    const ush_specialization_constant *other = item->partner ? item->partner->record : NULL;
    const char *name = own->name || !other ? own->name : other->name;
    topic about = topic_of(USH_SUBJECT_SPECIALIZATION_CONSTANT,
                           name ? name : ushi_keep_format(self->scratch, "@%u", own->id));
    const char *type = ushi_keep_spelling(self->scratch, own->type);
    if (!other) {
        ushi_note_unmatched(self, about, side, false,
                            ushi_keep_format(self->scratch, "%s with id %u", type, own->id));
        return;
    }
    ushi_note_difference(self, about, USH_CHANGE_RENAMED, false, own->name, other->name);
    ushi_note_numbers(self, about, USH_CHANGE_MOVED, true, "id", own->id, other->id);
    if (item->shape != item->partner->shape)
        ushi_note_change(self, about, USH_CHANGE_RETYPED, true, type,
                         ushi_keep_spelling(self->scratch, other->type));
    else
        ushi_note_difference(self, about, USH_CHANGE_ALTERED, false, describe_default(self, own),
                             describe_default(self, other));
    ushi_diff_fields(self, about, ushi_specialization_constant_fields, own, other);
}

void ushi_diff_constants(differ *self) {
    candidates lists[2] = {{0}, {0}};
    for (int side = OLD; side <= NEW; side++) {
        for (uint32_t i = 0; i < self->sides[side]->specialization_constant_count; i++) {
            const ush_specialization_constant *each = self->sides[side]->specialization_constants[i];
            candidate item = {
                each, each->name, NULL, each->id, (uint64_t)each->type->scalar << 32 | each->type->width,
                NULL};
            if (!VECTOR_PUSH(self->scratch, &lists[side], item))
                return;
        }
    }
    if (ushi_match(self, lists, true))
        ushi_visit_matches(self, lists, diff_constant);
}
