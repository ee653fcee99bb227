/* The intrinsics for functions that are marked USES_AVX2. They take long to compile, so few files include
 * them. */
#ifndef USH_BASE_AVX2_H
#define USH_BASE_AVX2_H

#include "base/cpu.h"

#ifdef CPU_MAY_HAVE_AVX2
#include <immintrin.h>

/* Older versions of clang-cl leave these out unless the whole program is built for AVX2. Each needs those
 * before it. */
#if defined(__clang__) && defined(_MSC_VER)
#include <smmintrin.h>

#include <avxintrin.h>

#include <avx2intrin.h>
#include <bmi2intrin.h>
#include <bmiintrin.h>
#endif
#endif

#endif
