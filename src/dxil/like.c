/* What an assembled container takes from the one that its listing came from. */
#include "container/runtime_data.h"
#include "dxil/assemble.h"
#include "dxil/programs.h"
#include "llvm/print.h"

/* Predecessors are comments, and a text does not keep their order. */
static bool print_plainly(job *work, llvm_module *module, size_t expected_size, span *printed) {
    text pool;
    for (uint32_t i = 0; i < module->blocks.count; i++)
        module->blocks.items[i].predecessor_count = 0;
    if (!ushi_text_open_pool(&pool, &work->scratch, expected_size) ||
        !ushi_llvm_print(module, &pool, (llvm_commenter){0}))
        return false;
    *printed = text_take(&pool);
    return !work->status;
}

bool ushi_dxil_is_unedited(job *work, const container *original, view bitcode) {
    enum { TEXT_PER_BITCODE_BYTE = 4 };
    program_part header;
    llvm_module before, after;
    span old, new;
    size_t expected_size = bitcode.size * TEXT_PER_BITCODE_BYTE;
    return ushi_dxil_read_program(work, ushi_dxil_find_code(original, USH_DXIL_DEBUG), 0, &header, &before) &&
           ushi_llvm_read(&after, &work->scratch, bitcode, 0) &&
           before.instructions.count == after.instructions.count &&
           print_plainly(work, &before, expected_size, &old) &&
           print_plainly(work, &after, expected_size, &new) &&
           old.length == new.length &&memcmp(old.data, new.data, old.length) == 0;
}

static uint32_t name_node(llvm_module *module, const char *name) {
    return ushi_llvm_string_node(module, name ? name : "");
}

static uint32_t exports_node(llvm_module *module, ush_names exports) {
    uint32_t *names = ARENA_ARRAY(module->memory, uint32_t, exports.count);
    for (uint32_t i = 0; names && i < exports.count; i++)
        names[i] = name_node(module, exports.names[i]);
    return names ? ushi_llvm_tuple_node(module, names, exports.count) : USH_NONE;
}

static uint32_t root_signature_node(llvm_module *module, const ush_subobject *item) {
    uint32_t bytes = ushi_llvm_value_node(
        module, ushi_llvm_add_bytes(module, item->root_signature_bytes, item->root_signature_size));
    return ushi_llvm_tuple_node(module, &bytes, 1);
}

static uint32_t subobject_node(llvm_module *module, const ush_subobject *item) {
    uint32_t fields[6] = {name_node(module, item->name), ushi_llvm_integer_node(module, 32, item->kind)};
    uint32_t *at = fields + 2;
    switch (item->kind) {
    case USH_SUBOBJECT_STATE_OBJECT_CONFIG: *at++ = ushi_llvm_integer_node(module, 32, item->flags); break;
    case USH_SUBOBJECT_GLOBAL_ROOT_SIGNATURE:
    case USH_SUBOBJECT_LOCAL_ROOT_SIGNATURE:
        *at++ = root_signature_node(module, item);
        *at++ = name_node(module, NULL);
        break;
    case USH_SUBOBJECT_ASSOCIATION:
        *at++ = name_node(module, item->associated);
        *at++ = exports_node(module, item->exports);
        break;
    case USH_SUBOBJECT_SHADER_CONFIG:
        *at++ = ushi_llvm_integer_node(module, 32, item->max_payload_size);
        *at++ = ushi_llvm_integer_node(module, 32, item->max_attribute_size);
        break;
    case USH_SUBOBJECT_HIT_GROUP:
        *at++ = ushi_llvm_integer_node(module, 32, item->hit_group_type);
        *at++ = name_node(module, item->intersection);
        *at++ = name_node(module, item->any_hit);
        *at++ = name_node(module, item->closest_hit);
        break;
    default:
        *at++ = ushi_llvm_integer_node(module, 32, item->max_recursion_depth);
        if (item->kind == USH_SUBOBJECT_PIPELINE_CONFIG_1)
            *at++ = ushi_llvm_integer_node(module, 32, item->flags);
    }
    return ushi_llvm_tuple_node(module, fields, (uint32_t)(at - fields));
}

bool ushi_dxil_carry_subobjects(job *work, const container *original, llvm_module *module) {
    view part = ushi_container_find(original, "RDAT");
    ush_runtime_data data;
    if (!part.data || named_tuple(module, "dx.subobjects").count)
        return true;
    if (!ushi_runtime_data_read_subobjects(work, &work->scratch, part, &data))
        return false;
    uint32_t *nodes = ARENA_ARRAY(&work->scratch, uint32_t, data.subobject_count);
    for (uint32_t i = 0; nodes && i < data.subobject_count; i++)
        nodes[i] = subobject_node(module, data.subobjects[i]);
    return nodes && ushi_llvm_set_named_metadata(module, "dx.subobjects", nodes, data.subobject_count);
}

static bool follows_from_module(const char *name) {
    static const char *const names[] = {"SFI0", "ISG1", "OSG1", "PSG1", "PSV0",
                                        "RDAT", "ILDB", "STAT", "HASH", "DXIL"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (memcmp(name, names[i], 4) == 0)
            return true;
    return false;
}

bool ushi_dxil_carry_parts(job *work, const container *original, part_list *parts) {
    const part_list own = *parts;
    for (uint32_t i = 0; i < original->part_count; i++) {
        view bytes = container_part(original, i);
        named_part part = {part_name(bytes), bytes};
        if (!follows_from_module(part.name) && !ushi_parts_find(&own, part.name) &&
            !VECTOR_PUSH(&work->scratch, parts, part))
            return false;
    }
    return true;
}
