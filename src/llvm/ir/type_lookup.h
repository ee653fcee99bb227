/* Equal types have one index. This is inline so that a caller's constant fields cost nothing. */
#ifndef USH_LLVM_IR_TYPE_LOOKUP_H
#define USH_LLVM_IR_TYPE_LOOKUP_H

#include "llvm/ir/module.h"

typedef struct type_query {
    const ush_llvm_type *types;
    ush_llvm_type wanted;
} type_query;

static inline bool type_matches(const void *opaque, uint32_t index) {
    const type_query *query = opaque;
    const ush_llvm_type *a = &query->types[index], *b = &query->wanted;
    return a->kind == b->kind && a->count == b->count && a->element == b->element &&
           a->is_packed == b->is_packed && a->is_variadic == b->is_variadic &&
           a->member_count == b->member_count &&
           (!b->member_count || memcmp(a->members, b->members, b->member_count * sizeof(uint32_t)) == 0);
}

/* See ushi_llvm_type. */
FORCE_INLINE uint32_t find_or_add_type(llvm_module *module, ush_llvm_type type) {
    uint64_t hash = hash_mix(module->type_lookup.seed, (uint64_t)type.kind << 32 | type.element);
    hash = hash_mix(hash, type.count);
    if (type.member_count)
        hash = hash_bytes(hash, type.members, type.member_count * sizeof(uint32_t));
    table_slot *slot =
        table_locate(&module->type_lookup, hash, type_matches, &(type_query){module->types.items, type});
    if (slot->index_plus_one)
        return slot_index(slot);
    ush_llvm_type *added = VECTOR_ADD(module->memory, &module->types);
    if (!added)
        return VOID_TYPE;
    /* Field by field: a copy of the whole would wait for the stores that made it. */
    *added =
        (ush_llvm_type){type.kind,    type.is_packed,    false,        type.is_variadic, false, type.count,
                        type.element, type.member_count, type.members, NO_STRING};
    table_fill(&module->type_lookup, slot, hash, module->types.count - 1);
    return module->types.count - 1;
}

FORCE_INLINE uint32_t find_or_add_simple_type(llvm_module *module, ush_llvm_type_kind kind, uint64_t count,
                                              uint32_t element) {
    return find_or_add_type(
        module, (ush_llvm_type){.kind = kind, .count = count, .element = element, .name = NO_STRING});
}

#endif
