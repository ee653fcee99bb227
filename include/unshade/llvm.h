/* An LLVM 3.7 module, the form that a DXIL program takes. dxil.h opens one from a container.
 *
 * A module is a set of tables. Records refer to each other by index, with USH_NONE for nothing, and every
 * index in a record is in range. The module owns all its memory, and outlives the bitcode. */
#ifndef UNSHADE_LLVM_H
#define UNSHADE_LLVM_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Never NULL, and always followed by a NUL; it may hold NULs too. */
typedef struct ush_llvm_string {
    const char *data;
    size_t length;
} ush_llvm_string;

/* ---- Types. Equal types have the same index. ---- */

typedef enum ush_llvm_type_kind {
    USH_LLVM_TYPE_VOID,
    USH_LLVM_TYPE_HALF,
    USH_LLVM_TYPE_FLOAT,
    USH_LLVM_TYPE_DOUBLE,
    USH_LLVM_TYPE_LABEL,
    USH_LLVM_TYPE_METADATA,
    USH_LLVM_TYPE_INTEGER,
    USH_LLVM_TYPE_POINTER,
    USH_LLVM_TYPE_ARRAY,
    USH_LLVM_TYPE_VECTOR,
    USH_LLVM_TYPE_STRUCT,
    USH_LLVM_TYPE_FUNCTION
} ush_llvm_type_kind;

typedef struct ush_llvm_type {
    ush_llvm_type_kind kind;
    bool is_packed, is_opaque, is_variadic;
    bool is_identified; /* A struct known by its name or number, not by its members. */
    uint64_t count;     /* A number's bits, an array's or vector's length, a pointer's address space. */
    uint32_t element;   /* The type that it points to, holds or returns. */
    uint32_t member_count;
    const uint32_t *members; /* A struct's members or a function's parameters. */
    ush_llvm_string name;
} ush_llvm_type;

/* ---- Instructions ---- */

typedef enum ush_llvm_opcode {
    USH_LLVM_RET,    /* [value] */
    USH_LLVM_BR,     /* block; or condition, block if true, block if false */
    USH_LLVM_SWITCH, /* value, default block, then pairs of constant and block */
    USH_LLVM_UNREACHABLE,
    /* left, right */
    USH_LLVM_ADD,
    USH_LLVM_SUB,
    USH_LLVM_MUL,
    USH_LLVM_UDIV,
    USH_LLVM_SDIV,
    USH_LLVM_UREM,
    USH_LLVM_SREM,
    USH_LLVM_SHL,
    USH_LLVM_LSHR,
    USH_LLVM_ASHR,
    USH_LLVM_AND,
    USH_LLVM_OR,
    USH_LLVM_XOR,
    USH_LLVM_FADD,
    USH_LLVM_FSUB,
    USH_LLVM_FMUL,
    USH_LLVM_FDIV,
    USH_LLVM_FREM,
    USH_LLVM_ICMP,
    USH_LLVM_FCMP,
    /* value */
    USH_LLVM_TRUNC,
    USH_LLVM_ZEXT,
    USH_LLVM_SEXT,
    USH_LLVM_FPTOUI,
    USH_LLVM_FPTOSI,
    USH_LLVM_UITOFP,
    USH_LLVM_SITOFP,
    USH_LLVM_FPTRUNC,
    USH_LLVM_FPEXT,
    USH_LLVM_PTRTOINT,
    USH_LLVM_INTTOPTR,
    USH_LLVM_BITCAST,
    USH_LLVM_ADDRSPACECAST,
    USH_LLVM_ALLOCA,        /* count */
    USH_LLVM_LOAD,          /* pointer */
    USH_LLVM_STORE,         /* value, pointer */
    USH_LLVM_GETELEMENTPTR, /* pointer, indexes */
    USH_LLVM_FENCE,
    USH_LLVM_CMPXCHG,        /* pointer, expected value, new value */
    USH_LLVM_ATOMICRMW,      /* pointer, value */
    USH_LLVM_PHI,            /* pairs of value and block */
    USH_LLVM_CALL,           /* arguments, then the callee */
    USH_LLVM_SELECT,         /* condition, value if true, value if false */
    USH_LLVM_EXTRACTELEMENT, /* vector, index */
    USH_LLVM_INSERTELEMENT,  /* vector, value, index */
    USH_LLVM_SHUFFLEVECTOR,  /* vector, vector, mask */
    USH_LLVM_EXTRACTVALUE,   /* aggregate, literal indexes */
    USH_LLVM_INSERTVALUE     /* aggregate, value, literal indexes */
} ush_llvm_opcode;

/* Returns the opcode as a listing spells it, such as "fadd", or NULL if it is not an opcode. */
USH_API const char *ush_llvm_opcode_name(ush_llvm_opcode opcode);

typedef enum ush_llvm_instruction_flag {
    USH_LLVM_FAST = 1 << 0,
    USH_LLVM_NO_NANS = 1 << 1,
    USH_LLVM_NO_INFINITIES = 1 << 2,
    USH_LLVM_NO_SIGNED_ZEROS = 1 << 3,
    USH_LLVM_ALLOW_RECIPROCAL = 1 << 4,
    USH_LLVM_NO_UNSIGNED_WRAP = 1 << 5,
    USH_LLVM_NO_SIGNED_WRAP = 1 << 6,
    USH_LLVM_EXACT = 1 << 7,
    USH_LLVM_IN_BOUNDS = 1 << 8,
    USH_LLVM_WEAK = 1 << 9,
    USH_LLVM_VOLATILE = 1 << 10,
    USH_LLVM_SINGLE_THREAD = 1 << 11,
    USH_LLVM_IN_ALLOCA = 1 << 12,
    USH_LLVM_TAIL = 1 << 13,
    USH_LLVM_MUST_TAIL = 1 << 14
} ush_llvm_instruction_flag;

/* An operand holds its kind in its top two bits, so a value operand is just the value's index. */
typedef enum ush_llvm_operand_kind {
    USH_LLVM_OPERAND_VALUE,
    USH_LLVM_OPERAND_BLOCK,
    USH_LLVM_OPERAND_METADATA,
    USH_LLVM_OPERAND_LITERAL
} ush_llvm_operand_kind;

#define USH_LLVM_OPERAND_KIND(operand) ((ush_llvm_operand_kind)((operand) >> 30))
#define USH_LLVM_OPERAND_INDEX(operand) ((operand)&0x3fffffffU)

typedef struct ush_llvm_attachment {
    uint32_t kind; /* See ush_llvm_attachment_name. */
    uint32_t node;
} ush_llvm_attachment;

typedef struct ush_llvm_instruction {
    ush_llvm_opcode opcode;
    uint16_t flags; /* ush_llvm_instruction_flag */
    /* As bitcode numbers them: a comparison's predicate, atomicrmw's operation, a call's convention. */
    uint16_t variant;
    uint32_t type;   /* Of the result; void if there is none. */
    uint32_t result; /* The value that it defines. */
    const uint32_t *operands;
    uint32_t operand_count;
    uint32_t attributes;                    /* A call's attribute set. */
    uint32_t alignment;                     /* In bytes; 0 if it states none. */
    uint32_t location;                      /* Its !dbg node. */
    const ush_llvm_attachment *attachments; /* Its other attachments, sorted by kind. */
    uint32_t attachment_count;
    uint8_t ordering, failure_ordering; /* As bitcode numbers them; 0 is not atomic. */
} ush_llvm_instruction;

typedef struct ush_llvm_block {
    ush_llvm_string name;
    uint32_t first_instruction, instruction_count; /* The last one is its terminator. */
    const uint32_t *predecessors;                  /* One for each edge, in use-list order. */
    uint32_t predecessor_count;
} ush_llvm_block;

/* ---- Values ---- */

typedef enum ush_llvm_value_kind {
    USH_LLVM_VALUE_VARIABLE, /* `index` is into the globals, for these three. */
    USH_LLVM_VALUE_FUNCTION,
    USH_LLVM_VALUE_ALIAS,
    USH_LLVM_VALUE_ARGUMENT,    /* `index` is its position. */
    USH_LLVM_VALUE_INSTRUCTION, /* `index` is into the instructions. */
    USH_LLVM_VALUE_UNDEF,
    USH_LLVM_VALUE_NULL,      /* A null pointer, or an aggregate of zeros. */
    USH_LLVM_VALUE_INTEGER,   /* `as.bits`, zero-extended. */
    USH_LLVM_VALUE_FLOAT,     /* `as.bits`, in the type's own format. */
    USH_LLVM_VALUE_AGGREGATE, /* `as.elements`: `count` values. */
    USH_LLVM_VALUE_DATA,      /* `as.data`: the bits of `count` numbers. */
    USH_LLVM_VALUE_EXPRESSION /* `as.expression`, whose operands are constants. */
} ush_llvm_value_kind;

typedef struct ush_llvm_value {
    ush_llvm_value_kind kind;
    uint32_t type;
    uint32_t index, count;
    union {
        uint64_t bits;
        const uint32_t *elements;
        const uint64_t *data;
        const ush_llvm_instruction *expression;
    } as;
    ush_llvm_string name;
} ush_llvm_value;

typedef enum ush_llvm_linkage {
    USH_LLVM_LINKAGE_EXTERNAL,
    USH_LLVM_LINKAGE_PRIVATE,
    USH_LLVM_LINKAGE_INTERNAL,
    USH_LLVM_LINKAGE_LINKONCE,
    USH_LLVM_LINKAGE_LINKONCE_ODR,
    USH_LLVM_LINKAGE_WEAK,
    USH_LLVM_LINKAGE_WEAK_ODR,
    USH_LLVM_LINKAGE_COMMON,
    USH_LLVM_LINKAGE_APPENDING,
    USH_LLVM_LINKAGE_EXTERN_WEAK,
    USH_LLVM_LINKAGE_AVAILABLE_EXTERNALLY
} ush_llvm_linkage;

/* A global variable, function or alias. Its value is a pointer to it, and has its name. */
typedef struct ush_llvm_global {
    uint32_t value;
    uint32_t type; /* The type of the variable or function, not of the pointer to it. */
    ush_llvm_linkage linkage;
    uint8_t visibility, dll_storage, thread_local_mode; /* As bitcode numbers them. */
    bool is_constant, is_declaration, has_unnamed_address, is_externally_initialized;
    uint32_t alignment;
    ush_llvm_string section;
    uint32_t comdat;
    uint32_t initializer; /* For an alias, the value that it stands for. */
    /* Functions only. */
    uint32_t calling_convention;
    uint32_t attributes;
    uint32_t first_value, value_count; /* Its arguments, then its constants and results. */
    uint32_t first_block, block_count;
    uint32_t first_instruction, instruction_count;
    const ush_llvm_attachment *attachments;
    uint32_t attachment_count;
} ush_llvm_global;

typedef struct ush_llvm_comdat {
    ush_llvm_string name;
    uint32_t selection; /* As bitcode numbers it. */
} ush_llvm_comdat;

/* The order that the uses of a value or block had when it was written: the place of each use, newest first.
 */
typedef struct ush_llvm_use_order {
    uint32_t operand;
    uint32_t count;
    const uint32_t *places;
} ush_llvm_use_order;

/* ---- Attributes ---- */

typedef struct ush_llvm_attribute {
    uint32_t code;       /* As bitcode numbers it; 0 for a string attribute. */
    ush_llvm_string key; /* "nounwind", "align", or the string. */
    ush_llvm_string value;
    uint64_t number;
} ush_llvm_attribute;

#define USH_LLVM_SLOT_RETURN 0U
#define USH_LLVM_SLOT_FUNCTION UINT32_MAX

typedef struct ush_llvm_attribute_group {
    uint32_t slot; /* One of the two above, or a parameter's position from 1. */
    uint32_t count;
    const ush_llvm_attribute *attributes;
} ush_llvm_attribute_group;

typedef struct ush_llvm_attribute_set {
    uint32_t count;
    const uint32_t *groups; /* Sorted by slot. */
} ush_llvm_attribute_set;

/* ---- Metadata ---- */

typedef enum ush_llvm_metadata_kind {
    USH_LLVM_METADATA_STRING,
    USH_LLVM_METADATA_VALUE,
    USH_LLVM_METADATA_TUPLE,
    /* Debug info: see ush_llvm_metadata_field. */
    USH_LLVM_DI_LOCATION,
    USH_LLVM_DI_GENERIC,
    USH_LLVM_DI_SUBRANGE,
    USH_LLVM_DI_ENUMERATOR,
    USH_LLVM_DI_BASIC_TYPE,
    USH_LLVM_DI_FILE,
    USH_LLVM_DI_DERIVED_TYPE,
    USH_LLVM_DI_COMPOSITE_TYPE,
    USH_LLVM_DI_SUBROUTINE_TYPE,
    USH_LLVM_DI_COMPILE_UNIT,
    USH_LLVM_DI_SUBPROGRAM,
    USH_LLVM_DI_LEXICAL_BLOCK,
    USH_LLVM_DI_LEXICAL_BLOCK_FILE,
    USH_LLVM_DI_NAMESPACE,
    USH_LLVM_DI_TEMPLATE_TYPE,
    USH_LLVM_DI_TEMPLATE_VALUE,
    USH_LLVM_DI_GLOBAL_VARIABLE,
    USH_LLVM_DI_LOCAL_VARIABLE,
    USH_LLVM_DI_EXPRESSION,
    USH_LLVM_DI_OBJC_PROPERTY,
    USH_LLVM_DI_IMPORTED_ENTITY,
    USH_LLVM_DI_MODULE
} ush_llvm_metadata_kind;

typedef struct ush_llvm_metadata {
    ush_llvm_metadata_kind kind;
    bool is_distinct;
    uint32_t operand_count; /* Zero for a string or value. */
    uint32_t number_count;
    union {
        ush_llvm_string string;
        uint32_t value;
        struct {
            const uint32_t *operands; /* Other metadata, or USH_NONE. */
            const uint64_t *numbers;  /* Debug info's other fields, or an expression's elements. */
        } node;
    } as;
} ush_llvm_metadata;

typedef struct ush_llvm_named_metadata {
    ush_llvm_string name;
    uint32_t count;
    const uint32_t *nodes;
} ush_llvm_named_metadata;

typedef struct ush_llvm_field {
    const char *name; /* As a listing spells it, such as "line" or "baseType". */
    bool is_metadata;
    uint32_t metadata;
    uint64_t number;
} ush_llvm_field;

/* Returns a debug-info node's class, such as "DISubprogram", or NULL for other metadata. */
USH_API const char *ush_llvm_metadata_class(const ush_llvm_metadata *node);
/* Fills in one field of a debug-info node, counted in listing order. Returns false past the last. */
USH_API bool ush_llvm_metadata_field(const ush_llvm_metadata *node, uint32_t index, ush_llvm_field *field);

/* ---- The module ---- */

typedef struct ush_llvm_module ush_llvm_module;

/* Reads bitcode that is not in a container. Free the module with ush_llvm_free. */
USH_API ush_status ush_llvm_read(ush_context *context, const void *bitcode, size_t size,
                                 const ush_llvm_module **module, ush_error *error);
/* Frees the module and everything that was reached through it. */
USH_API void ush_llvm_free(const ush_llvm_module *module);

/* The target triple, such as "dxil-ms-dx", and the data layout string. Each is empty if the module has none.
 */
USH_API const char *ush_llvm_triple(const ush_llvm_module *module);
USH_API const char *ush_llvm_data_layout(const ush_llvm_module *module);

/* Each of these returns one entry of the module's tables. The result is NULL past the end of the table, and
 * so for USH_NONE. To visit a whole table, count up from zero until the result is NULL. */
USH_API const ush_llvm_type *ush_llvm_type_at(const ush_llvm_module *module, uint32_t index);
USH_API const ush_llvm_value *ush_llvm_value_at(const ush_llvm_module *module, uint32_t index);
USH_API const ush_llvm_global *ush_llvm_global_at(const ush_llvm_module *module, uint32_t index);
USH_API const ush_llvm_block *ush_llvm_block_at(const ush_llvm_module *module, uint32_t index);
USH_API const ush_llvm_instruction *ush_llvm_instruction_at(const ush_llvm_module *module, uint32_t index);
USH_API const ush_llvm_metadata *ush_llvm_metadata_at(const ush_llvm_module *module, uint32_t index);
USH_API const ush_llvm_named_metadata *ush_llvm_named_metadata_at(const ush_llvm_module *module,
                                                                  uint32_t index);
USH_API const ush_llvm_attribute_set *ush_llvm_attribute_set_at(const ush_llvm_module *module,
                                                                uint32_t index);
USH_API const ush_llvm_attribute_group *ush_llvm_attribute_group_at(const ush_llvm_module *module,
                                                                    uint32_t index);
USH_API const ush_llvm_comdat *ush_llvm_comdat_at(const ush_llvm_module *module, uint32_t index);
USH_API const ush_llvm_use_order *ush_llvm_use_order_at(const ush_llvm_module *module, uint32_t index);
/* Returns the name of an attachment's kind, such as "tbaa" or "dx.precise", or NULL if there is no such kind.
 */
USH_API const char *ush_llvm_attachment_name(const ush_llvm_module *module, uint32_t kind);

/* Finds named metadata, such as "dx.entryPoints". Returns NULL if the module has none of that name. */
USH_API const ush_llvm_named_metadata *ush_llvm_find_named_metadata(const ush_llvm_module *module,
                                                                    const char *name);

#ifdef __cplusplus
}
#endif
#endif
