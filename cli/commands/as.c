#include "batch/rewrite.h"
#include "io/message.h"
#include "io/print.h"
#include "options/limit.h"

/* An error with no line has only an offset, which does not say which of the two files it is in. */
static ush_status blame_damaged_original(rewrite_task *task, ush_error *error) {
    ush_error damage;
    if (ush_verify(task->context, task->other_input, &damage) == USH_ERROR_MALFORMED) {
        task->file = task->options->like_path;
        *error = damage;
    }
    return error->status;
}

static ush_status assemble(rewrite_task *task, ush_error *error) {
    ush_assemble_options settings = {.size = sizeof settings,
                                     .flags = task->options->assemble_flags,
                                     .target_environment = task->options->target_environment,
                                     .like = task->other_input};
    ush_status status = ush_assemble(task->context, task->data, task->size, &settings,
                                     ush_buffer_writer(&task->result), error);
    if (status == USH_ERROR_DIGEST)
        task->file = task->options->like_path;
    bool may_be_in_original = status && settings.like && !error->line && error->offset != USH_NO_OFFSET;
    return may_be_in_original ? blame_damaged_original(task, error) : status;
}

static bool open_original(const command_line *options, original_file *original) {
    if (!read_other_input(options, original->path, &original->bytes))
        return false;
    original->is_replaced = is_output(options, &original->bytes);
    ush_error error;
    ush_context *context = create_context(NULL, NULL);
    if (open_shader(options, context, original->bytes.data, original->bytes.size, &original->shader, &error))
        report(original->path, &error);
    ush_context_free(context);
    return original->shader;
}

static int run(const command_line *options) {
    if (!options->like_path)
        return run_conversion(options, assemble, NULL);
    original_file original = {.path = options->like_path};
    int status =
        open_original(options, &original) ? run_conversion(options, assemble, &original) : STATUS_FAILED;
    ush_close(original.shader);
    input_free(&original.bytes);
    return status;
}

static const option_row as_options[] = {
    {"like", 0, "FILE", "Take what the text lacks from the container FILE", SETS(set_text_once, like_path)},
    {"preserve-numeric-ids", 0, NULL, "SPIR-V: keep the number of an id such as %12",
     SETS_FLAG(assemble_flags, USH_ASSEMBLE_PRESERVE_NUMERIC_IDS)},
    {"target-env", 0, "ENV", "SPIR-V: write the version of, say, vulkan1.1",
     SETS(set_text, target_environment)},
    {0},
};

static const example examples[] = {
    {"Assemble SPIR-V for Vulkan 1.2", "as shader.spvasm --target-env vulkan1.2 -o new.spv"},
    {"Assemble an edited DXIL listing", "as shader.ll --like shader.dxil -o new.dxil"},
    {"Serialize a root signature", "as root.hlsl -o root.bin"},
    {0},
};

const command as_command = {
    .name = "as",
    .operands = "[FILE] -o OUT",
    .summary = "Assemble a listing or a root signature",
    .description = "Assembles a SPIR-V, DXIL or DXBC listing, a root signature's text, or LLVM bitcode.\n"
                   "With no file, it reads standard input. A container comes out signed, but its\n"
                   "program is not validated.\n\n"
                   "A DXIL listing lacks the root signature and most of the reflection: --like takes\n"
                   "them from the original. A DXBC listing always needs --like, and keeps the bits\n"
                   "of the literals that you did not change.\n"
                   "For a root signature, --like gives a copy of that container with its\n"
                   "root signature replaced.",
    .examples = examples,
    .option_groups = (const option_row *const[]){output_options, as_options, array_options, limit_options,
                                                 help_options, NULL},
    .defaults_to_standard_input = true,
    .run = run,
    /* A listing is about ten times as long as its shader. */
    .default_limits = {.max_input = 1 << 30},
};
