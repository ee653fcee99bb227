#include "dxil/read/subobjects.h"

#include "container/parts/runtime_layout.h"
#include "llvm/ir/edit.h"

#define SUBOBJECTS "dx.subobjects"

typedef enum operand_type { NO_OPERAND, NUMBER, NAME, EXPORTS, ROOT_SIGNATURE } operand_type;

typedef struct subobject_operand {
    uint8_t type, member;
} subobject_operand;

/* By kind: the operands that follow a subobject's name and kind. */
enum { FIRST_OPERAND = 2, MAX_OPERANDS = 4 };
#define AT(member) offsetof(ush_subobject, member)
static const subobject_operand layouts[][MAX_OPERANDS + 1] = {
    [USH_SUBOBJECT_STATE_OBJECT_CONFIG] = {{NUMBER, AT(flags)}},
    [USH_SUBOBJECT_GLOBAL_ROOT_SIGNATURE] = {{ROOT_SIGNATURE, 0}},
    [USH_SUBOBJECT_LOCAL_ROOT_SIGNATURE] = {{ROOT_SIGNATURE, 0}},
    [USH_SUBOBJECT_ASSOCIATION] = {{NAME, AT(associated)}, {EXPORTS, 0}},
    [USH_SUBOBJECT_SHADER_CONFIG] = {{NUMBER, AT(max_payload_size)}, {NUMBER, AT(max_attribute_size)}},
    [USH_SUBOBJECT_PIPELINE_CONFIG] = {{NUMBER, AT(max_recursion_depth)}},
    [USH_SUBOBJECT_PIPELINE_CONFIG_1] = {{NUMBER, AT(max_recursion_depth)}, {NUMBER, AT(flags)}},
    [USH_SUBOBJECT_HIT_GROUP] = {{NUMBER, AT(hit_group_type)},
                                 {NAME, AT(intersection)},
                                 {NAME, AT(any_hit)},
                                 {NAME, AT(closest_hit)}}};

/* An unknown kind has no operands. */
static const subobject_operand *operands_of(uint32_t kind) {
    static const subobject_operand none = {NO_OPERAND, 0};
    return kind < COUNT_OF(layouts) ? layouts[kind] : &none;
}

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

typedef struct subobject_reader {
    arena *memory;
    work_budget budget;
} subobject_reader;

static const char *read_name(subobject_reader *self, tuple node, uint32_t position) {
    const char *name = self->memory->job->status ? "" : tuple_string(node, position);
    size_t length = strlen(name);
    return budget_spend(&self->budget, length / 8, SUBOBJECTS) ? ushi_arena_string(self->memory, name, length)
                                                               : "";
}

static ush_names read_exports(subobject_reader *self, tuple list) {
    const char **names = budget_spend(&self->budget, list.count, SUBOBJECTS)
                             ? ARENA_ARRAY(self->memory, const char *, list.count)
                             : NULL;
    for (uint32_t i = 0; names && i < list.count; i++)
        names[i] = read_name(self, list, i);
    return (ush_names){list.count, names};
}

static void read_root_signature(subobject_reader *self, tuple node, ush_subobject *item) {
    view bytes = ushi_dxil_root_signature_bytes(node);
    if (!budget_spend(&self->budget, bytes.size / 8, SUBOBJECTS))
        return;
    item->root_signature_bytes = ushi_keep_bytes(&(record_reader){.memory = self->memory}, bytes);
    item->root_signature_size = (uint32_t)bytes.size;
}

static void read_subobject(subobject_reader *self, tuple node, ush_subobject *item) {
    ushi_blank_record(&ushi_runtime_tables[0].layout, item);
    item->name = read_name(self, node, 0);
    item->kind = tuple_u32(node, 1);
    const subobject_operand *each = operands_of(item->kind);
    if (!each->type)
        ushi_dxil_bad_operand(node, 1, "a kind of subobject");
    for (uint32_t at = FIRST_OPERAND; each->type; each++, at++) {
        void *member = (char *)item + each->member;
        switch (each->type) {
        case NUMBER: *(uint32_t *)member = tuple_u32(node, at); break;
        case NAME: *(const char **)member = read_name(self, node, at); break;
        case EXPORTS: item->exports = read_exports(self, tuple_child(node, at)); break;
        default: read_root_signature(self, tuple_child(node, at), item);
        }
    }
}

bool ushi_dxil_keep_subobjects(const llvm_module *module, arena *memory, ush_runtime_data *data) {
    tuple list = named_tuple(module, SUBOBJECTS);
    subobject_reader self = {memory, module_budget(module)};
    void **subobjects = ushi_new_records(memory, list.count, sizeof(ush_subobject));
    for (uint32_t i = 0; subobjects && i < list.count && !memory->job->status; i++)
        read_subobject(&self, tuple_child(list, i), subobjects[i]);
    data->subobject_count = list.count;
    data->subobjects = (const ush_subobject *const *)subobjects;
    return !memory->job->status;
}

const char *ushi_dxil_subobject_source(tuple node) {
    return operands_of(tuple_u32(node, 1))->type == ROOT_SIGNATURE ? tuple_string(node, 3) : "";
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
    uint32_t fields[FIRST_OPERAND + MAX_OPERANDS], *at = fields;
    *at++ = name_node(module, item->name);
    *at++ = ushi_llvm_integer_node(module, 32, item->kind);
    for (const subobject_operand *each = operands_of(item->kind); each->type; each++) {
        const void *member = (const char *)item + each->member;
        switch (each->type) {
        case NUMBER: *at++ = ushi_llvm_integer_node(module, 32, *(const uint32_t *)member); break;
        case NAME: *at++ = name_node(module, *(const char *const *)member); break;
        case EXPORTS: *at++ = exports_node(module, item->exports); break;
        default: *at++ = root_signature_node(module, item); *at++ = name_node(module, NULL);
        }
    }
    return ushi_llvm_tuple_node(module, fields, (uint32_t)(at - fields));
}

bool ushi_dxil_write_subobjects(llvm_module *module, const ush_runtime_data *data) {
    uint32_t *nodes = ARENA_ARRAY(module->memory, uint32_t, data->subobject_count);
    for (uint32_t i = 0; nodes && i < data->subobject_count; i++)
        nodes[i] = subobject_node(module, data->subobjects[i]);
    return nodes && ushi_llvm_set_named_metadata(module, SUBOBJECTS, nodes, data->subobject_count);
}
