/* Moves registers in every program of a container, and in the tables that the runtime reads. */
#include "dxil/edit/rebind.h"

#include "container/parts/runtime_layout.h"
#include "container/parts/small_parts.h"
#include "dxil/assemble/assemble.h"
#include "dxil/dxil.h"
#include "dxil/read/programs.h"

/* The plan follows reflection's order of resources, so this reads the same program that reflection did. */
static bool find_moves(job *work, const container *box, const rebind_plan *plan, dxil_moves *moves) {
    view part = ushi_dxil_find_program(box, USH_DXIL_REFLECTION);
    dxil_program program;
    *moves = (dxil_moves){.slots = plan->slots};
    if (!ushi_dxil_load_program(work, part.data ? part : ushi_dxil_find_code(box, USH_DXIL_DEBUG),
                                SKIP_BODIES | SKIP_DETAIL, &program))
        return false;
    for (uint32_t i = 0; i < MIN(program.metadata.resources.count, plan->reflection->resource_count); i++) {
        const dxil_resource *resource = &program.metadata.resources.items[i];
        if (plan->slots[i].set != resource->space || plan->slots[i].binding != resource->first_register)
            ushi_key_map_set(&moves->by_id, &work->scratch,
                             resource_key(resource->register_class, resource->id), i);
    }
    return !work->status;
}

static bool rebind_metadata(llvm_module *module, const dxil_metadata *metadata, const dxil_moves *moves) {
    for (uint32_t i = 0; i < metadata->resources.count; i++) {
        const dxil_resource *resource = &metadata->resources.items[i];
        const resource_slot *slot = new_slot(moves, resource->register_class, resource->id);
        if (!slot)
            continue;
        ushi_llvm_set_operand(module, resource->node, RESOURCE_SPACE_AT,
                              ushi_llvm_integer_node(module, 32, slot->set));
        ushi_llvm_set_operand(module, resource->node, RESOURCE_REGISTER_AT,
                              ushi_llvm_integer_node(module, 32, slot->binding));
    }
    return sync_dx_resources(module);
}

/* A writable copy of a part's resource records. Each has a space, a lower bound and an upper bound, side by
 * side. */
typedef struct binding_table {
    uint8_t *records;
    uint32_t count, stride;
} binding_table;

/* Copies the part, and finds its table. The count and the stride are at `offset`. */
static bool open_table(job *work, named_part *part, uint64_t offset, uint32_t min_stride,
                       binding_table *result) {
    view old = part->bytes;
    uint32_t count = view_holds(old, offset, 4) ? view_u32(old, (size_t)offset) : 0;
    uint32_t stride = count ? view_u32(old, (size_t)offset + 4) : 0;
    if (stride < min_stride || !view_holds(old, offset + 8, (uint64_t)count * stride))
        return MALFORMED(work, old.origin, "%.4s has no valid table of resources", part->name);
    uint8_t *copy = arena_alloc(&work->scratch, old.size);
    if (!copy)
        return false;
    part->bytes.data = memcpy(copy, old.data, old.size);
    *result = (binding_table){copy + offset + 8, count, stride};
    return true;
}

static void store_slot(uint8_t *at, const resource_slot *slot, uint32_t count) {
    store32(at, slot->set);
    store32(at + 4, slot->binding);
    store32(at + 8, range_upper_bound(slot->binding, count));
}

/* PSV0's records have no ids, so they are matched to the metadata's resources by position. */
static bool rebind_pipeline_state(job *work, named_part *part, const dxil_metadata *code,
                                  const dxil_moves *moves) {
    enum { SLOT_AT = 4, RECORD_SIZE = 16 };
    binding_table bindings;
    if (!open_table(work, part, 4 + (uint64_t)view_u32(part->bytes, 0), RECORD_SIZE, &bindings))
        return false;
    if (bindings.count != code->resources.count)
        return MALFORMED(work, part->bytes.origin, "PSV0 has %u resources, but the program has %u",
                         bindings.count, code->resources.count);
    for (size_t i = 0; i < bindings.count; i++) {
        const dxil_resource *resource = &code->resources.items[i];
        const resource_slot *slot = new_slot(moves, resource->register_class, resource->id);
        uint8_t *stored = bindings.records + i * bindings.stride + SLOT_AT;
        if (slot && (load32(stored) != resource->space || load32(stored + 4) != resource->first_register) &&
            !INCONSISTENT(work, part->bytes.origin,
                          "resource %zu of PSV0 is not at the register that the program gives it", i))
            return false;
        if (slot)
            store_slot(stored, slot, resource->count);
    }
    return true;
}

/* Returns the offset of RDAT's resource table, or the part's size if it has none. */
static uint64_t find_resource_section(view part) {
    for (size_t i = 0; i < MIN(view_u32(part, 4), part.size / 4); i++) {
        uint32_t offset = view_u32(part, RDAT_HEADER_SIZE + i * 4);
        if (view_u32(part, offset) == RDAT_RESOURCES)
            return (uint64_t)offset + SECTION_HEADER_SIZE;
    }
    return part.size;
}

static bool rebind_runtime_data(job *work, named_part *part, const dxil_metadata *code,
                                const dxil_moves *moves) {
    enum { ID_AT = 8, SLOT_AT = 12, RECORD_SIZE = 24 };
    binding_table bindings;
    key_map by_id = {0};
    if (!open_table(work, part, find_resource_section(part->bytes), RECORD_SIZE, &bindings))
        return false;
    for (uint32_t i = 0; i < bindings.count; i++) {
        const uint8_t *record = bindings.records + (size_t)i * bindings.stride;
        if (!ushi_key_map_set(&by_id, &work->scratch, resource_key(load32(record), load32(record + ID_AT)),
                              i))
            return false;
    }
    for (uint32_t i = 0; i < code->resources.count; i++) {
        const dxil_resource *resource = &code->resources.items[i];
        const resource_slot *slot = new_slot(moves, resource->register_class, resource->id);
        uint32_t index = ushi_key_map_get(&by_id, resource_key(resource->register_class, resource->id));
        if (slot && index != USH_NONE)
            store_slot(bindings.records + (size_t)index * bindings.stride + SLOT_AT, slot, resource->count);
    }
    return true;
}

static bool rebind_tables(job *work, const dxil_metadata *code, const dxil_moves *moves, part_list *parts) {
    named_part *state = ushi_parts_find(parts, "PSV0"), *runtime = ushi_parts_find(parts, "RDAT");
    return (!state || rebind_pipeline_state(work, state, code, moves)) &&
           (!runtime || rebind_runtime_data(work, runtime, code, moves));
}

static bool rebind_programs(job *work, const container *box, const dxil_moves *moves, part_list *parts) {
    static const ush_dxil_program programs[] = {USH_DXIL_CODE, USH_DXIL_REFLECTION, USH_DXIL_DEBUG};
    view code = ushi_dxil_find_code(box, USH_DXIL_CODE);
    for (size_t i = 0; i < COUNT_OF(programs); i++) {
        view part = ushi_dxil_find_program(box, programs[i]);
        dxil_program program;
        if (part.data && !(ushi_dxil_load_program(work, part, 0, &program) &&
                           (part.data != code.data || rebind_tables(work, &program.metadata, moves, parts)) &&
                           ushi_dxil_rebind_code(work, &program.module, &program.metadata, moves) &&
                           rebind_metadata(&program.module, &program.metadata, moves) &&
                           ushi_dxil_store_module(work, &program.metadata, 0, part_name(part), parts)))
            return false;
    }
    named_part *hash = ushi_parts_find(parts, "HASH");
    return !hash || ushi_dxil_hash(work, parts, hash_includes_source(hash->bytes), &hash->bytes);
}

bool ushi_dxil_rebind(job *work, view bytes, const rebind_plan *plan, view *written) {
    container box;
    part_list parts = {0};
    dxil_moves moves;
    return ushi_container_open(work, bytes, &box) && ushi_parts_list(work, &box, &parts) &&
           find_moves(work, &box, plan, &moves) &&
           (!moves.by_id.entries.count || rebind_programs(work, &box, &moves, &parts)) &&
           ushi_container_write(work, &parts, written);
}
