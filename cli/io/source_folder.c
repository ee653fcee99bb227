#include "io/source_folder.h"

#include "io/print.h"

#include <stdlib.h>
#include <string.h>

static bool ends_step(char c) {
    return c == '/' || c == '\\' || c == ':';
}

/* What follows the last drive or "..". Windows takes ".. " and "..." for that too. */
static const char *inner_steps(const char *path) {
    const char *inner = path;
    for (const char *step = path; *step;) {
        size_t length = strcspn(step, "/\\:");
        bool leaves = step[length] == ':' || (length > 1 && strspn(step, ". ") == length);
        step += length + (step[length] != 0);
        inner = leaves ? step : inner;
    }
    return inner;
}

static bool read_inside(source_folder *folder, const char *steps, ush_source_file *file) {
    ush_buffer path = {0};
    put_format(&path, "%s/", folder->path);
    for (; *steps; steps++)
        put_bytes(&path, ends_step(*steps) ? "/" : steps, 1);
    input found = {0};
    ush_error error;
    bool is_read = !system_path_facts(path.data, &found.facts) && found.facts.kind == FILE_REGULAR &&
                   !input_read(&found, path.data, &error);
    ush_buffer_free(&path);
    if (!is_read) {
        input_free(&found);
        return false;
    }
    folder->files = resize(folder->files, folder->file_count + 1, sizeof found);
    folder->files[folder->file_count++] = found;
    file->text = (const char *)found.data;
    file->size = found.size;
    return true;
}

/* The shader was built elsewhere, so this drops the path's folders one by one until a file is found. */
bool find_in_source_folder(void *user, ush_source_file *file) {
    enum { LONGEST_PATH = 4096 };
    if (strlen(file->name) > LONGEST_PATH)
        return false;
    const char *inner = inner_steps(file->name);
    for (const char *at = inner; *at; at++)
        if ((at == inner || ends_step(at[-1])) && read_inside(user, at, file))
            return true;
    return false;
}

void close_source_folder(source_folder *opened) {
    for (size_t i = 0; i < opened->file_count; i++)
        input_free(&opened->files[i]);
    free(opened->files);
}
