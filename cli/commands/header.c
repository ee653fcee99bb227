#include "batch/shader_set.h"
#include "io/path.h"
#include "io/print.h"

#include <string.h>

/* The file's name without its folder or last suffix, so that blur.vert.spv and blur.frag.spv differ. */
static void put_default_prefix(ush_buffer *out, const char *path) {
    const char *name = without_folders(path);
    const char *suffix = strrchr(name, '.');
    put_bytes(out, name, suffix && suffix != name ? (size_t)(suffix - name) : strlen(name));
    put_bytes(out, "", 1);
}

static int write_header(shader_set *set) {
    const ush_reflection *reflection = set->pipeline.shaders[0];
    const char *file = set->options->files[0];
    ush_buffer prefix = {0};
    put_default_prefix(&prefix, file);
    ush_header_options settings = {sizeof settings,
                                   set->options->prefix ? set->options->prefix : prefix.data};
    ush_error error;
    set->present.file = file;
    ush_status status = ush_present_header(set->context, reflection, &settings, &set->present,
                                           ush_buffer_writer(set->out), &error);
    ush_buffer_free(&prefix);
    return status ? refuse_set(set, &error) : STATUS_DONE;
}

static int run(const command_line *options) {
    if (options->file_count != 1)
        return usage_error(options->command, "header takes one file", NULL);
    return run_on_shader_set(options, write_header);
}

static const option_row header_options[] = {
    {"prefix", 0, "NAME", "Begin every name with NAME (default: the file's name)", SETS(set_text, prefix)},
    {0},
};

static const example examples[] = {
    {"Write structs whose names begin with shader_", "header shader.spv -o shader.h"},
    {"Choose the prefix", "header --prefix lit shader.dxil -o lit.h"},
    {0},
};

const command header_command = {
    .name = "header",
    .operands = "FILE",
    .summary = "Write C structs that match the shader's buffers",
    .description = "Writes a header for C11 and C++11: a struct for each buffer, with explicit\n"
                   "padding and an assertion on each offset and size, and constants for bindings,\n"
                   "specialization ids and workgroup sizes.",
    .examples = examples,
    .option_groups =
        (const option_row *const[]){output_options, header_options, specialize_options, json_options,
                                    array_options, limit_options, help_options, NULL},
    .run = run,
};
