#include "spirv/print.h"

#define COLOR_RED "\x1b[31m"
#define COLOR_GREEN "\x1b[32m"
#define COLOR_YELLOW "\x1b[33m"
#define COLOR_BLUE "\x1b[34m"

#define PUT_COLOR(at, is_colored, color) (UNLIKELY(is_colored) ? PUT_LITERAL(at, color) : (at))

void ushi_spirv_warn_of_unknown(printer *state, uint64_t offset, const char *what, uint32_t value) {
    if (state->may_warn)
        ushi_warn(state->input->job, offset,
                  "%s %u is not in this version's grammar; such things are listed as numbers, which "
                  "assemble back from a listing made with --raw-id",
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

static bool needs_care(uint8_t c) {
    return c == '"' || c == '\\';
}

static bool any_needs_care(uint64_t bytes) {
    const uint64_t ones = UINT64_C(0x0101010101010101);
    uint64_t quotes = bytes ^ ones * '"', backslashes = bytes ^ ones * '\\';
    return (((quotes - ones) & ~quotes) | ((backslashes - ones) & ~backslashes)) & ones << 7;
}

static char *print_string(text *out, char *at, const uint8_t *bytes, size_t length, bool is_colored) {
    *at++ = '"';
    out->at = PUT_COLOR(at, is_colored, COLOR_GREEN);
    size_t run = 0;
    for (size_t i = 0; i < length; i++) {
        while (i + 8 < length && !any_needs_care(load64(bytes + i)))
            i += 8;
        if (needs_care(bytes[i])) {
            ushi_text_foreign(out, (const char *)bytes + run, i - run);
            text_char(out, '\\');
            run = i;
        }
    }
    ushi_text_foreign(out, (const char *)bytes + run, length - run);
    at = text_reserve(out);
    return PUT_LITERAL(PUT_COLOR(at, is_colored, COLOR_RESET), "\"");
}

static char *print_mask(text *out, char *at, uint32_t group, uint32_t bits) {
    if (!bits) {
        const grammar_entry *none = find_value(group, 0);
        return none ? put_span(at, entry_span(none)) : at;
    }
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

FORCE_INLINE char *print_operand(const printer *state, text *out, char *at, instruction inst,
                                 const operand *found, bool is_colored) {
    switch (found->kind) {
    case USH_SPIRV_OPERAND_NUMBER:
        at = PUT_COLOR(at, is_colored, COLOR_RED);
        at = found->number.format == USH_SPIRV_NUMBER_UNSIGNED && found->count == 1
                 ? put_unsigned(at, found->value)
                 : ushi_spirv_put_number(at, found->number, literal_at(inst, found->first, found->number));
        return PUT_COLOR(at, is_colored, COLOR_RESET);
    case USH_SPIRV_OPERAND_STRING:
        return print_string(out, at, word_address(inst, found->first), found->length, is_colored);
    case USH_SPIRV_OPERAND_ENUM: return put_span(at, entry_span(found->entry));
    case USH_SPIRV_OPERAND_MASK: return print_mask(out, at, found->group, found->value);
    case USH_SPIRV_OPERAND_EXTENDED:
    case USH_SPIRV_OPERAND_OPCODE: return put_operation(PUT_COLOR(at, is_colored, COLOR_RED), found);
    default: return put_id(PUT_COLOR(at, is_colored, COLOR_YELLOW), state->names, found->value);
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

FORCE_INLINE bool print_operands(printer *state, text *out, instruction inst, const grammar_entry *entry,
                                 uint32_t first, bool bare, bool is_colored) {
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
            at = print_operand(state, out, at, inst, &found, is_colored);
        }
        at = PUT_COLOR(at, is_colored, COLOR_RESET);
    }
    out->at = at;
    return !cursor.problem || bad_instruction(state->input, inst, cursor.problem);
}

bool ushi_spirv_print_operands(printer *state, text *out, instruction inst, const grammar_entry *entry,
                               uint32_t first, bool bare) {
    return print_operands(state, out, inst, entry, first, bare, state->flags & USH_LIST_COLOR);
}

/* ---- Instructions ---- */

static void print_unknown_opening(const printer *state, text *out, instruction inst) {
    ushi_text_format(out, "%*sOpUnknown(%u, %u)", (int)state->indent, "", inst.opcode, inst.count);
}

void ushi_spirv_print_raw(printer *state, text *out, instruction inst, const grammar_entry *entry) {
    if (entry)
        ushi_text_format(out, "%*s%s", (int)state->indent, "", entry_name(entry));
    else
        print_unknown_opening(state, out, inst);
    for (uint32_t i = 1; i < inst.count; i++)
        out->at = put_unsigned(PUT_LITERAL(text_reserve(out), " "), word_at(inst, i));
    if (entry || state->input->header.provisional)
        return;
    TEXT_LITERAL(out, "  ; note: ID bound may be incorrect after reassembly");
    ushi_spirv_warn_of_unknown(state, file_offset(state->input, inst), "opcode", inst.opcode);
}

static bool imports_unknown_set(instruction inst) {
    return inst.opcode == OP_EXT_INST_IMPORT && string_at(inst, 2) &&
           ushi_spirv_find_set(string_at(inst, 2)) == SET_UNKNOWN;
}

/* spirv-as refuses the import of a set that it does not know, but takes it in this form. */
static bool print_unknown_import(printer *state, text *out, instruction inst, const grammar_entry *entry) {
    ushi_spirv_warn_of_unknown(state, file_offset(state->input, inst), "the instruction set imported as id",
                               word_at(inst, 1));
    print_unknown_opening(state, out, inst);
    out->at = put_id(PUT_LITERAL(text_reserve(out), " "), state->names, word_at(inst, 1));
    return ushi_spirv_print_operands(state, out, inst, entry, 2, false);
}

/* What goes before the opcode. `id` is 0 if there is no result. */
FORCE_INLINE char *put_margin(char *at, const id_table *names, uint32_t indent, uint32_t id,
                              bool is_colored) {
    at = PUT_COLOR(at, is_colored && id, COLOR_BLUE);
    memset(at, ' ', OPCODE_COLUMN + 1);
    if (!id)
        return at + indent;
    char number[NUMBER_ROOM];
    span name = *ID_FIND(names, span, id);
    if (UNLIKELY(!name.length))
        name = (span){number, (size_t)(put_id_number(number, id) - number)};
    size_t used = name.length + strlen(" = ");
    at = put_span(at + (indent > used ? indent - used : 0), name);
    return PUT_LITERAL(PUT_COLOR(at, is_colored, COLOR_RESET), " = ");
}

bool ushi_spirv_print_instruction(printer *state, text *out, instruction inst, const grammar_entry *entry,
                                  size_t nesting) {
    if (!entry) {
        ushi_spirv_print_raw(state, out, inst, NULL);
        return true;
    }
    if (imports_unknown_set(inst))
        return print_unknown_import(state, out, inst, entry);
    uint32_t id = entry->result_word ? word_or(inst, entry->result_word, 0) : 0;
    out->at = put_margin(text_reserve(out), state->names, state->indent, id, state->flags & USH_LIST_COLOR);
    ushi_text_spaces(out, nesting);
    out->at = put_span(text_reserve(out), entry_span(entry));
    return ushi_spirv_print_operands(state, out, inst, entry, 1, false);
}

static NO_INLINE bool print_plain_operands(printer *state, text *out, instruction inst,
                                           const grammar_entry *entry, uint32_t first) {
    return print_operands(state, out, inst, entry, first, false, false);
}

/* Most instructions are only ids, and most others start with some. The tracker has checked that each has its
 * least count of words, so those ids need no cursor. */
FORCE_INLINE char *print_plain_line(printer *state, const id_table *names, text *out, char *at,
                                    instruction inst, const grammar_entry *entry) {
    uint32_t result_word = entry->result_word;
    at = put_margin(text_renew(out, at), names, state->indent, result_word ? word_at(inst, result_word) : 0,
                    false);
    at = put_span(at, entry_span(entry));
    uint32_t next = result_word + 1, ids_end = MIN(inst.count, entry->ids_end);
    bool any_zero = false;
    if (result_word == 2) {
        any_zero = !word_at(inst, 1);
        at = put_id(PUT_LITERAL(at, " "), names, word_at(inst, 1));
    }
    for (; next < ids_end; next++) {
        uint32_t id = word_at(inst, next);
        any_zero |= !id;
        at = put_id(PUT_LITERAL(text_renew(out, at), " "), names, id);
    }
    if (UNLIKELY(any_zero))
        bad_instruction(state->input, inst, "has an id of 0");
    if (next == inst.count)
        return at;
    out->at = at;
    print_plain_operands(state, out, inst, entry, next);
    return out->at;
}

bool ushi_spirv_print_plainly(printer *state, text *out) {
    const stream input = *state->input;
    char *at = out->at;
    for (instruction inst = before_first(&input); !input.job->status && next_instruction(&input, &inst);) {
        const grammar_entry *entry = find_opcode(inst.opcode);
        if (LIKELY(entry && inst.opcode != OP_EXT_INST_IMPORT)) {
            at = print_plain_line(state, state->names, out, at, inst, entry);
        } else {
            out->at = at;
            ushi_spirv_print_instruction(state, out, inst, entry, 0);
            at = text_reserve(out);
        }
        *at++ = '\n';
    }
    out->at = at;
    return !input.job->status;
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
    stream input = {work, {inst.words, size, given->offset}, {.provisional = given->provisional}};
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
