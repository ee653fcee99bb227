/* Spells what Direct3D code reaches, such as "Frame.lights[].color.x", "t3" or "TEXCOORD0.y". Each call adds
 * references to the builder's newest instruction. */
#ifndef USH_CONTAINER_DIRECT3D_NAMES_H
#define USH_CONTAINER_DIRECT3D_NAMES_H

#include "code/builder.h"
#include "container/direct3d_uses.h"

/* All zeros at first, but for these two. When the budget runs out, a buffer stands for its members. */
typedef struct direct3d_namer {
    code_builder *code;
    work_budget budget;

    struct path_search *search;
    string_set accesses; /* An entry's value is where its references start in `results`. NULL ends them. */
    VECTOR(const ush_reference *) results;
} direct3d_namer;

typedef struct named_resource {
    const ush_resource *resource; /* Its address must stand for it alone while the namer lasts. */
    const char *name;             /* Likewise. NULL for its own name or register; empty for none. */
    ush_reference_kind kind;
    uint32_t index;
    uint32_t element; /* In an array of resources, from 0; USH_NONE if it is computed. */
} named_resource;

/* `index` is into the resources of the builder's reflection. */
static inline named_resource declared_resource(const direct3d_namer *namer, uint32_t index,
                                               uint32_t element) {
    return (named_resource){namer->code->reflection->resources[index], NULL, USH_REFERENCE_RESOURCE, index,
                            element};
}

/* Components that lie one after another, such as a constant buffer's row. */
typedef struct buffer_access {
    offset_set offsets; /* Of component 0: in the buffer, or in a structured buffer's element. */
    uint32_t component_size;
    uint32_t mask;    /* The components that are reached. With none, the buffer itself is named. */
    uint32_t element; /* Of a structured buffer; USH_NONE if it is computed. */
} buffer_access;

void ushi_name_resource(direct3d_namer *namer, const named_resource *target, bool is_sampler_of_previous);
/* Names every member that the access may reach, the likeliest first, or the parent of too many. */
void ushi_name_bytes(direct3d_namer *namer, const named_resource *target, buffer_access access);

/* `semantic_index` is USH_NONE for a computed row. `mask` counts from the first of the row's `columns`, and
 * not from its register's x. */
void ushi_name_semantic(code_builder *code, ush_reference_kind kind, const char *semantic,
                        uint32_t semantic_index, uint32_t columns, uint32_t mask);

/* Writes ".xz" or the like, in at most five bytes. */
static inline char *put_component_letters(char *at, uint32_t mask) {
    *at = '.';
    at += (mask & 15) != 0;
    for (unsigned i = 0; i < 4; i++)
        if (mask >> i & 1)
            *at++ = "xyzw"[i];
    return at;
}

/* Writes "[3]", or "[]" for USH_NONE. */
static inline char *put_subscript(char *at, uint32_t index) {
    *at++ = '[';
    return PUT_LITERAL(index == USH_NONE ? at : put_unsigned(at, index), "]");
}

#endif
