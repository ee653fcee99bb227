/* The listing of a whole program, as fxc prints it. A line's key is its offset in the file. */
#include "d3d9/d3d9.h"
#include "d3d9/list/printer.h"
#include "d3d9/read/operands.h"
#include "d3d9/read/spelling.h"

/* Direct3D allows no deeper nesting, and this bound keeps a listing's size linear in its input's. */
enum { MARGIN = 4, DEEPEST_INDENT = 30 };

typedef struct slot_counts {
    uint32_t all, texture;
} slot_counts;

/* These are fxc's counts, which differ in places from those in Microsoft's documentation. */
static uint32_t slots_of(const d3d9_instruction *inst, uint32_t profile) {
    enum { OP_EXP = 14, OP_LOG = 15, OP_FRC = 19 };
    if (inst->name && profile & D3D9_MODEL_1) {
        switch (inst->is_coissued ? D3D9_OP_PHASE : inst->opcode) {
        case D3D9_OP_PHASE: return 0;
        case OP_EXP:
        case OP_LOG: return 10;
        case OP_FRC: return 3;
        default: break;
        }
    }
    return (uint32_t)d3d9_operation_of(inst)->slots + inst->is_predicated;
}

static void count_slots(slot_counts *counts, const d3d9_instruction *inst, uint32_t profile) {
    uint32_t slots = slots_of(inst, profile);
    counts->all += slots;
    /* texldd's other slots are arithmetic ones. */
    if (d3d9_operation_of(inst)->flags & D3D9_TEXTURE && inst->opcode != D3D9_OP_TEXDEPTH)
        counts->texture += inst->opcode == D3D9_OP_TEXLDD ? 1 : MIN(slots, d3d9_operation_of(inst)->slots);
}

static void print_slots(text *out, slot_counts counts) {
    text_char(out, '\n');
    text_begin_token(out, USH_TOKEN_COMMENT, USH_NONE);
    ushi_text_format(out, "// approximately %u instruction slot%s used", counts.all,
                     counts.all == 1 ? "" : "s");
    if (counts.texture)
        ushi_text_format(out, " (%u texture, %u arithmetic)", counts.texture, counts.all - counts.texture);
    text_end_token(out);
    text_char(out, '\n');
}

/* The plus of a co-issued instruction stands in the margin. */
static char *put_margin(char *at, const d3d9_printer *printer, const d3d9_instruction *inst,
                        uint32_t *depth) {
    uint32_t flags = d3d9_operation_of(inst)->flags;
    *depth -= flags & D3D9_CLOSES && *depth;
    size_t width = MARGIN + 2 * (size_t)MIN(*depth, DEEPEST_INDENT);
    *depth += (flags & D3D9_OPENS) != 0;
    return put_spaces(at, width - (inst->is_coissued && ushi_d3d9_can_spell(inst, printer->profile) ? 2 : 0));
}

static void print_code(const d3d9_printer *printer, d3d9_walker *walker, d3d9_debug_printer *debug) {
    text *out = printer->out;
    slot_counts counts = {0};
    uint32_t depth = 0;
    out->at = PUT_LITERAL(ushi_d3d9_put_profile(put_spaces(text_reserve(out), MARGIN), walker), "\n");
    for (d3d9_instruction inst; !out->job->status && ushi_d3d9_next(walker, &inst);) {
        if (inst.opcode == USH_D3D9_COMMENT && !printer->shows_comments)
            continue;
        if (debug->first_writes)
            ushi_d3d9_print_line(out, debug, inst.offset);
        char *at = begin_code_line(out, text_reserve(out), (uint32_t)(printer->origin + inst.offset));
        out->at = ushi_d3d9_put_instruction(printer, put_margin(at, printer, &inst, &depth), &inst);
        if (debug->first_writes)
            ushi_d3d9_print_variables(out, debug);
        out->at = end_code_line(out, text_reserve(out));
        count_slots(&counts, &inst, printer->profile);
    }
    if (ushi_d3d9_end(out->job, walker))
        print_slots(out, counts);
}

static bool print_opening_comments(text *out, const d3d9_walker *walker, d3d9_debug_printer *debug) {
    d3d9_comments comments = ushi_d3d9_find_comments(*walker);
    return (!comments.preshader.data ||
            ushi_d3d9_print_preshader(out, comments.preshader, D3D9_FLOAT_DIGITS)) &&
           ushi_d3d9_print_constants(out, comments.constants) &&
           ushi_d3d9_open_debug_printer(out->job, comments.debug, debug);
}

bool ushi_d3d9_list(job *work, view bytes, uint32_t flags, text *out) {
    d3d9_walker walker;
    d3d9_debug_printer debug;
    if (!ushi_d3d9_begin(work, bytes, &walker))
        return false;
    bool is_exact = flags & USH_LIST_EXACT;
    d3d9_printer printer = {out, walker.state.profile, (uint32_t)bytes.origin, is_exact, is_exact, 0};
    if (print_opening_comments(out, &walker, &debug))
        print_code(&printer, &walker, &debug);
    return !work->status;
}

/* An instruction that decodes always lists, if only as numbers, so only the comments need to be printed. */
bool ushi_d3d9_check_comments(job *work, const d3d9_walker *walker) {
    text nowhere;
    d3d9_debug_printer debug;
    return ushi_text_open_discarding(&nowhere, work) && print_opening_comments(&nowhere, walker, &debug) &&
           !work->status;
}

/* A temporary's number matters in ps_1_x, and wherever an instruction reaches the next one too. */
static bool may_renumber_temporaries(d3d9_walker walker) {
    for (d3d9_instruction inst; ushi_d3d9_next(&walker, &inst);) {
        uint32_t last = inst.operand_count - 1U;
        if (inst.opcode != USH_D3D9_COMMENT &&
            (!ushi_d3d9_can_spell(&inst, walker.state.profile) ||
             (d3d9_register_span(&inst, last) > 1 &&
              d3d9_type(d3d9_operand(&inst, last)) == USH_D3D9_REGISTER_TEMP)))
            return false;
    }
    return !(walker.state.profile & D3D9_PS_1);
}

bool ushi_d3d9_list_comparably(job *work, view bytes, text *out, listing_rules *rules) {
    d3d9_walker walker;
    d3d9_debug_printer no_debug = {0};
    if (!ushi_d3d9_begin(work, bytes, &walker))
        return false;
    view preshader = ushi_d3d9_find_comments(walker).preshader;
    d3d9_printer printer = {out, walker.state.profile, .is_exact = true};
    if (may_renumber_temporaries(walker))
        printer.free_types = 1 << USH_D3D9_REGISTER_TEMP | 1 << USH_D3D9_REGISTER_LABEL;
    *rules = (listing_rules){.first_free_identity = UINT32_C(1) << 31};
    if (!preshader.data || ushi_d3d9_print_preshader(out, preshader, D3D9_DOUBLE_DIGITS))
        print_code(&printer, &walker, &no_debug);
    return !work->status;
}
