/* A function's blocks and instructions. */
#include "llvm/print/printer.h"

enum { PREDECESSORS_COLUMN = 50 };

#define PUT_TYPE_WORD(printer, at, word) PUT_TOKEN(at, (printer)->marks, USH_TOKEN_TYPE, word)

static char *put_block(llvm_printer *printer, char *at, uint32_t operand) {
    return text_span(printer->out, at, printer->blocks[USH_LLVM_OPERAND_INDEX(operand)]);
}

static NO_INLINE char *put_other_operand(llvm_printer *printer, char *at, uint32_t operand) {
    uint32_t index = USH_LLVM_OPERAND_INDEX(operand);
    if (USH_LLVM_OPERAND_KIND(operand) == USH_LLVM_OPERAND_LITERAL)
        return put_unsigned_token(at, printer->marks, index);
    if (USH_LLVM_OPERAND_KIND(operand) == USH_LLVM_OPERAND_BLOCK)
        return put_block(printer, PUT_LITERAL(PUT_TYPE_WORD(printer, at, "label"), " "), operand);
    return ushi_llvm_put_metadata(printer, PUT_LITERAL(PUT_TYPE_WORD(printer, at, "metadata"), " "), index);
}

FORCE_INLINE char *put_typed_operand(llvm_printer *printer, char *at, uint32_t operand) {
    return LIKELY(operand == USH_LLVM_OPERAND_INDEX(operand)) ? put_typed_value(printer, at, operand)
                                                              : put_other_operand(printer, at, operand);
}

/* Leaves ", " after the last one, as that is cheaper than a test for each. */
FORCE_INLINE char *put_operands_and_comma(llvm_printer *printer, char *at, const uint32_t *operands,
                                          uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        at = PUT_LITERAL(put_typed_operand(printer, text_renew(printer->out, at), operands[i]), ", ");
    return at;
}

static char *put_typed_operands(llvm_printer *printer, char *at, const uint32_t *operands, uint32_t count) {
    return put_operands_and_comma(printer, PUT_LITERAL(at, " "), operands, count) - (count ? 2 : 1);
}

/* After a space. Two operands of one type state it once. */
FORCE_INLINE char *put_pair(llvm_printer *printer, char *at, const uint32_t *operands) {
    const ush_llvm_value *values = printer->module->values.items;
    uint32_t left = operands[0], right = operands[1];
    at = PUT_LITERAL(put_typed_value(printer, PUT_LITERAL(at, " "), left), ", ");
    return LIKELY(values[left].type == values[right].type)
               ? put_value(printer, at, right)
               : ushi_llvm_put_long_value(printer, at, right, true);
}

FORCE_INLINE char *put_arithmetic(llvm_printer *printer, char *at, const ush_llvm_instruction *instruction) {
    uint32_t flags = instruction->flags;
    at = put_short_word(at, &ushi_llvm_opcodes[instruction->opcode]);
    /* Float and integer arithmetic come mixed, so the commonest flag costs no branch. */
    size_t is_fast = flags & USH_LLVM_FAST;
    at = PUT_LITERAL(at, " fast") - (1 - is_fast) * strlen(" fast");
    if (UNLIKELY(flags & (is_fast - 1)))
        at = ushi_llvm_put_flags(at, flags);
    return put_pair(printer, at, instruction->operands);
}

static NO_INLINE char *put_attributed_arguments(llvm_printer *printer, char *at,
                                                const ush_llvm_instruction *call) {
    for (uint32_t i = 0; i + 1 < call->operand_count; i++) {
        uint32_t operand = call->operands[i], index = USH_LLVM_OPERAND_INDEX(operand);
        at = operand == index ? put_type(printer, at, printer->module->values.items[index].type)
                              : PUT_TYPE_WORD(printer, at, "metadata");
        at = PUT_LITERAL(ushi_llvm_put_attributes(printer, at, call->attributes, i + 1), " ");
        at = operand == index ? put_value(printer, at, index) : ushi_llvm_put_metadata(printer, at, index);
        at = PUT_LITERAL(at, ", ");
    }
    return at;
}

FORCE_INLINE char *put_call(llvm_printer *printer, char *at, const ush_llvm_instruction *call) {
    uint32_t argument_count = call->operand_count - 1, callee = call->operands[argument_count];
    uint32_t signature = type_of(printer->module, callee)->element;
    bool has_attributes = call->attributes != USH_NONE;
    if (call->flags)
        at = put_string(at, call->flags & USH_LLVM_MUST_TAIL ? "musttail " : "tail ");
    at = PUT_LITERAL(at, "call");
    if (call->variant)
        at = ushi_llvm_put_convention(at, call->variant);
    if (has_attributes)
        at = ushi_llvm_put_attributes(printer, at, call->attributes, USH_LLVM_SLOT_RETURN);
    at = put_type(printer, PUT_LITERAL(at, " "),
                  printer->module->types.items[signature].is_variadic ? signature : call->type);
    at = PUT_LITERAL(put_value(printer, PUT_LITERAL(at, " "), callee), "(");
    at = has_attributes ? put_attributed_arguments(printer, at, call)
                        : put_operands_and_comma(printer, at, call->operands, argument_count);
    at = PUT_LITERAL(at - (argument_count ? 2 : 0), ")");
    return has_attributes ? ushi_llvm_put_attribute_number(printer, at, call->attributes) : at;
}

static char *put_phi(llvm_printer *printer, char *at, const ush_llvm_instruction *phi) {
    at = PUT_LITERAL(put_type(printer, PUT_LITERAL(at, "phi "), phi->type), " ");
    for (uint32_t i = 0; i < phi->operand_count; i += 2) {
        at = put_value(printer, PUT_LITERAL(at, "[ "), phi->operands[i]);
        at = PUT_LITERAL(put_block(printer, PUT_LITERAL(at, ", "), phi->operands[i + 1]), " ], ");
    }
    return at - (phi->operand_count ? 2 : 0);
}

static char *put_switch(llvm_printer *printer, char *at, const ush_llvm_instruction *instruction) {
    at = PUT_LITERAL(put_typed_operands(printer, at, instruction->operands, 2), " [");
    for (uint32_t i = 2; i < instruction->operand_count; i += 2)
        at = put_typed_operands(printer, PUT_LITERAL(at, "\n   "), instruction->operands + i, 2);
    return PUT_LITERAL(at, "\n  ]");
}

static char *put_alloca(llvm_printer *printer, char *at, const ush_llvm_instruction *instruction) {
    const llvm_module *module = printer->module;
    at = put_string(at, instruction->flags & USH_LLVM_IN_ALLOCA ? " inalloca " : " ");
    at = put_type(printer, at, module->types.items[instruction->type].element);
    const ush_llvm_value *count = integer_operand(module, instruction->operands[0]);
    if (count && count->as.bits == 1 && module->types.items[count->type].count == 32)
        return at;
    return put_typed_value(printer, PUT_LITERAL(at, ", "), instruction->operands[0]);
}

/* What follows the opcode and its modifiers. */
static char *put_operands(llvm_printer *printer, char *at, const ush_llvm_instruction *instruction) {
    const uint32_t *operands = instruction->operands;
    switch (instruction->opcode) {
    case USH_LLVM_RET:
        return instruction->operand_count ? put_typed_operands(printer, at, operands, 1)
                                          : PUT_TYPE_WORD(printer, PUT_LITERAL(at, " "), "void");
    case USH_LLVM_SWITCH: return put_switch(printer, at, instruction);
    case USH_LLVM_ALLOCA: return put_alloca(printer, at, instruction);
    case USH_LLVM_LOAD:
    case USH_LLVM_GETELEMENTPTR:
        at = PUT_LITERAL(
            put_type(printer, PUT_LITERAL(at, " "), type_of(printer->module, operands[0])->element), ",");
        break;
    case USH_LLVM_ICMP:
    case USH_LLVM_FCMP:
        return put_pair(printer, put_keyword(at, KEYWORDS_PREDICATE, instruction->variant), operands);
    case USH_LLVM_ATOMICRMW: at = put_keyword(at, KEYWORDS_RMW_OPERATION, instruction->variant); break;
    default: break;
    }
    at = put_typed_operands(printer, at, operands, instruction->operand_count);
    return is_cast(instruction->opcode) ? put_type(printer, PUT_LITERAL(at, " to "), instruction->type) : at;
}

static NO_INLINE char *put_other_instruction(llvm_printer *printer, char *at,
                                             const ush_llvm_instruction *instruction) {
    at = put_short_word(at, &ushi_llvm_opcodes[instruction->opcode]);
    if (instruction->ordering &&
        (instruction->opcode == USH_LLVM_LOAD || instruction->opcode == USH_LLVM_STORE))
        at = PUT_LITERAL(at, " atomic");
    if (instruction->flags)
        at = ushi_llvm_put_flags(at, instruction->flags);
    at = put_operands(printer, at, instruction);
    if (instruction->ordering) {
        if (instruction->flags & USH_LLVM_SINGLE_THREAD)
            at = PUT_LITERAL(at, " singlethread");
        at = put_keyword(at, KEYWORDS_ORDERING, instruction->ordering);
        at = put_keyword(at, KEYWORDS_ORDERING, instruction->failure_ordering);
    }
    return instruction->alignment
               ? put_unsigned_token(PUT_LITERAL(at, ", align "), printer->marks, instruction->alignment)
               : at;
}

FORCE_INLINE char *put_instruction(llvm_printer *printer, char *at, const ush_llvm_instruction *instruction) {
    ush_llvm_opcode opcode = instruction->opcode;
    if (is_binary(opcode))
        return put_arithmetic(printer, at, instruction);
    if (opcode == USH_LLVM_CALL)
        return put_call(printer, at, instruction);
    if (opcode == USH_LLVM_EXTRACTVALUE && instruction->operand_count == 2) {
        at = put_typed_value(printer, PUT_LITERAL(at, "extractvalue "), instruction->operands[0]);
        return put_unsigned_token(PUT_LITERAL(at, ", "), printer->marks,
                                  USH_LLVM_OPERAND_INDEX(instruction->operands[1]));
    }
    return opcode == USH_LLVM_PHI ? put_phi(printer, at, instruction)
                                  : put_other_instruction(printer, at, instruction);
}

static NO_INLINE char *put_attached(llvm_printer *printer, char *at,
                                    const ush_llvm_instruction *instruction) {
    if (instruction->location != USH_NONE)
        at = ushi_llvm_put_metadata(printer, PUT_LITERAL(at, ", !dbg "), instruction->location);
    return ushi_llvm_put_attachments(printer, at, instruction->attachments, instruction->attachment_count,
                                     ", ");
}

/* The mark is taken back if there is nothing to say. */
static NO_INLINE char *put_marked_comment(llvm_printer *printer, char *at,
                                          const ush_llvm_instruction *instruction) {
    text *out = printer->out;
    at = text_renew(out, at);
    uint64_t written = out->written;
    char *start = begin_token(at, printer->marks, USH_TOKEN_COMMENT);
    char *end = printer->commenter.comment(printer->module, out, start, instruction);
    return end == start && written == out->written ? at : end_token(end, printer->marks);
}

/* `is_bare` says that the listing has no marks, decimals or hook. */
FORCE_INLINE char *put_line(llvm_printer *printer, char *at, const ush_llvm_instruction *instruction,
                            bool is_bare) {
    text *out = printer->out;
    at = PUT_LITERAL(at, "  ");
    if (instruction->result != USH_NONE) {
        at = is_bare ? put_value(printer, at, instruction->result)
                     : put_value_definition(printer, at, instruction->result);
        at = PUT_LITERAL(at, " = ");
    }
    at = put_instruction(printer, at, instruction);
    if (instruction->location != USH_NONE || instruction->attachment_count)
        at = put_attached(printer, at, instruction);
    if ((instruction->opcode == USH_LLVM_CALL || instruction->location != USH_NONE) &&
        printer->commenter.comment)
        at = is_bare ? printer->commenter.comment(printer->module, out, text_renew(out, at), instruction)
                     : put_marked_comment(printer, at, instruction);
    if (is_bare)
        return PUT_LITERAL(at, "\n");
    if (UNLIKELY(printer->commenter.adds_decimals)) {
        out->at = at;
        ushi_llvm_print_decimals(printer, instruction->operands, instruction->operand_count);
        at = out->at;
    }
    return end_code_line(out, at);
}

static void print_label(llvm_printer *printer, uint32_t index, bool is_entry) {
    const ush_llvm_block *block = &printer->module->blocks.items[index];
    text *out = printer->out;
    /* A label is the block's name or number without its sigil. Where an unused block has none, its comment
     * stands on a line of its own. */
    text_marks marks = printer->marks;
    uint32_t identity = identity_in(OF_BLOCK, index);
    span name = without_marks(printer->blocks[index], marks), label = {name.data + 1, name.length - 1};
    size_t column = 0;
    char *at = text_reserve(out);
    if (block->name.length) {
        at = PUT_LITERAL(ushi_llvm_put_marked_definition(printer, PUT_LITERAL(at, "\n"), label, identity),
                         ":");
        column = label.length + 1;
    } else if (block->predecessor_count) {
        at = PUT_TOKEN(PUT_LITERAL(at, "\n"), marks, USH_TOKEN_COMMENT, "; <label>:");
        at = ushi_llvm_put_marked_definition(printer, at, label, identity);
        column = label.length + strlen("; <label>:");
    } else {
        at = put_unspelled_definition(at, marks, identity);
    }
    if (!is_entry) {
        at = put_spaces(at, column < PREDECESSORS_COLUMN ? PREDECESSORS_COLUMN - column : 1);
        at = block->predecessor_count ? PUT_TOKEN(at, marks, USH_TOKEN_COMMENT, "; preds = ")
                                      : PUT_TOKEN(at, marks, USH_TOKEN_COMMENT, "; No predecessors!");
        for (uint32_t i = 0; i < block->predecessor_count; i++)
            at = put_block(printer, i ? PUT_TOKEN(at, marks, USH_TOKEN_COMMENT, ", ") : at,
                           block->predecessors[i]);
    }
    out->at = PUT_LITERAL(at, "\n");
}

FORCE_INLINE void print_block_lines(llvm_printer *printer, const ush_llvm_block *block, bool is_bare) {
    const ush_llvm_instruction *instructions = printer->module->instructions.items + block->first_instruction;
    char *at = printer->out->at;
    for (uint32_t i = 0, count = block->instruction_count; i < count && !printer->job->status; i++) {
        at = text_renew(printer->out, at);
        if (!is_bare)
            at = begin_code_line(printer->out, at, block->first_instruction + i);
        at = put_line(printer, at, &instructions[i], is_bare);
    }
    printer->out->at = at;
}

static NO_INLINE void print_adorned_lines(llvm_printer *printer, const ush_llvm_block *block) {
    print_block_lines(printer, block, false);
}

void ushi_llvm_print_instructions(llvm_printer *printer, const ush_llvm_block *block) {
    if (printer->marks || printer->out->hook || printer->commenter.adds_decimals)
        print_adorned_lines(printer, block);
    else
        print_block_lines(printer, block, true);
}

void ushi_llvm_print_body(llvm_printer *printer, const ush_llvm_global *function) {
    for (uint32_t i = 0; i < function->block_count && !printer->job->status; i++) {
        print_label(printer, function->first_block + i, i == 0);
        ushi_llvm_print_instructions(printer, &printer->module->blocks.items[function->first_block + i]);
    }
}
