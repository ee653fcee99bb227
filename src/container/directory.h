/* Reads the container's header and its list of parts (DxilContainerHeader in DXC's DxilContainer.h).
 *
 *    0  "DXBC"           20  version: 1, 0      28  count of parts
 *    4  16-byte digest   24  total size         32  the offset of each part
 *
 * A part is four letters, a 32-bit size, and that many bytes. All numbers are little-endian. */
#ifndef USH_CONTAINER_DIRECTORY_H
#define USH_CONTAINER_DIRECTORY_H

#include "base/job.h"
#include "unshade/container.h"

enum {
    CONTAINER_DIGEST_AT = 4,
    CONTAINER_DIGEST_SIZE = 16,
    CONTAINER_VERSION_AT = 20,
    CONTAINER_SIZE_AT = 24,
    CONTAINER_PART_COUNT_AT = 28,
    CONTAINER_HEADER_SIZE = 32,
    PART_HEADER_SIZE = 8
};

/* A container with a checked directory. `bytes` ends where the header says. */
typedef struct container {
    view bytes;
    uint32_t part_count;
} container;

bool ushi_container_recognize(view bytes);
bool ushi_container_open(job *work, view bytes, container *opened);

/* The part's four letters, with no NUL after them. */
static inline const char *part_name(view part) {
    return (const char *)part.data - PART_HEADER_SIZE;
}

/* `names` are separated by single spaces, as in "ISG1 OSG1". */
static inline bool is_part_among(const char *name, const char *names) {
    for (; memcmp(name, names, 4) != 0; names += 5)
        if (!names[4])
            return false;
    return true;
}

static inline bool same_part_bytes(view first, view second) {
    return first.size == second.size && memcmp(first.data, second.data, first.size) == 0;
}

static inline view container_part(const container *box, uint32_t index) {
    uint32_t offset = load32(box->bytes.data + CONTAINER_HEADER_SIZE + (size_t)index * 4);
    return view_part(box->bytes, (size_t)offset + PART_HEADER_SIZE, load32(box->bytes.data + offset + 4));
}

/* The first part with this name. Its `data` is NULL if there is none. */
view ushi_container_find(const container *box, const char *name);

static inline container container_from_public(const ush_container *box) {
    return (container){{box->data, box->size, 0}, box->part_count};
}

#endif
