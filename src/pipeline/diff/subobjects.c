/* Compares the embedded root signature, and a library's subobjects. */
#include "container/fields.h"
#include "pipeline/diff/diff.h"

static void diff_subobject(differ *self, const candidate *item, int side) {
    const ush_subobject *own = item->record;
    topic about = topic_of(USH_SUBJECT_SUBOBJECT, own->name ? own->name : "(unnamed)");
    const char *kind = ush_d3d_name(USH_D3D_SUBOBJECT_KIND, own->kind);
    /* Any new subobject but a hit group can apply to exports that were there before. */
    if (!item->partner)
        ushi_note_unmatched(self, about, side, side == OLD || own->kind != USH_SUBOBJECT_HIT_GROUP,
                            kind ? kind : "unknown");
    else
        ushi_diff_fields(self, about, ushi_subobject_fields, own, item->partner->record);
}

static bool names_a_resource(const ush_reflection *shader) {
    for (uint32_t i = 0; i < shader->resource_count; i++)
        if (shader->resources[i]->name)
            return true;
    return false;
}

/* A program may take the root signature from the shader, and every stage that embeds one must embed the same.
 * Nothing tells whether a stripped build had one. */
static void diff_embedded_root_signatures(differ *self) {
    const ush_root_signature *before = self->sides[OLD]->root_signature,
                             *after = self->sides[NEW]->root_signature;
    topic about = topic_of(USH_SUBJECT_ROOT_SIGNATURE, "root_signature");
    const ush_reflection *lacking = self->sides[before ? NEW : OLD];
    if (before && after)
        ushi_diff_fields(self, about, ushi_root_signature_fields, before, after);
    else if ((before || after) && names_a_resource(lacking))
        ushi_note_unmatched(self, about, before ? OLD : NEW, true, "embedded");
    else
        ushi_note_lack(self, topic_of(about.subject, ""), after && !before, before && !after,
                       "none and may be stripped, so the program must bring its own");
}

void ushi_diff_subobjects(differ *self) {
    if (ushi_note_lack(self, topic_of(USH_SUBJECT_ROOT_SIGNATURE, ""),
                       self->sides[OLD]->unknown & USH_UNKNOWN_ROOT_SIGNATURE,
                       self->sides[NEW]->unknown & USH_UNKNOWN_ROOT_SIGNATURE,
                       "no record of the root signature or subobjects that can be read"))
        return;
    diff_embedded_root_signatures(self);
    candidates lists[2] = {{0}, {0}};
    for (int side = OLD; side <= NEW; side++) {
        for (uint32_t i = 0; i < self->sides[side]->subobject_count; i++) {
            const ush_subobject *each = self->sides[side]->subobjects[i];
            candidate item = {each, each->name, NULL, NO_PLACE, each->kind, NULL};
            if (!VECTOR_PUSH(self->scratch, &lists[side], item))
                return;
        }
    }
    if (ushi_match(self, lists, false))
        ushi_visit_matches(self, lists, diff_subobject);
}
