#include "batch/shader_set.h"

static int write_header(shader_set *set) {
    ush_error error;
    return present_header_of(set->context, set->stages, set->options->prefix, set->present,
                             ush_buffer_writer(set->out), &error)
               ? refuse_set(set, &error)
               : STATUS_DONE;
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
