/* The DXBC container, which holds both DXIL and Shader Model 4 and 5. */
#ifndef UNSHADE_CONTAINER_H
#define UNSHADE_CONTAINER_H

#include "info.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A view of a container whose directory has been checked. Nothing is allocated, so nothing is freed. */
typedef struct ush_container {
    const uint8_t *data;
    size_t size; /* As its header states; the input may go on past it. */
    uint32_t part_count;
} ush_container;

/* One part of a container. It points into the container's bytes. */
typedef struct ush_part {
    char name[5];        /* Such as "DXIL". A damaged file may have any bytes here. */
    const uint8_t *data; /* Not aligned. */
    size_t size;
    size_t offset; /* Of `data`, in the container. */
} ush_part;

/* Checks the header and the directory, and makes a view. The view borrows `data`, which must outlive it. */
USH_API ush_status ush_container_open(const void *data, size_t size, ush_container *container,
                                      ush_error *error);

/* Gets a part by its index in the directory. Returns false past the last part. */
USH_API bool ush_container_part(const ush_container *container, uint32_t index, ush_part *part);

/* Gets the first part with this four-letter name. Returns false if there is none. */
USH_API bool ush_container_find(const ush_container *container, const char *name, ush_part *part);

/* Computes the digest that the container should hold, and says how the stored one compares. `digest` may
 * be NULL. */
USH_API ush_digest_state ush_container_digest(const ush_container *container, uint8_t digest[16]);

/* Writes a copy of the container with the right digest. This is ush_sign of edit.h with the default context.
 */
USH_API ush_status ush_container_sign(const ush_container *container, ush_writer writer, ush_error *error);

#ifdef __cplusplus
}
#endif
#endif
