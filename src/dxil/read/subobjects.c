#include "dxil/read/subobjects.h"

#include "container/parts/record.h"
#include "llvm/ir/budget.h"
#include "llvm/ir/edit.h"

#define SUBOBJECTS "dx.subobjects"

view ushi_dxil_root_signature_bytes(tuple node) {
    const llvm_module *module = node.module;
    const ush_llvm_value *array = ush_llvm_value_at(module, tuple_value(node, 0));
    if (!array || array->kind != USH_LLVM_VALUE_DATA || array->count % 4 ||
        module->types.items[module->types.items[array->type].element].count != 8) {
        ushi_dxil_bad_operand(node, 0, "an array of bytes that fill whole words");
        return (view){0};
    }
    uint8_t *bytes = arena_alloc(&module->memory->job->scratch, array->count);
    for (uint32_t i = 0; bytes && i < array->count; i++)
        bytes[i] = (uint8_t)array->as.data[i];
    return (view){bytes, array->count, 0};
}

/* ---- Reading. Subobjects may share a string, a list or a root signature, so each use is charged. ---- */

static const char *read_name(tuple node, uint32_t position, work_budget *budget) {
    const char *name = node.module->memory->job->status ? "" : tuple_string(node, position);
    return budget_spend(budget, strlen(name) / 8, SUBOBJECTS) ? name : "";
}

static ush_names read_exports(tuple list, work_budget *budget) {
    const char **names = budget_spend(budget, list.count, SUBOBJECTS)
                             ? ARENA_ARRAY(&list.module->memory->job->scratch, const char *, list.count)
                             : NULL;
    for (uint32_t i = 0; names && i < list.count; i++)
        names[i] = read_name(list, i, budget);
    return (ush_names){list.count, names};
}

static void read_root_signature(tuple node, ush_subobject *item, work_budget *budget) {
    view bytes = ushi_dxil_root_signature_bytes(node);
    item->root_signature_bytes = bytes.data;
    item->root_signature_size = (uint32_t)bytes.size;
    budget_spend(budget, bytes.size / 8, SUBOBJECTS);
}

static void read_subobject(tuple node, ush_subobject *item, work_budget *budget) {
    item->name = read_name(node, 0, budget);
    item->kind = tuple_u32(node, 1);
    switch (item->kind) {
    case USH_SUBOBJECT_STATE_OBJECT_CONFIG: item->flags = tuple_u32(node, 2); break;
    case USH_SUBOBJECT_GLOBAL_ROOT_SIGNATURE:
    case USH_SUBOBJECT_LOCAL_ROOT_SIGNATURE: read_root_signature(tuple_child(node, 2), item, budget); break;
    case USH_SUBOBJECT_ASSOCIATION:
        item->associated = read_name(node, 2, budget);
        item->exports = read_exports(tuple_child(node, 3), budget);
        break;
    case USH_SUBOBJECT_SHADER_CONFIG:
        item->max_payload_size = tuple_u32(node, 2);
        item->max_attribute_size = tuple_u32(node, 3);
        break;
    case USH_SUBOBJECT_PIPELINE_CONFIG:
    case USH_SUBOBJECT_PIPELINE_CONFIG_1:
        item->max_recursion_depth = tuple_u32(node, 2);
        item->flags = item->kind == USH_SUBOBJECT_PIPELINE_CONFIG_1 ? tuple_u32(node, 3) : 0;
        break;
    case USH_SUBOBJECT_HIT_GROUP:
        item->hit_group_type = tuple_u32(node, 2);
        item->intersection = read_name(node, 3, budget);
        item->any_hit = read_name(node, 4, budget);
        item->closest_hit = read_name(node, 5, budget);
        break;
    default: ushi_dxil_bad_operand(node, 1, "a kind of subobject");
    }
}

bool ushi_dxil_read_subobjects(const llvm_module *module, ush_runtime_data *data) {
    job *work = module->memory->job;
    tuple list = named_tuple(module, SUBOBJECTS);
    work_budget budget = module_budget(module);
    void **subobjects = ushi_new_records(&work->scratch, list.count, sizeof(ush_subobject));
    for (uint32_t i = 0; subobjects && i < list.count && !work->status; i++)
        read_subobject(tuple_child(list, i), subobjects[i], &budget);
    data->subobject_count = list.count;
    data->subobjects = (const ush_subobject *const *)subobjects;
    return !work->status;
}

const char *ushi_dxil_subobject_source(tuple node) {
    uint32_t kind = tuple_u32(node, 1);
    bool is_root = kind == USH_SUBOBJECT_GLOBAL_ROOT_SIGNATURE || kind == USH_SUBOBJECT_LOCAL_ROOT_SIGNATURE;
    return is_root ? tuple_string(node, 3) : "";
}

/* ---- Writing ---- */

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

bool ushi_dxil_write_subobjects(llvm_module *module, const ush_runtime_data *data) {
    uint32_t *nodes = ARENA_ARRAY(module->memory, uint32_t, data->subobject_count);
    for (uint32_t i = 0; nodes && i < data->subobject_count; i++)
        nodes[i] = subobject_node(module, data->subobjects[i]);
    return nodes && ushi_llvm_set_named_metadata(module, SUBOBJECTS, nodes, data->subobject_count);
}
