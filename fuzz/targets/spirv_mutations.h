/* Changes one instruction of a module, and keeps the framing whole. */
#ifndef FUZZ_SPIRV_MUTATIONS_H
#define FUZZ_SPIRV_MUTATIONS_H

#include "fuzz.h"

#include <string.h>
#include <unshade/spirv_writer.h>

/* Only libFuzzer has this, and only libFuzzer calls a mutator. */
#if defined(__ELF__) && defined(__clang__)
__attribute__((weak)) size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);
#else
#define LLVMFuzzerMutate(data, size, room) (size)
#endif
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);

enum { MAX_OPERANDS = 64 };

typedef struct mutation {
    uint64_t seed;
    size_t offset;               /* Of the instruction to change. */
    ush_spirv_instruction donor; /* Lends words that are likely to mean something. */
    uint32_t bound, opcode, operands[MAX_OPERANDS];
    size_t count;
} mutation;

static uint32_t pick(uint64_t *seed, size_t bound) {
    *seed = *seed * UINT64_C(6364136223846793005) + 1;
    return (uint32_t)((*seed >> 32) % bound);
}

/* The registry's numbers lie below 400, and from 4096 on. */
static uint32_t pick_enumerant(uint64_t *seed) {
    return pick(seed, 2) ? pick(seed, pick(seed, 2) ? 50 : 400) : 4096 + pick(seed, 2600);
}

static uint32_t pick_opcode(uint64_t *seed) {
    uint32_t opcode = pick_enumerant(seed);
    while (!ush_spirv_opcode_name(opcode))
        opcode = pick_enumerant(seed);
    return opcode;
}

static uint32_t pick_word(mutation *self) {
    switch (pick(&self->seed, 8)) {
    case 0: return pick_enumerant(&self->seed);
    case 1: return (UINT32_C(1) << pick(&self->seed, 32)) - pick(&self->seed, 4);
    case 2:
    case 3: return ush_spirv_word(&self->donor, 1 + pick(&self->seed, 3));
    default: return pick(&self->seed, (size_t)(self->bound & 0xffff) + 1);
    }
}

static void change_operands(mutation *self) {
    switch (pick(&self->seed, 8)) {
    case 0: self->opcode = pick_opcode(&self->seed); break;
    case 1: self->count = pick(&self->seed, self->count + 1); break;
    case 2:
        self->opcode = pick(&self->seed, 2) ? self->opcode : pick_opcode(&self->seed);
        for (uint32_t more = 1 + pick(&self->seed, 4); more && self->count < MAX_OPERANDS; more--)
            self->operands[self->count++] = pick_word(self);
        break;
    case 3:
    case 4:
        if (self->count)
            (void)LLVMFuzzerMutate((uint8_t *)self->operands, self->count * 4, self->count * 4);
        break;
    default: self->operands[pick(&self->seed, self->count + !self->count)] = pick_word(self); break;
    }
}

/* Drops the chosen instruction, changes it, or puts a changed copy of it or of the donor before it. */
static ush_spirv_verdict change_chosen(void *user, const ush_spirv_instruction *instruction,
                                       ush_spirv_builder *builder) {
    enum { DROP, ADD_COPY, ADD_DONOR, CHOICES = 6 };
    mutation *self = user;
    if (instruction->offset != self->offset)
        return USH_SPIRV_KEEP;
    uint32_t choice = pick(&self->seed, CHOICES);
    if (choice == DROP)
        return USH_SPIRV_DROP;
    const ush_spirv_instruction *model = choice == ADD_DONOR ? &self->donor : instruction;
    self->opcode = model->opcode;
    for (; self->count + 1 < model->word_count && self->count < MAX_OPERANDS; self->count++)
        self->operands[self->count] = ush_spirv_word(model, (uint32_t)self->count + 1);
    if (choice <= ADD_DONOR && ush_spirv_result_id(model))
        self->operands[ush_spirv_result_type(model) != 0] = ush_spirv_new_id(builder);
    change_operands(self);
    ush_spirv_emit(builder, self->opcode, self->operands, self->count);
    return choice <= ADD_DONOR ? USH_SPIRV_KEEP : USH_SPIRV_DROP;
}

/* False if it is not a module. */
static bool mutate_module(const void *data, size_t size, uint64_t *seed, ush_buffer *out) {
    ush_spirv_walker walker;
    ush_spirv_instruction instruction;
    mutation self = {0};
    ush_spirv_walk_begin(&walker, data, size, NULL);
    for (size_t seen = 1; ush_spirv_next(&walker, &instruction); seen++) {
        self.offset = pick(seed, seen) ? self.offset : instruction.offset;
        self.donor = pick(seed, seen) ? self.donor : instruction;
    }
    self.seed = *seed;
    self.bound = walker.header.id_bound;
    return self.offset &&
           !ush_spirv_rewrite(fuzz_context(), data, size, change_chosen, &self, ush_buffer_writer(out), NULL);
}

/* Takes `changed` for the new input if it fits, and otherwise mutates bytes. Frees it. */
static size_t take_mutant(ush_buffer *changed, uint8_t *data, size_t size, size_t room) {
    bool fits = changed->size && changed->size <= room;
    if (fits)
        memcpy(data, changed->data, changed->size);
    size = fits ? changed->size : LLVMFuzzerMutate(data, size, room);
    ush_buffer_free(changed);
    return size;
}

#endif
