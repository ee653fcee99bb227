/* One table describes each debug-info node: its record, its fields and how a listing shows them. */
#ifndef USH_LLVM_IR_DEBUG_INFO_H
#define USH_LLVM_IR_DEBUG_INFO_H

#include "llvm/ir/module.h"

typedef enum debug_field_type {
    /* These are among the node's operands. A record holds an index plus one, or zero for none. */
    FIELD_NODE,
    FIELD_REQUIRED_NODE, /* The record holds the index itself. */
    FIELD_STRING,
    /* These are among its numbers. */
    FIELD_U32,
    FIELD_U64,
    FIELD_COLUMN, /* Past 16 bits it is unknown, which is zero. */
    FIELD_SIGNED,
    FIELD_ROTATED, /* Signed; the record holds the sign in the low bit. */
    FIELD_BOOL,
    FIELD_FLAGS,
    FIELD_TAG,
    FIELD_LANGUAGE,
    FIELD_ENCODING,
    FIELD_VIRTUALITY
} debug_field_type;

/* When a listing leaves a field out. */
typedef enum debug_field_rule {
    SHOWN_IF_SET,
    ALWAYS_SHOWN,
    SHOWN_UNLESS_USUAL_TAG,
    SHOWN_FOR_ARGUMENTS
} debug_field_rule;

typedef struct debug_field {
    char name[20];
    uint8_t name_length;
    uint8_t type;     /* debug_field_type */
    uint8_t position; /* In the record. */
    /* In the operands or numbers. The operands' order is LLVM's, as it decides how nodes are numbered. */
    uint8_t slot;
    uint8_t rule; /* debug_field_rule */
} debug_field;

typedef enum debug_tail { TAIL_NONE, TAIL_OPERANDS, TAIL_NUMBERS } debug_tail;

typedef struct debug_class {
    const char *name;
    const debug_field *fields; /* In listing order. */
    uint8_t field_count;
    uint8_t code;
    uint8_t record_size;
    uint8_t optional_fields; /* How many of those at the record's end may be missing. */
    uint8_t operand_count, number_count;
    uint8_t tail; /* debug_tail: what any further fields of the record are. */
    uint8_t usual_tag;
} debug_class;

enum { DW_TAG_AUTO_VARIABLE = 0x100, DW_OP_DEREF = 0x06, DW_OP_PLUS = 0x22, DW_OP_BIT_PIECE = 0x9d };

/* The slots that code asks for by name. */
enum {
    LOCATION_LINE = 0,
    LOCATION_COLUMN = 1,
    LOCATION_SCOPE = 0,
    LOCATION_INLINED_AT = 1,
    VARIABLE_SCOPE = 0,
    VARIABLE_NAME = 1,
    FILE_NAME = 0,
    SCOPE_FILE = 0, /* Of a subprogram or a lexical block. */
    LEXICAL_BLOCK_SCOPE = 1,
    SUBPROGRAM_NAME = 2
};

/* `kind` is one of the debug-info kinds. */
const debug_class *ushi_debug_class(ush_llvm_metadata_kind kind);
/* False if no debug-info record has this code. */
bool ushi_debug_kind_of_code(uint32_t code, ush_llvm_metadata_kind *kind);

/* `slot` is that of a string field. */
static inline ush_llvm_string debug_string(const llvm_module *module, const ush_llvm_metadata *node,
                                           uint32_t slot) {
    uint32_t index = node->as.node.operands[slot];
    return index == USH_NONE ? NO_STRING : module->metadata.items[index].as.string;
}

static inline bool is_operand_field(const debug_field *field) {
    return field->type <= FIELD_STRING;
}

#endif
