#include "batch/batch.h"
#include "options/comments.h"

static ush_status graph_shader(file_task *task, ush_error *error) {
    source_folder folder;
    ush_code_options comments = chosen_comments(task->options, &folder);
    ush_graph_options settings = {.size = sizeof settings,
                                  .function = task->options->function,
                                  .names_only = task->options->switches & SWITCH_NO_CODE,
                                  .comments = comments.flags ? &comments : NULL};
    task->present.flags &= ~(uint32_t)USH_PRESENT_COLOR;
    if (task->present.member)
        put_heading_comment(task, "//");
    ush_status status = ush_graph(task->context, task->shader, &settings, task->stream, error);
    close_source_folder(&folder);
    return status;
}

static int run(const command_line *options) {
    return run_batch(options, &(batch_steps){.process = graph_shader, .file_suffix = ".dot"});
}

static const option_row graph_options[] = {
    {"function", 0, "NAME", "Draw only this function, named as in the listing",
     SETS(set_text_once, function)},
    {"no-code", 0, NULL, "Show only each block's name", SETS_FLAG(switches, SWITCH_NO_CODE)},
    {0},
};

static const example examples[] = {
    {"Write the graphs of all the functions", "cfg shader.spv -o shader.dot"},
    {"Name the resources and members in each block", "cfg --annotate shader.dxil"},
    {"Print the shape of one function", "cfg --function main --no-code shader.dxil"},
    {0},
};

const command cfg_command = {
    .name = "cfg",
    .operands = "FILE|FOLDER...",
    .summary = "Print control-flow graphs as Graphviz DOT",
    .description = "Prints one DOT graph for each shader, with a cluster for each function and the\n"
                   "listing's instructions in each block. `dot -Tsvg` draws it.",
    .examples = examples,
    .option_groups = (const option_row *const[]){output_options, graph_options, comment_options,
                                                 name_list_options, batch_options, debug_options,
                                                 array_options, limit_options, help_options, NULL},
    .run = run,
};
