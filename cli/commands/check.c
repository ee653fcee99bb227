#include "batch/shader_set.h"
#include "io/excerpt.h"
#include "io/input.h"

#include <string.h>

/* On failure, prints a message and returns false. */
static bool load_root_signature(ush_context *context, const char *path,
                                const ush_root_signature **signature) {
    input file = {0};
    ush_error error;
    bool is_loaded = !input_read(&file, path, &error) &&
                     !ush_root_signature_load(context, file.data, file.size, signature, &error);
    if (!is_loaded)
        report_in_text(path, file.data, file.size, &error);
    input_free(&file);
    return is_loaded;
}

static int check_set(shader_set *set) {
    ush_pipeline pipeline = set->pipeline;
    const char *root_path = pipeline.root_signature_label = set->options->root_signature_path;
    if (root_path && !load_root_signature(set->context, root_path, &pipeline.root_signature))
        return STATUS_FAILED;
    const ush_findings *findings;
    ush_error error;
    bool has_failed = ush_check(set->context, &pipeline, &findings, &error) ||
                      ush_present_findings(set->context, &pipeline, findings, &set->present,
                                           ush_buffer_writer(set->out), &error);
    int status = has_failed ? refuse_set(set, &error) : findings->error_count ? STATUS_FAILED : STATUS_DONE;
    ush_findings_free(findings);
    ush_root_signature_free(pipeline.root_signature);
    return status;
}

static int run(const command_line *options) {
    if (options->root_signature_path && strcmp(options->root_signature_path, "-") == 0 &&
        standard_input_uses(options))
        return usage_error(options->command, "standard input can be read only once", NULL);
    return run_on_shader_set(options, GROUP_BY_PASS, check_set);
}

static const option_row root_options[] = {
    {"root-signature", 0, "FILE", "Check that it covers the bindings: serialized, in a container, or HLSL",
     SETS(set_text, root_signature_path)},
    {0}};

static const example examples[] = {
    {"Check the link between two stages", "check vs.spv ps.spv"},
    {"Check too that a root signature covers them", "check --root-signature root.hlsl vs.dxil ps.dxil"},
    {"A pair that does not fit exits with 1", "check vs.dxil other_ps.dxil"},
    {0},
};

const command check_command = {
    .name = "check",
    .operands = "FILE...",
    .summary = "Check that a pipeline's stages fit together",
    .description = "Puts the stages in order, and checks each link by Vulkan's or Direct3D's rules, and the\n"
                   "bindings. Without --root-signature, one that the shaders embed is used.\n"
                   "The exit status is 1 if there is an error; warnings and notes leave it 0.",
    .examples = examples,
    .option_groups = (const option_row *const[]){json_options, root_options, entry_options,
                                                 specialize_options, debug_options, array_options,
                                                 color_options, limit_options, help_options, NULL},
    .run = run,
};
