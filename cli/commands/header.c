#include "batch/shader_set.h"
#include "io/path.h"
#include "io/print.h"

#include <stdlib.h>
#include <string.h>

/* The file's name without its folder or last suffix, so that blur.vert.spv and blur.frag.spv differ. */
static char *copy_stem(const char *path) {
    const char *name = without_folders(path);
    const char *suffix = strrchr(name, '.');
    size_t length = suffix && suffix != name ? (size_t)(suffix - name) : strlen(name);
    return memcpy(allocate_zeroed(length + 1, 1), name, length);
}

static ush_status present_header(shader_set *set, const char *const *stems, ush_error *error) {
    ush_header_options settings = {sizeof settings, set->options->prefix, stems};
    ush_writer out = ush_buffer_writer(set->out);
    if (set->pipeline.shader_count > 1)
        return ush_present_shared_header(set->context, &set->pipeline, &settings, &set->present, out, error);
    if (!settings.prefix)
        settings.prefix = stems[0];
    set->present.file = set->files[0];
    set->present.member = set->members[0];
    return ush_present_header(set->context, set->pipeline.shaders[0], &settings, &set->present, out, error);
}

static int write_header(shader_set *set) {
    size_t count = set->pipeline.shader_count;
    char **stems = (char **)allocate_zeroed(count, sizeof *stems);
    for (size_t i = 0; i < count; i++)
        stems[i] = set->members[i] ? copy_bytes(set->members[i], strlen(set->members[i]) + 1)
                                   : copy_stem(set->files[i]);
    ush_error error;
    ush_status status = present_header(set, (const char *const *)stems, &error);
    for (size_t i = 0; i < count; i++)
        free(stems[i]);
    free((void *)stems);
    return status ? refuse_set(set, &error) : STATUS_DONE;
}

static int run(const command_line *options) {
    return run_on_shader_set(options, GROUP_ALL, write_header);
}

static const option_row header_options[] = {
    {"prefix", 0, "NAME", "Begin every name with NAME (default: a lone file's name)", SETS(set_text, prefix)},
    {0},
};

static const example examples[] = {
    {"Write structs whose names begin with shader_", "header shader.spv -o shader.h"},
    {"Choose the prefix", "header --prefix lit shader.dxil -o lit.h"},
    {"Write one header for two stages", "header --prefix lit vs.spv ps.spv -o lit.h"},
    {0},
};

const command header_command = {
    .name = "header",
    .operands = "FILE...",
    .summary = "Write C structs that match the shader's buffers",
    .description = "Writes a header for C11 and C++11: a struct for each buffer, with explicit\n"
                   "padding and an assertion on each offset and size, and constants for bindings,\n"
                   "specialization ids and workgroup sizes. Several files give one header, which has\n"
                   "each struct that they share once.",
    .examples = examples,
    .option_groups =
        (const option_row *const[]){output_options, header_options, specialize_options, json_options,
                                    debug_options, array_options, limit_options, help_options, NULL},
    .run = run,
};
