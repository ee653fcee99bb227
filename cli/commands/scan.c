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

typedef struct session {
    const request *asked;
    const char *file;
    size_t file_index;
    ush_context *context;
    ush_present_options present;
    output out;
    uint8_t *window;
    size_t capacity;
    ush_buffer line, path;
    bool has_failed, must_stop;
} session;

static void fail(session *self, const char *file, const ush_error *error) {
    output_flush(&self->out);
    report(file, error);
    self->has_failed = true;
}

static void fail_in_system(session *self, const char *file, const char *action, int problem) {
    ush_error error;
    set_system_error(&error, action, problem);
    fail(self, file, &error);
}

/* The input's own name, in characters that every file system and shell takes. */
static void put_stem(ush_buffer *out, const char *file) {
    const char *name = strcmp(file, "-") == 0 ? "stdin" : without_folders(file);
    for (size_t i = 0; name[i] && i < LONGEST_STEM; i++)
        put_bytes(out, isalnum((unsigned char)name[i]) ? &name[i] : "_", 1);
}

/* The input's number and the offset tell this run's finds apart, and a count steps round what is there. */
static void choose_path(session *self, const ush_find *find) {
    const char *folder = self->asked->output_path;
    const char *extension = ush_format_traits_of(find->format)->file_suffix;
    file_facts facts;
    unsigned attempt = 1;
    do {
        self->path.size = 0;
        put_format(&self->path, "%s%s", folder, folder[strlen(folder) - 1] == '/' ? "" : "/");
        if (self->asked->file_count > 1 || self->asked->list_path)
            put_format(&self->path, "%zu-", self->file_index + 1);
        put_stem(&self->path, self->file);
        put_format(&self->path, "-%08" PRIx64, find->offset);
        if (attempt++ > 1)
            put_format(&self->path, "-%u", attempt - 1);
        put_format(&self->path, ".%s", extension);
    } while (!system_path_facts(self->path.data, &facts) || system_is_link(self->path.data));
}

static bool write_find(session *self, const ush_find *find) {
    output file;
    choose_path(self, find);
    if (!output_open(&file, self->path.data))
        return false;
    output_write(&file, find->data, find->size);
    return output_close(&file, true);
}

static bool take_find(session *self, const ush_find *find) {
    if (self->asked->output_path && !write_find(self, find))
        return false;
    const char *saved_path = self->path.data;
    ush_present_options present = self->present;
    present.file = self->file;
    present.saved_paths = &saved_path;
    self->line.size = 0;
    ush_error error;
    if (!ush_present_find(self->context, find, &present, ush_buffer_writer(&self->line), &error))
        return output_write(&self->out, self->line.data, self->line.size);
    fail(self, self->file, &error);
    return true;
}

/* Takes every find in the window, whose end is at offset `end`. */
static void take_finds(session *self, ush_scanner *scanner, uint64_t end) {
    for (;;) {
        for (ush_find find; !self->must_stop && ush_scan_next(scanner, &find);)
            self->must_stop = !take_find(self, &find);
        if (self->must_stop || end - scanner->position <= current_limits()->max_input)
            return;
        ush_error error;
        refuse_at_limit(&error, "passed over what may be a shader larger than", LIMIT_INPUT);
        error.offset = scanner->position;
        fail(self, self->file, &error);
        ush_scan_skip(scanner);
    }
}

/* Adds to the `*size` bytes in the window, in proportion to them, so that moving them stays linear. */
static int fill(session *self, int file, size_t *size, bool *more_follows) {
    size_t goal = *size + (*size < SMALLEST_READ  ? SMALLEST_READ
                           : *size > LARGEST_READ ? LARGEST_READ
                                                  : *size);
    if (goal > self->capacity) {
        /* At most twice, so that growing never holds two large copies. */
        size_t most = (size_t)current_limits()->max_input + LARGEST_READ;
        self->capacity = goal <= 8 * (size_t)SMALLEST_READ ? 8 * (size_t)SMALLEST_READ : most;
        self->window = resize(self->window, self->capacity, 1);
    }
    int problem = 0;
    for (size_t count; *more_follows && *size < goal; *size += count) {
        problem = system_read(file, self->window + *size, goal - *size, &count);
        *more_follows = count > 0;
    }
    return problem;
}

static int scan_stream(session *self, int file) {
    ush_scanner scanner = {0};
    size_t size = 0;
    int problem = 0;
    for (bool more_follows = true; more_follows && !self->must_stop;) {
        uint64_t start = scanner.position;
        problem = fill(self, file, &size, &more_follows);
        /* After a failed read, nothing shows where the last module ends. */
        ush_scan_feed(&scanner, self->window, size, more_follows || problem);
        take_finds(self, &scanner, start + size);
        size_t used = (size_t)(scanner.position - start);
        size -= used;
        memmove(self->window, self->window + used, size);
    }
    return problem;
}

static void scan_file(session *self) {
    const char *path = self->file;
    int file = STANDARD_INPUT;
    int problem = strcmp(path, "-") == 0 ? 0 : system_open(path, false, &file);
    if (problem) {
        fail_in_system(self, path, "open", problem);
        return;
    }
    file_facts before, after;
    system_file_facts(file, &before);
    problem = scan_stream(self, file);
    system_file_facts(file, &after);
    if (problem) {
        fail_in_system(self, path, "read", problem);
    } else if (before.kind == FILE_REGULAR && after.size < before.size) {
        ush_error error;
        set_error(&error, USH_ERROR_MALFORMED, "the file shrank while it was being read");
        fail(self, path, &error);
    }
    if (file != STANDARD_INPUT)
        system_close(file);
}

static void scan_files(session *self) {
    const request *asked = self->asked;
    name_list names;
    if (!name_list_open(&names, asked->list_path)) {
        self->has_failed = true;
        return;
    }
    ush_buffer listed = {0};
    progress counts;
    progress_begin(&counts, self->out.is_terminal || self->out.written.kind == FILE_REGULAR);
    for (; !self->must_stop && (self->file_index < asked->file_count || name_list_next(&names, &listed));
         self->file_index++) {
        self->file = self->file_index < asked->file_count ? asked->files[self->file_index] : listed.data;
        self->has_failed = false;
        scan_file(self);
        progress_count(&counts, self->has_failed);
    }
    output_flush(&self->out);
    self->has_failed = !name_list_close(&names) || counts.refused_count;
    progress_end(&counts, !self->must_stop);
    ush_buffer_free(&listed);
}

static int run(const request *asked) {
    if (asked->output_path && strcmp(asked->output_path, "-") == 0)
        return usage_error(asked->command, "-o takes a folder, not '%s'", "-");
    if (asked->list_path && standard_input_uses(asked) > 1)
        return usage_error(asked->command, "standard input can be read only once", NULL);
    session self = {.asked = asked};
    if (!output_open(&self.out, NULL))
        return STATUS_FAILED;
    self.present = present_options(asked, self.out.is_terminal);
    self.context = create_context(NULL, NULL);
    int problem = asked->output_path ? make_folders(asked->output_path) : 0;
    if (problem)
        fail_in_system(&self, asked->output_path, "create", problem);
    else
        scan_files(&self);
    ush_context_free(self.context);
    free(self.window);
    ush_buffer_free(&self.line);
    ush_buffer_free(&self.path);
    return output_close(&self.out, true) && !self.has_failed && !self.must_stop ? STATUS_DONE : STATUS_FAILED;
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
    /* The first bounds one find, and the second its description. */
    .default_limits = {.max_input = 64 << 20, .max_memory = 12 << 20},
    .run = run,
};
