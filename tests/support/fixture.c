#include "support/support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static fixture allocate_fixture(size_t size) {
    fixture file = {malloc(size ? size : 1), size};
    if (!file.data)
        abort();
    return file;
}

fixture load_fixture(const char *name) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", FIXTURES, name);
    FILE *stream = fopen(path, "rb");
    if (!stream) {
        fail_msg("cannot open %s", path);
        abort(); /* cmocka has jumped away, but does not declare that it will. */
    }
    assert_int_equal(fseek(stream, 0, SEEK_END), 0);
    fixture file = allocate_fixture((size_t)ftell(stream));
    rewind(stream);
    assert_int_equal(fread(file.data, 1, file.size, stream), file.size);
    fclose(stream);
    return file;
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
