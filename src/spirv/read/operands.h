/* Decodes operands by the grammar's patterns, for the listing, verification and the public cursor.
 * list/print_fast.c has a fast path for the listing. */
#ifndef USH_SPIRV_READ_OPERANDS_H
#define USH_SPIRV_READ_OPERANDS_H

#include "spirv/read/tracker.h"

typedef struct operand {
    ush_spirv_operand_kind kind;
    uint32_t first, count; /* Words. */
    uint32_t value;        /* The first word. */
    uint32_t length;       /* Of a string. */
    uint8_t group;         /* Of an enum or a mask. */
    bool is_unknown;       /* It is newer than the grammar. */
    number_type number;
    const grammar_entry *entry; /* Of an enum, an extended instruction or an opcode. */
} operand;

/* A pattern to go back to, once the parameters of a value, or of each of a mask's bits, have been read. */
typedef struct pattern_frame {
    uint32_t bits; /* Those of a mask whose parameters come first. */
    uint16_t pattern;
    uint8_t group;
} pattern_frame;

/* The grammar nests three deep: an extended instruction, an enum in it, and an enum among its parameters. */
enum { MAX_PATTERN_FRAMES = 6 };

typedef struct operand_cursor {
    const uint8_t *words;
    const ush_spirv_tracker *tracker;
    const char *problem; /* Why the cursor stopped early; it follows the opcode's name in a message. */
    uint32_t at, count;
    uint16_t pattern;
    uint16_t after_patterns; /* The kind of any words that are left then; KIND_END if there may be none. */
    uint8_t depth;
    bool big_endian;
    pattern_frame frames[MAX_PATTERN_FRAMES];
} operand_cursor;

/* Starts at word `at`, before which each operand took one word and none repeated. `entry` may be NULL. */
static inline void operands_begin(operand_cursor *cursor, const ush_spirv_tracker *tracker, instruction inst,
                                  const grammar_entry *entry, uint32_t at) {
    cursor->words = inst.words;
    cursor->tracker = tracker;
    cursor->problem = NULL;
    cursor->at = at;
    cursor->count = inst.count;
    cursor->pattern = entry ? (uint16_t)(entry->pattern + at - 1) : 0;
    cursor->after_patterns = entry ? KIND_END : KIND_RAW;
    cursor->depth = 0;
    cursor->big_endian = false;
}

static inline uint32_t cursor_word(const operand_cursor *cursor, uint32_t index) {
    return load_word(cursor->words + (size_t)index * 4, cursor->big_endian);
}

/* Leaves finished patterns, and gives the next item. */
uint32_t ushi_spirv_resume_pattern(operand_cursor *cursor);
/* Decodes any kind but a plain id or integer. */
bool ushi_spirv_decode_operand(operand_cursor *cursor, uint32_t kind, operand *result);

static inline bool stop_cursor(operand_cursor *cursor, const char *problem) {
    cursor->problem = problem;
    return false;
}

/* Goes on with `pattern`, then with the parameters of a mask's `bits`, and then where it was. */
static inline bool enter_pattern(operand_cursor *cursor, uint32_t pattern, uint8_t group, uint32_t bits) {
    if (bits || ushi_spirv_patterns[cursor->pattern] != KIND_END) {
        if (cursor->depth == MAX_PATTERN_FRAMES)
            return stop_cursor(cursor, "nests its operands too deeply");
        cursor->frames[cursor->depth++] = (pattern_frame){bits, cursor->pattern, group};
    }
    cursor->pattern = (uint16_t)pattern;
    return true;
}

/* Stops following the grammar: the instruction's other words are raw. */
static inline bool leave_grammar(operand_cursor *cursor) {
    cursor->pattern = 0;
    cursor->depth = 0;
    cursor->after_patterns = KIND_RAW;
    return true;
}

/* Can OpSpecConstantOp name it? */
static inline bool is_operation(const grammar_entry *entry) {
    return entry->result_word == 2 && entry->opcode_class != USH_SPIRV_CLASS_CONSTANT &&
           entry->opcode_class != USH_SPIRV_CLASS_EXTENSION;
}

/* Returns false at the end, and at a malformed operand, which sets `problem`. */
FORCE_INLINE bool next_operand(operand_cursor *cursor, operand *result) {
    uint32_t item = ushi_spirv_patterns[cursor->pattern];
    if (item == KIND_END && cursor->depth)
        item = ushi_spirv_resume_pattern(cursor);
    if (cursor->at == cursor->count)
        return stop_cursor(cursor, item == KIND_END || item & OPTIONAL ? NULL : TOO_FEW_OPERANDS);
    if (item == KIND_END)
        item = cursor->after_patterns;
    else
        cursor->pattern = (uint16_t)(cursor->pattern + 1U - (item >> BACK_SHIFT));

    *result = (operand){.first = cursor->at, .count = 1, .value = cursor_word(cursor, cursor->at)};
    uint32_t kind = item & KIND_BITS;
    if (kind == KIND_ID && result->value) {
        result->kind = USH_SPIRV_OPERAND_ID;
    } else if (kind == KIND_INTEGER) {
        result->kind = USH_SPIRV_OPERAND_NUMBER;
        result->number = (number_type){USH_SPIRV_NUMBER_UNSIGNED, 32};
    } else if (!ushi_spirv_decode_operand(cursor, kind, result)) {
        return false;
    }
    cursor->at += result->count;
    return true;
}

/* Does an operand of this instruction have an enum value or a mask bit that the grammar lacks? */
bool ushi_spirv_has_unknown_enum(const ush_spirv_tracker *tracker, instruction inst,
                                 const grammar_entry *entry);

#endif
