/* Implements ush_diff: records the changes, and compares specialization constants. */
#include "pipeline/diff/diff.h"

#include "base/text/number.h"

#include <math.h>

/* Real shaders compare each struct with one other. The budget allows far more, but not all pairs. */
enum { BASE_BUDGET = 1 << 18, BUDGET_PER_MEMBER = 8 };
enum { LONGEST_PATH = 320 };

const char *ush_change_kind_name(ush_change_kind kind) {
    static const char *const names[] = {"added",   "removed", "moved",  "retyped",
                                        "resized", "renamed", "altered"};
    return NAME_IN(names, kind, "unknown");
}

const char *ush_change_subject_name(ush_change_subject subject) {
    static const char *const names[] = {"entry_point",  "resource", "push_constants",          "member",
                                        "input",        "output",   "specialization_constant", "heap_access",
                                        "shader_record"};
    return NAME_IN(names, subject, "unknown");
}

void ushi_note_change(differ *self, topic about, ush_change_kind kind, bool breaks, const char *before,
                      const char *after) {
    ush_change *change = ARENA_ARRAY(self->memory, ush_change, 1);
    if (!change || !VECTOR_PUSH(self->memory, &self->changes, change))
        return;
    *change = (ush_change){.kind = kind,
                           .subject = about.subject,
                           .breaks = breaks,
                           .path = ushi_arena_string(self->memory, about.path, strlen(about.path)),
                           .before = ushi_keep_name(self->memory, before),
                           .after = ushi_keep_name(self->memory, after)};
    self->result->breaking_count += breaks;
}

void ushi_note_unmatched(differ *self, topic about, int side, bool breaks, const char *words) {
    if (side == OLD)
        ushi_note_change(self, about, USH_CHANGE_REMOVED, breaks, words, NULL);
    else
        ushi_note_change(self, about, USH_CHANGE_ADDED, breaks, NULL, words);
}

void ushi_note_difference(differ *self, topic about, ush_change_kind kind, bool breaks, const char *before,
                          const char *after) {
    if (before && after && !names_agree(before, after))
        ushi_note_change(self, about, kind, breaks, before, after);
}

void ushi_note_numbers(differ *self, topic about, ush_change_kind kind, bool breaks, const char *noun,
                       uint64_t before, uint64_t after) {
    if (before != after && before != USH_NONE && after != USH_NONE)
        ushi_note_change(self, about, kind, breaks,
                         ushi_keep_format(self->scratch, "%s %llu", noun, (unsigned long long)before),
                         ushi_keep_format(self->scratch, "%s %llu", noun, (unsigned long long)after));
}

const char *ushi_extend_path(differ *self, const char *path, const char *separator, const char *step) {
    size_t length = significant_length(path);
    bool is_cut = length > LONGEST_PATH;
    return ushi_keep_format(self->scratch, "%s%.*s%s%.*s", is_cut ? "..." : "", LONGEST_PATH,
                            is_cut ? path + length - LONGEST_PATH : path, separator, LONGEST_PATH, step);
}

/* With digits enough to tell any two values apart. */
static const char *describe_float_default(differ *self, double value, uint32_t width) {
    if (!isfinite(value))
        return ushi_keep_format(self->scratch, "default %s%s", value < 0 ? "-" : "",
                                isnan(value) ? "nan" : "inf");
    char digits[64];
    *ushi_put_general(digits, value, width > 32 ? 17 : 9) = 0;
    return ushi_keep_format(self->scratch, "default %s", digits);
}

static const char *describe_default(differ *self, const ush_specialization_constant *constant) {
    ush_scalar value = constant->default_value;
    switch (constant->type->scalar) {
    case USH_SCALAR_BOOL: return value.unsigned_integer ? "default true" : "default false";
    case USH_SCALAR_INT: return ushi_keep_format(self->scratch, "default %lld", (long long)value.integer);
    case USH_SCALAR_UINT:
        return ushi_keep_format(self->scratch, "default %llu", (unsigned long long)value.unsigned_integer);
    default: return describe_float_default(self, value.real, constant->type->width);
    }
}

static void diff_constant(differ *self, const candidate *item, int side) {
    const ush_specialization_constant *own = item->record;
    const ush_specialization_constant *other = item->partner ? item->partner->record : NULL;
    const char *name = own->name || !other ? own->name : other->name;
    topic about = {USH_SUBJECT_SPECIALIZATION_CONSTANT,
                   name ? name : ushi_keep_format(self->scratch, "@%u", own->id)};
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
}

static void diff_constants(differ *self) {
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

static uint64_t count_members(const ush_reflection *reflection) {
    uint64_t count = reflection->type_count;
    for (uint32_t i = 0; i < reflection->type_count; i++)
        count += reflection->types[i]->member_count;
    return count;
}

static bool has_dxc_names(const ush_reflection *reflection) {
    for (uint32_t i = 0; i < reflection->type_count; i++)
        if (reflection->types[i]->kind == USH_TYPE_STRUCT && reflection->types[i]->name &&
            strncmp(reflection->types[i]->name, "type.", 5) == 0)
            return true;
    return false;
}

static void compare(differ *self) {
    self->is_across_apis = is_direct3d(self, OLD) != is_direct3d(self, NEW);
    self->has_dxc_spirv =
        self->is_across_apis && has_dxc_names(self->sides[is_direct3d(self, OLD) ? NEW : OLD]);
    uint64_t members = count_members(self->sides[OLD]) + count_members(self->sides[NEW]);
    self->budget = make_budget(self->job, USH_NO_OFFSET, BASE_BUDGET + BUDGET_PER_MEMBER * members);
    if (!self->is_across_apis)
        ushi_diff_entry_points(self);
    ushi_diff_bindings(self);
    ushi_diff_pointer_targets(self);
    if (!self->is_across_apis)
        diff_constants(self);
    self->result->is_across_apis = self->is_across_apis;
    self->result->count = self->changes.count;
    self->result->changes = self->changes.items;
}

ush_status ush_diff(ush_context *context, const ush_reflection *before, const ush_reflection *after,
                    const ush_changes **changes, ush_error *error) {
    job work;
    ushi_job_begin(&work, context, error);
    differ self = {.job = &work, .scratch = &work.scratch, .sides = {before, after}};
    if (!before || !after)
        ushi_fail(&work, USH_ERROR_ARGUMENT, USH_NO_OFFSET, "a reflection to compare is NULL");
    else if (check_family(&work, before) && check_family(&work, after))
        self.result = ushi_result_create(&work, sizeof(ush_changes), &self.memory);
    if (self.result)
        compare(&self);
    *changes = ushi_result_finish(&work, self.result);
    return ushi_job_end(&work);
}

void ush_changes_free(const ush_changes *changes) {
    ushi_result_free(changes);
}
