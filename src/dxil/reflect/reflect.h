/* What the files that reflect DXIL share. The code gives the entry points and what they use. Names and
 * layouts come from the annotated program: STAT, ILDB or the code itself, whichever kept them. */
#ifndef USH_DXIL_REFLECT_REFLECT_H
#define USH_DXIL_REFLECT_REFLECT_H

#include "container/direct3d_uses.h"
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
    block_use bytes;
    uint32_t member_count;
    bool follows_bytes; /* Which bytes the code reaches matters: for its members, or its read ranges. */
    const bool *used_marks;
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
    reflected_resource *resources; /* The annotated program's in their order, then the heap accesses. */
    uint32_t resource_count;
    work_budget code_budget, annotated_budget;
    const ush_type *numbers[10][4]; /* The common ones, by component type and columns. */
} dxil_reflector;

/* The code's flags say so before its bodies are read. */
static inline bool indexes_heaps(const dxil_reflector *reflector) {
    return reflector->code->flags & (UINT64_C(3) << 30);
}

/* Whether an entry point may take or pass a payload. Those are found in the annotated program by symbol. */
static inline bool may_have_payloads(const dxil_metadata *code) {
    return code->kind == SHADER_LIBRARY || code->kind == SHADER_MESH || code->kind == SHADER_AMPLIFICATION;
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
/* A payload or a node's record. Its members have names only if it is annotated. NULL on failure. */
const ush_type *ushi_dxil_payload_type(dxil_reflector *reflector, uint32_t type);
/* Reads the annotations, if that is not done yet. */
bool ushi_dxil_prepare_types(dxil_reflector *reflector);
/* A struct's name without the prefixes that the compiler adds. */
const char *ushi_dxil_source_name(const ush_llvm_type *type);

/* ---- members.c ---- */

/* Whether the compiler's marks, which the resource has, tell all that the code could. */
bool ushi_dxil_marks_suffice(const reflected_resource *resource);

/* ---- resources.c, signatures.c and stages.c ---- */

bool ushi_dxil_reflect_resources(dxil_reflector *reflector);
/* NULL for a kind of sampler feedback that is not known. */
const char *ushi_dxil_feedback_name(uint32_t kind);
bool ushi_dxil_reflect_signatures(dxil_reflector *reflector, const dxil_entry *declared,
                                  const element_masks *used, ush_entry_point *entry);
bool ushi_dxil_reflect_stage(reflection_builder *builder, const dxil_entry *declared, ush_entry_point *entry);

#endif
