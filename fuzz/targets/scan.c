/* The scanner finds the same whether it gets its input whole or in pieces.
 * Seeds: spirv/link_%.spv dxil/link_%.dxil pdb/%.pdb archives/%.bin archives/%_2.fxo smolv/gs_%.smolv
 */
#include "fuzz.h"

#include <unshade/scan.h>

static uint64_t add_find(uint64_t digest, const ush_find *find, const uint8_t *data, size_t size) {
    REQUIRE(find->offset < size && find->size <= size - find->offset, NULL);
    REQUIRE(find->data == data + find->offset && find->depth < USH_SCAN_MAX_DEPTH, NULL);
    return (digest * 31 + find->offset) * 31 + find->size * 64 + (uint64_t)find->depth * 4 + find->format;
}

static uint64_t scan_in_pieces(const uint8_t *data, size_t size, size_t piece) {
    ush_scanner scanner = {0};
    uint64_t digest = 0;
    for (size_t end = 0; end < size;) {
        end = size - end > piece ? end + piece : size;
        REQUIRE(scanner.position <= end, NULL);
        ush_scan_feed(&scanner, data + scanner.position, end - (size_t)scanner.position, end < size);
        ush_find find;
        for (ush_packing packing; ush_scan_next_packed(&scanner, &find, &packing);)
            digest = add_find(digest, &find, data, size) * 5 + packing;
    }
    return digest;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size)
        REQUIRE(scan_in_pieces(data, size, size) ==
                    scan_in_pieces(data, size, size / 16 + data[size - 1] + 1),
                NULL);
    return 0;
}
