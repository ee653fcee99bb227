#include "spirv/survey.h"

static void warn_of_missing_entry_point(const stream *input, const survey *found) {
    for (uint32_t i = 0; i < found->entry_points.count; i++) {
        instruction entry_point = found->entry_points.items[i];
        if (tracked(&found->tracker, word_at(entry_point, 2))->role != ROLE_FUNCTION) {
            ushi_warn(input->job, file_offset(input, entry_point), UNDEFINED_ENTRY_POINT,
                      word_at(entry_point, 2));
            return;
        }
    }
}

bool ushi_spirv_survey(const stream *input, uint32_t flags, survey *found) {
    job *work = input->job;
    bool names_ids = !(flags & USH_LIST_RAW_ID);
    if (!tracker_init(&found->tracker, &work->scratch, &input->header) ||
        (names_ids && !ushi_spirv_names_init(&found->names, &work->scratch, &input->header)))
        return false;

    instruction function = {0};
    for (instruction inst = before_first(input); !work->status && next_instruction(input, &inst);) {
        const grammar_entry *entry = find_opcode(inst.opcode);
        if (!track(work, &found->tracker, inst, entry, file_offset(input, inst)))
            return false;
        /* An instruction that is listed as numbers names nothing. */
        if (names_ids && entry &&
            !(flags & USH_LIST_HANDLE_UNKNOWN_OPCODES &&
              ushi_spirv_has_unknown_enum(&found->tracker, inst, entry)))
            name_ids(&found->names, &found->tracker, inst, entry);
        if (inst.opcode == OP_FUNCTION)
            function = inst;
        else if (inst.opcode == OP_FUNCTION_END)
            function.words = NULL;
        else if (inst.opcode == OP_ENTRY_POINT && !VECTOR_PUSH(&work->scratch, &found->entry_points, inst))
            return false;
    }
    if (work->status || (function.words && !ushi_spirv_unclosed_function(input, function)))
        return false;
    warn_of_missing_entry_point(input, found);
    return true;
}
