/* The listing that a diff of code compares: the stripped module, with its ids still shown by their names. */
#include "spirv/read/operands.h"
#include "spirv/spirv.h"

typedef struct module_outline {
    uint32_t entry_point_count;
    bool has_unknown_words;
} module_outline;

/* The first that starts a line's opcode holds for it. */
static const struct {
    const char *start;
    uint32_t flags;
} spirv_line_kinds[] = {
    {"OpName ", LINE_IS_IGNORED},
    {"OpMemberName ", LINE_IS_IGNORED},
    {"= OpFunction ", LINE_OPENS_BODY},
    {"OpFunctionEnd", LINE_CLOSES_BODY},
    {"OpEntryPoint ", LINE_HAS_A_NAME},
    {"= OpTypeStruct", LINE_IS_OPTIONAL},
    {"= OpType", LINE_IS_OPTIONAL | LINE_IS_A_VALUE},
    {"= OpConstant", LINE_IS_OPTIONAL | LINE_IS_A_VALUE},
    {"= OpUndef ", LINE_IS_OPTIONAL | LINE_IS_A_VALUE},
    {"= OpExtInstImport ", LINE_IS_OPTIONAL | LINE_IS_A_VALUE},
};

static void describe_spirv_line(const void *state, line_facts *line) {
    const module_outline *outline = state;
    for (size_t i = 0; i < COUNT_OF(spirv_line_kinds) && !line->flags; i++)
        if (starts_with(line->text.data, spirv_line_kinds[i].start))
            line->flags = spirv_line_kinds[i].flags;
    /* Among several entry points, the name says which code runs. */
    if (outline->entry_point_count > 1)
        line->flags &= ~(uint32_t)LINE_HAS_A_NAME;
    /* A word whose meaning is not known may be an id, so then each id counts, and any may be in use. */
    if (outline->has_unknown_words) {
        line->flags &= ~(uint32_t)LINE_IS_OPTIONAL;
        line->name_that_counts = line->name.length;
    }
}

static bool holds_unknown_words(const ush_spirv_tracker *tracker, instruction inst) {
    const grammar_entry *entry = find_opcode(inst.opcode);
    operand_cursor cursor;
    operand found;
    operands_begin(&cursor, tracker, inst, entry, 1);
    while (next_operand(&cursor, &found))
        if (found.kind == USH_SPIRV_OPERAND_RAW)
            return true;
    return !entry;
}

bool ushi_spirv_list_comparably(job *work, view bytes, text *out, listing_rules *rules) {
    module_outline *outline = ARENA_ZEROED(&work->scratch, module_outline, 1);
    view stripped;
    stream input;
    ush_spirv_tracker tracker;
    if (!outline || !ushi_spirv_strip_all_but_names(work, bytes, &stripped) ||
        !ushi_spirv_stream_open_released(&input, work, stripped, &work->scratch) ||
        !ushi_spirv_track_module(&tracker, &input, &work->scratch))
        return false;
    for (instruction inst = before_first(&input); next_instruction(&input, &inst);) {
        outline->entry_point_count += inst.opcode == OP_ENTRY_POINT;
        outline->has_unknown_words |= holds_unknown_words(&tracker, inst);
    }
    *rules = (listing_rules){describe_spirv_line, outline, 0};
    uint32_t flags = USH_LIST_NO_HEADER | USH_LIST_NO_INDENT | USH_LIST_HANDLE_UNKNOWN_OPCODES;
    return ushi_spirv_list(work, stripped, flags | (outline->has_unknown_words ? USH_LIST_RAW_ID : 0U), out);
}
