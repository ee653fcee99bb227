/* Copies the names and layouts that a listing lacks from the original's reflection program. Whatever the
 * edited module states itself is kept. */
#include "dxil/assemble/assemble.h"
#include "dxil/read/annotations.h"
#include "dxil/read/programs.h"
#include "llvm/ir/copy.h"

/* What must agree, beside class, shape and type, for two resources to be the same one. */
typedef enum match_rule { SAME_ID, SAME_SLOT, SAME_TYPE_ALONE } match_rule;

typedef struct resource_set {
    const dxil_metadata *metadata;
    bool *is_matched;
    uint32_t counts[CLASS_COUNT];
} resource_set;

#define AMBIGUOUS (USH_NONE - 1)

static bool begin_resource_set(job *work, const dxil_metadata *metadata, resource_set *result) {
    *result = (resource_set){metadata, ARENA_ZEROED(&work->scratch, bool, metadata->resources.count), {0}};
    for (uint32_t i = 0; i < metadata->resources.count; i++)
        result->counts[metadata->resources.items[i].register_class]++;
    return result->is_matched != NULL;
}

static uint64_t match_key(const llvm_module *module, const dxil_resource *resource, match_rule by) {
    enum { COMPARED_LENGTH = 1024 };
    ush_llvm_string name = module->types.items[resource_type(module, resource)].name;
    uint64_t key = hash_bytes(resource->shape, name.data, MIN(name.length, COMPARED_LENGTH));
    if (by == SAME_SLOT)
        return hash_mix(key, resource_key(resource->space, resource->first_register));
    return by == SAME_ID ? hash_mix(key, resource->id) : key;
}

static key_map unmatched_by_key(job *work, const resource_set *which, resource_class register_class,
                                match_rule by) {
    key_map found = {0};
    for (uint32_t i = 0; i < which->metadata->resources.count && !work->status; i++) {
        const dxil_resource *resource = &which->metadata->resources.items[i];
        if (which->is_matched[i] || resource->register_class != register_class)
            continue;
        uint64_t key = match_key(which->metadata->module, resource, by);
        ushi_key_map_set(&found, &work->scratch, key,
                         ushi_key_map_get(&found, key) == USH_NONE ? i : AMBIGUOUS);
    }
    return found;
}

static void match(llvm_module *module, resource_set *before, resource_set *after,
                  resource_class register_class, match_rule by) {
    job *work = module->memory->job;
    key_map old = unmatched_by_key(work, before, register_class, by);
    key_map new = unmatched_by_key(work, after, register_class, by);
    for (uint32_t i = 0; i < new.entries.count && !work->status; i++) {
        uint32_t from = ushi_key_map_get(&old, new.entries.items[i].key), to = new.entries.items[i].value;
        if (from >= AMBIGUOUS || to == AMBIGUOUS)
            continue;
        before->is_matched[from] = after->is_matched[to] = true;
        const dxil_resource *resource = &after->metadata->resources.items[to];
        if (!*resource->name)
            ushi_llvm_set_operand(
                module, resource->node, RESOURCE_NAME_AT,
                ushi_llvm_string_node(module, before->metadata->resources.items[from].name));
    }
}

/* Changing a register keeps a resource's id. But ids have no gaps, so adding or removing a resource renumbers
 * the others, and then the register is the better match. */
static bool carry_names(job *work, const dxil_metadata *old, llvm_module *module, const dxil_metadata *new) {
    resource_set before, after;
    if (!begin_resource_set(work, old, &before) || !begin_resource_set(work, new, &after))
        return false;
    for (resource_class which = CLASS_SRV; which < CLASS_COUNT; which++) {
        if (after.counts[which] == before.counts[which])
            match(module, &before, &after, which, SAME_ID);
        match(module, &before, &after, which, SAME_SLOT);
        if (after.counts[which] > before.counts[which])
            match(module, &before, &after, which, SAME_ID);
        match(module, &before, &after, which, SAME_TYPE_ALONE);
    }
    return sync_dx_resources(module);
}

/* Structs are told apart by their types, and functions by their values. */
static uint32_t subject_key(const llvm_module *module, uint32_t value, uint32_t tag) {
    return tag == STRUCT_LIST_TAG ? module->values.items[value].type : value;
}

static void warn_of_changed_struct(const llvm_copier *copier, uint32_t value) {
    const ush_llvm_value *example = ush_llvm_value_at(copier->from, value);
    if (example)
        ushi_warn(copier->to->memory->job, USH_NO_OFFSET,
                  "the struct \"%s\" has changed, so the original's names and layout for it are left out",
                  copier->from->types.items[example->type].name.data);
}

/* Merges one list of dx.typeAnnotations: the module's own annotations, then the original's for the other
 * structs or functions. USH_NONE if the result is empty. */
static uint32_t merge_list(llvm_copier *copier, uint32_t tag) {
    llvm_module *module = copier->to;
    arena *memory = module->memory;
    tuple own = ushi_dxil_annotation_list(module, tag), old = ushi_dxil_annotation_list(copier->from, tag);
    u32_vector merged = {0};
    key_map annotated = {0};
    if (!VECTOR_PUSH(memory, &merged, ushi_llvm_integer_node(module, 32, tag)) ||
        !VECTOR_RESERVE(memory, &merged, (uint64_t)own.count + old.count))
        return USH_NONE;
    for (uint32_t at = 1; at + 1 < own.count; at += 2) {
        if (tuple_value(own, at) != USH_NONE)
            ushi_key_map_set(&annotated, memory, subject_key(module, tuple_value(own, at), tag), 0);
        merged.items[merged.count++] = own.operands[at];
        merged.items[merged.count++] = own.operands[at + 1];
    }
    for (uint32_t at = 1; at + 1 < old.count && !memory->job->status; at += 2) {
        uint32_t pair[] = {ushi_llvm_copy_metadata(copier, old.operands[at]), USH_NONE};
        uint32_t subject = tuple_value((tuple){module, old.within, pair, 1}, 0);
        if (subject == USH_NONE && tag == STRUCT_LIST_TAG && !own.count)
            warn_of_changed_struct(copier, tuple_value(old, at));
        if (subject == USH_NONE ||
            ushi_key_map_get(&annotated, subject_key(module, subject, tag)) != USH_NONE ||
            (pair[1] = ushi_llvm_copy_metadata(copier, old.operands[at + 1])) == USH_NONE)
            continue;
        merged.items[merged.count++] = pair[0];
        merged.items[merged.count++] = pair[1];
    }
    return merged.count > 1 ? ushi_llvm_tuple_node(module, merged.items, merged.count) : USH_NONE;
}

/* Copies the compiler's instruction counts, without counting again. */
static bool carry_counters(llvm_copier *copier) {
    tuple old = named_tuple(copier->from, "dx.counters");
    if (!old.count || named_tuple(copier->to, "dx.counters").count)
        return true;
    uint32_t node = ushi_llvm_copy_metadata(copier, old.operands[0]);
    if (node != USH_NONE)
        ushi_llvm_set_named_metadata(copier->to, "dx.counters", &node, 1);
    return !copier->to->memory->job->status;
}

static bool carry_annotations(const llvm_module *old, llvm_module *module) {
    llvm_copier copier;
    if (!ushi_llvm_begin_copy(&copier, old, module))
        return false;
    uint32_t lists[2], count = 0;
    for (uint32_t tag = STRUCT_LIST_TAG; tag <= FUNCTION_LIST_TAG; tag++)
        if ((lists[count] = merge_list(&copier, tag)) != USH_NONE)
            count++;
    return ushi_llvm_set_named_metadata(module, "dx.typeAnnotations", lists, count) &&
           carry_counters(&copier);
}

bool ushi_dxil_carry_reflection(job *work, const container *original, llvm_module *module,
                                const dxil_metadata *metadata) {
    view part = ushi_dxil_find_program(original, USH_DXIL_REFLECTION);
    dxil_program old;
    return !part.data ||
           (ushi_dxil_load_program(work, part, SKIP_BODIES | SKIP_DETAIL, &old) &&
            carry_names(work, &old.metadata, module, metadata) && carry_annotations(&old.module, module));
}
