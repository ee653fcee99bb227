/* The listing of a whole module: one pass to learn types and names, and one to print. */
#include "spirv/list/print.h"
#include "spirv/spirv.h"

/* The fast path does none of these. */
enum {
    ANNOTATING_FLAGS = USH_LIST_COMMENT | USH_LIST_OFFSETS | USH_LIST_NESTED_INDENT |
                       USH_LIST_REORDER_BLOCKS | USH_LIST_HANDLE_UNKNOWN_OPCODES
};

static void print_header(const ush_spirv_header *header, text *out) {
    text_marks marks = unless_colors(out->marks);
    char *at = PUT_LITERAL(begin_token(text_reserve(out), marks, USH_TOKEN_COMMENT), "; SPIR-V\n; Version: ");
    if (header->provisional)
        at = PUT_LITERAL(at, "99 (provisional)");
    else
        at = put_unsigned(PUT_LITERAL(put_unsigned(at, header->major), "."), header->minor);
    at = PUT_LITERAL(at, "\n; Generator: ");
    if (header->vendor)
        at = put_string(at, header->vendor);
    else
        at = PUT_LITERAL(put_unsigned(PUT_LITERAL(at, "Unknown("), header->generator), ")");
    if (header->tool)
        at = put_string(PUT_LITERAL(at, " "), header->tool);
    at = put_unsigned(PUT_LITERAL(at, "; "), header->generator_version);
    at = put_unsigned(PUT_LITERAL(at, "\n; Bound: "), header->id_bound);
    at = put_unsigned(PUT_LITERAL(at, "\n; Schema: "), header->schema);
    out->at = PUT_LITERAL(end_token(at, marks), "\n");
}

static bool print_provisional(printer *state, text *out) {
    const stream *input = state->input;
    for (instruction inst = before_first(input); !input->job->status && next_instruction(input, &inst);) {
        ushi_spirv_print_raw(state, out, inst, find_value(GROUP_PROVISIONAL_OP, inst.opcode));
        if (state->flags & USH_LIST_OFFSETS)
            ushi_text_format(out, "  ; 0x%08x", (unsigned)stream_offset(input, inst));
        text_char(out, '\n');
    }
    return !input->job->status;
}

bool ushi_spirv_list(job *work, view bytes, uint32_t flags, text *out) {
    stream input;
    survey found = {0};
    if (!ushi_spirv_stream_open(&input, work, bytes, &work->scratch) ||
        !(input.header.provisional ? ushi_spirv_verify_provisional(&input)
                                   : ushi_spirv_survey(&input, flags, &found)))
        return false;

    ushi_spirv_name_generator(&input.header);
    printer state = {.input = &input,
                     .tracker = &found.tracker,
                     .names = &found.names.spans,
                     .flags = flags,
                     .indent = flags & USH_LIST_NO_INDENT ? 0 : OPCODE_COLUMN,
                     .may_warn = !(flags & USH_LIST_HANDLE_UNKNOWN_OPCODES)};
    if (!(flags & USH_LIST_NO_HEADER))
        print_header(&input.header, out);
    if (input.header.provisional)
        return print_provisional(&state, out);
    if (input.header.minor > NEWEST_MINOR_VERSION)
        ushi_spirv_warn_of_unknown(&state, bytes.origin + 4, "minor version", input.header.minor);
    bool is_general = flags & ANNOTATING_FLAGS || out->marks == MARKS_TOKENS || work->options->portable_only;
    instruction_run all = {before_first(&input), input.bytes.data + input.bytes.size};
    return is_general ? ushi_spirv_print_annotated(&state, out) : ushi_spirv_print_fast(&state, out, all);
}
