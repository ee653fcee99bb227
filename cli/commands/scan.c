/* Files are read through a window, never mapped: that serves pipes too, and a file that shrinks under a
 * mapping ends the program with a signal. */
#include "batch/name_list.h"
#include "batch/progress.h"
#include "io/message.h"
#include "io/output.h"
#include "io/path.h"
#include "io/print.h"
#include "options/command.h"
#include "options/limit.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unshade/scan.h>

enum {
    SMALLEST_READ = 256 << 10, /* It stays in the cache between the read and the search. */
    LARGEST_READ = 16 << 20,
    LONGEST_STEM = 100
};

typedef struct scan_state {
    const command_line *options;
    const char *file;
    size_t file_index;
    ush_context *context;
    ush_present_options present;
    output out;
    uint8_t *window;
    size_t capacity;
    ush_buffer line, path;
    bool has_failed, must_stop;
} scan_state;

static void fail(scan_state *scan, const char *file, const ush_error *error) {
    output_flush(&scan->out);
    report(file, error);
    scan->has_failed = true;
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
static void choose_path(scan_state *scan, const ush_find *find) {
    const char *folder = scan->options->output_path;
    const char *extension = ush_format_traits_of(find->format)->file_suffix;
    unsigned attempt = 1;
    do {
        scan->path.size = 0;
        put_format(&scan->path, "%s%s", folder, folder[strlen(folder) - 1] == '/' ? "" : "/");
        if (scan->options->file_count > 1 || scan->options->list_path)
            put_format(&scan->path, "%zu-", scan->file_index + 1);
        put_safe_file_name(&scan->path, scan->file);
        put_format(&scan->path, "-%08" PRIx64, find->offset);
        if (attempt++ > 1)
            put_format(&scan->path, "-%u", attempt - 1);
        put_format(&scan->path, ".%s", extension);
    } while (path_kind(scan->path.data) != FILE_UNKNOWN || system_is_link(scan->path.data));
}

static bool report_find(scan_state *scan, const ush_find *find) {
    if (scan->options->output_path) {
        output file;
        choose_path(scan, find);
        if (!output_save(&file, scan->path.data, find->data, find->size))
            return false;
    }
    const char *saved_path = scan->path.data;
    ush_present_options present = scan->present;
    present.file = scan->file;
    present.saved_paths = &saved_path;
    scan->line.size = 0;
    ush_error error;
    if (!ush_present_find(scan->context, find, &present, ush_buffer_writer(&scan->line), &error))
        return output_write(&scan->out, scan->line.data, scan->line.size);
    fail(scan, scan->file, &error);
    return true;
}

/* Reports every find in the window, whose end is at offset `end`. */
static void report_finds(scan_state *scan, ush_scanner *scanner, uint64_t end) {
    for (;;) {
        for (ush_find find; !scan->must_stop && ush_scan_next(scanner, &find);)
            scan->must_stop = !report_find(scan, &find);
        if (scan->must_stop || end - scanner->position <= current_limits()->max_input)
            return;
        ush_error error;
        refuse_at_limit(&error, "skipped what may be a shader larger than", LIMIT_INPUT);
        error.offset = scanner->position;
        fail(scan, scan->file, &error);
        ush_scan_skip(scanner);
    }
}

/* Adds to the `*size` bytes in the window, in proportion to them, so that moving them stays linear. */
static int read_more(scan_state *scan, int file, size_t *size, bool *more_follows) {
    size_t goal = *size + (*size < SMALLEST_READ  ? SMALLEST_READ
                           : *size > LARGEST_READ ? LARGEST_READ
                                                  : *size);
    if (goal > scan->capacity) {
        /* The window grows at most twice, so that growing never holds two large copies. */
        size_t most = (size_t)current_limits()->max_input + LARGEST_READ;
        scan->capacity = goal <= 8 * (size_t)SMALLEST_READ ? 8 * (size_t)SMALLEST_READ : most;
        scan->window = resize(scan->window, scan->capacity, 1);
    }
    int problem = 0;
    for (size_t count; *more_follows && *size < goal; *size += count) {
        problem = system_read(file, scan->window + *size, goal - *size, &count);
        *more_follows = count > 0;
    }
    return problem;
}

static int scan_stream(scan_state *scan, int file) {
    ush_scanner scanner = {0};
    size_t size = 0;
    int problem = 0;
    for (bool more_follows = true; more_follows && !scan->must_stop;) {
        uint64_t start = scanner.position;
        problem = read_more(scan, file, &size, &more_follows);
        /* After a failed read, nothing shows where the last module ends. */
        ush_scan_feed(&scanner, scan->window, size, more_follows || problem);
        report_finds(scan, &scanner, start + size);
        size_t used = (size_t)(scanner.position - start);
        size -= used;
        memmove(scan->window, scan->window + used, size);
    }
    return problem;
}

static void scan_file(scan_state *scan) {
    const char *path = scan->file;
    int file = STANDARD_INPUT;
    int problem = strcmp(path, "-") == 0 ? 0 : system_open(path, false, &file);
    if (problem) {
        fail_in_system(scan, path, "open", problem);
        return;
    }
    file_facts before, after;
    system_file_facts(file, &before);
    problem = scan_stream(scan, file);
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
    name_list names;
    if (!name_list_open(&names, scan->options)) {
        scan->has_failed = true;
        return;
    }
    ush_buffer listed = {0};
    progress counts;
    progress_begin(&counts, scan->out.is_terminal || scan->out.written.kind == FILE_REGULAR);
    for (; !scan->must_stop && name_list_next(&names, &listed); scan->file_index++) {
        scan->file = listed.data;
        scan->has_failed = false;
        scan_file(scan);
        progress_count(&counts, scan->has_failed);
    }
    output_flush(&scan->out);
    scan->has_failed = !name_list_close(&names) || counts.refused_count;
    progress_end(&counts, !scan->must_stop);
    ush_buffer_free(&listed);
}

static int run(const command_line *options) {
    if (options->output_path && strcmp(options->output_path, "-") == 0)
        return usage_error(options->command, "-o takes a folder, not '%s'", "-");
    if (options->list_path && standard_input_uses(options) > 1)
        return usage_error(options->command, "standard input can be read only once", NULL);
    scan_state scan = {.options = options};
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
    free(scan.window);
    ush_buffer_free(&scan.line);
    ush_buffer_free(&scan.path);
    return output_close(&scan.out, true) && !scan.has_failed && !scan.must_stop ? STATUS_DONE : STATUS_FAILED;
}

static const example examples[] = {
    {"List the shaders in an archive", "scan game.pak"},
    {"Write each of them to a file", "scan game.pak -o found"},
    {0},
};

const command scan_command = {
    .name = "scan",
    .operands = "FILE...",
    .summary = "Find the shaders inside any file, and write them out",
    .description = "Finds each SPIR-V module and DXBC container in an archive, an executable, a cache or an\n"
                   "effect, and prints its offset, size, format and kind. With -o, it writes each to a file.",
    .examples = examples,
    .option_groups = (const option_row *const[]){folder_options, name_list_options, json_options,
                                                 limit_options, help_options, NULL},
    /* The input limit bounds one shader that is found, and the memory limit bounds describing it. */
    .default_limits = {.max_input = 64 << 20, .max_memory = 12 << 20},
    .run = run,
};
