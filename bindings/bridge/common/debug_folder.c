/* A shader's debug name is only ever compared with the names that the folder has. It is never opened. */
#include "common/debug_folder.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { HASH_SIZE = 16 };

typedef struct index_row {
    uint64_t key;
    bool lacks_sources; /* Those with sources come first. */
    size_t path_at;     /* In `paths`. */
} index_row;

/* ---- Keys ---- */

/* Folders, letter case and the suffix do not count, so that "C:\out\Sky.pdb" finds "sky.refl". */
static uint64_t name_key(const char *path) {
    const char *name = without_folders(path), *dot = strrchr(name, '.');
    size_t length = dot ? (size_t)(dot - name) : strlen(name);
    uint64_t key = 0;
    for (size_t i = 0; i < length; i++) {
        uint64_t step[] = {key, (uint64_t)tolower((unsigned char)name[i])};
        key = hash_bytes(step, sizeof step);
    }
    return key;
}

static uint64_t hash_name_key(const uint8_t *hash) {
    char name[2 * HASH_SIZE + 1];
    for (size_t i = 0; i < HASH_SIZE; i++)
        (void)snprintf(name + 2 * i, 3, "%02x", hash[i]);
    return name_key(name);
}

static bool find_any_part(const ush_shader *shader, const char *const *names, ush_part *part) {
    ush_container container = container_of(shader);
    while (*names && !ush_container_find(&container, *names, part))
        names++;
    return *names != NULL;
}

/* Given a folder, fxc names a PDB after a hash that only the shader's debug name repeats. */
static bool is_named_for_another_build(const ush_shader *shader, const char *path) {
    const char *names[] = {ush_shader_debug_name(shader), path};
    if (ush_shader_format(shader) != USH_FORMAT_DXBC || !names[0])
        return false;
    for (size_t i = 0; i < 2; i++) {
        const char *name = without_folders(names[i]);
        size_t digits = strspn(name, "0123456789abcdef");
        if (digits != (size_t)HASH_SIZE * 2 || strcmp(name + digits, ".pdb") != 0)
            return false;
    }
    return name_key(names[0]) != name_key(path);
}

#define FIND_ANY_PART(shader, part, ...) find_any_part(shader, (const char *const[]){__VA_ARGS__, NULL}, part)

static bool has_reflection(const ush_shader *shader) {
    ush_part part;
    return ush_shader_format(shader) == USH_FORMAT_DXIL ? FIND_ANY_PART(shader, &part, "STAT", "ILDB")
                                                        : FIND_ANY_PART(shader, &part, "RDEF");
}

static bool has_sources(const ush_shader *shader) {
    ush_part part;
    return FIND_ANY_PART(shader, &part, "ILDB", "SRCI", "PDBI", "SPDB", "SDBG");
}

/* Of the shader's hash, or else of its code, which an unstripped copy has too. 0 if it has neither. */
static uint64_t code_key(const ush_shader *shader) {
    const uint8_t *hash = ush_shader_debug_hash(shader);
    ush_part code;
    if (hash)
        return hash_bytes(hash, HASH_SIZE);
    return FIND_ANY_PART(shader, &code, "SHEX", "SHDR", "DXIL") ? hash_bytes(code.data, code.size) : 0;
}

/* ---- The indexes ---- */

static const index_row *rows_of(const ush_buffer *index) {
    return (const void *)index->data;
}

static size_t row_count(const ush_buffer *index) {
    return index->size / sizeof(index_row);
}

static int compare_rows(const void *left, const void *right) {
    const index_row *a = left, *b = right;
    if (a->key != b->key)
        return a->key > b->key ? 1 : -1;
    if (a->lacks_sources != b->lacks_sources)
        return a->lacks_sources - b->lacks_sources;
    return (a->path_at > b->path_at) - (a->path_at < b->path_at);
}

static void sort_index(ush_buffer *index) {
    if (index->size)
        qsort(index->data, row_count(index), sizeof(index_row), compare_rows);
}

static size_t first_row(const ush_buffer *index, uint64_t key) {
    size_t low = 0;
    for (size_t high = row_count(index); low < high;) {
        size_t middle = low + (high - low) / 2;
        if (rows_of(index)[middle].key < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

bool debug_folder_add(debug_folder *folder, const char *path) {
    index_row row = {name_key(path), false, folder->paths.size};
    return append_bytes(&folder->paths, path, strlen(path) + 1) &&
           append_bytes(&folder->by_name, &row, sizeof row);
}

void debug_folder_finish(debug_folder *folder) {
    sort_index(&folder->by_name);
}

void debug_folder_free(debug_folder *folder) {
    ush_buffer_free(&folder->paths);
    ush_buffer_free(&folder->by_name);
    ush_buffer_free(&folder->by_code);
    ush_buffer_free(&folder->by_size);
}

/* NULL if the bytes are no shader, PDB or reflection file. */
static ush_shader *open_quietly(ush_context *quiet, const ush_buffer *bytes) {
    ush_shader *file;
    ush_open(quiet, bytes->data, bytes->size, &file, NULL);
    return file;
}

static bool index_code(debug_folder *folder, ush_context *quiet) {
    ush_buffer bytes = {0};
    bool has_room = true;
    folder->by_code.size = folder->by_size.size = 0;
    for (size_t i = 0; i < row_count(&folder->by_name) && has_room; i++) {
        index_row row = rows_of(&folder->by_name)[i];
        ush_error error;
        if (folder->reader.read(folder->reader.user, folder->paths.data + row.path_at, &bytes, &error))
            continue;
        ush_shader *file = open_quietly(quiet, &bytes);
        row.key = code_key(file);
        row.lacks_sources = !has_sources(file);
        if (has_reflection(file) && row.key)
            has_room = append_bytes(&folder->by_code, &row, sizeof row);
        uint32_t code_size;
        has_room &= ush_pdb_code_size(quiet, file, &code_size, NULL) != USH_ERROR_MEMORY;
        row = (index_row){code_size, false, row.path_at};
        if (row.key && has_room)
            has_room = append_bytes(&folder->by_size, &row, sizeof row);
        ush_close(file);
    }
    ush_buffer_free(&bytes);
    sort_index(&folder->by_code);
    sort_index(&folder->by_size);
    return has_room;
}

/* ---- Searching ---- */

/* How far a candidate must be tied to the shader. */
typedef enum evidence { SAME_HASH_WITH_SOURCES, ANY_THAT_FITS, ONLY_ONE_THAT_FITS } evidence;

typedef struct search {
    debug_folder *folder;
    ush_context *quiet;
    const ush_shader *shader;
    const char *shader_path;
    ush_buffer candidate, found;
    const char *found_path;
    ush_error refusal; /* Of the last candidate that did not fit. */
    bool is_ambiguous, is_guess, found_lacks_sources, lacks_memory;
} search;

static bool is_pdb_of_shader(const search *self) {
    ush_shader *file = open_quietly(self->quiet, &self->candidate);
    ush_part part;
    bool matches = ush_shader_debug_hash(file) && code_key(file) == code_key(self->shader) &&
                   FIND_ANY_PART(file, &part, "ILDB", "SRCI", "PDBI");
    ush_close(file);
    return matches;
}

/* It is tried on a second handle, so that the shader gets only the file that is chosen in the end. */
static bool fits(search *self, const char *path) {
    ush_shader *twin;
    ush_error error;
    if (!ush_open(self->quiet, ush_shader_data(self->shader), ush_shader_size(self->shader), &twin, &error))
        ush_join_debug_file(self->quiet, twin, self->candidate.data, self->candidate.size, &error);
    ush_close(twin);
    /* A stripped shader or a source file may share the name, and is no debug file at all. */
    if (error.status && error.status != USH_ERROR_NOT_FOUND &&
        (error.status == USH_ERROR_INCONSISTENT || !self->refusal.status))
        format_error(&self->refusal, error.status, "%s: %s", without_folders(path), error.message);
    return !error.status;
}

static void try_rows(search *self, const ush_buffer *index, uint64_t key, evidence needed) {
    for (size_t i = first_row(index, key); i < row_count(index) && rows_of(index)[i].key == key; i++) {
        const char *path = self->folder->paths.data + rows_of(index)[i].path_at;
        ush_error error;
        if (self->found_path && needed != ONLY_ONE_THAT_FITS)
            return;
        if (is_named_for_another_build(self->shader, path))
            continue;
        if (self->folder->reader.read(self->folder->reader.user, path, &self->candidate, &error)) {
            self->refusal = error;
        } else if (needed == SAME_HASH_WITH_SOURCES ? is_pdb_of_shader(self) : fits(self, path)) {
            ush_buffer last = self->found;
            self->is_ambiguous |=
                self->found_path && (last.size != self->candidate.size ||
                                     memcmp(last.data, self->candidate.data, last.size) != 0);
            self->found = self->candidate;
            self->candidate = last;
            self->found_path = path;
            self->found_lacks_sources = rows_of(index)[i].lacks_sources;
        }
    }
}

static void try_names(search *self, evidence needed) {
    const char *name = ush_shader_debug_name(self->shader);
    const uint8_t *hash = ush_shader_debug_hash(self->shader);
    if (name)
        try_rows(self, &self->folder->by_name, name_key(name), needed);
    if (hash && !self->found_path)
        try_rows(self, &self->folder->by_name, hash_name_key(hash), needed);
}

/* fxc's PDBs have no hash, so a name goes first: the debug name, or else that of the shader's own file. */
static void try_fxc_pdbs(search *self) {
    const debug_folder *folder = self->folder;
    const char *name = ush_shader_debug_name(self->shader);
    uint64_t key = name_key(name ? name : self->shader_path);
    ush_part code;
    if (!FIND_ANY_PART(self->shader, &code, "SHEX", "SHDR"))
        return;
    ush_buffer named = {0};
    const index_row *rows = rows_of(&folder->by_size);
    for (size_t i = first_row(&folder->by_size, code.size);
         i < row_count(&folder->by_size) && rows[i].key == code.size; i++)
        if (name_key(folder->paths.data + rows[i].path_at) == key)
            self->lacks_memory |= !append_bytes(&named, &rows[i], sizeof *rows);
    try_rows(self, &named, code.size, ONLY_ONE_THAT_FITS);
    ush_buffer_free(&named);
    /* A size that is shared by chance is no reason to complain of the file. */
    ush_error refusal = self->refusal;
    if (self->found_path)
        return;
    try_rows(self, &folder->by_size, code.size, ONLY_ONE_THAT_FITS);
    self->refusal = refusal;
    self->is_guess = true;
}

static void search_folder(search *self) {
    debug_folder *folder = self->folder;
    try_names(self, SAME_HASH_WITH_SOURCES);
    if (self->found_path)
        return;
    if (folder->set_locked)
        folder->set_locked(folder->lock, true);
    if (!folder->has_by_code)
        folder->has_by_code = index_code(folder, self->quiet);
    self->lacks_memory = !folder->has_by_code;
    if (folder->set_locked)
        folder->set_locked(folder->lock, false);
    if (self->lacks_memory)
        return;
    try_rows(self, &folder->by_code, code_key(self->shader), ANY_THAT_FITS);
    /* Such a file adds nothing. It may be the shader itself, beside its PDB. */
    if (ush_shader_format(self->shader) == USH_FORMAT_DXBC && self->found_lacks_sources &&
        has_reflection(self->shader))
        self->found_path = NULL;
    if (!self->found_path)
        try_names(self, ONLY_ONE_THAT_FITS);
    if (!self->found_path && !has_sources(self->shader))
        try_fxc_pdbs(self);
}

ush_status join_named_file(ush_context *context, ush_shader *shader, const char *path, const void *data,
                           size_t size, ush_error *error) {
    if (path && is_named_for_another_build(shader, path))
        return set_error(error, USH_ERROR_INCONSISTENT,
                         "the debug file belongs to another shader: it is named after another hash");
    return ush_join_debug_file(context, shader, data, size, error) ? error->status
                                                                   : set_error(error, USH_OK, "");
}

ush_status join_from_folder(debug_folder *folder, ush_context *context, const char *path, ush_shader *shader,
                            ush_error *error) {
    /* For a format with no debug files, the library's refusal says so. */
    if (!container_of(shader).data)
        return join_named_file(context, shader, NULL, NULL, 0, error);
    search self = {.folder = folder, .shader = shader, .shader_path = path ? path : ""};
    self.quiet = folder->create_quiet_context ? folder->create_quiet_context() : NULL;
    search_folder(&self);
    ush_status status = set_error(error, USH_OK, "");
    if (self.lacks_memory) {
        status = lack_memory(error);
    } else if (self.is_ambiguous) {
        status = set_error(error, USH_ERROR_ARGUMENT,
                           "several different files in the debug folder fit this shader; give one of them in "
                           "place of the folder");
    } else if (self.found_path) {
        status = join_named_file(context, shader, NULL, self.found.data, self.found.size, error);
        if (!status && self.is_guess)
            format_error(error, USH_OK,
                         "no PDB is named after it, so its lines come from the only one that fits: %s",
                         without_folders(self.found_path));
    } else if (self.refusal.status == USH_ERROR_INCONSISTENT || !has_reflection(shader)) {
        status = format_error(error, USH_ERROR_NOT_FOUND, "the debug folder has no file for this shader%s%s",
                              self.refusal.status ? "; " : "", self.refusal.message);
    }
    ush_buffer_free(&self.candidate);
    ush_buffer_free(&self.found);
    ush_context_free(self.quiet);
    return status;
}
