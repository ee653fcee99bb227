#include "container/parts/runtime_data.h"

#include "base/budget.h"
#include "base/table.h"
#include "container/parts/runtime_layout.h"
#include "container/root_signature/root_signature.h"

/* Compilers share only whole lists, so a valid part has each word read at most once for each kind of list. */
enum { LIST_KINDS = 6 };

typedef struct runtime_reader {
    record_reader records; /* First, so that `link` can find the rest. */
    view sections[RDAT_SECTION_COUNT];
    void **tables[RDAT_SECTION_COUNT];
    const uint32_t *indexes;
    const uint8_t *bytes;
    bool reads_root_signatures;
    /* A list or root signature that records share is resolved once. Those that overlap in part cannot be
     * shared, so budgets bound them. */
    key_map known_lists, known_root_signatures;
    VECTOR(const void *) resolved;
    work_budget list_words, root_signature_bytes;
} runtime_reader;

static uint32_t record_count(const runtime_reader *self, uint32_t section) {
    return view_u32(self->sections[section], 0);
}

static const void *find_resolved(const runtime_reader *self, const key_map *known, uint64_t key) {
    uint32_t index = ushi_key_map_get(known, key);
    return index == USH_NONE ? NULL : self->resolved.items[index];
}

static const void *remember(runtime_reader *self, key_map *known, uint64_t key, const void *resolved) {
    arena *scratch = &self->records.job->scratch;
    uint32_t index = self->resolved.count;
    const void **slot = resolved ? (const void **)VECTOR_ADD(scratch, &self->resolved) : NULL;
    if (!slot)
        return NULL;
    *slot = resolved;
    return ushi_key_map_set(known, scratch, key, index) ? resolved : NULL;
}

/* Only items that overlap in part can add up to more than their section. */
static bool charge(work_budget *budget, uint64_t amount, view rest, const char *what) {
    return budget_try(budget, amount) ||
           MALFORMED(budget->job, rest.origin, "RDAT's %s overlap each other", what);
}

static const void *linked_record(runtime_reader *self, uint32_t section, view rest) {
    uint32_t index = view_u32(rest, 0), count = record_count(self, section);
    if (index < count)
        return self->tables[section][index];
    (void)MALFORMED(self->records.job, rest.origin, "RDAT refers to record %u of a table that has %u", index,
                    count);
    return NULL;
}

static ush_words linked_words(runtime_reader *self, view rest) {
    size_t first = view_u32(rest, 0), total = self->sections[RDAT_INDEXES].size / 4;
    if (first < total && self->indexes[first] < total - first)
        return (ush_words){self->indexes[first], self->indexes + first + 1};
    if (first != USH_NONE)
        (void)MALFORMED(self->records.job, rest.origin, "a list in RDAT lies outside its lists");
    return (ush_words){0};
}

static pointer_list linked_list(runtime_reader *self, uint32_t section, view rest) {
    ush_words words = linked_words(self, rest);
    if (!words.count)
        return (pointer_list){0};
    uint64_t key = (uint64_t)section << 32 | view_u32(rest, 0);
    const void *known = find_resolved(self, &self->known_lists, key);
    if (known)
        return (pointer_list){words.count, (const void *const *)known};
    const void **items = charge(&self->list_words, words.count, rest, "lists")
                             ? ARENA_ARRAY(self->records.memory, const void *, words.count)
                             : NULL;
    for (size_t i = 0; items && i < words.count; i++) {
        view item = view_from(self->sections[RDAT_INDEXES], (view_u32(rest, 0) + 1 + i) * 4);
        items[i] = section == RDAT_STRINGS ? ushi_linked_string(&self->records, item)
                                           : linked_record(self, section, item);
    }
    remember(self, &self->known_lists, key, (const void *)items);
    return (pointer_list){words.count, items};
}

static ush_bit_rows linked_bytes(runtime_reader *self, view rest) {
    uint32_t offset = view_u32(rest, 0), size = view_u32(rest, 4);
    if (size && view_holds(self->sections[RDAT_BYTES], offset, size))
        return (ush_bit_rows){size, 0, self->bytes + offset};
    if (size)
        (void)MALFORMED(self->records.job, rest.origin, "a run of bytes in RDAT lies outside its bytes");
    return (ush_bit_rows){0};
}

static void link_root_signature(runtime_reader *self, view rest, ush_subobject *subobject) {
    ush_bit_rows bytes = linked_bytes(self, rest);
    subobject->root_signature_bytes = bytes.bytes;
    subobject->root_signature_size = bytes.size;
    if (!bytes.size || !self->reads_root_signatures)
        return;
    uint64_t key = load64(rest.data);
    subobject->root_signature = find_resolved(self, &self->known_root_signatures, key);
    if (subobject->root_signature ||
        !charge(&self->root_signature_bytes, bytes.size, rest, "root signatures"))
        return;
    view source = view_part(self->sections[RDAT_BYTES], view_u32(rest, 0), bytes.size);
    ush_root_signature *signature = ARENA_ZEROED(self->records.memory, ush_root_signature, 1);
    if (signature && ushi_root_signature_read(self->records.job, self->records.memory, source, signature))
        subobject->root_signature = remember(self, &self->known_root_signatures, key, signature);
}

static void link_workgroup(runtime_reader *self, view rest, uint32_t *size) {
    ush_words words = linked_words(self, rest);
    for (uint32_t i = 0; i < 3; i++)
        size[i] = i < words.count ? words.items[i] : 1;
}

static void link_field(record_reader *reader, const field *which, view rest, void *member) {
    runtime_reader *self = (runtime_reader *)reader;
    const void *record;
    pointer_list list;
    switch (which->kind) {
    case LINK_RECORD:
        /* A compiler leaves out the tables that its validator's version does not know. */
        record = view_u32(rest, 0) != USH_NONE && self->sections[which->target].data
                     ? linked_record(self, which->target, rest)
                     : NULL;
        memcpy(member, (const void *)&record, sizeof record);
        break;
    case LINK_LIST:
        list = linked_list(self, which->target, rest);
        memcpy(member, &list, sizeof list);
        break;
    case LINK_WORDS: *(ush_words *)member = linked_words(self, rest); break;
    case LINK_WORKGROUP: link_workgroup(self, rest, member); break;
    case LINK_BITS: *(ush_bit_rows *)member = linked_bytes(self, rest); break;
    case LINK_ROOT_SIGNATURE: link_root_signature(self, rest, member); break;
    default: *(uint64_t *)member = load64(rest.data);
    }
}

static void finish_element(ush_element *element) {
    if (element->column_count != USH_NONE)
        element->column_count++;
    if (element->start_row == NO_START_ROW)
        element->start_row = element->start_column = USH_NONE;
}

static bool read_table(runtime_reader *self, const runtime_table *which) {
    view section = self->sections[which->section];
    uint32_t count = view_u32(section, 0), stride = view_u32(section, 4);
    if (!count)
        return true;
    if (stride < 4 || !view_holds(section, TABLE_HEADER_SIZE, (uint64_t)count * stride))
        return MALFORMED(self->records.job, section.origin,
                         "a table in RDAT cannot hold %u records of %u bytes", count, stride);
    void **records = self->tables[which->section] =
        ushi_new_records(self->records.memory, count, which->layout.struct_size);
    for (size_t i = 0; records && i < count && !self->records.job->status; i++) {
        if (which->stage != USH_NONE)
            blank_stage_state(records[i]);
        ushi_blank_record(&which->layout, records[i]);
        ushi_fill_record(&self->records, &which->layout,
                         view_part(section, TABLE_HEADER_SIZE + i * stride, stride), which->stage,
                         records[i]);
        if (which->section == RDAT_ELEMENTS)
            finish_element(records[i]);
    }
    return !self->records.job->status;
}

static bool find_sections(runtime_reader *self, job *work, arena *memory, view part) {
    *self = (runtime_reader){.records = {.job = work, .memory = memory, .part = "RDAT", .link = link_field}};
    uint32_t count = view_u32(part, 4);
    if (view_u32(part, 0) < RDAT_VERSION || !view_holds(part, RDAT_HEADER_SIZE, (uint64_t)count * 4))
        return MALFORMED(work, part.origin, "RDAT's header is damaged");
    for (size_t entry = RDAT_HEADER_SIZE; entry < RDAT_HEADER_SIZE + (size_t)count * 4; entry += 4) {
        size_t offset = view_u32(part, entry);
        uint32_t kind = view_u32(part, offset), size = view_u32(part, offset + 4);
        if (!view_holds(part, offset, SECTION_HEADER_SIZE + (uint64_t)size))
            return MALFORMED(work, part.origin + entry, "a section of RDAT runs past the part's end");
        if (kind < RDAT_SECTION_COUNT)
            self->sections[kind] = view_part(part, offset + SECTION_HEADER_SIZE, size);
    }
    return true;
}

static bool read_tables(runtime_reader *self, size_t table_count, ush_runtime_data *data) {
    self->indexes = ushi_keep_words(&self->records, self->sections[RDAT_INDEXES]);
    self->bytes = ushi_keep_bytes(&self->records, self->sections[RDAT_BYTES]);
    view lists = self->sections[RDAT_INDEXES], bytes = self->sections[RDAT_BYTES];
    self->list_words = make_budget(self->records.job, lists.origin, (uint64_t)lists.size / 4 * LIST_KINDS);
    self->root_signature_bytes = make_budget(self->records.job, bytes.origin, bytes.size);
    if (!self->indexes || !self->bytes || !ushi_keep_strings(&self->records, self->sections[RDAT_STRINGS]))
        return false;
    for (size_t i = 0; i < table_count; i++)
        if (!read_table(self, &ushi_runtime_tables[i]))
            return false;
    data->subobject_count = record_count(self, RDAT_SUBOBJECTS);
    data->subobjects = (const ush_subobject *const *)self->tables[RDAT_SUBOBJECTS];
    return true;
}

bool ushi_runtime_data_read_subobjects(job *work, arena *memory, view part, ush_runtime_data *data) {
    runtime_reader self;
    *data = (ush_runtime_data){.version = view_u32(part, 0)};
    return find_sections(&self, work, memory, part) &&
           (!record_count(&self, RDAT_SUBOBJECTS) || read_tables(&self, 1, data));
}

static bool read_all(job *work, arena *memory, view part, bool reads_root_signatures,
                     ush_runtime_data *data) {
    runtime_reader self;
    *data = (ush_runtime_data){.version = view_u32(part, 0)};
    if (!find_sections(&self, work, memory, part))
        return false;
    self.reads_root_signatures = reads_root_signatures;
    if (!read_tables(&self, RUNTIME_TABLE_COUNT, data))
        return false;
    data->resources =
        (ush_runtime_resources){record_count(&self, RDAT_RESOURCES),
                                (const ush_runtime_resource *const *)self.tables[RDAT_RESOURCES]};
    data->function_count = record_count(&self, RDAT_FUNCTIONS);
    data->functions = (const ush_runtime_function *const *)self.tables[RDAT_FUNCTIONS];
    return true;
}

bool ushi_runtime_data_read(job *work, arena *memory, view part, ush_runtime_data *data) {
    return read_all(work, memory, part, true, data);
}

bool ushi_runtime_data_read_functions(job *work, arena *memory, view part, ush_runtime_data *data) {
    return read_all(work, memory, part, false, data);
}
