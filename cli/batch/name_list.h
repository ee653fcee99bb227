/* Gives a command's file names one at a time: the operands, then those of --files-from, which has a name a
 * line or names that end in NUL. */
#ifndef CLI_BATCH_NAME_LIST_H
#define CLI_BATCH_NAME_LIST_H

#include "options/command.h"

typedef struct name_list {
    const char *const *operands;
    size_t operands_left;
    const char *path;
    int file;
    char *bytes;
    size_t next, end;
    uint32_t line;
    char separator;
    bool is_open, has_ended;
    ush_error problem; /* Its status is not USH_OK if the list broke off. */
} name_list;

/* On failure, prints a message and returns false. */
bool name_list_open(name_list *names, const command_line *options);
/* Replaces what `name` holds. False at the end. */
bool name_list_next(name_list *names, ush_buffer *name);
/* Prints a message and returns false if the list broke off. */
bool name_list_close(name_list *names);

#endif
