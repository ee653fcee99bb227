#include "commands/source.h"

#include "batch/batch.h"
#include "io/folder.h"
#include "io/members.h"
#include "io/message.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

static const char one_input_only[] = "-o takes one shader, since the files of several would mix";

static bool inflate_with_zlib(void *user, const void *packed, size_t packed_size, void *bytes, size_t size) {
    (void)user;
    uLongf given = (uLongf)size;
    return uncompress(bytes, &given, packed, (uLong)packed_size) == Z_OK && given == size;
}

const ush_sources_options sources_options = {.size = sizeof sources_options, .inflate = inflate_with_zlib};

static ush_status write_lines(folder *out, const char *name, const char *const *lines, uint32_t count,
                              ush_error *error) {
    ush_buffer text = {0};
    for (uint32_t i = 0; i < count; i++) {
        put_escaped(&text, lines[i]);
        put_string(&text, "\n");
    }
    ush_status status = folder_write(out, name, text.data, text.size, error);
    ush_buffer_free(&text);
    return status;
}

/* The two lists go first, so that their names are always the same. With no `paths`, this only
 * finds out whether a file would be lost. */
static ush_status write_files(const file_task *task, const char *root, const ush_sources *sources,
                              char **paths, ush_error *error) {
    folder out;
    ush_status status = folder_open(&out, root, task->file, error);
    out.is_dry_run = !paths;
    if (!status)
        status = write_lines(&out, "arguments.txt", sources->arguments, sources->argument_count, error);
    if (!status)
        status = write_lines(&out, "defines.txt", sources->defines, sources->define_count, error);
    for (uint32_t i = 0; i < sources->file_count && !status; i++) {
        const ush_source_file *file = sources->files[i];
        status = folder_write(&out, file->name, file->text, file->size, error);
        if (paths)
            paths[i] = copy_bytes(out.path.data, out.path.size + 1);
    }
    folder_close(&out);
    return status;
}

static ush_status write_sources(const file_task *task, const char *root, const ush_sources *sources,
                                char **paths, ush_error *error) {
    if (task->is_one_of_several)
        return set_error(error, USH_ERROR_ARGUMENT, one_input_only);
    /* The number keeps apart the members whose names differ only in what a path cannot hold. */
    ush_buffer own = {0};
    put_string(&own, root);
    if (task->member_count > 1) {
        put_format(&own, "%s%u-", root[own.size - 1] == '/' ? "" : "/", (unsigned)task->member_number);
        put_member_for_path(&own, task->present.member);
    }
    ush_status status =
        task->options->switches & SWITCH_FORCE ? USH_OK : write_files(task, own.data, sources, NULL, error);
    if (!status)
        status = write_files(task, own.data, sources, paths, error);
    ush_buffer_free(&own);
    return status;
}

static ush_status extract(file_task *task, ush_error *error) {
    const char *root = task->user;
    const ush_sources *sources;
    ush_status status = ush_read_sources(task->context, task->shader, &sources_options, &sources, error);
    if (status)
        return status;
    char **paths = allocate_zeroed(sources->file_count, sizeof *paths);
    ush_present_options present = task->present;
    present.saved_paths = (const char *const *)paths;
    if (!sources->file_count && !sources->argument_count)
        status =
            set_error(error, USH_ERROR_NOT_FOUND, ush_missing_source_advice(ush_shader_format(task->shader)));
    else if (root)
        status = write_sources(task, root, sources, paths, error);
    if (!status)
        status = ush_present_sources(task->context, task->shader, sources, &present,
                                     ush_buffer_writer(task->out), error);
    for (uint32_t i = 0; i < sources->file_count; i++)
        free(paths[i]);
    free((void *)paths);
    ush_sources_free(sources);
    return status;
}

static int run(const command_line *options) {
    /* Here -o is a folder for the files, and the batch's own output is the list of them. */
    const char *root = options->output_path;
    command_line listing = *options;
    listing.output_path = NULL;
    if (root && strcmp(root, "-") == 0)
        return usage_error(options->command, "-o takes a folder, not '%s'", root);
    if (root &&
        (options->file_count > 1 || options->list_path || path_kind(options->files[0]) == FILE_FOLDER))
        return usage_error(options->command, one_input_only, NULL);
    return run_batch(&listing,
                     &(batch_steps){.process = extract, .separates_files = true, .user = (void *)root});
}

static const option_row source_options[] = {
    {"output", 'o', "DIR", "Write the files, arguments.txt and defines.txt into DIR",
     SETS(set_text, output_path)},
    {"force", 0, NULL, "Replace files in DIR that hold something else", SETS_FLAG(switches, SWITCH_FORCE)},
    {0},
};

static const example examples[] = {
    {"List the files, defines and arguments", "source shader.pdb"},
    {"Write them into a folder", "source shader.pdb -o src"},
    {0},
};

const command source_command = {
    .name = "source",
    .operands = "FILE|FOLDER...",
    .summary = "List or write out the source files embedded in a shader or PDB",
    .description = "Lists the embedded source files, the defines and the compiler's arguments.\n"
                   "With -o it writes them out. Whatever their names, all stay inside DIR.",
    .examples = examples,
    .option_groups = (const option_row *const[]){source_options, json_options, name_list_options,
                                                 batch_options, debug_options, array_options, color_options,
                                                 limit_options, help_options, NULL},
    .reads_any_wrapper = true,
    .run = run,
};
