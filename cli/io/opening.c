#include "io/opening.h"

const option_row array_options[] = {
    {"array", 0, "NAME", "In source text, take this array; or its number", set_text,
     offsetof(command_line, array)},
    {0},
};

ush_status open_shader(const command_line *options, ush_context *context, const void *data, size_t size,
                       ush_shader **shader, ush_error *error) {
    ush_open_options settings = {.size = sizeof settings,
                                 .flags = options->command->takes_first_array ? USH_OPEN_FIRST_ARRAY : 0,
                                 .array = options->array};
    if (ush_open_with(context, data, size, &settings, shader, error))
        return error->status;
    if (ush_shader_format(*shader) != USH_FORMAT_UNKNOWN || options->command->reads_any_wrapper)
        return USH_OK;
    /* Any call refuses such a shader and says why, so this one is made for its message. */
    ush_status status = ush_verify(context, *shader, error);
    ush_close(*shader);
    *shader = NULL;
    return status;
}
