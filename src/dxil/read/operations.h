/* The DXIL operations: calls to `dx.op.` functions, told apart by their first argument. */
#ifndef USH_DXIL_READ_OPERATIONS_H
#define USH_DXIL_READ_OPERATIONS_H

#include "dxil/generated/opcodes.h"
#include "unshade/dxil.h"
#include "unshade/reflection.h"
#include "llvm/ir/module.h"

/* Which of a call's operands are handles, and what it does with them. A position of 0 is none. */
typedef struct handle_operands {
    struct {
        uint8_t position, access; /* ush_access_flag */
    } resources[2];
    uint8_t sampler; /* The position of the sampler that samples the last resource. */
    bool compares;
} handle_operands;

enum { TRAIT_WAVE = 1, TRAIT_FEEDBACK = 2, TRAIT_BARRIER = 4, TRAIT_DERIVATIVE = 8, TRAIT_GROUP = 16 };

typedef struct operation_needs {
    uint16_t stages;     /* One bit for each shader_kind that may use it. */
    uint8_t model_minor; /* The first Shader Model 6 that has it, or that a linker can translate it to. */
    uint8_t traits;
} operation_needs;

typedef struct dxil_operation {
    uint8_t operand_count; /* Without the opcode. */
    handle_operands handles;
    operation_needs needs;
} dxil_operation;

/* The names are in a table of their own, which a program that only reflects does not link. */
typedef struct operation_names {
    ush_dxil_operation described;
    const char *comment; /* The listing's comment. It is far shorter than TEXT_RESERVE. */
    uint32_t comment_length;
} operation_names;

/* An opcode's upper 16 bits choose a set, and its lower 16 bits count from that set's first operation. */
typedef struct operation_set {
    uint32_t id, first, count;
} operation_set;

/* These are generated. The list of sets ends with an empty one. */
extern const operation_set ushi_dxil_operation_sets[];
extern const dxil_operation ushi_dxil_operations[];
extern const operation_names ushi_dxil_operation_names[];
extern const char ushi_dxil_operations_release[];

static inline const dxil_operation *find_operation(uint32_t opcode) {
    for (const operation_set *set = ushi_dxil_operation_sets; set->count; set++)
        if (set->id == opcode >> 16)
            return (opcode & 0xffff) < set->count ? &ushi_dxil_operations[set->first + (opcode & 0xffff)]
                                                  : NULL;
    return NULL;
}

static inline const operation_names *names_of_operation(const dxil_operation *operation) {
    return &ushi_dxil_operation_names[operation - ushi_dxil_operations];
}

/* The constant that says which operation a call is, or NULL if it is none. */
static inline const ush_llvm_value *opcode_argument(const llvm_module *module,
                                                    const ush_llvm_instruction *call) {
    ush_llvm_string name = callee_of(module, call)->name;
    bool is_operation = name.length >= 6 && memcmp(name.data, "dx.op.", 6) == 0;
    return is_operation ? integer_operand(module, call->operands[0]) : NULL;
}

#endif
