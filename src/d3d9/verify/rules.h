/* What each profile allows. A fault that Microsoft's assembler always refuses is an error, which an edit can
 * be forced past. One that only its validator finds is a warning. */
#ifndef USH_D3D9_VERIFY_RULES_H
#define USH_D3D9_VERIFY_RULES_H

#include "d3d9/read/spelling.h"

typedef struct d3d9_block {
    uint32_t opcode, offset;
} d3d9_block;

/* Set the first two, and zero the rest. */
typedef struct d3d9_checker {
    job *job;
    d3d9_walker program; /* At its start. */
    bool has_declarations;
    uint32_t declared[D3D9_REGISTER_TYPES]; /* A bit for each of the first 32 registers. */
    uint32_t labels[D3D9_NUMBERS / 32];
    VECTOR(d3d9_block) open;
    uint32_t loop_depth, warning_count;
} d3d9_checker;

/* Takes the instructions in order. Messages point at `offset`. Unless the instruction `is_new`, only the
 * blocks and declarations around it are checked. */
bool ushi_d3d9_check(d3d9_checker *self, const d3d9_instruction *inst, uint64_t offset, bool is_new);
bool ushi_d3d9_check_end(const d3d9_checker *self);

/* How many registers of this type the profile can have. */
uint32_t ushi_d3d9_register_count(const d3d9_walker *program, uint32_t type);
/* The first check does this if need be. It gives the walker where the instructions end. */
d3d9_walker ushi_d3d9_read_declarations(d3d9_checker *self);

#endif
