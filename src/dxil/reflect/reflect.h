/* What the files that reflect DXIL share. The code gives the entry points and what they use; names and
 * layouts come from whichever program kept them. */
#ifndef USH_DXIL_REFLECT_REFLECT_H
#define USH_DXIL_REFLECT_REFLECT_H

#include "container/direct3d.h"
#include "dxil/read/annotations.h"
#include "dxil/read/entries.h"
#include "llvm/ir/budget.h"
#include "llvm/ir/layout.h"

typedef struct reflected_struct {
    const ush_type *type;
    uint32_t height;        /* How many types nest inside it. */
    const bool *used_marks; /* The compiler's, for each member; NULL if it marked none. */
} reflected_struct;

typedef struct reflected_resource {
    ush_resource *result;
    ush_block *block;
    uint32_t member_count;
    const bool *used_marks;
    const ush_member *const *const *by_offset; /* Places in the block's list of members. */
    ush_use *last_use;
} reflected_resource;

typedef struct dxil_reflector {
    job *job;
    reflection_builder *builder;
    const dxil_metadata *code, *described;
    bool has_native_16_bits;
    dxil_annotations annotations; /* These three are of the described program. */
    llvm_layout layout;
    reflected_struct *structs;     /* By type, then packing. */
    reflected_resource *resources; /* In step with the described program's. */
    work_budget code_budget, described_budget;
    const ush_type *numbers[10][4]; /* The common ones, by component type and columns. */
} dxil_reflector;

/* Whether the code decides which of a resource's members are used. With one entry point, the compiler's marks
 * settle them; see settle_member. */
static inline bool code_decides_members(const dxil_reflector *reflector, const reflected_resource *resource) {
    return resource->member_count && (reflector->code->kind == SHADER_LIBRARY || !resource->used_marks);
}

/* What it costs to add one to the result. */
enum { STEPS_PER_RECORD = 32 };

/* The components of one signature element that an entry point's code reads or writes, from its first. */
typedef struct element_masks {
    uint8_t *masks[SIGNATURE_COUNT];
    bool reads_sample_index;
} element_masks;

/* ---- reflect_types.c ---- */

/* NULL on failure, and for a component type that is not known. */
const ush_type *ushi_dxil_number_type(dxil_reflector *reflector, uint32_t component_type, uint32_t columns);
/* `type` is an annotated struct. NULL on failure. */
const reflected_struct *ushi_dxil_buffer_struct(dxil_reflector *reflector, uint32_t type);
/* What a structured buffer's struct wraps. NULL on failure, and if the annotations do not tell. */
const ush_type *ushi_dxil_element_type(dxil_reflector *reflector, uint32_t wrapper);
/* A struct's name without the prefixes that the compiler adds. */
const char *ushi_dxil_source_name(const ush_llvm_type *type);

/* ---- reflect_resources.c, reflect_signatures.c and reflect_stages.c ---- */

bool ushi_dxil_reflect_resources(dxil_reflector *reflector);
bool ushi_dxil_reflect_signatures(dxil_reflector *reflector, const dxil_entry *declared,
                                  const element_masks *used, ush_entry_point *entry);
bool ushi_dxil_reflect_stage(reflection_builder *builder, const dxil_entry *declared, ush_entry_point *entry);

#endif
