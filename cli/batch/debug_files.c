#include "batch/debug_files.h"

#include "batch/walk.h"
#include "common/debug_folder.h"
#include "io/input.h"
#include "io/message.h"
#include "io/print.h"
#include "options/limit.h"
#include "platform/thread.h"

#include <stdlib.h>

struct debug_files {
    input only_file;
    debug_folder folder; /* It has no lock unless a folder was given. */
};

static ush_context *create_quiet_context(void) {
    return create_context(NULL, NULL);
}

static void set_locked(void *lock, bool is_locked) {
    (is_locked ? monitor_enter : monitor_leave)(lock);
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
        if (!debug_folder_add(&files->folder, item.path.data))
            run_out_of_memory();
    }
    ush_buffer_free(&item.path);
    walk_free(&entries);
    debug_folder_finish(&files->folder);
}

debug_files *debug_files_open(const char *path) {
    debug_files *files = allocate_zeroed(1, sizeof *files);
    ush_error error;
    if (is_folder(path)) {
        files->folder = (debug_folder){.reader = regular_files,
                                       .create_quiet_context = create_quiet_context,
                                       .set_locked = set_locked,
                                       .lock = monitor_create()};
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
    if (files->folder.lock)
        monitor_free(files->folder.lock);
    input_free(&files->only_file);
    debug_folder_free(&files->folder);
    free(files);
}

ush_status join_debug_file(const command_line *options, ush_context *context, const char *path,
                           ush_shader **shader, ush_error *error) {
    debug_files *files = options->debug_files;
    ush_status status;
    if (!files)
        return USH_OK;
    if (files->folder.lock)
        status = join_from_folder(&files->folder, context, path, *shader, error);
    else
        status = join_named_file(context, *shader, options->debug_path, files->only_file.data,
                                 files->only_file.size, error);
    if (status) {
        ush_close(*shader);
        *shader = NULL;
    } else if (error->message[0]) {
        report(path, error);
    }
    return status;
}
