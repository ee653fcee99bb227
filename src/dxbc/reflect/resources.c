/* Resources, as RDEF describes them and as the program declares them. */
#include "dxbc/reflect/reflect.h"

#include "container/parts/definitions.h"

static dxbc_resource *add_resource(dxbc_reflector *reflector, const char *name, register_class kind,
                                   uint32_t shape) {
    ush_resource *result = ushi_direct3d_resource(reflector->builder, name, CLASS_LETTERS[kind], shape);
    dxbc_resource *resource = result ? VECTOR_ADD(&reflector->job->scratch, &reflector->resources) : NULL;
    if (resource)
        *resource = (dxbc_resource){.result = result, .kind = kind};
    return resource;
}

/* Records the numbers by which operands refer to the resource that was added last. */
static bool number_resource(dxbc_reflector *reflector, register_class kind, uint32_t first, uint32_t count) {
    if (first >= MAX_REGISTERS)
        return ushi_key_map_set(&reflector->high_numbers, &reflector->job->scratch,
                                (uint64_t)kind << 32 | first, reflector->resources.count - 1);
    for (uint32_t i = 0; i < MIN(count, MAX_REGISTERS - first); i++)
        reflector->low_numbers[kind][first + i] = reflector->resources.count;
    return true;
}

static bool add_block(dxbc_reflector *reflector, dxbc_resource *resource, ush_block block) {
    resource->result->block = resource->bytes.block = ARENA_ARRAY(reflector->builder->memory, ush_block, 1);
    if (!resource->bytes.block)
        return false;
    *resource->bytes.block = block;
    resource->follows_bytes = block.type ? block.type->member_count > 0 : resource->kind == CLASS_B;
    if (!block.type || !block.type->member_count)
        return !reflector->job->status;
    resource->members_used = ARENA_ZEROED(reflector->builder->memory, bool, block.type->member_count);
    if (resource->kind != CLASS_B)
        ushi_dxbc_begin_offsets(reflector);
    return !reflector->job->status;
}

static bool describe_texels(dxbc_reflector *reflector, ush_resource *image, uint32_t return_type,
                            uint32_t columns, uint32_t sample_count) {
    enum { RETURNS_DOUBLE = 7 };
    static const uint8_t scalars[] = {USH_SCALAR_NONE,
                                      USH_SCALAR_UNORM,
                                      USH_SCALAR_SNORM,
                                      USH_SCALAR_INT,
                                      USH_SCALAR_UINT,
                                      USH_SCALAR_FLOAT,
                                      [RETURNS_DOUBLE] = USH_SCALAR_FLOAT};
    if (return_type < COUNT_OF(scalars) && scalars[return_type])
        image->sampled_type = ushi_number_type(reflector->builder, (ush_scalar_kind)scalars[return_type],
                                               return_type == RETURNS_DOUBLE ? 64 : 32, 0, columns);
    if (image->flags & USH_RESOURCE_MULTISAMPLED && sample_count)
        image->sample_count = sample_count;
    return !reflector->job->status;
}

/* ---- From RDEF ---- */

/* The buffers that no binding has taken yet, by kind and name. Several may share both. */
typedef struct buffer_finder {
    const ush_definitions *definitions;
    string_set names[USH_BUFFER_BIND_INFO + 1]; /* The value is the first one's index plus one. */
    uint32_t *next;
} buffer_finder;

/* From 5.1 on, the binding of an array `lights[2][3]` is "lights", and its buffer is "lights[0][0]". */
static size_t stem_length(const char *name) {
    size_t length = strlen(name);
    while (length > 3 && memcmp(name + length - 3, "[0]", 3) == 0)
        length -= 3;
    return length;
}

static bool index_buffers(job *work, buffer_finder *finder) {
    finder->next = ARENA_ARRAY(&work->scratch, uint32_t, finder->definitions->buffer_count);
    for (uint32_t i = finder->definitions->buffer_count; finder->next && i--;) {
        const ush_defined_buffer *buffer = finder->definitions->buffers[i];
        if (buffer->kind >= COUNT_OF(finder->names))
            continue;
        string_set *names = &finder->names[buffer->kind];
        uint32_t number = ushi_string_set_add(names, &work->scratch, buffer->name, stem_length(buffer->name));
        if (number == USH_NONE)
            return false;
        finder->next[i] = names->entries.items[number].value;
        names->entries.items[number].value = i + 1;
    }
    return !work->status;
}

static const ush_defined_buffer *take_buffer(buffer_finder *finder, ush_buffer_kind kind, const char *name) {
    uint32_t number = ushi_string_set_find(&finder->names[kind], name, stem_length(name));
    uint32_t *first = number == USH_NONE ? NULL : &finder->names[kind].entries.items[number].value;
    if (!first || !*first)
        return NULL;
    uint32_t index = *first - 1;
    *first = finder->next[index];
    return finder->definitions->buffers[index];
}

static bool define_buffer(dxbc_reflector *reflector, dxbc_resource *resource,
                          const ush_defined_buffer *buffer) {
    resource->defined = buffer;
    return !buffer || add_block(reflector, resource,
                                (ush_block){.type = ushi_dxbc_buffer_type(reflector, buffer),
                                            .size = buffer->size,
                                            .stride = USH_NONE});
}

static bool define_element(dxbc_reflector *reflector, dxbc_resource *resource,
                           const ush_defined_buffer *buffer, uint32_t stride) {
    ush_block block = {.stride = buffer ? buffer->size : stride};
    if (buffer && buffer->variable_count)
        block.type = ushi_dxbc_variable_type(reflector, buffer->variables[0], PACKING_TIGHT);
    return add_block(reflector, resource, block);
}

/* By ush_input_type. A texture's shape comes from its dimension. */
static const struct {
    uint8_t kind, shape;
    uint16_t flags;
} input_types[] = {{CLASS_B, SHAPE_CBUFFER, 0},
                   {CLASS_T, SHAPE_TBUFFER, 0},
                   {CLASS_T, SHAPE_INVALID, 0},
                   {CLASS_S, SHAPE_SAMPLER, 0},
                   {CLASS_U, SHAPE_INVALID, 0},
                   {CLASS_T, SHAPE_STRUCTURED_BUFFER, 0},
                   {CLASS_U, SHAPE_STRUCTURED_BUFFER, 0},
                   {CLASS_T, SHAPE_RAW_BUFFER, 0},
                   {CLASS_U, SHAPE_RAW_BUFFER, 0},
                   {CLASS_U, SHAPE_STRUCTURED_BUFFER, USH_RESOURCE_APPEND},
                   {CLASS_U, SHAPE_STRUCTURED_BUFFER, USH_RESOURCE_CONSUME},
                   {CLASS_U, SHAPE_STRUCTURED_BUFFER, USH_RESOURCE_HAS_COUNTER}};

/* `dimension` is a D3D_SRV_DIMENSION. */
static uint32_t shape_of_dimension(uint32_t dimension) {
    static const uint8_t shapes[] = {SHAPE_INVALID,
                                     SHAPE_TYPED_BUFFER,
                                     SHAPE_1D,
                                     SHAPE_1D_ARRAY,
                                     SHAPE_2D,
                                     SHAPE_2D_ARRAY,
                                     SHAPE_2D_MULTISAMPLED,
                                     SHAPE_2D_MULTISAMPLED_ARRAY,
                                     SHAPE_3D,
                                     SHAPE_CUBE,
                                     SHAPE_CUBE_ARRAY};
    return dimension < COUNT_OF(shapes) ? shapes[dimension] : SHAPE_INVALID;
}

static uint32_t defined_shape(const ush_defined_binding *binding) {
    uint32_t shape = input_types[binding->type].shape;
    return shape == SHAPE_INVALID ? shape_of_dimension(binding->dimension) : shape;
}

static bool define_contents(dxbc_reflector *reflector, buffer_finder *finder,
                            const ush_defined_binding *binding, dxbc_resource *resource) {
    switch (defined_shape(binding)) {
    case SHAPE_CBUFFER:
        return define_buffer(reflector, resource, take_buffer(finder, USH_BUFFER_CONSTANT, binding->name));
    case SHAPE_TBUFFER:
        return define_buffer(reflector, resource, take_buffer(finder, USH_BUFFER_TEXTURE, binding->name));
    case SHAPE_STRUCTURED_BUFFER:
        return define_element(reflector, resource, take_buffer(finder, USH_BUFFER_BIND_INFO, binding->name),
                              binding->sample_count);
    case SHAPE_SAMPLER:
        resource->result->flags |= binding->flags & INPUT_IS_COMPARISON ? USH_RESOURCE_COMPARISON : 0;
        return true;
    default:
        return !resource->result->dimension ||
               describe_texels(reflector, resource->result, binding->return_type,
                               (binding->flags >> INPUT_COMPONENTS_SHIFT & 3) + 1, binding->sample_count);
    }
}

static bool define_resource(dxbc_reflector *reflector, buffer_finder *finder,
                            const ush_defined_binding *binding) {
    if (binding->type >= COUNT_OF(input_types))
        return UNSUPPORTED(reflector->job, reflector->definitions_origin,
                           "RDEF has a binding of type %u, which is not known", binding->type);
    register_class kind = (register_class)input_types[binding->type].kind;
    dxbc_resource *resource = add_resource(reflector, binding->name, kind, defined_shape(binding));
    if (!resource)
        return false;
    ush_resource *result = resource->result;
    result->set = binding->space == USH_NONE ? 0 : binding->space;
    result->binding = binding->register_index;
    result->count = binding->count == USH_NONE ? 0 : binding->count;
    result->flags |= input_types[binding->type].flags;
    bool is_numbered = reflector->has_ranges
                           ? number_resource(reflector, kind, binding->id, 1)
                           : number_resource(reflector, kind, result->binding, result->count);
    return is_numbered && define_contents(reflector, finder, binding, resource);
}

bool ushi_dxbc_reflect_definitions(dxbc_reflector *reflector, view part) {
    job *work = reflector->job;
    ush_definitions definitions;
    buffer_finder finder = {.definitions = &definitions};
    if (!ushi_definitions_read(work, &work->scratch, part, &definitions) || !index_buffers(work, &finder))
        return false;
    reflector->definitions_origin = part.origin;
    reflector->types =
        ARENA_ZEROED(&work->scratch, dxbc_type, (uint64_t)definitions.type_count * PACKING_COUNT);
    for (uint32_t i = 0; reflector->types && i < definitions.binding_count; i++)
        if (!define_resource(reflector, &finder, definitions.bindings[i]))
            return false;
    return !work->status;
}

/* ---- From declarations ---- */

static uint32_t declared_shape(const dxbc_instruction *declaration) {
    switch (declaration->row->form) {
    case DXBC_FORM_RAW: return SHAPE_RAW_BUFFER;
    case DXBC_FORM_STRUCTURED: return SHAPE_STRUCTURED_BUFFER;
    case DXBC_FORM_SAMPLER: return SHAPE_SAMPLER;
    case DXBC_FORM_CONSTANT_BUFFER: return SHAPE_CBUFFER;
    default: return shape_of_dimension(declared_dimension(declaration));
    }
}

static void place_declared(const dxbc_reflector *reflector, const dxbc_instruction *declaration,
                           ush_resource *result) {
    const ush_dxbc_index *indices = declaration->operands[0].indices;
    result->set = reflector->has_ranges ? declared_space(declaration) : 0;
    result->binding = (uint32_t)indices[reflector->has_ranges].value;
    uint32_t last = reflector->has_ranges ? (uint32_t)indices[2].value : result->binding;
    result->count = last == UINT32_MAX ? 0 : last - result->binding + 1;
}

static bool declare_contents(dxbc_reflector *reflector, const dxbc_instruction *declaration,
                             dxbc_resource *resource) {
    switch (declaration->row->form) {
    case DXBC_FORM_CONSTANT_BUFFER: {
        uint32_t rows = (uint32_t)declared_rows(declaration, reflector->has_ranges);
        return add_block(reflector, resource,
                         (ush_block){.size = (uint64_t)rows * CONSTANT_ROW_SIZE, .stride = USH_NONE});
    }
    case DXBC_FORM_STRUCTURED:
        return add_block(reflector, resource, (ush_block){.stride = dxbc_trailing(declaration, 0)});
    case DXBC_FORM_TYPED:
        return describe_texels(reflector, resource->result, dxbc_trailing(declaration, 0) & 15, 4,
                               declaration->head.controls >> DXBC_SAMPLE_COUNT_SHIFT & DXBC_MAX_SAMPLE_COUNT);
    default: return true;
    }
}

static uint32_t declared_flags(const dxbc_instruction *declaration, register_class kind) {
    uint32_t controls = declaration->head.controls;
    if (kind == CLASS_S)
        return declares_comparison_sampler(declaration) ? USH_RESOURCE_COMPARISON : 0;
    if (kind != CLASS_U)
        return 0;
    return (controls & DXBC_UAV_COHERENT ? USH_RESOURCE_COHERENT : 0) |
           (controls & DXBC_UAV_RASTERIZER_ORDERED ? USH_RESOURCE_RASTERIZER_ORDERED : 0) |
           (controls & DXBC_UAV_COUNTER ? USH_RESOURCE_HAS_COUNTER : 0);
}

bool ushi_dxbc_declare_resource(dxbc_reflector *reflector, const dxbc_instruction *declaration) {
    const ush_dxbc_operand *declared = &declaration->operands[0];
    register_class kind = class_of_operand(declared);
    uint32_t needed = reflector->has_ranges ? 3 : declaration->row->form == DXBC_FORM_CONSTANT_BUFFER ? 2 : 1;
    if (kind == CLASS_COUNT || declared->index_count < needed ||
        (reflector->has_ranges && declared->indices[2].value < declared->indices[1].value))
        return MALFORMED(reflector->job, declared->offset, "%s does not name a resource's registers",
                         declaration->head.name);
    uint32_t number = (uint32_t)declared->indices[0].value;
    dxbc_resource *resource = dxbc_find_resource(reflector, kind, number);
    if (!resource) {
        resource = add_resource(reflector, NULL, kind, declared_shape(declaration));
        if (!resource || !number_resource(reflector, kind, number, 1) ||
            !declare_contents(reflector, declaration, resource))
            return false;
        place_declared(reflector, declaration, resource->result);
    }
    resource->result->flags |= declared_flags(declaration, kind);
    /* An index's stride tells apart the members of an array of structs. */
    bool is_indexed = kind == CLASS_B && dxbc_control_field(declaration) & 1;
    return !is_indexed || !resource->defined || ushi_dxbc_begin_offsets(reflector);
}
