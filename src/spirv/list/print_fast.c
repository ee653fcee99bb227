/* The fast path of the listing, for when there are no tokens, comments or nesting.
 *
 * It prints common, valid instructions, and never flushes within a line. For anything else a function returns
 * NULL, and print.c, which reports the errors, prints the line again. `portable_only` turns it off. */
#include "base/cpu.h"
#include "spirv/assemble/characters.h"
#include "spirv/list/print.h"

/* Passed by value so that it stays in registers. Behind a pointer, each char written could alias it. */
typedef struct fast_printer {
    const printer *state;
    const text *out;
    const span *names;
    uint32_t last_id;
    ptrdiff_t indent;
    text_marks marks; /* None or colours, and a constant in each copy of the loop. */
} fast_printer;

FORCE_INLINE char *put_known_id(fast_printer self, char *at, uint32_t id) {
    if (UNLIKELY(id - 1 >= self.last_id))
        return NULL;
    return end_token(put_span(begin_token(at, self.marks, USH_TOKEN_USE), self.names[id]), self.marks);
}

/* spirv-dis ends each operand's colour, whether or not it has one, and so ends a number's twice. */
FORCE_INLINE char *end_operand(fast_printer self, char *at) {
    return at ? end_token(at, self.marks) : NULL;
}

/* ---- Operands after the leading ids ---- */

typedef struct operand_tail {
    instruction inst;
    const uint8_t *word, *end;
    const uint16_t *pattern;
} operand_tail;

/* Most strings end within the first step, so their lengths cost no branch. */
FORCE_INLINE char *put_string_fast(fast_printer self, char *at, operand_tail *tail) {
    const uint8_t *bytes = tail->word;
    size_t size = (size_t)(tail->end - bytes), length = 0;
    /* The name of an unknown set is listed as numbers. */
    if (size > TEXT_RESERVE / 2 || !is_readable(self.state->input, bytes, size + STRING_STEP) ||
        self.out->escape_controls || tail->inst.opcode == OP_EXT_INST_IMPORT)
        return NULL;
    *at++ = '"';
    at = begin_token(at, self.marks, USH_TOKEN_STRING);
    for (unsigned step = STRING_STEP; step == STRING_STEP && length < size; length += step) {
        memcpy(at + length, bytes + length, STRING_STEP);
        step = first_string_stop(bytes + length);
    }
    if (length >= size || bytes[length])
        return NULL;
    tail->word += length / 4 * 4;
    return PUT_LITERAL(end_token(at + length, self.marks), "\"");
}

/* An enum's value, one bit of a mask or an extended instruction. Only the last operand may have parameters.
 */
FORCE_INLINE char *put_named(char *at, operand_tail *tail, uint32_t group, uint32_t value) {
    const grammar_entry *entry = find_value(group, value);
    uint32_t refused = LISTED_BY_NUMBER | (value & (value - 1) ? IS_MASK : 0U);
    if (UNLIKELY(!entry || ushi_spirv_groups[group].flags & refused))
        return NULL;
    if (*tail->pattern == KIND_END)
        tail->pattern = &ushi_spirv_patterns[entry->pattern];
    else if (entry->pattern)
        return NULL;
    return put_span(at, entry_span(entry));
}

/* The set and the instruction's number, which is among the opcode's required words. */
FORCE_INLINE char *put_extended(fast_printer self, char *at, operand_tail *tail, uint32_t id) {
    const tracked_id *import = tracked(self.state->tracker, id);
    if (import->role != ROLE_IMPORT || import->set > LAST_SET || *tail->pattern++ != KIND_EXTENDED)
        return NULL;
    at = put_known_id(self, at, id);
    tail->word += 4;
    if (!at)
        return NULL;
    at = begin_token(PUT_LITERAL(at, " "), self.marks, USH_TOKEN_NUMBER);
    return put_named(at, tail, import->set, load32(tail->word));
}

FORCE_INLINE char *put_constant(fast_printer self, char *at, operand_tail *tail) {
    number_type type = tracked(self.state->tracker, word_at(tail->inst, 1))->number;
    if (!type.format || tail->inst.count != 3 + number_words(type))
        return NULL;
    tail->word = tail->end - 4;
    at = begin_token(at, self.marks, USH_TOKEN_NUMBER);
    return end_token(ushi_spirv_put_number(at, type, literal_at(tail->inst, 3, type)), self.marks);
}

FORCE_INLINE char *put_operand(fast_printer self, char *at, operand_tail *tail) {
    uint32_t item = *tail->pattern, kind = item & KIND_BITS, value = load32(tail->word);
    tail->pattern += 1 - (int)(item >> BACK_SHIFT);
    if (kind >= KIND_FIRST_ENUM)
        return end_operand(self, put_named(at, tail, kind - KIND_FIRST_ENUM, value));
    if (kind == KIND_INTEGER) {
        at = begin_token(at, self.marks, USH_TOKEN_NUMBER);
        *at = (char)('0' + value % 16);
        return end_operand(self, end_token(value < 10 ? at + 1 : put_unsigned(at, value), self.marks));
    }
    if (kind == KIND_ID)
        return put_known_id(self, at, value);
    if (kind == KIND_STRING)
        return end_operand(self, put_string_fast(self, at, tail));
    if (kind == KIND_SET)
        return end_operand(self, put_extended(self, at, tail, value));
    return kind == KIND_CONSTANT ? end_operand(self, put_constant(self, at, tail)) : NULL;
}

FORCE_INLINE char *put_tail(fast_printer self, char *at, operand_tail tail) {
    for (; tail.word < tail.end; tail.word += 4) {
        if (UNLIKELY(at > self.out->limit))
            return NULL;
        at = put_operand(self, PUT_LITERAL(at, " "), &tail);
        if (UNLIKELY(!at))
            return NULL;
    }
    return *tail.pattern == KIND_END || *tail.pattern & OPTIONAL ? at : NULL;
}

/* ---- Instructions ---- */

/* Up to the result's type, if there is one. */
FORCE_INLINE char *put_opening(fast_printer self, char *at, instruction inst, const grammar_entry *entry) {
    uint32_t result_word = entry->result_word;
    span opcode = entry_span(entry);
    if (result_word)
        at = begin_token(at, self.marks, USH_TOKEN_DEFINITION);
    memset(at, ' ', OPCODE_COLUMN + 1);
    if (!result_word)
        return put_span(at + self.indent, opcode);
    uint32_t id = word_at(inst, result_word);
    if (UNLIKELY(id > self.last_id))
        return NULL;
    span name = self.names[id];
    at += MAX(self.indent - (ptrdiff_t)(name.length + strlen(" = ")), 0);
    /* With its NUL, " = " takes one store. */
    at = put_span(put_bytes(end_token(put_span(at, name), self.marks), " = ", sizeof " = ") - 1, opcode);
    return result_word == 2 ? put_known_id(self, PUT_LITERAL(at, " "), word_at(inst, 1)) : at;
}

/* Most instructions are only ids, and most others start with some. The tracker has checked that each has its
 * minimum word count, so those ids need no pattern. */
FORCE_INLINE char *put_line(fast_printer self, char *at, instruction inst) {
    const grammar_entry *entry = find_opcode(inst.opcode);
    if (UNLIKELY(!entry || at > self.out->limit))
        return NULL;
    size_t word = entry->result_word, ids_end = MIN(inst.count, entry->ids_end);
    at = put_opening(self, at, inst, entry);
    while (at && ++word < ids_end)
        at = LIKELY(at <= self.out->limit)
                 ? put_known_id(self, PUT_LITERAL(at, " "), load32(inst.words + word * 4))
                 : NULL;
    if (!at || word == inst.count)
        return at;
    return put_tail(self, at,
                    (operand_tail){inst, inst.words + word * 4, word_address(inst, inst.count),
                                   &ushi_spirv_patterns[entry->pattern + word - 1]});
}

static NO_INLINE char *print_general_line(printer *state, text *out, char *at, const uint8_t *words) {
    instruction inst = instruction_from(words);
    out->at = at;
    ushi_spirv_print_instruction(state, out, inst, find_opcode(inst.opcode), 0);
    return text_reserve(out);
}

FORCE_INLINE bool print_fast_lines(printer *state, text *out, instruction_run run, bool has_hook,
                                   text_marks marks) {
    stream input = *state->input;
    input.bytes.size = (size_t)(run.end - input.bytes.data);
    const fast_printer self = {
        state, out, (const void *)state->names->dense, last_dense_id(state->names), (ptrdiff_t)state->indent,
        marks};
    char *at = out->at;
    for (instruction inst = run.before; next_instruction(&input, &inst);) {
        if (has_hook)
            at = begin_code_line(out, at, (uint32_t)stream_offset(&input, inst));
        char *end = has_hook && !may_use_fast_paths(input.job) ? NULL : put_line(self, at, inst);
        if (UNLIKELY(!end)) {
            end = print_general_line(state, out, at, inst.words);
            if (input.job->status)
                return false;
        }
        at = has_hook ? end_code_line(out, end) : PUT_LITERAL(end, "\n");
    }
    out->at = at;
    return !input.job->status;
}

static NO_INLINE bool print_colored_lines(printer *state, text *out, instruction_run run) {
    return print_fast_lines(state, out, run, true, MARKS_COLORS);
}

/* A line takes so few instructions that even the test for a hook would show. */
bool ushi_spirv_print_fast(printer *state, text *out, instruction_run run) {
    if (out->marks)
        return print_colored_lines(state, out, run);
    return out->hook || !may_use_fast_paths(out->job) ? print_fast_lines(state, out, run, true, MARKS_NONE)
                                                      : print_fast_lines(state, out, run, false, MARKS_NONE);
}
