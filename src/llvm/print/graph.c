/* Each function's blocks and branches, for a control-flow graph. */
#include "llvm/print/printer.h"

static void add_edge(graph *out, uint32_t operand, edge_kind kind, uint64_t case_value) {
    ushi_graph_add_edge(out, USH_LLVM_OPERAND_INDEX(operand), kind, case_value);
}

static uint64_t signed_case(const llvm_module *module, uint32_t operand) {
    const ush_llvm_value *value = integer_operand(module, operand);
    return value ? (uint64_t)sign_extend(value->as.bits, (unsigned)MIN(type_of(module, operand)->count, 64))
                 : 0;
}

static void add_edges(graph *out, const llvm_module *module, const ush_llvm_instruction *last) {
    const uint32_t *operands = last->operands;
    if (last->opcode == USH_LLVM_BR && last->operand_count == 1) {
        add_edge(out, operands[0], EDGE_PLAIN, 0);
    } else if (last->opcode == USH_LLVM_BR) {
        add_edge(out, operands[1], EDGE_TRUE, 0);
        add_edge(out, operands[2], EDGE_FALSE, 0);
    } else if (last->opcode == USH_LLVM_SWITCH) {
        add_edge(out, operands[1], EDGE_DEFAULT, 0);
        for (uint32_t i = 2; i < last->operand_count; i += 2)
            add_edge(out, operands[i + 1], EDGE_SIGNED_CASE, signed_case(module, operands[i]));
    }
}

static void graph_function(llvm_printer *printer, const ush_llvm_global *function, graph *out) {
    const llvm_module *module = printer->module;
    text *label = printer->out;
    ushi_llvm_render_locals(printer, function);
    /* These are numbered before the body's metadata in the listing, so they are here too. */
    for (uint32_t i = 0; i < function->attachment_count; i++)
        ushi_llvm_number_node(printer, function->attachments[i].node);
    label->at = put_value(printer, text_reserve(label), function->value);
    ushi_graph_begin_function(out);
    for (uint32_t i = 0; i < function->block_count && !printer->job->status; i++) {
        uint32_t index = function->first_block + i;
        const ush_llvm_block *block = &module->blocks.items[index];
        label->at = PUT_LITERAL(text_span(label, text_reserve(label), printer->blocks[index]), "\n");
        ushi_llvm_print_instructions(printer, block);
        add_edges(out, module,
                  &module->instructions.items[block->first_instruction + block->instruction_count - 1]);
        ushi_graph_end_block(out, index);
    }
    ushi_graph_end_function(out);
}

bool ushi_llvm_graph(const llvm_module *module, graph *out, llvm_commenter commenter) {
    llvm_printer printer = {
        .job = out->out.job, .module = module, .out = &out->label, .commenter = commenter};
    if (!ushi_llvm_prepare_printer(&printer))
        return false;
    for (uint32_t i = 0; i < module->globals.count && !printer.job->status; i++)
        if (module->globals.items[i].block_count)
            graph_function(&printer, &module->globals.items[i], out);
    return !printer.job->status;
}
