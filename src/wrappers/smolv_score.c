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

static uint8_t traits_of_result(const scorer *self, instruction inst, uint32_t form) {
    uint32_t opcode = inst.opcode, type = word_at(inst, 1);
    if (opcode == OP_VARIABLE || opcode == OP_DECORATION_GROUP)
        return IS_VALUE | IS_POINTER | IS_VARIABLE;
    if (opcode == OP_FUNCTION)
        return IS_FUNCTION;
    if (!(form & SMOLV_HAS_TYPE))
        return opcode == OP_TYPE_POINTER ? IS_POINTER_TYPE : 0;
    return type < self->tracked && self->traits[type] & IS_POINTER_TYPE ? IS_VALUE | IS_POINTER : IS_VALUE;
}

static void score_operands(scorer *self, instruction inst) {
    uint32_t opcode = inst.opcode, form = smolv_form(opcode, SMOLV_OPCODES_OF_VERSION_0);
    uint32_t first =
        1 + (uint32_t)((form & SMOLV_HAS_TYPE) != 0) + (uint32_t)((form & SMOLV_HAS_RESULT) != 0);
    uint32_t end = smolv_is_always_signed(opcode) ? 0 : MIN(inst.count, first + (form & SMOLV_RELATIVE_IDS));
    bool takes_pointer = opcode == OP_LOAD || opcode == OP_STORE;
    for (uint32_t i = first + (opcode == OP_FUNCTION_CALL); i < end; i++)
        expect_trait(self, word_at(inst, i), takes_pointer && i == first ? IS_POINTER : IS_VALUE);
    if (form & SMOLV_HAS_RESULT)
        define(self, word_at(inst, first - 1), traits_of_result(self, inst, form));
    /* A later opcode is stored as it is, and may define a type or a value. */
    for (uint32_t i = 1; opcode >= SMOLV_OPCODES_OF_VERSION_0 && i < MIN(inst.count, 3); i++)
        define(self, word_at(inst, i), i == 1 ? IS_POINTER_TYPE : IS_VALUE | IS_POINTER);
}

static uint8_t trait_of_decorated(uint32_t decoration) {
    if (decoration >= DECORATION_LOCATION && decoration <= DECORATION_DESCRIPTOR_SET)
        return IS_VARIABLE;
    return decoration == DECORATION_BUILT_IN ? IS_VALUE : IS_DEFINED;
}

/* These may come before what they name. */
static void score_forward_reference(scorer *self, instruction inst) {
    uint32_t opcode = inst.opcode;
    if (opcode == OP_DECORATE)
        expect_trait(self, word_at(inst, 1), trait_of_decorated(word_at(inst, 2)));
    else if (opcode == OP_MEMBER_DECORATE)
        expect_trait(self, word_at(inst, 1), IS_DEFINED);
    else if (opcode == OP_FUNCTION_CALL && inst.count > 3)
        expect_trait(self, word_at(inst, 3), IS_FUNCTION);
}

bool ushi_smolv_score(job *work, view module, smolv_score *score) {
    scorer self = {.bound = load32(module.data + 12)};
    self.tracked = (uint32_t)MIN(self.bound, (uint64_t)module.size + SPARSE_IDS);
    self.traits = ARENA_ZEROED(&work->scratch, uint8_t, self.tracked);
    if (!self.traits)
        return false;
    const stream input = {.job = work, .bytes = module};
    for (instruction inst = before_first(&input); next_instruction(&input, &inst);)
        score_operands(&self, inst);
    for (instruction inst = before_first(&input); next_instruction(&input, &inst);)
        score_forward_reference(&self, inst);
    *score = self.score;
    return true;
}
