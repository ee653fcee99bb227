/* Compares what an entry point passes to other shaders, or takes from them, as `check` does. */
#include "pipeline/payloads.h"
#include "pipeline/diff/diff.h"

typedef struct passed_data {
    const ush_payload *payload;
    const char *entry_path;
} passed_data;

enum { FEATURE_MINIMUM_PRECISION = 1 << 4 };

/* Stripped DXIL has only LLVM's type, in which a vector may be an array, and a min16uint is 16 bits wide. */
static bool is_bare_llvm_type(const differ *self, const ush_type *type) {
    return is_direct3d(self, NEW) && type->member_count && !type->members[0]->name;
}

void ushi_diff_passed_types(differ *self, topic about, const ush_type *before, const ush_type *after) {
    if (!before || !after) {
        if (before || after || !both_have_code(self))
            ushi_note_lack(self, about, !before, !after, "no record of its members");
        return;
    }
    payload_difference found = ushi_compare_payloads(&self->payload_budget, before, after);
    bool old_is_bare = is_bare_llvm_type(self, before), new_is_bare = is_bare_llvm_type(self, after);
    bool may_be_stripping =
        old_is_bare != new_is_bare && before->size == after->size &&
        (found.verdict == PAYLOAD_REGROUPED ||
         (found.verdict == PAYLOAD_DIFFERENT && self->sides[NEW]->feature_flags & FEATURE_MINIMUM_PRECISION));
    if (may_be_stripping)
        ushi_note_lack(self, about, old_is_bare, new_is_bare, "no record of its members' declared types");
    else if (found.verdict == PAYLOAD_TOO_COSTLY)
        ushi_budget_fail(&self->payload_budget, "comparing the two shaders' payloads");
    else if (found.verdict == PAYLOAD_UNKNOWN)
        ushi_note_gap(self, about, "a file has no record of its members");
    else if (found.verdict == PAYLOAD_REGROUPED)
        ushi_note_change(self, about, USH_CHANGE_RETYPED, !is_direct3d(self, NEW),
                         ushi_keep_spelling(self->scratch, before), "the same components in other members");
    else if (found.verdict != PAYLOAD_SAME)
        ushi_note_change(self, about,
                         found.verdict == PAYLOAD_REORDERED ? USH_CHANGE_MOVED : USH_CHANGE_RETYPED, true,
                         found.given ? found.given : "its end", found.taken ? found.taken : "its end");
}

/* The other shader then waits for data that never comes, or gets none from one that was not asked before. */
static bool unmatched_payload_breaks(const ush_payload *payload, int side) {
    bool is_awaited = payload->kind == USH_PAYLOAD_TASK || payload->kind == USH_PAYLOAD_HIT_ATTRIBUTES;
    return side == OLD ? payload->is_outgoing && is_awaited : !payload->is_outgoing || !is_awaited;
}

static void diff_payload(differ *self, const candidate *item, int side) {
    const passed_data *data = item->record;
    const ush_payload *own = data->payload;
    topic about = inside(self, topic_of(USH_SUBJECT_PAYLOAD, data->entry_path),
                         own->name ? own->name : ush_payload_kind_name(own->kind));
    const ush_payload *other = item->partner ? ((const passed_data *)item->partner->record)->payload : NULL;
    const ush_payload *latest = other ? other : own;
    about.is_idle = latest->kind == USH_PAYLOAD_TASK && !latest->is_outgoing && latest->is_unused;
    if (!other) {
        if (both_have_code(self))
            ushi_note_unmatched(self, about, side, unmatched_payload_breaks(own, side),
                                ushi_keep_format(self->scratch, "%s %s",
                                                 own->is_outgoing ? "outgoing" : "incoming",
                                                 ush_payload_kind_name(own->kind)));
        return;
    }
    ushi_note_difference(self, about, USH_CHANGE_RENAMED, false, own->name, other->name);
    ushi_diff_fields(self, about, ushi_payload_fields, own, other);
}

/* Only payloads of one kind and direction can be partners. Among them, the order stands in for a place. */
static void diff_payloads_of_kind(differ *self, const char *path, const ush_entry_point *const entries[2],
                                  uint32_t kind, bool is_outgoing) {
    candidates lists[2] = {{0}, {0}};
    for (int side = OLD; side <= NEW; side++) {
        for (uint32_t i = 0; i < entries[side]->payload_count; i++) {
            const ush_payload *each = entries[side]->payloads[i];
            if ((uint32_t)each->kind != kind || each->is_outgoing != is_outgoing)
                continue;
            passed_data *data = ARENA_ARRAY(self->scratch, passed_data, 1);
            uint64_t place =
                each->location == USH_NONE ? (uint64_t)USH_NONE + lists[side].count : each->location;
            candidate item = {data, each->name, each->type ? each->type->name : NULL, place, 0, NULL};
            if (!data || !VECTOR_PUSH(self->scratch, &lists[side], item))
                return;
            *data = (passed_data){each, path};
        }
    }
    if (lists[OLD].count + lists[NEW].count && ushi_match(self, lists, true))
        ushi_visit_matches(self, lists, diff_payload);
}

void ushi_diff_payloads(differ *self, const char *path, const ush_entry_point *before,
                        const ush_entry_point *after) {
    for (uint32_t kind = 0; ush_payload_kind_name((ush_payload_kind)kind); kind++) {
        diff_payloads_of_kind(self, path, (const ush_entry_point *[]){before, after}, kind, false);
        diff_payloads_of_kind(self, path, (const ush_entry_point *[]){before, after}, kind, true);
    }
    /* Direct3D links by these sizes, and its shader config limits them. */
    if (is_direct3d(self, NEW)) {
        topic about = topic_of(USH_SUBJECT_ENTRY_POINT, path);
        ushi_note_numbers(self, about, USH_CHANGE_RESIZED, true, "payload size", before->payload_size,
                          after->payload_size);
        ushi_note_numbers(self, about, USH_CHANGE_RESIZED, true, "attribute size", before->attribute_size,
                          after->attribute_size);
    }
}
