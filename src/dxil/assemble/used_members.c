/* Marks the constant buffer members that edited code reads. Reflection trusts the compiler's marks, which an
 * edit makes stale. So they are cleared, the code is reflected without them, and the result becomes the new
 * marks. */
#include "dxil/assemble/assemble.h"
#include "dxil/dxil.h"
#include "dxil/read/annotations.h"
#include "llvm/write/write.h"

/* Bit fields that share a word are one field, which has no name of its own. */
static uint64_t member_key(uint32_t type, uint32_t offset, const char *name) {
    enum { COMPARED_LENGTH = 256 };
    const char *end = name;
    while (*end && end - name < COMPARED_LENGTH)
        end++;
    return hash_bytes(hash_mix(type + UINT64_C(1), offset + UINT64_C(1)), name, (size_t)(end - name));
}

static void note_used_members(job *work, const ush_block *block, uint32_t type, key_map *used) {
    for (uint32_t i = 0; i < block->type->member_count; i++) {
        const ush_member *member = block->type->members[i];
        const char *name = member->name && !member->bit_width ? member->name : "";
        if (block->members_used[i])
            ushi_key_map_set(used, &work->scratch, member_key(type, member->offset, name), 0);
    }
}

static bool find_used_members(job *work, const dxil_metadata *metadata, const part_list *parts,
                              key_map *used) {
    view draft;
    reflection_builder builder;
    const arena mark = work->scratch;
    if (!ushi_container_write(work, parts, &draft))
        return false;
    if (ushi_reflection_begin(&builder, work, USH_FORMAT_DXIL, NULL))
        ushi_dxil_reflect(work, draft, &builder);
    const ush_reflection *reflection = ushi_reflection_finish(&builder);
    ushi_release_scratch(work, &mark);
    for (uint32_t i = 0; reflection && i < reflection->resource_count; i++) {
        const dxil_resource *declared = &metadata->resources.items[i];
        const ush_block *block = reflection->resources[i]->block;
        if (block && block->members_used && declared->shape != SHAPE_STRUCTURED_BUFFER)
            note_used_members(work, block, resource_type(metadata->module, declared), used);
    }
    ushi_result_free(reflection);
    return !work->status;
}

/* Equal nodes are shared, so a field that changes gets a new one. */
static uint32_t marked_field(llvm_module *module, uint32_t node, tuple tags, bool is_used) {
    uint32_t *operands = ARENA_ARRAY(module->memory, uint32_t, tags.count + 2), count = 0;
    if (!operands)
        return node;
    for (uint32_t at = 0; at + 1 < tags.count; at += 2) {
        if (tuple_u32(tags, at) != FIELD_USED_TAG) {
            operands[count++] = tags.operands[at];
            operands[count++] = tags.operands[at + 1];
        }
    }
    if (is_used) {
        operands[count++] = ushi_llvm_integer_node(module, 32, FIELD_USED_TAG);
        operands[count++] = ushi_llvm_integer_node(module, 1, true);
    }
    return ushi_llvm_tuple_node(module, operands, count);
}

static uint32_t marked_struct(llvm_module *module, uint32_t type, tuple annotation, const key_map *used) {
    uint32_t *operands = ushi_llvm_copy_indexes(module, annotation.operands, annotation.count);
    for (uint32_t at = 1; at < annotation.count && !module->memory->job->status; at++) {
        dxil_field field = ushi_dxil_struct_field(annotation, at - 1);
        uint64_t key = member_key(type, field.offset, field.bit_fields.count ? "" : field.name);
        bool is_used = ushi_key_map_get(used, key) != USH_NONE;
        if (is_used != field.is_used && is_tag_list(tuple_child(annotation, at)))
            operands[at] = marked_field(module, operands[at], tuple_child(annotation, at), is_used);
    }
    return operands ? ushi_llvm_tuple_node(module, operands, annotation.count) : USH_NONE;
}

/* Only a buffer's own struct has marks. `is_buffer` is by type. */
static void set_marks(llvm_module *module, const bool *is_buffer, const key_map *used) {
    tuple list = ushi_dxil_annotation_list(module, STRUCT_LIST_TAG);
    work_budget budget = module_budget(module);
    for (uint32_t at = 1; at + 1 < list.count && !module->memory->job->status; at += 2) {
        const ush_llvm_value *example = ush_llvm_value_at(module, tuple_value(list, at));
        tuple annotation = tuple_child(list, at + 1);
        if (example && is_buffer[example->type] &&
            annotation.count == module->types.items[example->type].member_count + 1 &&
            budget_spend(&budget, (uint64_t)annotation.count * 16, "marking used members"))
            ((uint32_t *)list.operands)[at + 1] = marked_struct(module, example->type, annotation, used);
    }
}

bool ushi_dxil_store_with_used_marks(job *work, llvm_module *module, const dxil_metadata *metadata,
                                     part_list *parts) {
    bool *is_buffer = ARENA_ZEROED(&work->scratch, bool, module->types.count), has_buffers = false;
    for (uint32_t i = 0; is_buffer && i < metadata->resources.count; i++) {
        const dxil_resource *resource = &metadata->resources.items[i];
        if (resource->type != USH_NONE &&
            (resource->shape == SHAPE_CBUFFER || resource->shape == SHAPE_TBUFFER))
            has_buffers = is_buffer[resource_type(module, resource)] = true;
    }
    key_map used = {0};
    if (has_buffers) {
        set_marks(module, is_buffer, &used);
        if (!ushi_dxil_store_module(work, metadata, OMIT_BODIES, "STAT", parts) ||
            !find_used_members(work, metadata, parts, &used))
            return false;
        set_marks(module, is_buffer, &used);
    }
    return ushi_dxil_store_module(work, metadata, OMIT_BODIES, "STAT", parts);
}
