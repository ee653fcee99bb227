/* The listing of a Shader Model 4 or 5 program, as fxc prints it. */
#include "dxbc/debug/comments.h"
#include "dxbc/dxbc.h"
#include "dxbc/list/printer.h"

/* Direct3D allows no deeper nesting, and this bound keeps a listing's size linear in its input's. */
enum { MAX_INDENT = 64 };

static char *put_resource_shape(char *at, text_marks marks, const ush_dxbc_instruction *head) {
    if (head->extensions & USH_DXBC_HAS_TEXEL_OFFSET) {
        for (unsigned i = 0; i < 3; i++) {
            *at++ = i ? ',' : '(';
            at =
                end_token(put_signed(begin_token(at, marks, USH_TOKEN_NUMBER), head->texel_offset[i]), marks);
        }
        *at++ = ')';
    }
    if (head->extensions & USH_DXBC_HAS_DIMENSION) {
        at = put_string(PUT_LITERAL(at, "("), ushi_dxbc_dimensions.names[head->dimension]);
        if (head->dimension == DXBC_DIMENSION_STRUCTURED)
            at = put_unsigned_token(PUT_LITERAL(at, ", stride="), marks, head->stride);
        *at++ = ')';
    }
    return head->extensions & USH_DXBC_HAS_RETURN_TYPES ? put_return_types(at, marks, head->return_types)
                                                        : at;
}

static char *put_suffixes(char *at, text_marks marks, const dxbc_instruction *instruction) {
    const dxbc_opcode *row = instruction->row;
    const ush_dxbc_instruction *head = &instruction->head;
    const dxbc_controls *controls = &ushi_dxbc_controls[row->controls];
    const char *field = controls->names ? controls->names->names[dxbc_control_field(instruction)] : "";
    uint32_t result = controls->has_result ? head->controls : 0, precise = result >> DXBC_PRECISE_SHIFT & 15;
    if (row->controls == DXBC_CONTROLS_TEST)
        at = put_string(at, field);
    at = put_flag_suffixes(at, controls->flags, head->controls);
    if (result & DXBC_SATURATE)
        at = PUT_LITERAL(at, "_sat");
    if (head->extensions & USH_DXBC_HAS_TEXEL_OFFSET)
        at = PUT_LITERAL(at, "_aoffimmi");
    if (head->extensions & USH_DXBC_HAS_DIMENSION)
        at = PUT_LITERAL(at, "_indexable");
    if (precise == 15)
        at = PUT_LITERAL(at, " [precise]");
    else if (precise)
        at = PUT_LITERAL(put_mask(PUT_LITERAL(at, " [precise("), precise), ")]");
    at = put_resource_shape(at, marks, head);
    return row->controls == DXBC_CONTROLS_TEST ? at : put_string(at, field);
}

static bool is_comparison(uint32_t opcode) {
    static const uint8_t comparisons[] = {DXBC_OP_EQ,  DXBC_OP_NE,  DXBC_OP_LT,  DXBC_OP_GE,  DXBC_OP_IEQ,
                                          DXBC_OP_INE, DXBC_OP_ILT, DXBC_OP_IGE, DXBC_OP_ULT, DXBC_OP_UGE};
    return memchr(comparisons, (int)opcode, sizeof comparisons);
}

/* Whether an operand is converted to the result's precision. Conditions and shift counts are not. */
static bool is_converted(const dxbc_instruction *instruction, uint32_t index) {
    if (instruction->operands[index].role != USH_DXBC_ROLE_SOURCE)
        return false;
    switch (instruction->head.opcode) {
    case DXBC_OP_MOVC: return index != 1;
    case DXBC_OP_ISHL:
    case DXBC_OP_ISHR:
    case DXBC_OP_USHR: return index != 2;
    default: break;
    }
    ush_dxbc_class group = instruction->head.instruction_class;
    return group == USH_DXBC_CLASS_MOVE || group == USH_DXBC_CLASS_FLOAT || group == USH_DXBC_CLASS_INTEGER ||
           group == USH_DXBC_CLASS_BITWISE;
}

/* Arithmetic with one result runs at that result's precision. A source with another precision shows the
 * conversion, as in {def32 as min16f}. */
static uint32_t working_precision(const dxbc_instruction *instruction, uint32_t index) {
    const ush_dxbc_operand *operands = instruction->operands;
    bool converts = is_converted(instruction, index) && !is_comparison(instruction->head.opcode) &&
                    operands[1].role != USH_DXBC_ROLE_DESTINATION;
    return operands[converts ? 0 : index].min_precision;
}

static char *put_operation(const dxbc_printer *printer, char *at, const dxbc_instruction *instruction) {
    const dxbc_opcode *row = instruction->row;
    uint32_t count = instruction->head.operand_count;
    at = put_opcode_name(at, row);
    if (instruction->head.controls || instruction->head.extensions || row->controls == DXBC_CONTROLS_TEST)
        at = put_suffixes(at, printer->marks, instruction);
    *at = ' ';
    at += row->controls != DXBC_CONTROLS_SYNC;
    if (!instruction->has_rare_operand)
        at = ushi_dxbc_put_operands_fast(printer, at, instruction);
    for (uint32_t i = 0; instruction->has_rare_operand && i < count; i++) {
        const ush_dxbc_operand *operand = &instruction->operands[i];
        if (printer->marks && instruction->head.opcode == DXBC_OP_LABEL &&
            operand->type == USH_DXBC_OPERAND_LABEL)
            at = ushi_dxbc_put_defined_operand(printer, at, operand,
                                               ushi_dxbc_operand_identity(printer->declared, operand));
        else
            at = ushi_dxbc_put_operand(printer, at, operand, working_precision(instruction, i));
        at = PUT_LITERAL(at, ", ");
    }
    at -= count ? 2 : 0;
    if (row->form != DXBC_FORM_INTERFACE_CALL)
        return at;
    return PUT_LITERAL(put_unsigned_token(PUT_LITERAL(at, "["), printer->marks,
                                          dxbc_word(instruction, instruction->head.first_operand - 1)),
                       "]");
}

static char *put_raw(text *out, char *at, const dxbc_instruction *instruction) {
    for (uint32_t i = 0; i < instruction->head.word_count; i++)
        at = ushi_put_hex(put_string(text_renew(out, at), i ? ", 0x" : "raw 0x"), dxbc_word(instruction, i),
                          8, LOWER_HEX);
    return at;
}

static char *put_indent(dxbc_printer *printer, char *at, uint32_t opcode) {
    bool is_else = opcode == DXBC_OP_ELSE;
    if (printer->depth &&
        (is_else || opcode == DXBC_OP_ENDIF || opcode == DXBC_OP_ENDLOOP || opcode == DXBC_OP_ENDSWITCH))
        printer->depth--;
    size_t width = (size_t)MIN(printer->depth, MAX_INDENT) * 2;
    memset(at, ' ', 16);
    for (size_t done = 16; done < width; done += 16)
        memset(at + done, ' ', 16);
    printer->depth += is_else || opcode == DXBC_OP_IF || opcode == DXBC_OP_LOOP || opcode == DXBC_OP_SWITCH;
    return at + width;
}

char *ushi_dxbc_put_instruction(const dxbc_printer *printer, char *at, const dxbc_instruction *instruction) {
    bool needs_no_names = instruction->row && instruction->row->controls == DXBC_CONTROLS_RESULT &&
                          !instruction->head.extensions && !instruction->has_rare_operand;
    if (!needs_no_names &&
        UNLIKELY(!instruction->row || !ushi_dxbc_can_spell(instruction, printer->has_ranges)))
        return put_raw(printer->out, at, instruction);
    if (UNLIKELY(printer->exact) && !ushi_dxbc_spells_exactly(instruction, printer->has_ranges))
        at = PUT_LITERAL(put_raw(printer->out, at, instruction), " // ");
    switch (instruction->head.instruction_class) {
    case USH_DXBC_CLASS_DECLARATION: return ushi_dxbc_put_declaration(printer, at, instruction);
    case USH_DXBC_CLASS_CUSTOM_DATA: return ushi_dxbc_put_custom_data(printer, at, instruction);
    default: return put_operation(printer, at, instruction);
    }
}

static bool print_program(job *work, ush_dxbc_walker *walker, uint32_t flags, text *out) {
    declared_registers declared = {.memory = &work->scratch};
    dxbc_printer printer = {out,
                            flags & USH_LIST_EXACT,
                            dxbc_has_ranges(walker),
                            0,
                            out->marks,
                            out->marks == MARKS_TOKENS ? &declared : NULL};
    const char *prefix = dxbc_kind_prefix(walker->kind);
    ushi_text_format(out, "%s_%u_%u\n", prefix ? prefix : "unknown", walker->model_major,
                     walker->model_minor);
    char *at = out->at;
    dxbc_instruction instruction;
    while (!work->status && ushi_dxbc_next(walker, &instruction)) {
        if (dxbc_is_hidden(&instruction.head) && !printer.exact)
            continue;
        at = begin_code_line(out, text_renew(out, at), (uint32_t)instruction.head.offset);
        at = put_indent(&printer, at, instruction.head.opcode);
        at = end_code_line(out, ushi_dxbc_put_instruction(&printer, at, &instruction));
    }
    out->at = at;
    return ushi_dxbc_end(work, walker);
}

bool ushi_dxbc_list_program(job *work, const container *box, uint32_t flags, text *out) {
    ush_dxbc_walker walker;
    if (!ushi_dxbc_begin(work, box, &walker) || !ushi_dxbc_print_header(out, box, &walker, flags))
        return false;
    struct debug_comments *debug = ushi_dxbc_begin_debug_comments(out, box, &walker);
    bool is_printed = print_program(work, &walker, flags, out);
    if (debug)
        ushi_dxbc_end_debug_comments(out, debug);
    return is_printed && ushi_dxbc_print_trailer(out, box);
}

/* An instruction that decodes always lists, if only as numbers, so only the comments need to be printed. */
bool ushi_dxbc_check_listing(job *work, const container *box) {
    ush_dxbc_walker walker;
    text nowhere;
    if (!ushi_text_open_discarding(&nowhere, work) || !ushi_dxbc_begin(work, box, &walker) ||
        !ushi_dxbc_print_header(&nowhere, box, &walker, 0))
        return false;
    struct debug_comments *debug = ushi_dxbc_begin_debug_comments(&nowhere, box, &walker);
    if (debug)
        ushi_dxbc_end_debug_comments(&nowhere, debug);
    for (dxbc_instruction instruction; ushi_dxbc_next(&walker, &instruction);)
        continue;
    return ushi_dxbc_end(work, &walker) && !work->status;
}

bool ushi_dxbc_list(job *work, view bytes, uint32_t flags, text *out) {
    container box;
    if (!ushi_container_open(work, bytes, &box))
        return false;
    return (ushi_dxbc_program(&box).data ? ushi_dxbc_list_program : ushi_dxbc_list_library)(work, &box, flags,
                                                                                            out);
}
