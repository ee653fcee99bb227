/* Writing a C header: sharing.c finds the types that shaders have in common, plan.c gives each its size in C,
 * types.c and structs.c declare the types, and header.c adds the bindings.
 *
 * A shader's strings reach the text only as identifiers, so none can end a comment or a string. */
#ifndef USH_PIPELINE_HEADER_HEADER_H
#define USH_PIPELINE_HEADER_HEADER_H

#include "base/text/text.h"
#include "pipeline/header/identifiers.h"
#include "unshade/pipeline.h"

/* The largest object that a 32-bit host allows, and that MSVC allows on any host. */
#define LARGEST_C_OBJECT UINT64_C(0x7fffffff)

typedef struct c_type c_type;

typedef enum field_role {
    FIELD_DECLARED,
    FIELD_IN_WORD, /* A bit field in the word that an earlier one declares. */
    FIELD_LEFT_OUT /* C cannot hold it, so constants describe it. */
} field_role;

typedef struct c_field {
    const ush_member *member;
    c_type *type;
    uint32_t index; /* In declaration order. */
    field_role role;
    const char *name;
    const char *declared_name; /* For a bit field, its word's. */
} c_field;

struct c_type {
    const ush_type *source; /* NULL for a struct that only pads an element to its stride. */
    uint64_t size;          /* Its sizeof; 0 if C cannot hold it. */
    uint32_t alignment;     /* On a host that aligns each scalar to its size. */
    /* It is declared as `base name dimensions;`. */
    const char *base, *dimensions;
    uint32_t dimension_count;
    c_type *element; /* An array's; once declared, it is padded to the stride where it can be. */

    /* Structs */
    const char *stem;     /* The name without the prefix. */
    uint64_t wanted_size; /* The least stride or buffer size that it is used with. */
    uint64_t max_size;    /* The most that it may grow to without covering a neighbour. */
    c_field *fields;      /* By offset. */
    uint32_t field_count;
};

typedef struct header_writer {
    job *job;
    const ush_reflection *const *shaders;
    uint32_t shader_count;
    const ush_reflection *reflection; /* The shader whose constants are being written... */
    const char *shader_stem; /* ...and what their names begin with, which is empty if it is the only one. */
    text out;
    namer names;
    const char *prefix, *macro_prefix;
    name_scope type_names, constant_stems, id_stems, workgroup_stems;
    key_map type_numbers;    /* By address, if there are several shaders. */
    c_type **by_number;      /* NULL for a type that no buffer reaches. */
    VECTOR(c_type *) types;  /* Each after those that it holds. */
    VECTOR(c_type *) padded; /* Found through `padded_indexes`, by element and stride. */
    key_map padded_indexes;
    bool has_nameless_structs;
} header_writer;

/* Gives types that are alike one number. The result is above every number. */
uint32_t ushi_number_types(header_writer *header);

static inline uint32_t type_number(const header_writer *self, const ush_type *type) {
    return self->shader_count == 1 ? type->index : ushi_key_map_get(&self->type_numbers, (uintptr_t)type);
}

static inline c_type *c_type_of(const header_writer *self, const ush_type *type) {
    return self->by_number[type_number(self, type)];
}

/* A payload in SPIR-V states no offsets, so C has nothing to match. */
static inline bool is_laid_out(const ush_type *type) {
    return type && type->member_count && type->members[0]->offset != USH_NONE;
}

/* What a buffer holds: one struct, or elements at a stride. */
typedef struct buffer_contents {
    const ush_type *type; /* NULL if the file does not say. */
    uint32_t stride;      /* USH_NONE for one struct. */
} buffer_contents;

buffer_contents ushi_buffer_contents(const ush_block *block);
/* Finds, sizes and names the types that the buffers reach. */
bool ushi_plan_header(header_writer *self);
/* Gives a struct's name as an identifier, without the prefixes that DXC adds. */
const char *ushi_struct_stem(header_writer *self, const ush_type *type);
const char *ushi_claim_type_name(header_writer *self, const char *stem);

/* Fills in a scalar, vector, matrix or pointer. */
void ushi_describe_numbers(header_writer *self, c_type *type);
void ushi_declare_types(header_writer *self);
/* The element itself, or a struct that pads it, which is declared the first time. */
c_type *ushi_padded_element(header_writer *self, c_type *element, uint32_t stride);
/* Ends a declaration's line, with a comment on what the C type does not show. */
void ushi_end_declaration(header_writer *self, const c_type *type);
/* The typedef's name ends in "element" if its size is the stride, so that C can index an array of it. */
void ushi_write_typedef(header_writer *self, const c_type *type, const char *stem, uint32_t stride);
void ushi_write_struct(header_writer *self, c_type *type);
void ushi_write_size_assertion(header_writer *self, const char *name, uint64_t size);

/* Reserves and gives the prefix for one group of constants. */
const char *ushi_claim_constants(header_writer *self, name_scope *scope, const char *stem);
/* Writes nothing for USH_NONE, unless the constant is a mask or a size. */
void ushi_write_constant(header_writer *self, const char *group, constant_kind kind, uint64_t value);

#endif
