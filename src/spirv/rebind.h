/* A rebind first lists the value that each set, binding and location is to have, and then writes them. */
#ifndef USH_SPIRV_REBIND_H
#define USH_SPIRV_REBIND_H

#include "reflect/rebind.h"
#include "spirv/reflector.h"

typedef struct decoration_place {
    uint32_t id;
    uint32_t member; /* USH_NONE for the id itself. */
    uint32_t decoration;
} decoration_place;

typedef struct decoration_edit {
    decoration_place place;
    uint32_t before, after; /* USH_NONE if it is absent. */
} decoration_edit;

typedef struct rebinder {
    reflector module;
    VECTOR(decoration_edit) edits;
    key_map edit_at;
    key_map dissolved; /* The decorations of groups that their targets no longer agree on. */
} rebinder;

/* Fails if the place was given another value: variables that share a struct share its members' locations. */
bool ushi_spirv_plan_edit(rebinder *state, decoration_edit edit);

/* Makes the moves of inputs and outputs, and refuses those that collide. */
bool ushi_spirv_plan_locations(rebinder *state, const ush_rebind_options *options);

#endif
