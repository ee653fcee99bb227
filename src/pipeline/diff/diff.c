/* Implements ush_diff: runs each comparison, and records the changes and what was not compared. */
#include "pipeline/diff/diff.h"

#include "pipeline/payloads.h"

/* Real shaders compare each struct with one other. The budget allows far more, but not all pairs. */
enum { BASE_BUDGET = 1 << 18, BUDGET_PER_MEMBER = 8 };
enum { LONGEST_PATH = 320 };

const char *ush_change_kind_name(ush_change_kind kind) {
    static const char *const names[] = {"added",   "removed", "moved",  "retyped",
                                        "resized", "renamed", "altered"};
    return NAME_IN(names, kind, "unknown");
}

const char *ush_change_subject_name(ush_change_subject subject) {
    static const char *const names[] = {"entry_point",   "resource", "push_constants",          "member",
                                        "input",         "output",   "specialization_constant", "heap_access",
                                        "shader_record", "payload",  "root_signature",          "subobject",
                                        "requirement",   "shader"};
    return NAME_IN(names, subject, "unknown");
}

void ushi_note_change(differ *self, topic about, ush_change_kind kind, bool breaks, const char *before,
                      const char *after) {
    ush_change *change = ARENA_ARRAY(self->memory, ush_change, 1);
    if (!change || !VECTOR_PUSH(self->memory, &self->changes, change))
        return;
    const char *path = ushi_topic_path(self, about);
    breaks &= !about.is_idle;
    *change = (ush_change){.kind = kind,
                           .subject = about.subject,
                           .breaks = breaks,
                           .path = ushi_arena_string(self->memory, path, strlen(path)),
                           .before = ushi_keep_name(self->memory, before),
                           .after = ushi_keep_name(self->memory, after),
                           .reason = breaks ? ushi_keep_name(self->memory, about.reason) : NULL};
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

const char *ushi_topic_path(differ *self, topic about) {
    return about.step ? ushi_extend_path(self, about.path, *about.path ? "." : "", about.step) : about.path;
}

void ushi_note_gap(differ *self, topic about, const char *reason) {
    ush_gap *gap = ARENA_ARRAY(self->memory, ush_gap, 1);
    if (gap && VECTOR_PUSH(self->memory, &self->gaps, gap))
        *gap = (ush_gap){about.subject, ushi_keep_name(self->memory, ushi_topic_path(self, about)),
                         ushi_keep_name(self->memory, reason)};
}

bool ushi_note_lack(differ *self, topic about, bool old_lacks, bool new_lacks, const char *what) {
    if (!old_lacks && !new_lacks)
        return false;
    const char *one = old_lacks ? "the old file has" : "the new file has";
    ushi_note_gap(
        self, about,
        ushi_keep_format(self->scratch, "%s %s", old_lacks && new_lacks ? "both files have" : one, what));
    return true;
}

typedef struct name_census {
    uint64_t count;
    bool has_any;
} name_census;

static void count_name(name_census *census, const char *name) {
    census->count++;
    census->has_any |= name != NULL;
}

static void count_variable_names(name_census *census, ush_interface rows) {
    for (uint32_t i = 0; i < rows.count; i++)
        if (rows.variables[i]->location != USH_NONE)
            count_name(census, rows.variables[i]->name);
}

/* True if it has several resources, members and variables, and not a name among them. */
static bool is_stripped_of_names(const ush_reflection *shader) {
    name_census census = {0};
    for (uint32_t i = 0; i < shader->resource_count; i++)
        count_name(&census, shader->resources[i]->name);
    for (uint32_t i = 0; i < shader->type_count; i++)
        for (uint32_t member = 0; member < shader->types[i]->member_count; member++)
            count_name(&census, shader->types[i]->members[member]->name);
    for (uint32_t i = 0; i < shader->entry_point_count; i++) {
        count_variable_names(&census, shader->entry_points[i]->inputs);
        count_variable_names(&census, shader->entry_points[i]->outputs);
    }
    return census.count > 1 && !census.has_any;
}

static void note_what_files_lack(differ *self) {
    topic whole = topic_of(USH_SUBJECT_SHADER, "");
    ushi_note_lack(self, whole, is_stripped_of_names(self->sides[OLD]),
                   is_stripped_of_names(self->sides[NEW]),
                   "no names, so two things of one type may have changed places");
    if (!self->is_across_apis)
        ushi_note_lack(self, whole, has_unknown_uses(self->sides[OLD]), has_unknown_uses(self->sides[NEW]),
                       "no code, so uses, heap accesses, payloads and shared memory are not known");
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
    self->payload_budget = payload_budget(self->job);
    note_what_files_lack(self);
    if (!self->is_across_apis)
        ushi_diff_entry_points(self);
    ushi_diff_bindings(self);
    ushi_diff_pointer_targets(self);
    if (!self->is_across_apis) {
        ushi_diff_constants(self);
        ushi_diff_subobjects(self);
        ushi_diff_requirements(self);
        ushi_diff_own_faults(self);
    }
    self->result->gap_count = self->gaps.count;
    self->result->gaps = self->gaps.items;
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
    else if (is_direct3d_9(before) != is_direct3d_9(after))
        ushi_fail(
            &work, USH_ERROR_UNSUPPORTED, USH_NO_OFFSET,
            "a Direct3D 9 shader has no buffers, so it can only be compared with another of Direct3D 9");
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
