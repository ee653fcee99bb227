/* Scans a file of any size as it is read, and the compressed streams in it as they are unpacked. */
#ifndef COMMON_SEARCH_H
#define COMMON_SEARCH_H

#include "common/support.h"

typedef enum unpack_result { UNPACK_NEEDS_MORE, UNPACK_DONE, UNPACK_DAMAGED, UNPACK_STOPPED } unpack_result;

/* The file is level 0, and each stream is a level below what holds it. */
typedef struct search_level {
    struct search *owner;
    uint8_t *window; /* Holds the bytes from `start` on. */
    size_t size, capacity;
    size_t due_size; /* It is scanned again when it holds this much. */
    uint64_t start;
    ush_scanner scanner;
    /* The stream at `stream_offset`, which is being unpacked into the next level. */
    ush_packing packing;
    bool is_unpacking, has_fed_stream;
    uint64_t stream_offset, finds_before;
    size_t stream_used;                 /* Read from the window since `scanner.position`. */
    uint64_t reread_size, streams_from; /* No stream that starts before `streams_from` is tried. */
} search_level;

/* The caller sets what is above the blank line, and zeroes the rest. */
typedef struct search {
    /* `name` is NULL unless the find is in a stream. `packings` ends with USH_PACKING_NONE. False stops. */
    bool (*take_find)(void *user, const ush_find *find, const char *name, const ush_packing *packings);
    /* An error or a warning. The search goes on. */
    void (*take_problem)(void *user, const ush_error *problem);
    /* Takes the next bytes of the level's stream, and adds those that it has read to its `stream_used`. */
    unpack_result (*unpack)(void *user, search_level *level, const void *packed, size_t size, ush_writer out);
    void *user;
    uint64_t max_input;       /* The largest shader. */
    bool needs_whole_streams; /* Then `unpack` is called once for each, with all that follows it. */

    search_level levels[USH_SCAN_MAX_STREAM_DEPTH + 1];
    uint64_t find_count, unpacked_size;
    bool has_stopped;
    bool has_met_bomb; /* No more of this file is unpacked. */
    bool lacks_memory; /* That stopped it. */
} search;

/* Gives 0, or the number that `read` gave. That sets a count of 0 at the end of the file. */
int search_file(search *self, int (*read)(void *user, void *bytes, size_t size, size_t *count), void *user);
/* The same for a file in memory, which it may overwrite. */
void search_bytes(search *self, void *bytes, size_t size);
void search_free(search *self);

#endif
