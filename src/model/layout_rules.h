/* Which of Vulkan's layout rules (std140, std430 and so on) a type satisfies. A type's verdict is made from
 * those of its parts, so each shared type is judged once. */
#ifndef USH_MODEL_LAYOUT_RULES_H
#define USH_MODEL_LAYOUT_RULES_H

#include "base/job.h"
#include "unshade/reflection.h"

/* `alignment` is a power of two. */
static inline uint64_t saturating_align(uint64_t size, uint32_t alignment) {
    return saturating_add(size, alignment - 1) & ~(uint64_t)(alignment - 1);
}

typedef struct layout_verdict {
    uint64_t extent;       /* To its last byte, with no padding after. */
    uint16_t safe_starts;  /* Bit N: at an offset of N modulo 16, no vector in it straddles 16 bytes. */
    uint8_t alignments[3]; /* Scalar, base and extended. All zeros until it is judged. */
    uint8_t kept;          /* A bit for each rule. */
} layout_verdict;

/* Start with the job and zeros. */
typedef struct layout_checker {
    job *job;
    VECTOR(layout_verdict) verdicts; /* By the type's index. */
} layout_checker;

/* Sets the block's `layout` and what it needs. `type_count` is that of the whole reflection so far. */
bool ushi_check_layout(layout_checker *judge, uint32_t type_count, ush_block *block, bool is_uniform_buffer);

#endif
