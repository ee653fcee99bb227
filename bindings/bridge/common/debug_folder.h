/* Finds a shader's PDB or reflection file among the files of a folder. */
#ifndef COMMON_DEBUG_FOLDER_H
#define COMMON_DEBUG_FOLDER_H

#include "common/support.h"

/* Set the first four, or only `reader`, and zero the rest. */
typedef struct debug_folder {
    file_reader reader;
    /* Optional: makes a context that has the caller's limits and gives no warnings. */
    ush_context *(*create_quiet_context)(void);
    /* Optional: takes or gives back a lock, so that threads can share the folder. */
    void (*set_locked)(void *lock, bool is_locked);
    void *lock;

    ush_buffer paths; /* Each ends in NUL. */
    /* Sorted arrays. The last two need every file to be read, so they are made only when a name finds none.
     * The last has fxc's PDBs, by the size of their code. */
    ush_buffer by_name, by_code, by_size;
    bool has_by_code;
} debug_folder;

/* Add every file, and then finish. False if memory ran out. */
bool debug_folder_add(debug_folder *folder, const char *path);
void debug_folder_finish(debug_folder *folder);
void debug_folder_free(debug_folder *folder);

/* After either succeeds, `error` is a warning or has no message. A `path` may be NULL. */

/* `path` is the debug file's. */
ush_status join_named_file(ush_context *context, ush_shader *shader, const char *path, const void *data,
                           size_t size, ush_error *error);
/* `path` is the shader's. One that holds its own reflection needs no file. Several different files that fit
 * it are refused. */
ush_status join_from_folder(debug_folder *folder, ush_context *context, const char *path, ush_shader *shader,
                            ush_error *error);

#endif
