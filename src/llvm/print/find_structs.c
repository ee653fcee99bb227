/* A listing defines only the structs that the module uses, in the order in which it first meets them:
 * variables, aliases, each function with its code, then named metadata. */
#include "llvm/print/printer.h"

typedef struct struct_finder {
    llvm_printer *printer;
    const llvm_module *module;
    bool *type_seen, *value_seen;
    bool *node_seen;      /* By metadata_slot. */
    uint32_t *pending;    /* Each type enters once, so there is room for all. */
    uint32_t unmet;       /* Once every struct is met, the rest of the module does not matter. */
    bool has_expressions; /* Only through one can arithmetic reach a struct. */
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
    value_list parts = constant_parts(value);
    for (uint32_t i = 0; i < parts.count; i++)
        meet_constant(finder, parts.items[i], depth + 1);
}

FORCE_INLINE uint32_t enter_metadata(void *user, uint32_t index) {
    struct_finder *finder = user;
    if (finder->node_seen[metadata_slot(index)] || !finder->unmet)
        return USH_NONE;
    finder->node_seen[metadata_slot(index)] = true;
    if (finder->module->metadata.items[index].kind == USH_LLVM_METADATA_VALUE)
        meet_constant(finder, finder->module->metadata.items[index].as.value, 0);
    return index;
}

static void meet_metadata(struct_finder *finder, uint32_t index) {
    llvm_printer *printer = finder->printer;
    walk_metadata(finder->module, &printer->job->scratch, &printer->walk, index, enter_metadata, NULL,
                  finder);
}

static NO_INLINE void meet_instruction(struct_finder *finder, const ush_llvm_instruction *instruction) {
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

/* Few instructions bring anything new, so each is first tested with no branch on what its operands are. */
static void meet_code(struct_finder *finder, const ush_llvm_global *function) {
    const ush_llvm_instruction *instructions = finder->module->instructions.items;
    const bool *type_seen = finder->type_seen, *value_seen = finder->value_seen;
    uint32_t value_count = finder->module->values.count;
    bool has_expressions = finder->has_expressions;
    for (uint32_t i = function->first_instruction, end = i + function->instruction_count; i < end; i++) {
        const ush_llvm_instruction *instruction = &instructions[i];
        if (is_binary(instruction->opcode) && !instruction->attachment_count && !has_expressions)
            continue;
        /* The place after the last value stands for every other kind of operand. Of those only metadata
         * matters, which only a call has. */
        finder->value_seen[value_count] = instruction->opcode != USH_LLVM_CALL;
        unsigned seen = type_seen[instruction->type];
        for (uint32_t position = 0; position < instruction->operand_count; position++)
            seen &= value_seen[MIN(instruction->operands[position], value_count)];
        if (LIKELY(seen && !instruction->attachment_count))
            continue;
        meet_instruction(finder, instruction);
        if (!finder->unmet)
            return;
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

/* Most types, values and metadata cannot lead to a struct, and count as seen from the start. */
static void pass_over_plain(struct_finder *finder) {
    const unsigned may_lead = 1U << USH_LLVM_VALUE_UNDEF | 1U << USH_LLVM_VALUE_NULL |
                              1U << USH_LLVM_VALUE_AGGREGATE | 1U << USH_LLVM_VALUE_DATA |
                              1U << USH_LLVM_VALUE_EXPRESSION;
    const ush_llvm_value *values = finder->module->values.items;
    const ush_llvm_type *types = finder->module->types.items;
    const ush_llvm_metadata *metadata = finder->module->metadata.items;
    bool *type_seen = finder->type_seen, *value_seen = finder->value_seen, *node_seen = finder->node_seen;
    uint32_t value_count = finder->module->values.count;
    for (uint32_t i = 0, count = finder->module->types.count; i < count; i++)
        type_seen[i] = types[i].kind <= USH_LLVM_TYPE_INTEGER;
    unsigned kinds = 0;
    for (uint32_t i = 0; i < value_count; i++) {
        unsigned kind = 1U << values[i].kind;
        kinds |= kind;
        value_seen[i] =
            !(kind & may_lead) || (kind == 1U << USH_LLVM_VALUE_UNDEF && type_seen[values[i].type]);
    }
    finder->has_expressions = kinds & 1U << USH_LLVM_VALUE_EXPRESSION;
    node_seen[metadata_slot(USH_NONE)] = true;
    for (uint32_t i = 0, count = finder->module->metadata.count; i < count; i++)
        node_seen[metadata_slot(i)] = metadata[i].kind == USH_LLVM_METADATA_VALUE
                                          ? value_seen[metadata[i].as.value]
                                          : !metadata[i].operand_count;
}

bool ushi_llvm_find_structs(llvm_printer *printer) {
    const llvm_module *module = printer->module;
    arena *scratch = &printer->job->scratch;
    struct_finder finder = {printer,
                            module,
                            ARENA_ARRAY(scratch, bool, module->types.count),
                            ARENA_ARRAY(scratch, bool, module->values.count + 1),
                            ARENA_ARRAY(scratch, bool, metadata_slot(module->metadata.count)),
                            ARENA_ARRAY(scratch, uint32_t, module->types.count),
                            0,
                            false};
    for (uint32_t i = 0; i < module->types.count; i++)
        finder.unmet += module->types.items[i].is_identified;
    if (!finder.type_seen || !finder.value_seen || !finder.node_seen || !finder.pending ||
        !VECTOR_RESERVE(scratch, &printer->structs, finder.unmet))
        return false;
    pass_over_plain(&finder);
    meet_globals(&finder, USH_LLVM_VALUE_VARIABLE);
    meet_globals(&finder, USH_LLVM_VALUE_ALIAS);
    meet_globals(&finder, USH_LLVM_VALUE_FUNCTION);
    for (uint32_t i = 0; i < module->named_metadata.count; i++)
        for (uint32_t node = 0; node < module->named_metadata.items[i].count && finder.unmet; node++)
            meet_metadata(&finder, module->named_metadata.items[i].nodes[node]);
    return !printer->job->status;
}
