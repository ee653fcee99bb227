/* A listing gives a block's predecessors in the order of its use list: newest branch first, unless the
 * bitcode records another order. */
#include "llvm/read/reader.h"

static const ush_llvm_instruction *terminator_of(const llvm_module *module, uint32_t block) {
    const ush_llvm_block *whole = &module->blocks.items[block];
    return &module->instructions.items[whole->first_instruction + whole->instruction_count - 1];
}

/* Counts each block's predecessors, and stores them too if it has its list. */
static void visit_edges(llvm_module *module, const ush_llvm_global *function) {
    for (uint32_t from = function->first_block + function->block_count; from-- > function->first_block;) {
        const ush_llvm_instruction *branch = terminator_of(module, from);
        for (uint32_t i = 0; i < branch->operand_count; i++) {
            if (USH_LLVM_OPERAND_KIND(branch->operands[i]) != USH_LLVM_OPERAND_BLOCK)
                continue;
            ush_llvm_block *to = &module->blocks.items[USH_LLVM_OPERAND_INDEX(branch->operands[i])];
            if (to->predecessors)
                ((uint32_t *)to->predecessors)[to->predecessor_count] = from;
            to->predecessor_count++;
        }
    }
}

static bool apply_use_order(llvm_module *module, const ush_llvm_use_order *order) {
    ush_llvm_block *block = &module->blocks.items[USH_LLVM_OPERAND_INDEX(order->operand)];
    /* LLVM ignores an order for another number of uses. */
    if (order->count != block->predecessor_count)
        return true;
    uint32_t *sorted = ARENA_ARRAY(module->memory, uint32_t, order->count);
    if (!sorted)
        return false;
    memset(sorted, 0xff, order->count * sizeof *sorted);
    for (uint32_t i = 0; i < order->count; i++) {
        uint32_t place = order->places[i];
        if (place >= order->count || sorted[place] != USH_NONE)
            return MALFORMED(module->memory->job, module->origin, "a block's use list is not a permutation");
        sorted[place] = block->predecessors[i];
    }
    block->predecessors = sorted;
    return true;
}

bool ushi_llvm_link_blocks(llvm_module *module, const ush_llvm_global *function, uint32_t first_use_order) {
    visit_edges(module, function);
    for (uint32_t i = 0; i < function->block_count; i++) {
        ush_llvm_block *block = &module->blocks.items[function->first_block + i];
        block->predecessors = ARENA_ARRAY(module->memory, uint32_t, block->predecessor_count);
        block->predecessor_count = 0;
        if (!block->predecessors)
            return false;
    }
    visit_edges(module, function);
    for (uint32_t i = first_use_order; i < module->use_orders.count; i++) {
        const ush_llvm_use_order *order = &module->use_orders.items[i];
        if (USH_LLVM_OPERAND_KIND(order->operand) == USH_LLVM_OPERAND_BLOCK &&
            !apply_use_order(module, order))
            return false;
    }
    return true;
}
