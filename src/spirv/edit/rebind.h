/* A rebind first lists the value that each set, binding and location is to have, and then writes them. */
#ifndef USH_SPIRV_EDIT_REBIND_H
#define USH_SPIRV_EDIT_REBIND_H

#include "model/rebind.h"
#include "spirv/edit/copy.h"
#include "spirv/reflect/reflector.h"

typedef struct decoration_site {
    uint32_t id;
    uint32_t member; /* USH_NONE for the id itself. */
    uint32_t decoration;
} decoration_site;

typedef struct decoration_edit {
    decoration_site site;
    uint32_t before, after; /* USH_NONE if it is absent. */
} decoration_edit;

/* An integer constant that a record of a non-semantic set needs, and the module lacks. */
typedef struct added_constant {
    uint32_t type, id, value;
    uint32_t next; /* Of the same type, plus one. */
} added_constant;

/* The changes to the records of non-semantic sets that repeat a set and a binding. */
typedef struct record_changes {
    key_map operands; /* From a word's offset to the id that it is to hold. */
    VECTOR(added_constant) constants;
    key_map last_of_type; /* To an index in `constants`. */
    uint32_t id_bound;    /* The new bound. Constants with ids from here up are removed. */
} record_changes;

typedef struct rebinder {
    reflector module;
    record_changes records;
    VECTOR(decoration_edit) edits;
    key_map edit_at;
    key_map dissolved; /* The group decorations that must be replaced, because their targets now differ. */
} rebinder;

/* Fails if the site was already given another value: variables that share a struct share its members'
 * locations. */
bool ushi_spirv_plan_edit(rebinder *state, decoration_edit edit);

/* Makes the moves of inputs and outputs, and refuses those that collide. */
bool ushi_spirv_plan_locations(rebinder *state, const ush_rebind_options *options);

/* ---- rebind_records.c ---- */

bool ushi_spirv_plan_records(rebinder *state, const rebind_plan *plan);
/* Copies any instruction but a decoration, as the records' changes need it. */
void ushi_spirv_copy_for_records(const rebinder *state, module_copy *copy, instruction inst);

#endif
