/* Finds what each entry point uses, by resolving the events of the functions that it reaches to resources. */
#ifndef USH_DXIL_REFLECT_USES_H
#define USH_DXIL_REFLECT_USES_H

#include "dxil/reflect/flow.h"

/* The resources and loads that flow into a merge, as a range of `leaves`. For a descriptor from a heap,
 * `first` is its resource. */
typedef struct merge_state {
    uint32_t entry_plus_one; /* The entry point that the range was computed for. */
    uint32_t first, end;
    uint32_t last_search;
} merge_state;

typedef struct use_finder {
    dxil_reflector *reflector;
    code_flow flow;
    offset_finder offsets;
    llvm_layout layout;

    uint32_t search_count;
    uint32_t *reached_by; /* For each global, the last entry point to reach it, plus one. */
    merge_state *merges;
    u32_vector functions, leaves, pending;
    key_map samplings; /* From an image and a sampler to the last entry point that pairs them. */

    string_set heap_keys; /* Numbered as the heap accesses are. */
    uint32_t resource_capacity, heap_depth;
    key_map payloads; /* From a type, kind and direction to the last entry point that has that payload. */
    string_set annotated_names;
    dxil_reflector *code_types;

    /* The current entry point. */
    uint32_t index;
    const dxil_entry *declared;
    ush_entry_point *entry;
    element_masks *elements;
    uint64_t shared_size;
} use_finder;

bool ushi_dxil_begin_uses(use_finder *finder, dxil_reflector *reflector);
/* For the builder's newest entry point. */
bool ushi_dxil_find_uses(use_finder *finder, const dxil_entry *declared, ush_entry_point *entry,
                         element_masks *elements);

/* Entry points share functions, and merge nodes share sources, so the work could grow faster than the module.
 */
static inline bool take_steps(use_finder *finder, uint64_t count) {
    return budget_spend(&finder->reflector->code_budget, count, "following entry points to resources");
}

/* The resources and loads that a source stands for. If `is_listed`, the range indexes `leaves`; otherwise it
 * is the one source itself. */
typedef struct leaf_range {
    uint32_t at, end;
    bool is_listed;
} leaf_range;

leaf_range ushi_dxil_leaves_of(use_finder *finder, uint32_t from);
/* Where byte `start` of a load's result is, in a constant buffer or in a structured buffer's element. */
offset_set ushi_dxil_loaded_offsets(use_finder *finder, const source *load, const ush_resource *buffer,
                                    uint32_t start);

/* ---- members.c ---- */

/* Gives each block the members that any entry point uses, or else its read ranges. */
bool ushi_dxil_finish_uses(use_finder *finder);

/* ---- heaps.c ---- */

/* The index in the reflector's resources, which may move. USH_NONE on failure. */
uint32_t ushi_dxil_heap_resource(use_finder *finder, uint32_t leaf);

/* USH_NONE if the leaf is no resource. */
static inline uint32_t resource_of(use_finder *finder, uint32_t leaf) {
    source_kind kind = finder->flow.sources.items[leaf].kind;
    return kind == SOURCE_RESOURCE ? leaf
           : kind == SOURCE_HEAP   ? ushi_dxil_heap_resource(finder, leaf)
                                   : USH_NONE;
}

/* ---- payloads.c: these add to the current entry point ---- */

/* For a hit, miss or callable shader. */
void ushi_dxil_add_received_payloads(use_finder *finder);
void ushi_dxil_add_passed_payload(use_finder *finder, const ush_llvm_instruction *call, uint32_t opcode);

#endif
