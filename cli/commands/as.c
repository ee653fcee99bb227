#include "batch/rewrite.h"
#include "common/verbs.h"
#include "io/message.h"
#include "io/print.h"
#include "options/limit.h"

static ush_status assemble(rewrite_task *task, ush_error *error) {
    ush_assemble_options settings = {.size = sizeof settings,
                                     .flags = task->options->assemble_flags,
                                     .target_environment = task->options->target_environment,
                                     .like = task->other_input};
    ush_status status = ush_assemble(task->context, task->data, task->size, &settings,
                                     ush_buffer_writer(&task->result), error);
    if (!settings.like || !is_fault_of_original(task->context, settings.like, status, error))
        return status;
    task->file = task->options->like_path;
    return error->status;
}

static bool open_original(const command_line *options, original_file *original) {
    if (!read_other_input(options, original->path, input_read, &original->bytes))
        return false;
    original->is_replaced = is_output(options, &original->bytes);
    ush_error error;
    ush_context *context = create_context(NULL, NULL);
    if (open_one_shader(options, context, original->bytes.data, original->bytes.size, false,
                        &original->members, &original->shader, &error))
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
    member_list_free(&original.members);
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
    .description = "Assembles a SPIR-V, DXIL, DXBC or Direct3D 9 listing, a root signature's text, or\n"
                   "LLVM bitcode. With no file, it reads standard input. A container comes out signed,\n"
                   "but its program is not validated.\n\n"
                   "A DXIL listing lacks the root signature and most of the reflection: --like takes\n"
                   "them from the original. A DXBC listing gets its signatures from the tables in\n"
                   "its comments; --like keeps the reflection, and the bits of the literals that\n"
                   "you did not change. For Direct3D 9, it keeps those bits and the constant table.\n"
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
