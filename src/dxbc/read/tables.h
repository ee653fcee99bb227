/* The layout of Shader Model 4 and 5 tokens, and how listings spell them. Microsoft defines the format in
 * d3d12TokenizedProgramFormat.hpp.
 *
 *     bits                     31         30..24   23..11     10..0
 *     opcode token             extended   length   controls   opcode
 *
 *     bits                     31         30..22        21..20        19..12   11..4        3..2        1..0
 *     operand token            extended   index forms   index count   type     components   selection   size
 *
 *     bits                     31         17            16..14      7..6        5..0
 *     extended operand token   extended   non-uniform   precision   modifiers   kind */
#ifndef USH_DXBC_READ_TABLES_H
#define USH_DXBC_READ_TABLES_H

#include "base/bytes.h"
#include "dxbc/read/opcodes.h"
#include "unshade/dxbc.h"

/* In an opcode or operand token: an extended token follows. */
#define DXBC_EXTENDED UINT32_C(0x80000000)

enum {
    /* The opcode token. */
    DXBC_OPCODE_MASK = 0x7ff,
    DXBC_CONTROLS_SHIFT = 11,
    DXBC_CONTROLS_MASK = 0xfff800,
    DXBC_SATURATE = 1 << 13,
    DXBC_EARLY_DEPTH = 1 << 13, /* Of dcl_globalFlags. */
    DXBC_UAV_COHERENT = 1 << 16,
    DXBC_UAV_RASTERIZER_ORDERED = 1 << 17,
    DXBC_UAV_COUNTER = 1 << 23,
    DXBC_SAMPLE_COUNT_SHIFT = 16,
    DXBC_MAX_SAMPLE_COUNT = 127,
    DXBC_PRECISE_SHIFT = 19, /* 4 bits */
    DXBC_LENGTH_SHIFT = 24,
    DXBC_MAX_LENGTH = 127,
    /* Any extended token. */
    DXBC_EXTENDED_KIND_MASK = 0x3f,
    /* The kinds of extended opcode token, each with its fields. */
    DXBC_EXTENDED_TEXEL_OFFSET = 1,
    DXBC_TEXEL_OFFSET_SHIFT = 9, /* Three signed nibbles. */
    DXBC_EXTENDED_DIMENSION = 2,
    DXBC_DIMENSION_SHIFT = 6,
    DXBC_MAX_DIMENSION = 31,
    DXBC_STRIDE_SHIFT = 11,
    DXBC_MAX_STRIDE = 0xfff,
    DXBC_EXTENDED_RETURN_TYPES = 3,
    DXBC_RETURN_TYPES_SHIFT = 6, /* Four nibbles. */
    /* The operand token. Its size is no components, or one of these two. */
    DXBC_ONE_COMPONENT = 1,
    DXBC_FOUR_COMPONENTS = 2,
    DXBC_SELECTION_SHIFT = 2,
    DXBC_COMPONENTS_SHIFT = 4,
    DXBC_TYPE_SHIFT = 12,
    DXBC_INDEX_COUNT_SHIFT = 20,
    DXBC_INDEX_FORM_SHIFT = 22, /* 3 bits for each index. */
    /* The extended operand token. */
    DXBC_EXTENDED_MODIFIER = 1,
    DXBC_MODIFIER_SHIFT = 6,
    DXBC_PRECISION_SHIFT = 14,
    DXBC_NON_UNIFORM = 1 << 17
};

/* The low 12 bits of the token of an operand with four components. */
#define DXBC_SELECT(selection, components) \
    (DXBC_FOUR_COMPONENTS | (uint32_t)(selection) << DXBC_SELECTION_SHIFT | \
     (uint32_t)(components) << DXBC_COMPONENTS_SHIFT)
#define DXBC_SWIZZLE_XYZW DXBC_SELECT(USH_DXBC_SELECT_SWIZZLE, 0 | 1 << 2 | 2 << 4 | 3 << 6)

/* The forms of an index: a constant of 32 or 64 bits, a register, or their sum. */
enum { DXBC_INDEX_32, DXBC_INDEX_64, DXBC_INDEX_RELATIVE, DXBC_INDEX_32_RELATIVE, DXBC_INDEX_64_RELATIVE };

enum { DXBC_DIMENSION_TEXTURE2DMS = 4, DXBC_DIMENSION_TEXTURE2DMSARRAY = 9, DXBC_DIMENSION_STRUCTURED = 12 };

/* Custom data has its class in place of the opcode token's controls and length. Its length in words comes
 * next, and then the data. A message (printf or errorf) has a header, its operands, and padded text. */
enum {
    DXBC_DATA_COMMENT = 0,
    DXBC_DATA_DEBUG_INFO = 1,
    DXBC_DATA_CONSTANTS = 3,
    DXBC_DATA_MESSAGE = 4,
    DXBC_DATA_CLIP_PLANES = 5,
    DXBC_MESSAGE_PRINTF = 0x200102,
    DXBC_MESSAGE_ERRORF = 0x200103,
    /* Which word of a message holds what. */
    DXBC_MESSAGE_ID_AT = 2,
    DXBC_MESSAGE_TEXT_LENGTH_AT = 4,
    DXBC_MESSAGE_OPERAND_COUNT_AT = 5,
    DXBC_MESSAGE_OPERAND_WORDS_AT = 6,
    DXBC_MESSAGE_HEADER_WORDS = 7
};

/* An instruction's form says which words follow its operands. From 5.1 on, a resource's declaration ends
 * with one more word, its space, and its operand has three indices: the range's id, its first register and
 * its last (all ones for `*`). */
typedef enum dxbc_form {
    DXBC_FORM_PLAIN,           /* None. */
    DXBC_FORM_KEYWORD,         /* None: the controls are the argument. */
    DXBC_FORM_NUMBER,          /* dcl_temps 8; dcl_tgsm_raw g0, 4 */
    DXBC_FORM_TWO_NUMBERS,     /* dcl_tgsm_structured g0, 4, 64 */
    DXBC_FORM_THREE_NUMBERS,   /* dcl_thread_group 1, 1, 1 */
    DXBC_FORM_FLOAT,           /* dcl_hs_max_tessfactor l(64.000000) */
    DXBC_FORM_INDEX_RANGE,     /* A count: dcl_indexrange o4.x 2 */
    DXBC_FORM_SYSTEM_VALUE,    /* dcl_output_siv o0.xyzw, position */
    DXBC_FORM_INDEXABLE_TEMP,  /* Register, length, components: dcl_indexableTemp x0[8], 4 */
    DXBC_FORM_TYPED,           /* Four nibbles of return type; space. */
    DXBC_FORM_RAW,             /* Space. */
    DXBC_FORM_STRUCTURED,      /* Stride; space. */
    DXBC_FORM_SAMPLER,         /* Space. */
    DXBC_FORM_CONSTANT_BUFFER, /* From 5.1 on, size and space: CB0[0:0][size], immediateIndexed, space=0 */
    DXBC_FORM_FUNCTION_BODY,   /* dcl_function_body fb0 */
    DXBC_FORM_FUNCTION_TABLE,  /* Id, count, bodies: ft0 = {fb0, fb2} */
    DXBC_FORM_INTERFACE,       /* Id, calls, length << 16 | count, tables: fp0[length][calls] = {ft0, ft1} */
    DXBC_FORM_INTERFACE_CALL,  /* None, but the call's number comes before the operand: fp0[0][number] */
    DXBC_FORM_CUSTOM_DATA
} dxbc_form;

/* What bits 11 to 23 of the opcode token hold. Indexes ushi_dxbc_controls. */
typedef enum dxbc_controls_kind {
    DXBC_CONTROLS_NONE,
    DXBC_CONTROLS_RESULT,
    DXBC_CONTROLS_TEST,
    DXBC_CONTROLS_RESINFO,
    DXBC_CONTROLS_SAMPLEINFO,
    DXBC_CONTROLS_SYNC,
    DXBC_CONTROLS_GLOBAL_FLAGS,
    DXBC_CONTROLS_RESOURCE, /* Also holds a sample count. */
    DXBC_CONTROLS_TYPED_UAV,
    DXBC_CONTROLS_UAV,
    DXBC_CONTROLS_BUFFER_ACCESS,
    DXBC_CONTROLS_SAMPLER_MODE,
    DXBC_CONTROLS_INTERPOLATION,
    DXBC_CONTROLS_TOPOLOGY,
    DXBC_CONTROLS_PRIMITIVE,
    DXBC_CONTROLS_COUNT, /* The field is a number. */
    DXBC_CONTROLS_DOMAIN,
    DXBC_CONTROLS_PARTITIONING,
    DXBC_CONTROLS_TESSELLATOR_OUTPUT,
    DXBC_CONTROLS_INTERFACE
} dxbc_controls_kind;

/* The listing's name for each value of a field. A value with no name is NULL. */
typedef struct dxbc_names {
    const char *const *names;
    uint32_t count;
} dxbc_names;

static inline const char *dxbc_name(const dxbc_names *names, uint32_t value) {
    return name_in(names->names, names->count, value, NULL);
}

typedef struct dxbc_flag {
    uint32_t bit;
    const char *name;
} dxbc_flag;

/* Where a field lies in the controls. This is apart from its names, so that reflection links none of those.
 */
typedef struct dxbc_control_bits {
    uint8_t shift, width;
} dxbc_control_bits;

/* Describes an instruction's controls: at most one field, and any flags. A name that is a suffix of the
 * mnemonic starts with `_`. Dimensions are the exception, since they also appear in brackets. */
typedef struct dxbc_controls {
    bool has_result; /* Takes `_sat` and `[precise]`. */
    const dxbc_names *names;
    const dxbc_flag *flags; /* NULL, or an array in the listing's order that ends with a zero bit. */
} dxbc_controls;

enum { DXBC_MAX_OPERANDS = 8 };

typedef struct dxbc_opcode {
    char name[35];
    uint8_t name_length;
    uint8_t instruction_class;            /* ush_dxbc_class */
    uint8_t form;                         /* dxbc_form */
    uint8_t controls;                     /* dxbc_controls_kind */
    uint8_t slots[DXBC_MAX_OPERANDS + 1]; /* Each operand's role and value type, then zero. */
} dxbc_opcode;

static inline ush_dxbc_role dxbc_slot_role(uint8_t slot) {
    return (ush_dxbc_role)(slot >> 4);
}

static inline ush_dxbc_value_type dxbc_slot_type(uint8_t slot) {
    return (ush_dxbc_value_type)(slot & 15);
}

enum { DXBC_OPERAND_TYPE_COUNT = USH_DXBC_OPERAND_INNER_COVERAGE + 1 };

typedef struct dxbc_register {
    char name[28];
    uint8_t name_length;
    /* With this many indices or more, the first is in brackets too: v0, but v[3][0]. */
    uint8_t bracketed_from;
    /* The low 12 bits of its token when the listing shows no components: in a declaration, and elsewhere. */
    uint16_t bare_declared, bare_used;
    char range_name[3]; /* From 5.1 on: CB, T, S or U. */
} dxbc_register;

extern const dxbc_opcode ushi_dxbc_opcodes[DXBC_OPCODE_COUNT]; /* A gap has no name. */
extern const dxbc_control_bits ushi_dxbc_control_bits[];
extern const dxbc_controls ushi_dxbc_controls[];
extern const dxbc_register ushi_dxbc_registers[DXBC_OPERAND_TYPE_COUNT];
extern const dxbc_names ushi_dxbc_dimensions, ushi_dxbc_return_types, ushi_dxbc_system_values,
    ushi_dxbc_precisions;

/* NULL for an opcode that the table lacks. */
static inline const dxbc_opcode *dxbc_find_opcode(uint32_t opcode) {
    return opcode < DXBC_OPCODE_COUNT && ushi_dxbc_opcodes[opcode].name_length ? &ushi_dxbc_opcodes[opcode]
                                                                               : NULL;
}

static inline bool dxbc_is_literal(uint32_t operand_type) {
    return operand_type == USH_DXBC_OPERAND_IMMEDIATE32 || operand_type == USH_DXBC_OPERAND_IMMEDIATE64;
}

/* Whether an operand's letters are always a mask. Otherwise one letter selects, and four are a swizzle. */
static inline bool dxbc_role_takes_mask(uint32_t role) {
    return role == USH_DXBC_ROLE_DESTINATION || role == USH_DXBC_ROLE_WRITE || role == USH_DXBC_ROLE_DECLARED;
}

/* Whether registers of this type are numbered, as r0 is and oDepth is not. */
static inline bool dxbc_needs_index(const dxbc_register *row) {
    return row->name_length <= 2 || row->bracketed_from == 1 ||
           row == &ushi_dxbc_registers[USH_DXBC_OPERAND_PATCH_CONSTANT];
}

#endif
