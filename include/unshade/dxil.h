/* DXIL: the LLVM modules in a container, and what their calls mean. */
#ifndef UNSHADE_DXIL_H
#define UNSHADE_DXIL_H

#include "container.h"
#include "llvm.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The three programs that a container may hold, each in a part of its own. */
typedef enum ush_dxil_program {
    USH_DXIL_CODE,       /* DXIL: what a driver runs. */
    USH_DXIL_REFLECTION, /* STAT: names and layouts, with no code. */
    USH_DXIL_DEBUG       /* ILDB: the code with its debug info. */
} ush_dxil_program;

/* Reads one of a container's programs as an LLVM module. Fails with USH_ERROR_NOT_FOUND if the container
 * lacks that program. Free the module with ush_llvm_free. */
USH_API ush_status ush_dxil_read(ush_context *context, const ush_container *container,
                                 ush_dxil_program program, const ush_llvm_module **module, ush_error *error);

/* A DXIL operation: what a call to a `dx.op.` function does, as its first argument selects. */
typedef struct ush_dxil_operation {
    uint32_t opcode;  /* The upper 16 bits choose a table: 0 is the core one. */
    const char *name; /* Such as "SampleLevel". */
    uint32_t operand_count;
    const char *const *operand_names; /* Of a call's arguments after the opcode. */
} ush_dxil_operation;

/* Looks up an operation by its opcode. Returns NULL if it is not known. The result is static. */
USH_API const ush_dxil_operation *ush_dxil_find_operation(uint32_t opcode);

/* The opcode of a call to a `dx.op.` function; USH_NONE for any other instruction. */
USH_API uint32_t ush_dxil_opcode(const ush_llvm_module *module, const ush_llvm_instruction *instruction);

/* The release of DXC whose operations the table holds, such as "v1.9.2607". */
USH_API const char *ush_dxil_operations_release(void);

#ifdef __cplusplus
}
#endif
#endif
