/* Scores a decoding of version 0, to tell which of its two encodings a file uses. The wrong encoding halves
 * or doubles the distances between ids, which leaves operands that are not yet defined or are no values, and
 * decorations on the wrong things. */
#include "wrappers/smolv.h"

enum {
    IS_DEFINED = 1,
    IS_VALUE = 2,
    IS_VARIABLE = 4,
    IS_FUNCTION = 8,
    IS_POINTER = 16,
    IS_POINTER_TYPE = 32
};
/* Remappers spread a small module's ids this far. Past that, the table grows with the module, not its bound.
 */
enum { SPARSE_IDS = 1 << 16 };

typedef struct scorer {
    uint8_t *traits; /* By id. */
    uint32_t tracked, bound;
    smolv_score score;
} scorer;

static void expect_trait(scorer *self, uint32_t id, uint8_t trait) {
    self->score.ids++;
    self->score.invalid_ids += id < self->tracked ? !(self->traits[id] & trait) : id >= self->bound;
}

static void define(scorer *self, uint32_t id, uint8_t traits) {
    if (id < self->tracked)
        self->traits[id] |= (uint8_t)(traits | IS_DEFINED);
}

static uint8_t traits_of_result(const scorer *self, const uint8_t *words, uint32_t form) {
    uint32_t opcode = load16(words), type = load32(words + 4);
    if (opcode == OP_VARIABLE || opcode == OP_DECORATION_GROUP)
        return IS_VALUE | IS_POINTER | IS_VARIABLE;
    if (opcode == OP_FUNCTION)
        return IS_FUNCTION;
    if (!(form & SMOLV_HAS_TYPE))
        return opcode == OP_TYPE_POINTER ? IS_POINTER_TYPE : 0;
    return type < self->tracked && self->traits[type] & IS_POINTER_TYPE ? IS_VALUE | IS_POINTER : IS_VALUE;
}

static void score_operands(scorer *self, const uint8_t *words) {
    uint32_t opcode = load16(words), form = smolv_form(opcode, SMOLV_OPCODES_OF_VERSION_0);
    size_t length = load16(words + 2);
    size_t first = 1 + (size_t)((form & SMOLV_HAS_TYPE) != 0) + (size_t)((form & SMOLV_HAS_RESULT) != 0);
    size_t end = smolv_is_always_signed(opcode) ? 0 : MIN(length, first + (form & SMOLV_RELATIVE_IDS));
    bool takes_pointer = opcode == OP_LOAD || opcode == OP_STORE;
    for (size_t i = first + (opcode == OP_FUNCTION_CALL); i < end; i++)
        expect_trait(self, load32(words + 4 * i), takes_pointer && i == first ? IS_POINTER : IS_VALUE);
    if (form & SMOLV_HAS_RESULT)
        define(self, load32(words + 4 * (first - 1)), traits_of_result(self, words, form));
    /* A later opcode is stored as it is, and may define a type or a value. */
    for (size_t i = 1; opcode >= SMOLV_OPCODES_OF_VERSION_0 && i < MIN(length, 3); i++)
        define(self, load32(words + 4 * i), i == 1 ? IS_POINTER_TYPE : IS_VALUE | IS_POINTER);
}

static uint8_t trait_of_decorated(uint32_t decoration) {
    if (decoration >= DECORATION_LOCATION && decoration <= DECORATION_DESCRIPTOR_SET)
        return IS_VARIABLE;
    return decoration == DECORATION_BUILT_IN ? IS_VALUE : IS_DEFINED;
}

/* These may come before what they name. */
static void score_forward_reference(scorer *self, const uint8_t *words) {
    uint32_t opcode = load16(words);
    if (opcode == OP_DECORATE)
        expect_trait(self, load32(words + 4), trait_of_decorated(load32(words + 8)));
    else if (opcode == OP_MEMBER_DECORATE)
        expect_trait(self, load32(words + 4), IS_DEFINED);
    else if (opcode == OP_FUNCTION_CALL && load16(words + 2) > 3)
        expect_trait(self, load32(words + 12), IS_FUNCTION);
}

static size_t after_instruction(view module, size_t at) {
    return at + 4 * (size_t)load16(module.data + at + 2);
}

bool ushi_smolv_score(job *work, view module, smolv_score *score) {
    scorer self = {.bound = load32(module.data + 12)};
    self.tracked = (uint32_t)MIN(self.bound, (uint64_t)module.size + SPARSE_IDS);
    self.traits = ARENA_ZEROED(&work->scratch, uint8_t, self.tracked);
    if (!self.traits)
        return false;
    for (size_t at = SMOLV_DECODED_HEADER_SIZE; at < module.size; at = after_instruction(module, at))
        score_operands(&self, module.data + at);
    for (size_t at = SMOLV_DECODED_HEADER_SIZE; at < module.size; at = after_instruction(module, at))
        score_forward_reference(&self, module.data + at);
    *score = self.score;
    return true;
}
