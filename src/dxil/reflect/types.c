/* Rebuilds HLSL's types and layouts from LLVM's types and their annotations. */
#include "dxil/reflect/reflect.h"

/* One member's type, as it is being worked out. */
typedef struct type_request {
    dxil_reflector *reflector;
    const dxil_field *field;
    packing rule;
    uint32_t height; /* The deepest that it has nested so far. */
} type_request;

static const ush_type *make_number_type(dxil_reflector *reflector, uint32_t component_type,
                                        uint32_t columns) {
    static const struct {
        uint8_t scalar, width;
    } components[] = {
        {USH_SCALAR_NONE, 0},   {USH_SCALAR_BOOL, 32},      {USH_SCALAR_INT, 16},      {USH_SCALAR_UINT, 16},
        {USH_SCALAR_INT, 32},   {USH_SCALAR_UINT, 32},      {USH_SCALAR_INT, 64},      {USH_SCALAR_UINT, 64},
        {USH_SCALAR_FLOAT, 16}, {USH_SCALAR_FLOAT, 32},     {USH_SCALAR_FLOAT, 64},    {USH_SCALAR_SNORM, 16},
        {USH_SCALAR_UNORM, 16}, {USH_SCALAR_SNORM, 32},     {USH_SCALAR_UNORM, 32},    {USH_SCALAR_SNORM, 64},
        {USH_SCALAR_UNORM, 64}, {USH_SCALAR_UINT, 32},      {USH_SCALAR_UINT, 32},     {USH_SCALAR_INT, 8},
        {USH_SCALAR_UINT, 8},   {USH_SCALAR_FLOAT_E4M3, 8}, {USH_SCALAR_FLOAT_E5M2, 8}};
    if (!component_type || component_type >= COUNT_OF(components))
        return NULL;
    uint32_t width = components[component_type].width;
    bool is_minimum = width == 16 && !reflector->has_native_16_bits;
    return ushi_number_type(reflector->builder, (ush_scalar_kind)components[component_type].scalar,
                            is_minimum ? 32 : width, is_minimum ? 16 : 0, columns);
}

const ush_type *ushi_dxil_number_type(dxil_reflector *reflector, uint32_t component_type, uint32_t columns) {
    if (component_type >= COUNT_OF(reflector->numbers) || columns - 1 >= COUNT_OF(reflector->numbers[0]))
        return make_number_type(reflector, component_type, columns);
    const ush_type **known = &reflector->numbers[component_type][columns - 1];
    return *known ? *known : (*known = make_number_type(reflector, component_type, columns));
}

static const char *skip_prefix(const char *name, const char *prefix) {
    return name[0] == prefix[0] && starts_with(name, prefix) ? name + strlen(prefix) : name;
}

const char *ushi_dxil_source_name(const ush_llvm_type *type) {
    const char *name = skip_prefix(skip_prefix(type->name.data, "dx.alignment.legacy."), "hostlayout.");
    return skip_prefix(skip_prefix(skip_prefix(name, "struct."), "class."), "__interface.");
}

/* LLVM tells structs of one name apart by suffixes such as ".12", and no HLSL name ends so. */
static size_t length_without_suffix(const char *name) {
    size_t length = strlen(name);
    for (size_t at = length; at > 1 && (is_digit(name[at - 1]) || name[at - 1] == '.'); at--)
        if (name[at - 1] == '.')
            length = at - 1;
    return length;
}

/* Textures, samplers and the like, which take up no bytes. */
static bool is_object(const ush_llvm_type *type) {
    static const char *const plain[] = {"SamplerState", "SamplerComparisonState", "ByteAddressBuffer",
                                        "RaytracingAccelerationStructure"};
    static const char *const templates[] = {"Buffer<",
                                            "StructuredBuffer<",
                                            "AppendStructuredBuffer<",
                                            "ConsumeStructuredBuffer<",
                                            "ConstantBuffer<",
                                            "TextureBuffer<",
                                            "Texture1D<",
                                            "Texture1DArray<",
                                            "Texture2D<",
                                            "Texture2DArray<",
                                            "Texture2DMS<",
                                            "Texture2DMSArray<",
                                            "Texture3D<",
                                            "TextureCube<",
                                            "TextureCubeArray<",
                                            "FeedbackTexture2D<",
                                            "FeedbackTexture2DArray<"};
    if (type->kind != USH_LLVM_TYPE_STRUCT)
        return false;
    const char *name = skip_prefix(skip_prefix(ushi_dxil_source_name(type), "RW"), "RasterizerOrdered");
    size_t length = length_without_suffix(name);
    for (size_t i = 0; i < COUNT_OF(plain); i++)
        if (length == strlen(plain[i]) && starts_with(name, plain[i]))
            return true;
    for (size_t i = 0; length && name[length - 1] == '>' && i < COUNT_OF(templates); i++)
        if (starts_with(name, templates[i]))
            return true;
    return starts_with(name, "dx.types.");
}

static ush_type *add_named_type(reflection_builder *builder, ush_type_kind kind, const ush_llvm_type *type) {
    const char *name = ushi_dxil_source_name(type);
    ush_type *result = ushi_add_type(builder, kind, NULL);
    if (result && *name)
        result->name = ushi_arena_string(builder->memory, name, length_without_suffix(name));
    return result;
}

/* LLVM's type stands in where the annotation gives no component type. */
static const ush_type *numbers(dxil_reflector *reflector, uint32_t component_type, const ush_llvm_type *lane,
                               uint32_t columns) {
    const ush_type *known = ushi_dxil_number_type(reflector, component_type, columns);
    if (known || reflector->job->status)
        return known;
    bool is_float = is_float_kind(lane->kind);
    uint32_t width = is_float || lane->kind == USH_LLVM_TYPE_INTEGER ? (uint32_t)lane->count : 32;
    return ushi_number_type(reflector->builder, is_float ? USH_SCALAR_FLOAT : USH_SCALAR_INT, width, 0,
                            columns);
}

/* Whether this is the field's own vector or matrix, which lowering may have made into arrays. */
static bool is_lowered_vector_or_matrix(const llvm_module *module, const ush_llvm_type *type,
                                        const dxil_field *field) {
    uint64_t wanted = field->columns ? (uint64_t)field->rows * field->columns : field->vector_size, held = 1;
    bool has_many_vectors =
        field->columns && (field->order == ORDER_ROW_MAJOR ? field->rows : field->columns) > 1;
    for (unsigned levels = has_many_vectors ? 2 : 1;
         type->kind == USH_LLVM_TYPE_ARRAY || type->kind == USH_LLVM_TYPE_VECTOR; levels--) {
        if (!levels)
            return false;
        held = saturating_multiply(held, type->count);
        type = &module->types.items[type->element];
    }
    return wanted && held == wanted && type->kind != USH_LLVM_TYPE_STRUCT;
}

static const reflected_struct *reflect_struct(dxil_reflector *reflector, uint32_t index, packing rule,
                                              uint32_t depth);

static const ush_type *reflect_type(type_request *request, uint32_t index, uint32_t depth) {
    dxil_reflector *reflector = request->reflector;
    const llvm_module *module = reflector->annotated->module;
    const ush_llvm_type *type = &module->types.items[index];
    const dxil_field *field = request->field;
    if (!within_nesting_limit(reflector->job, depth, module->origin, "types"))
        return NULL;
    request->height = MAX(request->height, depth);
    if (type->kind == USH_LLVM_TYPE_ARRAY && !is_lowered_vector_or_matrix(module, type, field))
        return ushi_direct3d_array(reflector->builder, reflect_type(request, type->element, depth + 1),
                                   (uint32_t)MIN(type->count, UINT32_MAX), request->rule);
    const ush_llvm_type *lane = lane_type(module, index);
    if (field->columns)
        return ushi_direct3d_matrix(reflector->builder, numbers(reflector, field->component_type, lane, 1),
                                    field->rows, field->columns,
                                    field->order == ORDER_ROW_MAJOR ? USH_MAJOR_ROW : USH_MAJOR_COLUMN,
                                    request->rule);
    if (type->kind != USH_LLVM_TYPE_STRUCT) {
        uint32_t columns = type->kind == USH_LLVM_TYPE_VECTOR ? (uint32_t)type->count : field->vector_size;
        return numbers(reflector, field->component_type, lane, MAX(columns, 1));
    }
    if (is_matrix_struct(type) && type->member_count == 1)
        return reflect_type(request, type->members[0], depth + 1);
    const reflected_struct *inner = reflect_struct(reflector, index, request->rule, depth);
    if (!inner || !within_nesting_limit(reflector->job, depth + inner->height, module->origin, "types"))
        return NULL;
    request->height = MAX(request->height, depth + inner->height);
    return inner->type;
}

FORCE_INLINE bool add_member(reflection_builder *builder, ush_type *owner, ush_member model) {
    ush_member *member = model.type ? ARENA_ARRAY(builder->memory, ush_member, 1) : NULL;
    if (!member)
        return false;
    *member = model;
    member->name = ushi_keep_name(builder->memory, model.name);
    /* A class with an interface leaves its last offset unstated, and Direct3D's size takes that as -1. */
    uint64_t end = model.offset == USH_NONE ? MAX(model.type->size, 1) - 1 : model.offset + model.type->size;
    owner->size = MAX(owner->size, end);
    return LIST_APPEND(builder->memory, owner->members, owner->member_count, member);
}

/* Bit fields are packed in order from the lowest bit. Those without a name are padding. */
static bool add_bit_fields(dxil_reflector *reflector, ush_type *owner, tuple fields, ush_member word) {
    for (uint32_t i = 0, bit = 0; i < fields.count && !reflector->job->status; i++) {
        tuple tags = tuple_child(fields, i);
        if (!budget_spend(&reflector->annotated_budget, STEPS_PER_RECORD + tags.count, "reading bit fields"))
            return false;
        dxil_field field = ushi_dxil_field(tags);
        const ush_type *own = ushi_dxil_number_type(reflector, field.component_type, 1);
        if (bit + (uint64_t)field.bit_width > 64 || i >= 128)
            return MALFORMED(reflector->job, fields.module->origin,
                             "the bit field \"%s\" is outside its word", field.name);
        if (*field.name && field.bit_width)
            add_member(reflector->builder, owner,
                       (ush_member){field.name, own && own->size == word.type->size ? own : word.type,
                                    word.offset, bit, field.bit_width, NULL, 0, 0});
        bit += field.bit_width;
    }
    return !reflector->job->status;
}

static bool add_members(dxil_reflector *reflector, uint32_t index, packing rule, uint32_t depth,
                        ush_type *owner) {
    const ush_llvm_type *type = &reflector->annotated->module->types.items[index];
    reflected_struct *result = &reflector->structs[(size_t)index * PACKING_COUNT + rule];
    const tuple *annotation = &reflector->annotations.structs[index];
    const type_layout *tight =
        rule == PACKING_TIGHT ? ushi_llvm_layout_of(&reflector->layout, reflector->annotated->module, index)
                              : NULL;
    VECTOR(bool) marks = {0};
    if (!VECTOR_RESERVE(&reflector->job->scratch, &marks, MIN(type->member_count, annotation->count)))
        return false;
    bool is_marked = false;
    /* Without annotations, LLVM's layout still gives the tight offsets. */
    uint32_t count = annotation->count ? MIN(type->member_count, annotation->count - 1)
                     : tight           ? type->member_count
                                       : 0;
    for (uint32_t i = 0; i < count && !reflector->job->status; i++) {
        dxil_field field;
        ushi_dxil_read_struct_field(annotation, i, &field);
        type_request request = {reflector, &field, rule, depth};
        ush_member member = {.name = field.name,
                             .type = reflect_type(&request, type->members[i], depth + 1),
                             .offset = tight ? (uint32_t)tight->offsets[i] : field.offset};
        if (!member.type)
            return false;
        result->height = MAX(result->height, request.height - depth);
        if (field.bit_fields.count)
            add_bit_fields(reflector, owner, field.bit_fields, member);
        else if (without_arrays(member.type)->kind != USH_TYPE_OPAQUE)
            add_member(reflector->builder, owner, member);
        is_marked |= field.is_used;
        while (marks.count < owner->member_count)
            if (!VECTOR_PUSH(&reflector->job->scratch, &marks, field.is_used))
                return false;
    }
    if (tight)
        owner->size = tight->size;
    result->used_marks = is_marked ? marks.items : NULL;
    return !reflector->job->status;
}

static const reflected_struct *reflect_struct(dxil_reflector *reflector, uint32_t index, packing rule,
                                              uint32_t depth) {
    reflected_struct *result = &reflector->structs[(size_t)index * PACKING_COUNT + rule];
    if (result->type)
        return result;
    const ush_llvm_type *type = &reflector->annotated->module->types.items[index];
    /* Depth 0 is the buffer's own struct, which has members even if it is named like an object. */
    bool is_opaque = depth && is_object(type);
    ush_type *made = add_named_type(reflector->builder, is_opaque ? USH_TYPE_OPAQUE : USH_TYPE_STRUCT, type);
    if (!made || (!is_opaque && !add_members(reflector, index, rule, depth, made)))
        return NULL;
    result->type = made;
    return result;
}

const reflected_struct *ushi_dxil_buffer_struct(dxil_reflector *reflector, uint32_t type) {
    return reflect_struct(reflector, type, PACKING_ROWS, 0);
}

bool ushi_dxil_prepare_types(dxil_reflector *reflector) {
    const llvm_module *module = reflector->annotated->module;
    job *work = reflector->job;
    if (reflector->structs)
        return !work->status;
    reflector->structs =
        ARENA_ZEROED(&work->scratch, reflected_struct, (uint64_t)module->types.count * PACKING_COUNT);
    return !work->status && ushi_dxil_read_annotations(work, module, &reflector->annotations);
}

const ush_type *ushi_dxil_payload_type(dxil_reflector *reflector, uint32_t type) {
    dxil_field field = {.name = "", .offset = USH_NONE};
    return ushi_dxil_prepare_types(reflector)
               ? reflect_type(&(type_request){reflector, &field, PACKING_TIGHT, 0}, type, 0)
               : NULL;
}

const ush_type *ushi_dxil_element_type(dxil_reflector *reflector, uint32_t wrapper) {
    const ush_llvm_type *type = &reflector->annotated->module->types.items[wrapper];
    const tuple *annotations = reflector->annotations.structs;
    if (!type->member_count || (!annotations[wrapper].count && !annotations[type->members[0]].count))
        return NULL;
    dxil_field field = ushi_dxil_struct_field(annotations[wrapper], 0);
    return reflect_type(&(type_request){reflector, &field, PACKING_TIGHT, 0}, type->members[0], 0);
}
