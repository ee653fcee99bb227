/* Shader Model 4 and 5 in depth: cursors over a program's tokens, which never allocate.
 *
 *     ush_dxbc_walker walker;
 *     ush_dxbc_instruction instruction;
 *     ush_dxbc_walk_begin(&walker, &container, NULL);
 *     while (ush_dxbc_next(&walker, &instruction))
 *         printf("%zu: %u\n", instruction.offset, instruction.opcode);
 *     if (ush_dxbc_walk_end(&walker, &error))
 *         puts(error.message);
 *
 * Opcodes, dimensions and the like are the format's numbers. Offsets are in bytes from the start of the
 * container. Fields named `reserved` or `state` belong to the library. */
#ifndef UNSHADE_DXBC_H
#define UNSHADE_DXBC_H

#include "container.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Instructions ---- */

typedef enum ush_dxbc_class {
    USH_DXBC_CLASS_UNKNOWN, /* The opcode is not in the table, so only its words are given. */
    USH_DXBC_CLASS_OTHER,
    USH_DXBC_CLASS_DECLARATION,
    USH_DXBC_CLASS_CUSTOM_DATA,
    USH_DXBC_CLASS_PHASE, /* Starts a part of a hull shader. */
    USH_DXBC_CLASS_FLOW,
    USH_DXBC_CLASS_MOVE,
    USH_DXBC_CLASS_FLOAT,
    USH_DXBC_CLASS_DOUBLE,
    USH_DXBC_CLASS_INTEGER,
    USH_DXBC_CLASS_BITWISE,
    USH_DXBC_CLASS_CONVERSION,
    USH_DXBC_CLASS_INTERPOLATION,
    USH_DXBC_CLASS_SAMPLE,
    USH_DXBC_CLASS_LOAD,
    USH_DXBC_CLASS_STORE,
    USH_DXBC_CLASS_ATOMIC,
    USH_DXBC_CLASS_QUERY,
    USH_DXBC_CLASS_BARRIER,
    USH_DXBC_CLASS_STREAM
} ush_dxbc_class;

/* Which extended opcode tokens an instruction has. */
typedef enum ush_dxbc_extension {
    USH_DXBC_HAS_TEXEL_OFFSET = 1 << 1,
    USH_DXBC_HAS_DIMENSION = 1 << 2,
    USH_DXBC_HAS_RETURN_TYPES = 1 << 3
} ush_dxbc_extension;

typedef struct ush_dxbc_instruction {
    const uint8_t *data; /* Not aligned: read it with ush_dxbc_word. */
    size_t offset;
    const char *name; /* As listings spell it, with no suffix; NULL for an unknown opcode. */
    uint32_t opcode, word_count;
    ush_dxbc_class instruction_class;
    uint32_t controls; /* Bits 11 to 23 of the first word, left in place; of custom data, its class. */
    uint32_t operand_count;
    uint32_t first_operand;  /* Which word the operands start at. */
    uint32_t first_trailing; /* Which word follows them, such as a declaration's stride. */
    uint32_t extensions;     /* ush_dxbc_extension. The fields below are zero without theirs. */
    uint32_t stride;
    uint8_t dimension;
    int8_t texel_offset[3];
    uint8_t return_types[4];
    uint64_t reserved[2];
} ush_dxbc_instruction;

typedef struct ush_dxbc_walker {
    uint32_t kind; /* As ush_shader_kind_stage takes it. */
    uint32_t model_major, model_minor;
    struct {
        const uint8_t *data;
        size_t size, origin, at;
        uint32_t fault;
        uint64_t reserved[4];
    } state;
} ush_dxbc_walker;

/* Starts at the first instruction of SHEX or SHDR; USH_ERROR_NOT_FOUND if the container has neither. After an
 * error the walker gives no instructions. */
USH_API ush_status ush_dxbc_walk_begin(ush_dxbc_walker *walker, const ush_container *box, ush_error *error);
/* Gives the next instruction. Returns false at the end, and at an instruction that does not fit the program
 * or whose operands do not fit it. */
USH_API bool ush_dxbc_next(ush_dxbc_walker *walker, ush_dxbc_instruction *instruction);
/* Says whether an error stopped the walk. */
USH_API ush_status ush_dxbc_walk_end(const ush_dxbc_walker *walker, ush_error *error);

/* Gives one of an instruction's words, or zero past its end. */
USH_API uint32_t ush_dxbc_word(const ush_dxbc_instruction *instruction, uint32_t index);

/* Gives an opcode's mnemonic, such as "mad", or NULL for an unknown opcode. */
USH_API const char *ush_dxbc_opcode_name(uint32_t opcode);

/* ---- Operands ---- */

/* What an instruction does with an operand. */
typedef enum ush_dxbc_role {
    USH_DXBC_ROLE_NONE,
    USH_DXBC_ROLE_DESTINATION,
    USH_DXBC_ROLE_SOURCE,
    /* These five roles apply to a resource, a UAV or shared memory. */
    USH_DXBC_ROLE_READ,
    USH_DXBC_ROLE_WRITE,
    USH_DXBC_ROLE_ATOMIC,
    USH_DXBC_ROLE_COUNTER, /* Only its hidden counter changes. */
    USH_DXBC_ROLE_QUERY,   /* Only its shape is asked for. */
    USH_DXBC_ROLE_SAMPLER,
    USH_DXBC_ROLE_LABEL, /* A label, a function body or an interface. */
    USH_DXBC_ROLE_STREAM,
    USH_DXBC_ROLE_DECLARED
} ush_dxbc_role;

/* How an instruction interprets an operand's bits, as fxc's listing shows them. */
typedef enum ush_dxbc_value_type {
    USH_DXBC_VALUE_UNTYPED,
    USH_DXBC_VALUE_FLOAT,
    USH_DXBC_VALUE_INT,
    USH_DXBC_VALUE_UINT,
    USH_DXBC_VALUE_DOUBLE
} ush_dxbc_value_type;

typedef enum ush_dxbc_operand_type {
    USH_DXBC_OPERAND_TEMP,
    USH_DXBC_OPERAND_INPUT,
    USH_DXBC_OPERAND_OUTPUT,
    USH_DXBC_OPERAND_INDEXABLE_TEMP,
    USH_DXBC_OPERAND_IMMEDIATE32,
    USH_DXBC_OPERAND_IMMEDIATE64,
    USH_DXBC_OPERAND_SAMPLER,
    USH_DXBC_OPERAND_RESOURCE,
    USH_DXBC_OPERAND_CONSTANT_BUFFER,
    USH_DXBC_OPERAND_IMMEDIATE_CONSTANT_BUFFER,
    USH_DXBC_OPERAND_LABEL,
    USH_DXBC_OPERAND_PRIMITIVE_ID,
    USH_DXBC_OPERAND_DEPTH,
    USH_DXBC_OPERAND_NULL,
    USH_DXBC_OPERAND_RASTERIZER,
    USH_DXBC_OPERAND_OUTPUT_COVERAGE,
    USH_DXBC_OPERAND_STREAM,
    USH_DXBC_OPERAND_FUNCTION_BODY,
    USH_DXBC_OPERAND_FUNCTION_TABLE,
    USH_DXBC_OPERAND_INTERFACE,
    USH_DXBC_OPERAND_FUNCTION_INPUT,
    USH_DXBC_OPERAND_FUNCTION_OUTPUT,
    USH_DXBC_OPERAND_OUTPUT_CONTROL_POINT_ID,
    USH_DXBC_OPERAND_FORK_INSTANCE_ID,
    USH_DXBC_OPERAND_JOIN_INSTANCE_ID,
    USH_DXBC_OPERAND_INPUT_CONTROL_POINT,
    USH_DXBC_OPERAND_OUTPUT_CONTROL_POINT,
    USH_DXBC_OPERAND_PATCH_CONSTANT,
    USH_DXBC_OPERAND_DOMAIN_POINT,
    USH_DXBC_OPERAND_THIS,
    USH_DXBC_OPERAND_UAV,
    USH_DXBC_OPERAND_SHARED_MEMORY,
    USH_DXBC_OPERAND_THREAD_ID,
    USH_DXBC_OPERAND_GROUP_ID,
    USH_DXBC_OPERAND_THREAD_ID_IN_GROUP,
    USH_DXBC_OPERAND_INPUT_COVERAGE,
    USH_DXBC_OPERAND_THREAD_INDEX_IN_GROUP,
    USH_DXBC_OPERAND_GS_INSTANCE_ID,
    USH_DXBC_OPERAND_DEPTH_GREATER_EQUAL,
    USH_DXBC_OPERAND_DEPTH_LESS_EQUAL,
    USH_DXBC_OPERAND_CYCLE_COUNTER,
    USH_DXBC_OPERAND_STENCIL_REF,
    USH_DXBC_OPERAND_INNER_COVERAGE
} ush_dxbc_operand_type;

typedef enum ush_dxbc_selection {
    USH_DXBC_SELECT_MASK,    /* `components` has a bit for each, x lowest. */
    USH_DXBC_SELECT_SWIZZLE, /* It has two bits for each of four places, the first lowest. */
    USH_DXBC_SELECT_ONE,     /* It is 0 to 3. */
    USH_DXBC_SELECT_NONE     /* The operand does not have four components. */
} ush_dxbc_selection;

typedef enum ush_dxbc_modifier { USH_DXBC_NEGATE = 1, USH_DXBC_ABSOLUTE = 2 } ush_dxbc_modifier;

/* A constant, a register, or their sum. Positions count words from the operand's first; 0 means absent. */
typedef struct ush_dxbc_index {
    uint64_t value;
    uint32_t value_at, relative_at;
} ush_dxbc_index;

typedef struct ush_dxbc_operand {
    const uint8_t *data;
    size_t offset;
    uint32_t word_count;     /* With the operands in its indices. */
    uint8_t type;            /* ush_dxbc_operand_type, or a number that it lacks. */
    uint8_t role;            /* ush_dxbc_role */
    uint8_t value_type;      /* ush_dxbc_value_type */
    uint8_t component_count; /* 0, 1 or 4. */
    uint8_t selection;       /* ush_dxbc_selection */
    uint8_t components;
    uint8_t modifiers;     /* ush_dxbc_modifier */
    uint8_t min_precision; /* 0 for none, 1 float16, 2 float 2.8, 4 int16, 5 uint16. */
    bool non_uniform;
    uint8_t index_count, value_count;
    uint32_t values[4]; /* A literal's `value_count` words. A double takes two, the low one first. */
    ush_dxbc_index indices[3];
    uint64_t reserved;
} ush_dxbc_operand;

typedef struct ush_dxbc_operands {
    const ush_dxbc_instruction *instruction;
    uint32_t state[4];
} ush_dxbc_operands;

/* Starts a cursor over an instruction's operands. The instruction must outlive the cursor. */
USH_API void ush_dxbc_operands_begin(ush_dxbc_operands *operands, const ush_dxbc_instruction *instruction);
/* Gives the next operand, or returns false after the last. */
USH_API bool ush_dxbc_next_operand(ush_dxbc_operands *operands, ush_dxbc_operand *operand);

/* Gives the register that is added to one of an operand's indices. Returns false if that index has none. */
USH_API bool ush_dxbc_relative(const ush_dxbc_operand *operand, uint32_t index, ush_dxbc_operand *relative);

#ifdef __cplusplus
}
#endif
#endif
