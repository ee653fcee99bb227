/* Reading DXIL's metadata tuples. An operand that is missing or of the wrong kind fails the job, and reads
 * as zero, "" or an empty tuple. */
#ifndef USH_DXIL_READ_NODES_H
#define USH_DXIL_READ_NODES_H

#include "llvm/ir/module.h"

typedef struct tuple {
    const llvm_module *module;
    const char *within; /* The named metadata that it belongs to, for messages. */
    const uint32_t *operands;
    uint32_t count;
} tuple;

COLD void ushi_dxil_report_operand(const llvm_module *module, const char *within, uint32_t position,
                                   const char *expected);

/* Passing the whole tuple to the cold function would force it out of registers on the fast path too. */
static inline void ushi_dxil_bad_operand(tuple node, uint32_t position, const char *expected) {
    ushi_dxil_report_operand(node.module, node.within, position, expected);
}

/* The list of a named metadata's nodes; empty if the module lacks it. */
static inline tuple named_tuple(const llvm_module *module, const char *name) {
    const ush_llvm_named_metadata *named = ush_llvm_find_named_metadata(module, name);
    return (tuple){module, name, named ? named->nodes : NULL, named ? named->count : 0};
}

/* NULL if the operand is absent or null. */
static inline const ush_llvm_metadata *tuple_operand(tuple node, uint32_t position) {
    bool present = position < node.count && node.operands[position] != USH_NONE;
    return present ? &node.module->metadata.items[node.operands[position]] : NULL;
}

/* A null operand is an empty tuple. */
static inline tuple tuple_child(tuple node, uint32_t position) {
    const ush_llvm_metadata *operand = tuple_operand(node, position);
    if (operand && operand->kind == USH_LLVM_METADATA_TUPLE)
        return (tuple){node.module, node.within, operand->as.node.operands, operand->operand_count};
    if (operand || position >= node.count)
        ushi_dxil_bad_operand(node, position, "a list");
    return (tuple){node.module, node.within, NULL, 0};
}

/* USH_NONE if the operand is not a value; that alone is no error. */
static inline uint32_t tuple_value(tuple node, uint32_t position) {
    const ush_llvm_metadata *operand = tuple_operand(node, position);
    return operand && operand->kind == USH_LLVM_METADATA_VALUE ? operand->as.value : USH_NONE;
}

static inline uint64_t tuple_u64(tuple node, uint32_t position) {
    const ush_llvm_value *number = integer_operand(node.module, tuple_value(node, position));
    if (LIKELY(number))
        return number->as.bits;
    ushi_dxil_bad_operand(node, position, "an integer");
    return 0;
}

static inline uint32_t tuple_u32(tuple node, uint32_t position) {
    return (uint32_t)tuple_u64(node, position);
}

/* Three sizes, such as a thread group's. An empty tuple leaves them alone. */
static inline void read_triple(tuple list, uint32_t *numbers) {
    for (uint32_t i = 0; list.count && i < 3; i++)
        numbers[i] = tuple_u32(list, i);
}

static inline const char *tuple_string(tuple node, uint32_t position) {
    const ush_llvm_metadata *operand = tuple_operand(node, position);
    if (operand && operand->kind == USH_LLVM_METADATA_STRING)
        return operand->as.string.data;
    ushi_dxil_bad_operand(node, position, "a string");
    return "";
}

/* Many nodes can share one list of tags, so a list of any length would make reading them quadratic. */
static inline bool is_tag_list(tuple list) {
    enum { MAX_TAGS = 128 };
    if (UNLIKELY(list.count > 2 * MAX_TAGS))
        ushi_dxil_bad_operand(list, 2 * MAX_TAGS, "within the length of a list of tags");
    return list.count <= 2 * MAX_TAGS;
}

/* In a list of tags and values, where a tag's value is; USH_NONE if the tag is absent. */
static inline uint32_t tag_position(tuple list, uint32_t tag) {
    for (uint32_t i = 0; i + 1 < list.count && is_tag_list(list); i += 2)
        if (tuple_u32(list, i) == tag)
            return i + 1;
    return USH_NONE;
}

static inline uint32_t tagged_u32(tuple list, uint32_t tag, uint32_t otherwise) {
    uint32_t position = tag_position(list, tag);
    return position == USH_NONE ? otherwise : tuple_u32(list, position);
}

static inline tuple tagged_child(tuple list, uint32_t tag) {
    uint32_t position = tag_position(list, tag);
    return position == USH_NONE ? (tuple){list.module, list.within, NULL, 0} : tuple_child(list, position);
}

#endif
