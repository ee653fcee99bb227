/* Which types a header needs, and how large each is in C.
 *
 * From the leaves up, each type gets the least size that holds its members. Then, from the buffers down, a
 * struct grows to the stride or buffer size that it is used with, if every other use has room for that. */
#include "pipeline/family.h"
#include "pipeline/header/header.h"

#include <stdlib.h>

typedef struct planner {
    header_writer *header;
    VECTOR(const ush_type *) pointers; /* Their targets wait here, since they can form long chains. */
    key_map structs_by_members;        /* RDEF gives one struct a record for each size that it states. */
} planner;

buffer_contents ushi_buffer_contents(const ush_block *block) {
    const ush_type *type = block ? block->type : NULL;
    if (!type)
        return (buffer_contents){NULL, block && block->stride ? block->stride : USH_NONE};
    if (block->stride && block->stride != USH_NONE)
        return (buffer_contents){type, block->stride};
    /* SPIR-V's form of a structured buffer. */
    const ush_type *only =
        type->member_count == 1 && !type->members[0]->offset ? type->members[0]->type : NULL;
    if (only && only->kind == USH_TYPE_ARRAY && !only->length && only->array_stride != USH_NONE)
        return (buffer_contents){only->element, only->array_stride};
    return (buffer_contents){type, USH_NONE};
}

const char *ushi_struct_stem(header_writer *self, const ush_type *type) {
    static const char *const openings[] = {"type.",         "ConstantBuffer.", "TextureBuffer.",
                                           "PushConstant.", "hostlayout.",     "struct."};
    const char *name = type && type->name && !starts_with(type->name, "<unnamed>") ? type->name : "";
    for (size_t i = 0; i < COUNT_OF(openings); i++)
        if (starts_with(name, openings[i]))
            name += strlen(openings[i]);
    return ushi_clean_name(&self->names, name);
}

const char *ushi_claim_type_name(header_writer *self, const char *stem) {
    return ushi_claim_name(&self->names, &self->type_names,
                           ushi_join_names(&self->names, self->prefix, stem));
}

/* ---- From the leaves up ---- */

static void request_size(c_type *type, uint64_t size) {
    if (size >= type->size && size <= LARGEST_C_OBJECT)
        type->wanted_size = MIN(type->wanted_size, size);
    type->max_size = MIN(type->max_size, size);
}

static int compare_fields(const void *first, const void *second) {
    const c_field *a = first, *b = second;
    if (a->member->offset != b->member->offset)
        return a->member->offset < b->member->offset ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

static bool shares_word(const c_field *earlier, const c_field *field) {
    return earlier->member->bit_width && field->member->bit_width &&
           earlier->member->offset == field->member->offset && earlier->type->size == field->type->size;
}

NO_INLINE static void place_fields(c_type *type) {
    qsort(type->fields, type->field_count, sizeof *type->fields, compare_fields);
    for (uint32_t i = 0; i < type->field_count; i++) {
        c_field *field = &type->fields[i];
        uint64_t end = field->member->offset + field->type->size;
        if (!field->type->size || end > LARGEST_C_OBJECT) {
            field->role = FIELD_LEFT_OUT;
            continue;
        }
        field->role = i && shares_word(field - 1, field) ? FIELD_IN_WORD : FIELD_DECLARED;
        type->size = MAX(type->size, end);
        type->alignment = MAX(type->alignment, field->type->alignment);
    }
    /* So that a runtime array starts at the struct's sizeof. */
    for (uint32_t i = 0; i < type->field_count; i++)
        if (type->fields[i].role == FIELD_LEFT_OUT && type->fields[i].type->element)
            request_size(type, type->fields[i].member->offset);
}

static void measure_array(c_type *type) {
    const ush_type *array = type->source;
    uint64_t size = (uint64_t)array->array_stride * array->length;
    request_size(type->element, array->array_stride);
    type->alignment = type->element->alignment;
    if (type->element->size && type->element->size <= array->array_stride && size <= LARGEST_C_OBJECT)
        type->size = size;
}

static c_type *measure(planner *self, const ush_type *source, const char *use);

static bool measure_struct(planner *self, c_type *type, const char *use) {
    header_writer *header = self->header;
    const ush_type *source = type->source;
    type->stem = ushi_struct_stem(header, source);
    if (!*type->stem)
        type->stem = ushi_clean_name(&header->names, use);
    if (!*type->stem)
        type->stem = "struct";
    type->base = ushi_claim_type_name(header, type->stem);
    if (header->job->status)
        return false;
    type->stem = type->base + strlen(header->prefix) + 1; /* With any number that sets it apart. */
    type->field_count = source->member_count;
    type->fields = ARENA_ZEROED(&header->job->scratch, c_field, source->member_count);
    if (!type->fields)
        return false;
    for (uint32_t i = 0; i < source->member_count; i++) {
        c_field *field = &type->fields[i];
        field->member = source->members[i];
        field->index = i;
        field->type = measure(self, field->member->type, field->member->name);
        if (!field->type)
            return false;
    }
    place_fields(type);
    return ushi_key_map_set(&self->structs_by_members, &header->job->scratch, (uintptr_t)source->members,
                            type_number(header, source));
}

/* `use` names a struct that has no name. The reflection bounds this recursion. NULL on failure. */
static c_type *measure(planner *self, const ush_type *source, const char *use) {
    header_writer *header = self->header;
    arena *memory = &header->job->scratch;
    c_type **known = &header->by_number[type_number(header, source)];
    if (!*known && source->member_count) {
        uint32_t twin = ushi_key_map_get(&self->structs_by_members, (uintptr_t)source->members);
        *known = twin == USH_NONE ? NULL : header->by_number[twin];
    }
    if (*known)
        return *known;
    c_type *type = ARENA_ZEROED(memory, c_type, 1);
    if (!type)
        return NULL;
    type->source = source;
    type->alignment = 1;
    type->base = type->dimensions = "";
    type->wanted_size = UINT64_MAX;
    type->max_size = LARGEST_C_OBJECT;
    if (source->kind == USH_TYPE_STRUCT) {
        if (!measure_struct(self, type, use))
            return NULL;
    } else if (source->kind == USH_TYPE_ARRAY) {
        type->element = measure(self, source->element, use);
        if (!type->element)
            return NULL;
        measure_array(type);
    } else if (source->kind != USH_TYPE_OPAQUE) {
        ushi_describe_numbers(header, type);
    }
    if (source->kind == USH_TYPE_POINTER && source->element && !VECTOR_PUSH(memory, &self->pointers, source))
        return NULL;
    return VECTOR_PUSH(memory, &header->types, type) ? *known = type : NULL;
}

static void measure_buffer(planner *self, const ush_block *block, const char *name) {
    buffer_contents contents = ushi_buffer_contents(block);
    c_type *type = contents.type ? measure(self, contents.type, name) : NULL;
    if (type)
        request_size(type, contents.stride == USH_NONE ? block->size : contents.stride);
}

static void measure_pointer_targets(planner *self) {
    for (uint32_t i = 0; i < self->pointers.count; i++) {
        const ush_type *pointer = self->pointers.items[i];
        c_type *target = measure(self, pointer->element, "target");
        if (target && pointer->array_stride)
            request_size(target, pointer->array_stride);
    }
    self->pointers.count = 0;
}

static void measure_node_records(planner *self, const ush_node_record *const *records, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        c_type *type = is_laid_out(records[i]->type) ? measure(self, records[i]->type, "record") : NULL;
        if (type)
            request_size(type, records[i]->size);
    }
}

static void measure_passed_data(planner *self, const ush_entry_point *entry) {
    for (uint32_t i = 0; i < entry->payload_count; i++) {
        const ush_payload *payload = entry->payloads[i];
        if (is_laid_out(payload->type))
            measure(self, payload->type, payload->name ? payload->name : "payload");
    }
    if (entry->node) {
        measure_node_records(self, entry->node->inputs, entry->node->input_count);
        measure_node_records(self, entry->node->outputs, entry->node->output_count);
    }
}

/* Where two structs have one name, the first that is measured keeps it. */
static void measure_shader(planner *self, const ush_reflection *shader) {
    for (uint32_t i = 0; i < shader->resource_count && !is_direct3d_9(shader); i++)
        measure_buffer(self, shader->resources[i]->block, shader->resources[i]->name);
    for (uint32_t i = 0; i < shader->push_constants_count; i++) {
        const char *name = shader->push_constants[i]->name;
        measure_buffer(self, shader->push_constants[i]->block, name && *name ? name : "push_constants");
    }
    measure_pointer_targets(self);
    for (uint32_t i = 0; i < shader->shader_record_count; i++)
        measure_buffer(self, shader->shader_records[i]->block, "shader_record");
    for (uint32_t i = 0; i < shader->heap_access_count; i++)
        measure_buffer(self, shader->heap_accesses[i]->resource->block, "heap_buffer");
    for (uint32_t i = 0; i < shader->entry_point_count; i++)
        measure_passed_data(self, shader->entry_points[i]);
    measure_pointer_targets(self);
}

/* ---- From the buffers down ---- */

static void grow_struct(c_type *type) {
    uint64_t aligned = round_up(type->size, type->alignment);
    if (type->wanted_size <= type->max_size)
        type->size = type->wanted_size;
    else if (aligned <= type->max_size)
        type->size = aligned;
    uint64_t next = type->size;
    for (uint32_t i = type->field_count; i--;) {
        const c_field *field = &type->fields[i];
        c_type *inner = field->type;
        if (field->role == FIELD_LEFT_OUT && !inner->element)
            continue;
        if (field->role == FIELD_DECLARED)
            inner->max_size = MIN(inner->max_size, next - field->member->offset);
        next = MIN(next, field->member->offset);
    }
}

bool ushi_plan_header(header_writer *self) {
    planner plan = {.header = self};
    uint32_t count = ushi_number_types(self);
    self->by_number = ARENA_ZEROED(&self->job->scratch, c_type *, count);
    for (uint32_t i = 0; i < self->shader_count && !self->job->status; i++)
        measure_shader(&plan, self->shaders[i]);
    if (self->job->status)
        return false;
    for (uint32_t i = self->types.count; i--;)
        if (self->types.items[i]->fields && self->types.items[i]->size)
            grow_struct(self->types.items[i]);
    return true;
}
