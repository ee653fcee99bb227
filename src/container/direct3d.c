#include "container/direct3d.h"

#include "unshade/parts.h"

/* Sets the size of `count` items, and gives their stride. */
static uint32_t repeat(ush_type *whole, uint64_t item_size, uint32_t count, packing rule) {
    uint64_t size = MIN(item_size, UINT32_MAX - CONSTANT_ROW_SIZE);
    uint64_t stride = rule == PACKING_ROWS ? round_up(size, CONSTANT_ROW_SIZE) : size;
    whole->size = count ? stride * (count - 1) + size : 0;
    return (uint32_t)stride;
}

const ush_type *ushi_direct3d_array(reflection_builder *builder, const ush_type *element, uint32_t length,
                                    packing rule) {
    if (!element)
        return NULL;
    ush_type model = {
        .kind = USH_TYPE_ARRAY, .element = element, .length = length, .matrix_stride = USH_NONE};
    model.array_stride = repeat(&model, element->size, length, rule);
    return ushi_share_type(builder, &model);
}

const ush_type *ushi_direct3d_matrix(reflection_builder *builder, const ush_type *scalar, uint32_t rows,
                                     uint32_t columns, ush_major_order major, packing rule) {
    if (!scalar)
        return NULL;
    ush_type model = *scalar;
    model.kind = USH_TYPE_MATRIX;
    model.rows = rows;
    model.columns = columns;
    model.major = major;
    model.matrix_stride = major == USH_MAJOR_ROW ? repeat(&model, scalar->size * columns, rows, rule)
                                                 : repeat(&model, scalar->size * rows, columns, rule);
    return ushi_share_type(builder, &model);
}

typedef struct shape_facts {
    uint8_t kind, writable_kind, dimension;
    uint16_t flags;
} shape_facts;

#define IMAGE USH_RESOURCE_SAMPLED_IMAGE, USH_RESOURCE_STORAGE_IMAGE
#define ALWAYS(kind) kind, kind

static const shape_facts shapes[] = {
    [SHAPE_1D] = {IMAGE, USH_DIMENSION_1D, 0},
    [SHAPE_2D] = {IMAGE, USH_DIMENSION_2D, 0},
    [SHAPE_2D_MULTISAMPLED] = {IMAGE, USH_DIMENSION_2D, USH_RESOURCE_MULTISAMPLED},
    [SHAPE_3D] = {IMAGE, USH_DIMENSION_3D, 0},
    [SHAPE_CUBE] = {IMAGE, USH_DIMENSION_CUBE, 0},
    [SHAPE_1D_ARRAY] = {IMAGE, USH_DIMENSION_1D, USH_RESOURCE_ARRAYED},
    [SHAPE_2D_ARRAY] = {IMAGE, USH_DIMENSION_2D, USH_RESOURCE_ARRAYED},
    [SHAPE_2D_MULTISAMPLED_ARRAY] = {IMAGE, USH_DIMENSION_2D,
                                     USH_RESOURCE_MULTISAMPLED | USH_RESOURCE_ARRAYED},
    [SHAPE_CUBE_ARRAY] = {IMAGE, USH_DIMENSION_CUBE, USH_RESOURCE_ARRAYED},
    [SHAPE_TYPED_BUFFER] = {USH_RESOURCE_UNIFORM_TEXEL_BUFFER, USH_RESOURCE_STORAGE_TEXEL_BUFFER,
                            USH_DIMENSION_BUFFER, 0},
    [SHAPE_RAW_BUFFER] = {ALWAYS(USH_RESOURCE_STORAGE_BUFFER), 0, USH_RESOURCE_BYTE_ADDRESS},
    [SHAPE_STRUCTURED_BUFFER] = {ALWAYS(USH_RESOURCE_STORAGE_BUFFER), 0, USH_RESOURCE_STRUCTURED},
    [SHAPE_CBUFFER] = {ALWAYS(USH_RESOURCE_UNIFORM_BUFFER), 0, 0},
    [SHAPE_SAMPLER] = {ALWAYS(USH_RESOURCE_SAMPLER), 0, 0},
    [SHAPE_TBUFFER] = {ALWAYS(USH_RESOURCE_TEXTURE_BUFFER), 0, 0},
    [SHAPE_ACCELERATION_STRUCTURE] = {ALWAYS(USH_RESOURCE_ACCELERATION_STRUCTURE), 0, 0},
    [SHAPE_FEEDBACK_2D] = {ALWAYS(USH_RESOURCE_FEEDBACK_IMAGE), USH_DIMENSION_2D, 0},
    [SHAPE_FEEDBACK_2D_ARRAY] = {ALWAYS(USH_RESOURCE_FEEDBACK_IMAGE), USH_DIMENSION_2D,
                                 USH_RESOURCE_ARRAYED}};

void ushi_direct3d_shape(ush_resource *resource, char register_class, uint32_t shape) {
    const shape_facts *facts = &shapes[shape < COUNT_OF(shapes) ? shape : SHAPE_INVALID];
    resource->kind = (ush_resource_kind)(register_class == 'u' ? facts->writable_kind : facts->kind);
    resource->register_class = register_class;
    resource->dimension = (ush_dimension)facts->dimension;
    resource->flags = facts->flags;
    if (register_class == 't' && resource->kind == USH_RESOURCE_STORAGE_BUFFER)
        resource->flags |= USH_RESOURCE_READ_ONLY;
}

ush_resource *ushi_direct3d_resource(reflection_builder *builder, const char *name, char register_class,
                                     uint32_t shape) {
    ush_resource *resource = ushi_add_resource(builder, name, USH_RESOURCE_UNKNOWN);
    if (resource)
        ushi_direct3d_shape(resource, register_class, shape);
    return resource;
}

bool ushi_direct3d_features(reflection_builder *builder, const container *box, uint64_t otherwise) {
    view part = ushi_container_find(box, "SFI0");
    ush_reflection *result = builder->result;
    /* SFI0 has this bit for raw and structured buffers in Shader Model 4. */
    const uint64_t early_depth = 1 << 1;
    uint64_t stored = view_u32(part, 0) | (uint64_t)view_u32(part, 4) << 32;
    result->feature_flags = (part.data ? stored : otherwise) & ~early_depth;
    for (uint32_t i = 0; i < builder->entry_points.count; i++)
        if (builder->entry_points.items[i]->flags & USH_ENTRY_EARLY_DEPTH)
            result->feature_flags |= early_depth;
    for (uint64_t left = result->feature_flags; left; left &= left - 1) {
        const char *name = ush_feature_name(lowest_bit(left));
        if (name && !LIST_APPEND(builder->memory, result->features.names, result->features.count, name))
            return false;
    }
    return true;
}
