/* Each source file is a stream, named "/src/files/" and its path in lower case. Two more named streams give
 * the path as it was written: /src/headerblock has a record for each file, and /names has their strings. */
#include "container/pdb/sources.h"

#include <stdlib.h>

#define FILE_PREFIX "/src/files/"

enum {
    RECORDS_HEADER_SIZE = 64,
    /* An entry starts with its key. */
    RECORD_ENTRY_SIZE = 44,
    RECORD_PATH_AT = 20,
    RECORD_LOWER_PATH_AT = 28,
    RECORD_COMPRESSION_AT = 32
};

typedef struct stored_file {
    const char *lower_path, *path;
    uint32_t stream;
} stored_file;

typedef struct pdb_reader {
    pdb_file pdb;
    VECTOR(stored_file) files;
    view records;
} pdb_reader;

static bool note_stream(pdb_reader *self, pdb_named_stream stream) {
    if (strcmp(stream.name, "/src/headerblock") == 0)
        return pdb_read_stream(&self->pdb, stream.index, &self->records);
    if (!starts_with(stream.name, FILE_PREFIX))
        return true;
    const char *path = stream.name + strlen(FILE_PREFIX);
    return VECTOR_PUSH(&self->pdb.job->scratch, &self->files, ((stored_file){path, path, stream.index}));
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
    if (!self->records.size || !self->pdb.strings.size)
        return true;
    if (!ushi_pdb_table_entries(self->records, RECORDS_HEADER_SIZE, RECORD_ENTRY_SIZE, &entries))
        return ushi_pdb_damaged(&self->pdb, "table of source files");
    /* A path that was written in lower case is taken twice. */
    pdb_string_pool pool = {self->pdb.strings,
                            make_budget(self->pdb.job, USH_NO_OFFSET, (uint64_t)self->pdb.strings.size * 2)};
    qsort(self->files.items, self->files.count, sizeof(stored_file), by_lower_path);
    for (size_t at = 0; at < entries.size; at += RECORD_ENTRY_SIZE) {
        stored_file key = {0};
        key.lower_path = pdb_take_string(&pool, view_u32(entries, at + RECORD_LOWER_PATH_AT));
        key.path = pdb_take_string(&pool, view_u32(entries, at + RECORD_PATH_AT));
        if (!key.lower_path || !key.path)
            return ushi_pdb_damaged(&self->pdb, "table of source files");
        if (view_u8(entries, at + RECORD_COMPRESSION_AT))
            return UNSUPPORTED(self->pdb.job, self->pdb.msf.bytes.origin,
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
        if (!pdb_read_stream(&self->pdb, file->stream, &content) ||
            !ushi_sources_add_file(builder, string_view(file->path), content))
            return false;
    }
    return ushi_sources_set(builder, &builder->result->main_file, string_view(self->files.items[0].path));
}

bool ushi_pdb_sources(sources_builder *builder, view pdb) {
    pdb_reader self = {0};
    if (!ushi_pdb_open(builder->work, pdb, &self.pdb))
        return false;
    for (uint32_t i = 0; i < self.pdb.named.count; i++)
        if (!note_stream(&self, self.pdb.named.items[i]))
            return false;
    return (!self.files.count || (restore_paths(&self) && add_files(&self, builder))) &&
           ushi_pdb_settings(builder, &self.pdb);
}
