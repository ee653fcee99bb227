/* Pairs the entry points of two shaders, and compares each pair. */
#include "pipeline/diff/diff.h"

/* Direct3D finds an entry point by name only in a library. */
static bool is_found_by_name(const differ *self, const ush_entry_point *entry) {
    return !is_direct3d(self, OLD) || entry->stage > USH_STAGE_MESH ||
           self->sides[OLD]->entry_point_count > 1;
}

static void diff_entry_point(differ *self, const candidate *item, int side) {
    const ush_entry_point *own = item->record;
    const char *stage = ush_stage_name(own->stage);
    topic about = topic_of(USH_SUBJECT_ENTRY_POINT,
                           own->name ? own->name : ushi_keep_format(self->scratch, "(%s)", stage));
    if (!item->partner) {
        /* A file with no code may not list a library's plain functions. */
        if (own->stage != USH_STAGE_FUNCTION || !has_unknown_uses(self->sides[!side]))
            ushi_note_unmatched(self, about, side, side == OLD, stage);
        return;
    }
    const ush_entry_point *other = item->partner->record;
    ushi_note_difference(self, about, USH_CHANGE_RENAMED, is_found_by_name(self, own), own->name,
                         other->name);
    if (own->stage != other->stage) {
        ushi_note_change(self, about, USH_CHANGE_RETYPED, true, stage, ush_stage_name(other->stage));
        return;
    }
    ushi_diff_fields(self, about, ushi_entry_point_fields, own, other);
    ushi_diff_payloads(self, about.path, own, other);
    ushi_diff_interfaces(self, self->sides[OLD]->entry_point_count > 1 ? about.path : "", own, other);
}

void ushi_diff_entry_points(differ *self) {
    candidates lists[2] = {{0}, {0}};
    for (int side = OLD; side <= NEW; side++) {
        for (uint32_t i = 0; i < self->sides[side]->entry_point_count; i++) {
            const ush_entry_point *entry = self->sides[side]->entry_points[i];
            candidate item = {entry, entry->name, NULL, entry->stage, entry->stage, NULL};
            if (!VECTOR_PUSH(self->scratch, &lists[side], item))
                return;
        }
    }
    self->old_entry_points = ARENA_ARRAY(self->scratch, uint32_t, lists[NEW].count);
    if (!ushi_match(self, lists, true))
        return;
    for (uint32_t i = 0; i < lists[NEW].count; i++) {
        const candidate *old = lists[NEW].items[i].partner;
        self->old_entry_points[i] = old ? (uint32_t)(old - lists[OLD].items) : USH_NONE;
    }
    ushi_visit_matches(self, lists, diff_entry_point);
}
