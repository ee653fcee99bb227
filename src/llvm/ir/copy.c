/* Copies types, constants and metadata from one version of a module to another. */
#include "llvm/ir/copy.h"

#include "llvm/ir/edit.h"

#define NOT_YET_SEEN (USH_NONE - 1)

static uint32_t *unseen_list(arena *memory, uint32_t count) {
    uint32_t *list = ARENA_ARRAY(memory, uint32_t, count);
    for (uint32_t i = 0; list && i < count; i++)
        list[i] = NOT_YET_SEEN;
    return list;
}

static void enter_name(string_set *names, arena *memory, ush_llvm_string name, uint32_t index) {
    uint32_t number = name.length ? ushi_string_set_add(names, memory, name.data, name.length) : USH_NONE;
    if (number != USH_NONE)
        names->entries.items[number].value = index;
}

static uint32_t find_name(const string_set *names, ush_llvm_string name) {
    uint32_t number = ushi_string_set_find(names, name.data, name.length);
    return number == USH_NONE ? USH_NONE : names->entries.items[number].value;
}

bool ushi_llvm_begin_copy(llvm_copier *copier, const llvm_module *from, llvm_module *to) {
    *copier = (llvm_copier){.from = from,
                            .to = to,
                            .types = unseen_list(to->memory, from->types.count),
                            .metadata = unseen_list(to->memory, from->metadata.count)};
    for (uint32_t i = 0; i < to->types.count; i++)
        enter_name(&copier->struct_names, to->memory, to->types.items[i].name, i);
    for (uint32_t i = 0; i < to->globals.count; i++) {
        uint32_t value = to->globals.items[i].value;
        enter_name(&copier->global_names, to->memory, to->values.items[value].name, value);
    }
    return !to->memory->job->status;
}

static bool may_descend(const llvm_copier *copier, uint32_t depth, const char *what) {
    job *work = copier->to->memory->job;
    return !work->status && within_nesting_limit(work, depth, copier->from->origin, what);
}

static uint32_t settle_struct(llvm_copier *copier, const ush_llvm_type *wanted) {
    llvm_module *to = copier->to;
    uint32_t namesake = find_name(&copier->struct_names, wanted->name);
    if (namesake == USH_NONE)
        return VECTOR_PUSH(to->memory, &to->types, *wanted) ? to->types.count - 1 : USH_NONE;
    const ush_llvm_type *found = &to->types.items[namesake];
    bool is_same = found->member_count == wanted->member_count && found->is_packed == wanted->is_packed;
    for (uint32_t i = 0; is_same && i < wanted->member_count; i++)
        is_same = found->members[i] == wanted->members[i];
    return is_same ? namesake : USH_NONE;
}

static uint32_t copy_type(llvm_copier *copier, uint32_t index, uint32_t depth) {
    if (copier->types[index] != NOT_YET_SEEN)
        return copier->types[index];
    copier->types[index] = USH_NONE;
    ush_llvm_type type = copier->from->types.items[index];
    uint32_t *members = ushi_llvm_copy_indexes(copier->to, type.members, type.member_count);
    if (!may_descend(copier, depth, "types"))
        return USH_NONE;
    if (type.element != USH_NONE && (type.element = copy_type(copier, type.element, depth + 1)) == USH_NONE)
        return USH_NONE;
    for (uint32_t i = 0; i < type.member_count; i++)
        if ((members[i] = copy_type(copier, members[i], depth + 1)) == USH_NONE)
            return USH_NONE;
    type.members = members;
    return copier->types[index] =
               type.is_identified ? settle_struct(copier, &type) : ushi_llvm_type(copier->to, &type);
}

static uint32_t copy_value(llvm_copier *copier, uint32_t index) {
    ush_llvm_value value = copier->from->values.items[index];
    value.type = copy_type(copier, value.type, 0);
    if (value.type == USH_NONE)
        return USH_NONE;
    if (is_global_kind(value.kind)) {
        uint32_t namesake = find_name(&copier->global_names, value.name);
        return namesake != USH_NONE && copier->to->values.items[namesake].type == value.type ? namesake
                                                                                             : USH_NONE;
    }
    bool stands_alone = !is_local_kind(value.kind) && value.kind != USH_LLVM_VALUE_AGGREGATE &&
                        value.kind != USH_LLVM_VALUE_EXPRESSION;
    return stands_alone ? ushi_llvm_add_value(copier->to, value) : USH_NONE;
}

static uint32_t copy_metadata(llvm_copier *copier, uint32_t index, uint32_t depth);

static uint32_t copy_tuple(llvm_copier *copier, const ush_llvm_metadata *node, uint32_t depth) {
    uint32_t *operands = ushi_llvm_copy_indexes(copier->to, node->as.node.operands, node->operand_count);
    if (!may_descend(copier, depth, "metadata nodes"))
        return USH_NONE;
    for (uint32_t i = 0; i < node->operand_count; i++)
        if (operands[i] != USH_NONE &&
            (operands[i] = copy_metadata(copier, operands[i], depth + 1)) == USH_NONE)
            return USH_NONE;
    return ushi_llvm_tuple_node(copier->to, operands, node->operand_count);
}

static uint32_t copy_metadata(llvm_copier *copier, uint32_t index, uint32_t depth) {
    uint32_t *copy = &copier->metadata[index];
    if (*copy != NOT_YET_SEEN)
        return *copy;
    *copy = USH_NONE;
    const ush_llvm_metadata *node = &copier->from->metadata.items[index];
    if (node->kind == USH_LLVM_METADATA_STRING) {
        *copy = ushi_llvm_string_node(copier->to, node->as.string.data);
    } else if (node->kind == USH_LLVM_METADATA_TUPLE) {
        *copy = copy_tuple(copier, node, depth);
    } else if (node->kind == USH_LLVM_METADATA_VALUE) {
        uint32_t value = copy_value(copier, node->as.value);
        *copy = value == USH_NONE ? USH_NONE : ushi_llvm_value_node(copier->to, value);
    }
    return *copy;
}

uint32_t ushi_llvm_copy_metadata(llvm_copier *copier, uint32_t node) {
    return node == USH_NONE ? USH_NONE : copy_metadata(copier, node, 0);
}
