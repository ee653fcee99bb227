#include "dxbc/assemble/lines.h"

#include "dxbc/list/printer.h"

enum { CONSTANTS_HEADER_SIZE = 8, ROW_SIZE = 16 };

static bool has_rows(const dxbc_instruction *instruction) {
    const ush_dxbc_instruction *head = &instruction->head;
    return head->opcode == DXBC_OP_CUSTOMDATA && head->controls == DXBC_DATA_CONSTANTS &&
           head->word_count % 4 == 2;
}

/* ---- Lines and their summaries ---- */

typedef struct line_draft {
    listed_program *program;
    listed_line *line;
    line_summary *summary;
    const uint8_t *words;
} line_draft;

/* Where on a line a feature stands. An operand's or a component's index is added to the last two. */
enum { AT_OPCODE = 1, AT_ANY_NUMBER, AT_COMPONENT, AT_OPERAND = AT_COMPONENT + 4 };

static void add_feature(line_draft *draft, line_key key, uint64_t where, uint64_t value) {
    uint64_t hash = hash_mix(hash_mix(hash_mix(0, where), value), 0);
    draft->summary->keys[key] = hash_mix(draft->summary->keys[key], hash);
    draft->summary->features |= UINT64_C(1) << (hash >> 58);
}

static bool begin_line(listed_program *program, view words, view original, uint32_t opcode,
                       line_draft *draft) {
    arena *memory = &program->tokens.job->scratch;
    *draft = (line_draft){program, VECTOR_ADD(memory, &program->lines),
                          VECTOR_ADD(memory, &program->summaries), words.data};
    if (!draft->line || !draft->summary)
        return false;
    *draft->line = (listed_line){.first_word = program->tokens.words.count,
                                 .word_count = (uint32_t)(words.size / 4),
                                 .first_number = program->numbers.count,
                                 .original = original.data,
                                 .original_word_count = (uint32_t)(original.size / 4),
                                 .offset = USH_NONE,
                                 .is_verbatim = true};
    *draft->summary = (line_summary){.keys[KEY_WHOLE] = hash_words(words), .partner = USH_NONE};
    add_feature(draft, KEY_LITERALS, AT_OPCODE, opcode);
    add_feature(draft, KEY_REGISTERS, AT_OPCODE, opcode);
    emit_words(&program->tokens, words);
    return !memory->job->status;
}

/* `values` lie in the line's words, and `bits` has the original's for them. */
static void add_numbers(line_draft *draft, view values, const uint8_t *bits, uint32_t operand,
                        bool is_double) {
    size_t size = is_double ? 8 : 4;
    for (size_t at = 0; at < values.size; at += size) {
        listed_number number = {.shown = is_double ? load64(values.data + at) : load32(values.data + at),
                                .bits = is_double ? load64(bits + at) : load32(bits + at),
                                .operand_hash = hash_words(values),
                                .word = draft->line->first_word +
                                        (uint32_t)((size_t)(values.data + at - draft->words) / 4),
                                .operand = operand,
                                .component = (uint8_t)(at / size),
                                .is_double = is_double};
        add_feature(draft, KEY_LITERALS, AT_COMPONENT + (uint64_t)number.component, number.shown);
        /* A number that is not zero tells more of a line than a register does, so it has a second bit. */
        if (number.shown)
            add_feature(draft, KEY_LITERALS, AT_ANY_NUMBER, number.shown);
        draft->line->number_count +=
            VECTOR_PUSH(&draft->program->tokens.job->scratch, &draft->program->numbers, number);
    }
}

static view values_of(const ush_dxbc_operand *literal) {
    size_t size = (size_t)literal->value_count * 4;
    return (view){literal->data + (size_t)literal->word_count * 4 - size, size, 0};
}

static void add_operands(line_draft *draft, const dxbc_instruction *shown, const dxbc_instruction *original) {
    ush_dxbc_operands operands, original_operands;
    ush_dxbc_operand operand, original_operand;
    ush_dxbc_operands_begin(&operands, &shown->head);
    ush_dxbc_operands_begin(&original_operands, &original->head);
    for (uint32_t i = 0; ush_dxbc_next_operand(&operands, &operand); i++) {
        bool has_original = shown != original &&
                            ush_dxbc_next_operand(&original_operands, &original_operand) &&
                            original_operand.value_count == operand.value_count;
        if (operand.value_count)
            add_numbers(draft, values_of(&operand),
                        values_of(has_original ? &original_operand : &operand).data, i,
                        operand.type == USH_DXBC_OPERAND_IMMEDIATE64);
        else
            add_feature(draft, KEY_REGISTERS, AT_OPERAND + (uint64_t)i,
                        hash_bytes(0, operand.data, (size_t)operand.word_count * 4));
    }
}

static bool add_rows(listed_program *program, view words, view original) {
    line_draft draft;
    for (size_t at = CONSTANTS_HEADER_SIZE; at < words.size; at += ROW_SIZE) {
        view row = view_part(words, at, ROW_SIZE);
        if (!begin_line(program, row, view_part(original, at, ROW_SIZE), DXBC_OPCODE_COUNT, &draft))
            return false;
        add_numbers(&draft, row, original.data + at, 0, false);
    }
    return true;
}

/* `shown` is what the text of `original` assembles to. */
static bool add_instruction(listed_program *program, const dxbc_instruction *shown,
                            const dxbc_instruction *original) {
    const ush_dxbc_instruction *head = &shown->head;
    view words = dxbc_words(head), bits = dxbc_words(&original->head);
    line_draft draft;
    program->loses_bits |= !same_words(words, bits) || dxbc_is_hidden(head);
    if (has_rows(shown))
        return begin_line(program, view_part(words, 0, CONSTANTS_HEADER_SIZE),
                          view_part(bits, 0, CONSTANTS_HEADER_SIZE), head->opcode, &draft) &&
               add_rows(program, words, bits);
    if (!begin_line(program, words, bits, head->opcode, &draft))
        return false;
    draft.line->is_verbatim = false;
    draft.line->is_hidden = dxbc_is_hidden(head);
    add_operands(&draft, shown, original);
    if (shown->row && shown->row->form == DXBC_FORM_FLOAT)
        add_numbers(&draft, view_part(words, (size_t)head->first_trailing * 4, 4),
                    bits.data + (size_t)original->head.first_trailing * 4, 0, false);
    return !program->tokens.job->status;
}

/* ---- The edited program ---- */

bool ushi_dxbc_read_edited_lines(const assembler *self, listed_program *program) {
    ush_dxbc_walker walker = assembled_program(self);
    dxbc_instruction instruction;
    *program = (listed_program){.tokens.job = self->job};
    uint32_t spelling = 0;
    for (uint32_t i = 0; i < self->offsets.count && ushi_dxbc_next(&walker, &instruction); i++) {
        uint32_t line = program->lines.count, number = program->numbers.count,
                 offset = self->offsets.items[i];
        if (!add_instruction(program, &instruction, &instruction))
            return false;
        bool is_raw = after_name(self->source->data + offset, "raw") != NULL;
        program->lines.items[line].offset = offset;
        program->lines.items[line].is_verbatim |= is_raw;
        for (; !is_raw && number < program->numbers.count && spelling < self->may_be_rounded.count; number++)
            program->numbers.items[number].may_be_rounded = self->may_be_rounded.items[spelling++];
    }
    return ushi_dxbc_end(self->job, &walker);
}

/* ---- The original ---- */

/* Most instructions cannot lose bits, which saves listing and reassembling them. */
static bool may_lose_bits(const dxbc_instruction *instruction, bool has_ranges) {
    if (dxbc_is_hidden(&instruction->head) || !ushi_dxbc_can_spell(instruction, has_ranges))
        return false;
    if (instruction->has_rare_operand || instruction->row->form == DXBC_FORM_CUSTOM_DATA ||
        instruction->row->form == DXBC_FORM_FLOAT)
        return true;
    for (uint32_t i = 0; i < instruction->head.operand_count; i++)
        if (instruction->operands[i].value_count)
            return true;
    return !ushi_dxbc_spells_exactly(instruction, has_ranges);
}

/* False if the instruction's text is one that the assembler refuses. */
static bool reassemble(assembler *again, text *pool, const dxbc_instruction *original,
                       dxbc_instruction *shown) {
    dxbc_printer printer = {.out = pool, .has_ranges = dxbc_has_ranges(&again->profile)};
    pool->at = ushi_dxbc_put_instruction(&printer, pool->base, original);
    pool->at = text_reserve(pool);
    memset(pool->at, 0, SOURCE_PADDING);
    source_text source = {pool->base, pool->base, pool->at};
    again->source = &source;
    again->at = source.start;
    again->out.words.count = again->may_be_rounded.count = 0;
    bool is_read = !again->job->status && ushi_dxbc_assemble_instruction(again) && !again->job->status;
    again->source = NULL;
    if (again->job->status == USH_ERROR_MALFORMED)
        again->job->status = USH_OK;
    if (!is_read)
        return false;
    ush_dxbc_walker walker = walker_over(again, words_from(&again->out, 0));
    return ushi_dxbc_next(&walker, shown) && shown->head.opcode == original->head.opcode;
}

bool ushi_dxbc_read_original_lines(const assembler *self, ush_dxbc_walker original, listed_program *program) {
    ush_context_options options;
    ush_error error;
    job quiet;
    text pool;
    begin_quiet_job(&quiet, &options, self->job, &error);
    assembler again = {.job = &quiet, .out.job = &quiet, .profile = original, .mnemonics = self->mnemonics};
    dxbc_instruction instruction, shown;
    *program = (listed_program){.tokens.job = self->job};
    ushi_text_open_pool(&pool, &quiet.scratch, 0);
    while (!quiet.status && !self->job->status && ushi_dxbc_next(&original, &instruction)) {
        bool is_reassembled = may_lose_bits(&instruction, dxbc_has_ranges(&original)) &&
                              reassemble(&again, &pool, &instruction, &shown);
        add_instruction(program, is_reassembled ? &shown : &instruction, &instruction);
    }
    if (ushi_job_end(&quiet))
        return ushi_fail_as(self->job, &error);
    return ushi_dxbc_end(self->job, &original);
}
