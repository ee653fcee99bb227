/* The field tables of the reflection model. To add a field to the model, add its member to the public struct,
 * fill it in each format, and give it a row in fields/. */
#ifndef USH_MODEL_FIELDS_H
#define USH_MODEL_FIELDS_H

#include "model/field.h"

/* One entry point's use of a resource, a heap access, push constants or a shader record. */
typedef struct entry_use {
    uint32_t resource, push_constants, heap_access, shader_record; /* All but one are USH_NONE. */
    const char *name;
    const ush_block *block;
    const ush_use *use;
} entry_use;

/* What is known of the use of a struct's members. A file may tell only of a block's top level, or of nothing.
 */
typedef struct known_use {
    const bool *top_level;
    const ush_member_use *tree;
} known_use;

static inline known_use use_in_block(const ush_block *block) {
    bool is_struct = block->type && block->type->kind == USH_TYPE_STRUCT;
    return (known_use){is_struct ? block->members_used : NULL, block->member_use};
}

static inline known_use use_in_member(known_use use, uint32_t index) {
    return (known_use){NULL, use.tree && use.tree->members ? use.tree->members[index] : use.tree};
}

static inline bool is_use_known(known_use use) {
    return use.top_level || use.tree;
}

/* True unless the member is known to be unused. */
static inline bool may_be_used(known_use use, uint32_t index) {
    const ush_member_use *tree = use_in_member(use, index).tree;
    return use.top_level ? use.top_level[index] : !tree || tree->is_used;
}

/* The visitor's scope for these tables. A type is written out at each use, except that what pointers point
 * to is listed once, since pointers can form cycles. */
typedef struct reflection_scope {
    const ush_reflection *reflection;
    bool shares_structs;      /* Then each struct's members are listed once too, under `structs`. */
    const ush_type **targets; /* Of pointers, in the order in which they are met. */
    uint32_t target_count;
    uint32_t *target_numbers; /* By a type's index: its place in `targets`, or USH_NONE. */
    entry_use *uses;          /* Those of entry point N lie from use_starts[N] up to use_starts[N + 1]. */
    uint32_t *use_starts;
    known_use member_use; /* In the struct that is being visited. */
} reflection_scope;

/* Fills the scope from the job's scratch memory. Refuses a reflection that is too large to write out. */
bool ushi_survey_reflection(job *work, const ush_reflection *reflection, bool shares_structs,
                            reflection_scope *scope);

extern const field ushi_reflection_fields[], ushi_entry_point_fields[], ushi_variable_fields[],
    ushi_argument_fields[], ushi_resource_fields[], ushi_push_constants_fields[], ushi_block_fields[],
    ushi_member_fields[], ushi_heap_access_fields[], ushi_payload_fields[], ushi_type_fields[],
    ushi_specialization_constant_fields[];

ENUM_KEY(shader_stage_key, ush_stage)
ENUM_KEY(format_key, ush_format)

/* The type itself, unless it is an array. */
static inline const ush_type *innermost_element(const ush_type *type) {
    while (type->kind == USH_TYPE_ARRAY && type->element)
        type = type->element;
    return type;
}

/* The name, or else that of the block's type, or else NULL. */
static inline const char *binding_name(const char *name, const ush_block *block) {
    if ((!name || !*name) && block && block->type)
        name = block->type->name;
    return name && *name ? name : NULL;
}

/* Such as "RWTexture2D<float4>". NULL unless the scope's reflection is Direct3D's. It lasts as long as the
 * job. */
const char *ushi_hlsl_type(visitor *visit, const ush_resource *resource);

enum {
    FLAGS_IN_HLSL_TYPE = USH_RESOURCE_ARRAYED | USH_RESOURCE_MULTISAMPLED | USH_RESOURCE_COMPARISON |
                         USH_RESOURCE_READ_ONLY | USH_RESOURCE_STRUCTURED | USH_RESOURCE_BYTE_ADDRESS |
                         USH_RESOURCE_APPEND | USH_RESOURCE_CONSUME | USH_RESOURCE_RASTERIZER_ORDERED
};

/* The length of a block's `members_used`. */
static inline uint32_t block_member_count(const ush_block *block) {
    return block && block->type ? block->type->member_count : 0;
}

static inline bool block_has_stride(const ush_block *block) {
    return block->stride != USH_NONE && (block->stride || !block->size);
}

#endif
