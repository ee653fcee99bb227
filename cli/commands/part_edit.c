/* part get, set and remove. */
#include "batch/rewrite.h"
#include "commands/part.h"
#include "io/print.h"

#include <ctype.h>
#include <string.h>
#include <unshade/parts.h>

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
    ush_part part = {0};
    if (ush_find_part(task->shader, edit->name, &part, error))
        return error->status;
    return ush_remove_part(task->context, task->shader, part.name, ush_buffer_writer(&task->result), error);
}

/* As elsewhere, rts0 means RTS0: the part that is there, or else one whose purpose is known. */
static ush_status put_part(rewrite_task *task, ush_error *error) {
    const part_edit *edit = task->other_input;
    const char *name = edit->name;
    char capitals[5] = "";
    ush_part part = {0};
    for (size_t i = 0; i < 4 && strlen(name) == 4; i++)
        capitals[i] = (char)toupper((unsigned char)name[i]);
    if (!ush_find_part(task->shader, name, &part, error))
        name = part.name;
    else if (ush_part_description(capitals))
        name = capitals;
    return ush_set_part(task->context, task->shader, name, edit->data.data, edit->data.size,
                        ush_buffer_writer(&task->result), error);
}

int run_part_get(const command_line *options, const char *const *operands) {
    return run_extraction(options, get_part, &(part_edit){.name = operands[0]});
}

int run_part_remove(const command_line *options, const char *const *operands) {
    return run_rewrite(options, remove_part, &(part_edit){.name = operands[0]});
}

int run_part_set(const command_line *options, const char *const *operands) {
    part_edit edit = {.name = operands[0]};
    if (strlen(edit.name) != 4)
        return usage_error(options->command, "a part's name has four characters, unlike '%s'", edit.name);
    int status = read_other_input(options, operands[1], &edit.data)
                     ? check_not_output(options, operands[1], &edit.data)
                     : STATUS_FAILED;
    if (!status)
        status = run_rewrite(options, put_part, &edit);
    input_free(&edit.data);
    return status;
}
