#include "d3d9/read/debug.h"

enum { FILES_AT = 12, RECORDS_AT = 20, VARIABLES_AT = 28 };
/* A name is printed at each use, so an unbounded one would make the listing grow with the input's square. */
enum { LONGEST_NAME = 1024 };

bool ushi_d3d9_debug_table(job *work, view bytes, size_t at, uint32_t item_size, view *items) {
    uint64_t size = (uint64_t)view_u32(bytes, at) * item_size;
    uint32_t offset = size ? view_u32(bytes, at + 4) : 0;
    if (!view_holds(bytes, offset, size))
        return MALFORMED(work, bytes.origin + at, "a table runs past the end of the debug comment");
    *items = view_part(bytes, offset, (size_t)size);
    return true;
}

bool ushi_d3d9_open_debug(job *work, view bytes, d3d9_debug *debug) {
    *debug = (d3d9_debug){.bytes = bytes};
    return !bytes.data ||
           (ushi_d3d9_debug_table(work, bytes, FILES_AT, 4, &debug->files) &&
            ushi_d3d9_debug_table(work, bytes, RECORDS_AT, D3D9_DEBUG_RECORD_SIZE, &debug->records) &&
            ushi_d3d9_debug_table(work, bytes, VARIABLES_AT, D3D9_DEBUG_VARIABLE_SIZE, &debug->variables));
}

d3d9_position ushi_d3d9_position(d3d9_debug *debug, size_t offset) {
    for (; debug->next_record < d3d9_debug_record_count(debug); debug->next_record++) {
        const uint8_t *record = debug->records.data + (size_t)debug->next_record * D3D9_DEBUG_RECORD_SIZE;
        if (load32(record + D3D9_DEBUG_OFFSET_AT) == offset)
            return (d3d9_position){debug->next_record, load16(record), load16(record + 2)};
        if (load32(record + D3D9_DEBUG_OFFSET_AT) > offset)
            break;
    }
    return (d3d9_position){USH_NONE, 0, D3D9_DEBUG_ABSENT};
}

view ushi_d3d9_debug_name(const d3d9_debug *debug, uint32_t offset) {
    size_t length = 0;
    for (uint32_t c; offset && length < LONGEST_NAME && (c = view_u8(debug->bytes, offset + length)) &&
                     c != '\n' && c != '\r';)
        length++;
    return length ? view_part(debug->bytes, offset, length) : (view){(const uint8_t *)"", 0, 0};
}
