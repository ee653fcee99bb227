/* Each source file is a stream, named "/src/files/" and its path in lower case. Two more named streams give
 * the path as it was written: /src/headerblock has a record for each file, and /names has their strings. */
#include "wrappers/pdb_sources.h"

#include "base/budget.h"

#include <stdlib.h>

#define FILE_PREFIX "/src/files/"

enum {
    INFO_STREAM = 1,
    INFO_NAMES_SIZE_AT = 28,
    NAMES_HEADER_SIZE = 12,
    RECORDS_HEADER_SIZE = 64,
    /* Each entry of a table starts with its key. */
    STREAM_ENTRY_SIZE = 8,
    RECORD_ENTRY_SIZE = 44,
    RECORD_PATH_AT = 20,
    RECORD_LOWER_PATH_AT = 28,
    RECORD_COMPRESSION_AT = 32
};

typedef struct stored_file {
    const char *lower_path, *path;
    uint32_t stream;
} stored_file;

/* `budget` is how much may still be taken, so that entries cannot all share one long string. */
typedef struct string_pool {
    view bytes;
    work_budget budget;
} string_pool;

typedef struct pdb_reader {
    job *job;
    msf_file file;
    VECTOR(stored_file) files;
    view names, records;
} pdb_reader;

static bool damaged(const pdb_reader *self, const char *what) {
    return MALFORMED(self->job, self->file.bytes.origin, "the PDB's %s is damaged", what);
}

static bool read_stream(pdb_reader *self, uint32_t index, view *stream) {
    return ushi_msf_read(&self->file, &self->job->scratch, index, stream);
}

static const char *take_string(string_pool *pool, uint32_t offset) {
    const char *string = view_string(pool->bytes, offset);
    return string && budget_try(&pool->budget, strlen(string)) ? string : NULL;
}

/* A stored hash table is a count, a capacity, two sets of bits with their lengths, and the entries in use. */
static bool find_entries(view stream, uint64_t at, size_t entry_size, view *entries) {
    if (!view_holds(stream, at, 8))
        return false;
    uint64_t size = (uint64_t)view_u32(stream, (size_t)at) * entry_size;
    at += 8;
    for (int set = 0; set < 2; set++) {
        if (!view_holds(stream, at, 4))
            return false;
        at += 4 + (uint64_t)view_u32(stream, (size_t)at) * 4;
    }
    if (!view_holds(stream, at, size))
        return false;
    *entries = view_part(stream, (size_t)at, (size_t)size);
    return true;
}

static bool note_stream(pdb_reader *self, const char *name, uint32_t stream) {
    if (strcmp(name, "/names") == 0)
        return read_stream(self, stream, &self->names);
    if (strcmp(name, "/src/headerblock") == 0)
        return read_stream(self, stream, &self->records);
    if (!starts_with(name, FILE_PREFIX))
        return true;
    const char *path = name + strlen(FILE_PREFIX);
    return VECTOR_PUSH(&self->job->scratch, &self->files, ((stored_file){path, path, stream}));
}

static bool read_named_streams(pdb_reader *self) {
    view info, entries;
    bool *is_named = ARENA_ZEROED(&self->job->scratch, bool, self->file.stream_count);
    if (!is_named || !read_stream(self, INFO_STREAM, &info))
        return false;
    uint32_t size = view_u32(info, INFO_NAMES_SIZE_AT);
    if (!find_entries(info, INFO_NAMES_SIZE_AT + 4 + (uint64_t)size, STREAM_ENTRY_SIZE, &entries))
        return damaged(self, "table of named streams");
    string_pool pool = {view_part(info, INFO_NAMES_SIZE_AT + 4, size),
                        make_budget(self->job, USH_NO_OFFSET, size)};
    for (size_t at = 0; at < entries.size; at += STREAM_ENTRY_SIZE) {
        const char *name = take_string(&pool, view_u32(entries, at));
        uint32_t stream = view_u32(entries, at + 4);
        if (!name || stream >= self->file.stream_count || is_named[stream])
            return damaged(self, "table of named streams");
        is_named[stream] = true;
        if (!note_stream(self, name, stream))
            return false;
    }
    return true;
}

static int by_lower_path(const void *left, const void *right) {
    return strcmp(((const stored_file *)left)->lower_path, ((const stored_file *)right)->lower_path);
}

static int by_stream(const void *left, const void *right) {
    const stored_file *a = left, *b = right;
    return (a->stream > b->stream) - (a->stream < b->stream);
}

static bool restore_paths(pdb_reader *self) {
    view entries;
    if (!self->records.size || self->names.size < NAMES_HEADER_SIZE)
        return true;
    if (!find_entries(self->records, RECORDS_HEADER_SIZE, RECORD_ENTRY_SIZE, &entries))
        return damaged(self, "table of source files");
    /* A path that was written in lower case is taken twice. */
    string_pool pool = {view_part(self->names, NAMES_HEADER_SIZE, self->names.size - NAMES_HEADER_SIZE),
                        make_budget(self->job, USH_NO_OFFSET, (uint64_t)self->names.size * 2)};
    qsort(self->files.items, self->files.count, sizeof(stored_file), by_lower_path);
    for (size_t at = 0; at < entries.size; at += RECORD_ENTRY_SIZE) {
        stored_file key = {0};
        key.lower_path = take_string(&pool, view_u32(entries, at + RECORD_LOWER_PATH_AT));
        key.path = take_string(&pool, view_u32(entries, at + RECORD_PATH_AT));
        if (!key.lower_path || !key.path)
            return damaged(self, "table of source files");
        if (view_u8(entries, at + RECORD_COMPRESSION_AT))
            return UNSUPPORTED(self->job, self->file.bytes.origin,
                               "the PDB's source files are compressed, which fxc's never are");
        stored_file *file = bsearch(&key, self->files.items, self->files.count, sizeof key, by_lower_path);
        if (file)
            file->path = key.path;
    }
    return true;
}

/* fxc makes a stream as it opens each file, so the main one is first. */
static bool add_files(pdb_reader *self, sources_builder *builder) {
    qsort(self->files.items, self->files.count, sizeof(stored_file), by_stream);
    for (uint32_t i = 0; i < self->files.count; i++) {
        const stored_file *file = &self->files.items[i];
        view content;
        if (!read_stream(self, file->stream, &content) ||
            !ushi_sources_add_file(builder, string_view(file->path), content))
            return false;
    }
    return ushi_sources_set(builder, &builder->result->main_file, string_view(self->files.items[0].path));
}

bool ushi_pdb_sources(sources_builder *builder, view pdb) {
    pdb_reader self = {.job = builder->work};
    return ushi_msf_open(self.job, pdb, &self.file) && read_named_streams(&self) &&
           (!self.files.count || (restore_paths(&self) && add_files(&self, builder))) &&
           ushi_pdb_settings(builder, &self.file);
}
