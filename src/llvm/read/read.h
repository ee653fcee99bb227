/* Reads LLVM 3.7 bitcode into a module. */
#ifndef USH_LLVM_READ_READ_H
#define USH_LLVM_READ_READ_H

#include "llvm/ir/module.h"

/* What a caller does not need, so that the reader may skip it. What is skipped is not checked. */
typedef enum read_flag {
    SKIP_BODIES = 1 << 0,
    /* Attributes, attachments, locations, the names inside functions, use lists and predecessors.
     * Structs that share a name are neither merged nor renamed. */
    SKIP_DETAIL = 1 << 1,
    /* With SKIP_DETAIL: most branches, and most instructions that take only floats or metadata, whose results
     * read as undef. The types of a call's arguments are not checked. */
    SKIP_FLOAT_CODE = 1 << 2,
    /* With SKIP_FLOAT_CODE: integer code too, except what makes offsets: add, mul, shl, or, phi, select. */
    SKIP_INTEGER_CODE = 1 << 3,
    /* With both of those: those six as well, and extractvalue of a number. */
    SKIP_OFFSET_CODE = 1 << 4,
    SKIP_SYMBOLS = 1 << 5,    /* The names of globals. */
    SKIP_TYPE_NAMES = 1 << 6, /* The names of structs. */
    SKIP_DATA = 1 << 7        /* Most arrays and vectors of numbers, which read as undef. */
} read_flag;

bool ushi_llvm_read(llvm_module *module, arena *memory, view bitcode, uint32_t flags);
/* Called once, when the module lacks only its bodies and perhaps its symbols. Returns more flags to set. */
typedef uint32_t body_planner(void *user);
bool ushi_llvm_read_with_plan(llvm_module *module, arena *memory, view bitcode, uint32_t flags,
                              body_planner *plan, void *user);
/* Returns a whole module that owns its memory, as the public API does, or NULL. */
const llvm_module *ushi_llvm_read_result(job *work, view bitcode);

#endif
