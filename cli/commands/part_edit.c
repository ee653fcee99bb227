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

static ush_status get_part(rewrite_task *work, ush_error *error) {
    const part_edit *edit = work->other_input;
    ush_part part = {0};
    if (ush_find_part(work->shader, edit->name, &part, error))
        return error->status;
    put_bytes(&work->result, part.data, part.size);
    return USH_OK;
}

static ush_status remove_part(rewrite_task *work, ush_error *error) {
    const part_edit *edit = work->other_input;
    ush_part part = {0};
    if (ush_find_part(work->shader, edit->name, &part, error))
        return error->status;
    return ush_remove_part(work->context, work->shader, part.name, ush_buffer_writer(&work->result), error);
}

/* As elsewhere, rts0 means RTS0: the part that is there, or else one whose purpose is known. */
static ush_status put_part(rewrite_task *work, ush_error *error) {
    const part_edit *edit = work->other_input;
    const char *name = edit->name;
    char capitals[5] = "";
    ush_part part = {0};
    for (size_t i = 0; i < 4 && strlen(name) == 4; i++)
        capitals[i] = (char)toupper((unsigned char)name[i]);
    if (!ush_find_part(work->shader, name, &part, error))
        name = part.name;
    else if (ush_part_description(capitals))
        name = capitals;
    return ush_set_part(work->context, work->shader, name, edit->data.data, edit->data.size,
                        ush_buffer_writer(&work->result), error);
}

int run_part_get(const request *asked, const char *const *operands) {
    return run_extraction(asked, get_part, &(part_edit){.name = operands[0]});
}

int run_part_remove(const request *asked, const char *const *operands) {
    return run_rewrite(asked, remove_part, &(part_edit){.name = operands[0]});
}

int run_part_set(const request *asked, const char *const *operands) {
    part_edit edit = {.name = operands[0]};
    if (strlen(edit.name) != 4)
        return usage_error(asked->command, "a part's name has four characters, unlike '%s'", edit.name);
    int status = read_other_input(asked, operands[1], &edit.data)
                     ? check_not_output(asked, operands[1], &edit.data)
                     : STATUS_FAILED;
    if (!status)
        status = run_rewrite(asked, put_part, &edit);
    input_free(&edit.data);
    return status;
}
