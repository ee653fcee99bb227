/* Where a rebind puts each resource. The choice is made on the reflection, so it is the same for every
 * format; a format only writes the numbers. */
#ifndef USH_MODEL_REBIND_H
#define USH_MODEL_REBIND_H

#include "base/job.h"
#include "unshade/edit.h"

typedef struct resource_slot {
    uint32_t set, binding;
} resource_slot;

static inline uint64_t slot_key(resource_slot slot) {
    return (uint64_t)slot.set << 32 | slot.binding;
}

typedef struct rebind_plan {
    const ush_reflection *reflection; /* Of the shader as it was. */
    const resource_slot *slots;       /* The new place of each of its resources, moved or not. */
} rebind_plan;

/* What a move may choose. An input or output has only a name, and its location as its binding. */
typedef struct move_subject {
    ush_move_target target;
    const char *name;        /* Its own, or else its struct's. May be NULL. */
    const char *struct_name; /* May be NULL. */
    ush_resource_kind kind;
    char register_class;
    resource_slot slot;
} move_subject;

/* For a message. */
static inline const char *subject_name(const move_subject *subject) {
    return subject->name && *subject->name ? subject->name : "(unnamed)";
}

/* `type` may be NULL. */
void ushi_name_subject(move_subject *subject, const char *name, const ush_type *type);

/* Changes `slot`, or fails if a number leaves its range. Shifting leaves USH_NONE as it is. */
bool ushi_move_apply(job *work, const ush_move *move, const move_subject *subject, resource_slot *slot);
/* Fails because the move with this index chose nothing, and lists what there was to choose from. */
bool ushi_move_refuse(job *work, uint32_t index, const move_subject *subjects, uint32_t count);

/* Copies a caller's options, so that `moves` is an array of our own ush_move. Every other call takes that. */
bool ushi_rebind_options_take(job *work, const ush_rebind_options *theirs, ush_rebind_options *ours);
/* Applies the moves of resources, and passes over those of inputs and outputs. */
bool ushi_rebind_plan(job *work, const ush_reflection *reflection, const ush_rebind_options *options,
                      rebind_plan *plan);

#endif
