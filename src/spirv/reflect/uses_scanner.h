/* The state of the pass over the functions' code, and how it finds an id's reference. */
#ifndef USH_SPIRV_REFLECT_USES_SCANNER_H
#define USH_SPIRV_REFLECT_USES_SCANNER_H

#include "spirv/reflect/uses.h"

typedef struct scanner {
    use_graph *graph;
    reflector *state;
    const module_index *index;
    uint32_t function;
    u32_vector phis;           /* Their offsets, in this function. */
    key_map payload_locations; /* A storage class and a location give a variable's id. */
    uint32_t last_import,
        last_set; /* The set of the last extended instruction, to save looking it up again. */
    bool last_set_is_non_semantic, has_untyped_pointers;
    uint32_t next_heap_site;
} scanner;

static inline reference *reference_at(const scanner *scan, uint32_t number) {
    return &scan->graph->references.items[number];
}

static inline uint32_t copy_reference(scanner *scan, uint32_t from, uint32_t place, reference_kind kind,
                                      uint32_t access) {
    return ushi_spirv_add_reference(scan->graph, scan->function, reference_at(scan, from)->origin, place,
                                    kind, access);
}

/* Gives the current function its own copy of a global's reference, the first time that it names the global.
 */
uint32_t ushi_spirv_name_global(scanner *scan, uint32_t id, uint32_t from);

/* 0 if the id leads to no global. Each function that names a global has a reference of its own for it. */
FORCE_INLINE uint32_t reference_of(scanner *scan, uint32_t id) {
    uint32_t mark = indexed(scan->index, id)->mark;
    if (mark - 1 >= MARK_IS_TYPE - 1)
        return 0;
    return reference_at(scan, mark)->function == scan->function ? mark
                                                                : ushi_spirv_name_global(scan, id, mark);
}

static inline void set_result(scanner *scan, instruction inst, uint32_t number) {
    if (number)
        set_mark(scan->state, word_at(inst, 2), number);
}

/* Reference 0 is a dummy, so callers need not test for it. */
static inline void add_access(scanner *scan, uint32_t number, uint32_t bits) {
    reference *target = reference_at(scan, number);
    if (target->kind == REFERS_TO_SAMPLED_IMAGE) {
        reference_at(scan, target->origin)->access |= (uint16_t)bits;
        reference_at(scan, target->next)->access |= (uint16_t)bits;
    } else if (target->kind != REFERS_TO_HOLDER) {
        target->access |= (uint16_t)bits;
    }
}

static inline void access_word(scanner *scan, instruction inst, uint32_t word, uint32_t bits) {
    uint32_t number = reference_of(scan, word_at(inst, word));
    if (number)
        add_access(scan, number, bits);
}

/* For instructions that only use pointers and handles, and make none. */
void ushi_spirv_scan_extended(scanner *scan, instruction inst);
void ushi_spirv_scan_operands(scanner *scan, instruction inst);

#endif
