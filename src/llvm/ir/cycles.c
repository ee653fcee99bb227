#include "llvm/ir/cycles.h"

#include "llvm/ir/debug_info.h"

const ush_llvm_metadata *ushi_llvm_subprogram_of(job *work, const llvm_module *module, uint32_t scope) {
    for (uint32_t depth = 0; within_nesting_limit(work, depth, module->origin, "debug scopes"); depth++) {
        const ush_llvm_metadata *node = ush_llvm_metadata_at(module, scope);
        if (!node ||
            (node->kind != USH_LLVM_DI_LEXICAL_BLOCK && node->kind != USH_LLVM_DI_LEXICAL_BLOCK_FILE))
            return node && node->kind == USH_LLVM_DI_SUBPROGRAM ? node : NULL;
        scope = node->as.node.operands[LEXICAL_BLOCK_SCOPE];
    }
    return NULL;
}

/* How many levels of parts lie below a constant. `heights` has that plus one for those that are finished. */
static uint32_t height_of(job *work, const llvm_module *module, uint32_t *heights, uint32_t value,
                          uint32_t depth) {
    uint32_t height = heights[value] ? heights[value] - 1 : 0;
    if (!within_nesting_limit(work, depth + height, module->origin, "constants") || heights[value])
        return height;
    value_list parts = constant_parts(&module->values.items[value]);
    for (uint32_t i = 0; i < parts.count && !work->status; i++) {
        uint32_t below = height_of(work, module, heights, parts.items[i], depth + 1);
        height = MAX(height, below + 1);
    }
    heights[value] = height + 1;
    return height;
}

bool ushi_llvm_check_cycles(job *work, const llvm_module *module) {
    uint32_t *heights = NULL;
    for (uint32_t i = 0; i < module->values.count; i++) {
        ush_llvm_value_kind kind = module->values.items[i].kind;
        if (LIKELY(kind != USH_LLVM_VALUE_AGGREGATE && kind != USH_LLVM_VALUE_EXPRESSION))
            continue;
        heights = heights ? heights : ARENA_ZEROED(&work->scratch, uint32_t, module->values.count);
        if (work->status)
            return false;
        height_of(work, module, heights, i, 0);
    }
    for (uint32_t i = 0; i < module->metadata.count && !work->status; i++)
        if (module->metadata.items[i].kind == USH_LLVM_DI_LOCAL_VARIABLE)
            ushi_llvm_subprogram_of(work, module, module->metadata.items[i].as.node.operands[VARIABLE_SCOPE]);
    return !work->status;
}
