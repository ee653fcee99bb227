/* SMOL-V states only its decoded size, so its end is found by decoding it, with nothing written. */
#include "wrappers/scan.h"
#include "wrappers/smolv.h"

enum { FIRST_REACH = 4096 };

static bool opens_smolv(view bytes, size_t at) {
    uint32_t version = view_u32(bytes, at + 4), size = view_u32(bytes, at + DECODED_SIZE_OFFSET);
    return view_u32(bytes, at) == SMOLV_MAGIC && version >> 24 <= 1 && is_version_1(version & 0xffffff) &&
           !view_u32(bytes, at + 16) && size > HEADER_SIZE && size % 4 == 0;
}

static size_t find_next_header(view bytes, size_t from, size_t to) {
    while ((from = ushi_scan_for_any_mark(bytes, from, to)) < to && !opens_smolv(bytes, from))
        from++;
    return from;
}

/* The wrong encoding of version 0 can reach the decoded size by chance, but hardly at a function's end. */
static smolv_extent measure_either(view bytes) {
    smolv_extent later = ushi_smolv_measure(bytes, false);
    if (view_u8(bytes, 7) || (later.size && later.ends_with_function))
        return later;
    smolv_extent earlier = ushi_smolv_measure(bytes, true);
    if (earlier.size && earlier.ends_with_function)
        return earlier;
    smolv_extent chosen = later.size ? later : earlier;
    chosen.is_cut_short = later.is_cut_short || earlier.is_cut_short;
    return chosen;
}

/* As with a bare module, decoding stops where another header opens, so that the time stays linear. The reach
 * doubles, so that a small module is not followed by a long search. */
size_t ushi_scan_measure_smolv(view bytes, bool more_follows) {
    if (bytes.size < SMOLV_HEADER_SIZE)
        return more_follows ? UNDECIDED : NO_FIND;
    if (!opens_smolv(bytes, 0))
        return NO_FIND;
    /* A header that opens in the last bytes cannot be seen yet. */
    size_t known = more_follows ? MAX(bytes.size - SMOLV_HEADER_SIZE, SMOLV_HEADER_SIZE) : bytes.size;
    size_t clear = SMOLV_HEADER_SIZE;
    for (size_t step = MAX(view_u32(bytes, DECODED_SIZE_OFFSET) / 2, FIRST_REACH);; step = clear) {
        size_t reach = clear + MIN(step, known - clear);
        clear = find_next_header(bytes, clear, reach);
        smolv_extent extent = measure_either(view_part(bytes, 0, clear));
        if (!extent.is_cut_short || clear < reach || (clear == known && !more_follows))
            return extent.has_memory_model ? extent.size : NO_FIND;
        if (clear == known)
            return UNDECIDED;
    }
}
