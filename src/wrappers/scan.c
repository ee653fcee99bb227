/* The public scanner, and the check that finds a container's size. */
#include "unshade/scan.h"

#include "base/formats.h"
#include "container/directory.h"
#include "d3d9/measure.h"
#include "spirv/magic.h"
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

static ush_format format_of_container(view bytes) {
    container box = {bytes, view_u32(bytes, CONTAINER_PART_COUNT_AT)};
    bool is_dxil = ushi_container_find(&box, "DXIL").data || ushi_container_find(&box, "ILDB").data;
    return is_dxil ? USH_FORMAT_DXIL : USH_FORMAT_DXBC;
}

/* Sets the format too, if it is a find. */
static size_t measure(view bytes, bool more_follows, ush_format *format) {
    static measurer *const measure_module = IF_SPIRV(ushi_scan_measure_module);
    static measurer *const measure_smolv = IF_SPIRV(ushi_scan_measure_smolv);
    static measurer *const measure_tokens = IF_D3D9(ushi_d3d9_measure);
    if (ushi_container_recognize(bytes)) {
        size_t size = measure_container(bytes, more_follows);
        if (size != NO_FIND && size != UNDECIDED)
            *format = format_of_container(view_part(bytes, 0, size));
        return size;
    }
    measurer *chosen = is_spirv(bytes)          ? measure_module
                       : packing_at(bytes.data) ? measure_smolv
                                                : measure_tokens;
    *format = is_d3d9(bytes) ? USH_FORMAT_D3D9 : USH_FORMAT_SPIRV;
    return chosen ? chosen(bytes, more_follows) : NO_FIND;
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
static bool accept(ush_scanner *scanner, size_t size, ush_format format, ush_find *find) {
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
    *find = (ush_find){scanner->position, scanner->rest, size, format, depth};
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

void ush_scan_skip_to(ush_scanner *scanner, uint64_t offset) {
    if (offset <= scanner->position)
        return;
    advance(scanner, (size_t)MIN(offset - scanner->position, scanner->rest_size));
    scanner->position = offset;
}

/* Inside a find, only containers and modules count. A level-9 program is part of its shader, and so are
 * compressed sources. */
static size_t distance_to_mark(const ush_scanner *scanner) {
    /* The last bytes may be the start of a magic number. */
    size_t end = scanner->rest_size - MAGIC_SIZE + 1;
    uint64_t open_end = scanner->position;
    for (size_t i = 0; i < USH_SCAN_MAX_DEPTH; i++)
        open_end = MAX(open_end, scanner->open_ends[i]);
    size_t inside = (size_t)MIN(open_end - scanner->position, end);
    size_t found = inside ? ushi_scan_for_magic(rest_of(scanner), 0, inside) : 0;
    return found < inside ? found : ushi_scan_for_any_mark(rest_of(scanner), inside, end);
}

/* With no `packing`, what is packed is passed over. */
static bool find_next(ush_scanner *scanner, ush_find *find, ush_packing *packing) {
    *find = (ush_find){0};
    while (scanner->rest_size >= MAGIC_SIZE) {
        advance(scanner, distance_to_mark(scanner));
        view rest = rest_of(scanner);
        if (rest.size < MAGIC_SIZE)
            break;
        ush_packing packed_as = packing_at(rest.data);
        bool is_found = packing && packed_as > USH_PACKING_SMOLV;
        if (is_found) {
            *find = (ush_find){.offset = scanner->position, .data = rest.data};
        } else if (packing || !packed_as) {
            ush_format format = USH_FORMAT_UNKNOWN;
            size_t size = measure(rest, scanner->more_follows, &format);
            if (size == UNDECIDED)
                return false;
            is_found = size != NO_FIND && accept(scanner, size, format, find);
        }
        ush_scan_skip(scanner);
        if (is_found && packing)
            *packing = packed_as;
        if (is_found)
            return true;
    }
    if (!scanner->more_follows)
        advance(scanner, scanner->rest_size);
    return false;
}

bool ush_scan_next(ush_scanner *scanner, ush_find *find) {
    return find_next(scanner, find, NULL);
}

bool ush_scan_next_packed(ush_scanner *scanner, ush_find *find, ush_packing *packing) {
    *packing = USH_PACKING_NONE;
    return find_next(scanner, find, packing);
}

const char *ush_packing_name(ush_packing packing) {
    static const char *const names[] = {NULL, "smolv", "zstd", "gzip", "zlib"};
    return NAME_IN(names, (size_t)packing, NULL);
}
