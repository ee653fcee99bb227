#include "batch/batch.h"
#include "common/verbs.h"
#include "options/comments.h"

static uint32_t list_flags_for(const file_task *task) {
    return task->options->list_flags | (task->present.flags & USH_PRESENT_COLOR ? USH_LIST_COLOR : 0U) |
           (task->on_terminal ? USH_LIST_ESCAPE_CONTROLS : 0U);
}

/* A library lists as fxc lists it: its header, and then its functions with nothing between them. */
static ush_status list_library_header(file_task *task, ush_error *error) {
    ush_list_options settings = {sizeof settings, list_flags_for(task) | USH_LIST_LIBRARY_HEADER};
    if (task->archive_kind != USH_ARCHIVE_LIBRARY)
        return USH_OK;
    task->members = MEMBERS_JOINED;
    put_heading_comment(task, ush_format_traits_of(ush_shader_format(task->shader))->comment_start);
    return ush_list(task->context, task->shader, &settings, task->stream, error);
}

static ush_status list_shader(file_task *task, ush_error *error) {
    put_heading_comment(task, ush_format_traits_of(ush_shader_format(task->shader))->comment_start);
    source_folder folder;
    ush_code_options comments = chosen_comments(task->options, &folder);
    comments.list_flags = list_flags_for(task);
    ush_status status = list_with_comments(task->context, task->shader, &comments, task->stream, error);
    close_source_folder(&folder);
    return status;
}

static int run(const command_line *options) {
    return run_batch(options, &(batch_steps){.process = list_shader,
                                             .process_container = list_library_header,
                                             .file_suffix = ".txt"});
}

static const option_row listing_options[] = {
    {"offsets", 0, NULL, "Show each instruction's offset or index", SETS_FLAG(list_flags, USH_LIST_OFFSETS)},
    {"no-indent", 0, NULL, "SPIR-V: start each instruction at the margin",
     SETS_FLAG(list_flags, USH_LIST_NO_INDENT)},
    {"no-header", 0, NULL, "SPIR-V: leave out the opening comments",
     SETS_FLAG(list_flags, USH_LIST_NO_HEADER)},
    {"raw-id", 0, NULL, "SPIR-V: show ids as numbers, not names", SETS_FLAG(list_flags, USH_LIST_RAW_ID)},
    {"nested-indent", 0, NULL, "SPIR-V: indent blocks by their nesting",
     SETS_FLAG(list_flags, USH_LIST_NESTED_INDENT)},
    {"reorder-blocks", 0, NULL, "SPIR-V: order blocks by their control flow",
     SETS_FLAG(list_flags, USH_LIST_REORDER_BLOCKS)},
    {"comment", 0, NULL, "SPIR-V: add headings, names and decorations",
     SETS_FLAG(list_flags, USH_LIST_COMMENT)},
    {"handle-unknown-opcodes", 0, NULL, "SPIR-V: show unknown opcodes as OpUnknown",
     SETS_FLAG(list_flags, USH_LIST_HANDLE_UNKNOWN_OPCODES)},
    {"decimal-floats", 0, NULL, "DXIL: add a hexadecimal float's value as a comment",
     SETS_FLAG(list_flags, USH_LIST_DECIMAL_FLOATS)},
    {"exact", 0, NULL, "DXBC, Direct3D 9: lose no bit of a literal or a token",
     SETS_FLAG(list_flags, USH_LIST_EXACT)},
    {0},
};

static const example examples[] = {
    {"Print what dxc -dumpbin prints", "dis shader.dxil"},
    {"Name the resources, members and semantics in the code", "dis --annotate shader.dxil"},
    {"Write a listing that keeps the ids' numbers", "dis --raw-id shader.spv -o shader.spvasm"},
    {"Give each shader in a folder a listing of its own", "dis shaders -o listings/"},
    {0},
};

const command dis_command = {
    .name = "dis",
    .operands = "[FILE|FOLDER]...",
    .summary = "Print the listing, as spirv-dis, dxc or fxc does",
    .description = "Prints each shader's listing, as the format's reference tool does. With no file,\n"
                   "it reads standard input. With several, a comment names each before its listing.\n"
                   "If -o names a folder, or ends in a slash, each listing gets its own file there.",
    .examples = examples,
    .option_groups =
        (const option_row *const[]){output_options, comment_options, listing_options, name_list_options,
                                    batch_options, debug_options, array_options, color_options, limit_options,
                                    help_options, NULL},
    .defaults_to_standard_input = true,
    .run = run,
};
