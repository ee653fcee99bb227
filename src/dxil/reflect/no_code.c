#include "dxil/reflect/no_code.h"

#include "container/parts/runtime_data.h"

/* In the module's order, as ushi_dxil_list_entries gives them when there is code. */
static bool merge_exports(job *work, const llvm_module *module, const string_set *exports,
                          dxil_entry_list *entries) {
    dxil_entry_list merged = {0};
    for (uint32_t i = 0, next = 0; i < module->globals.count; i++) {
        dxil_entry entry = {.function = module->globals.items[i].value, .kind = SHADER_LIBRARY};
        const ush_llvm_value *function = &module->values.items[entry.function];
        if (next < entries->count && entries->items[next].function == entry.function)
            entry = entries->items[next++];
        else if (function->kind == USH_LLVM_VALUE_FUNCTION &&
                 ushi_string_set_find(exports, function->name.data, function->name.length) != USH_NONE)
            entry.name = ushi_dxil_unmangled(work, function->name.data);
        if (entry.name && !VECTOR_PUSH(&work->scratch, &merged, entry))
            return false;
    }
    *entries = merged;
    return !work->status;
}

bool ushi_dxil_add_recorded_exports(job *work, const container *box, const dxil_metadata *metadata,
                                    dxil_entry_list *entries) {
    view part = ushi_container_find(box, "RDAT");
    ush_runtime_data data;
    string_set exports = {0};
    if (metadata->kind != SHADER_LIBRARY || !part.data)
        return true;
    if (!ushi_runtime_data_read_functions(work, &work->scratch, part, &data))
        return false;
    /* Functions could all share one long name. */
    work_budget budget = make_budget(work, part.origin, (uint64_t)part.size * 4);
    for (uint32_t i = 0; i < data.function_count; i++) {
        const char *name = data.functions[i]->mangled_name;
        size_t length = name ? strlen(name) : 0;
        if (!budget_spend(&budget, length, "reading the names of a library's functions") ||
            (length && ushi_string_set_add(&exports, &work->scratch, name, length) == USH_NONE))
            return false;
    }
    return merge_exports(work, metadata->module, &exports, entries);
}

/* The compiler's usage masks leave out these ways to read an input. Their declarations outlive the code. */
static bool has_unrecorded_reads(const llvm_module *module) {
    for (uint32_t i = 0; i < module->globals.count; i++) {
        const char *name = module->values.items[module->globals.items[i].value].name.data;
        if (starts_with(name, "dx.op.eval") || starts_with(name, "dx.op.attributeAtVertex") ||
            starts_with(name, "dx.op.sampleIndex"))
            return true;
    }
    return false;
}

static void forget_partial_masks(const ush_interface *rows) {
    for (uint32_t i = 0; i < rows->count; i++) {
        ush_variable *row = (ush_variable *)rows->variables[i];
        if (row->used_mask != row->mask) {
            row->used_mask = USH_NONE;
            row->flags &= ~(uint32_t)USH_VARIABLE_UNUSED;
        }
    }
}

void ushi_dxil_forget_code_facts(reflection_builder *builder, const dxil_metadata *metadata) {
    /* In a library, the compiler records no usage masks at all. */
    bool is_library = metadata->kind == SHADER_LIBRARY;
    for (uint32_t i = 0; i < builder->entry_points.count; i++) {
        ush_entry_point *entry = (ush_entry_point *)builder->entry_points.items[i];
        entry->shared_memory_size = USH_NONE;
        if (is_library || has_unrecorded_reads(metadata->module))
            forget_partial_masks(&entry->inputs);
        if (is_library) {
            forget_partial_masks(&entry->outputs);
            forget_partial_masks(&entry->patch_constants);
            forget_partial_masks(&entry->primitive_outputs);
        }
    }
}
