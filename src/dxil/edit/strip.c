/* Strips debug info and reflection from inside a program. Older compilers and assemblers leave them there;
 * current DXC keeps them in other parts. */
#include "container/parts/small_parts.h"
#include "dxil/assemble/assemble.h"
#include "dxil/assemble/derive.h"
#include "dxil/dxil.h"
#include "dxil/read/annotations.h"
#include "dxil/read/programs.h"
#include "llvm/write/write.h"

bool ushi_dxil_strip_debug_info(llvm_module *module) {
    bool has_changed = ushi_llvm_strip_debug_info(module);
    has_changed |= ushi_llvm_remove_named_metadata_family(module, "dx.source.");
    return ushi_llvm_remove_named_metadata(module, "dx.binding.table") || has_changed;
}

static bool strip_resource_names(llvm_module *module, const dxil_metadata *metadata) {
    bool has_changed = false;
    for (uint32_t i = 0; i < metadata->resources.count; i++)
        if (*metadata->resources.items[i].name)
            has_changed |= ushi_llvm_set_operand(module, metadata->resources.items[i].node, RESOURCE_NAME_AT,
                                                 ushi_llvm_string_node(module, ""));
    return has_changed && sync_dx_resources(module);
}

/* Marks the type and the types inside it. Returns whether a newly marked one is a matrix or narrower than 32
 * bits. */
static bool reach_type(const llvm_module *module, uint32_t index, bool *reached, uint32_t depth) {
    if (index == USH_NONE || reached[index] ||
        !within_nesting_limit(module->memory->job, depth, module->origin, "types"))
        return false;
    reached[index] = true;
    const ush_llvm_type *type = &module->types.items[index];
    bool is_irregular = is_matrix_struct(type) || type->kind == USH_LLVM_TYPE_HALF ||
                        (type->kind == USH_LLVM_TYPE_INTEGER && type->count < 32);
    is_irregular |= reach_type(module, type->element, reached, depth + 1);
    for (uint32_t i = 0; i < type->member_count; i++)
        is_irregular |= reach_type(module, type->members[i], reached, depth + 1);
    return is_irregular;
}

/* With minimum precision, a library's buffers are laid out when it is linked, which needs their annotations
 * if they hold matrices or narrow numbers. */
static u32_vector structs_for_linker(const llvm_module *module, const dxil_metadata *metadata, tuple list) {
    u32_vector kept = {0};
    bool *reached = ARENA_ZEROED(module->memory, bool, module->types.count), is_needed = false;
    for (uint32_t i = 0; reached && i < metadata->resources.count; i++)
        is_needed |= reach_type(module, metadata->resources.items[i].type, reached, 0);
    if (!is_needed || !list.count || !VECTOR_RESERVE(module->memory, &kept, list.count))
        return kept;
    kept.items[kept.count++] = list.operands[0];
    for (uint32_t at = 1; at + 1 < list.count; at += 2) {
        const ush_llvm_value *example = ush_llvm_value_at(module, tuple_value(list, at));
        if (example && reached[example->type]) {
            kept.items[kept.count++] = list.operands[at];
            kept.items[kept.count++] = list.operands[at + 1];
        }
    }
    return kept;
}

static bool strip_annotations(llvm_module *module, const dxil_metadata *metadata) {
    tuple structs = ushi_dxil_annotation_list(module, STRUCT_LIST_TAG);
    tuple functions = ushi_dxil_annotation_list(module, FUNCTION_LIST_TAG);
    bool serves_linker =
        metadata->kind == SHADER_LIBRARY && !(metadata->flags & SHADER_FLAG_NATIVE_LOW_PRECISION);
    bool keeps_functions = serves_linker || ushi_dxil_validator_version(module) < VERSION_OF(1, 5);
    u32_vector kept = serves_linker ? structs_for_linker(module, metadata, structs) : (u32_vector){0};
    if (kept.count == structs.count && (keeps_functions || !functions.count))
        return false;
    uint32_t lists[2], count = 0;
    if (kept.count > 1)
        lists[count++] = ushi_llvm_tuple_node(module, kept.items, kept.count);
    if (keeps_functions && functions.count)
        lists[count++] = ushi_llvm_tuple_node(module, functions.operands, functions.count);
    return ushi_llvm_set_named_metadata(module, "dx.typeAnnotations", lists, count);
}

/* A library's resources keep their names, by which they are linked. */
static bool strip_reflection(llvm_module *module, const dxil_metadata *metadata) {
    bool has_changed = ushi_llvm_strip_local_names(module);
    has_changed |= metadata->kind != SHADER_LIBRARY && strip_resource_names(module, metadata);
    return strip_annotations(module, metadata) || has_changed;
}

/* A hash that includes the source identifies the debug file, which has not changed, so it stays. */
static bool renew_hash(job *work, part_list *parts) {
    named_part *hash = ushi_parts_find(parts, "HASH");
    return !hash || hash_includes_source(hash->bytes) || ushi_dxil_hash(work, parts, false, &hash->bytes);
}

static bool strip_code(job *work, view part, uint32_t flags, part_list *parts) {
    dxil_program code;
    if (!ushi_dxil_load_program(work, part, 0, &code))
        return false;
    bool has_changed = flags & USH_STRIP_DEBUG && ushi_dxil_strip_debug_info(&code.module);
    has_changed |= flags & USH_STRIP_REFLECTION && strip_reflection(&code.module, &code.metadata);
    if (!has_changed)
        return !work->status;
    return ushi_dxil_store_module(work, &code.metadata, 0, "DXIL", parts) && renew_hash(work, parts);
}

/* STAT is a copy of the module, so it can hold the sources too. */
static bool strip_reflection_program(job *work, view part, part_list *parts) {
    dxil_program reflection;
    if (!ushi_dxil_load_program(work, part, 0, &reflection))
        return false;
    return ushi_dxil_strip_debug_info(&reflection.module)
               ? ushi_dxil_store_module(work, &reflection.metadata, 0, "STAT", parts)
               : !work->status;
}

/* Without STAT, reflection takes its names and layouts from ILDB. To keep them, ILDB is replaced by a STAT.
 */
static bool turn_debug_into_reflection(job *work, view part, part_list *parts) {
    dxil_program debug;
    if (!ushi_dxil_load_program(work, part, 0, &debug))
        return false;
    if (!debug.metadata.resources.count)
        return true;
    ushi_dxil_strip_debug_info(&debug.module);
    ushi_parts_remove(parts, "STAT");
    ushi_parts_find(parts, "ILDB")->name = "STAT";
    return ushi_dxil_store_module(work, &debug.metadata, OMIT_BODIES, "STAT", parts);
}

bool ushi_dxil_strip(job *work, view bytes, uint32_t flags, part_list *parts) {
    container box;
    if (!ushi_container_open(work, bytes, &box))
        return false;
    view code = ushi_dxil_find_program(&box, USH_DXIL_CODE);
    view reflection = ushi_dxil_find_program(&box, USH_DXIL_REFLECTION);
    view debug = ushi_dxil_find_program(&box, USH_DXIL_DEBUG);
    if (!code.data && debug.data && flags & USH_STRIP_DEBUG &&
        !LOSSY(work, debug.origin, "the only program is the one in ILDB, which would go with the debug data"))
        return false;
    if (code.data && flags & (USH_STRIP_DEBUG | USH_STRIP_REFLECTION) &&
        !strip_code(work, code, flags, parts))
        return false;
    if (!(flags & USH_STRIP_DEBUG) || flags & USH_STRIP_REFLECTION)
        return true;
    if (reflection.data)
        return strip_reflection_program(work, reflection, parts);
    return !debug.data || !(flags & USH_STRIP_KEEP_NAMES) || turn_debug_into_reflection(work, debug, parts);
}
