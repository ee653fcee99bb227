/* The words of a listing, which the printer and the assembler share, and what a listing cannot show. */
#ifndef USH_D3D9_READ_SPELLING_H
#define USH_D3D9_READ_SPELLING_H

#include "d3d9/read/decode.h"

enum { D3D9_REGISTER_TYPES = USH_D3D9_REGISTER_PREDICATE + 1, D3D9_NAMED_REGISTERS = 7 };
enum { D3D9_SOURCE_MODIFIERS = 14, D3D9_COMPARISONS = 7, D3D9_TEXTURE_TYPES = 5, D3D9_SHIFTS = 16 };
enum { D3D9_NEGATE = 1, D3D9_NOT = 13 };

/* A register that has a name, and no number. */
typedef struct d3d9_named_register {
    char name[7];
    uint8_t type, number;
} d3d9_named_register;

typedef struct d3d9_source_modifier {
    char before[3], after[6];
} d3d9_source_modifier;

/* A gap in these tables is an empty string. */
extern const d3d9_named_register ushi_d3d9_named_registers[D3D9_NAMED_REGISTERS];
extern const d3d9_source_modifier ushi_d3d9_source_modifiers[D3D9_SOURCE_MODIFIERS];
extern const char ushi_d3d9_result_modifiers[3][9], ushi_d3d9_shifts[D3D9_SHIFTS][3];
extern const char ushi_d3d9_comparisons[D3D9_COMPARISONS][3], ushi_d3d9_texture_types[D3D9_TEXTURE_TYPES][7];

/* Such as "oC"; empty for a type whose registers have names, or that is not known. */
const char *ushi_d3d9_register_prefix(uint32_t type, uint32_t profile);
/* Such as "oPos", or NULL. */
const char *ushi_d3d9_register_name(uint32_t token);
/* With the letter that texld takes from its controls, but with no suffix. */
const char *ushi_d3d9_mnemonic(const d3d9_instruction *inst);
/* Such as "ps_2_x". It writes no NUL. */
enum { D3D9_PROFILE_ROOM = sizeof "lib_4_0_ps_2_sw" };
char *ushi_d3d9_put_profile(char *at, const d3d9_walker *walker);

/* False for an instruction that can only be listed as raw words. */
bool ushi_d3d9_can_spell(const d3d9_instruction *inst, uint32_t profile);
/* Gives the words that the instruction's plain text assembles to, and says whether they are its own. */
bool ushi_d3d9_listed_words(const d3d9_instruction *inst, uint32_t profile, uint32_t words[16]);

/* The NaN that each of Microsoft's spellings stands for, without its sign. */
enum { D3D9_QUIET_NAN = 0x7fffffff, D3D9_SIGNALING_NAN = 0x7fbfffff, D3D9_INDEFINITE = 0x7fc00000 };

#endif
