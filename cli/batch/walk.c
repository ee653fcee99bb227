#include "batch/walk.h"

#include "io/message.h"
#include "io/print.h"
#include "platform/system.h"

#include <stdlib.h>
#include <string.h>

typedef struct open_folder {
    struct open_folder *parent;
    file_facts facts;
    ush_buffer prefix;  /* Its path, ending in a slash. */
    ush_buffer entries; /* Each is a byte for its kind, then its name and a NUL. */
    const char **sorted;
    size_t count, next;
} open_folder;

static void add_entry(void *user, const char *name, file_kind kind) {
    open_folder *folder = user;
    put_bytes(&folder->entries, &(char){(char)kind}, 1);
    put_bytes(&folder->entries, name, strlen(name) + 1);
    folder->count++;
}

static int by_name(const void *left, const void *right) {
    return strcmp(*(const char *const *)left + 1, *(const char *const *)right + 1);
}

static void sort_entries(open_folder *folder) {
    folder->sorted = (const char **)resize(NULL, folder->count, sizeof *folder->sorted);
    const char *entry = folder->entries.data;
    for (size_t i = 0; i < folder->count; i++) {
        folder->sorted[i] = entry;
        entry += strlen(entry + 1) + 2;
    }
    qsort((void *)folder->sorted, folder->count, sizeof *folder->sorted, by_name);
}

static void leave_folder(walk *files) {
    open_folder *folder = files->folder;
    files->folder = folder->parent;
    ush_buffer_free(&folder->prefix);
    ush_buffer_free(&folder->entries);
    free((void *)folder->sorted);
    free(folder);
}

/* False if the item has a problem to show instead. */
static bool enter_folder(walk *files, walk_item *item, const file_facts *facts) {
    if (is_same_file(&files->output_folder, facts)) {
        set_error(&item->problem, USH_ERROR_ARGUMENT, "not read: it is the output folder");
        return item->is_in_folder;
    }
    for (const open_folder *outer = files->folder; outer; outer = outer->parent) {
        if (is_same_file(&outer->facts, facts)) {
            set_error(&item->problem, USH_OK, "not followed: it links to a folder that holds it");
            return false;
        }
    }
    open_folder *folder = resize(NULL, 1, sizeof *folder);
    *folder = (open_folder){.parent = files->folder, .facts = *facts};
    files->folder = folder;
    int problem = system_list_folder(item->path.data, add_entry, folder);
    if (problem || (!folder->count && !item->is_in_folder)) {
        if (problem)
            set_system_error(&item->problem, "read the folder", problem);
        else
            set_error(&item->problem, USH_OK, "the folder is empty");
        leave_folder(files);
        return false;
    }
    put_string(&folder->prefix, item->path.data);
    if (!strchr(PATH_SEPARATORS, item->path.data[item->path.size - 1]))
        put_string(&folder->prefix, "/");
    if (!item->is_in_folder && !files->is_in_list)
        files->layout_start = folder->prefix.size;
    sort_entries(folder);
    return true;
}

/* Steps to the next operand or entry, which may be a folder. */
static bool next_path(walk *files, walk_item *item, file_kind *kind) {
    while (files->folder && files->folder->next == files->folder->count)
        leave_folder(files);
    open_folder *folder = files->folder;
    item->path.size = 0;
    item->is_in_folder = folder != NULL;
    if (folder) {
        const char *entry = folder->sorted[folder->next++];
        *kind = (file_kind)entry[0];
        put_bytes(&item->path, folder->prefix.data, folder->prefix.size);
        put_string(&item->path, entry + 1);
        item->layout_start = files->layout_start;
        return true;
    }
    files->is_in_list = !files->listed.operands_left;
    if (!name_list_next(&files->listed, &item->path))
        return false;
    *kind = strcmp(item->path.data, "-") == 0 ? FILE_REGULAR : FILE_UNKNOWN;
    files->layout_start = 0;
    item->layout_start = files->is_in_list ? 0 : item->path.size;
    while (item->layout_start && !strchr(PATH_SEPARATORS, item->path.data[item->layout_start - 1]))
        item->layout_start--;
    return true;
}

bool is_folder(const char *operand) {
    return strcmp(operand, "-") != 0 && path_kind(operand) == FILE_FOLDER;
}

bool walk_next(walk *files, walk_item *item) {
    file_facts facts;
    do {
        if (!next_path(files, item, &facts.kind))
            return false;
        /* If this fails, opening the file will fail too, and report why. */
        if (facts.kind != FILE_REGULAR)
            system_path_facts(item->path.data, &facts);
    } while (facts.kind == FILE_FOLDER && enter_folder(files, item, &facts));
    /* A pipe or device could block for ever, so it is read only when named. */
    bool is_stray_device = facts.kind == FILE_SPECIAL && item->is_in_folder;
    if (is_stray_device)
        set_error(&item->problem, USH_ERROR_FORMAT, "not a regular file");
    item->has_problem = is_stray_device || facts.kind == FILE_FOLDER;
    return true;
}

void walk_free(walk *files) {
    while (files->folder)
        leave_folder(files);
}
