/* What the files that reflect Shader Model 4 and 5 share. RDEF gives names and layouts, if it is there, and
 * one walk over the program gives all the rest. */
#ifndef USH_DXBC_REFLECT_REFLECT_H
#define USH_DXBC_REFLECT_REFLECT_H

#include "container/direct3d_uses.h"
#include "dxbc/dxbc.h"
#include "dxbc/read/signatures.h"
#include "unshade/parts.h"

enum { TRACKED_TEMPS = 32 };

typedef struct dxbc_resource {
    ush_resource *result;
    block_use bytes;
    bool *members_used;
    const ush_defined_buffer *defined;
    register_class kind;
    uint32_t access;       /* ush_access_flag */
    uint32_t image_access; /* ush_image_access_flag */
    bool may_use_any_word;
    bool follows_bytes; /* Which bytes the code reaches matters: for its members, or its read ranges. */
    uint64_t
        *used_words; /* A bit for each four bytes at a fixed offset; NULL until the code first uses one. */
} dxbc_resource;

typedef struct dxbc_type {
    const ush_type *type;
    uint32_t alignment, height;
} dxbc_type;

typedef offset_set temp_offsets[4];

/* The offsets that temporary registers are known to hold. They are forgotten where control flow merges. */
typedef struct known_offsets {
    uint8_t masks[TRACKED_TEMPS];
    temp_offsets *values; /* NULL until a buffer needs them. */
} known_offsets;

typedef struct dxbc_reflector {
    job *job;
    reflection_builder *builder;
    ush_entry_point *entry;
    bool has_ranges, has_unknown_code;
    size_t definitions_origin;
    dxbc_type *types; /* By RDEF's type, then packing. */

    VECTOR(dxbc_resource) resources; /* In the same order as the reflection's. */
    /* Operands name a resource by its register, or from 5.1 on by its range's id. `low_numbers` maps that
     * number to the resource's index plus one, and `high_numbers` maps numbers past MAX_REGISTERS to the
     * index. */
    uint32_t low_numbers[CLASS_COUNT][MAX_REGISTERS];
    key_map high_numbers, samplings;
    uint32_t indirect_access[CLASS_COUNT]; /* Access through a class instance, which may be bound anywhere. */
    uint32_t indirect_image_access[CLASS_COUNT];
    known_offsets offsets;
    work_budget budget;

    uint8_t interpolations[SIGNATURE_REGISTERS][4];
    uint64_t shared_size;
    tessellation_numbers tessellation;
    geometry_numbers geometry;
} dxbc_reflector;

/* NULL if nothing declares it. */
static inline dxbc_resource *dxbc_find_resource(const dxbc_reflector *reflector, register_class kind,
                                                uint32_t number) {
    uint32_t index = number < MAX_REGISTERS
                         ? reflector->low_numbers[kind][number] - 1
                         : ushi_key_map_get(&reflector->high_numbers, (uint64_t)kind << 32 | number);
    return index == USH_NONE ? NULL : &reflector->resources.items[index];
}

/* ---- types.c: these give NULL on failure ---- */

/* A struct of a constant or texture buffer's variables. */
const ush_type *ushi_dxbc_buffer_type(dxbc_reflector *reflector, const ush_defined_buffer *buffer);
const ush_type *ushi_dxbc_variable_type(dxbc_reflector *reflector, const ush_defined_variable *variable,
                                        packing rule);

/* ---- resources.c ---- */

bool ushi_dxbc_reflect_definitions(dxbc_reflector *reflector, view part);
/* Adds to the resource that RDEF describes, or makes one. */
bool ushi_dxbc_declare_resource(dxbc_reflector *reflector, const dxbc_instruction *declaration);

/* ---- offsets.c ---- */

bool ushi_dxbc_begin_offsets(dxbc_reflector *reflector);
/* False if nothing is known of the lane. `offsets` is then any number. */
bool ushi_dxbc_offsets_in(const known_offsets *known, const ush_dxbc_operand *operand, unsigned lane,
                          offset_set *offsets);
void ushi_dxbc_track_offsets(known_offsets *known, const dxbc_instruction *instruction);

static inline uint32_t component_in(const ush_dxbc_operand *operand, unsigned lane) {
    if (operand->selection == USH_DXBC_SELECT_SWIZZLE)
        return operand->components >> 2 * lane & 3U;
    return operand->selection == USH_DXBC_SELECT_ONE ? operand->components & 3U : lane;
}

/* The mask of the components that feed these lanes. */
static inline uint32_t components_in(const ush_dxbc_operand *operand, uint32_t lanes) {
    uint32_t mask = 0;
    for (lanes &= 15; lanes; lanes &= lanes - 1)
        mask |= 1U << component_in(operand, lowest_bit(lanes));
    return mask;
}

/* ---- uses.c ---- */

bool ushi_dxbc_note_uses(dxbc_reflector *reflector, const dxbc_instruction *instruction);
bool ushi_dxbc_finish_uses(dxbc_reflector *reflector);

/* ---- signatures.c ---- */

bool ushi_dxbc_reflect_signatures(dxbc_reflector *reflector, const container *box, uint32_t kind);

#endif
