/* Gives bitcode ids to the types, values and metadata that a module uses. */
#include "llvm/write/numbering.h"

#include <stdlib.h>

/* It has been reached, and will have its number soon. */
#define REACHED (USH_NONE - 1)

static bool begin_numbered(numbered *list, arena *scratch, uint32_t count) {
    list->ids = ARENA_ARRAY(scratch, uint32_t, count);
    if (!list->ids || !VECTOR_RESERVE(scratch, &list->order, count))
        return false;
    memset(list->ids, 0xff, count * sizeof(uint32_t));
    return true;
}

/* The list has room for every item once, so it never grows. */
static inline void give_number(numbered *list, uint32_t index) {
    if (list->ids[index] >= REACHED) {
        list->ids[index] = list->order.count;
        list->order.items[list->order.count++] = index;
    }
}

static void forget_from(numbered *list, uint32_t count) {
    while (list->order.count > count)
        list->ids[list->order.items[--list->order.count]] = USH_NONE;
}

/* Parts come first. Only an identified struct can be used before its record, so only it breaks a cycle. */
static void number_type_parts(llvm_numbering *numbering, uint32_t index, uint32_t depth) {
    if (index == USH_NONE || numbering->types.ids[index] != USH_NONE ||
        !within_nesting_limit(numbering->job, depth, numbering->module->origin, "types"))
        return;
    const ush_llvm_type *type = &numbering->module->types.items[index];
    if (type->is_identified)
        numbering->types.ids[index] = REACHED;
    number_type_parts(numbering, type->element, depth + 1);
    for (uint32_t i = 0; i < type->member_count && !numbering->job->status; i++)
        number_type_parts(numbering, type->members[i], depth + 1);
    give_number(&numbering->types, index);
}

static inline void number_type(llvm_numbering *numbering, uint32_t index) {
    if (numbering->types.ids[index] == USH_NONE)
        number_type_parts(numbering, index, 0);
}

/* Queues a constant and its parts for numbers. */
static void reach_constant(llvm_numbering *numbering, uint32_t index, uint32_t depth) {
    const ush_llvm_value *value = &numbering->module->values.items[index];
    arena *scratch = &numbering->job->scratch;
    if (numbering->values.ids[index] != USH_NONE ||
        !within_nesting_limit(numbering->job, depth, numbering->module->origin, "constants"))
        return;
    if (value->kind < USH_LLVM_VALUE_UNDEF) {
        (void)MALFORMED(numbering->job, numbering->module->origin,
                        "the value \"%s\" is used where it does not exist", value->name.data);
        return;
    }
    value_list parts = constant_parts(value);
    uint64_t size = MAX(parts.count, value->count);
    if (!budget_spend(&numbering->budget, 8 + size, "writing each function's constants"))
        return;
    number_type(numbering, value->type);
    if (value->kind == USH_LLVM_VALUE_AGGREGATE || value->kind == USH_LLVM_VALUE_EXPRESSION) {
        for (uint32_t i = 0; i < parts.count && !numbering->job->status; i++)
            reach_constant(numbering, parts.items[i], depth + 1);
        (void)VECTOR_PUSH(scratch, &numbering->compound_constants, index);
    } else {
        uint64_t place =
            (uint64_t)numbering->types.ids[value->type] << 32 | numbering->simple_constants.count;
        (void)(VECTOR_PUSH(scratch, &numbering->simple_constants, ((simple_constant){place, index})));
    }
    numbering->values.ids[index] = REACHED;
}

static int by_place(const void *first, const void *second) {
    const simple_constant *a = first, *b = second;
    return (a->place > b->place) - (a->place < b->place);
}

/* Constants of one type are kept together, since one record sets the type for all that follow it. */
static void number_constants(llvm_numbering *numbering) {
    simple_constant *simple = numbering->simple_constants.items;
    if (numbering->simple_constants.count)
        qsort(simple, numbering->simple_constants.count, sizeof *simple, by_place);
    numbering->first_constant = numbering->values.order.count;
    for (uint32_t i = 0; i < numbering->simple_constants.count; i++)
        give_number(&numbering->values, simple[i].value);
    for (uint32_t i = 0; i < numbering->compound_constants.count; i++)
        give_number(&numbering->values, numbering->compound_constants.items[i]);
    numbering->simple_constants.count = numbering->compound_constants.count = 0;
}

FORCE_INLINE uint32_t enter_metadata(void *user, uint32_t index) {
    uint32_t *ids = ((llvm_numbering *)user)->metadata.ids;
    if (index == USH_NONE || ids[index] != USH_NONE)
        return USH_NONE;
    ids[index] = REACHED;
    return index;
}

FORCE_INLINE void leave_metadata(void *user, uint32_t index) {
    llvm_numbering *numbering = user;
    const ush_llvm_metadata *node = &numbering->module->metadata.items[index];
    if (node->kind == USH_LLVM_METADATA_VALUE)
        reach_constant(numbering, node->as.value, 0);
    give_number(&numbering->metadata, index);
}

/* Operands come first, except in a cycle. */
static void number_metadata(llvm_numbering *numbering, uint32_t root) {
    walk_metadata(numbering->module, &numbering->job->scratch, &numbering->walk, root, enter_metadata,
                  leave_metadata, numbering);
}

static void number_attachments(llvm_numbering *numbering, const ush_llvm_attachment *attachments,
                               uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        number_metadata(numbering, attachments[i].node);
}

static bool wraps_local_value(const llvm_module *module, uint32_t metadata) {
    const ush_llvm_metadata *wrapper = &module->metadata.items[metadata];
    return wrapper->kind == USH_LLVM_METADATA_VALUE &&
           is_local_kind(module->values.items[wrapper->as.value].kind);
}

/* A function's own constants are numbered with it, but their types belong to the module. */
static NO_INLINE void number_constant_types(llvm_numbering *numbering, uint32_t index, uint32_t depth) {
    const ush_llvm_value *value = &numbering->module->values.items[index];
    if (numbering->typed[index])
        return;
    numbering->typed[index] = true;
    number_type(numbering, value->type);
    value_list parts = constant_parts(value);
    if (UNLIKELY(parts.count) &&
        within_nesting_limit(numbering->job, depth, numbering->module->origin, "constants"))
        for (uint32_t i = 0; i < parts.count; i++)
            number_constant_types(numbering, parts.items[i], depth + 1);
}

static void number_shared_parts(llvm_numbering *numbering, const ush_llvm_instruction *instruction) {
    const llvm_module *module = numbering->module;
    number_type(numbering, instruction->type);
    if (instruction->result != USH_NONE)
        numbering->typed[instruction->result] = true;
    for (uint32_t i = 0; i < instruction->operand_count; i++) {
        uint32_t operand = instruction->operands[i], index = USH_LLVM_OPERAND_INDEX(operand);
        if (operand == index) {
            if (!numbering->typed[index])
                number_constant_types(numbering, index, 0);
        } else if (USH_LLVM_OPERAND_KIND(operand) == USH_LLVM_OPERAND_METADATA &&
                   !wraps_local_value(module, index)) {
            number_metadata(numbering, index);
        }
    }
    number_attachments(numbering, instruction->attachments, instruction->attachment_count);
    /* A location is written beside its instruction, so only what it refers to needs a number. */
    if (instruction->location == USH_NONE)
        return;
    const ush_llvm_metadata *location = &module->metadata.items[instruction->location];
    for (uint32_t i = 0; i < location->operand_count; i++)
        number_metadata(numbering, location->as.node.operands[i]);
}

static void number_globals(llvm_numbering *numbering) {
    const llvm_module *module = numbering->module;
    for (ush_llvm_value_kind kind = USH_LLVM_VALUE_VARIABLE; kind <= USH_LLVM_VALUE_ALIAS; kind++) {
        for (uint32_t i = 0; i < module->globals.count; i++) {
            uint32_t value = module->globals.items[i].value;
            if (module->values.items[value].kind == kind) {
                give_number(&numbering->values, value);
                number_type(numbering, module->values.items[value].type);
            }
        }
    }
}

bool ushi_llvm_number_module(llvm_numbering *numbering, job *work, const llvm_module *module,
                             uint32_t flags) {
    *numbering = (llvm_numbering){.job = work,
                                  .module = module,
                                  .flags = flags,
                                  .budget = module_budget(module),
                                  .typed = ARENA_ZEROED(&work->scratch, bool, module->values.count)};
    if (!numbering->typed || !begin_numbered(&numbering->types, &work->scratch, module->types.count) ||
        !begin_numbered(&numbering->values, &work->scratch, module->values.count) ||
        !begin_numbered(&numbering->metadata, &work->scratch, module->metadata.count))
        return false;
    number_globals(numbering);
    for (uint32_t i = 0; i < module->globals.count; i++)
        if (module->globals.items[i].initializer != USH_NONE)
            reach_constant(numbering, module->globals.items[i].initializer, 0);
    for (uint32_t i = 0; i < module->named_metadata.count; i++)
        for (uint32_t node = 0; node < module->named_metadata.items[i].count; node++)
            number_metadata(numbering, module->named_metadata.items[i].nodes[node]);
    for (uint32_t i = 0; i < module->globals.count; i++) {
        const ush_llvm_global *function = &module->globals.items[i];
        if (!writes_body(numbering, function))
            continue;
        number_attachments(numbering, function->attachments, function->attachment_count);
        code_cursor code = code_of(module, function);
        for (const ush_llvm_instruction *instruction;
             !work->status && (instruction = next_in_code(&code)) != NULL;)
            number_shared_parts(numbering, instruction);
    }
    number_constants(numbering);
    numbering->shared_values = numbering->values.order.count;
    numbering->shared_metadata = numbering->metadata.order.count;
    return !work->status;
}

static void reach_operands(llvm_numbering *numbering, const ush_llvm_instruction *instruction) {
    const llvm_module *module = numbering->module;
    for (uint32_t i = 0; i < instruction->operand_count; i++) {
        uint32_t operand = instruction->operands[i], index = USH_LLVM_OPERAND_INDEX(operand);
        if (USH_LLVM_OPERAND_KIND(operand) == USH_LLVM_OPERAND_METADATA &&
            numbering->metadata.ids[index] == USH_NONE) {
            give_number(&numbering->metadata, index);
            operand = module->metadata.items[index].as.value;
        }
        if (USH_LLVM_OPERAND_KIND(operand) == USH_LLVM_OPERAND_VALUE &&
            numbering->values.ids[operand] == USH_NONE)
            reach_constant(numbering, operand, 0);
    }
}

bool ushi_llvm_number_function(llvm_numbering *numbering, const ush_llvm_global *function) {
    const llvm_module *module = numbering->module;
    const ush_llvm_instruction *instruction;
    forget_from(&numbering->values, numbering->shared_values);
    forget_from(&numbering->metadata, numbering->shared_metadata);
    for (uint32_t i = 0; i < module->types.items[function->type].member_count; i++)
        give_number(&numbering->values, function->first_value + i);
    /* Results are marked first, so that any other value without a number must be a constant. */
    for (code_cursor code = code_of(module, function); (instruction = next_in_code(&code)) != NULL;)
        if (instruction->result != USH_NONE)
            numbering->values.ids[instruction->result] = REACHED;
    for (code_cursor code = code_of(module, function); (instruction = next_in_code(&code)) != NULL;)
        reach_operands(numbering, instruction);
    number_constants(numbering);
    numbering->first_result = numbering->values.order.count;
    for (code_cursor code = code_of(module, function); (instruction = next_in_code(&code)) != NULL;)
        if (instruction->result != USH_NONE)
            give_number(&numbering->values, instruction->result);
    return !numbering->job->status;
}
