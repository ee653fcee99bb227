/* Replaces files whole or not at all, by writing beside them and renaming. */
#include "io/print.h"
#include "platform/native.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

typedef struct temporary {
    struct temporary *older, *newer;
    native_char *path, *final_path;
    native_char *backup_path; /* Where the old file waits during a commit. */
    bool replaces_a_file, has_backup;
} temporary;

/* Static, so that a signal handler can reach them. The list changes only while signals are held. */
static temporary *oldest, *newest;

/* The time keeps the name apart from any that a killed process with the same id left behind. */
static temporary *name_temporary(const char *target) {
    size_t folder_size = strlen(target);
    while (folder_size && !strchr(PATH_SEPARATORS, target[folder_size - 1]))
        folder_size--;
    char name[64];
    (void)snprintf(name, sizeof name, ".unshade-%lx-%lx-%lx", native_process_id(), (unsigned long)time(NULL),
                   native_next_serial());
    ush_buffer path = {0};
    put_bytes(&path, target, folder_size);
    put_string(&path, name);
    temporary named = {.path = native_path(path.data, ""),
                       .final_path = native_path(target, ""),
                       .backup_path = native_path(path.data, ".old")};
    ush_buffer_free(&path);
    return copy_bytes(&named, sizeof named);
}

static void free_temporary(temporary *file) {
    free(file->path);
    free(file->final_path);
    free(file->backup_path);
    free(file);
}

static int create_and_remember(const char *target, int *file) {
    temporary *added = name_temporary(target);
    added->replaces_a_file = path_kind(target) != FILE_UNKNOWN;
    added->older = newest;
    native_hold_signals();
    int problem = native_create(added->path, added->replaces_a_file ? added->final_path : NULL, file);
    if (problem) {
        free_temporary(added);
    } else {
        *(newest ? &newest->newer : &oldest) = added;
        newest = added;
    }
    native_release_signals();
    return problem;
}

int system_create_temporary(const char *path, int *file) {
    enum { MOST_ATTEMPTS = 100 };
    char *target = NULL;
    int problem = native_find_target(path, &target);
    /* A process in another container can have the same id. */
    for (int attempts = 0; target && (!attempts || problem == EEXIST) && attempts < MOST_ATTEMPTS; attempts++)
        problem = create_and_remember(target, file);
    free(target);
    return problem;
}

static int close_after(int problem, int file) {
    int closing = system_close(file);
    return problem ? problem : closing;
}

int system_finish_temporary(int file, int problem) {
    /* Without the sync, a power cut could lose the old bytes and the new. */
    return close_after(!problem && newest->replaces_a_file ? native_sync(file) : problem, file);
}

/* The last file needs no backup, since nothing can fail after it. */
static int put_in_place(temporary *file) {
    bool needs_backup = file->newer && file->replaces_a_file;
    int problem = needs_backup ? native_back_up(file->final_path, file->backup_path) : 0;
    file->has_backup = needs_backup && !problem;
    return problem ? problem : native_rename(file->path, file->final_path);
}

void remove_temporary_files(void) {
    for (const temporary *each = newest; each; each = each->older)
        native_remove(each->path);
}

static void forget_temporaries(void) {
    while (newest) {
        temporary *last = newest;
        newest = last->older;
        free_temporary(last);
    }
    oldest = NULL;
}

int system_commit_temporaries(size_t *failed) {
    native_hold_signals();
    int problem = 0;
    *failed = 0;
    for (temporary *each = oldest; each && !(problem = put_in_place(each)); each = each->newer)
        ++*failed;
    /* A backup that cannot be put back stays, since it is the only copy. */
    for (const temporary *each = newest; each; each = each->older)
        if (each->has_backup && (!problem || !native_rename(each->backup_path, each->final_path)))
            native_remove(each->backup_path);
    if (problem)
        remove_temporary_files();
    forget_temporaries();
    native_release_signals();
    return problem;
}

void system_remove_temporaries(void) {
    if (!newest)
        return;
    native_hold_signals();
    remove_temporary_files();
    forget_temporaries();
    native_release_signals();
}

int system_write_whole(const char *path, const void *bytes, size_t size) {
    temporary *beside = name_temporary(path);
    native_hold_signals();
    int file, problem = native_create(beside->path, NULL, &file);
    if (!problem) {
        problem = close_after(system_write(file, bytes, size), file);
        if (!problem)
            problem = native_rename(beside->path, beside->final_path);
        if (problem)
            native_remove(beside->path);
    }
    native_release_signals();
    free_temporary(beside);
    return problem;
}
