#include "spirv/list/print.h"

void ushi_spirv_warn_of_unknown(printer *state, uint64_t offset, const char *what, uint32_t value) {
    if (state->may_warn)
        ushi_warn(with_remedy(state->input->job, USH_REMEDY_LIST_RAW_IDS), offset,
                  "%s %u is not in this version's grammar; such things are listed as numbers, which "
                  "assemble back only if ids are numbers too",
                  what, value);
    state->may_warn = false;
}

static COLD void warn_of_operand(printer *state, instruction inst, const operand *unknown) {
    const char *what = unknown->group ? entry_name(find_value(GROUP_GROUP, unknown->group))
                       : unknown->kind == USH_SPIRV_OPERAND_EXTENDED ? "extended instruction"
                       : unknown->kind == USH_SPIRV_OPERAND_OPCODE   ? "opcode"
                                                                     : NULL;
    ushi_spirv_warn_of_unknown(state, file_offset(state->input, inst),
                               what ? what : "the number format of id",
                               what ? unknown->value : word_at(inst, 1));
}

/* ---- Operands ---- */

static uint32_t bytes_to_escape(uint32_t word) {
    return zero_bytes(word ^ '"' * UINT32_C(0x01010101)) | zero_bytes(word ^ '\\' * UINT32_C(0x01010101));
}

static NO_INLINE char *print_escaped(text *out, char *at, const char *bytes, size_t length) {
    size_t run = 0;
    out->at = at;
    for (size_t i = 0; i < length; i++) {
        while (i + 4 < length && !bytes_to_escape(load32(bytes + i)))
            i += 4;
        if (bytes[i] == '"' || bytes[i] == '\\') {
            ushi_text_foreign(out, bytes + run, i - run);
            text_char(out, '\\');
            run = i;
        }
    }
    ushi_text_foreign(out, bytes + run, length - run);
    return text_reserve(out);
}

/* Most strings are short and need no escapes, so their words are copied as they are checked. */
static char *print_string(text *out, char *at, instruction inst, const operand *string) {
    const uint8_t *words = word_address(inst, string->first);
    uint32_t needs_care = out->escape_controls || string->length > TEXT_RESERVE / 2;
    for (size_t i = 0; i < string->length && !needs_care; i += 4) {
        memcpy(at + i, words + i, 4);
        needs_care = bytes_to_escape(load32(words + i));
    }
    return needs_care ? print_escaped(out, at, (const char *)words, string->length) : at + string->length;
}

static char *print_mask(text *out, char *at, uint32_t group, uint32_t bits) {
    for (;;) {
        at = text_span(out, at, entry_span(find_value(group, bits & (0 - bits))));
        bits &= bits - 1;
        if (!bits)
            return at;
        *at++ = '|';
    }
}

static char *put_operation(char *at, const operand *found) {
    if (!found->entry || ushi_spirv_groups[found->entry->group].flags & LISTED_BY_NUMBER)
        return put_unsigned(at, found->value);
    span name = entry_span(found->entry);
    size_t skipped = found->kind == USH_SPIRV_OPERAND_OPCODE ? strlen("Op") : 0;
    return put_span(at, (span){name.data + skipped, name.length - skipped});
}

static char *print_operand(const printer *state, text *out, char *at, instruction inst, const operand *found,
                           text_marks marks) {
    switch (found->kind) {
    case USH_SPIRV_OPERAND_NUMBER:
        at = begin_token(at, marks, USH_TOKEN_NUMBER);
        at = found->number.format == USH_SPIRV_NUMBER_UNSIGNED && found->count == 1
                 ? put_unsigned(at, found->value)
                 : ushi_spirv_put_number(at, found->number, literal_at(inst, found->first, found->number));
        return end_token(at, marks);
    case USH_SPIRV_OPERAND_STRING:
        *at++ = '"';
        at = print_string(out, begin_token(at, marks, USH_TOKEN_STRING), inst, found);
        return PUT_LITERAL(end_token(at, marks), "\"");
    case USH_SPIRV_OPERAND_ENUM: return put_span(at, entry_span(found->entry));
    case USH_SPIRV_OPERAND_MASK: return print_mask(out, at, found->group, found->value);
    case USH_SPIRV_OPERAND_EXTENDED:
    case USH_SPIRV_OPERAND_OPCODE: return put_operation(begin_token(at, marks, USH_TOKEN_NUMBER), found);
    default:
        return put_id(begin_named_token(at, marks, USH_TOKEN_USE, found->value), state->names, found->value);
    }
}

/* After a `!` word spirv-as no longer follows the grammar, and takes only ids, strings and plain integers. */
static bool survives_immediate(const operand *found) {
    return found->kind == USH_SPIRV_OPERAND_ID || found->kind == USH_SPIRV_OPERAND_STRING ||
           (found->number.format == USH_SPIRV_NUMBER_UNSIGNED && found->count == 1);
}

static char *put_immediates(char *at, instruction inst, const operand *found) {
    for (uint32_t i = 0; i < found->count; i++)
        at = put_unsigned(i ? PUT_LITERAL(at, " !") : PUT_LITERAL(at, "!"), word_at(inst, found->first + i));
    return at;
}

bool ushi_spirv_print_operands(printer *state, text *out, instruction inst, const grammar_entry *entry,
                               uint32_t first, bool bare) {
    text_marks marks = out->marks;
    operand_cursor cursor;
    operand found;
    bool after_immediate = false;
    char *at = out->at;
    operands_begin(&cursor, state->tracker, inst, entry, first);
    while (next_operand(&cursor, &found)) {
        if (found.kind == USH_SPIRV_OPERAND_RESULT)
            continue;
        at = text_renew(out, at);
        *at = ' ';
        at += !bare;
        bare = false;
        if (UNLIKELY(found.is_unknown || (after_immediate && !survives_immediate(&found)))) {
            if (!after_immediate)
                warn_of_operand(state, inst, &found);
            after_immediate = true;
            at = put_immediates(at, inst, &found);
        } else {
            at = print_operand(state, out, at, inst, &found, marks);
        }
        at = end_token(at, marks);
    }
    out->at = at;
    return !cursor.problem || bad_instruction(state->input, inst, cursor.problem);
}

/* ---- Instructions ---- */

void ushi_spirv_print_raw(printer *state, text *out, instruction inst, const grammar_entry *entry) {
    if (entry)
        ushi_text_format(out, "%*s%s", (int)state->indent, "", entry_name(entry));
    else
        ushi_text_format(out, "%*sOpUnknown(%u, %u)", (int)state->indent, "", inst.opcode, inst.count);
    for (uint32_t i = 1; i < inst.count; i++)
        out->at = put_unsigned(PUT_LITERAL(text_reserve(out), " "), word_at(inst, i));
    if (entry || state->input->header.provisional)
        return;
    out->at = PUT_TOKEN(text_reserve(out), unless_colors(out->marks), USH_TOKEN_COMMENT,
                        "  ; note: ID bound may be incorrect after reassembly");
    ushi_spirv_warn_of_unknown(state, file_offset(state->input, inst), "opcode", inst.opcode);
}

static bool imports_unknown_set(instruction inst) {
    return inst.opcode == OP_EXT_INST_IMPORT && string_at(inst, 2) &&
           ushi_spirv_find_set(string_at(inst, 2)) == SET_UNKNOWN;
}

/* spirv-as refuses the name of a set that it does not know, but takes its words. */
static void print_unknown_import(printer *state, text *out, instruction inst) {
    ushi_spirv_warn_of_unknown(state, file_offset(state->input, inst), "the instruction set imported as id",
                               word_at(inst, 1));
    for (uint32_t i = 2; i < inst.count; i++)
        out->at = put_unsigned(PUT_LITERAL(text_reserve(out), " !"), word_at(inst, i));
    text_marks marks = unless_colors(out->marks);
    out->at = PUT_LITERAL(begin_token(text_reserve(out), marks, USH_TOKEN_COMMENT), "  ; \"");
    for (const char *c = string_at(inst, 2); *c; c++)
        text_char(out, (char)(*c >= ' ' && *c <= '~' ? *c : '?'));
    out->at = end_token(PUT_LITERAL(text_reserve(out), "\""), marks);
}

/* spirv-as refuses this in any form but OpUnknown. */
static bool has_unknown_encoding(instruction inst) {
    return inst.opcode == OP_TYPE_FLOAT && inst.count > 3 && !find_value(GROUP_FP_ENCODING, word_at(inst, 3));
}

/* What goes before the opcode. `id` is 0 if there is no result. */
static char *put_margin(char *at, const id_table *names, uint32_t indent, uint32_t id, text_marks marks) {
    /* spirv-dis colours the spaces too. */
    if (marks == MARKS_COLORS && id)
        at = put_color(at, USH_TOKEN_DEFINITION);
    memset(at, ' ', OPCODE_COLUMN + 1);
    if (!id)
        return at + indent;
    char number[NUMBER_ROOM];
    span name = *ID_FIND(names, span, id);
    if (UNLIKELY(!name.length))
        name = (span){number, (size_t)(put_id_number(number, id) - number)};
    size_t used = name.length + strlen(" = ");
    at += indent > used ? indent - used : 0;
    at = put_span(begin_named_token(at, unless_colors(marks), USH_TOKEN_DEFINITION, id), name);
    return PUT_LITERAL(end_token(at, marks), " = ");
}

bool ushi_spirv_print_instruction(printer *state, text *out, instruction inst, const grammar_entry *entry,
                                  size_t nesting) {
    if (has_unknown_encoding(inst)) {
        ushi_spirv_warn_of_unknown(state, file_offset(state->input, inst), "FPEncoding", word_at(inst, 3));
        entry = NULL;
    }
    if (!entry) {
        ushi_spirv_print_raw(state, out, inst, NULL);
        return true;
    }
    uint32_t id = entry->result_word ? word_or(inst, entry->result_word, 0) : 0;
    out->at = put_margin(text_reserve(out), state->names, state->indent, id, out->marks);
    ushi_text_spaces(out, nesting);
    out->at = put_span(text_reserve(out), entry_span(entry));
    if (!imports_unknown_set(inst))
        return ushi_spirv_print_operands(state, out, inst, entry, 1, false);
    print_unknown_import(state, out, inst);
    return true;
}

static void print_alone(job *work, const ush_spirv_tracker *tracker, const ush_spirv_instruction *given,
                        uint32_t flags, text *out) {
    static const id_table no_names;
    size_t size = (size_t)given->word_count * 4;
    instruction inst = {given->big_endian ? ushi_spirv_swap_words(&work->scratch, given->data, size)
                                          : given->data,
                        given->opcode, MAX(given->word_count, 1)};
    if (work->status)
        return;
    stream input = {
        work, {inst.words, size, given->offset}, {.provisional = given->provisional}, ush_spirv_opcode_name};
    printer state = {.input = &input, .tracker = tracker, .names = &no_names, .flags = flags};
    if (given->provisional)
        ushi_spirv_print_raw(&state, out, inst, find_value(GROUP_PROVISIONAL_OP, inst.opcode));
    else
        ushi_spirv_print_instruction(&state, out, inst, find_opcode(inst.opcode), 0);
    ushi_text_flush(out);
}

ush_status ush_spirv_print(ush_context *context, const ush_spirv_tracker *tracker,
                           const ush_spirv_instruction *given, const ush_list_options *options,
                           ush_writer writer, ush_error *error) {
    job work;
    ushi_job_begin(&work, context, error);
    ush_list_options ours;
    COPY_OPTIONS(ush_list_options, &ours, options, flags);
    text out;
    if (ushi_text_open(&out, &work, writer, ours.flags))
        print_alone(&work, tracker ? tracker : &ushi_spirv_no_tracker, given, ours.flags, &out);
    return ushi_job_end(&work);
}
