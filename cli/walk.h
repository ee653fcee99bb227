/* Turns the files and folders of a command line into one file at a time. A folder's entries come in the
 * byte order of their names, and only the folders on the way to the current file are held in memory. */
#ifndef CLI_WALK_H
#define CLI_WALK_H

#include <unshade/base.h>

typedef struct walk_item {
    ush_buffer path;
    bool is_in_folder;
    bool has_problem; /* Then it is not to be read, and `problem` is an error or a warning. */
    ush_error problem;
} walk_item;

/* Starts as all zeros but for the operands. */
typedef struct walk {
    const char *const *operands;
    size_t operand_count;
    struct open_folder *folder; /* The innermost. */
} walk;

bool is_folder(const char *operand);
/* False at the end. */
bool walk_next(walk *files, walk_item *item);
void walk_free(walk *files);

#endif
