/* Writes RDAT. Equal strings, lists, runs of bytes and linked records are stored once. */
#include "base/table.h"
#include "container/parts/runtime_data.h"
#include "container/parts/runtime_layout.h"

enum { SHORT_FUNCTION = 44, FUNCTION_STAGE_AT = 48 };

typedef struct section_writer {
    growing_bytes bytes;
    string_set known; /* Each one's value is its offset. */
    const runtime_table *table;
    uint32_t stride;
} section_writer;

typedef struct runtime_writer {
    record_writer records; /* First, so that `link` can find the rest. */
    const ush_runtime_data *data;
    section_writer sections[RDAT_SECTION_COUNT];
} runtime_writer;

/* Gives the bytes' offset in the section. They must last as long as the writer. */
static uint32_t share(runtime_writer *self, runtime_section which, const void *data, size_t size) {
    job *work = self->records.job;
    section_writer *section = &self->sections[which];
    uint32_t count = section->known.entries.count;
    uint32_t number =
        work->status ? USH_NONE : ushi_string_set_add(&section->known, &work->scratch, data, size);
    if (number == USH_NONE)
        return 0;
    if (number == count) {
        section->known.entries.items[number].value = section->bytes.count;
        ushi_append_bytes(work, &section->bytes, data, size);
    }
    return section->known.entries.items[number].value;
}

static uint32_t share_string(runtime_writer *self, const char *string) {
    return share(self, RDAT_STRINGS, string, strlen(string) + 1);
}

static uint32_t share_words(runtime_writer *self, ush_words words) {
    uint8_t *list = arena_alloc(&self->records.job->scratch, ((uint64_t)words.count + 1) * 4);
    for (size_t i = 0; list && i <= words.count; i++)
        store32(list + i * 4, i ? words.items[i - 1] : words.count);
    return share(self, RDAT_INDEXES, list, ((size_t)words.count + 1) * 4) / 4;
}

static uint64_t share_bytes(runtime_writer *self, const uint8_t *bytes, uint32_t size) {
    return size ? (uint64_t)size << 32 | share(self, RDAT_BYTES, bytes, size) : 0;
}

/* A table links only to earlier ones, so this nests no deeper than they do. */
static uint8_t *encode(runtime_writer *self, runtime_section which, const void *source) {
    const section_writer *section = &self->sections[which];
    uint8_t *record = arena_zeroed(&self->records.job->scratch, section->table->stride);
    if (!record)
        return NULL;
    ush_element element;
    if (which == RDAT_ELEMENTS) {
        element = *(const ush_element *)source;
        element.column_count--;
        source = &element;
    } else if (which == RDAT_FUNCTIONS) {
        store32(record + FUNCTION_STAGE_AT, USH_NONE);
    }
    ushi_store_record(&self->records, &section->table->layout, source, section->table->stage, record,
                      section->stride);
    return record;
}

static uint32_t share_item(runtime_writer *self, runtime_section which, const void *item) {
    if (!item)
        return USH_NONE;
    if (which == RDAT_STRINGS)
        return share_string(self, item);
    if (which == RDAT_RESOURCES)
        return (uint32_t)((const ush_runtime_resource *)item - self->data->resources.items[0]);
    uint32_t stride = self->sections[which].stride;
    return share(self, which, encode(self, which, item), stride) / stride;
}

static uint32_t share_list(runtime_writer *self, runtime_section which, pointer_list list) {
    uint32_t *words = list.items ? ARENA_ARRAY(&self->records.job->scratch, uint32_t, list.count) : NULL;
    for (uint32_t i = 0; words && i < list.count; i++)
        words[i] = share_item(self, which, list.items[i]);
    return words ? share_words(self, (ush_words){list.count, words}) : USH_NONE;
}

static uint64_t link_field(record_writer *writer, const field *which, const void *member) {
    runtime_writer *self = (runtime_writer *)writer;
    const ush_subobject *subobject = member;
    const ush_bit_rows *bits = member;
    const void *record;
    pointer_list list;
    switch (which->kind) {
    case FIELD_STRING: return share_string(self, *(const char *const *)member);
    case LINK_RECORD:
        memcpy((void *)&record, member, sizeof record);
        return share_item(self, which->target, record);
    case LINK_LIST: memcpy(&list, member, sizeof list); return share_list(self, which->target, list);
    case LINK_WORDS: return share_words(self, *(const ush_words *)member);
    case LINK_WORKGROUP: return share_words(self, (ush_words){3, member});
    case LINK_BITS: return share_bytes(self, bits->bytes, bits->size);
    case LINK_ROOT_SIGNATURE:
        return share_bytes(self, subobject->root_signature_bytes, subobject->root_signature_size);
    default: return *(const uint64_t *)member;
    }
}

static void add_record(runtime_writer *self, runtime_section which, const void *source) {
    const uint8_t *record = encode(self, which, source);
    ushi_append_bytes(self->records.job, &self->sections[which].bytes, record, self->sections[which].stride);
}

static void write_section(job *work, growing_bytes *out, uint32_t kind, const section_writer *section) {
    uint32_t size = section->bytes.count, padded = (uint32_t)round_up(size, 4);
    ushi_append_word(work, out, kind);
    ushi_append_word(work, out, padded + (section->table ? TABLE_HEADER_SIZE : 0));
    if (section->table) {
        ushi_append_word(work, out, size / section->stride);
        ushi_append_word(work, out, section->stride);
    }
    ushi_append_bytes(work, out, section->bytes.items, size);
    ushi_append_zeros(work, out, padded - size);
}

static bool join_sections(const runtime_writer *self, view *part) {
    static const uint8_t order[] = {
        RDAT_STRINGS,         RDAT_RESOURCES,  RDAT_FUNCTIONS, RDAT_INDEXES,
        RDAT_BYTES,           RDAT_SUBOBJECTS, RDAT_NODE_IDS,  RDAT_NODE_ATTRIBUTES,
        RDAT_PORT_ATTRIBUTES, RDAT_PORTS,      RDAT_NODES,     RDAT_ELEMENTS,
        RDAT_VERTEX,          RDAT_PIXEL,      RDAT_HULL,      RDAT_DOMAIN,
        RDAT_GEOMETRY,        RDAT_COMPUTE,    RDAT_MESH,      RDAT_AMPLIFICATION};
    job *work = self->records.job;
    uint8_t present[COUNT_OF(order)];
    uint32_t count = 0;
    for (size_t i = 0; i < COUNT_OF(order); i++)
        if (self->sections[order[i]].bytes.count)
            present[count++] = order[i];
    growing_bytes out = {0};
    ushi_append_word(work, &out, RDAT_VERSION);
    ushi_append_word(work, &out, count);
    ushi_append_zeros(work, &out, (uint64_t)count * 4);
    for (size_t i = 0; i < count && !work->status; i++) {
        store32(out.items + RDAT_HEADER_SIZE + i * 4, out.count);
        write_section(work, &out, present[i], &self->sections[present[i]]);
    }
    *part = (view){out.items, out.count, 0};
    return !work->status;
}

bool ushi_runtime_data_write(job *work, const runtime_contents *contents, view *part) {
    const ush_runtime_data *data = &contents->data;
    runtime_writer self = {.records = {work, link_field}, .data = data};
    for (const runtime_table *each = ushi_runtime_tables; each < ushi_runtime_tables + RUNTIME_TABLE_COUNT;
         each++)
        self.sections[each->section] = (section_writer){.table = each, .stride = each->stride};
    if (!contents->has_long_functions)
        self.sections[RDAT_FUNCTIONS].stride = SHORT_FUNCTION;
    share_string(&self, "");
    for (uint32_t i = 0; i < data->resources.count; i++)
        add_record(&self, RDAT_RESOURCES, data->resources.items[i]);
    for (uint32_t i = 0; i < contents->imports.count; i++)
        share_string(&self, contents->imports.names[i]);
    for (uint32_t i = 0; i < data->function_count; i++)
        add_record(&self, RDAT_FUNCTIONS, data->functions[i]);
    for (uint32_t i = 0; i < data->subobject_count; i++)
        add_record(&self, RDAT_SUBOBJECTS, data->subobjects[i]);
    return join_sections(&self, part);
}
