/* The decorations that reflection reads, in a form of fixed size, so that applying a group costs the same
 * however much it holds. */
#ifndef USH_SPIRV_REFLECT_DECORATIONS_H
#define USH_SPIRV_REFLECT_DECORATIONS_H

#include "spirv/read/stream.h"

/* The decorations that have an operand. */
typedef enum valued_decoration {
    DECO_SET,
    DECO_BINDING,
    DECO_LOCATION,
    DECO_SET_WORD, /* These three are the word offsets of the values of the first three. */
    DECO_BINDING_WORD,
    DECO_LOCATION_WORD,
    DECO_COMPONENT,
    DECO_BLEND_INDEX,
    DECO_STREAM,
    DECO_BUILTIN,
    DECO_SPEC_ID,
    DECO_OFFSET,
    DECO_OFFSET_ID,
    DECO_ARRAY_STRIDE,
    DECO_ARRAY_STRIDE_ID,
    DECO_MATRIX_STRIDE,
    DECO_ATTACHMENT,
    DECO_COUNTER,
    DECO_SEMANTIC, /* This and the next hold the word offset of a string. */
    DECO_USER_TYPE,
    DECO_COUNT
} valued_decoration;

/* The decorations that have no operand, as bit numbers. */
typedef enum id_flag {
    FLAG_NONE,
    FLAG_BLOCK,
    FLAG_BUFFER_BLOCK,
    FLAG_ROW_MAJOR,
    FLAG_COLUMN_MAJOR,
    FLAG_PACKED,
    FLAG_RELAXED_PRECISION,
    FLAG_NO_PERSPECTIVE,
    FLAG_FLAT,
    FLAG_PER_VERTEX,
    FLAG_PATCH,
    FLAG_CENTROID,
    FLAG_SAMPLE,
    FLAG_INVARIANT,
    FLAG_PER_PRIMITIVE,
    FLAG_PER_VIEW,
    FLAG_PER_TASK,
    FLAG_PASSTHROUGH,
    FLAG_VOLATILE,
    FLAG_COHERENT,
    FLAG_NON_WRITABLE,
    FLAG_NON_READABLE,
    FLAG_WEIGHT_IMAGE,
    FLAG_BLOCK_MATCH_IMAGE
} id_flag;

typedef struct decoration_set {
    uint32_t values[DECO_COUNT]; /* USH_NONE if absent. The first of two wins. */
    uint32_t flags;
} decoration_set;

static inline bool has_flag(uint32_t flags, id_flag flag) {
    return flags >> flag & 1;
}

static inline bool has_string_value(uint32_t which) {
    return which >= DECO_SEMANTIC;
}

typedef struct decoration_meaning {
    uint8_t has_value, number;
} decoration_meaning;

static inline uint32_t meaning_flag(decoration_meaning meaning) {
    return UINT32_C(1) << meaning.number;
}

static inline decoration_meaning meaning_of(uint32_t decoration) {
    static const decoration_meaning core[] = {
        [DECORATION_RELAXED_PRECISION] = {false, FLAG_RELAXED_PRECISION},
        [DECORATION_SPEC_ID] = {true, DECO_SPEC_ID},
        [DECORATION_BLOCK] = {false, FLAG_BLOCK},
        [DECORATION_BUFFER_BLOCK] = {false, FLAG_BUFFER_BLOCK},
        [DECORATION_ROW_MAJOR] = {false, FLAG_ROW_MAJOR},
        [DECORATION_COL_MAJOR] = {false, FLAG_COLUMN_MAJOR},
        [DECORATION_ARRAY_STRIDE] = {true, DECO_ARRAY_STRIDE},
        [DECORATION_MATRIX_STRIDE] = {true, DECO_MATRIX_STRIDE},
        [DECORATION_C_PACKED] = {false, FLAG_PACKED},
        [DECORATION_BUILT_IN] = {true, DECO_BUILTIN},
        [DECORATION_NO_PERSPECTIVE] = {false, FLAG_NO_PERSPECTIVE},
        [DECORATION_FLAT] = {false, FLAG_FLAT},
        [DECORATION_PATCH] = {false, FLAG_PATCH},
        [DECORATION_CENTROID] = {false, FLAG_CENTROID},
        [DECORATION_SAMPLE] = {false, FLAG_SAMPLE},
        [DECORATION_INVARIANT] = {false, FLAG_INVARIANT},
        [DECORATION_VOLATILE] = {false, FLAG_VOLATILE},
        [DECORATION_COHERENT] = {false, FLAG_COHERENT},
        [DECORATION_NON_WRITABLE] = {false, FLAG_NON_WRITABLE},
        [DECORATION_NON_READABLE] = {false, FLAG_NON_READABLE},
        [DECORATION_STREAM] = {true, DECO_STREAM},
        [DECORATION_LOCATION] = {true, DECO_LOCATION},
        [DECORATION_COMPONENT] = {true, DECO_COMPONENT},
        [DECORATION_INDEX] = {true, DECO_BLEND_INDEX},
        [DECORATION_BINDING] = {true, DECO_BINDING},
        [DECORATION_DESCRIPTOR_SET] = {true, DECO_SET},
        [DECORATION_OFFSET] = {true, DECO_OFFSET},
        [DECORATION_INPUT_ATTACHMENT_INDEX] = {true, DECO_ATTACHMENT}};
    if (decoration < COUNT_OF(core))
        return core[decoration];
    switch (decoration) {
    case DECORATION_EXPLICIT_INTERP_AMD:
    case DECORATION_PER_VERTEX_KHR: return (decoration_meaning){false, FLAG_PER_VERTEX};
    case DECORATION_PER_PRIMITIVE_EXT: return (decoration_meaning){false, FLAG_PER_PRIMITIVE};
    case DECORATION_PER_VIEW_NV: return (decoration_meaning){false, FLAG_PER_VIEW};
    case DECORATION_PASSTHROUGH_NV: return (decoration_meaning){false, FLAG_PASSTHROUGH};
    case DECORATION_PER_TASK_NV: return (decoration_meaning){false, FLAG_PER_TASK};
    case DECORATION_WEIGHT_TEXTURE_QCOM: return (decoration_meaning){false, FLAG_WEIGHT_IMAGE};
    case DECORATION_BLOCK_MATCH_TEXTURE_QCOM: return (decoration_meaning){false, FLAG_BLOCK_MATCH_IMAGE};
    case DECORATION_OFFSET_ID_EXT: return (decoration_meaning){true, DECO_OFFSET_ID};
    case DECORATION_ARRAY_STRIDE_ID_EXT: return (decoration_meaning){true, DECO_ARRAY_STRIDE_ID};
    case DECORATION_COUNTER_BUFFER: return (decoration_meaning){true, DECO_COUNTER};
    case DECORATION_USER_SEMANTIC: return (decoration_meaning){true, DECO_SEMANTIC};
    case DECORATION_USER_TYPE_GOOGLE: return (decoration_meaning){true, DECO_USER_TYPE};
    default: return (decoration_meaning){false, FLAG_NONE};
    }
}

static inline bool decorates_member(instruction inst) {
    return inst.opcode == OP_MEMBER_DECORATE || inst.opcode == OP_MEMBER_DECORATE_ID_EXT ||
           inst.opcode == OP_MEMBER_DECORATE_STRING;
}

static inline bool is_decoration(instruction inst) {
    return inst.opcode == OP_DECORATE || inst.opcode == OP_DECORATE_ID || inst.opcode == OP_DECORATE_STRING ||
           decorates_member(inst);
}

static inline void clear_decorations(decoration_set *target) {
    memset(target->values, 0xff, sizeof target->values);
    target->flags = 0;
}

/* `at` is the word with the decoration's number. The index has checked that any operand that it needs follows
 * it. */
static inline void add_decoration(decoration_set *target, instruction inst, uint32_t word_offset,
                                  uint32_t at) {
    decoration_meaning meaning = meaning_of(word_at(inst, at));
    uint32_t which = meaning.number, value_word = word_offset + at + 1;
    if (!meaning.has_value) {
        target->flags |= meaning_flag(meaning);
    } else if (target->values[which] == USH_NONE) {
        target->values[which] = has_string_value(which) ? value_word : word_at(inst, at + 1);
        if (which < DECO_SET_WORD)
            target->values[DECO_SET_WORD + which] = value_word;
    }
}

static inline void merge_decorations(decoration_set *target, const decoration_set *given) {
    for (unsigned which = 0; which < DECO_COUNT; which++)
        target->values[which] =
            target->values[which] == USH_NONE ? given->values[which] : target->values[which];
    target->flags |= given->flags;
}

#endif
