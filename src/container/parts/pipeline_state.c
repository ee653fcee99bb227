#include "container/parts/pipeline_state.h"

#include "container/program.h"

enum {
    STAGE_AT = 24,
    SMALLEST_BINDING = 16,
    BINDING_WITH_KIND = 24,
    SMALLEST_ELEMENT = 16,
    STREAM_COUNT = 4
};
/* Offsets in a signature element, and a bit of its columns byte. */
enum { INDEXES_AT = 4, ROW_COUNT_AT = 8, COLUMNS_AT = 10, HAS_REGISTER = 0x40 };

static const uint8_t revision_sizes[] = {24, 36, 48, 52, 56};

static const field head_fields[] = {
    WORD_FIELD(ush_pipeline_state, min_wave_size, 16),
    WORD_FIELD(ush_pipeline_state, max_wave_size, 20),
    FIELD(FIELD_STRING, ush_pipeline_state, entry_name, 48, 4, 0),
};

#define STATE(member, at, size, stages) FIELD(FIELD_NUMBER, ush_stage_state, member, at, size, stages)
#define WORKGROUP_STAGES (ON_COMPUTE | ON_MESH | ON_AMPLIFICATION)
static const field state_fields[] = {
    STATE(writes_position, 0, 1, ON_VERTEX),
    STATE(writes_position, 4, 1, ON_DOMAIN),
    STATE(writes_position, 12, 1, ON_GEOMETRY),
    STATE(input_control_points, 0, 4, ON_HULL | ON_DOMAIN),
    STATE(output_control_points, 4, 4, ON_HULL),
    STATE(domain, 8, 4, ON_HULL | ON_DOMAIN),
    STATE(tessellator_output, 12, 4, ON_HULL),
    STATE(input_primitive, 0, 4, ON_GEOMETRY),
    STATE(output_topology, 4, 4, ON_GEOMETRY),
    STATE(stream_mask, 8, 4, ON_GEOMETRY),
    STATE(writes_depth, 0, 1, ON_PIXEL),
    STATE(runs_per_sample, 1, 1, ON_PIXEL),
    STATE(mesh_shared_memory_size, 0, 4, ON_MESH),
    STATE(view_dependent_shared_memory_size, 4, 4, ON_MESH),
    STATE(payload_size, 8, 4, ON_MESH),
    STATE(max_vertices, 12, 2, ON_MESH),
    STATE(max_primitives, 14, 2, ON_MESH),
    STATE(payload_size, 0, 4, ON_AMPLIFICATION),
    /* Revision 1 */
    STATE(uses_view_id, 25, 1, 0),
    STATE(max_vertices, 26, 2, ON_GEOMETRY),
    STATE(extra_vectors, 26, 1, ON_HULL | ON_DOMAIN | ON_MESH),
    STATE(mesh_topology, 27, 1, ON_MESH),
    STATE(inputs.count, 28, 1, 0),
    STATE(outputs.count, 29, 1, 0),
    STATE(extras.count, 30, 1, 0),
    STATE(input_vectors, 31, 1, 0),
    STATE(output_vectors[0], 32, 1, 0),
    STATE(output_vectors[1], 33, 1, 0),
    STATE(output_vectors[2], 34, 1, 0),
    STATE(output_vectors[3], 35, 1, 0),
    /* Revision 2 */
    STATE(workgroup_size[0], 36, 4, WORKGROUP_STAGES),
    STATE(workgroup_size[1], 40, 4, WORKGROUP_STAGES),
    STATE(workgroup_size[2], 44, 4, WORKGROUP_STAGES),
    /* Revision 4 */
    STATE(shared_memory_size, 52, 4, WORKGROUP_STAGES),
};

static const field binding_fields[] = {
    WORD_FIELD(ush_pipeline_binding, type, 0),
    WORD_FIELD(ush_pipeline_binding, space, 4),
    WORD_FIELD(ush_pipeline_binding, lower_bound, 8),
    WORD_FIELD(ush_pipeline_binding, upper_bound, 12),
    WORD_FIELD(ush_pipeline_binding, kind, 16),
    FIELD(FIELD_FLAGS, ush_pipeline_binding, flags, 20, 4, 0),
};

#define ELEMENT(member, at, shift, width) BIT_FIELD(FIELD_NUMBER, ush_element, member, at, 1, shift, width, 0)
static const field element_fields[] = {
    FIELD(FIELD_STRING, ush_element, semantic, 0, 4, 0),
    ELEMENT(semantic_indexes.count, ROW_COUNT_AT, 0, 8),
    ELEMENT(start_row, 9, 0, 8),
    ELEMENT(column_count, COLUMNS_AT, 0, 4),
    ELEMENT(start_column, COLUMNS_AT, 4, 2),
    ELEMENT(kind, 11, 0, 8),
    ELEMENT(component_type, 12, 0, 8),
    ELEMENT(interpolation, 13, 0, 8),
    ELEMENT(dynamic_index_mask, 14, 0, 4),
    ELEMENT(stream, 14, 4, 2),
};

static const record_layout head_layout = RECORD_LAYOUT(ush_pipeline_state, head_fields);
static const record_layout state_layout = RECORD_LAYOUT(ush_stage_state, state_fields);
static const record_layout binding_layout = RECORD_LAYOUT(ush_pipeline_binding, binding_fields);
static const record_layout element_layout = RECORD_LAYOUT(ush_element, element_fields);

typedef struct state_reader {
    record_reader records;
    view rest;
    ush_pipeline_state *result;
    ush_stage_state *state;
    view bindings;
    uint32_t binding_count, binding_stride;
} state_reader;

/* Takes the next `size` bytes. After an error it returns an empty view, and take_word returns 0. */
static view take(state_reader *self, uint64_t size, const char *what) {
    if (size > self->rest.size)
        (void)MALFORMED(self->records.job, self->rest.origin, "PSV0 ends inside its %s", what);
    view taken = view_part(self->rest, 0, self->records.job->status ? 0 : (size_t)size);
    self->rest = view_from(self->rest, taken.size);
    return taken;
}

static uint32_t take_word(state_reader *self, const char *what) {
    return view_u32(take(self, 4, what), 0);
}

static uint32_t take_stride(state_reader *self, uint32_t minimum, const char *what) {
    size_t origin = self->rest.origin;
    uint32_t stride = take_word(self, what);
    if (stride < minimum)
        (void)MALFORMED(self->records.job, origin,
                        "PSV0 gives its %s a size of %u bytes, but the minimum is %u", what, stride, minimum);
    return stride;
}

static bool read_head(state_reader *self, job *work, arena *memory, view part, uint32_t kind) {
    *self = (state_reader){.records = {.job = work, .memory = memory, .part = "PSV0"},
                           .rest = part,
                           .result = ARENA_ZEROED(memory, ush_pipeline_state, 1),
                           .state = ARENA_ZEROED(memory, ush_stage_state, 1)};
    view runtime = take(self, take_stride(self, revision_sizes[0], "runtime record"), "runtime record");
    self->binding_count = take_word(self, "resources");
    self->binding_stride = self->binding_count ? take_stride(self, SMALLEST_BINDING, "resources") : 0;
    self->bindings = take(self, (uint64_t)self->binding_count * self->binding_stride, "resources");
    if (work->status || !self->result || !self->state)
        return false;
    ush_pipeline_state *result = self->result;
    while (result->revision + 1 < COUNT_OF(revision_sizes) &&
           runtime.size >= revision_sizes[result->revision + 1])
        result->revision++;
    runtime.size = revision_sizes[result->revision];
    if (result->revision &&
        !ushi_keep_strings(&self->records, take(self, take_word(self, "strings"), "strings")))
        return false;
    result->shader_kind = result->revision ? view_u8(runtime, STAGE_AT) : kind;
    result->state = self->state;
    blank_stage_state(self->state);
    ushi_fill_record(&self->records, &head_layout, runtime, 0, result);
    ushi_fill_record(&self->records, &state_layout, runtime, result->shader_kind, self->state);
    return !work->status;
}

static bool read_elements(state_reader *self, ush_words indexes, uint32_t stride, ush_elements *list) {
    view records = take(self, (uint64_t)list->count * stride, "signature elements");
    void **elements = ushi_read_records(&self->records, &element_layout, records, list->count, stride, 0);
    for (size_t i = 0; elements && i < list->count; i++) {
        ush_element *element = elements[i];
        uint32_t first = view_u32(records, i * stride + INDEXES_AT);
        if ((uint64_t)first + element->semantic_indexes.count > indexes.count)
            return MALFORMED(self->records.job, records.origin + i * stride + INDEXES_AT,
                             "an element's semantic indexes lie outside PSV0's table of them");
        element->semantic_indexes.items = indexes.items + first;
        element->dxil_type = element->used_mask = USH_NONE;
        if (!(view_u8(records, i * stride + COLUMNS_AT) & HAS_REGISTER))
            element->start_row = element->start_column = USH_NONE;
    }
    list->items = (const ush_element *const *)elements;
    return elements != NULL;
}

static bool read_signatures(state_reader *self) {
    ush_stage_state *state = self->state;
    uint32_t count = take_word(self, "semantic indexes");
    ush_words indexes = {
        count, ushi_keep_words(&self->records, take(self, (uint64_t)count * 4, "semantic indexes"))};
    if (!state->inputs.count && !state->outputs.count && !state->extras.count)
        return !self->records.job->status;
    uint32_t stride = take_stride(self, SMALLEST_ELEMENT, "signature elements");
    return read_elements(self, indexes, stride, &state->inputs) &&
           read_elements(self, indexes, stride, &state->outputs) &&
           read_elements(self, indexes, stride, &state->extras);
}

static ush_bit_rows take_bit_rows(state_reader *self, uint32_t row_count, uint32_t output_vectors) {
    uint32_t row_size = (output_vectors + 7) / 8 * 4;
    view bytes = take(self, (uint64_t)row_count * row_size, "dependency tables");
    return bytes.size ? (ush_bit_rows){(uint32_t)bytes.size, row_size, ushi_keep_bytes(&self->records, bytes)}
                      : (ush_bit_rows){0};
}

static void read_dependencies(state_reader *self) {
    ush_stage_state *state = self->state;
    uint32_t kind = self->result->shader_kind, streams = kind == SHADER_GEOMETRY ? STREAM_COUNT : 1;
    for (uint32_t i = 0; state->uses_view_id && i < streams; i++)
        state->view_outputs[i] = take_bit_rows(self, 1, state->output_vectors[i]);
    if (state->uses_view_id && (kind == SHADER_HULL || kind == SHADER_MESH))
        state->view_extras = take_bit_rows(self, 1, state->extra_vectors);
    for (uint32_t i = 0; kind != SHADER_MESH && i < streams; i++)
        state->input_to_output[i] = take_bit_rows(self, state->input_vectors * 4, state->output_vectors[i]);
    if (kind == SHADER_HULL)
        state->input_to_extra = take_bit_rows(self, state->input_vectors * 4, state->extra_vectors);
    if (kind == SHADER_DOMAIN)
        state->extra_to_output = take_bit_rows(self, state->extra_vectors * 4, state->output_vectors[0]);
}

const ush_pipeline_state *ushi_pipeline_state_read_head(job *work, arena *memory, view part, uint32_t kind) {
    state_reader self;
    return read_head(&self, work, memory, part, kind) ? self.result : NULL;
}

const ush_pipeline_state *ushi_pipeline_state_read(job *work, arena *memory, view part, uint32_t kind) {
    state_reader self;
    if (!read_head(&self, work, memory, part, kind))
        return NULL;
    self.result->binding_count = self.binding_count;
    self.result->bindings = (const ush_pipeline_binding *const *)ushi_read_records(
        &self.records, &binding_layout, self.bindings, self.binding_count, self.binding_stride, 0);
    if (self.result->revision && read_signatures(&self))
        read_dependencies(&self);
    return work->status ? NULL : self.result;
}

typedef struct state_writer {
    record_writer records;
    growing_bytes out, strings, elements;
    u32_vector indexes;
} state_writer;

/* Only the empty string is shared. */
static uint64_t link_string(record_writer *writer, const field *which, const void *member) {
    growing_bytes *strings = &((state_writer *)writer)->strings;
    const char *string = *(const char *const *)member;
    uint32_t offset = strings->count;
    if (!*string && which == element_fields)
        return 0;
    ushi_append_bytes(writer->job, strings, string, strlen(string) + 1);
    return offset;
}

static uint32_t place_indexes(state_writer *self, const written_element *element) {
    ush_words wanted = element->element.semantic_indexes;
    u32_vector *indexes = &self->indexes;
    uint32_t end = indexes->count;
    for (uint32_t at = 0; at + wanted.count <= end; at++)
        if (memcmp(indexes->items + at, wanted.items, wanted.count * sizeof(uint32_t)) == 0)
            return at;
    for (uint32_t i = 0; i < element->index_count; i++)
        (void)VECTOR_PUSH(&self->records.job->scratch, indexes, wanted.items[i]);
    return end;
}

static void write_elements(state_writer *self, ush_elements list) {
    for (uint32_t i = 0; i < list.count; i++) {
        ush_element element = *list.items[i];
        uint8_t *record = ushi_append_zeros(self->records.job, &self->elements, SMALLEST_ELEMENT);
        if (!record)
            return;
        if (element.kind)
            element.semantic = "";
        if (element.start_row == USH_NONE)
            element.start_row = element.start_column = 0;
        else
            record[COLUMNS_AT] = HAS_REGISTER;
        ushi_store_record(&self->records, &element_layout, &element, 0, record, SMALLEST_ELEMENT);
        store32(record + INDEXES_AT, place_indexes(self, (const written_element *)list.items[i]));
    }
}

static void write_head(state_writer *self, const ush_pipeline_state *pipeline) {
    job *work = self->records.job;
    uint32_t size = revision_sizes[pipeline->revision];
    uint32_t stride = pipeline->revision < 2 ? SMALLEST_BINDING : BINDING_WITH_KIND;
    ushi_append_word(work, &self->out, size);
    uint8_t *record = ushi_append_zeros(work, &self->out, size);
    if (!record)
        return;
    ushi_store_record(&self->records, &head_layout, pipeline, 0, record, size);
    ushi_store_record(&self->records, &state_layout, pipeline->state, pipeline->shader_kind, record, size);
    if (pipeline->revision)
        record[STAGE_AT] = (uint8_t)pipeline->shader_kind;
    ushi_append_word(work, &self->out, pipeline->binding_count);
    if (pipeline->binding_count)
        ushi_append_word(work, &self->out, stride);
    record = ushi_append_zeros(work, &self->out, (uint64_t)pipeline->binding_count * stride);
    for (size_t i = 0; record && i < pipeline->binding_count; i++)
        ushi_store_record(&self->records, &binding_layout, pipeline->bindings[i], 0, record + i * stride,
                          stride);
}

static void write_bit_rows(state_writer *self, const ush_bit_rows *tables, size_t count) {
    for (size_t i = 0; i < count; i++)
        ushi_append_bytes(self->records.job, &self->out, tables[i].bytes, tables[i].size);
}

static void write_tail(state_writer *self, const ush_stage_state *state) {
    job *work = self->records.job;
    ushi_append_zeros(work, &self->strings, round_up(self->strings.count, 4) - self->strings.count);
    ushi_append_word(work, &self->out, self->strings.count);
    ushi_append_bytes(work, &self->out, self->strings.items, self->strings.count);
    ushi_append_word(work, &self->out, self->indexes.count);
    for (uint32_t i = 0; i < self->indexes.count; i++)
        ushi_append_word(work, &self->out, self->indexes.items[i]);
    if (self->elements.count)
        ushi_append_word(work, &self->out, SMALLEST_ELEMENT);
    ushi_append_bytes(work, &self->out, self->elements.items, self->elements.count);
    write_bit_rows(self, state->view_outputs, STREAM_COUNT);
    write_bit_rows(self, &state->view_extras, 1);
    write_bit_rows(self, state->input_to_output, STREAM_COUNT);
    write_bit_rows(self, &state->input_to_extra, 1);
    write_bit_rows(self, &state->extra_to_output, 1);
}

bool ushi_pipeline_state_write(job *work, const ush_pipeline_state *pipeline, view *part) {
    state_writer self = {.records = {work, link_string}};
    /* The elements come after the head, but their strings come before its entry name. */
    ushi_append_zeros(work, &self.strings, 1);
    write_elements(&self, pipeline->state->inputs);
    write_elements(&self, pipeline->state->outputs);
    write_elements(&self, pipeline->state->extras);
    write_head(&self, pipeline);
    if (pipeline->revision)
        write_tail(&self, pipeline->state);
    *part = (view){self.out.items, self.out.count, 0};
    return !work->status;
}
