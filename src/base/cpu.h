/* Which SIMD paths a build has, and whether a call may take them. Each also has a portable version. */
#ifndef USH_BASE_CPU_H
#define USH_BASE_CPU_H

#include "base/job.h"

#if !defined(USH_PLAIN_C) && (defined(__SSE2__) || defined(_M_X64)) && !defined(_M_ARM64EC)
#define CPU_HAS_SSE2
#include <emmintrin.h>
#endif

/* A fast path gives the same result as the general one, and tests turn it off to compare the two. */
static inline bool may_use_fast_paths(const job *work) {
    return !work->options->portable_only;
}

#if defined(CPU_HAS_SSE2) && defined(__GNUC__) && defined(__x86_64__)
#define CPU_MAY_HAVE_AVX2
/* On a function that only runs after may_use_avx2. Its file includes <immintrin.h>. */
#define USES_AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))

/* The compiler's runtime asks the processor once, at start-up. Before Zen 3, AMD's pext is microcode, and far
 * slower than the portable path. */
static inline bool may_use_avx2(const job *work) {
    return may_use_fast_paths(work) && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
           !__builtin_cpu_is("amdfam17h") && !__builtin_cpu_is("amdfam15h");
}
#endif

#endif
