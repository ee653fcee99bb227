/* The fast paths give the same result or error as the general bitcode reader and text parser.
 * Seeds: dxil/%.dxil dxil/%.dxil.txt source/%.ll
 */
#include "dxil_checks.h"

#include "support/fast_paths.h"

#include <stdio.h>

/* Bitcode is a stream of bits inside parts of fixed sizes, so inserting a byte would only break the
 * container. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
    (void)room; /* Only libFuzzer's own mutator uses it. */
    if (size < 8 || memcmp(data, "DXBC", 4) != 0)
        return LLVMFuzzerMutate(data, size, room);
    uint64_t dice = seed;
    size_t first = 32 + roll(&dice, (size - 6) * 8);
    for (size_t flips = 1 + roll(&dice, 3); flips--; first += 1 + roll(&dice, 6))
        data[first / 8] ^= (uint8_t)(1 << first % 8);
    return size;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    path_comparison result = compare_fast_paths(data, size);
    if (result.differing_verb)
        (void)fprintf(stderr, "%s differs. The fast path says: %s\n", result.differing_verb,
                      result.fast.message);
    REQUIRE(!result.differing_verb, &result.general);
    return 0;
}
