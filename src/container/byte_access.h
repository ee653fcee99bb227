/* Follows an access to a buffer down through the buffer's type. */
#ifndef USH_CONTAINER_BYTE_ACCESS_H
#define USH_CONTAINER_BYTE_ACCESS_H

#include "model/builder.h"

static inline uint32_t common_step(uint32_t a, uint32_t b) {
    while (b) {
        uint32_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

/* An access, with offsets from the start of the value that is being looked at. */
typedef struct byte_access {
    int64_t first, last, size;
    uint32_t step;
    bool is_endless;  /* It goes on in both directions. */
    bool needs_index; /* It counts only inside an array, a matrix or a vector. */
} byte_access;

/* From 0 up to `step`. Nearly every step is a power of two, which spares the division. */
static inline int64_t place_in_step(int64_t offset, uint32_t step) {
    if (LIKELY(!(step & (step - 1))))
        return (int64_t)((uint64_t)offset & (step - 1));
    int64_t rest = offset % step;
    return rest < 0 ? rest + step : rest;
}

static inline bool overlaps(const byte_access *access, int64_t start, int64_t size) {
    int64_t lowest = start - access->size + 1, at = access->first;
    if (access->step && (access->is_endless || at < lowest))
        at = lowest + place_in_step(at - lowest, access->step);
    return size && at >= lowest && at < start + size && (access->is_endless || at <= access->last);
}

static inline int64_t size_of(const ush_type *type) {
    return (int64_t)MIN(type->size, UINT32_MAX);
}

/* All the elements of an array count as one, so this moves an access onto the first. */
static inline void fold_elements(byte_access *access, const ush_type *array) {
    int64_t step = access->step = common_step(access->step, array->array_stride);
    int64_t at = step ? place_in_step(access->first, access->step) : 0;
    access->is_endless = step != array->array_stride || at + access->size > step;
    if (!access->is_endless)
        *access = (byte_access){.first = at, .last = at, .size = access->size};
}

#endif
