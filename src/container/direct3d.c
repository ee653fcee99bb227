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

void ushi_direct3d_vertex_format(ush_variable *input) {
    /* By width and components; then float, unsigned and signed. No format has three 16-bit components. */
    static const struct {
        uint8_t number;
        char name[19];
    } formats[2][4][3] = {
        {{{54, "R16_FLOAT"}, {57, "R16_UINT"}, {59, "R16_SINT"}},
         {{34, "R16G16_FLOAT"}, {36, "R16G16_UINT"}, {38, "R16G16_SINT"}},
         {{10, "R16G16B16A16_FLOAT"}, {12, "R16G16B16A16_UINT"}, {14, "R16G16B16A16_SINT"}},
         {{10, "R16G16B16A16_FLOAT"}, {12, "R16G16B16A16_UINT"}, {14, "R16G16B16A16_SINT"}}},
        {{{41, "R32_FLOAT"}, {42, "R32_UINT"}, {43, "R32_SINT"}},
         {{16, "R32G32_FLOAT"}, {17, "R32G32_UINT"}, {18, "R32G32_SINT"}},
         {{6, "R32G32B32_FLOAT"}, {7, "R32G32B32_UINT"}, {8, "R32G32B32_SINT"}},
         {{2, "R32G32B32A32_FLOAT"}, {3, "R32G32B32A32_UINT"}, {4, "R32G32B32A32_SINT"}}}};
    const ush_type *type = input->type;
    if (!type || (type->width != 16 && type->width != 32) || type->columns < 1 || type->columns > 4)
        return;
    bool is_unsigned = type->scalar == USH_SCALAR_UINT || type->scalar == USH_SCALAR_BOOL;
    size_t kind = type->scalar == USH_SCALAR_INT ? 2 : is_unsigned;
    input->vertex_format = formats[type->width / 32][type->columns - 1][kind].number;
    input->vertex_format_name = formats[type->width / 32][type->columns - 1][kind].name;
}

void ushi_direct3d_interpolation(ush_variable *variable, uint32_t mode) {
    static const struct {
        uint8_t interpolation, flags;
    } modes[] = {{USH_INTERPOLATION_NONE, 0},
                 {USH_INTERPOLATION_FLAT, 0},
                 {USH_INTERPOLATION_SMOOTH, 0},
                 {USH_INTERPOLATION_SMOOTH, USH_VARIABLE_CENTROID},
                 {USH_INTERPOLATION_NO_PERSPECTIVE, 0},
                 {USH_INTERPOLATION_NO_PERSPECTIVE, USH_VARIABLE_CENTROID},
                 {USH_INTERPOLATION_SMOOTH, USH_VARIABLE_SAMPLE},
                 {USH_INTERPOLATION_NO_PERSPECTIVE, USH_VARIABLE_SAMPLE}};
    if (mode < COUNT_OF(modes)) {
        variable->interpolation = (ush_interpolation)modes[mode].interpolation;
        variable->flags |= modes[mode].flags;
    }
}

bool ushi_direct3d_features(reflection_builder *builder, const container *box) {
    view part = ushi_container_find(box, "SFI0");
    ush_reflection *result = builder->result;
    /* SFI0 has this bit for raw and structured buffers in Shader Model 4. */
    const uint64_t early_depth = 1 << 1;
    result->feature_flags = (view_u32(part, 0) | (uint64_t)view_u32(part, 4) << 32) & ~early_depth;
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
