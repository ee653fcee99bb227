/* Assembles a listing, one instruction at a time. */
#include "spirv/assemble/assembler.h"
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

static bool take_opcode(assembler *state, span result) {
    /* A copy would load both halves at once just after they were stored apart, which stalls. */
    const span *name = &state->reader.token;
    uint32_t group = state->is_provisional ? GROUP_PROVISIONAL_OP : GROUP_OP;
    const grammar_entry *entry = find_listed_name(state, group, *name);
    if (!entry)
        return is_letter(*name->data) && !token_is(*name, "OpUnknown")
                   ? ushi_spirv_unknown_name(state, group, *name)
                   : ushi_spirv_expected(state, result.length ? "an opcode that has a result"
                                                              : "the next instruction");
    state->opcode = entry;
    bool has_result = !state->is_provisional && state->opcode->result_word;
    if (has_result && !result.length)
        return MALFORMED(state->job, offset_in_text(state, name->data),
                         "expected '%%name =' before %s, which has a result", entry_name(entry));
    if (!has_result && result.length)
        return MALFORMED(state->job, offset_in_text(state, result.data),
                         "expected no '%.*s =' before %s, which has no result", QUOTED(result),
                         entry_name(entry));
    next_token(&state->reader);
    return true;
}

static bool take_result(assembler *state, span *result) {
    *result = state->reader.token;
    if (*state->reader.next != '=')
        return MALFORMED(
            state->job, offset_in_text(state, result->data),
            "expected the next instruction, but '%.*s' has no ' = ' after it; is it one operand too many?",
            QUOTED(*result));
    state->reader.next = skip_blanks(state->reader.next + 1);
    next_token(&state->reader);
    return true;
}

static bool assemble_instruction(assembler *state) {
    span opening = state->reader.token, result = {opening.data, 0};
    state->opcode = NULL;
    if (*opening.data == '!')
        return assemble_raw_words(state);
    if (token_is(opening, "OpUnknown"))
        return assemble_unknown(state);
    state->first = state->words.count;
    if ((*opening.data == '%' && !take_result(state, &result)) || !take_opcode(state, result) ||
        !emit_word(state, 0) || !ushi_spirv_assemble_operands(state, result))
        return false;
    instruction inst = current_instruction(state);
    if (inst.count > MAX_INSTRUCTION_WORDS)
        return MALFORMED(state->job, offset_in_text(state, opening.data),
                         "expected at most %d words, but this %s has %u", MAX_INSTRUCTION_WORDS,
                         entry_name(state->opcode), inst.count);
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
    state.bound = state.is_provisional ? 0 : 1;
    state.words.count = HEADER_WORDS;
    while (state.reader.token.length)
        if (!assemble_instruction(&state) || work->status)
            return false;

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
