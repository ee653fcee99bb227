#include "container/parts/source_info.h"

#include "container/parts/runtime_layout.h"

enum { STORED, ZLIB };
/* Deflate spends at least two bits on a run of 258 bytes. */
enum { BEST_DEFLATE_RATIO = 1032 };

enum { SRCI_CONTENTS, SRCI_NAMES, SRCI_ARGUMENTS, SRCI_SECTION_COUNT };
enum {
    SRCI_HEADER_SIZE = 8,
    SRCI_SECTION_HEADER_SIZE = 8,
    NAMES_HEADER_SIZE = 10,
    NAME_HEADER_SIZE = 16,
    CONTENTS_HEADER_SIZE = 20,
    CONTENT_HEADER_SIZE = 12,
    ARGUMENTS_HEADER_SIZE = 12
};

enum { PDBI_HEADER_SIZE = 12, PDBI_INFO_TABLE = 0x10001, PDBI_SOURCE_TABLE = 0x10002 };
enum { INFO_SOURCES_AT = 0, INFO_LIBRARIES_AT = 4, INFO_ARGUMENTS_AT = 8, INFO_SIZE = 12, SOURCE_SIZE = 8 };

typedef struct part_reader {
    job *work;
    sources_builder *builder;
    const char *name;
    uint64_t packed_at; /* Errors in inflated bytes point here, at the compressed stream. */
} part_reader;

/* Returns a range of `whole`. If it does not fit, the job fails and the result is empty. */
static view slice(const part_reader *self, view whole, uint64_t offset, uint64_t size, const char *what) {
    if (view_holds(whole, offset, size))
        return view_part(whole, (size_t)offset, (size_t)size);
    uint64_t position = self->packed_at ? self->packed_at : whole.origin + MIN(offset, whole.size);
    (void)MALFORMED(self->work, position, "%s is too short for %s", self->name, what);
    return (view){(const uint8_t *)"", 0, whole.origin};
}

static view rest_of(const part_reader *self, view whole, uint64_t offset, const char *what) {
    return slice(self, whole, offset, whole.size - MIN(offset, whole.size), what);
}

/* Takes the next record, whose first word is its size. */
static view take_record(const part_reader *self, view *rest, uint32_t header_size, const char *what) {
    view record = slice(self, *rest, 0, MAX(view_u32(*rest, 0), header_size), what);
    *rest = rest_of(self, *rest, record.size, what);
    return record;
}

static view string_at_offset(const part_reader *self, view strings, uint64_t offset) {
    const char *string = view_string(strings, offset);
    return slice(self, strings, offset, string ? strlen(string) : UINT64_MAX, "a string");
}

static bool unpack(part_reader *self, uint32_t method, uint32_t size, view *bytes) {
    const ush_sources_options *options = &self->builder->options;
    job *work = self->work;
    if (work->status || method == STORED)
        return !work->status;
    if (method != ZLIB)
        return UNSUPPORTED(work, bytes->origin, "%s is compressed by the unknown method %u", self->name,
                           method);
    if (!options->inflate)
        return UNSUPPORTED(
            work, bytes->origin,
            "the sources in %s are compressed with zlib, and the options give no `inflate` callback",
            self->name);
    if (size > (uint64_t)bytes->size * BEST_DEFLATE_RATIO)
        return MALFORMED(work, bytes->origin, "%s claims %u bytes of sources, more than its stream can hold",
                         self->name, size);
    uint8_t *inflated = arena_alloc(&work->scratch, size);
    if (!inflated)
        return false;
    if (!options->inflate(options->inflate_user, bytes->data, bytes->size, inflated, size))
        return MALFORMED(work, bytes->origin, "the compressed sources in %s are damaged", self->name);
    self->packed_at = bytes->origin;
    *bytes = (view){inflated, size, 0};
    return true;
}

/* An option's name has no dash, and is empty for an input file. */
static void add_argument_pair(const part_reader *self, view name, view value) {
    sources_builder *builder = self->builder;
    bool is_joined = name.size && name.data[name.size - 1] == '=';
    size_t size = 1 + name.size + (is_joined ? value.size : 0);
    uint8_t *option = name.size ? arena_alloc(&self->work->scratch, size) : NULL;
    if (option) {
        option[0] = '-';
        memcpy(option + 1, name.data, name.size);
        memcpy(option + 1 + name.size, value.data, size - 1 - name.size);
        ushi_sources_add(builder, &builder->arguments, (view){option, size, 0});
    }
    if (value.size && !is_joined)
        ushi_sources_add(builder, &builder->arguments, value);
}

/* The main file comes first. */
static void add_file(const part_reader *self, view name, view text) {
    ushi_sources_set(self->builder, &self->builder->result->main_file, name);
    ushi_sources_add_file(self->builder, name, text);
}

static void read_arguments(const part_reader *self, view section) {
    view pairs = slice(self, section, ARGUMENTS_HEADER_SIZE, view_u32(section, 4), "its arguments");
    size_t at = 0;
    for (uint32_t i = 0; i < view_u32(section, 8) && !self->work->status; i++) {
        view name = string_at_offset(self, pairs, at);
        view value = string_at_offset(self, pairs, at + name.size + 1);
        at += name.size + value.size + 2;
        add_argument_pair(self, name, value);
    }
}

static void read_files(const part_reader *self, view name_section, view content_section) {
    part_reader inner = *self;
    uint32_t count = view_u32(content_section, 16);
    /* The section's own size for the names has only 16 bits, and wraps. */
    view names = rest_of(self, name_section, NAMES_HEADER_SIZE, "its files' names");
    view contents =
        slice(self, content_section, CONTENTS_HEADER_SIZE, view_u32(content_section, 8), "its files");
    if (count != view_u32(name_section, 4))
        (void)MALFORMED(self->work, name_section.origin, "SRCI has %u names for %u files",
                        view_u32(name_section, 4), count);
    unpack(&inner, view_u16(content_section, 6), view_u32(content_section, 12), &contents);
    for (uint32_t i = 0; i < count && !self->work->status; i++) {
        view name = take_record(self, &names, NAME_HEADER_SIZE, "a file's name");
        view text = take_record(&inner, &contents, CONTENT_HEADER_SIZE, "a file");
        name = slice(self, name, NAME_HEADER_SIZE, view_u32(name, 8), "a file's name");
        text = slice(&inner, text, CONTENT_HEADER_SIZE, view_u32(text, 8), "a file");
        text.size -= text.size && !text.data[text.size - 1];
        add_file(self, name, text);
    }
}

bool ushi_source_info_read(job *work, view part, sources_builder *builder) {
    part_reader reader = {work, builder, "SRCI", 0};
    view sections[SRCI_SECTION_COUNT] = {{0}};
    view rest = rest_of(&reader, part, SRCI_HEADER_SIZE, "its header");
    for (uint32_t i = 0; i < view_u16(part, 6) && !work->status; i++) {
        view section = take_record(&reader, &rest, SRCI_SECTION_HEADER_SIZE, "a section");
        if (view_u16(section, 6) < SRCI_SECTION_COUNT)
            sections[view_u16(section, 6)] = rest_of(&reader, section, SRCI_SECTION_HEADER_SIZE, "a section");
    }
    if (!sections[SRCI_CONTENTS].data != !sections[SRCI_NAMES].data)
        return MALFORMED(work, part.origin, "SRCI has only one of its files' names and their contents");
    if (sections[SRCI_CONTENTS].data)
        read_files(&reader, sections[SRCI_NAMES], sections[SRCI_CONTENTS]);
    if (sections[SRCI_ARGUMENTS].data)
        read_arguments(&reader, sections[SRCI_ARGUMENTS]);
    return !work->status;
}

/* ---- PDBI holds tables in RDAT's form ---- */

/* Empty if it is absent. */
static view find_section(const part_reader *self, view tables, uint32_t type) {
    view offsets =
        slice(self, tables, RDAT_HEADER_SIZE, (uint64_t)view_u32(tables, 4) * 4, "its list of tables");
    for (size_t at = 0; at < offsets.size; at += 4) {
        view section = rest_of(self, tables, view_u32(offsets, at), "a table");
        if (view_u32(section, 0) == type)
            return slice(self, section, SECTION_HEADER_SIZE, view_u32(section, 4), "a table");
    }
    return view_part(tables, 0, 0);
}

static view table_record(const part_reader *self, view rows, uint32_t index, uint32_t size) {
    uint64_t offset = TABLE_HEADER_SIZE + (uint64_t)index * view_u32(rows, 4);
    return slice(self, rows, index < view_u32(rows, 0) ? offset : rows.size, size, "a record");
}

static view index_list(const part_reader *self, view indexes, uint32_t first) {
    if (first == USH_NONE)
        return (view){0};
    view list = rest_of(self, indexes, (uint64_t)first * 4, "a list");
    return slice(self, list, 4, (uint64_t)view_u32(list, 0) * 4, "a list");
}

bool ushi_pdb_info_read(job *work, view part, sources_builder *builder) {
    part_reader reader = {work, builder, "PDBI", 0};
    if (view_u16(part, 0))
        return UNSUPPORTED(work, part.origin, "PDBI has the unknown version %u", view_u16(part, 0));
    view tables = slice(&reader, part, PDBI_HEADER_SIZE, view_u32(part, 4), "its tables");
    if (!unpack(&reader, view_u16(part, 2), view_u32(part, 8), &tables))
        return false;
    view strings = find_section(&reader, tables, RDAT_STRINGS);
    view indexes = find_section(&reader, tables, RDAT_INDEXES);
    view source_table = find_section(&reader, tables, PDBI_SOURCE_TABLE);
    view info = table_record(&reader, find_section(&reader, tables, PDBI_INFO_TABLE), 0, INFO_SIZE);

    view files = index_list(&reader, indexes, view_u32(info, INFO_SOURCES_AT));
    for (size_t at = 0; at < files.size && !work->status; at += 4) {
        view file = table_record(&reader, source_table, view_u32(files, at), SOURCE_SIZE);
        add_file(&reader, string_at_offset(&reader, strings, view_u32(file, 0)),
                 string_at_offset(&reader, strings, view_u32(file, 4)));
    }
    view pairs = index_list(&reader, indexes, view_u32(info, INFO_ARGUMENTS_AT));
    for (size_t at = 0; at + 8 <= pairs.size && !work->status; at += 8)
        add_argument_pair(&reader, string_at_offset(&reader, strings, view_u32(pairs, at)),
                          string_at_offset(&reader, strings, view_u32(pairs, at + 4)));
    if (index_list(&reader, indexes, view_u32(info, INFO_LIBRARIES_AT)).size)
        ushi_warn(work, part.origin,
                  "PDBI also holds the PDBs of linked libraries, whose sources are not read");
    return !work->status;
}
