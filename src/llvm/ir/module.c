/* Makes a module and its types, and has the public functions that look into its tables. */
#include "llvm/ir/module.h"

const ush_llvm_global ushi_llvm_blank_global = {
    .section = {"", 0}, .comdat = USH_NONE, .initializer = USH_NONE, .attributes = USH_NONE};

bool ushi_llvm_init(llvm_module *module, arena *memory, uint32_t expected_types) {
    *module = (llvm_module){.memory = memory, .triple = NO_STRING, .data_layout = NO_STRING};
    if (!ushi_table_init(&module->type_lookup, memory, expected_types) ||
        !VECTOR_RESERVE(memory, &module->types, expected_types))
        return false;
    return VECTOR_PUSH(memory, &module->types,
                       ((ush_llvm_type){.kind = USH_LLVM_TYPE_VOID, .element = USH_NONE, .name = NO_STRING}));
}

typedef struct type_query {
    const ush_llvm_type *types, *wanted;
} type_query;

static inline bool type_matches(const void *opaque, uint32_t index) {
    const type_query *query = opaque;
    const ush_llvm_type *a = &query->types[index], *b = query->wanted;
    return a->kind == b->kind && a->count == b->count && a->element == b->element &&
           a->is_packed == b->is_packed && a->is_variadic == b->is_variadic &&
           a->member_count == b->member_count &&
           (!b->member_count || memcmp(a->members, b->members, b->member_count * sizeof(uint32_t)) == 0);
}

FORCE_INLINE uint32_t add_type(llvm_module *module, const ush_llvm_type *type) {
    ush_llvm_type *added = VECTOR_ADD(module->memory, &module->types);
    if (!added)
        return VOID_TYPE;
    /* Copying the struct whole would stall on the narrow stores that have just filled it. */
    *added = (ush_llvm_type){type->kind,    type->is_packed, false,         type->is_variadic,
                             false,         type->count,     type->element, type->member_count,
                             type->members, NO_STRING};
    return module->types.count - 1;
}

FORCE_INLINE uint32_t find_or_add_type(llvm_module *module, const ush_llvm_type *type) {
    uint64_t hash = hash_mix(module->type_lookup.seed, (uint64_t)type->kind << 32 | type->element);
    hash = hash_mix(hash, type->count);
    if (type->member_count)
        hash = hash_bytes(hash, type->members, type->member_count * sizeof(uint32_t));
    table_slot *slot =
        table_locate(&module->type_lookup, hash, type_matches, &(type_query){module->types.items, type});
    if (slot->index_plus_one)
        return slot_index(slot);
    uint32_t added = add_type(module, type);
    if (!module->memory->job->status)
        table_fill(&module->type_lookup, slot, hash, added);
    return added;
}

static NO_INLINE uint32_t find_or_add_simple_type(llvm_module *module, ush_llvm_type_kind kind,
                                                  uint64_t count, uint32_t element) {
    return find_or_add_type(module, &(ush_llvm_type){.kind = kind, .count = count, .element = element});
}

static NO_INLINE bool grow_pointer_types(llvm_module *module) {
    u32_vector *pointers = &module->pointer_types;
    uint32_t added = module->types.capacity - pointers->count;
    if (!VECTOR_RESERVE(module->memory, pointers, added))
        return false;
    memset(pointers->items + pointers->count, 0, added * sizeof(uint32_t));
    pointers->count += added;
    return true;
}

uint32_t ushi_llvm_pointer_to(llvm_module *module, uint32_t element, uint64_t address_space) {
    if (UNLIKELY(address_space || element >= module->types.count))
        return find_or_add_simple_type(module, USH_LLVM_TYPE_POINTER, address_space, element);
    if (UNLIKELY(element >= module->pointer_types.count) && !grow_pointer_types(module))
        return VOID_TYPE;
    uint32_t *known = &module->pointer_types.items[element];
    if (*known == VOID_TYPE)
        *known = add_type(module, &(ush_llvm_type){.kind = USH_LLVM_TYPE_POINTER, .element = element});
    return *known;
}

uint32_t ushi_llvm_simple_type(llvm_module *module, ush_llvm_type_kind kind, uint64_t count,
                               uint32_t element) {
    if (kind == USH_LLVM_TYPE_POINTER)
        return ushi_llvm_pointer_to(module, element, count);
    bool is_integer = kind == USH_LLVM_TYPE_INTEGER;
    if (kind > USH_LLVM_TYPE_INTEGER || (is_integer && (count - 1 >= 64 || count & (count - 1))))
        return find_or_add_simple_type(module, kind, count, element);
    uint32_t *known = &module->scalar_types[kind + (is_integer ? lowest_bit(count) : 0)];
    if (*known == VOID_TYPE && kind != USH_LLVM_TYPE_VOID)
        *known = add_type(module, &(ush_llvm_type){.kind = kind, .count = count, .element = USH_NONE});
    return *known;
}

uint32_t ushi_llvm_type(llvm_module *module, const ush_llvm_type *type) {
    return type->kind < USH_LLVM_TYPE_STRUCT
               ? ushi_llvm_simple_type(module, type->kind, type->count, type->element)
               : find_or_add_type(module, type);
}

uint32_t ushi_llvm_new_struct(llvm_module *module) {
    ush_llvm_type type = {.kind = USH_LLVM_TYPE_STRUCT,
                          .is_opaque = true,
                          .is_identified = true,
                          .element = USH_NONE,
                          .name = NO_STRING};
    return VECTOR_PUSH(module->memory, &module->types, type) ? module->types.count - 1 : VOID_TYPE;
}

uint32_t ushi_llvm_attachment_kind(llvm_module *module, ush_llvm_string name) {
    static const char *const fixed[] = {"dbg",
                                        "tbaa",
                                        "prof",
                                        "fpmath",
                                        "range",
                                        "tbaa.struct",
                                        "invariant.load",
                                        "alias.scope",
                                        "noalias",
                                        "nontemporal",
                                        "llvm.mem.parallel_loop_access",
                                        "nonnull",
                                        "dereferenceable",
                                        "dereferenceable_or_null"};
    string_set *kinds = &module->attachment_kinds;
    if (!kinds->entries.count && ushi_string_set_reserve(kinds, module->memory, 2 * COUNT_OF(fixed)))
        for (size_t i = 0; i < COUNT_OF(fixed); i++)
            ushi_string_set_add(kinds, module->memory, fixed[i], strlen(fixed[i]));
    return ushi_string_set_add(kinds, module->memory, name.data, name.length);
}

bool ushi_llvm_integer_element(const llvm_module *module, uint32_t value, uint64_t index, uint64_t *bits) {
    const ush_llvm_value *whole = ush_llvm_value_at(module, value);
    *bits = 0;
    if (!whole || whole->kind == USH_LLVM_VALUE_NULL)
        return whole && ushi_llvm_member_type(module, whole->type, index) != USH_NONE;
    if (index >= whole->count)
        return false;
    if (whole->kind == USH_LLVM_VALUE_DATA) {
        *bits = whole->as.data[index];
        return true;
    }
    const ush_llvm_value *element = integer_operand(module, whole->as.elements[index]);
    if (element)
        *bits = element->as.bits;
    return element != NULL;
}

uint32_t ushi_llvm_member_type(const llvm_module *module, uint32_t type, uint64_t index) {
    const ush_llvm_type *whole = &module->types.items[type];
    if (whole->kind == USH_LLVM_TYPE_STRUCT)
        return index < whole->member_count ? whole->members[index] : USH_NONE;
    bool repeats = whole->kind == USH_LLVM_TYPE_ARRAY || whole->kind == USH_LLVM_TYPE_VECTOR;
    return repeats && index < whole->count ? whole->element : USH_NONE;
}

uint32_t ushi_llvm_group_in_slot(const llvm_module *module, uint32_t set, uint32_t slot) {
    if (set == USH_NONE)
        return USH_NONE;
    const ush_llvm_attribute_set *groups = &module->attribute_sets.items[set];
    for (uint32_t low = 0, high = groups->count; low < high;) {
        uint32_t middle = low + (high - low) / 2, group = groups->groups[middle];
        uint32_t found = module->attribute_groups.items[group].slot;
        if (found == slot)
            return group;
        if (found < slot)
            low = middle + 1;
        else
            high = middle;
    }
    return USH_NONE;
}

void ush_llvm_free(const ush_llvm_module *module) {
    ushi_result_free(module);
}

const char *ush_llvm_triple(const ush_llvm_module *module) {
    return module->triple.data;
}

const char *ush_llvm_data_layout(const ush_llvm_module *module) {
    return module->data_layout.data;
}

#define ITEM_OR_NULL(vector, index) ((index) < (vector).count ? &(vector).items[index] : NULL)

const ush_llvm_type *ush_llvm_type_at(const ush_llvm_module *module, uint32_t index) {
    return ITEM_OR_NULL(module->types, index);
}

const ush_llvm_value *ush_llvm_value_at(const ush_llvm_module *module, uint32_t index) {
    return ITEM_OR_NULL(module->values, index);
}

const ush_llvm_global *ush_llvm_global_at(const ush_llvm_module *module, uint32_t index) {
    return ITEM_OR_NULL(module->globals, index);
}

const ush_llvm_block *ush_llvm_block_at(const ush_llvm_module *module, uint32_t index) {
    return ITEM_OR_NULL(module->blocks, index);
}

const ush_llvm_instruction *ush_llvm_instruction_at(const ush_llvm_module *module, uint32_t index) {
    return ITEM_OR_NULL(module->instructions, index);
}

const ush_llvm_metadata *ush_llvm_metadata_at(const ush_llvm_module *module, uint32_t index) {
    return ITEM_OR_NULL(module->metadata, index);
}

const ush_llvm_named_metadata *ush_llvm_named_metadata_at(const ush_llvm_module *module, uint32_t index) {
    return ITEM_OR_NULL(module->named_metadata, index);
}

const ush_llvm_attribute_set *ush_llvm_attribute_set_at(const ush_llvm_module *module, uint32_t index) {
    return ITEM_OR_NULL(module->attribute_sets, index);
}

const ush_llvm_attribute_group *ush_llvm_attribute_group_at(const ush_llvm_module *module, uint32_t index) {
    return ITEM_OR_NULL(module->attribute_groups, index);
}

const ush_llvm_comdat *ush_llvm_comdat_at(const ush_llvm_module *module, uint32_t index) {
    return ITEM_OR_NULL(module->comdats, index);
}

const ush_llvm_use_order *ush_llvm_use_order_at(const ush_llvm_module *module, uint32_t index) {
    return ITEM_OR_NULL(module->use_orders, index);
}

const char *ush_llvm_attachment_name(const ush_llvm_module *module, uint32_t kind) {
    const string_entry *name = ITEM_OR_NULL(module->attachment_kinds.entries, kind);
    return name ? name->data : NULL;
}

const ush_llvm_named_metadata *ush_llvm_find_named_metadata(const ush_llvm_module *module, const char *name) {
    size_t length = strlen(name);
    for (uint32_t i = 0; i < module->named_metadata.count; i++) {
        const ush_llvm_named_metadata *named = &module->named_metadata.items[i];
        if (named->name.length == length && memcmp(named->name.data, name, length) == 0)
            return named;
    }
    return NULL;
}
