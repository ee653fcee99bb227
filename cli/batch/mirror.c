#include "batch/mirror.h"

#include "batch/walk.h"
#include "io/message.h"
#include "io/path.h"
#include "io/print.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>

static bool is_separator(char letter) {
    return letter && strchr(PATH_SEPARATORS, letter);
}

bool means_folder(const char *path) {
    return path && (is_separator(path[strlen(path) - 1]) || is_folder(path));
}

bool mirror_open(mirror *folder, const char *path, const char *suffix) {
    *folder = (mirror){.path = path, .suffix = suffix};
    int problem = make_folders(path);
    if (!problem)
        problem = system_path_facts(path, &folder->facts);
    return check_system_call(path, "create the folder", problem);
}

/* Leaves out a root, a drive, "." and "..", so that what remains leads only downwards. */
static void put_steps(ush_buffer *target, const char *name) {
    while (*name) {
        size_t length = strcspn(name, PATH_SEPARATORS);
        if (length > 2 || strspn(name, ".") < length) {
            if (!is_separator(target->data[target->size - 1]))
                put_string(target, "/");
            put_bytes(target, name, length);
        }
        name += length + (name[length] != 0);
    }
}

static uint32_t count_name(mirror *folder, const ush_buffer *target) {
    folder->folded.size = 0;
    put_bytes(&folder->folded, target->data, target->size);
    for (char *at = folder->folded.data; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    return tally_add(&folder->names, hash_bytes(folder->folded.data, folder->folded.size));
}

bool mirror_name(mirror *folder, const char *name, ush_buffer *target) {
    target->size = 0;
    put_string(target, folder->path);
    put_steps(target, strcmp(name, "-") == 0 ? "stdin" : name);
    size_t wanted_size = target->size;
    for (uint32_t count; (count = count_name(folder, target)) > 1;)
        put_format(target, ".%u", (unsigned)count);
    bool is_as_wanted = target->size == wanted_size;
    put_string(target, folder->suffix);
    return is_as_wanted;
}

ush_status mirror_write(ush_buffer *target, const ush_buffer *contents, ush_error *error) {
    int problem = system_write_whole(target->data, contents->data, contents->size);
    if (problem == ENOENT) {
        problem = make_folders_above(target->data);
        if (!problem)
            problem = system_write_whole(target->data, contents->data, contents->size);
    }
    return problem ? set_system_error(error, "write", problem) : USH_OK;
}

void mirror_free(mirror *folder) {
    tally_free(&folder->names);
    ush_buffer_free(&folder->folded);
}
