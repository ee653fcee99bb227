/* Every result is made before any file is replaced. So a file under two names gets the same result twice,
 * and is never edited twice. */
#include "batch/in_place.h"

#include "io/message.h"
#include "io/print.h"
#include "io/tally.h"

#include <stdlib.h>
#include <string.h>

bool transaction_add(transaction *pending, const char *path, const input *original,
                     const ush_buffer *contents) {
    int file, problem = system_create_temporary(path, &file);
    if (!problem)
        problem = system_finish_temporary(file, system_write(file, contents->data, contents->size));
    if (!check_system_call(path, "write", problem))
        return false;
    bool is_full = !(pending->count & (pending->count - 1));
    if (is_full)
        pending->files = resize(pending->files, pending->count ? pending->count * 2 : 1, sizeof(snapshot));
    pending->files[pending->count++] = (snapshot){copy_bytes(path, strlen(path) + 1), original->facts,
                                                  hash_bytes(original->data, original->size)};
    return true;
}

/* This compares the bytes, since a file's time can be too coarse to show a change. */
static bool is_unchanged(const snapshot *file, input *now) {
    file_facts facts;
    ush_error error;
    if (!system_path_facts(file->path, &facts) && is_same_file(&facts, &file->facts) &&
        !input_read(now, file->path, &error) && hash_bytes(now->data, now->size) == file->hash)
        return true;
    report_message(file->path, USH_ERROR_STOPPED,
                   "not replaced: something else changed it after it was read");
    return false;
}

bool transaction_commit(transaction *pending) {
    input now = {0};
    bool are_unchanged = true;
    for (size_t i = 0; i < pending->count; i++)
        are_unchanged &= is_unchanged(&pending->files[i], &now);
    input_free(&now);
    if (!are_unchanged)
        return false;
    size_t failed;
    int problem = system_commit_temporaries(&failed);
    return !problem || check_system_call(pending->files[failed].path, "write", problem);
}

void transaction_free(transaction *pending) {
    system_remove_temporaries();
    for (size_t i = 0; i < pending->count; i++)
        free(pending->files[i].path);
    free(pending->files);
    *pending = (transaction){0};
}
