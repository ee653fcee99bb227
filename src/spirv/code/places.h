/* Names what each pointer and handle reaches, such as "Frame.lights[].color".
 *
 * A place starts at a variable, a parameter or a heap's descriptor. An access chain or an extraction makes a
 * longer one, and a load or a copy hands it on. */
#ifndef USH_SPIRV_CODE_PLACES_H
#define USH_SPIRV_CODE_PLACES_H

#include "spirv/code/code.h"
#include "spirv/reflect/reflector.h"

typedef enum place_form {
    PLACE_IS_POINTER,
    PLACE_IS_HANDLE,  /* An image, a sampler or the like. */
    PLACE_IS_ADDRESS, /* A pointer that was loaded from the place. */
    PLACE_IS_VALUE    /* What was loaded from it. Only to take that apart counts as reaching the place. */
} place_form;

typedef struct named_place {
    const ush_reference *reference;
    const ush_reference *sampler; /* Of a sampled image that the code puts together. */
    const ush_type *layout;       /* NULL where the reflection has no offsets. */
    uint32_t type;                /* The id of what the place holds; 0 if it is untyped. */
    uint32_t component_stride;    /* In a matrix's column; otherwise 0. */
    uint32_t descriptor_arrays;   /* How many indexes still choose a descriptor. */
    uint8_t form;                 /* place_form */
    bool is_plain;                /* A function's own variable, which the listing names already. */
} named_place;

typedef struct place_tracker {
    const module_index *index;
    code_builder *code;
    id_table places; /* Each record is a `const named_place *`. */
    key_map roots;   /* An id gives its place in `known_roots`. */
    VECTOR(named_place) known_roots;
    key_map member_names; /* A struct gives its place in `names`, where its members' names start. */
    VECTOR(const char *) names;
} place_tracker;

/* ---- roots.c ---- */

bool ushi_spirv_begin_places(place_tracker *self, const module_index *index, code_builder *code,
                             const reflector *reflected);
/* Makes the place of a variable, a parameter or a heap's descriptor. Its `reference` is NULL if the
 * instruction is none of those, or if it has no name. */
named_place ushi_spirv_root_place(place_tracker *self, instruction inst);

/* ---- places.c ---- */

/* For an instruction outside a function's body. */
void ushi_spirv_declare_place(place_tracker *self, instruction inst);
/* Adds the places that an instruction of a body reaches. */
void ushi_spirv_name_places(place_tracker *self, instruction inst, const grammar_entry *entry);

/* A name is cut here, so that a path costs time in step with its count of indexes. */
static inline void write_name_part(text *name, const char *part) {
    const char *end = memchr(part, 0, LONGEST_REFERENCE_NAME / 2);
    text_bytes(name, part, end ? (size_t)(end - part) : LONGEST_REFERENCE_NAME / 2);
}

#endif
