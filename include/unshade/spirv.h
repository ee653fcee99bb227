/* SPIR-V in depth: the grammar, cursors that never allocate, and a module that answers questions about ids.
 *
 *     ush_spirv_walker walker;
 *     ush_spirv_instruction instruction;
 *     ush_spirv_walk_begin(&walker, bytes, size, NULL);
 *     while (ush_spirv_next(&walker, &instruction))
 *         printf("%zu: %u\n", instruction.offset, instruction.opcode);
 *     if (ush_spirv_walk_end(&walker, &error))
 *         puts(error.message);
 *
 * Opcodes, decorations, storage classes and the like are the specification's numbers. An id that is absent
 * is 0. Fields named `reserved` or `state` belong to the library. */
#ifndef UNSHADE_SPIRV_H
#define UNSHADE_SPIRV_H

#include "reflection.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- The grammar. A name that it lacks is NULL, and a value USH_NONE. Lookups by name take aliases. ---- */

typedef enum ush_spirv_class {
    USH_SPIRV_CLASS_UNKNOWN, /* The opcode is not in the grammar. */
    USH_SPIRV_CLASS_OTHER,   /* It is, with no class. */
    USH_SPIRV_CLASS_MISCELLANEOUS,
    USH_SPIRV_CLASS_DEBUG,
    USH_SPIRV_CLASS_ANNOTATION,
    USH_SPIRV_CLASS_EXTENSION,
    USH_SPIRV_CLASS_MODE,
    USH_SPIRV_CLASS_TYPE,
    USH_SPIRV_CLASS_CONSTANT,
    USH_SPIRV_CLASS_MEMORY,
    USH_SPIRV_CLASS_FUNCTION,
    USH_SPIRV_CLASS_IMAGE,
    USH_SPIRV_CLASS_CONVERSION,
    USH_SPIRV_CLASS_COMPOSITE,
    USH_SPIRV_CLASS_ARITHMETIC,
    USH_SPIRV_CLASS_BIT,
    USH_SPIRV_CLASS_RELATIONAL,
    USH_SPIRV_CLASS_DERIVATIVE,
    USH_SPIRV_CLASS_CONTROL_FLOW,
    USH_SPIRV_CLASS_ATOMIC,
    USH_SPIRV_CLASS_PRIMITIVE,
    USH_SPIRV_CLASS_BARRIER,
    USH_SPIRV_CLASS_GROUP,
    USH_SPIRV_CLASS_ENQUEUE,
    USH_SPIRV_CLASS_PIPE,
    USH_SPIRV_CLASS_NON_UNIFORM,
    USH_SPIRV_CLASS_TENSOR,
    USH_SPIRV_CLASS_GRAPH
} ush_spirv_class;

/* An opcode's name, such as "OpLoad", and the opcode with a name. */
USH_API const char *ush_spirv_opcode_name(uint32_t opcode);
USH_API uint32_t ush_spirv_opcode_value(const char *name);
/* The class in which the grammar lists the opcode. */
USH_API ush_spirv_class ush_spirv_opcode_class(uint32_t opcode);

/* The name of an enum's value, and the value with a name. `kind` is the grammar's, such as "StorageClass". A
 * mask has names only for single bits and for zero. */
USH_API const char *ush_spirv_enum_name(const char *kind, uint32_t value);
USH_API uint32_t ush_spirv_enum_value(const char *kind, const char *name);

/* The name of an extended instruction, and the number with a name. `set` is the import name, such as
 * "GLSL.std.450". */
USH_API const char *ush_spirv_extended_name(const char *set, uint32_t number);
USH_API uint32_t ush_spirv_extended_value(const char *set, const char *name);

/* ---- Instructions ---- */

typedef struct ush_spirv_header {
    size_t size;           /* Of the module, in bytes. */
    uint32_t major, minor; /* Zeros if it is provisional. */
    bool provisional;      /* Version word 99: the 2015 encoding, which has other opcode numbers. */
    bool big_endian;
    uint16_t generator, generator_version;
    const char *vendor, *tool; /* As Khronos registers the generator; else NULL. */
    uint32_t id_bound, schema;
    uint64_t reserved[2];
} ush_spirv_header;

typedef struct ush_spirv_instruction {
    const void *data; /* Its words as stored; read them with ush_spirv_word. */
    size_t offset;    /* In bytes from the start of the module. */
    uint32_t opcode, word_count;
    bool big_endian, provisional;
    uint64_t reserved[2];
} ush_spirv_instruction;

/* Reads a word in the host's byte order. Word 0 holds the opcode and the word count. Past the end, it returns
 * 0. */
USH_API uint32_t ush_spirv_word(const ush_spirv_instruction *instruction, uint32_t index);
/* Copies the string that starts at a word, as snprintf would, and returns its whole length. */
USH_API size_t ush_spirv_string(const ush_spirv_instruction *instruction, uint32_t index, char *buffer,
                                size_t buffer_size);
/* The opcode's name in the instruction's own encoding, provisional or not. */
USH_API const char *ush_spirv_instruction_name(const ush_spirv_instruction *instruction);
/* The id that the instruction defines, and the id of its type. Each is 0 if there is none. */
USH_API uint32_t ush_spirv_result_id(const ush_spirv_instruction *instruction);
USH_API uint32_t ush_spirv_result_type(const ush_spirv_instruction *instruction);

typedef struct ush_spirv_walker {
    ush_spirv_header header;
    const void *data;
    size_t offset; /* Of the next instruction. */
    uint64_t reserved[4];
} ush_spirv_walker;

/* Reads the header. After an error the walker gives no instructions. */
USH_API ush_status ush_spirv_walk_begin(ush_spirv_walker *walker, const void *data, size_t size,
                                        ush_error *error);
/* Gives the next instruction. Returns false at the end, and at a bad word count. Zero words at the end are
 * padding. */
USH_API bool ush_spirv_next(ush_spirv_walker *walker, ush_spirv_instruction *instruction);
/* Returns the error, in the header or after it, that stopped the walk, or USH_OK if there was none. */
USH_API ush_status ush_spirv_walk_end(const ush_spirv_walker *walker, ush_error *error);

/* The same walk with a callback. Returning false stops it with USH_ERROR_STOPPED. */
typedef bool ush_spirv_visitor(void *user, const ush_spirv_instruction *instruction);
USH_API ush_status ush_spirv_walk(const void *data, size_t size, ush_spirv_visitor *visit, void *user,
                                  ush_error *error);

/* ---- The tracker: the types and imports that an instruction's operands depend on ---- */

typedef struct ush_spirv_tracker ush_spirv_tracker;

/* Creates a tracker. The header only sizes its tables, and may be NULL. */
USH_API ush_status ush_spirv_tracker_create(ush_context *context, const ush_spirv_header *header,
                                            ush_spirv_tracker **tracker, ush_error *error);
/* Frees a tracker, which may be NULL. */
USH_API void ush_spirv_tracker_free(ush_spirv_tracker *tracker);
/* Records what an instruction defines. Call it once for each instruction, in order. */
USH_API ush_status ush_spirv_track(ush_spirv_tracker *tracker, const ush_spirv_instruction *instruction,
                                   ush_error *error);
/* The id of a value's type, or 0 if the tracker knows of none. */
USH_API uint32_t ush_spirv_tracked_type(const ush_spirv_tracker *tracker, uint32_t id);

/* ---- Operands ---- */

typedef enum ush_spirv_number_format {
    USH_SPIRV_NUMBER_NONE,
    USH_SPIRV_NUMBER_UNSIGNED,
    USH_SPIRV_NUMBER_SIGNED,
    USH_SPIRV_NUMBER_FLOAT16,
    USH_SPIRV_NUMBER_FLOAT32,
    USH_SPIRV_NUMBER_FLOAT64,
    USH_SPIRV_NUMBER_BFLOAT16,
    USH_SPIRV_NUMBER_FLOAT8_E4M3,
    USH_SPIRV_NUMBER_FLOAT8_E5M2,
    USH_SPIRV_NUMBER_FLOAT6_E2M3,
    USH_SPIRV_NUMBER_FLOAT6_E3M2,
    USH_SPIRV_NUMBER_FLOAT4_E2M1,
    USH_SPIRV_NUMBER_FLOAT8_E8M0,
    USH_SPIRV_NUMBER_MXINT8
} ush_spirv_number_format;

typedef struct ush_spirv_number {
    ush_spirv_number_format format;
    uint32_t width;
    uint64_t bits;   /* The low `width` bits: the value, if it is unsigned. */
    int64_t integer; /* An integer's value, extended by its sign if it has one. */
    double real;     /* The value in any format; exact for every float. */
} ush_spirv_number;

typedef enum ush_spirv_operand_kind {
    USH_SPIRV_OPERAND_RAW, /* A word whose meaning the grammar and the tracker do not give. */
    USH_SPIRV_OPERAND_RESULT_TYPE,
    USH_SPIRV_OPERAND_RESULT,
    USH_SPIRV_OPERAND_ID,
    USH_SPIRV_OPERAND_NUMBER,
    USH_SPIRV_OPERAND_STRING,
    USH_SPIRV_OPERAND_ENUM,
    USH_SPIRV_OPERAND_MASK,
    USH_SPIRV_OPERAND_EXTENDED, /* Which instruction of an imported set. */
    USH_SPIRV_OPERAND_OPCODE    /* OpSpecConstantOp's operation. */
} ush_spirv_operand_kind;

typedef struct ush_spirv_operand {
    ush_spirv_operand_kind kind;
    uint32_t first_word, word_count;
    uint32_t value;        /* Its first word. */
    const char *enum_kind; /* For an enum or a mask, such as "StorageClass". */
    const char *name;      /* Of an enum's value, an extended instruction or an opcode, if it is known. */
    ush_spirv_number number;
    uint64_t reserved[2];
} ush_spirv_operand;

typedef struct ush_spirv_operands {
    ush_spirv_instruction instruction;
    uint64_t state[24];
} ush_spirv_operands;

/* Starts a cursor over the operands. With a NULL tracker, the words that depend on a type or an import come
 * as USH_SPIRV_OPERAND_RAW. */
USH_API void ush_spirv_operands_begin(ush_spirv_operands *operands, const ush_spirv_tracker *tracker,
                                      const ush_spirv_instruction *instruction);
/* Gives the next operand. Returns false at the end, and at a malformed operand. */
USH_API bool ush_spirv_next_operand(ush_spirv_operands *operands, ush_spirv_operand *operand);
/* Returns the error that stopped the cursor, or USH_OK if there was none. */
USH_API ush_status ush_spirv_operands_end(const ush_spirv_operands *operands, ush_error *error);

/* Writes one instruction as `spirv-dis --raw-id --no-indent` does, with no line end. Of the options' flags,
 * USH_LIST_COLOR and USH_LIST_ESCAPE_CONTROLS apply. The tracker may be NULL. */
USH_API ush_status ush_spirv_print(ush_context *context, const ush_spirv_tracker *tracker,
                                   const ush_spirv_instruction *instruction, const ush_list_options *options,
                                   ush_writer writer, ush_error *error);

/* ---- The module ---- */

typedef struct ush_spirv_module ush_spirv_module;

/* Reads and indexes a module. The bytes must outlive the module. A provisional module is
 * USH_ERROR_UNSUPPORTED. A big-endian one is copied, and the instructions that it gives lie in that
 * little-endian copy. */
USH_API ush_status ush_spirv_module_read(ush_context *context, const void *data, size_t size,
                                         const ush_spirv_module **module, ush_error *error);
/* Frees a module, which may be NULL, and all that it gave out. */
USH_API void ush_spirv_module_free(const ush_spirv_module *module);

/* The header, which lasts as long as the module. */
USH_API const ush_spirv_header *ush_spirv_module_header(const ush_spirv_module *module);
/* A tracker that has been fed the whole module. */
USH_API const ush_spirv_tracker *ush_spirv_module_tracker(const ush_spirv_module *module);
/* Starts a walk over a function or a block, given its `offset` and `size`. */
USH_API void ush_spirv_walk_range(ush_spirv_walker *walker, const ush_spirv_module *module, size_t offset,
                                  size_t size);

/* Finds the instruction that defines an id. Returns false if there is none. */
USH_API bool ush_spirv_definition(const ush_spirv_module *module, uint32_t id,
                                  ush_spirv_instruction *instruction);
/* The name from the id's first OpName, or NULL. */
USH_API const char *ush_spirv_name(const ush_spirv_module *module, uint32_t id);

typedef struct ush_spirv_decoration {
    uint32_t decoration;
    uint32_t member;                   /* USH_NONE for the id itself. */
    uint32_t group;                    /* The decoration group that it came through, or 0. */
    uint32_t value;                    /* Its first parameter, or 0. */
    uint32_t first_parameter;          /* Which word of the instruction that is. */
    ush_spirv_instruction instruction; /* The OpDecorate, or a similar instruction. */
    uint64_t reserved[2];
} ush_spirv_decoration;

typedef struct ush_spirv_decorations {
    const ush_spirv_module *module;
    uint32_t state[8];
} ush_spirv_decorations;

/* Gives the decorations of an id and of its members, in the module's order, with groups applied. */
USH_API void ush_spirv_decorations_begin(ush_spirv_decorations *decorations, const ush_spirv_module *module,
                                         uint32_t id);
USH_API bool ush_spirv_next_decoration(ush_spirv_decorations *decorations, ush_spirv_decoration *decoration);
/* Finds one decoration of an id or a member, and gives its first parameter. `member` is USH_NONE for the id
 * itself, and `value` may be NULL. */
USH_API bool ush_spirv_find_decoration(const ush_spirv_module *module, uint32_t id, uint32_t member,
                                       uint32_t decoration, uint32_t *value);

typedef enum ush_spirv_type_kind {
    USH_SPIRV_TYPE_OTHER, /* Its opcode and definition tell the rest. */
    USH_SPIRV_TYPE_VOID,
    USH_SPIRV_TYPE_BOOL,
    USH_SPIRV_TYPE_INTEGER,
    USH_SPIRV_TYPE_FLOAT,
    USH_SPIRV_TYPE_VECTOR,
    USH_SPIRV_TYPE_MATRIX,
    USH_SPIRV_TYPE_ARRAY,
    USH_SPIRV_TYPE_RUNTIME_ARRAY,
    USH_SPIRV_TYPE_STRUCT,
    USH_SPIRV_TYPE_POINTER,
    USH_SPIRV_TYPE_FUNCTION,
    USH_SPIRV_TYPE_IMAGE,
    USH_SPIRV_TYPE_SAMPLER,
    USH_SPIRV_TYPE_SAMPLED_IMAGE,
    USH_SPIRV_TYPE_ACCELERATION_STRUCTURE,
    USH_SPIRV_TYPE_RAY_QUERY,
    USH_SPIRV_TYPE_COOPERATIVE_MATRIX,
    USH_SPIRV_TYPE_TENSOR
} ush_spirv_type_kind;

typedef struct ush_spirv_type ush_spirv_type;

/* A struct's member, or a function type's parameter. */
typedef struct ush_spirv_member {
    const ush_spirv_type *type;
    const char *name;
    uint32_t offset; /* Its Offset decoration, or USH_NONE. */
} ush_spirv_member;

/* OpTypeImage's operands. */
typedef struct ush_spirv_image {
    uint32_t dim, depth, arrayed, multisampled, sampled, format;
    uint32_t access; /* USH_NONE if it has none. */
} ush_spirv_image;

/* Forward pointers are resolved, so types can form cycles. A type that an unknown opcode defines is NULL. */
struct ush_spirv_type {
    ush_spirv_type_kind kind;
    uint32_t id, opcode;
    const char *name;
    ush_spirv_number_format format;
    uint32_t width;
    /* The component, column, element, pointee, return type, texel type or image. */
    const ush_spirv_type *element;
    uint64_t length;        /* Components, columns or elements; 0 if that is not known. */
    uint32_t length_id;     /* The constant that gives it, taken at its default. */
    uint32_t storage_class; /* Of a pointer; else USH_NONE. */
    uint32_t member_count;
    const ush_spirv_member *const *members;
    const ush_spirv_image *image;
};

typedef struct ush_spirv_constant ush_spirv_constant;
struct ush_spirv_constant {
    uint32_t id, opcode;
    const char *name;
    const ush_spirv_type *type;
    bool is_specialization;
    uint32_t specialization_id; /* Its SpecId, or USH_NONE. */
    /* A scalar's value or default, with integer and logical expressions evaluated; a boolean is unsigned and
     * one bit wide. Otherwise the format is USH_SPIRV_NUMBER_NONE. */
    ush_spirv_number value;
    uint32_t constituent_count;
    /* A replicated composite has one. One that is not a constant, such as OpUndef, is NULL. */
    const ush_spirv_constant *const *constituents;
};

typedef struct ush_spirv_block {
    uint32_t id;
    size_t offset, size;
    uint32_t instruction_count; /* With its label. */
} ush_spirv_block;

typedef struct ush_spirv_function {
    uint32_t id, control;
    const char *name;
    const ush_spirv_type *type; /* The function type. */
    size_t offset, size;        /* From OpFunction to the end of OpFunctionEnd. */
    uint32_t parameter_count;
    const uint32_t *parameters;
    uint32_t block_count; /* Zero for a declaration. */
    const ush_spirv_block *const *blocks;
} ush_spirv_function;

typedef struct ush_spirv_entry_point {
    const char *name;
    uint32_t execution_model;
    ush_stage stage;
    const ush_spirv_function *function;
    uint32_t workgroup_size[3]; /* At the specialization constants' defaults; zeros if there is none. */
    uint32_t interface_count;
    const uint32_t *interface_ids;
    uint32_t mode_count;
    const ush_spirv_instruction *const *modes; /* Its OpExecutionMode and OpExecutionModeId. */
} ush_spirv_entry_point;

/* Each list is in the module's order. */
typedef struct ush_spirv_contents {
    uint32_t type_count, constant_count, function_count, entry_point_count;
    const ush_spirv_type *const *types;
    const ush_spirv_constant *const *constants;
    const ush_spirv_function *const *functions;
    const ush_spirv_entry_point *const *entry_points;
} ush_spirv_contents;

/* Lists the module's types, constants, functions and entry points. */
USH_API const ush_spirv_contents *ush_spirv_module_contents(const ush_spirv_module *module);

/* These look up an id, and return NULL if it is not of that kind. */
USH_API const ush_spirv_type *ush_spirv_find_type(const ush_spirv_module *module, uint32_t id);
USH_API const ush_spirv_constant *ush_spirv_find_constant(const ush_spirv_module *module, uint32_t id);
USH_API const ush_spirv_function *ush_spirv_find_function(const ush_spirv_module *module, uint32_t id);
/* The type of a value; NULL for an id that has none. */
USH_API const ush_spirv_type *ush_spirv_type_of(const ush_spirv_module *module, uint32_t id);

#ifdef __cplusplus
}
#endif
#endif
