/* The control-flow graph. Each subroutine is a function. */
#include "code/flow.h"
#include "d3d9/d3d9.h"
#include "d3d9/list/printer.h"
#include "d3d9/read/spelling.h"

static flow_kind flow_kind_of(const d3d9_instruction *inst) {
    static const uint8_t kinds[] = {[D3D9_OP_LABEL] = FLOW_FUNCTION,   [D3D9_OP_IF] = FLOW_IF,
                                    [D3D9_OP_IFC] = FLOW_IF,           [D3D9_OP_ELSE] = FLOW_ELSE,
                                    [D3D9_OP_ENDIF] = FLOW_END_IF,     [D3D9_OP_LOOP] = FLOW_COUNTED_LOOP,
                                    [D3D9_OP_REP] = FLOW_COUNTED_LOOP, [D3D9_OP_ENDLOOP] = FLOW_END_LOOP,
                                    [D3D9_OP_ENDREP] = FLOW_END_LOOP,  [D3D9_OP_BREAK] = FLOW_BREAK,
                                    [D3D9_OP_BREAKC] = FLOW_BREAK_IF,  [D3D9_OP_BREAKP] = FLOW_BREAK_IF,
                                    [D3D9_OP_RET] = FLOW_RETURN};
    return inst->name && inst->opcode < COUNT_OF(kinds) ? (flow_kind)kinds[inst->opcode] : FLOW_PLAIN;
}

static bool read_structure(flow_structure *flow, d3d9_walker walker) {
    for (d3d9_instruction inst; ushi_d3d9_next(&walker, &inst);)
        if (d3d9_is_code(&inst) &&
            !ushi_flow_add(flow, flow_kind_of(&inst), 0, walker.state.origin + inst.offset, inst.name))
            return false;
    return ushi_d3d9_end(flow->job, &walker) && ushi_flow_check_closed(flow);
}

static void begin_function(graph *out, const d3d9_printer *printer, const d3d9_instruction *first) {
    char *at = text_reserve(&out->label);
    if (first->opcode == D3D9_OP_LABEL && ushi_d3d9_can_spell(first, printer->profile))
        at = ushi_d3d9_put_register(printer, at, d3d9_operand(first, 0), USH_TOKEN_USE);
    else
        at = put_string(at, first->opcode == D3D9_OP_LABEL ? "label" : "main");
    out->label.at = at;
    ushi_graph_begin_function(out);
}

bool ushi_d3d9_graph(job *work, view bytes, graph *out) {
    d3d9_walker walker;
    flow_structure flow = {.job = work};
    if (!ushi_d3d9_begin(work, bytes, &walker) || !read_structure(&flow, walker))
        return false;
    d3d9_printer printer = {.out = &out->label, .profile = walker.state.profile};
    d3d9_instruction inst;
    for (uint32_t number = 0; !work->status && ushi_d3d9_next(&walker, &inst);) {
        if (!d3d9_is_code(&inst))
            continue;
        if (flow_starts_function(&flow, number))
            begin_function(out, &printer, &inst);
        char *at = ushi_flow_begin_line(&flow, out, number, (uint32_t)(bytes.origin + inst.offset));
        ushi_flow_end_line(&flow, out, number++, ushi_d3d9_put_instruction(&printer, at, &inst));
    }
    return !work->status;
}
