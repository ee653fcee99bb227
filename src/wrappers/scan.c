/* The public scanner, and the check that finds a container's size. */
#include "unshade/scan.h"

#include "base/formats.h"
#include "container/directory.h"
#include "wrappers/scan.h"

static bool opens_container(view bytes, size_t at) {
    return view_u32(bytes, at) == CONTAINER_MAGIC && view_u16(bytes, at + CONTAINER_VERSION_AT) == 1;
}

/* No real directory holds another container's header. Refusing those that do means that directories do not
 * overlap, so reading them all takes linear time. */
static bool holds_a_header(view directory) {
    for (size_t at = CONTAINER_HEADER_SIZE;
         (at = ushi_scan_for_magic(directory, at, directory.size)) < directory.size; at++)
        if (opens_container(directory, at))
            return true;
    return false;
}

static bool is_part_name(const uint8_t *name) {
    for (size_t i = 0; i < 4; i++)
        if (name[i] < ' ' || name[i] > '~')
            return false;
    return true;
}

/* Checks as much as `bytes` holds, so that a stream need not be buffered up to the size that a false header
 * claims. */
static bool parts_fit(view bytes, uint32_t size, size_t directory_end) {
    view directory = view_part(bytes, 0, MIN(directory_end, bytes.size));
    if (holds_a_header(directory))
        return false;
    for (size_t entry = CONTAINER_HEADER_SIZE; view_holds(directory, entry, 4); entry += 4) {
        uint32_t offset = load32(bytes.data + entry);
        if (offset < directory_end || offset > size - PART_HEADER_SIZE)
            return false;
        if (view_holds(bytes, offset, PART_HEADER_SIZE) &&
            (!is_part_name(bytes.data + offset) ||
             load32(bytes.data + offset + 4) > size - PART_HEADER_SIZE - offset))
            return false;
    }
    return true;
}

static size_t measure_container(view bytes, bool more_follows) {
    size_t if_short = more_follows ? UNDECIDED : NO_FIND;
    if (bytes.size < CONTAINER_HEADER_SIZE)
        return if_short;
    uint32_t size = view_u32(bytes, CONTAINER_SIZE_AT), count = view_u32(bytes, CONTAINER_PART_COUNT_AT);
    uint64_t directory_end = CONTAINER_HEADER_SIZE + (uint64_t)count * 4;
    if (!opens_container(bytes, 0) || size < directory_end || (!count && size != directory_end) ||
        !parts_fit(bytes, size, (size_t)directory_end))
        return NO_FIND;
    return size <= bytes.size ? size : if_short;
}

static ush_format format_of(view bytes) {
    if (!ushi_container_recognize(bytes))
        return USH_FORMAT_SPIRV;
    container box = {bytes, view_u32(bytes, CONTAINER_PART_COUNT_AT)};
    bool is_dxil = ushi_container_find(&box, "DXIL").data || ushi_container_find(&box, "ILDB").data;
    return is_dxil ? USH_FORMAT_DXIL : USH_FORMAT_DXBC;
}

static view rest_of(const ush_scanner *scanner) {
    return (view){scanner->rest, scanner->rest_size, 0};
}

static void advance(ush_scanner *scanner, size_t count) {
    if (!count)
        return;
    scanner->position += count;
    scanner->rest += count;
    scanner->rest_size -= count;
}

/* Returns false if the find is nested too deeply. */
static bool accept(ush_scanner *scanner, size_t size, ush_find *find) {
    uint64_t *vacant = NULL;
    uint32_t depth = 0;
    for (size_t i = 0; i < USH_SCAN_MAX_DEPTH; i++) {
        if (scanner->open_ends[i] > scanner->position)
            depth++;
        else
            vacant = &scanner->open_ends[i];
    }
    if (!vacant)
        return false;
    *vacant = scanner->position + size;
    *find = (ush_find){scanner->position, scanner->rest, size,
                       format_of(view_part(rest_of(scanner), 0, size)), depth};
    return true;
}

void ush_scan_feed(ush_scanner *scanner, const void *data, size_t size, bool more_follows) {
    scanner->rest = data;
    scanner->rest_size = data ? size : 0;
    scanner->more_follows = more_follows;
}

void ush_scan_skip(ush_scanner *scanner) {
    advance(scanner, MIN(scanner->rest_size, 1));
}

bool ush_scan_next(ush_scanner *scanner, ush_find *find) {
    size_t (*const measure_module)(view bytes, bool more_follows) = IF_SPIRV(ushi_scan_measure_module);
    *find = (ush_find){0};
    while (scanner->rest_size >= MAGIC_SIZE) {
        /* The last bytes may be the start of a magic number. */
        advance(scanner, ushi_scan_for_magic(rest_of(scanner), 0, scanner->rest_size - MAGIC_SIZE + 1));
        view rest = rest_of(scanner);
        if (rest.size < MAGIC_SIZE)
            break;
        size_t size = ushi_container_recognize(rest) ? measure_container(rest, scanner->more_follows)
                      : measure_module               ? measure_module(rest, scanner->more_follows)
                                                     : NO_FIND;
        if (size == UNDECIDED)
            return false;
        bool is_found = size != NO_FIND && accept(scanner, size, find);
        ush_scan_skip(scanner);
        if (is_found)
            return true;
    }
    if (!scanner->more_follows)
        advance(scanner, scanner->rest_size);
    return false;
}
