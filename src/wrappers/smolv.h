/* SMOL-V, the compact encoding of SPIR-V that the aras-p/smol-v project defines. */
#ifndef USH_WRAPPERS_SMOLV_H
#define USH_WRAPPERS_SMOLV_H

#include "spirv/read/stream.h"
#include "wrappers/wrappers.h"

enum { SMOLV_MAGIC = 0x534d4f4c, DECODED_SIZE_OFFSET = 20, SMOLV_HEADER_SIZE = 24 };
enum { SMOLV_OPCODES_OF_VERSION_0 = 331, SMOLV_OPCODES_OF_VERSION_1 = 367 };

/* An opcode's form says how its operands are stored, in this order. */
enum {
    SMOLV_HAS_TYPE = 0x10,
    SMOLV_HAS_RESULT = 0x20,
    SMOLV_RELATIVE_IDS = 0x0f,    /* Up to this many, as distances back from the latest result. */
    SMOLV_REST_ARE_VARINTS = 0x40 /* The others are varints, not whole words. */
};

extern const uint8_t ushi_smolv_forms[SMOLV_OPCODES_OF_VERSION_1];

static inline uint32_t smolv_form(uint32_t opcode, uint32_t known_opcodes) {
    return opcode < known_opcodes ? ushi_smolv_forms[opcode] : 0;
}

/* The barriers, merges and branches: all that the 2016 encoding stores signed distances for. */
static inline bool smolv_is_always_signed(uint32_t opcode) {
    return opcode == OP_CONTROL_BARRIER || opcode == OP_MEMORY_BARRIER || opcode == OP_MEMORY_NAMED_BARRIER ||
           (opcode >= OP_LOOP_MERGE && opcode <= OP_BRANCH_CONDITIONAL);
}

typedef struct smolv_extent {
    size_t size; /* 0 if it does not decode to the size in its header. */
    bool is_cut_short, has_memory_model, ends_with_function;
} smolv_extent;

/* Finds where the module at the start of `input` ends, in one of the encodings. Its header is valid. */
smolv_extent ushi_smolv_measure(view input, bool is_2016);

/* Counts the ids that the two encodings of version 0 decode differently, and how many of those are invalid
 * where they stand. */
typedef struct smolv_score {
    uint32_t ids, invalid_ids;
} smolv_score;

/* `module` is what the decoder wrote, so its instructions are whole. */
bool ushi_smolv_score(job *work, view module, smolv_score *score);

#endif
