/* Token programs written by hand from the format's description. */
#ifndef TESTS_UNIT_DXBC_TOKENS_H
#define TESTS_UNIT_DXBC_TOKENS_H

#include "support/support.h"

#define WORDS(...) (const uint32_t[]){__VA_ARGS__}, sizeof((const uint32_t[]){__VA_ARGS__}) / 4

enum { PS_5_0 = 0x50, PS_5_1 = 0x51, HS_5_0 = 0x30050 };

/* Where the first instruction is, in a container from wrap_tokens. */
enum { FIRST_INSTRUCTION_AT = 52 };

/* A signed container whose one part is a program of these instructions. */
fixture wrap_tokens(uint32_t version, const uint32_t *words, size_t count);

#endif
