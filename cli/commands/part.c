#include "batch/batch.h"
#include "batch/rewrite.h"
#include "common/verbs.h"

#include <string.h>

/* The text of a single file has no heading, so that it can be used as it is. */
static const ush_present_options *with_heading_if_several(file_task *task) {
    bool is_alone = !task->is_one_of_several && (!task->present.member || task->member_count == 1);
    task->present.file = is_alone && !(task->present.flags & USH_PRESENT_JSON) ? NULL : task->file;
    return &task->present;
}

static ush_status list_parts(file_task *task, ush_error *error) {
    return ush_present_parts(task->context, task->shader, with_heading_if_several(task),
                             ush_buffer_writer(task->out), error);
}

static ush_status show_part(file_task *task, ush_error *error) {
    return ush_present_part(task->context, task->shader, task->user, with_heading_if_several(task),
                            ush_buffer_writer(task->out), error);
}

/* A part of the effect's or the library's own container comes before any of its members'. */
static ush_status show_own_part(file_task *task, ush_error *error) {
    ush_part part;
    if (task->member_count && ush_find_part(task->shader, task->user, &part, NULL))
        return USH_OK;
    task->members = MEMBERS_LEFT_OUT;
    return show_part(task, error);
}

static int run_list(const command_line *options, const char *const *operands) {
    (void)operands;
    return run_batch(
        options,
        &(batch_steps){.process = list_parts, .process_container = list_parts, .separates_files = true});
}

static int run_show(const command_line *options, const char *const *operands) {
    return run_batch(options, &(batch_steps){.process = show_part,
                                             .process_container = show_own_part,
                                             .separates_files = true,
                                             .user = (void *)operands[0]});
}

typedef struct part_edit {
    const char *name;
    input data;
} part_edit;

static ush_status get_part(rewrite_task *task, ush_error *error) {
    const part_edit *edit = task->other_input;
    ush_part part = {0};
    if (ush_find_part(task->shader, edit->name, &part, error))
        return error->status;
    put_bytes(&task->result, part.data, part.size);
    return USH_OK;
}

static ush_status remove_part(rewrite_task *task, ush_error *error) {
    const part_edit *edit = task->other_input;
    return remove_named_part(task->context, task->shader, edit->name, ush_buffer_writer(&task->result),
                             error);
}

static ush_status put_part(rewrite_task *task, ush_error *error) {
    const part_edit *edit = task->other_input;
    return set_named_part(task->context, task->shader, edit->name, edit->data.data, edit->data.size,
                          ush_buffer_writer(&task->result), error);
}

static int run_part_get(const command_line *options, const char *const *operands) {
    return run_extraction(options, get_part, &(part_edit){.name = operands[0]});
}

static int run_part_remove(const command_line *options, const char *const *operands) {
    return run_rewrite(options, remove_part, &(part_edit){.name = operands[0]});
}

static int run_part_set(const command_line *options, const char *const *operands) {
    part_edit edit = {.name = operands[0]};
    if (strlen(edit.name) != 4)
        return usage_error(options->command, "a part's name has four characters, unlike '%s'", edit.name);
    int status = read_other_input(options, operands[1], input_read_bytes, &edit.data)
                     ? check_not_output(options, operands[1], &edit.data)
                     : STATUS_FAILED;
    if (!status)
        status = run_rewrite(options, put_part, &edit);
    input_free(&edit.data);
    return status;
}

static const verb verbs[] = {
    {"list", "FILE|FOLDER...", "Print each part's name, offset, size and purpose", 0,
     SWITCH_JSON | SWITCH_SKIP_FOREIGN, run_list},
    {"show", "PART FILE|FOLDER...", "Print what a part holds", 1, SWITCH_JSON | SWITCH_SKIP_FOREIGN,
     run_show},
    {"get", "PART FILE -o OUT", "Write a part's bytes", 1, 0, run_part_get},
    {"set", "PART DATA FILE -o OUT", "Replace or add a part, from the file DATA", 2, SWITCH_IN_PLACE,
     run_part_set},
    {"remove", "PART FILE -o OUT", "Remove a part", 1, SWITCH_IN_PLACE, run_part_remove},
    {0},
};

static int run_verb(const command_line *options, const verb *chosen) {
    static const char *const needs[] = {"part %s needs a file", "part %s needs a part's name and a file",
                                        "part %s needs a part's name, a file of data, and a container"};
    size_t used = 1 + chosen->operand_count;
    uint32_t stray = options->switches & ~(chosen->switches | SWITCH_FORCE);
    if (options->file_count + (options->list_path != NULL) <= used)
        return usage_error(options->command, needs[chosen->operand_count], chosen->name);
    if (stray)
        return usage_error(options->command,
                           stray & SWITCH_IN_PLACE ? "part %s does not take --in-place"
                                                   : "part %s takes neither --json nor --skip-foreign",
                           chosen->name);
    command_line rest = *options;
    rest.files += used;
    rest.file_count -= used;
    return chosen->run(&rest, options->files + 1);
}

static int run(const command_line *options) {
    if (!options->file_count)
        return usage_error(options->command, "part needs list, show, get, set or remove", NULL);
    for (const verb *each = verbs; each->name; each++)
        if (strcmp(options->files[0], each->name) == 0)
            return run_verb(options, each);
    return usage_error(options->command, "part takes list, show, get, set or remove, not '%s'",
                       options->files[0]);
}

static const example examples[] = {
    {"See which parts there are", "part list shader.dxil"},
    {"Print the root signature as HLSL", "part show RTS0 rooted.dxil"},
    {"Take out the program", "part get DXIL shader.dxil -o program.bin"},
    {"Attach private data", "part set PRIV notes.txt shader.dxil -o tagged.dxil"},
    {"Remove the root signature", "part remove RTS0 --in-place rooted.dxil"},
    {0},
};

const command part_command = {
    .name = "part",
    .verbs = verbs,
    .summary = "List, show, get, set or remove a container's parts",
    .description = "PART is a name such as PSV0 or RDAT. show prints it as tables, as HLSL for a root\n"
                   "signature, or in hexadecimal if its layout is not known. To set RTS0, DATA may be\n"
                   "a container. set and remove sign the result, and take any number of files with\n"
                   "--in-place.",
    .examples = examples,
    .option_groups = (const option_row *const[]){json_options, output_options, in_place_options,
                                                 name_list_options, batch_options, array_options,
                                                 color_options, limit_options, help_options, NULL},
    .run = run,
};
