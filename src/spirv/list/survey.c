/* The pass that comes before printing: it learns each id's type and name. */
#include "spirv/list/print.h"

#include "spirv/read/code.h"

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

/* The fast path of `track`, for the code after an instruction. Returns a cursor at the first instruction that
 * it cannot take. */
FORCE_INLINE instruction track_code_fast(const stream *input, survey *found, instruction after) {
    const uint8_t *module = input->bytes.data;
    size_t word_offset = stream_offset(input, after) / 4 + after.count, end = input->bytes.size / 4;
    tracked_id *records = (tracked_id *)(void *)found->tracker.ids.dense;
    uint32_t last_id = last_dense_id(&found->tracker.ids);
    /* Once a name is all digits, any result's number may clash with it. */
    if (word_offset == end || found->names.any_all_digits)
        return after;
    for (fast_instruction code;
         read_fast_instruction(module, word_offset, end, last_id, &code) && !records[code.id].role;
         word_offset += code.count)
        records[written_record(&code, last_id)] = (tracked_id){.type = code.type, .role = ROLE_OTHER};
    return cursor_before(input, word_offset);
}

static bool survey_instruction(const stream *input, uint32_t flags, survey *found, instruction inst) {
    job *work = input->job;
    const grammar_entry *entry = find_opcode(inst.opcode);
    if (!track(work, &found->tracker, inst, entry, file_offset(input, inst)))
        return false;
    /* An instruction that is listed as numbers names nothing. */
    if (entry && !(flags & USH_LIST_RAW_ID) &&
        !(flags & USH_LIST_HANDLE_UNKNOWN_OPCODES &&
          ushi_spirv_has_unknown_enum(&found->tracker, inst, entry)))
        ushi_spirv_name_ids(&found->names, &found->tracker, inst, entry);
    return inst.opcode != OP_ENTRY_POINT || VECTOR_PUSH(&work->scratch, &found->entry_points, inst);
}

bool ushi_spirv_survey(const stream *input, uint32_t flags, survey *found) {
    job *work = input->job;
    if (!tracker_init(&found->tracker, &work->scratch, &input->header) ||
        !ushi_spirv_names_init(&found->names, input, flags & USH_LIST_RAW_ID))
        return false;

    const bool may_take_fast_path = !work->options->portable_only;
    instruction function = {0};
    for (instruction inst = before_first(input); next_instruction(input, &inst);) {
        if (!survey_instruction(input, flags, found, inst) || work->status)
            return false;
        if (inst.opcode == OP_FUNCTION)
            function = inst;
        else if (inst.opcode == OP_FUNCTION_END)
            function.words = NULL;
        if (may_take_fast_path)
            inst = track_code_fast(input, found, inst);
    }
    if (work->status || (function.words && !ushi_spirv_unclosed_function(input, function)))
        return false;
    warn_of_missing_entry_point(input, found);
    return true;
}
