/* Asks the processor what it has. */
#include "base/cpu.h"

#ifdef CPU_MAY_HAVE_AVX2
#ifdef HAS_GNU_BUILTINS
#include <cpuid.h>
#endif
#include <immintrin.h>

typedef struct cpu_answer {
    uint32_t a, b, c, d;
} cpu_answer;

static cpu_answer ask_cpu(uint32_t leaf) {
    cpu_answer answer;
#ifdef HAS_GNU_BUILTINS
    __cpuid_count(leaf, 0, answer.a, answer.b, answer.c, answer.d);
#else
    int registers[4];
    __cpuidex(registers, (int)leaf, 0);
    memcpy(&answer, registers, sizeof answer);
#endif
    return answer;
}

#if defined(__GNUC__) || defined(__clang__)
__attribute__((target("xsave")))
#endif
static bool
system_saves_avx_registers(void) {
    enum { SSE_AND_AVX_STATE = 6 };
    return (_xgetbv(0) & SSE_AND_AVX_STATE) == SSE_AND_AVX_STATE;
}

static COLD cpu_level find_cpu_level(void) {
    enum { POPCNT_OSXSAVE_AVX = 1 << 23 | 1 << 27 | 1 << 28, BMI1_AVX2_BMI2 = 1 << 3 | 1 << 5 | 1 << 8 };
    enum { ZEN_3_FAMILY = 0x19 };
    cpu_answer vendor = ask_cpu(0), model = ask_cpu(1);
    if (vendor.a < 7 || ~model.c & POPCNT_OSXSAVE_AVX || !system_saves_avx_registers() ||
        ~ask_cpu(7).b & BMI1_AVX2_BMI2)
        return CPU_BASELINE;
    /* Before Zen 3, AMD's pext is microcode, and far slower than the portable path. */
    bool is_amd = vendor.b == load32("Auth") || vendor.b == load32("Hygo");
    return is_amd && (model.a >> 8 & 15) + (model.a >> 20 & 255) < ZEN_3_FAMILY ? CPU_AVX2 : CPU_FAST_PEXT;
}

/* In a virtual machine one question takes longer than a small shader, so the answer is kept. Threads that
 * ask at once store the same value. */
cpu_level ushi_cpu_level(void) {
    static volatile char known;
#ifdef HAS_GNU_BUILTINS
    char level = __atomic_load_n(&known, __ATOMIC_RELAXED);
    if (UNLIKELY(level == CPU_NOT_ASKED))
        __atomic_store_n(&known, level = (char)find_cpu_level(), __ATOMIC_RELAXED);
#else
    char level = known;
    if (UNLIKELY(level == CPU_NOT_ASKED))
        known = level = (char)find_cpu_level();
#endif
    return (cpu_level)level;
}
#endif
