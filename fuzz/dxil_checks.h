/* What the two DXIL targets share. */
#ifndef FUZZ_DXIL_CHECKS_H
#define FUZZ_DXIL_CHECKS_H

#include "fuzz.h"

#include <string.h>

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);

static inline size_t roll(uint64_t *dice, size_t sides) {
    *dice = *dice * UINT64_C(6364136223846793005) + 1442695040888963407;
    return (size_t)(*dice >> 33) % sides;
}

/* Only libFuzzer calls a mutator, and only it has this function. */
#if defined(__ELF__) && defined(__clang__)
__attribute__((weak)) size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);
#else
#define LLVMFuzzerMutate(data, size, room) (size)
#endif

static inline uint64_t nearby_number(uint64_t *dice, uint64_t number) {
    switch (roll(dice, 5)) {
    case 0: return number + roll(dice, 7) - 3;
    case 1: return number ^ UINT64_C(1) << roll(dice, 8);
    case 2: return (UINT64_C(1) << roll(dice, 64)) - roll(dice, 2);
    case 3: return 0 - (uint64_t)roll(dice, 3);
    default: return roll(dice, 40);
    }
}

/* False if a limit stopped it. Any other refusal is a finding. */
static inline bool must_run(const char *name, const ush_buffer *input, ush_buffer *out) {
    ush_error error;
    ush_status status = fuzz_verb(name, input->data, input->size, NULL, out, &error);
    REQUIRE(status == USH_OK || status == USH_ERROR_LIMIT, &error);
    return status == USH_OK;
}

/* Without the comments at its head, which show parts that a listing does not carry. */
static inline bool list_module(const ush_buffer *binary, ush_buffer *out) {
    ush_list_options options = {sizeof options, USH_LIST_NO_HEADER};
    ush_shader *shader = NULL;
    ush_error error;
    ush_status status = ush_open(fuzz_context(), binary->data, binary->size, &shader, &error);
    if (!status)
        status = ush_list(fuzz_context(), shader, &options, ush_buffer_writer(out), &error);
    REQUIRE(status == USH_OK || status == USH_ERROR_LIMIT, &error);
    ush_close(shader);
    return status == USH_OK;
}

/* Assembling tidies a module and moves some of its metadata to parts, so it is the assembler's own output
 * that must come back the same. */
static inline void check_assembled(const ush_buffer *binary) {
    ush_buffer first = {0}, again = {0}, second = {0};
    if (list_module(binary, &first) && must_run("assemble", &first, &again) && list_module(&again, &second))
        REQUIRE(same_bytes(&first, &second), NULL);
    ush_buffer_free(&first);
    ush_buffer_free(&again);
    ush_buffer_free(&second);
}

#endif
