#include "container/writer.h"

#include "base/deliver.h"
#include "container/digest.h"

bool ushi_parts_list(job *work, const container *box, part_list *parts) {
    if (!VECTOR_RESERVE(&work->scratch, parts, box->part_count))
        return false;
    uint64_t total = 0;
    for (uint32_t i = 0; i < box->part_count; i++) {
        view part = container_part(box, i);
        /* Each part gets bytes of its own when it is written, so shared ones could square the size. */
        total += part.size;
        if (total > box->bytes.size)
            return MALFORMED(work, box->bytes.origin + CONTAINER_HEADER_SIZE + (size_t)i * 4,
                             "the parts overlap: together they are larger than the container");
        parts->items[parts->count++] = (named_part){part_name(part), part};
    }
    return true;
}

named_part *ushi_parts_find(const part_list *parts, const char *name) {
    for (uint32_t i = 0; i < parts->count; i++)
        if (memcmp(parts->items[i].name, name, 4) == 0)
            return &parts->items[i];
    return NULL;
}

bool ushi_parts_set(job *work, part_list *parts, const char *name, view bytes) {
    named_part *part = ushi_parts_find(parts, name);
    if (!part)
        part = VECTOR_ADD(&work->scratch, parts);
    if (part)
        *part = (named_part){name, bytes};
    return part != NULL;
}

bool ushi_parts_remove(part_list *parts, const char *name) {
    uint32_t before = parts->count;
    parts->count = 0;
    for (uint32_t i = 0; i < before; i++)
        if (memcmp(parts->items[i].name, name, 4) != 0)
            parts->items[parts->count++] = parts->items[i];
    return parts->count < before;
}

bool ushi_container_write(job *work, const part_list *parts, view *written) {
    uint64_t directory_end = CONTAINER_HEADER_SIZE + (uint64_t)parts->count * 4, size = directory_end;
    for (uint32_t i = 0; i < parts->count; i++)
        size += PART_HEADER_SIZE + (uint64_t)parts->items[i].bytes.size;
    if (!within_output_limit(work, size, MIN(ushi_output_limit(work), UINT32_MAX)))
        return false;
    uint8_t *bytes = arena_alloc(&work->scratch, size);
    if (!bytes)
        return false;
    static const uint8_t head[CONTAINER_SIZE_AT] = {'D', 'X', 'B', 'C', [CONTAINER_VERSION_AT] = 1};
    memcpy(bytes, head, sizeof head);
    store32(bytes + CONTAINER_SIZE_AT, (uint32_t)size);
    store32(bytes + CONTAINER_PART_COUNT_AT, parts->count);
    size_t at = (size_t)directory_end;
    for (uint32_t i = 0; i < parts->count; i++) {
        const named_part *part = &parts->items[i];
        store32(bytes + CONTAINER_HEADER_SIZE + (size_t)i * 4, (uint32_t)at);
        memcpy(bytes + at, part->name, 4);
        store32(bytes + at + 4, (uint32_t)part->bytes.size);
        if (part->bytes.size)
            memcpy(bytes + at + PART_HEADER_SIZE, part->bytes.data, part->bytes.size);
        at += PART_HEADER_SIZE + part->bytes.size;
    }
    *written = (view){bytes, at, 0};
    uint8_t digest[CONTAINER_DIGEST_SIZE];
    ushi_container_digest(&(container){*written, parts->count}, digest);
    memcpy(bytes + CONTAINER_DIGEST_AT, digest, sizeof digest);
    return true;
}
