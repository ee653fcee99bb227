/* Types that are known by their fields are made once and shared. */
#include "model/builder.h"

static ush_type *keep_type(reflection_builder *builder, const ush_type *model) {
    ush_type *type = ARENA_ARRAY(builder->memory, ush_type, 1);
    if (!type || !VECTOR_PUSH(builder->memory, &builder->types, type))
        return NULL;
    *type = *model;
    type->index = builder->types.count - 1;
    return type;
}

ush_type *ushi_add_type(reflection_builder *builder, ush_type_kind kind, const char *name) {
    return keep_type(builder, &(ush_type){.kind = kind,
                                          .name = ushi_keep_name(builder->memory, name),
                                          .matrix_stride = USH_NONE,
                                          .array_stride = USH_NONE});
}

typedef struct shared_type_query {
    const ush_type *const *types;
    const ush_type *wanted;
} shared_type_query;

static bool shared_type_matches(const void *opaque, uint32_t index) {
    const shared_type_query *query = opaque;
    const ush_type *a = query->types[index], *b = query->wanted;
    return a->kind == b->kind && a->size == b->size && a->scalar == b->scalar && a->width == b->width &&
           a->minimum_width == b->minimum_width && a->rows == b->rows && a->columns == b->columns &&
           a->major == b->major && a->matrix_stride == b->matrix_stride && a->element == b->element &&
           a->length == b->length && a->array_stride == b->array_stride &&
           a->is_specialized == b->is_specialized;
}

const ush_type *ushi_share_type(reflection_builder *builder, const ush_type *model) {
    table *known = &builder->shared_types;
    if (!known->slots && !ushi_table_init(known, &builder->job->scratch, 15))
        return NULL;
    uint64_t hash = hash_mix(known->seed, (uint64_t)model->array_stride << 32 | model->matrix_stride);
    if (model->element)
        hash = hash_mix(hash, (uint64_t)model->element->index << 32 | model->length);
    else
        hash = hash_mix(hash_mix(hash, (uint64_t)model->rows << 32 | model->columns),
                        (uint64_t)model->scalar << 32 | model->width);
    hash = hash_mix(hash, model->size);
    shared_type_query query = {builder->types.items, model};
    table_slot *slot = table_locate(known, hash, shared_type_matches, &query);
    if (slot->index_plus_one)
        return builder->types.items[slot_index(slot)];
    const ush_type *type = keep_type(builder, model);
    if (type)
        table_fill(known, slot, hash, type->index);
    return type;
}

const ush_type *ushi_number_type(reflection_builder *builder, ush_scalar_kind scalar, uint32_t width,
                                 uint32_t minimum_width, uint32_t columns) {
    ush_type model = {.kind = columns > 1 ? USH_TYPE_VECTOR : USH_TYPE_SCALAR,
                      .size = ((uint64_t)width + 7) / 8 * columns,
                      .scalar = scalar,
                      .width = width,
                      .minimum_width = minimum_width,
                      .rows = 1,
                      .columns = columns,
                      .matrix_stride = USH_NONE,
                      .array_stride = USH_NONE};
    return ushi_share_type(builder, &model);
}
