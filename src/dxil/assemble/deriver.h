/* What the files that derive parts share. */
#ifndef USH_DXIL_ASSEMBLE_DERIVER_H
#define USH_DXIL_ASSEMBLE_DERIVER_H

#include "container/parts/record.h"
#include "dxil/assemble/derive.h"
#include "dxil/read/handles.h"
#include "llvm/ir/layout.h"

typedef struct deriver {
    job *job;
    arena *memory;
    const llvm_module *module;
    const dxil_metadata *metadata;
    part_list *parts;
    uint32_t validator;
    llvm_layout layout; /* Set up when it is first needed. */
    work_budget
        budget; /* Metadata records may share a list or a string that the part repeats for each of them. */
} deriver;

enum { RESOURCE_ATOMIC64_TAG = 3, CBUFFER_IS_TBUFFER_TAG = 0 };

static inline bool validator_before(const deriver *self, uint32_t minor) {
    return self->validator < VERSION_OF(1, minor);
}

static inline bool add_part(deriver *self, const char *name, view bytes) {
    return VECTOR_PUSH(self->memory, self->parts, ((named_part){name, bytes}));
}

static inline uint32_t stored_shape(const dxil_resource *resource) {
    bool is_tbuffer = resource->register_class == CLASS_CBUFFER &&
                      tagged_u32(resource->properties, CBUFFER_IS_TBUFFER_TAG, 0);
    return is_tbuffer ? SHAPE_TBUFFER : resource->shape;
}

/* ---- derive_signatures.c ---- */

bool ushi_dxil_derive_elements(deriver *self, const dxil_entry *entry, signature_kind which,
                               ush_elements *list);
/* Adds ISG1, OSG1 and PSG1. */
bool ushi_dxil_derive_signatures(deriver *self, const ush_stage_state *state);

/* ---- derive_stage.c ---- */

typedef struct wave_sizes {
    uint32_t min, max; /* 0 if they are not stated. */
} wave_sizes;

static inline uint32_t max_wave_size_of(wave_sizes waves) {
    return waves.min && waves.max ? waves.max : waves.min;
}

/* Sets the members that come from the entry point's properties, and leaves the others alone. */
void ushi_dxil_read_stage_properties(const dxil_entry *entry, ush_stage_state *state);
/* Returns the state that the entry point's properties and signatures give, with other members at zero. NULL
 * after an error. */
ush_stage_state *ushi_dxil_derive_stage(deriver *self, const dxil_entry *entry);
wave_sizes ushi_dxil_wave_sizes(const dxil_entry *entry);
/* The global's size in bytes if it is a group-shared variable, and otherwise 0. */
uint32_t ushi_dxil_shared_size(deriver *self, const ush_llvm_global *global);

/* ---- derive_pipeline.c ---- */

/* Adds the signatures and PSV0. */
bool ushi_dxil_derive_pipeline(deriver *self);

/* ---- derive_needs.c ---- */

/* What a function requires of the device and the pipeline. */
typedef struct function_needs {
    uint64_t features;
    uint32_t stages;      /* One bit for each shader_kind that it can run in. */
    uint32_t model_minor; /* Of Shader Model 6. */
} function_needs;

/* What a library's code does with one global. */
typedef struct global_facts {
    const dxil_entry *entry; /* If it is an entry point. */
    u32_vector users;        /* The functions that refer to it, directly or through constants. */
    uint32_t uav;            /* The index of the UAV that it declares, plus one; or 0. */
    function_needs needs;    /* A function's, before its stage is considered. */
} global_facts;

typedef struct library_facts {
    global_facts *globals;
    bool *has_atomic64; /* By resource. */
} library_facts;

bool ushi_dxil_analyze_library(deriver *self, library_facts *facts);

/* ---- derive_calls.c ---- */

/* The state of one pass over a library's code. */
typedef struct code_analysis {
    deriver *owner;
    library_facts *facts;
    resource_index resources;
    function_needs needs; /* Of the current function. */
} code_analysis;

/* Adds what a call to a DXIL operation needs. `type_needs` are the features that its operand and result types
 * need. */
void ushi_dxil_analyze_operation(code_analysis *analysis, const ush_llvm_instruction *call, uint32_t opcode,
                                 uint64_t type_needs);

/* ---- derive_nodes.c ---- */

/* NULL after an error. */
ush_runtime_node *ushi_dxil_derive_node(deriver *self, const dxil_entry *entry, bool *is_program_entry);

/* ---- derive_library.c ---- */

/* Adds RDAT. */
bool ushi_dxil_derive_library(deriver *self);

#endif
