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

#if defined(CPU_HAS_SSE2) && (defined(__x86_64__) || defined(_M_X64))
#define CPU_MAY_HAVE_AVX2
/* On a function that only runs on a processor with AVX2. Its file includes base/avx2.h. MSVC takes any
 * intrinsic in any function. */
#if defined(__GNUC__) || defined(__clang__)
#define USES_AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))
#else
#define USES_AVX2
#endif

/* Each level has the one before. All the processors with AVX2 that we use have BMI2 too. */
typedef enum cpu_level { CPU_NOT_ASKED, CPU_BASELINE, CPU_AVX2, CPU_FAST_PEXT } cpu_level;

cpu_level ushi_cpu_level(void);
#endif

#endif
