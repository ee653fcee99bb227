/* What the files that reflect DXIL share. The code gives the entry points and what they use. Names and
 * layouts come from the annotated program: STAT, ILDB or the code itself, whichever kept them. */
#ifndef USH_DXIL_REFLECT_REFLECT_H
#define USH_DXIL_REFLECT_REFLECT_H

#include "container/direct3d.h"
#include "dxil/read/annotations.h"
#include "dxil/read/metadata.h"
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
    const ush_member *const *const *by_offset; /* The block's members, sorted by offset. */
    ush_use *last_use;
} reflected_resource;

typedef struct dxil_reflector {
    job *job;
    reflection_builder *builder;
    const dxil_metadata *code, *annotated;
    bool has_native_16_bits;
    dxil_annotations annotations; /* These three are of the annotated program. */
    llvm_layout layout;
    reflected_struct *structs;     /* By type, then packing. */
    reflected_resource *resources; /* In the order of the annotated program's resources. */
    work_budget code_budget, annotated_budget;
    const ush_type *numbers[10][4]; /* The common ones, by component type and columns. */
} dxil_reflector;

/* Whether the code decides which of a resource's members are used. With one entry point, the compiler's marks
 * decide instead; see decide_member_use. */
static inline bool code_decides_members(const dxil_reflector *reflector, const reflected_resource *resource) {
    return resource->member_count && (reflector->code->kind == SHADER_LIBRARY || !resource->used_marks);
}

/* The work that one record of the result is charged as. */
enum { STEPS_PER_RECORD = 32 };

/* The components of one signature element that an entry point's code reads or writes, from its first. */
typedef struct element_masks {
    uint8_t *masks[SIGNATURE_COUNT];
    bool reads_sample_index;
} element_masks;

/* ---- types.c ---- */

/* NULL on failure, and for a component type that is not known. */
const ush_type *ushi_dxil_number_type(dxil_reflector *reflector, uint32_t component_type, uint32_t columns);
/* `type` is an annotated struct. NULL on failure. */
const reflected_struct *ushi_dxil_buffer_struct(dxil_reflector *reflector, uint32_t type);
/* The element type inside a structured buffer's struct. NULL on failure, or if it has no annotations. */
const ush_type *ushi_dxil_element_type(dxil_reflector *reflector, uint32_t wrapper);
/* A struct's name without the prefixes that the compiler adds. */
const char *ushi_dxil_source_name(const ush_llvm_type *type);

/* ---- resources.c, signatures.c and stages.c ---- */

bool ushi_dxil_reflect_resources(dxil_reflector *reflector);
bool ushi_dxil_reflect_signatures(dxil_reflector *reflector, const dxil_entry *declared,
                                  const element_masks *used, ush_entry_point *entry);
bool ushi_dxil_reflect_stage(reflection_builder *builder, const dxil_entry *declared, ush_entry_point *entry);

#endif
