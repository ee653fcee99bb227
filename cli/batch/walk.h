/* Turns the files and folders of a command line into one file at a time. A folder's entries come in the
 * byte order of their names, and only the folders on the way to the current file are held in memory. */
#ifndef CLI_BATCH_WALK_H
#define CLI_BATCH_WALK_H

#include "batch/name_list.h"
#include "platform/system.h"

typedef struct walk_item {
    ush_buffer path;
    /* Where the part of the path starts that an output folder repeats: all of a listed name, what is below a
     * folder operand, or a file operand's last name. */
    size_t layout_start;
    bool is_in_folder;
    bool has_problem; /* The file must not be read, and `problem` is an error or a warning. */
    ush_error problem;
} walk_item;

/* Starts as all zeros but for the names and the output folder. */
typedef struct walk {
    name_list listed;         /* Its owner opens and closes it. */
    file_facts output_folder; /* The walk does not enter it. */
    size_t layout_start;
    bool is_in_list;
    struct open_folder *folder; /* The deepest folder that is open. */
} walk;

bool is_folder(const char *operand);
/* False at the end. */
bool walk_next(walk *files, walk_item *item);
void walk_free(walk *files);

#endif
