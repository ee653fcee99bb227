/* The control-flow graph. Each phase of a hull shader and each subroutine is a function. */
#include "code/flow.h"
#include "dxbc/dxbc.h"
#include "dxbc/list/printer.h"

static bool starts_phase_or_label(const ush_dxbc_instruction *head) {
    return head->instruction_class == USH_DXBC_CLASS_PHASE || head->opcode == DXBC_OP_LABEL;
}

static flow_kind flow_kind_of(const ush_dxbc_instruction *head) {
    static const uint8_t kinds[] = {[DXBC_OP_IF] = FLOW_IF,
                                    [DXBC_OP_ELSE] = FLOW_ELSE,
                                    [DXBC_OP_ENDIF] = FLOW_END_IF,
                                    [DXBC_OP_LOOP] = FLOW_LOOP,
                                    [DXBC_OP_ENDLOOP] = FLOW_END_LOOP,
                                    [DXBC_OP_SWITCH] = FLOW_SWITCH,
                                    [DXBC_OP_CASE] = FLOW_CASE,
                                    [DXBC_OP_DEFAULT] = FLOW_DEFAULT,
                                    [DXBC_OP_ENDSWITCH] = FLOW_END_SWITCH,
                                    [DXBC_OP_BREAK] = FLOW_BREAK,
                                    [DXBC_OP_BREAKC] = FLOW_BREAK_IF,
                                    [DXBC_OP_CONTINUE] = FLOW_CONTINUE,
                                    [DXBC_OP_CONTINUEC] = FLOW_CONTINUE_IF,
                                    [DXBC_OP_RET] = FLOW_RETURN,
                                    [DXBC_OP_RETC] = FLOW_RETURN_IF,
                                    [DXBC_OP_ABORT] = FLOW_RETURN};
    if (starts_phase_or_label(head))
        return FLOW_FUNCTION;
    return head->opcode < COUNT_OF(kinds) ? (flow_kind)kinds[head->opcode] : FLOW_PLAIN;
}

static bool read_structure(flow_structure *flow, ush_dxbc_walker walker) {
    dxbc_instruction instruction;
    while (ushi_dxbc_next(&walker, &instruction)) {
        const ush_dxbc_instruction *head = &instruction.head;
        bool has_value = head->opcode == DXBC_OP_CASE && instruction.operands[0].value_count;
        if (dxbc_is_code(head) &&
            !ushi_flow_add(flow, flow_kind_of(head), has_value ? instruction.operands[0].values[0] : 0,
                           head->offset, head->name))
            return false;
    }
    return ushi_dxbc_end(flow->job, &walker) && ushi_flow_check_closed(flow);
}

static void begin_function(graph *out, const dxbc_printer *printer, const dxbc_instruction *first) {
    char *at = text_reserve(&out->label);
    if (first->head.opcode == DXBC_OP_LABEL && ushi_dxbc_can_spell(first, printer->has_ranges))
        at = ushi_dxbc_put_operand(printer, at, &first->operands[0], 0);
    else
        at = put_string(at, starts_phase_or_label(&first->head) ? first->head.name : "main");
    out->label.at = at;
    ushi_graph_begin_function(out);
}

bool ushi_dxbc_graph(job *work, view bytes, graph *out) {
    container box;
    ush_dxbc_walker walker;
    flow_structure flow = {.job = work};
    if (!ushi_container_open(work, bytes, &box) || !ushi_dxbc_begin(work, &box, &walker) ||
        !read_structure(&flow, walker))
        return false;
    dxbc_printer printer = {.out = &out->label, .has_ranges = dxbc_has_ranges(&walker)};
    dxbc_instruction instruction;
    for (uint32_t number = 0;
         number < flow.nodes.count && !work->status && ushi_dxbc_next(&walker, &instruction);) {
        if (!dxbc_is_code(&instruction.head))
            continue;
        if (flow_starts_function(&flow, number))
            begin_function(out, &printer, &instruction);
        char *at = ushi_flow_begin_line(&flow, out, number, (uint32_t)instruction.head.offset);
        ushi_flow_end_line(&flow, out, number++, ushi_dxbc_put_instruction(&printer, at, &instruction));
    }
    return !work->status;
}
