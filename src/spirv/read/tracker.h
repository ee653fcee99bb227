/* Tracks the types and imports that earlier instructions defined, since they decide how later operands are
 * decoded. */
#ifndef USH_SPIRV_READ_TRACKER_H
#define USH_SPIRV_READ_TRACKER_H

#include "spirv/read/ids.h"
#include "spirv/read/literal.h"

typedef enum id_role { ROLE_UNDEFINED, ROLE_OTHER, ROLE_NUMBER_TYPE, ROLE_IMPORT, ROLE_FUNCTION } id_role;

typedef struct tracked_id {
    uint32_t type;
    uint8_t role;
    uint8_t set;        /* Of an import. */
    number_type number; /* Of a number type. */
} tracked_id;

struct ush_spirv_tracker {
    id_table ids;
    bool incomplete; /* An unknown opcode may have defined any id. */
};

static inline bool tracker_init(ush_spirv_tracker *tracker, arena *memory, const ush_spirv_header *header) {
    tracker->incomplete = false;
    return ushi_spirv_ids_init(&tracker->ids, memory, header, sizeof(tracked_id));
}

/* A tracker that knows no ids, and reports no error for an unknown one. */
extern const ush_spirv_tracker ushi_spirv_no_tracker;

static inline const tracked_id *tracked(const ush_spirv_tracker *tracker, uint32_t id) {
    return ID_FIND(&tracker->ids, tracked_id, id);
}

/* Records a number type or an import. */
bool ushi_spirv_track_role(job *work, tracked_id *record, instruction inst, uint64_t offset);

/* Records the instruction's result, and checks its minimum word count. `entry` is the opcode's, or NULL. */
FORCE_INLINE bool track(job *work, ush_spirv_tracker *tracker, instruction inst, const grammar_entry *entry,
                        uint64_t offset) {
    if (UNLIKELY(!entry)) {
        tracker->incomplete = true;
        return true;
    }
    if (UNLIKELY(inst.count < entry->min_words))
        return ushi_spirv_bad_instruction(work, offset, entry_name(entry), TOO_FEW_OPERANDS);
    if (!entry->result_word)
        return true;
    uint32_t id = word_at(inst, entry->result_word);
    tracked_id *record = ID_CLAIM(&tracker->ids, tracked_id, id);
    if (UNLIKELY(!record || record->role || !id))
        return record && ushi_spirv_bad_result(work, offset, entry_name(entry), id);
    record->type = entry->result_word == 2 ? word_at(inst, 1) : 0;
    record->role = inst.opcode == OP_FUNCTION ? ROLE_FUNCTION : ROLE_OTHER;
    if (UNLIKELY(inst.opcode == OP_TYPE_INT || inst.opcode == OP_TYPE_FLOAT ||
                 inst.opcode == OP_EXT_INST_IMPORT))
        return ushi_spirv_track_role(work, record, inst, offset);
    return true;
}

/* Makes a tracker and feeds it every instruction. */
bool ushi_spirv_track_module(ush_spirv_tracker *tracker, const stream *input, arena *memory);

#endif
