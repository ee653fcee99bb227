/* Scans a file of any size as it is read, and the compressed streams in it as they are unpacked. */
#ifndef CLI_IO_SEARCH_H
#define CLI_IO_SEARCH_H

#include "io/unpack.h"

/* The file is level 0, and each stream is a level below what holds it. */
typedef struct search_level {
    struct search *owner;
    uint8_t *window; /* Holds the bytes from `start` on. */
    size_t size, capacity;
    size_t due_size; /* It is scanned again when it holds this much. */
    uint64_t start;
    ush_scanner scanner;
    /* The stream at `stream_offset`, which is being unpacked into the next level. */
    unpacker stream;
    bool is_unpacking;
    uint64_t stream_offset, finds_before;
    size_t stream_used; /* Read from the window since `scanner.position`. */
} search_level;

/* The caller sets the first three, and zeroes the rest. */
typedef struct search {
    /* `name` is NULL unless the find is in a stream. `packings` ends with USH_PACKING_NONE. False stops. */
    bool (*take_find)(void *user, const ush_find *find, const char *name, const ush_packing *packings);
    /* An error or a warning. The search goes on. */
    void (*take_problem)(void *user, const ush_error *problem);
    void *user;
    search_level levels[USH_SCAN_MAX_STREAM_DEPTH + 1];
    uint64_t find_count, unpacked_size;
    bool has_stopped;
    bool has_met_bomb; /* No more of this file is unpacked. */
    ush_buffer name;
} search;

/* Gives 0, or the system's error number if the file could not be read to its end. */
int search_file(search *self, int file);
void search_free(search *self);

#endif
