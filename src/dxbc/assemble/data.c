/* Assembles the lines that are not in the instruction table: custom data, and raw words. */
#include "dxbc/assemble/assembler.h"

enum { MESSAGE_FORMAT_PRINTF = 1 };

/* A constant buffer may run over many lines. */
static bool take_across_lines(assembler *self, char mark) {
    self->at = ushi_dxbc_after_space(self->at);
    return take(self, mark);
}

static bool read_across_lines(assembler *self, char mark) {
    return take_across_lines(self, mark) || ushi_dxbc_read_char(self, mark);
}

static bool assemble_row(assembler *self) {
    for (unsigned i = 0; i < 4; i++) {
        uint64_t bits = 0;
        if (!read_across_lines(self, i ? ',' : '{') ||
            !ushi_dxbc_read_literal(self, false, USH_DXBC_VALUE_UNTYPED, &bits))
            return false;
        emit(&self->out, (uint32_t)bits);
    }
    return read_across_lines(self, '}');
}

static bool assemble_constants(assembler *self) {
    if (!read_across_lines(self, '{'))
        return false;
    while (!take_across_lines(self, '}')) {
        if (!assemble_row(self))
            return false;
        if (!take_across_lines(self, ','))
            return read_across_lines(self, '}');
    }
    return true;
}

static char escaped_character(char letter) {
    static const char letters[] = "abfnrtv\\", meanings[] = "\a\b\f\n\r\t\v\\";
    const char *found = strchr(letters, letter);
    return found ? meanings[found - letters] : '\0';
}

/* Emits a message's text with a NUL, padded to a whole word. Gives the length of the text alone. */
static uint32_t emit_text(token_stream *out, const char *at, const char *end) {
    uint32_t length = 0, word = 0;
    for (; at < end; at++) {
        char c = *at == '\\' && escaped_character(at[1]) ? escaped_character(*++at) : *at;
        word |= (uint32_t)(uint8_t)c << length % 4 * 8;
        if (++length % 4 == 0) {
            emit(out, word);
            word = 0;
        }
    }
    emit(out, word);
    return length;
}

/* fxc does not escape quotes, so the text runs to the last one on the line. */
static bool assemble_message(assembler *self, uint32_t start, uint32_t id) {
    if (!ushi_dxbc_read_char(self, '"'))
        return false;
    const char *text = self->at, *text_end = text + strcspn(text, "\n");
    while (text_end >= text && *text_end != '"')
        text_end--;
    if (text_end < text)
        return MALFORMED(self->job, offset_of(self, text_end), "expected a second '\"' on this line");
    emit(&self->out, id);
    emit(&self->out, MESSAGE_FORMAT_PRINTF);
    for (unsigned i = DXBC_MESSAGE_TEXT_LENGTH_AT; i < DXBC_MESSAGE_HEADER_WORDS; i++)
        emit(&self->out, 0);
    uint32_t count = 0, first_operand = self->out.words.count;
    for (self->at = text_end + 1; take(self, ','); count++)
        if (!ushi_dxbc_assemble_operand(self, USH_DXBC_ROLE_SOURCE << 4, 3))
            return false;
    set_word(&self->out, start + DXBC_MESSAGE_OPERAND_COUNT_AT, count);
    set_word(&self->out, start + DXBC_MESSAGE_OPERAND_WORDS_AT, self->out.words.count - first_operand);
    set_word(&self->out, start + DXBC_MESSAGE_TEXT_LENGTH_AT, emit_text(&self->out, text, text_end));
    return true;
}

static bool assemble_raw(assembler *self, const char *offset) {
    uint32_t start = self->out.words.count, word;
    do {
        if (!ushi_dxbc_read_number(self, UINT32_MAX, &word))
            return false;
        emit(&self->out, word);
    } while (take(self, ','));
    if (self->job->status)
        return false;
    view words = words_from(&self->out, start);
    ush_dxbc_walker walker = walker_over(self, words);
    dxbc_instruction instruction;
    return (ushi_dxbc_next(&walker, &instruction) && walker.state.at == words.size) ||
           MALFORMED(self->job, offset_of(self, offset),
                     "expected the words of one instruction, whose length and operands fit them");
}

bool ushi_dxbc_assemble_data(assembler *self) {
    const char *offset = self->at;
    if (ushi_dxbc_take_word(self, "raw"))
        return assemble_raw(self, offset);
    uint32_t start = self->out.words.count,
             message = ushi_dxbc_take_word(self, "printf")   ? DXBC_MESSAGE_PRINTF
                       : ushi_dxbc_take_word(self, "errorf") ? DXBC_MESSAGE_ERRORF
                                                             : 0;
    if (!message && !ushi_dxbc_take_word(self, "dcl_immediateConstantBuffer"))
        return ushi_dxbc_expected(self, "an instruction");
    emit(&self->out, (uint32_t)(message ? DXBC_DATA_MESSAGE : DXBC_DATA_CONSTANTS) << DXBC_CONTROLS_SHIFT |
                         DXBC_OP_CUSTOMDATA);
    emit(&self->out, 0);
    bool is_read = message ? assemble_message(self, start, message) : assemble_constants(self);
    set_word(&self->out, start + 1, self->out.words.count - start);
    return is_read;
}
