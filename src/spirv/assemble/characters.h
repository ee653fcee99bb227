/* Searches text eight bytes at a time. */
#ifndef USH_SPIRV_ASSEMBLE_CHARACTERS_H
#define USH_SPIRV_ASSEMBLE_CHARACTERS_H

#include "base/text/source.h"

enum { STRING_STEP = 16 };

/* Given such marks for the two halves of a step: the first marked byte, or STRING_STEP. It has no branch. */
static inline unsigned first_marked(uint64_t low, uint64_t high) {
    const uint64_t last = UINT64_C(1) << 63;
    unsigned in_low = (lowest_bit(low >> 7 | last) + 1) / 8, in_high = (lowest_bit(high >> 7 | last) + 1) / 8;
    return in_low + (in_high & (0 - in_low / 8));
}

#endif
