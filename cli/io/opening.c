#include "io/opening.h"

#include "io/print.h"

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

const char *wrapper_title(ush_wrapper_kind kind) {
    static const char *const titles[] = {[USH_WRAPPER_ARRAY] = "source array",
                                         [USH_WRAPPER_HEX_TEXT] = "hex text",
                                         [USH_WRAPPER_BGFX] = "bgfx file",
                                         [USH_WRAPPER_SMOLV] = "SMOL-V",
                                         [USH_WRAPPER_PDB] = "PDB",
                                         [USH_WRAPPER_DXIL_PROGRAM] = "bare DXIL program",
                                         [USH_WRAPPER_BITCODE] = "LLVM bitcode"};
    return (size_t)kind < COUNT_OF(titles) ? titles[kind] : ush_wrapper_kind_name(kind);
}
