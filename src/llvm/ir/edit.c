/* Adds values and metadata to a module, and strips its debug info and names. */
#include "llvm/ir/edit.h"

#define DEBUG_PREFIX "llvm.dbg."
#define MODULE_FLAGS "llvm.module.flags"

uint32_t ushi_llvm_add_value(llvm_module *module, ush_llvm_value value) {
    value.name = NO_STRING;
    return VECTOR_PUSH(module->memory, &module->values, value) ? module->values.count - 1 : USH_NONE;
}

uint32_t ushi_llvm_add_integer(llvm_module *module, uint32_t type, uint64_t bits) {
    bits = low_bits(bits, (unsigned)module->types.items[type].count);
    return ushi_llvm_add_value(
        module, (ush_llvm_value){.kind = USH_LLVM_VALUE_INTEGER, .type = type, .as.bits = bits});
}

static uint32_t integer_type(llvm_module *module, uint32_t width) {
    return ushi_llvm_simple_type(module, USH_LLVM_TYPE_INTEGER, width, USH_NONE);
}

uint32_t ushi_llvm_add_bytes(llvm_module *module, const uint8_t *bytes, uint32_t count) {
    uint64_t *data = ARENA_ARRAY(module->memory, uint64_t, count);
    if (!data)
        return USH_NONE;
    for (uint32_t i = 0; i < count; i++)
        data[i] = bytes[i];
    uint32_t type = ushi_llvm_simple_type(module, USH_LLVM_TYPE_ARRAY, count, integer_type(module, 8));
    return ushi_llvm_add_value(
        module, (ush_llvm_value){.kind = USH_LLVM_VALUE_DATA, .type = type, .count = count, .as.data = data});
}

uint32_t *ushi_llvm_copy_indexes(llvm_module *module, const uint32_t *indexes, uint32_t count) {
    uint32_t *copy = ARENA_ARRAY(module->memory, uint32_t, count);
    return copy && count ? memcpy(copy, indexes, count * sizeof *copy) : copy;
}

static uint32_t add_metadata(llvm_module *module, ush_llvm_metadata metadata) {
    bool is_added = !module->memory->job->status && VECTOR_PUSH(module->memory, &module->metadata, metadata);
    return is_added ? module->metadata.count - 1 : USH_NONE;
}

uint32_t ushi_llvm_value_node(llvm_module *module, uint32_t value) {
    return add_metadata(module, (ush_llvm_metadata){.kind = USH_LLVM_METADATA_VALUE, .as.value = value});
}

uint32_t ushi_llvm_integer_node(llvm_module *module, uint32_t width, uint64_t bits) {
    return ushi_llvm_value_node(module, ushi_llvm_add_integer(module, integer_type(module, width), bits));
}

uint32_t ushi_llvm_string_node(llvm_module *module, const char *string) {
    return add_metadata(
        module, (ush_llvm_metadata){.kind = USH_LLVM_METADATA_STRING, .as.string = {string, strlen(string)}});
}

uint32_t ushi_llvm_tuple_node(llvm_module *module, const uint32_t *operands, uint32_t count) {
    const uint32_t *copy = ushi_llvm_copy_indexes(module, operands, count);
    return add_metadata(module, (ush_llvm_metadata){.kind = USH_LLVM_METADATA_TUPLE,
                                                    .operand_count = count,
                                                    .as.node.operands = copy});
}

bool ushi_llvm_set_operand(llvm_module *module, uint32_t node, uint32_t position, uint32_t operand) {
    if (module->memory->job->status)
        return false;
    /* The module's memory holds every list of operands, and no two nodes share one. */
    ((uint32_t *)module->metadata.items[node].as.node.operands)[position] = operand;
    return true;
}

static bool remove_named(llvm_module *module, const char *name, size_t compared_length) {
    uint32_t count = module->named_metadata.count, kept = 0;
    for (uint32_t i = 0; i < count; i++)
        if (strncmp(module->named_metadata.items[i].name.data, name, compared_length) != 0)
            module->named_metadata.items[kept++] = module->named_metadata.items[i];
    module->named_metadata.count = kept;
    return kept < count;
}

bool ushi_llvm_remove_named_metadata(llvm_module *module, const char *name) {
    return remove_named(module, name, strlen(name) + 1);
}

bool ushi_llvm_remove_named_metadata_family(llvm_module *module, const char *prefix) {
    return remove_named(module, prefix, strlen(prefix));
}

bool ushi_llvm_set_named_metadata(llvm_module *module, const char *name, const uint32_t *nodes,
                                  uint32_t count) {
    if (!count) {
        ushi_llvm_remove_named_metadata(module, name);
        return !module->memory->job->status;
    }
    ush_llvm_named_metadata named = {
        {name, strlen(name)}, count, ushi_llvm_copy_indexes(module, nodes, count)};
    if (module->memory->job->status)
        return false;
    const ush_llvm_named_metadata *old = ush_llvm_find_named_metadata(module, name);
    if (!old)
        return VECTOR_PUSH(module->memory, &module->named_metadata, named);
    module->named_metadata.items[old - module->named_metadata.items] = named;
    return true;
}

bool ushi_llvm_has_debug_info(const llvm_module *module) {
    for (uint32_t i = 0; i < module->named_metadata.count; i++)
        if (starts_with(module->named_metadata.items[i].name.data, DEBUG_PREFIX))
            return true;
    return false;
}

static bool is_debug_intrinsic(const ush_llvm_value *value) {
    return value->kind == USH_LLVM_VALUE_FUNCTION && starts_with(value->name.data, DEBUG_PREFIX);
}

static bool strip_block(llvm_module *module, ush_llvm_block *block, bool has_intrinsics) {
    ush_llvm_instruction *code = &module->instructions.items[block->first_instruction];
    uint32_t count = block->instruction_count;
    bool had_location = false;
    for (uint32_t i = 0; i < count; i++) {
        had_location |= code[i].location != USH_NONE;
        code[i].location = USH_NONE;
    }
    if (has_intrinsics) {
        block->instruction_count = 0;
        for (uint32_t i = 0; i < count; i++)
            if (code[i].opcode != USH_LLVM_CALL || !is_debug_intrinsic(callee_of(module, &code[i])))
                code[block->instruction_count++] = code[i];
    }
    return had_location;
}

static bool remove_debug_intrinsics(llvm_module *module) {
    uint32_t count = module->globals.count;
    module->globals.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        ush_llvm_value *value = &module->values.items[module->globals.items[i].value];
        if (is_debug_intrinsic(value))
            continue;
        value->index = module->globals.count++;
        module->globals.items[value->index] = module->globals.items[i];
    }
    return module->globals.count < count;
}

static bool is_debug_flag(const llvm_module *module, uint32_t node) {
    const ush_llvm_metadata *flag = &module->metadata.items[node];
    const ush_llvm_metadata *key =
        flag->operand_count > 1 ? ush_llvm_metadata_at(module, flag->as.node.operands[1]) : NULL;
    return key && key->kind == USH_LLVM_METADATA_STRING &&
           (strcmp(key->as.string.data, "Dwarf Version") == 0 ||
            strcmp(key->as.string.data, "Debug Info Version") == 0);
}

static bool remove_debug_flags(llvm_module *module) {
    const ush_llvm_named_metadata *flags = ush_llvm_find_named_metadata(module, MODULE_FLAGS);
    u32_vector kept = {0};
    for (uint32_t i = 0; flags && i < flags->count; i++)
        if (!is_debug_flag(module, flags->nodes[i]) && !VECTOR_PUSH(module->memory, &kept, flags->nodes[i]))
            return false;
    return flags && kept.count < flags->count &&
           ushi_llvm_set_named_metadata(module, MODULE_FLAGS, kept.items, kept.count);
}

bool ushi_llvm_strip_debug_info(llvm_module *module) {
    bool has_intrinsics = remove_debug_intrinsics(module), has_changed = has_intrinsics;
    for (uint32_t i = 0; i < module->blocks.count; i++)
        has_changed |= strip_block(module, &module->blocks.items[i], has_intrinsics);
    has_changed |= ushi_llvm_remove_named_metadata_family(module, DEBUG_PREFIX);
    return remove_debug_flags(module) || has_changed;
}

static bool forget_name(ush_llvm_string *name) {
    bool had_one = name->length > 0;
    *name = NO_STRING;
    return had_one;
}

bool ushi_llvm_strip_local_names(llvm_module *module) {
    bool has_changed = false;
    for (uint32_t i = 0; i < module->blocks.count; i++)
        has_changed |= forget_name(&module->blocks.items[i].name);
    for (uint32_t i = 0; i < module->values.count; i++)
        if (module->values.items[i].kind == USH_LLVM_VALUE_INSTRUCTION)
            has_changed |= forget_name(&module->values.items[i].name);
    return has_changed;
}
