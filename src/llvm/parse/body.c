/* A function's blocks. LLVM wants unnamed values numbered in order; here a number is only a name, so that
 * adding or removing a line does not mean renumbering all that follow. */
#include "llvm/parse/parser.h"

token ushi_llvm_implied_name(llvm_parser *parser, const char *at) {
    return (token){TOKEN_LOCAL, parser->next_number, at, at, NO_STRING};
}

uint32_t ushi_llvm_parse_block_name(llvm_parser *parser) {
    const token *name = &parser->lexer.token;
    if (!sees(parser, TOKEN_LOCAL))
        return ushi_llvm_expected(parser, "a block, such as %name");
    symbol *label = ushi_llvm_symbol(parser, &parser->locals, name);
    if (!label)
        return 0;
    if (!label->is_block && label->index != USH_NONE)
        return PARSE_ERROR(parser, name->at, "%.*s is a value, not a block", SPELLING(name));
    label->is_block = true;
    advance(parser);
    return make_operand(USH_LLVM_OPERAND_BLOCK, (uint32_t)(label - parser->locals.symbols.items));
}

static bool awaits_block(const llvm_parser *parser, uint32_t number) {
    const symbol *label = number == USH_NONE ? NULL : ushi_llvm_find_numbered(&parser->locals, number);
    return label && label->is_block && !label->is_defined;
}

/* After an edit, a block's `; <label>:N` comment still has the number that branches use. But if the values
 * were renumbered by hand, as LLVM requires, the branches use the next number instead. */
static token name_of_block(llvm_parser *parser) {
    token name = parser->lexer.token;
    uint32_t commented = parser->lexer.commented_label;
    if (accept(parser, TOKEN_LABEL))
        return name;
    name = ushi_llvm_implied_name(parser, name.at);
    const symbol *taken = commented == USH_NONE ? NULL : ushi_llvm_find_numbered(&parser->locals, commented);
    if (awaits_block(parser, commented) ||
        (commented != USH_NONE && !taken && !awaits_block(parser, name.number)))
        name.number = commented;
    return name;
}

static bool begin_block(llvm_parser *parser) {
    llvm_module *module = parser->module;
    token name = name_of_block(parser);
    symbol *label = ushi_llvm_define(parser, &parser->locals, &name);
    if (!label)
        return false;
    if (label->index != USH_NONE)
        return PARSE_ERROR(parser, label->at, "%.*s is a block, not a value", SPELLING(label));
    label->is_block = true;
    label->index = module->blocks.count;
    if (name.number != USH_NONE)
        parser->next_number = name.number + 1;
    ush_llvm_block block = {.name = ushi_llvm_keep_name(parser, &name),
                            .first_instruction = module->instructions.count};
    return VECTOR_PUSH(parser->memory, &module->blocks, block);
}

/* Parses everything about an instruction but its result. */
static void fill_instruction(llvm_parser *parser, ush_llvm_instruction *instruction) {
    uint32_t base = parser->stack.count;
    *instruction = blank_instruction(NULL);
    if (!parser->lexer.uses_fast_paths || !ushi_llvm_parse_instruction_fast(parser, instruction)) {
        if (accept(parser, TOKEN_LOCAL))
            expect(parser, '=');
        ushi_llvm_parse_instruction(parser, instruction);
    }
    instruction->operands = ushi_llvm_pop_list(parser, base, &instruction->operand_count);
    if (sees(parser, ','))
        ushi_llvm_parse_attachments(parser, &instruction->attachments, &instruction->attachment_count,
                                    &instruction->location);
}

/* False once the block has ended. */
static bool parse_line(llvm_parser *parser) {
    llvm_module *module = parser->module;
    if (sees(parser, '}') || sees(parser, TOKEN_LABEL))
        return ushi_llvm_expected(parser, "the block to end with ret, br, switch or unreachable");
    token name = parser->lexer.token;
    bool is_named = name.kind == TOKEN_LOCAL;
    if (!VECTOR_RESERVE(parser->memory, &module->instructions, 1) ||
        !VECTOR_PUSH(parser->memory, &module->instruction_places,
                     (uint32_t)(name.at - parser->lexer.source->data)))
        return false;
    ush_llvm_instruction *instruction = &module->instructions.items[module->instructions.count];
    fill_instruction(parser, instruction);
    if (parser->job->status)
        return false;
    if (is_named && instruction->type == VOID_TYPE)
        return PARSE_ERROR(parser, name.at, "%.*s names an instruction that has no result", SPELLING(&name));
    /* A result with no name is never used, so it need not take a number that the text uses later. */
    if (is_named) {
        instruction->result = ushi_llvm_define_value(parser, &name, USH_LLVM_VALUE_INSTRUCTION,
                                                     instruction->type, module->instructions.count);
    } else if (instruction->type != VOID_TYPE) {
        instruction->result = ushi_llvm_new_value(parser, USH_LLVM_VALUE_INSTRUCTION, instruction->type);
        module->values.items[instruction->result].index = module->instructions.count;
        parser->next_number++;
    }
    module->instructions.count++;
    return !is_terminator(instruction->opcode);
}

static void resolve_blocks(llvm_parser *parser) {
    const llvm_module *module = parser->module;
    for (uint32_t i = parser->function->first_instruction; i < module->instructions.count; i++) {
        const ush_llvm_instruction *instruction = &module->instructions.items[i];
        if (!is_terminator(instruction->opcode) && instruction->opcode != USH_LLVM_PHI)
            continue;
        uint32_t *operands = (uint32_t *)instruction->operands;
        for (uint32_t at = 0; at < instruction->operand_count; at++)
            if (USH_LLVM_OPERAND_KIND(operands[at]) == USH_LLVM_OPERAND_BLOCK)
                operands[at] =
                    make_operand(USH_LLVM_OPERAND_BLOCK,
                                 parser->locals.symbols.items[USH_LLVM_OPERAND_INDEX(operands[at])].index);
    }
}

void ushi_llvm_parse_body(llvm_parser *parser) {
    llvm_module *module = parser->module;
    ush_llvm_global *function = parser->function;
    function->first_block = module->blocks.count;
    function->first_instruction = module->instructions.count;
    expect(parser, '{');
    do {
        if (sees(parser, TOKEN_END) || sees_word(parser, "define") || sees_word(parser, "declare"))
            ushi_llvm_expected(parser, "'}' to end the function");
        if (!begin_block(parser))
            return;
        while (parse_line(parser))
            ;
        ush_llvm_block *block = &module->blocks.items[module->blocks.count - 1];
        block->instruction_count = module->instructions.count - block->first_instruction;
    } while (!parser->job->status && !accept(parser, '}'));
    function->block_count = module->blocks.count - function->first_block;
    function->instruction_count = module->instructions.count - function->first_instruction;
    if (!parser->job->status && ushi_llvm_check_defined(parser, &parser->locals))
        resolve_blocks(parser);
}
