/* Lists the entry points that reflection shows. */
#include "dxil/read/metadata.h"

/* A mangled name looks like "\1?shade@@YAX...". The source name ends at the first '@'. */
const char *ushi_dxil_unmangled(job *work, const char *name) {
    return starts_with(name, "\1?") ? ushi_arena_string(&work->scratch, name + 2, strcspn(name + 2, "@"))
                                    : name;
}

static bool is_internal_function(const ush_llvm_global *global) {
    return global->block_count && global->linkage == USH_LLVM_LINKAGE_INTERNAL;
}

/* By global: whether it is a function that only the library can call, and does. NULL if none is. */
static const bool *find_helpers(job *work, const llvm_module *module) {
    uint32_t first = 0;
    while (first < module->globals.count && !is_internal_function(&module->globals.items[first]))
        first++;
    bool *is_helper =
        first < module->globals.count ? ARENA_ZEROED(&work->scratch, bool, module->globals.count) : NULL;
    for (uint32_t i = 0; is_helper && i < module->instructions.count; i++) {
        const ush_llvm_instruction *call = &module->instructions.items[i];
        const ush_llvm_value *callee = call->opcode == USH_LLVM_CALL ? callee_of(module, call) : NULL;
        if (callee && callee->kind == USH_LLVM_VALUE_FUNCTION)
            is_helper[callee->index] = is_internal_function(&module->globals.items[callee->index]);
    }
    return is_helper;
}

bool ushi_dxil_list_entries(job *work, const dxil_metadata *metadata, bool with_helpers,
                            dxil_entry_list *entries) {
    const llvm_module *module = metadata->module;
    *entries = (dxil_entry_list){0};
    if (metadata->kind != SHADER_LIBRARY)
        return VECTOR_PUSH(&work->scratch, entries, metadata->entries.items[0]);

    const dxil_entry **declared = ARENA_ZEROED(&work->scratch, const dxil_entry *, module->globals.count);
    const bool *is_helper = with_helpers ? NULL : find_helpers(work, module);
    if (!declared)
        return false;
    for (uint32_t i = 0; i < metadata->entries.count; i++) {
        const ush_llvm_value *function = ush_llvm_value_at(module, metadata->entries.items[i].function);
        if (function && function->kind == USH_LLVM_VALUE_FUNCTION)
            declared[function->index] = &metadata->entries.items[i];
    }
    for (uint32_t i = 0; i < module->globals.count; i++) {
        const ush_llvm_global *global = &module->globals.items[i];
        const ush_llvm_value *function = &module->values.items[global->value];
        if (function->kind != USH_LLVM_VALUE_FUNCTION ||
            (!declared[i] && (global->is_declaration || (is_helper && is_helper[i]))))
            continue;
        dxil_entry entry =
            declared[i] ? *declared[i] : (dxil_entry){.function = global->value, .kind = SHADER_LIBRARY};
        entry.name = ushi_dxil_unmangled(work, function->name.data);
        if (!VECTOR_PUSH(&work->scratch, entries, entry))
            return false;
    }
    return !work->status;
}
