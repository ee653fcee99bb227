/* Assembles a listing, one instruction at a time. */
#include "spirv/assemble/ids.h"
#include "spirv/spirv.h"

/* ---- Instructions outside the grammar ---- */

static bool take_punctuation(assembler *state, const char *mark, const char *expectation) {
    if (!token_is(state->reader.token, mark))
        return ushi_spirv_expected(state, expectation);
    next_token(&state->reader);
    return true;
}

static bool take_half_word(assembler *state, uint64_t *value) {
    if (!ushi_spirv_read_number(state, state->reader.token, (number_type){USH_SPIRV_NUMBER_UNSIGNED, 16},
                                value))
        return false;
    next_token(&state->reader);
    return true;
}

/* OpUnknown(opcode, word count), and then one token for each other word. */
static bool assemble_unknown(assembler *state) {
    uint64_t opcode, count;
    next_token(&state->reader);
    if (!take_punctuation(state, "(", "'(' after OpUnknown") || !take_half_word(state, &opcode) ||
        !take_punctuation(state, ",", "',' after the opcode"))
        return false;
    const char *count_text = state->reader.token.data;
    if (!take_half_word(state, &count) || !take_punctuation(state, ")", "')' after the word count") ||
        !emit_word(state, (uint32_t)(count << 16 | opcode)))
        return false;
    uint64_t given = 1;
    for (; given < count && !at_end_of_operands(&state->reader); given++)
        if (!ushi_spirv_assemble_free_operand(state))
            return false;
    return given == count ||
           MALFORMED(state->job, offset_in_text(state, count_text),
                     "expected a word count of %u: one for the opcode, and one for each operand",
                     (unsigned)given);
}

/* The first `!` word holds the opcode and the count, and nothing checks it. */
static bool assemble_raw_words(assembler *state) {
    while (!at_end_of_operands(&state->reader))
        if (!ushi_spirv_assemble_free_operand(state))
            return false;
    return true;
}

/* ---- Instructions of the grammar ---- */

static void define_import(assembler *state, assembled_id *record, instruction inst, span result) {
    const char *name = string_at(inst, 2);
    record->set = name ? ushi_spirv_find_set(name) : SET_UNKNOWN;
    if (name && record->set == SET_UNKNOWN && may_warn(state))
        ushi_warn(state->job, offset_in_text(state, result.data),
                  "the instruction set '%.60s' is not in this version's grammar, so its instructions must be "
                  "numbers",
                  name);
}

/* Keeps what later literals and extended instructions depend on. */
static bool define_result(assembler *state, instruction inst, span result) {
    const grammar_entry *opcode = state->opcode;
    uint8_t role = opcode->result_word == 2                       ? DEFINED_AS_VALUE
                   : opcode->opcode_class == USH_SPIRV_CLASS_TYPE ? DEFINED_AS_TYPE
                   : inst.opcode == OP_EXT_INST_IMPORT            ? DEFINED_AS_IMPORT
                                                                  : 0;
    if (!role)
        return true;
    assembled_id *record = ID_CLAIM(&state->ids, assembled_id, word_at(inst, opcode->result_word));
    if (!record)
        return false;
    /* spirv-as takes a value that is defined twice, and goes by its first type. */
    if (record->roles & role & DEFINED_AS_VALUE) {
        if (may_warn(state))
            ushi_warn(state->job, offset_in_text(state, result.data),
                      "%.*s is already defined, so the module is not valid", QUOTED(result));
        return true;
    }
    if (record->roles & role)
        return MALFORMED(state->job, offset_in_text(state, result.data),
                         "expected a new id, but %.*s is already defined", QUOTED(result));
    record->roles |= role;
    if (role == DEFINED_AS_VALUE)
        record->type = word_at(inst, 1);
    else if (role == DEFINED_AS_TYPE)
        record->number = ushi_spirv_number_type(inst);
    else
        define_import(state, record, inst, result);
    return true;
}

/* The current token is not an opcode that suits `result`. */
static COLD bool refuse_opcode(assembler *state, const grammar_entry *entry, uint32_t group, span result) {
    span name = state->reader.token;
    state->opcode = entry;
    if (!entry)
        return is_letter(*name.data) && !token_is(name, "OpUnknown")
                   ? ushi_spirv_unknown_name(state, group, name)
                   : ushi_spirv_expected(state, result.length ? "an opcode that has a result"
                                                              : "the next instruction");
    if (!result.length)
        return MALFORMED(state->job, offset_in_text(state, name.data),
                         "expected '%%name =' before %s, which has a result", entry_name(entry));
    return MALFORMED(state->job, offset_in_text(state, result.data),
                     "expected no '%.*s =' before %s, which has no result", QUOTED(result),
                     entry_name(entry));
}

static NO_INLINE bool assemble_outside_grammar(assembler *state, const grammar_entry *entry, uint32_t group,
                                               span result) {
    state->opcode = NULL;
    if (!result.length && *state->reader.token.data == '!')
        return assemble_raw_words(state);
    if (!result.length && token_is(state->reader.token, "OpUnknown"))
        return assemble_unknown(state);
    return refuse_opcode(state, entry, group, result);
}

FORCE_INLINE bool take_result(assembler *state, token_reader *reader, span *result) {
    *result = reader->token;
    if (UNLIKELY(*reader->next != '='))
        return MALFORMED(
            state->job, offset_in_text(state, result->data),
            "expected the next instruction, but '%.*s' has no ' = ' after it; is it one operand too many?",
            QUOTED(*result));
    reader->next = skip_blanks(reader->next + 1 + (reader->next[1] == ' '));
    next_token(reader);
    return true;
}

FORCE_INLINE bool sees_id_operand(const token_reader *reader) {
    return *reader->token.data == '%' && *reader->next != '=';
}

/* Most instructions have only ids, and most others start with some. */
FORCE_INLINE bool take_operands(assembler *state, token_reader *reader, span result, uint32_t pattern) {
    if (state->opcode->result_word == 2 && result.length && sees_id_operand(reader)) {
        if (!emit_id(state, reader->token))
            return false;
        next_token(reader);
        pattern++;
    }
    uint32_t item = ushi_spirv_patterns[pattern];
    if (item == KIND_RESULT) {
        if (!emit_id(state, result))
            return false;
        item = ushi_spirv_patterns[++pattern];
    }
    for (; (item & KIND_BITS) == KIND_ID && sees_id_operand(reader); item = ushi_spirv_patterns[pattern]) {
        if (!emit_id(state, reader->token))
            return false;
        next_token(reader);
        pattern += 1 - (item >> BACK_SHIFT);
    }
    if ((item == KIND_END && LIKELY(!state->is_provisional)) ||
        (item & OPTIONAL && at_end_of_operands(reader)))
        return true;
    state->reader = *reader;
    bool is_taken = ushi_spirv_assemble_operands(state, result, pattern);
    *reader = state->reader;
    return is_taken;
}

/* `reader` is a copy of the assembler's, which stays in registers. */
FORCE_INLINE bool assemble_instruction(assembler *state, token_reader *reader, uint32_t group) {
    span result = {reader->token.data, 0};
    if (*result.data == '%' && !take_result(state, reader, &result))
        return false;
    const grammar_entry *entry = state->opcode = find_listed_name(state, group, reader->token);
    if (UNLIKELY(!entry || (entry->result_word && !state->is_provisional) != (result.length != 0))) {
        state->reader = *reader;
        bool is_taken = assemble_outside_grammar(state, entry, group, result);
        *reader = state->reader;
        return is_taken;
    }
    next_token(reader);
    state->first = state->words.count;
    if (!emit_word(state, 0) ||
        !take_operands(state, reader, result, state->is_provisional ? 0 : entry->pattern))
        return false;
    instruction inst = current_instruction(state);
    if (inst.count > MAX_INSTRUCTION_WORDS)
        return MALFORMED(state->job, offset_in_text(state, result.data),
                         "expected at most %d words, but this %s has %u", MAX_INSTRUCTION_WORDS,
                         entry_name(entry), inst.count);
    store32(&state->words.items[state->first], inst.count << 16 | inst.opcode);
    return !result.length || define_result(state, inst, result);
}

bool ushi_spirv_assemble(job *work, const source_text *source, const ush_assemble_options *options,
                         view *binary) {
    enum { USUAL_BYTES_PER_WORD = 7 };
    assembler state = {.reader = ushi_spirv_tokens_from(source->start),
                       .job = work,
                       .source = source,
                       .is_crlf = ushi_spirv_is_saved_with_crlf(source),
                       .preserves_numbers = options->flags & USH_ASSEMBLE_PRESERVE_NUMERIC_IDS};
    listed_header header;
    uint32_t expected_words = HEADER_WORDS + (uint32_t)((source->end - source->start) / USUAL_BYTES_PER_WORD);
    if (!ushi_spirv_read_listed_header(&state, options->target_environment, &header) ||
        !ushi_spirv_begin_ids(&state, header.bound) ||
        !VECTOR_RESERVE(&work->scratch, &state.words, expected_words))
        return false;
    state.is_provisional = header.version == PROVISIONAL_VERSION;
    state.words.count = HEADER_WORDS;
    uint32_t group = state.is_provisional ? GROUP_PROVISIONAL_OP : GROUP_OP;
    for (token_reader reader = state.reader; reader.token.length;)
        if (!assemble_instruction(&state, &reader, group) || work->status)
            return false;
    if (state.last_id || !state.is_provisional)
        state.bound = MAX(state.bound, state.last_id + 1);

    /* A provisional listing has only raw words, so its ids always keep their numbers. */
    bool keeps_ids = state.preserves_numbers || state.is_provisional;
    uint32_t words[HEADER_WORDS] = {SPIRV_MAGIC, header.version, header.generator,
                                    MAX(state.bound, keeps_ids ? header.bound : 0),
                                    keeps_ids ? header.schema : 0};
    for (size_t i = 0; i < HEADER_WORDS; i++)
        store32(&state.words.items[i], words[i]);
    *binary = (view){(const uint8_t *)state.words.items, (size_t)state.words.count * 4, 0};
    return true;
}
