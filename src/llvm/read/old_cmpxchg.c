/* A cmpxchg record that lacks its last field, as Mesa writes it, yields only the value that was loaded. LLVM
 * makes that two instructions: one that yields the usual pair, and an extractvalue. The file has no number
 * for the first, so it is added once the whole body is read and no record can count it. */
#include "llvm/read/reader.h"

uint32_t ushi_llvm_cmpxchg_type(llvm_reader *reader, uint32_t loaded) {
    uint32_t *members = ARENA_ARRAY(reader->memory, uint32_t, 2);
    if (!members)
        return VOID_TYPE;
    members[0] = loaded;
    members[1] = reader->bool_type;
    ush_llvm_type pair = {.kind = USH_LLVM_TYPE_STRUCT,
                          .element = USH_NONE,
                          .member_count = 2,
                          .members = members,
                          .name = NO_STRING};
    return ushi_llvm_type(reader->module, &pair);
}

static bool is_old_exchange(const llvm_module *module, const ush_llvm_instruction *instruction) {
    return instruction->opcode == USH_LLVM_CMPXCHG &&
           instruction->type == module->values.items[instruction->operands[1]].type;
}

/* The instruction stands at `index + 1`. The extractvalue keeps that place, its result and its metadata. */
static bool split_exchange(llvm_reader *reader, uint32_t index) {
    llvm_module *module = reader->module;
    ush_llvm_instruction *exchange = &module->instructions.items[index], *extract = exchange + 1;
    const ush_llvm_instruction old = *extract;
    uint32_t *operands = ARENA_ARRAY(reader->memory, uint32_t, 2);
    if (!operands)
        return false;
    *exchange = old;
    exchange->type = ushi_llvm_cmpxchg_type(reader, old.type);
    exchange->result = operands[0] = module->values.count;
    exchange->location = USH_NONE;
    exchange->attachment_count = 0;
    operands[1] = make_operand(USH_LLVM_OPERAND_LITERAL, 0);
    *extract = (ush_llvm_instruction){.opcode = USH_LLVM_EXTRACTVALUE,
                                      .type = old.type,
                                      .result = old.result,
                                      .operands = operands,
                                      .operand_count = 2,
                                      .attributes = USH_NONE,
                                      .location = old.location,
                                      .attachments = old.attachments,
                                      .attachment_count = old.attachment_count};
    return add_value(reader, USH_LLVM_VALUE_INSTRUCTION, exchange->type, index) && !reader->job->status;
}

/* From the end, so that each instruction moves once: by the number of splits that are still to come. */
bool ushi_llvm_split_old_cmpxchg(llvm_reader *reader) {
    llvm_module *module = reader->module;
    if (!VECTOR_RESERVE(reader->memory, &module->instructions, reader->old_cmpxchg_count))
        return false;
    module->instructions.count += reader->old_cmpxchg_count;
    for (uint32_t number = module->blocks.count; reader->old_cmpxchg_count;) {
        ush_llvm_block *block = &module->blocks.items[--number];
        uint32_t from = block->first_instruction + block->instruction_count;
        uint32_t end = from + reader->old_cmpxchg_count;
        while (from-- > block->first_instruction) {
            uint32_t to = from + reader->old_cmpxchg_count;
            ush_llvm_instruction moved = module->instructions.items[from];
            module->instructions.items[to] = moved;
            if (moved.result != USH_NONE)
                module->values.items[moved.result].index = to;
            if (is_old_exchange(module, &moved) &&
                !split_exchange(reader, from + --reader->old_cmpxchg_count))
                return false;
        }
        block->first_instruction += reader->old_cmpxchg_count;
        block->instruction_count = end - block->first_instruction;
    }
    return true;
}
