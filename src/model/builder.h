/* Builds the results that every format shares. A new record has all its numbers at USH_NONE. After a
 * failed allocation these return NULL, and the job holds the error. */
#ifndef USH_MODEL_BUILDER_H
#define USH_MODEL_BUILDER_H

#include "base/table.h"
#include "unshade/info.h"

typedef struct reflection_builder {
    job *job;
    arena *memory; /* The result's. */
    ush_reflection *result;
    ush_reflect_options options;
    VECTOR(const ush_entry_point *) entry_points;
    VECTOR(const ush_resource *) resources;
    VECTOR(const ush_push_constants *) push_constants;
    VECTOR(const ush_specialization_constant *) specialization_constants;
    VECTOR(const ush_type *) types;
    table shared_types;
} reflection_builder;

bool ushi_reflection_begin(reflection_builder *builder, job *work, ush_format format,
                           const ush_reflect_options *options);
/* NULL if the job has failed. */
const ush_reflection *ushi_reflection_finish(reflection_builder *builder);

/* A copy that the result owns; NULL for a missing or empty name. */
const char *ushi_keep_name(arena *memory, const char *name);

ush_entry_point *ushi_add_entry_point(reflection_builder *builder, const char *name, ush_stage stage);
ush_resource *ushi_add_resource(reflection_builder *builder, const char *name, ush_resource_kind kind);
/* A resource that is in no list, for a heap access. */
ush_resource *ushi_new_resource(reflection_builder *builder, const char *name, ush_resource_kind kind);
ush_heap_access *ushi_add_heap_access(reflection_builder *builder, ush_heap heap,
                                      const ush_resource *resource);
ush_payload *ushi_add_payload(reflection_builder *builder, ush_entry_point *entry, ush_payload_kind kind,
                              bool is_outgoing, const ush_type *type);
ush_variable *ushi_add_variable(reflection_builder *builder, ush_interface *interface);

/* Appends to one of the result's lists, which have a count but no capacity. Returns the list, which may have
 * moved, or NULL on failure. */
void *ushi_list_append(arena *memory, const void *list, uint32_t count, const void *item);
#define LIST_APPEND(memory, list, count, item) \
    (((list) = ushi_list_append(memory, (const void *)(list), count, item)) != NULL ? (++(count), true) \
                                                                                    : ((count) = 0, false))

/* A new type, for the caller to fill in: a struct, pointer or opaque type. */
ush_type *ushi_add_type(reflection_builder *builder, ush_type_kind kind, const char *name);
/* The one record that equals `model`: a scalar, vector, matrix or array, with its strides set. */
const ush_type *ushi_share_type(reflection_builder *builder, const ush_type *model);
/* A scalar, or a vector if `columns` is more than 1. */
const ush_type *ushi_number_type(reflection_builder *builder, ush_scalar_kind scalar, uint32_t width,
                                 uint32_t minimum_width, uint32_t columns);

typedef struct info_builder {
    job *job;
    arena *memory;
    ush_info *result;
    VECTOR(const ush_stage_entry *) entry_points;
    VECTOR(const ush_section *) sections;
} info_builder;

bool ushi_info_begin(info_builder *builder, job *work, ush_format format, uint64_t size);
const ush_info *ushi_info_finish(info_builder *builder);

bool ushi_info_add_entry_point(info_builder *builder, const char *name, ush_stage stage);
ush_section *ushi_info_add_section(info_builder *builder, const char *name, uint64_t offset, uint64_t size);

/* printf into the result's arena; "" on failure. */
PRINTF_LIKE(2) const char *ushi_keep_format(arena *memory, const char *format, ...);

/* As profiles spell it, which in Direct3D 9 may be "x" or "sw". */
const char *ushi_minor_version(arena *memory, const ush_reflection *reflection);

static inline const ush_type *without_arrays(const ush_type *type) {
    while (type->kind == USH_TYPE_ARRAY)
        type = type->element;
    return type;
}

#endif
