/* SPIR-V binaries: every verb, and the round trips.
 * Seeds: spirv/%.spv embedded/%.spv
 */
#include "spirv_answers.h"
#include "spirv_mutations.h"

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
    uint64_t state = seed;
    ush_buffer changed = {0};
    if (pick(&state, 16))
        mutate_module(data, size, &state, &changed);
    return take_mutant(&changed, data, size, room);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    check_spirv(data, size);
    return 0;
}
