/* Pairs the instructions that run with those of the debug program. DXC writes the same ones in both, but a
 * tool may have changed the code since. Then only what is beyond doubt is paired. */
#include "dxil/code/code.h"

enum { ROUNDS = 4, HASHED_NAME = 64 };
#define SEVERAL (USH_NONE - 1)

typedef struct step {
    uint32_t instruction;
    uint32_t partner;    /* Among the other side's steps, or USH_NONE. */
    uint64_t shape;      /* Its operation, type and constants. */
    uint64_t derivation; /* Its shape, and the derivations of its operands. */
} step;

/* One function of one program, without its llvm.dbg calls. */
typedef struct side {
    const llvm_module *module;
    VECTOR(step) steps;
    uint64_t *derivations; /* By instruction. Made when first needed. */
    bool is_debug;
} side;

static uint64_t mix_operand(const llvm_module *module, uint64_t hash, uint32_t operand) {
    if (operand >= module->values.count)
        return hash_mix(hash, USH_LLVM_OPERAND_KIND(operand) == USH_LLVM_OPERAND_LITERAL ? operand : 1);
    const ush_llvm_value *value = &module->values.items[operand];
    if (is_global_kind(value->kind))
        return hash_bytes(hash, value->name.data, MIN(value->name.length, HASHED_NAME));
    bool is_number = value->kind == USH_LLVM_VALUE_INTEGER || value->kind == USH_LLVM_VALUE_FLOAT;
    return hash_mix(hash + value->kind, is_number                                ? value->as.bits
                                        : value->kind == USH_LLVM_VALUE_ARGUMENT ? value->index
                                                                                 : 0);
}

static bool read_steps(job *work, side *self, const ush_llvm_global *function) {
    const llvm_module *module = self->module;
    self->steps.count = 0;
    if (!VECTOR_RESERVE(&work->scratch, &self->steps, function->instruction_count) || !self->steps.items)
        return false;
    for (uint32_t i = 0; i < function->instruction_count; i++) {
        uint32_t number = function->first_instruction + i;
        const ush_llvm_instruction *instruction = &module->instructions.items[number];
        if (is_debug_call(module, instruction))
            continue;
        const ush_llvm_type *type = &module->types.items[instruction->type];
        uint64_t shape = hash_mix(type->count << 32 | 1U << 31 | (uint32_t)type->kind << 24,
                                  (uint32_t)instruction->variant << 8 | instruction->opcode);
        for (uint32_t j = 0; j < instruction->operand_count; j++)
            shape = mix_operand(module, shape, instruction->operands[j]);
        self->steps.items[self->steps.count++] = (step){number, USH_NONE, shape, 0};
    }
    return true;
}

/* An operand that is defined later, as in a loop's phi, counts as zero. */
static bool derive_steps(job *work, side *self) {
    const llvm_module *module = self->module;
    if (!self->derivations)
        self->derivations = ARENA_ZEROED(&work->scratch, uint64_t, module->instructions.count);
    for (uint32_t i = 0; self->derivations && i < self->steps.count; i++) {
        step *at = &self->steps.items[i];
        const ush_llvm_instruction *instruction = &module->instructions.items[at->instruction];
        at->derivation = at->shape;
        for (uint32_t j = 0; j < instruction->operand_count; j++) {
            const ush_llvm_value *operand = ush_llvm_value_at(module, instruction->operands[j]);
            if (definition_of(module, operand))
                at->derivation = hash_mix(at->derivation + j, self->derivations[operand->index]);
        }
        self->derivations[at->instruction] = at->derivation;
    }
    return self->derivations != NULL;
}

static bool is_unpaired(const side *self, uint32_t at) {
    return at < self->steps.count && self->steps.items[at].partner == USH_NONE;
}

static void pair_steps(side *code, uint32_t ours, side *debug, uint32_t theirs) {
    code->steps.items[ours].partner = theirs;
    debug->steps.items[theirs].partner = ours;
}

/* Pairs the two unpaired stretches that start here, if they are alike from end to end. */
static bool pair_stretch(side *code, uint32_t ours, side *debug, uint32_t theirs) {
    uint32_t length = 0;
    while (is_unpaired(code, ours + length) && is_unpaired(debug, theirs + length) &&
           code->steps.items[ours + length].shape == debug->steps.items[theirs + length].shape)
        length++;
    if (is_unpaired(code, ours + length) || is_unpaired(debug, theirs + length))
        return false;
    for (uint32_t i = 0; i < length; i++)
        pair_steps(code, ours + i, debug, theirs + i);
    return true;
}

/* Maps each unpaired step's key to it, or to SEVERAL. A shape counts only in its own stretch, which the pair
 * before it identifies. */
static void index_steps(job *work, const side *self, bool by_derivation, key_map *steps) {
    uint64_t stretch = 0;
    for (uint32_t i = 0; i < self->steps.count && !work->status; i++) {
        const step *at = &self->steps.items[i];
        uint64_t key = by_derivation ? at->derivation : hash_mix(at->shape, stretch);
        if (at->partner != USH_NONE)
            stretch = 1 + (uint64_t)(self->is_debug ? i : at->partner);
        else
            ushi_key_map_set(steps, &work->scratch, key,
                             ushi_key_map_get(steps, key) == USH_NONE ? i : SEVERAL);
    }
}

static void pair_unique_steps(job *work, side *code, side *debug, bool by_derivation) {
    key_map ours = {0}, theirs = {0};
    index_steps(work, code, by_derivation, &ours);
    index_steps(work, debug, by_derivation, &theirs);
    for (uint32_t i = 0; i < ours.entries.count; i++) {
        uint32_t partner = ushi_key_map_get(&theirs, ours.entries.items[i].key);
        if (ours.entries.items[i].value < SEVERAL && partner < SEVERAL)
            pair_steps(code, ours.entries.items[i].value, debug, partner);
    }
    pair_stretch(code, 0, debug, 0);
    for (uint32_t i = 1; i < code->steps.count; i++)
        if (is_unpaired(code, i) && !is_unpaired(code, i - 1))
            pair_stretch(code, i, debug, code->steps.items[i - 1].partner + 1);
}

/* In a run of like instructions that has gained or lost one, any of them could be that one. */
static void unpair_doubtful_runs(side *self, side *other) {
    step *steps = self->steps.items;
    for (uint32_t first = 0, end = 0; first < self->steps.count; first = end) {
        bool is_doubtful = false;
        while (end < self->steps.count && steps[end].shape == steps[first].shape)
            is_doubtful |= steps[end++].partner == USH_NONE;
        for (uint32_t i = first; is_doubtful && i < end; i++)
            if (steps[i].partner != USH_NONE)
                steps[i].partner = other->steps.items[steps[i].partner].partner = USH_NONE;
    }
}

static void pair_function(job *work, side *code, side *debug) {
    if (pair_stretch(code, 0, debug, 0) || !derive_steps(work, code) || !derive_steps(work, debug))
        return;
    for (unsigned round = 0; round < ROUNDS; round++)
        pair_unique_steps(work, code, debug, round == 0);
    unpair_doubtful_runs(code, debug);
    unpair_doubtful_runs(debug, code);
}

/* An operand may be new. But one that both programs have must be the same in both. */
static bool have_same_operands(const llvm_module *code, const llvm_module *debug, const uint32_t *partners,
                               uint32_t number) {
    const ush_llvm_instruction *ours = &code->instructions.items[number];
    const ush_llvm_instruction *theirs = &debug->instructions.items[partners[number]];
    for (uint32_t i = 0; i < MIN(ours->operand_count, theirs->operand_count); i++) {
        const ush_llvm_value *own = ush_llvm_value_at(code, ours->operands[i]);
        if (!definition_of(code, own) || partners[own->index] == USH_NONE)
            continue;
        if (debug->instructions.items[partners[own->index]].result != theirs->operands[i])
            return false;
    }
    return true;
}

const uint32_t *ushi_dxil_align(job *work, const llvm_module *code, const llvm_module *debug) {
    uint32_t *partners = ARENA_ARRAY(&work->scratch, uint32_t, code->instructions.count);
    if (!partners)
        return NULL;
    memset(partners, 0xff, code->instructions.count * sizeof *partners);
    string_set functions = {0}; /* An entry's value is its global plus one, until a function takes it. */
    for (uint32_t i = 0; i < debug->globals.count; i++) {
        if (!debug->globals.items[i].block_count)
            continue;
        ush_llvm_string name = debug->values.items[debug->globals.items[i].value].name;
        uint32_t number = ushi_string_set_add(&functions, &work->scratch, name.data, name.length);
        if (number == USH_NONE)
            return NULL;
        functions.entries.items[number].value = name.length ? i + 1 : 0;
    }
    side ours = {.module = code}, theirs = {.module = debug, .is_debug = true};
    for (uint32_t i = 0; i < code->globals.count; i++) {
        const ush_llvm_global *function = &code->globals.items[i];
        ush_llvm_string name = code->values.items[function->value].name;
        uint32_t number =
            function->block_count ? ushi_string_set_find(&functions, name.data, name.length) : USH_NONE;
        uint32_t *twin = number == USH_NONE ? NULL : &functions.entries.items[number].value;
        if (!twin || !*twin)
            continue;
        if (!read_steps(work, &ours, function) ||
            !read_steps(work, &theirs, &debug->globals.items[*twin - 1]))
            return NULL;
        *twin = 0;
        pair_function(work, &ours, &theirs);
        for (uint32_t j = 0; j < ours.steps.count; j++)
            if (!is_unpaired(&ours, j))
                partners[ours.steps.items[j].instruction] =
                    theirs.steps.items[ours.steps.items[j].partner].instruction;
    }
    for (uint32_t i = 0; i < code->instructions.count; i++)
        if (partners[i] != USH_NONE && !have_same_operands(code, debug, partners, i))
            partners[i] = USH_NONE;
    return work->status ? NULL : partners;
}
