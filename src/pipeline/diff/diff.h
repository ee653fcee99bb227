/* What the files of ush_diff share. In each pair, the old side comes first. */
#ifndef USH_PIPELINE_DIFF_DIFF_H
#define USH_PIPELINE_DIFF_DIFF_H

#include "model/builder.h"
#include "model/fields.h"
#include "model/names.h"
#include "pipeline/family.h"
#include "pipeline/placement.h"
#include "unshade/pipeline.h"

enum { OLD, NEW };

typedef struct pending_types {
    const char *path;
    const ush_type *types[2];
} pending_types;

typedef struct differ {
    job *job;
    arena *scratch, *memory;
    const ush_reflection *sides[2];
    bool is_across_apis;
    bool has_dxc_spirv; /* Its matrices are the transposes of those in the source. */
    ush_changes *result;
    VECTOR(const ush_change *) changes;
    VECTOR(const ush_gap *) gaps;
    uint32_t *old_entry_points; /* For each new entry point, the old one's index; or USH_NONE. */
    key_map compared;           /* Pairs of types, by their indexes. */
    /* The targets of pointers wait in a queue, since a chain of pointers has no depth limit. */
    VECTOR(pending_types) targets;
    work_budget budget; /* Counts the members that are compared. */
    work_budget payload_budget;
} differ;

/* What a change is about. */
typedef struct topic {
    ush_change_subject subject;
    const char *path;
    const char *step;   /* Optional. It is joined to the path only when that is needed. */
    const char *reason; /* Why `check` would refuse it, or NULL. */
    bool is_idle;       /* The new shader never uses it, so nothing about it breaks. */
} topic;

static inline topic topic_of(ush_change_subject subject, const char *path) {
    return (topic){.subject = subject, .path = path};
}

/* Records a change, and copies its strings. */
void ushi_note_change(differ *self, topic about, ush_change_kind kind, bool breaks, const char *before,
                      const char *after);
/* Records something that only `side` has, as added or removed. */
void ushi_note_unmatched(differ *self, topic about, int side, bool breaks, const char *words);
/* Records a change if both strings are known and they differ. */
void ushi_note_difference(differ *self, topic about, ush_change_kind kind, bool breaks, const char *before,
                          const char *after);
/* Does the same for numbers, each shown after `noun`. USH_NONE means unknown. */
void ushi_note_numbers(differ *self, topic about, ush_change_kind kind, bool breaks, const char *noun,
                       uint64_t before, uint64_t after);
/* Appends a step to a path. A path that is too long loses its beginning, and a long step loses its end. */
const char *ushi_extend_path(differ *self, const char *path, const char *separator, const char *step);

/* The whole path, with its step. */
const char *ushi_topic_path(differ *self, topic about);

static inline topic inside(differ *self, topic about, const char *step) {
    about.path = ushi_topic_path(self, about);
    about.step = step;
    return about;
}

/* Records that something was not compared. */
void ushi_note_gap(differ *self, topic about, const char *reason);
/* Does so if either file lacks something, as in "the old file has " and `what`. True if one does. */
bool ushi_note_lack(differ *self, topic about, bool old_lacks, bool new_lacks, const char *what);

/* Fails the job if `check` ran out of a budget, since that is no agreement. */
void ushi_refuse_if_undecided(differ *self, const ush_finding *finding);

/* ---- Fields ---- */

/* Compares each row of the table by its mark, but for those that the mark leaves to another file. */
void ushi_diff_fields(differ *self, topic about, const field *fields, const void *before, const void *after);
/* With digits enough to tell any two values of this width apart. It needs 64 bytes. */
char *ushi_put_any_real(char *at, double value, uint32_t width);

/* ---- Matching ---- */

#define NO_PLACE UINT64_MAX

/* A resource, member, variable or the like, to be paired with one of the other shader's. */
typedef struct candidate {
    const void *record;
    const char *name, *alias; /* NULL if it has none. */
    uint64_t place;
    uint64_t shape; /* A hash of its kind or type. */
    const struct candidate *partner;
} candidate;

typedef VECTOR(candidate) candidates;

/* Sets each `partner`: by name where it can, and else by place. Unless `may_change_shape`, two things of
 * different names and shapes are never partners. */
bool ushi_match(differ *self, candidates lists[2], bool may_change_shape);

typedef void match_visitor(differ *self, const candidate *item, int side);
/* Visits every old candidate, then the new ones that have no partner. */
void ushi_visit_matches(differ *self, const candidates lists[2], match_visitor *visit);

/* ---- The parts of a shader ---- */

/* What each shader uses of a value. Where that is not known, all of it counts as used. */
typedef struct use_pair {
    known_use sides[2];
} use_pair;

#define ALL_USED ((use_pair){{{NULL, NULL}, {NULL, NULL}}})

void ushi_diff_requirements(differ *self);
void ushi_diff_entry_points(differ *self);
void ushi_diff_interfaces(differ *self, const char *path, const ush_entry_point *before,
                          const ush_entry_point *after);
void ushi_diff_payloads(differ *self, const char *path, const ush_entry_point *before,
                        const ush_entry_point *after);
/* Either type may be NULL. */
void ushi_diff_passed_types(differ *self, topic about, const ush_type *before, const ush_type *after);
void ushi_diff_bindings(differ *self);
void ushi_diff_constants(differ *self);
void ushi_diff_subobjects(differ *self);
void ushi_diff_own_faults(differ *self);
void ushi_diff_types(differ *self, topic about, const ush_type *before, const ush_type *after, use_pair uses);
void ushi_diff_pointer_targets(differ *self);
/* Gives the `shape` of a candidate of this type. */
uint64_t ushi_shape_of_type(const ush_type *type);

static inline bool is_direct3d(const differ *self, int side) {
    return traits_of(self->sides[side])->family != USH_FAMILY_VULKAN;
}

static inline bool both_have_code(const differ *self) {
    return !has_unknown_uses(self->sides[OLD]) && !has_unknown_uses(self->sides[NEW]);
}

#endif
