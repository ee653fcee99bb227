/* Files in memory. This needs no cmocka. */
#ifndef TESTS_FILES_H
#define TESTS_FILES_H

#include <stddef.h>
#include <stdint.h>

/* A file's bytes, in an allocation of exactly their size, so that a sanitizer sees a read past the end. */
typedef struct fixture {
    uint8_t *data;
    size_t size;
} fixture;

/* Its `data` is NULL if the file cannot be read. */
fixture read_whole_file(const char *path);
/* The same, for a name under tests/fixtures. */
fixture read_fixture(const char *name);

/* The bytes in an allocation of their own, to truncate or damage. */
fixture copy_fixture(const void *data, size_t size);

void free_fixture(fixture *file);

#endif
