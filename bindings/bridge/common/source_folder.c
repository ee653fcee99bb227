#include "common/source_folder.h"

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
    ush_buffer path = {0}, found = {0};
    bool is_read = append_string(&path, folder->path) && append_string(&path, "/");
    for (; *steps && is_read; steps++)
        is_read = append_bytes(&path, ends_step(*steps) ? "/" : steps, 1);
    ush_error error;
    is_read = is_read && !folder->reader.read(folder->reader.user, path.data, &found, &error) &&
              append_bytes(&folder->files, &found, sizeof found);
    ush_buffer_free(&path);
    if (!is_read) {
        ush_buffer_free(&found);
        return false;
    }
    file->text = found.size ? found.data : "";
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
    ush_buffer *files = (void *)opened->files.data;
    for (size_t i = 0; i < opened->files.size / sizeof *files; i++)
        ush_buffer_free(&files[i]);
    ush_buffer_free(&opened->files);
}
