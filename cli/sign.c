#include "message.h"
#include "print.h"
#include "rewrite.h"

#include <unshade/container.h>

static ush_status sign_shader(rewrite_task *work, ush_error *error) {
    if (ush_shader_format(work->shader) == USH_FORMAT_SPIRV)
        return set_error(error, USH_ERROR_FORMAT,
                         "SPIR-V has no digest: only DXIL and DXBC containers are signed");
    ush_container container;
    if (ush_container_open(ush_shader_data(work->shader), ush_shader_size(work->shader), &container, error) ||
        ush_container_sign(&container, ush_buffer_writer(&work->result), error))
        return error->status;
    return USH_OK;
}

static int run(const request *asked) {
    return run_rewrite(asked, sign_shader, NULL);
}

static const example examples[] = {
    {"Write a signed copy", "sign unsigned.dxil -o signed.dxil"},
    {"Sign many files where they are", "sign --in-place shaders/*.dxil"},
    {0},
};

const command sign_command = {
    .name = "sign",
    .operands = "FILE...",
    .summary = "Write a container's digest, so that Direct3D accepts it",
    .description = "Sets the digest of a DXIL or DXBC container, and changes no other byte. It does\n"
                   "not validate the program. Give one file and -o, or any number and --in-place.",
    .examples = examples,
    .option_groups =
        (const option_row *const[]){output_options, in_place_options, force_options, name_list_options,
                                    array_options, limit_options, help_options, NULL},
    .run = run,
};
