#include "container/parts/definitions.h"

#include "base/table.h"
#include "container/parts/linked.h"
#include "container/program.h"

/* From Shader Model 5 the header goes on with a tag, and then the size of each record in this order. */
typedef enum record_kind { HEADER, BUFFER, BINDING, VARIABLE, TYPE, MEMBER, RECORD_KINDS } record_kind;

enum {
    BUFFERS_AT = 4,
    VARIABLES_AT = 8,
    BINDINGS_AT = 12,
    MAJOR_AT = 17,
    TARGET_AT = 18,
    SIZES_AT = 32,
    SLOT_COUNT_AT = 56,
    LONG_HEADER = 60,
    LONG_BINDING = 40,
    LONG_VARIABLE = 40,
    LONG_TYPE = 36,
    COST_PER_LEVEL = 16 /* For the indentation of a struct's lines. */
};

static const uint8_t min_sizes[RECORD_KINDS] = {28, 24, 32, 24, 16, 12};
/* RDEF's code for each shader_kind. After pixel and vertex, they are the letters GS, HS, DS, CS and LF. */
static const uint16_t targets[] = {0xffff, 0xfffe, 0x4753, 0x4853, 0x4453, 0x4353, 0x4c46};

/* A type, with its depth and its cost when every shared type inside it is written out in full. */
typedef struct measured_type {
    ush_defined_type type;
    uint32_t height;
    uint64_t cost, type_count;
} measured_type;

typedef struct definitions_reader {
    linked_reader links;
    job *job;
    arena *memory;
    uint32_t sizes[RECORD_KINDS];
    key_map type_at;
    VECTOR(const ush_defined_type *) types;
} definitions_reader;

static uint32_t record_size(view part, record_kind kind) {
    if (view_u8(part, MAJOR_AT) >= 5)
        return view_u32(part, SIZES_AT + (size_t)kind * 4);
    /* A library's functions have Shader Model 5's records under Shader Model 4's header. */
    if (view_u16(part, TARGET_AT) == targets[SHADER_LIBRARY] && (kind == VARIABLE || kind == TYPE))
        return kind == VARIABLE ? LONG_VARIABLE : LONG_TYPE;
    return min_sizes[kind];
}

size_t ushi_definitions_binding_at(view part, uint32_t index) {
    return view_u32(part, BINDINGS_AT) + (size_t)index * record_size(part, BINDING);
}

size_t ushi_definitions_variable_at(view part, uint32_t buffer, uint32_t index) {
    size_t record = view_u32(part, BUFFERS_AT) + (size_t)buffer * record_size(part, BUFFER);
    return view_u32(part, record + VARIABLES_AT) + (size_t)index * record_size(part, VARIABLE);
}

static const ush_defined_type *read_type(definitions_reader *self, const uint8_t *from, uint32_t depth);

static const ush_defined_type *read_inner_type(definitions_reader *self, const uint8_t *from, uint32_t depth,
                                               measured_type *outer) {
    const measured_type *inner = (const measured_type *)read_type(self, from, depth + 1);
    if (!inner)
        return NULL;
    outer->height = MAX(outer->height, inner->height + 1);
    outer->type_count += inner->type_count;
    return &inner->type;
}

static void read_members(definitions_reader *self, const uint8_t *record, uint32_t depth,
                         measured_type *outer) {
    uint32_t count = load16(record + 10), stride = self->sizes[MEMBER];
    const uint8_t *at = ushi_linked_records(&self->links, record + 12, count, stride, "a struct's members");
    void **members = at ? ushi_new_records(self->memory, count, sizeof(ush_defined_member)) : NULL;
    for (uint32_t i = 0; members && i < count && !self->job->status; i++, at += stride) {
        ush_defined_member *member = members[i];
        member->name = ushi_linked_name(&self->links, at);
        member->type = read_inner_type(self, at + 4, depth, outer);
        member->offset = load32(at + 8);
    }
    outer->type.member_count = count;
    outer->type.members = (const ush_defined_member *const *)members;
}

static void read_class_info(definitions_reader *self, const uint8_t *record, uint32_t depth,
                            measured_type *outer) {
    ush_defined_type *type = &outer->type;
    type->name = load32(record + 32) ? ushi_linked_name(&self->links, record + 32) : NULL;
    type->sub_type = load32(record + 16) ? read_inner_type(self, record + 16, depth, outer) : NULL;
    type->base_class = load32(record + 20) ? read_inner_type(self, record + 20, depth, outer) : NULL;
    uint32_t count = load32(record + 28) ? load32(record + 24) : 0;
    if (!count)
        return;
    const uint8_t *at = ushi_linked_records(&self->links, record + 28, count, 4, "a class's interfaces");
    const ush_defined_type **interfaces =
        at ? ARENA_ARRAY(self->memory, const ush_defined_type *, count) : NULL;
    for (size_t i = 0; interfaces && i < count && !self->job->status; i++)
        interfaces[i] = read_inner_type(self, at + i * 4, depth, outer);
    type->interface_count = count;
    type->interfaces = interfaces;
}

static const ush_defined_type *reuse_type(definitions_reader *self, const uint8_t *from, uint32_t depth,
                                          const measured_type *known) {
    bool fits =
        within_nesting_limit(self->job, depth + known->height, linked_position(&self->links, from),
                             "types in RDEF") &&
        ushi_linked_charge(&self->links, from, known->cost + known->type_count * depth * COST_PER_LEVEL);
    return fits ? &known->type : NULL;
}

/* A type is cached only after all of it has been read, so a cycle runs into the nesting limit. */
static const ush_defined_type *read_type(definitions_reader *self, const uint8_t *from, uint32_t depth) {
    if (self->job->status)
        return NULL;
    uint32_t known = ushi_key_map_get(&self->type_at, load32(from));
    if (known != USH_NONE)
        return reuse_type(self, from, depth, (const measured_type *)self->types.items[known]);
    uint64_t spent = self->links.budget.spent, indentation = (uint64_t)depth * COST_PER_LEVEL;
    const uint8_t *record = ushi_linked_records(&self->links, from, 1, self->sizes[TYPE], "a type");
    measured_type *result = ARENA_ARRAY(self->memory, measured_type, 1);
    if (!record || !result || !ushi_linked_charge(&self->links, from, indentation) ||
        !within_nesting_limit(self->job, depth, linked_position(&self->links, from), "types in RDEF"))
        return NULL;
    *result = (measured_type){.type = {.variable_class = load16(record),
                                       .variable_type = load16(record + 2),
                                       .rows = load16(record + 4),
                                       .columns = load16(record + 6),
                                       .element_count = load16(record + 8)},
                              .type_count = 1};
    if (load16(record + 10))
        read_members(self, record, depth, result);
    if (self->sizes[TYPE] >= LONG_TYPE)
        read_class_info(self, record, depth, result);
    result->cost = self->links.budget.spent - spent - result->type_count * indentation;
    result->type.index = self->types.count;
    bool kept = !self->job->status &&
                ushi_key_map_set(&self->type_at, &self->job->scratch, load32(from), self->types.count) &&
                VECTOR_PUSH(self->memory, &self->types, &result->type);
    return kept ? &result->type : NULL;
}

static void read_variable(definitions_reader *self, const uint8_t *record, ush_defined_variable *variable) {
    bool is_long = self->sizes[VARIABLE] >= LONG_VARIABLE;
    variable->name = ushi_linked_name(&self->links, record);
    variable->offset = load32(record + 4);
    variable->size = load32(record + 8);
    variable->flags = load32(record + 12);
    variable->type = read_type(self, record + 16, 0);
    if (load32(record + 20)) {
        const uint8_t *value =
            ushi_linked_records(&self->links, record + 20, variable->size, 1, "a default value");
        if (value)
            variable->default_value =
                (const uint8_t *)self->links.records.strings + (value - self->links.part.data);
    }
    variable->first_texture = is_long ? load32(record + VARIABLE_TEXTURE_AT) : USH_NONE;
    variable->texture_count = is_long ? load32(record + 28) : 0;
    variable->first_sampler = is_long ? load32(record + VARIABLE_SAMPLER_AT) : USH_NONE;
    variable->sampler_count = is_long ? load32(record + 36) : 0;
}

static void read_buffer(definitions_reader *self, const uint8_t *record, ush_defined_buffer *buffer) {
    uint32_t count = load32(record + 4), stride = self->sizes[VARIABLE];
    buffer->name = ushi_linked_name(&self->links, record);
    buffer->size = load32(record + 12);
    buffer->flags = load32(record + 16);
    buffer->kind = load32(record + 20);
    const uint8_t *at =
        ushi_linked_records(&self->links, record + VARIABLES_AT, count, stride, "a buffer's variables");
    void **variables = at ? ushi_new_records(self->memory, count, sizeof(ush_defined_variable)) : NULL;
    for (size_t i = 0; variables && i < count && !self->job->status; i++)
        read_variable(self, at + i * stride, variables[i]);
    buffer->variable_count = count;
    buffer->variables = (const ush_defined_variable *const *)variables;
}

static void read_buffers(definitions_reader *self, const uint8_t *header, ush_definitions *definitions) {
    uint32_t count = load32(header), stride = self->sizes[BUFFER];
    const uint8_t *at = ushi_linked_records(&self->links, header + BUFFERS_AT, count, stride, "the buffers");
    void **buffers = at ? ushi_new_records(self->memory, count, sizeof(ush_defined_buffer)) : NULL;
    for (size_t i = 0; buffers && i < count && !self->job->status; i++)
        read_buffer(self, at + i * stride, buffers[i]);
    definitions->buffer_count = count;
    definitions->buffers = (const ush_defined_buffer *const *)buffers;
}

static void read_bindings(definitions_reader *self, const uint8_t *header, ush_definitions *definitions) {
    uint32_t count = load32(header + 8), stride = self->sizes[BINDING];
    const uint8_t *at =
        ushi_linked_records(&self->links, header + BINDINGS_AT, count, stride, "the bindings");
    void **bindings = at ? ushi_new_records(self->memory, count, sizeof(ush_defined_binding)) : NULL;
    for (uint32_t i = 0; bindings && i < count; i++, at += stride)
        *(ush_defined_binding *)bindings[i] =
            (ush_defined_binding){.name = ushi_linked_name(&self->links, at),
                                  .type = load32(at + 4),
                                  .return_type = load32(at + 8),
                                  .dimension = load32(at + 12),
                                  .sample_count = load32(at + 16),
                                  .register_index = load32(at + BINDING_REGISTER_AT),
                                  .count = load32(at + BINDING_COUNT_AT),
                                  .flags = load32(at + 28),
                                  .space = stride >= LONG_BINDING ? load32(at + BINDING_SPACE_AT) : USH_NONE,
                                  .id = stride >= LONG_BINDING ? load32(at + BINDING_ID_AT) : USH_NONE};
    definitions->binding_count = count;
    definitions->bindings = (const ush_defined_binding *const *)bindings;
}

uint32_t ushi_definitions_shader_kind(view part) {
    for (uint32_t kind = 0; kind < COUNT_OF(targets); kind++)
        if (targets[kind] == view_u16(part, TARGET_AT))
            return kind;
    return USH_NONE;
}

bool ushi_definitions_read(job *work, arena *memory, view part, ush_definitions *definitions) {
    definitions_reader self = {.job = work, .memory = memory};
    bool is_long = view_u8(part, MAJOR_AT) >= 5;
    if (!ushi_linked_open(&self.links, work, memory, part, is_long ? LONG_HEADER : min_sizes[HEADER]))
        return false;
    for (size_t kind = 0; kind < RECORD_KINDS; kind++) {
        self.sizes[kind] = record_size(part, (record_kind)kind);
        if (self.sizes[kind] < min_sizes[kind])
            return MALFORMED(work, part.origin + SIZES_AT + kind * 4,
                             "RDEF gives %u bytes to a record that needs %u", self.sizes[kind],
                             min_sizes[kind]);
    }
    *definitions =
        (ush_definitions){.creator = ushi_linked_name(&self.links, part.data + 24),
                          .shader_kind = ushi_definitions_shader_kind(part),
                          .model_major = part.data[MAJOR_AT],
                          .model_minor = part.data[MAJOR_AT - 1],
                          .flags = view_u32(part, 20),
                          .interface_slot_count = is_long ? view_u32(part, SLOT_COUNT_AT) : USH_NONE};
    read_bindings(&self, part.data, definitions);
    read_buffers(&self, part.data, definitions);
    definitions->type_count = self.types.count;
    definitions->types = self.types.items;
    return !work->status;
}
