#include "spirv/read/tracker.h"

const ush_spirv_tracker ushi_spirv_no_tracker = {.incomplete = true};

bool ushi_spirv_track_role(job *work, tracked_id *record, instruction inst, uint64_t offset) {
    if (inst.opcode != OP_EXT_INST_IMPORT) {
        record->role = ROLE_NUMBER_TYPE;
        record->number = ushi_spirv_number_type(inst);
        return true;
    }
    const char *name = string_at(inst, 2);
    if (!name)
        return ushi_spirv_bad_instruction(work, offset, ush_spirv_opcode_name(inst.opcode),
                                          UNTERMINATED_STRING);
    record->role = ROLE_IMPORT;
    record->set = ushi_spirv_find_set(name);
    return true;
}

bool ushi_spirv_track_module(ush_spirv_tracker *tracker, const stream *input, arena *memory) {
    bool going = tracker_init(tracker, memory, &input->header);
    for (instruction inst = before_first(input); going && next_instruction(input, &inst);)
        going = track(input->job, tracker, inst, find_opcode(inst.opcode), file_offset(input, inst));
    return !input->job->status;
}

/* A tracker that a caller holds keeps the options that it was made with. */
typedef struct owned_tracker {
    ush_spirv_tracker tracker;
    ush_context_options options;
    uint64_t allocated;
} owned_tracker;

ush_status ush_spirv_tracker_create(ush_context *context, const ush_spirv_header *header,
                                    ush_spirv_tracker **tracker, ush_error *error) {
    job work;
    ushi_job_begin(&work, context, error);
    arena *memory;
    owned_tracker *owned = ushi_result_create(&work, sizeof *owned, &memory);
    if (owned && tracker_init(&owned->tracker, memory, header)) {
        owned->options = *work.options;
        owned->allocated = work.allocated;
    }
    *tracker = ushi_result_finish(&work, owned);
    return ushi_job_end(&work);
}

void ush_spirv_tracker_free(ush_spirv_tracker *tracker) {
    ushi_result_free(tracker);
}

/* Gives a little-endian instruction whole, and a big-endian one cut to what fits in `buffer`. A cut one ends
 * in a zero word, so that a string in it ends. */
static instruction opening_words(const ush_spirv_instruction *given, uint8_t *buffer, size_t buffer_size) {
    if (!given->big_endian)
        return (instruction){given->data, given->opcode, given->word_count};
    uint32_t count = (uint32_t)MIN(given->word_count, buffer_size / 4);
    for (uint32_t i = 0; i < count; i++) {
        bool is_cut_here = i + 1 == count && count < given->word_count;
        store32(buffer + (size_t)i * 4, is_cut_here ? 0 : ush_spirv_word(given, i));
    }
    return (instruction){buffer, given->opcode, count};
}

ush_status ush_spirv_track(ush_spirv_tracker *tracker, const ush_spirv_instruction *given, ush_error *error) {
    owned_tracker *owned = (owned_tracker *)tracker;
    job work;
    ushi_job_begin_with(&work, &owned->options, error);
    /* Only the first few words matter, or an import's name, of which no known set has a long one. */
    uint8_t buffer[128];
    instruction inst = opening_words(given, buffer, sizeof buffer);
    if (given->provisional) {
        ushi_spirv_refuse_provisional(&work, 0);
    } else {
        ushi_result_reopen(&work, owned);
        work.allocated = owned->allocated;
        track(&work, tracker, inst, find_opcode(inst.opcode), given->offset);
        owned->allocated = work.allocated;
        ushi_result_reopen(NULL, owned);
    }
    return ushi_job_end(&work);
}

uint32_t ush_spirv_tracked_type(const ush_spirv_tracker *tracker, uint32_t id) {
    return tracked(tracker, id)->type;
}
