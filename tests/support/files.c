#include "support/files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static fixture allocate_fixture(size_t size) {
    fixture file = {malloc(size ? size : 1), size};
    if (!file.data)
        abort();
    return file;
}

fixture read_whole_file(const char *path) {
    FILE *stream = fopen(path, "rb");
    if (!stream)
        return (fixture){0};
    fixture file = allocate_fixture(fseek(stream, 0, SEEK_END) ? 0 : (size_t)ftell(stream));
    rewind(stream);
    if (fread(file.data, 1, file.size, stream) != file.size)
        free_fixture(&file);
    (void)fclose(stream);
    return file;
}

fixture read_fixture(const char *name) {
    char path[4096];
    (void)snprintf(path, sizeof path, "%s/%s", FIXTURES, name);
    return read_whole_file(path);
}

fixture copy_fixture(const void *data, size_t size) {
    fixture copy = allocate_fixture(size);
    if (size)
        memcpy(copy.data, data, size);
    return copy;
}

void free_fixture(fixture *file) {
    free(file->data);
    *file = (fixture){0};
}
