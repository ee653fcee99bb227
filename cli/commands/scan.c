#include "batch/progress.h"
#include "batch/walk.h"
#include "io/message.h"
#include "io/output.h"
#include "io/path.h"
#include "io/print.h"
#include "io/unpack.h"
#include "options/command.h"
#include "options/limit.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

enum { LONGEST_STEM = 100 };

typedef struct scan_state {
    const command_line *options;
    const char *file;
    size_t file_index;
    bool has_several_files;
    ush_context *context;
    ush_present_options present;
    output out;
    search finder;
    unpacker streams[USH_SCAN_MAX_STREAM_DEPTH]; /* One for each level that holds a stream. */
    ush_buffer line, path;
    bool has_failed;
} scan_state;

static void fail(scan_state *scan, const char *file, const ush_error *error) {
    output_flush(&scan->out);
    report(file, error);
    scan->has_failed |= error->status != USH_OK;
}

static void take_problem(void *user, const ush_error *problem) {
    scan_state *scan = user;
    fail(scan, scan->file, problem);
}

static void fail_in_system(scan_state *scan, const char *file, const char *action, int problem) {
    ush_error error;
    set_system_error(&error, action, problem);
    fail(scan, file, &error);
}

/* The input's own name, in characters that every file system and shell takes. */
static void put_safe_file_name(ush_buffer *out, const char *file) {
    const char *name = strcmp(file, "-") == 0 ? "stdin" : without_folders(file);
    for (size_t i = 0; name[i] && i < LONGEST_STEM; i++)
        put_bytes(out, isalnum((unsigned char)name[i]) ? &name[i] : "_", 1);
}

/* The input's number and the offset make the name unique in this run. A count is added if that file exists.
 */
static void choose_path(scan_state *scan, const ush_find *find, const char *name) {
    const char *folder = scan->options->output_path;
    const char *extension = ush_format_traits_of(find->format)->file_suffix;
    unsigned attempt = 1;
    do {
        scan->path.size = 0;
        put_format(&scan->path, "%s%s", folder, folder[strlen(folder) - 1] == '/' ? "" : "/");
        if (scan->has_several_files)
            put_format(&scan->path, "%zu-", scan->file_index + 1);
        put_safe_file_name(&scan->path, scan->file);
        for (const char *step = name; step && strchr(step, '/'); step = strchr(step, '/') + 1)
            put_format(&scan->path, "-%.*s", (int)strcspn(step + 2, "/"), step + 2);
        put_format(&scan->path, "-%08" PRIx64, find->offset);
        if (attempt++ > 1)
            put_format(&scan->path, "-%u", attempt - 1);
        put_format(&scan->path, ".%s", extension);
    } while (path_kind(scan->path.data) != FILE_UNKNOWN || system_is_link(scan->path.data));
}

/* SMOL-V is saved as the SPIR-V that it decodes to. False if the scan cannot go on. */
static bool save_find(scan_state *scan, const ush_find *find, const char *name, bool is_encoded) {
    ush_shader *decoded = NULL;
    ush_error error;
    output file;
    scan->path.size = 0;
    if (is_encoded && ush_open(scan->context, find->data, find->size, &decoded, &error)) {
        error.offset = name ? scan->finder.levels[0].stream_offset : find->offset;
        fail(scan, scan->file, &error);
        return true;
    }
    choose_path(scan, find, name);
    bool is_saved = output_save(&file, scan->path.data, decoded ? ush_shader_data(decoded) : find->data,
                                decoded ? ush_shader_size(decoded) : find->size);
    ush_close(decoded);
    return is_saved;
}

static bool report_find(void *user, const ush_find *find, const char *name, const ush_packing *packings) {
    scan_state *scan = user;
    bool is_encoded = false;
    for (const ush_packing *each = packings; *each; each++)
        is_encoded = *each == USH_PACKING_SMOLV;
    if (scan->options->output_path && !save_find(scan, find, name, is_encoded))
        return false;
    const char *saved_path = scan->path.size ? scan->path.data : NULL;
    ush_present_options present = scan->present;
    present.file = scan->file;
    present.member = name;
    present.packings = packings;
    present.saved_paths = &saved_path;
    scan->line.size = 0;
    ush_error error;
    if (!ush_present_find(scan->context, find, &present, ush_buffer_writer(&scan->line), &error))
        return output_write(&scan->out, scan->line.data, scan->line.size);
    fail(scan, scan->file, &error);
    return true;
}

static unpack_result unpack(void *user, search_level *level, const void *packed, size_t size,
                            ush_writer out) {
    scan_state *scan = user;
    unpacker *stream = &scan->streams[level - scan->finder.levels];
    if (!level->has_fed_stream)
        unpacker_start(stream, level->packing);
    return unpacker_feed(stream, packed, size, out, &level->stream_used);
}

/* The file is read through a window, never mapped: that serves pipes too, and a file that shrinks under a
 * mapping ends the program with a signal. */
static int read_some(void *file, void *bytes, size_t size, size_t *count) {
    return system_read(*(const int *)file, bytes, size, count);
}

static void scan_file(scan_state *scan, bool is_in_folder) {
    const char *path = scan->file;
    int file = STANDARD_INPUT;
    int problem = strcmp(path, "-") == 0 ? 0 : system_open(path, false, &file);
    if (problem) {
        fail_in_system(scan, path, "open", problem);
        return;
    }
    file_facts before, after;
    system_file_facts(file, &before);
    /* A folder may hold this run's output. */
    if (!is_in_folder || !is_same_file(&before, &scan->out.written))
        problem = search_file(&scan->finder, read_some, &file);
    if (scan->finder.lacks_memory)
        run_out_of_memory();
    system_file_facts(file, &after);
    if (problem) {
        fail_in_system(scan, path, "read", problem);
    } else if (before.kind == FILE_REGULAR && after.size < before.size) {
        ush_error error;
        set_error(&error, USH_ERROR_MALFORMED, "the file shrank while it was being read");
        fail(scan, path, &error);
    }
    if (file != STANDARD_INPUT)
        system_close(file);
}

static void scan_files(scan_state *scan) {
    const command_line *options = scan->options;
    walk files = {0};
    if (!name_list_open(&files.listed, options)) {
        scan->has_failed = true;
        return;
    }
    if (options->output_path)
        system_path_facts(options->output_path, &files.output_folder);
    scan->has_several_files = options->list_path || options->file_count > 1 || is_folder(options->files[0]);
    walk_item item = {0};
    progress counts;
    progress_begin(&counts, scan->out.is_terminal || scan->out.written.kind == FILE_REGULAR);
    for (; !scan->finder.has_stopped && walk_next(&files, &item); scan->file_index++) {
        scan->file = item.path.data;
        scan->has_failed = false;
        /* A pipe or a device in a folder is passed over. */
        if (!item.has_problem)
            scan_file(scan, item.is_in_folder);
        else if (item.problem.status != USH_ERROR_FORMAT)
            fail(scan, scan->file, &item.problem);
        progress_count(&counts, scan->has_failed);
    }
    output_flush(&scan->out);
    scan->has_failed = !name_list_close(&files.listed) || counts.refused_count;
    if (!scan->finder.find_count && counts.file_count > counts.refused_count)
        report_message(options->file_count == 1 && !options->list_path ? options->files[0] : "scan", USH_OK,
                       "no shaders found");
    progress_end(&counts, !scan->finder.has_stopped);
    walk_free(&files);
    ush_buffer_free(&item.path);
}

static int run(const command_line *options) {
    if (options->output_path && strcmp(options->output_path, "-") == 0)
        return usage_error(options->command, "-o takes a folder, not '%s'", "-");
    if (options->list_path && standard_input_uses(options) > 1)
        return usage_error(options->command, "standard input can be read only once", NULL);
    scan_state scan = {.options = options,
                       .finder = {.take_find = report_find,
                                  .take_problem = take_problem,
                                  .unpack = unpack,
                                  .user = &scan,
                                  .max_input = current_limits()->max_input}};
    if (!output_open(&scan.out, NULL))
        return STATUS_FAILED;
    scan.present = present_options(options, scan.out.is_terminal);
    scan.context = create_context(NULL, NULL);
    int problem = options->output_path ? make_folders(options->output_path) : 0;
    if (problem)
        fail_in_system(&scan, options->output_path, "create", problem);
    else
        scan_files(&scan);
    ush_context_free(scan.context);
    search_free(&scan.finder);
    for (size_t i = 0; i < COUNT_OF(scan.streams); i++)
        unpacker_free(&scan.streams[i]);
    ush_buffer_free(&scan.line);
    ush_buffer_free(&scan.path);
    return output_close(&scan.out, true) && !scan.has_failed && !scan.finder.has_stopped ? STATUS_DONE
                                                                                         : STATUS_FAILED;
}

static const example examples[] = {
    {"List the shaders in an archive", "scan game.pak"},
    {"Write each of them to a file", "scan game.pak -o found"},
    {"Search every file in a folder", "scan shaders"},
    {0},
};

const command scan_command = {
    .name = "scan",
    .operands = "FILE|FOLDER...",
    .summary = "Find the shaders inside any file, and write them out",
    .description = "Finds each shader in an archive, an executable, a cache or an effect, and prints its\n"
                   "offset, size, format and kind. It looks inside zstd, gzip and zlib streams. With -o, it\n"
                   "writes each to a file, and SMOL-V as SPIR-V.",
    .examples = examples,
    .option_groups = (const option_row *const[]){folder_options, name_list_options, json_options,
                                                 limit_options, help_options, NULL},
    /* The input limit bounds one shader that is found, and the memory limit bounds describing it. */
    .default_limits = {.max_input = 64 << 20, .max_memory = 12 << 20},
    .run = run,
};
