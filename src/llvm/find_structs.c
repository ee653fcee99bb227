/* A listing defines only the structs that the module uses, in the order in which it first meets them:
 * variables, aliases, each function with its code, then named metadata. */
#include "llvm/printer.h"

typedef struct struct_finder {
    llvm_printer *printer;
    const llvm_module *module;
    bool *type_seen, *value_seen, *node_seen;
    uint32_t *pending; /* Each type enters once, so there is room for all. */
    uint32_t unmet;    /* Once every struct is met, the rest of the module does not matter. */
} struct_finder;

static void push_if_new(struct_finder *finder, uint32_t *count, uint32_t type) {
    if (type != USH_NONE && !finder->type_seen[type]) {
        finder->type_seen[type] = true;
        finder->pending[(*count)++] = type;
    }
}

static void meet_new_type(struct_finder *finder, uint32_t first) {
    uint32_t count = 0;
    push_if_new(finder, &count, first);
    while (count) {
        uint32_t index = finder->pending[--count];
        const ush_llvm_type *type = &finder->module->types.items[index];
        if (type->is_identified) {
            finder->printer->structs.items[finder->printer->structs.count++] = index;
            finder->unmet--;
        }
        for (uint32_t i = type->member_count; i--;)
            push_if_new(finder, &count, type->members[i]);
        push_if_new(finder, &count, type->element);
    }
}

static inline void meet_type(struct_finder *finder, uint32_t type) {
    if (!finder->type_seen[type])
        meet_new_type(finder, type);
}

static void meet_constant(struct_finder *finder, uint32_t index, uint32_t depth) {
    const ush_llvm_value *value = &finder->module->values.items[index];
    if (finder->value_seen[index] ||
        !within_nesting_limit(finder->printer->job, depth, finder->module->origin, "constants"))
        return;
    finder->value_seen[index] = true;
    meet_type(finder, value->type);
    if (value->kind == USH_LLVM_VALUE_AGGREGATE)
        for (uint32_t i = 0; i < value->count; i++)
            meet_constant(finder, value->as.elements[i], depth + 1);
    if (value->kind == USH_LLVM_VALUE_EXPRESSION)
        for (uint32_t i = 0; i < value->as.expression->operand_count; i++)
            meet_constant(finder, value->as.expression->operands[i], depth + 1);
}

static void meet_metadata(struct_finder *finder, uint32_t index) {
    for (; index != USH_NONE; index = walk_next(finder->printer)) {
        if (finder->node_seen[index])
            continue;
        finder->node_seen[index] = true;
        const ush_llvm_metadata *metadata = &finder->module->metadata.items[index];
        if (metadata->kind == USH_LLVM_METADATA_VALUE)
            meet_constant(finder, metadata->as.value, 0);
        else if (metadata->operand_count)
            walk_enter(finder->printer, index);
    }
}

static void meet_code(struct_finder *finder, const ush_llvm_global *function) {
    for (uint32_t i = 0; i < function->instruction_count && finder->unmet; i++) {
        const ush_llvm_instruction *instruction =
            &finder->module->instructions.items[function->first_instruction + i];
        meet_type(finder, instruction->type);
        for (uint32_t position = 0; position < instruction->operand_count; position++) {
            uint32_t operand = instruction->operands[position];
            if (USH_LLVM_OPERAND_KIND(operand) == USH_LLVM_OPERAND_METADATA)
                meet_metadata(finder, USH_LLVM_OPERAND_INDEX(operand));
            else if (USH_LLVM_OPERAND_KIND(operand) == USH_LLVM_OPERAND_VALUE && !finder->value_seen[operand])
                meet_constant(finder, operand, 0);
        }
        for (uint32_t position = 0; position < instruction->attachment_count; position++)
            meet_metadata(finder, instruction->attachments[position].node);
    }
}

static void meet_globals(struct_finder *finder, ush_llvm_value_kind kind) {
    const llvm_module *module = finder->module;
    for (uint32_t i = 0; i < module->globals.count && finder->unmet; i++) {
        const ush_llvm_global *global = &module->globals.items[i];
        if (module->values.items[global->value].kind != kind)
            continue;
        meet_type(finder, module->values.items[global->value].type);
        if (global->initializer != USH_NONE)
            meet_constant(finder, global->initializer, 0);
        meet_code(finder, global);
    }
}

bool ushi_llvm_find_structs(llvm_printer *printer) {
    const llvm_module *module = printer->module;
    arena *scratch = &printer->job->scratch;
    struct_finder finder = {printer,
                            module,
                            ARENA_ZEROED(scratch, bool, module->types.count),
                            ARENA_ARRAY(scratch, bool, module->values.count),
                            ARENA_ZEROED(scratch, bool, module->metadata.count),
                            ARENA_ARRAY(scratch, uint32_t, module->types.count),
                            0};
    for (uint32_t i = 0; i < module->types.count; i++)
        finder.unmet += module->types.items[i].is_identified;
    if (!finder.type_seen || !finder.value_seen || !finder.node_seen || !finder.pending ||
        !VECTOR_RESERVE(scratch, &printer->structs, finder.unmet))
        return false;
    /* Most values cannot lead to a struct, and are passed over at the first test. */
    for (uint32_t i = 0; i < module->values.count; i++) {
        ush_llvm_value_kind kind = module->values.items[i].kind;
        finder.value_seen[i] =
            (kind < USH_LLVM_VALUE_UNDEF) | (kind == USH_LLVM_VALUE_INTEGER) | (kind == USH_LLVM_VALUE_FLOAT);
    }
    meet_globals(&finder, USH_LLVM_VALUE_VARIABLE);
    meet_globals(&finder, USH_LLVM_VALUE_ALIAS);
    meet_globals(&finder, USH_LLVM_VALUE_FUNCTION);
    for (uint32_t i = 0; i < module->named_metadata.count; i++)
        for (uint32_t node = 0; node < module->named_metadata.items[i].count && finder.unmet; node++)
            meet_metadata(&finder, module->named_metadata.items[i].nodes[node]);
    return !printer->job->status;
}
