#include "io/opening.h"

const option_row array_options[] = {
    {"array", 0, "NAME", "In source text, take this array; or its number", set_text,
     offsetof(request, array)},
    {0},
};

ush_status open_shader(const request *asked, ush_context *context, const void *data, size_t size,
                       ush_shader **shader, ush_error *error) {
    ush_open_options options = {.size = sizeof options,
                                .flags = asked->command->takes_first_array ? USH_OPEN_FIRST_ARRAY : 0,
                                .array = asked->array};
    if (ush_open_with(context, data, size, &options, shader, error))
        return error->status;
    if (ush_shader_format(*shader) != USH_FORMAT_UNKNOWN || asked->command->reads_any_wrapper)
        return USH_OK;
    /* Every verb refuses it, with the cause. */
    ush_status status = ush_verify(context, *shader, error);
    ush_close(*shader);
    *shader = NULL;
    return status;
}
