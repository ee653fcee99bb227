/* The three programs that a container may hold. */
#ifndef USH_DXIL_READ_PROGRAMS_H
#define USH_DXIL_READ_PROGRAMS_H

#include "container/program.h"
#include "dxil/read/metadata.h"
#include "unshade/dxil.h"
#include "llvm/read/read.h"

/* Its `data` is NULL if the container lacks it. */
view ushi_dxil_find_program(const container *box, ush_dxil_program which);
/* The code: `preferred` of USH_DXIL_CODE and USH_DXIL_DEBUG, or else the other. */
view ushi_dxil_find_code(const container *box, ush_dxil_program preferred);
/* The code, or else the reflection program. */
view ushi_dxil_find_declarations(const container *box);
/* Whether the compiler deleted the functions' bodies, as it does in a reflection program. */
bool ushi_dxil_lacks_code(const dxil_metadata *metadata);

bool ushi_dxil_open_program(job *work, view part, program_part *header);
/* Reads a part into the job's scratch memory. `flags` are read_flag. */
bool ushi_dxil_read_program(job *work, view part, uint32_t flags, program_part *header, llvm_module *module);

/* A program with its `dx.` metadata. The metadata points to the module, so do not copy the struct. */
typedef struct dxil_program {
    view part;
    llvm_module module;
    dxil_metadata metadata;
} dxil_program;

/* As ushi_dxil_read_program, and then reads the metadata. */
bool ushi_dxil_load_program(job *work, view part, uint32_t flags, dxil_program *program);

/* A module without dx.version is plain LLVM, and its other metadata means nothing. */
static inline bool is_dxil_module(const llvm_module *module) {
    return ush_llvm_find_named_metadata(module, "dx.version") != NULL;
}

#endif
