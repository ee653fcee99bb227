#include "llvm/ir/type_lookup.h"

const ush_llvm_global ushi_llvm_blank_global = {
    .section = {"", 0}, .comdat = USH_NONE, .initializer = USH_NONE, .attributes = USH_NONE};

bool ushi_llvm_init(llvm_module *module, arena *memory, uint32_t expected_types) {
    *module = (llvm_module){.memory = memory, .triple = NO_STRING, .data_layout = NO_STRING};
    if (!ushi_table_init(&module->type_lookup, memory, expected_types) ||
        !VECTOR_RESERVE(memory, &module->types, expected_types))
        return false;
    ushi_llvm_simple_type(module, USH_LLVM_TYPE_VOID, 0, USH_NONE);
    return !memory->job->status;
}

uint32_t ushi_llvm_type(llvm_module *module, const ush_llvm_type *type) {
    return find_or_add_type(module, *type);
}

uint32_t ushi_llvm_simple_type(llvm_module *module, ush_llvm_type_kind kind, uint64_t count,
                               uint32_t element) {
    return find_or_add_simple_type(module, kind, count, element);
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
