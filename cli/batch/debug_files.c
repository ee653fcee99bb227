/* A shader's debug name is only ever compared with the names that the folder has. It is never opened. */
#include "batch/debug_files.h"

#include "batch/walk.h"
#include "io/input.h"
#include "io/message.h"
#include "io/path.h"
#include "io/print.h"
#include "io/tally.h"
#include "options/limit.h"
#include "platform/thread.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <unshade/wrappers.h>

enum { HASH_SIZE = 16 };

typedef struct index_row {
    uint64_t key;
    bool lacks_sources; /* Those with sources come first. */
    size_t path_at;     /* In `paths`. */
} index_row;

typedef struct file_index {
    index_row *rows;
    size_t count;
} file_index;

struct debug_files {
    const char *only_path;
    input only_file;
    monitor *lock;    /* NULL unless it is a folder. It guards the making of `by_code`. */
    ush_buffer paths; /* Each ends in NUL. */
    /* The others need every file to be read, so they are made only when a name does not find one. The last
     * has fxc's PDBs, by the size of their code. */
    file_index by_name, by_code, by_size;
};

/* ---- Keys ---- */

/* Folders, letter case and the suffix do not count, so that "C:\out\Sky.pdb" finds "sky.refl". */
static uint64_t name_key(const char *path) {
    const char *name = without_folders(path), *dot = strrchr(name, '.');
    size_t length = dot ? (size_t)(dot - name) : strlen(name);
    char *lower = copy_bytes(name, length + 1);
    for (size_t i = 0; i < length; i++)
        lower[i] = (char)tolower((unsigned char)lower[i]);
    uint64_t key = hash_bytes(lower, length);
    free(lower);
    return key;
}

static uint64_t hash_name_key(const uint8_t *hash) {
    ush_buffer name = {0};
    for (size_t i = 0; i < HASH_SIZE; i++)
        put_format(&name, "%02x", hash[i]);
    uint64_t key = name_key(name.data);
    ush_buffer_free(&name);
    return key;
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

static void add_row(file_index *index, index_row row) {
    /* The room doubles each time that the count reaches a power of two. */
    if (!index->rows || !(index->count & (index->count - 1)))
        index->rows = resize(index->rows, index->count ? index->count * 2 : 1, sizeof row);
    index->rows[index->count++] = row;
}

static int compare_rows(const void *left, const void *right) {
    const index_row *a = left, *b = right;
    if (a->key != b->key)
        return a->key > b->key ? 1 : -1;
    if (a->lacks_sources != b->lacks_sources)
        return a->lacks_sources - b->lacks_sources;
    return (a->path_at > b->path_at) - (a->path_at < b->path_at);
}

/* Afterwards `rows` is not NULL, even if there are none. */
static void finish_index(file_index *index) {
    index->rows = resize(index->rows, index->count + 1, sizeof(index_row));
    qsort(index->rows, index->count, sizeof(index_row), compare_rows);
}

static size_t first_row(const file_index *index, uint64_t key) {
    size_t low = 0;
    for (size_t high = index->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (index->rows[middle].key < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void index_names(debug_files *files, const char *folder) {
    walk entries = {.listed = {.operands = &folder, .operands_left = 1}};
    walk_item item = {0};
    while (walk_next(&entries, &item)) {
        if (item.has_problem) {
            item.problem.status = USH_OK;
            report(item.path.data, &item.problem);
            continue;
        }
        add_row(&files->by_name, (index_row){name_key(item.path.data), false, files->paths.size});
        put_bytes(&files->paths, item.path.data, item.path.size + 1);
    }
    ush_buffer_free(&item.path);
    walk_free(&entries);
    finish_index(&files->by_name);
}

/* NULL if the bytes are no shader, PDB or reflection file. */
static ush_shader *open_quietly(ush_context *quiet, const input *bytes) {
    ush_shader *file;
    ush_open(quiet, bytes->data, bytes->size, &file, NULL);
    return file;
}

static void index_code(debug_files *files, ush_context *quiet) {
    input bytes = {0};
    for (size_t i = 0; i < files->by_name.count; i++) {
        size_t path_at = files->by_name.rows[i].path_at;
        ush_error error;
        ush_shader *file =
            input_read(&bytes, files->paths.data + path_at, &error) ? NULL : open_quietly(quiet, &bytes);
        if (has_reflection(file) && code_key(file))
            add_row(&files->by_code, (index_row){code_key(file), !has_sources(file), path_at});
        uint32_t code_size = ush_pdb_code_size(quiet, file);
        if (code_size)
            add_row(&files->by_size, (index_row){code_size, false, path_at});
        ush_close(file);
    }
    input_free(&bytes);
    finish_index(&files->by_code);
    finish_index(&files->by_size);
}

debug_files *debug_files_open(const char *path) {
    debug_files *files = allocate_zeroed(1, sizeof *files);
    ush_error error;
    files->only_path = path;
    if (is_folder(path)) {
        files->lock = monitor_create();
        index_names(files, path);
    } else if (input_read(&files->only_file, path, &error)) {
        report(path, &error);
        debug_files_free(files);
        return NULL;
    }
    return files;
}

void debug_files_free(debug_files *files) {
    if (!files)
        return;
    if (files->lock)
        monitor_free(files->lock);
    input_free(&files->only_file);
    ush_buffer_free(&files->paths);
    free(files->by_name.rows);
    free(files->by_code.rows);
    free(files->by_size.rows);
    free(files);
}

/* ---- Searching ---- */

/* How far a candidate must be tied to the shader. */
typedef enum evidence { SAME_HASH_WITH_SOURCES, ANY_THAT_FITS, ONLY_ONE_THAT_FITS } evidence;

typedef struct search {
    debug_files *files;
    ush_context *quiet;
    const ush_shader *shader;
    const char *shader_path;
    input candidate, found;
    const char *found_path;
    ush_error refusal; /* Of the last candidate that did not fit. */
    bool is_ambiguous, found_lacks_sources;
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
        (error.status == USH_ERROR_INCONSISTENT || !self->refusal.status)) {
        ush_buffer words = {0};
        put_escaped(&words, without_folders(path));
        put_format(&words, ": %s", error.message);
        set_error(&self->refusal, error.status, words.data);
        ush_buffer_free(&words);
    }
    return !error.status;
}

static void try_rows(search *self, const file_index *index, uint64_t key, evidence needed) {
    for (size_t i = first_row(index, key); i < index->count && index->rows[i].key == key; i++) {
        const char *path = self->files->paths.data + index->rows[i].path_at;
        ush_error error;
        if (self->found_path && needed != ONLY_ONE_THAT_FITS)
            return;
        if (is_named_for_another_build(self->shader, path))
            continue;
        if (input_read(&self->candidate, path, &error)) {
            self->refusal = error;
        } else if (needed == SAME_HASH_WITH_SOURCES ? is_pdb_of_shader(self) : fits(self, path)) {
            input last = self->found;
            self->is_ambiguous |=
                self->found_path && (last.size != self->candidate.size ||
                                     memcmp(last.data, self->candidate.data, last.size) != 0);
            self->found = self->candidate;
            self->candidate = last;
            self->found_path = path;
            self->found_lacks_sources = index->rows[i].lacks_sources;
        }
    }
}

static void try_names(search *self, evidence needed) {
    const char *name = ush_shader_debug_name(self->shader);
    const uint8_t *hash = ush_shader_debug_hash(self->shader);
    if (name)
        try_rows(self, &self->files->by_name, name_key(name), needed);
    if (hash && !self->found_path)
        try_rows(self, &self->files->by_name, hash_name_key(hash), needed);
}

static void warn_of_guess(const search *self) {
    ush_buffer words = {0};
    put_string(&words, "no PDB is named after it, so its lines come from the only one that fits: ");
    put_escaped(&words, without_folders(self->found_path));
    report_message(self->shader_path, USH_OK, words.data);
    ush_buffer_free(&words);
}

/* fxc's PDBs have no hash, so a name goes first: the debug name, or else that of the shader's own file. */
static void try_fxc_pdbs(search *self) {
    const debug_files *files = self->files;
    const char *name = ush_shader_debug_name(self->shader);
    uint64_t key = name_key(name ? name : self->shader_path);
    ush_part code;
    if (!FIND_ANY_PART(self->shader, &code, "SHEX", "SHDR"))
        return;
    file_index named = {0};
    const index_row *rows = files->by_size.rows;
    for (size_t i = first_row(&files->by_size, code.size);
         i < files->by_size.count && rows[i].key == code.size; i++)
        if (name_key(files->paths.data + rows[i].path_at) == key)
            add_row(&named, rows[i]);
    try_rows(self, &named, code.size, ONLY_ONE_THAT_FITS);
    free(named.rows);
    /* A size that is shared by chance is no reason to complain of the file. */
    ush_error refusal = self->refusal;
    if (self->found_path)
        return;
    try_rows(self, &files->by_size, code.size, ONLY_ONE_THAT_FITS);
    self->refusal = refusal;
    if (self->found_path && !self->is_ambiguous)
        warn_of_guess(self);
}

static void search_folder(search *self) {
    debug_files *files = self->files;
    try_names(self, SAME_HASH_WITH_SOURCES);
    if (self->found_path)
        return;
    monitor_enter(files->lock);
    if (!files->by_code.rows)
        index_code(files, self->quiet);
    monitor_leave(files->lock);
    try_rows(self, &files->by_code, code_key(self->shader), ANY_THAT_FITS);
    /* Such a file adds nothing. It may be the shader itself, beside its PDB. */
    if (ush_shader_format(self->shader) == USH_FORMAT_DXBC && self->found_lacks_sources &&
        has_reflection(self->shader))
        self->found_path = NULL;
    if (!self->found_path)
        try_names(self, ONLY_ONE_THAT_FITS);
    if (!self->found_path && !has_sources(self->shader))
        try_fxc_pdbs(self);
}

static ush_status join_from_folder(debug_files *files, ush_context *context, const char *path,
                                   ush_shader *shader, ush_error *error) {
    search self = {
        .files = files, .quiet = create_context(NULL, NULL), .shader = shader, .shader_path = path};
    search_folder(&self);
    ush_status status = USH_OK;
    if (self.is_ambiguous) {
        status = set_error(
            error, USH_ERROR_ARGUMENT,
            "several different files in the debug folder fit this shader; give one of them to --debug");
    } else if (self.found_path) {
        status = ush_join_debug_file(context, shader, self.found.data, self.found.size, error);
    } else if (self.refusal.status == USH_ERROR_INCONSISTENT || !has_reflection(shader)) {
        ush_buffer words = {0};
        put_string(&words, "the debug folder has no file for this shader");
        if (self.refusal.status)
            put_format(&words, "; %s", self.refusal.message);
        status = set_error(error, USH_ERROR_NOT_FOUND, words.data);
        ush_buffer_free(&words);
    }
    input_free(&self.candidate);
    input_free(&self.found);
    ush_context_free(self.quiet);
    return status;
}

ush_status join_debug_file(const command_line *options, ush_context *context, const char *path,
                           ush_shader **shader, ush_error *error) {
    debug_files *files = options->debug_files;
    ush_status status;
    if (!files)
        return USH_OK;
    /* For a format with no debug files, the library's refusal says so. */
    if (files->lock && container_of(*shader).data)
        status = join_from_folder(files, context, path, *shader, error);
    else if (is_named_for_another_build(*shader, files->only_path))
        status = set_error(error, USH_ERROR_INCONSISTENT,
                           "the debug file belongs to another shader: it is named after another hash");
    else
        status = ush_join_debug_file(context, *shader, files->only_file.data, files->only_file.size, error);
    if (status) {
        ush_close(*shader);
        *shader = NULL;
    }
    return status;
}
