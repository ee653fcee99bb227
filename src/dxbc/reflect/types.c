/* Converts RDEF's types to the reflection's, with HLSL's layout rules. */
#include "dxbc/reflect/reflect.h"

/* By D3D_SHADER_VARIABLE_TYPE. Every minimum precision is 16 bits, as DXC makes it. */
static const struct {
    uint8_t scalar, width, minimum_width;
} numbers[] = {[1] = {USH_SCALAR_BOOL, 32, 0},    {USH_SCALAR_INT, 32, 0},
               {USH_SCALAR_FLOAT, 32, 0},         [19] = {USH_SCALAR_UINT, 32, 0},
               {USH_SCALAR_UINT, 8, 0},           [39] = {USH_SCALAR_FLOAT, 64, 0},
               [52] = {USH_SCALAR_FLOAT, 32, 16}, {USH_SCALAR_FLOAT, 32, 16},
               {USH_SCALAR_FLOAT, 32, 16},        {USH_SCALAR_INT, 32, 16},
               {USH_SCALAR_INT, 32, 16},          {USH_SCALAR_UINT, 32, 16}};

static bool is_number(const ush_defined_type *defined) {
    return defined->variable_class <= USH_CLASS_MATRIX_COLUMNS &&
           defined->variable_type < COUNT_OF(numbers) && numbers[defined->variable_type].width;
}

/* A texture, a sampler or an interface takes no bytes in a buffer. */
static bool takes_bytes(const ush_defined_type *defined) {
    return is_number(defined) || defined->variable_class == USH_CLASS_STRUCT ||
           defined->variable_class == USH_CLASS_INTERFACE_CLASS;
}

static const ush_type *number_type(reflection_builder *builder, const ush_defined_type *defined,
                                   packing rule) {
    bool is_matrix = defined->variable_class >= USH_CLASS_MATRIX_ROWS;
    uint32_t kind = defined->variable_type, columns = MAX(defined->columns, 1);
    const ush_type *row =
        ushi_number_type(builder, (ush_scalar_kind)numbers[kind].scalar, numbers[kind].width,
                         numbers[kind].minimum_width, is_matrix ? 1 : columns);
    if (!is_matrix)
        return row;
    return ushi_direct3d_matrix(
        builder, row, MAX(defined->rows, 1), columns,
        defined->variable_class == USH_CLASS_MATRIX_ROWS ? USH_MAJOR_ROW : USH_MAJOR_COLUMN, rule);
}

/* NULL on failure. */
static ush_member *add_member(reflection_builder *builder, ush_type *owner, const char *name, uint32_t offset,
                              const ush_type *type) {
    ush_member *member = type ? ARENA_ARRAY(builder->memory, ush_member, 1) : NULL;
    if (!member)
        return NULL;
    *member = (ush_member){.name = ushi_keep_name(builder->memory, name), .type = type, .offset = offset};
    if (offset != USH_NONE)
        owner->size = MAX(owner->size, offset + type->size);
    return LIST_APPEND(builder->memory, owner->members, owner->member_count, member) ? member : NULL;
}

static const dxbc_type *reflect_type(dxbc_reflector *reflector, const ush_defined_type *defined,
                                     packing rule);

static const ush_type *struct_type(dxbc_reflector *reflector, const ush_defined_type *defined, packing rule,
                                   dxbc_type *result) {
    ush_type *made = ushi_add_type(reflector->builder, USH_TYPE_STRUCT, defined->name);
    for (uint32_t i = 0; made && i < defined->member_count; i++) {
        const ush_defined_member *member = defined->members[i];
        if (!takes_bytes(member->type))
            continue;
        const dxbc_type *inner = reflect_type(reflector, member->type, rule);
        if (!inner || !add_member(reflector->builder, made, member->name, member->offset, inner->type))
            return NULL;
        result->alignment = MAX(result->alignment, inner->alignment);
        result->height = MAX(result->height, inner->height + 1);
    }
    if (made && rule == PACKING_TIGHT)
        made->size = round_up(made->size, result->alignment);
    return made;
}

/* RDEF's reader has bounded this recursion, but an array is one more level here. */
static const dxbc_type *reflect_type(dxbc_reflector *reflector, const ush_defined_type *defined,
                                     packing rule) {
    dxbc_type *result = &reflector->types[(size_t)defined->index * PACKING_COUNT + rule];
    if (result->type)
        return result;
    const ush_type *type;
    result->alignment = is_number(defined) && numbers[defined->variable_type].width == 64 ? 8 : 4;
    if (is_number(defined))
        type = number_type(reflector->builder, defined, rule);
    else if (takes_bytes(defined))
        type = struct_type(reflector, defined, rule, result);
    else
        type = ushi_add_type(reflector->builder, USH_TYPE_OPAQUE, defined->name);
    if (defined->element_count) {
        type = ushi_direct3d_array(reflector->builder, type, defined->element_count, rule);
        result->height++;
    }
    if (!type ||
        !within_nesting_limit(reflector->job, result->height + 1, reflector->definitions_origin, "types"))
        return NULL;
    result->type = type;
    return result;
}

/* RDEF states each variable's size, which wins where the packing rules give another. */
const ush_type *ushi_dxbc_variable_type(dxbc_reflector *reflector, const ush_defined_variable *variable,
                                        packing rule) {
    const dxbc_type *packed = reflect_type(reflector, variable->type, rule);
    if (!packed || packed->type->size == variable->size)
        return packed ? packed->type : NULL;
    ush_type *resized = ushi_add_type(reflector->builder, packed->type->kind, NULL);
    if (resized) {
        uint32_t index = resized->index;
        *resized = *packed->type;
        resized->index = index;
        resized->size = variable->size;
    }
    return resized;
}

const ush_type *ushi_dxbc_buffer_type(dxbc_reflector *reflector, const ush_defined_buffer *buffer) {
    reflection_builder *builder = reflector->builder;
    ush_type *made = ushi_add_type(builder, USH_TYPE_STRUCT, buffer->name);
    for (uint32_t i = 0; made && i < buffer->variable_count; i++) {
        const ush_defined_variable *variable = buffer->variables[i];
        ush_member *member = add_member(builder, made, variable->name, variable->offset,
                                        ushi_dxbc_variable_type(reflector, variable, PACKING_ROWS));
        if (!member)
            return NULL;
        if (variable->default_value && variable->size)
            member->default_value = (const uint8_t *)ushi_arena_string(
                builder->memory, (const char *)variable->default_value, variable->size);
    }
    return reflector->job->status ? NULL : made;
}
