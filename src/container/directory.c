#include "container/directory.h"

bool ushi_container_recognize(view bytes) {
    return bytes.size >= 4 && memcmp(bytes.data, "DXBC", 4) == 0;
}

static bool check_parts(job *work, view bytes, uint32_t count) {
    size_t directory_end = CONTAINER_HEADER_SIZE + (size_t)count * 4;
    for (uint32_t i = 0; i < count; i++) {
        size_t entry = CONTAINER_HEADER_SIZE + (size_t)i * 4;
        uint32_t offset = load32(bytes.data + entry);
        if (offset < directory_end || !view_holds(bytes, offset, PART_HEADER_SIZE))
            return MALFORMED(work, bytes.origin + entry,
                             "part %u starts at 0x%x, outside the container's parts", i, offset);
        uint32_t size = load32(bytes.data + offset + 4);
        if (!view_holds(bytes, (uint64_t)offset + PART_HEADER_SIZE, size))
            return MALFORMED(work, bytes.origin + offset + 4,
                             "part %.4s claims %u bytes, which runs past the container's end",
                             (const char *)bytes.data + offset, size);
    }
    return true;
}

bool ushi_container_open(job *work, view bytes, container *opened) {
    if (!ushi_container_recognize(bytes))
        return FAIL(work, USH_ERROR_FORMAT, bytes.origin,
                    "not a DXBC container: it does not start with DXBC");
    if (bytes.size < CONTAINER_HEADER_SIZE)
        return MALFORMED(work, bytes.origin + bytes.size,
                         "truncated: the file ends inside the container's header");
    uint32_t major = view_u16(bytes, CONTAINER_VERSION_AT), size = view_u32(bytes, CONTAINER_SIZE_AT);
    uint32_t count = view_u32(bytes, CONTAINER_PART_COUNT_AT);
    if (major != 1)
        return UNSUPPORTED(work, bytes.origin + CONTAINER_VERSION_AT, "container version %u is not known",
                           major);
    if (size > bytes.size)
        return MALFORMED(work, bytes.origin + CONTAINER_SIZE_AT,
                         "truncated: the container claims %u bytes, but there are %zu", size, bytes.size);
    if (size < CONTAINER_HEADER_SIZE + (uint64_t)count * 4)
        return MALFORMED(work, bytes.origin + CONTAINER_PART_COUNT_AT,
                         "a container of %u bytes cannot list %u parts", size, count);
    *opened = (container){view_part(bytes, 0, size), count};
    return check_parts(work, opened->bytes, count);
}

view ushi_container_find(const container *box, const char *name) {
    for (uint32_t i = 0; i < box->part_count; i++) {
        view part = container_part(box, i);
        if (memcmp(part_name(part), name, 4) == 0)
            return part;
    }
    return (view){0};
}

ush_status ush_container_open(const void *data, size_t size, ush_container *result, ush_error *error) {
    job work;
    container opened;
    ushi_job_begin(&work, NULL, error);
    *result = (ush_container){0};
    if (ushi_container_open(&work, (view){data, data ? size : 0, 0}, &opened))
        *result = (ush_container){opened.bytes.data, opened.bytes.size, opened.part_count};
    return ushi_job_end(&work);
}

static bool publish_part(view found, ush_part *part) {
    *part = (ush_part){.data = found.data, .size = found.size, .offset = found.origin};
    if (found.data)
        memcpy(part->name, part_name(found), 4);
    return found.data != NULL;
}

bool ush_container_part(const ush_container *box, uint32_t index, ush_part *part) {
    container opened = container_from_public(box);
    return publish_part(index < box->part_count ? container_part(&opened, index) : (view){0}, part);
}

bool ush_container_find(const ush_container *box, const char *name, ush_part *part) {
    container opened = container_from_public(box);
    return publish_part(strlen(name) == 4 ? ushi_container_find(&opened, name) : (view){0}, part);
}
