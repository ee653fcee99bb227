/* Removes what a driver does not read. Ids and the header stay as they are. */
#include "spirv/edit/copy.h"
#include "spirv/read/operands.h"
#include "spirv/spirv.h"

typedef enum id_fate { ID_IS_KEPT, ID_IS_REMOVED, ID_IS_REMOVED_UNLESS_USED } id_fate;

typedef struct id_plan {
    uint8_t fate;
    bool is_reflected; /* Reflection may show its name. */
    bool is_entry_point;
} id_plan;

/* The grammar's constants name no capability. */
enum { CAPABILITY_DEBUG_INFO_MODULE = 6114 };

typedef struct stripper {
    stream input;
    ush_spirv_tracker tracker;
    id_table plans;
    bool strips_debug, strips_reflection, keeps_names, keeps_every_name;
    bool in_entry_point;
    bool has_strings;
    /* Each of these needs the extension that brought it. */
    bool keeps_string_decoration, keeps_id_decoration, keeps_non_semantic_set, keeps_forward_references;
} stripper;

static id_fate fate_of(const stripper *state, uint32_t id) {
    return (id_fate)ID_FIND(&state->plans, id_plan, id)->fate;
}

static bool set_fate(stripper *state, uint32_t id, id_fate fate) {
    id_plan *record = ID_CLAIM(&state->plans, id_plan, id);
    if (record)
        record->fate = (uint8_t)fate;
    return record != NULL;
}

/* Clspv's set names a kernel's arguments, and holds no source. */
static bool is_set_removed(const stripper *state, const char *name) {
    if (!state->strips_debug || (state->keeps_names && !state->strips_reflection &&
                                 ushi_spirv_find_set(name) == GROUP_NON_SEMANTIC_CLSPV_REFLECTION))
        return false;
    return starts_with(name, "NonSemantic.") || strcmp(name, "DebugInfo") == 0 ||
           strcmp(name, "OpenCL.DebugInfo.100") == 0 || strcmp(name, "SPIRV.debug") == 0;
}

static bool is_extension_removed(const stripper *state, const char *name) {
    uint32_t minor = state->input.header.minor;
    if (strcmp(name, "SPV_KHR_non_semantic_info") == 0)
        return state->strips_debug && !state->keeps_non_semantic_set && !state->keeps_forward_references;
    if (strcmp(name, "SPV_KHR_relaxed_extended_instruction") == 0)
        return state->strips_debug && !state->keeps_forward_references;
    if (strcmp(name, "SPV_INTEL_debug_module") == 0)
        return state->strips_debug;
    if (strcmp(name, "SPV_GOOGLE_hlsl_functionality1") == 0)
        return state->strips_reflection && !(state->keeps_id_decoration && minor < 2) &&
               !(state->keeps_string_decoration && minor < 4);
    if (strcmp(name, "SPV_GOOGLE_decorate_string") == 0)
        return state->strips_reflection && !state->keeps_string_decoration;
    return state->strips_reflection && strcmp(name, "SPV_GOOGLE_user_type") == 0;
}

static bool is_decoration_removed(const stripper *state, instruction inst, uint32_t word) {
    uint32_t decoration = word_at(inst, word);
    return fate_of(state, word_at(inst, 1)) ||
           (state->strips_reflection &&
            (decoration == DECORATION_USER_SEMANTIC || decoration == DECORATION_USER_TYPE_GOOGLE ||
             decoration == DECORATION_COUNTER_BUFFER));
}

static bool is_removed(const stripper *state, instruction inst) {
    switch (inst.opcode) {
    case OP_SOURCE:
    case OP_SOURCE_CONTINUED:
    case OP_SOURCE_EXTENSION:
    case OP_LINE:
    case OP_NO_LINE:
    case OP_MODULE_PROCESSED: return state->strips_debug;
    case OP_NAME:
    case OP_MEMBER_NAME:
        return state->strips_debug && !state->keeps_every_name &&
               !ID_FIND(&state->plans, id_plan, word_at(inst, 1))->is_reflected;
    case OP_CAPABILITY: return state->strips_debug && word_at(inst, 1) == CAPABILITY_DEBUG_INFO_MODULE;
    case OP_STRING:
    case OP_EXT_INST_IMPORT: return fate_of(state, word_at(inst, 1));
    case OP_EXT_INST:
    case OP_EXT_INST_WITH_FORWARD_REFS_KHR: return fate_of(state, word_at(inst, 3)) == ID_IS_REMOVED;
    case OP_EXTENSION: return string_at(inst, 1) && is_extension_removed(state, string_at(inst, 1));
    case OP_DECORATE:
    case OP_DECORATE_ID:
    case OP_DECORATE_STRING: return is_decoration_removed(state, inst, 2);
    case OP_MEMBER_DECORATE:
    case OP_MEMBER_DECORATE_STRING: return is_decoration_removed(state, inst, 3);
    default: return false;
    }
}

static bool plan_removal(stripper *state, instruction inst) {
    switch (inst.opcode) {
    case OP_STRING:
        state->has_strings |= state->strips_debug;
        return !state->strips_debug || set_fate(state, word_at(inst, 1), ID_IS_REMOVED_UNLESS_USED);
    case OP_EXT_INST_IMPORT:
        if (is_set_removed(state, string_at(inst, 2)))
            return set_fate(state, word_at(inst, 1), ID_IS_REMOVED);
        state->keeps_non_semantic_set |= starts_with(string_at(inst, 2), "NonSemantic.");
        return true;
    case OP_EXT_INST:
    case OP_EXT_INST_WITH_FORWARD_REFS_KHR:
        if (is_removed(state, inst))
            return set_fate(state, word_at(inst, 2), ID_IS_REMOVED);
        state->keeps_forward_references |= inst.opcode == OP_EXT_INST_WITH_FORWARD_REFS_KHR;
        return true;
    case OP_DECORATE_ID: state->keeps_id_decoration |= !is_removed(state, inst); return true;
    case OP_DECORATE_STRING:
    case OP_MEMBER_DECORATE_STRING: state->keeps_string_decoration |= !is_removed(state, inst); return true;
    default: return true;
    }
}

static bool is_internal(uint32_t storage_class) {
    return storage_class == STORAGE_CLASS_FUNCTION || storage_class == STORAGE_CLASS_PRIVATE ||
           storage_class == STORAGE_CLASS_WORKGROUP;
}

/* The id that this defines, if reflection may show its name; otherwise 0. */
static uint32_t reflected_id(const stripper *state, instruction inst) {
    switch (inst.opcode) {
    case OP_TYPE_STRUCT: return word_at(inst, 1);
    case OP_SPEC_CONSTANT:
    case OP_SPEC_CONSTANT_TRUE:
    case OP_SPEC_CONSTANT_FALSE: return word_at(inst, 2);
    case OP_VARIABLE:
    case OP_UNTYPED_VARIABLE_KHR: return is_internal(word_at(inst, 3)) ? 0 : word_at(inst, 2);
    case OP_FUNCTION_PARAMETER: return state->in_entry_point ? word_at(inst, 2) : 0;
    default: return 0;
    }
}

static bool plan_kept_names(stripper *state, instruction inst) {
    if (inst.opcode == OP_FUNCTION)
        state->in_entry_point = ID_FIND(&state->plans, id_plan, word_at(inst, 2))->is_entry_point;
    bool is_entry_point = inst.opcode == OP_ENTRY_POINT;
    uint32_t id = is_entry_point ? word_at(inst, 2) : reflected_id(state, inst);
    id_plan *record = id ? ID_CLAIM(&state->plans, id_plan, id) : NULL;
    if (record) {
        record->is_entry_point |= is_entry_point;
        record->is_reflected |= !is_entry_point;
    }
    return record || !id;
}

/* A word whose meaning is not known may be an id. */
static bool keep_strings_of(stripper *state, instruction inst) {
    operand_cursor cursor;
    operand found;
    operands_begin(&cursor, &state->tracker, inst, find_opcode(inst.opcode), 1);
    while (next_operand(&cursor, &found))
        if ((found.kind == USH_SPIRV_OPERAND_ID || found.kind == USH_SPIRV_OPERAND_RAW) &&
            fate_of(state, found.value) == ID_IS_REMOVED_UNLESS_USED &&
            !set_fate(state, found.value, ID_IS_KEPT))
            return false;
    return !cursor.problem || bad_instruction(&state->input, inst, cursor.problem);
}

static bool plan_module(stripper *state) {
    const stream *input = &state->input;
    job *work = input->job;
    if (!ushi_spirv_track_module(&state->tracker, input, &work->scratch) ||
        !ushi_spirv_ids_init(&state->plans, &work->scratch, &input->header, sizeof(id_plan)))
        return false;
    instruction function = {0};
    for (instruction inst = before_first(input); next_instruction(input, &inst);) {
        if (!plan_removal(state, inst) || (state->keeps_names && !plan_kept_names(state, inst)))
            return false;
        if (inst.opcode == OP_FUNCTION || inst.opcode == OP_FUNCTION_END)
            function = inst;
    }
    if (function.opcode == OP_FUNCTION)
        return ushi_spirv_unclosed_function(input, function);
    for (instruction inst = before_first(input); state->has_strings && next_instruction(input, &inst);)
        if (!is_removed(state, inst) && !keep_strings_of(state, inst))
            return false;
    return true;
}

/* Copies an OpGroupDecorate without the targets that are removed. */
static bool copy_group_use(const stripper *state, module_copy *copy, instruction inst) {
    uint32_t first = copy->words.count;
    if (!copy_words(copy, inst.words, 2))
        return false;
    for (uint32_t at = 2; at < inst.count; at++)
        if (!fate_of(state, word_at(inst, at)) && !copy_words(copy, word_address(inst, at), 1))
            return false;
    store32(&copy->words.items[first], (copy->words.count - first) << 16 | inst.opcode);
    return true;
}

static bool strip_by_choices(job *work, view bytes, stripper state, view *binary) {
    module_copy copy;
    if (!ushi_spirv_stream_open_released(&state.input, work, bytes, &work->scratch))
        return false;
    if (!plan_module(&state) || !begin_copy(&copy, &state.input))
        return false;
    for (instruction inst = before_first(&state.input);
         !work->status && next_instruction(&state.input, &inst);) {
        if (inst.opcode == OP_GROUP_DECORATE)
            copy_group_use(&state, &copy, inst);
        else if (!is_removed(&state, inst))
            copy_words(&copy, inst.words, inst.count);
    }
    return finish_copy(&copy, binary);
}

bool ushi_spirv_strip(job *work, view bytes, uint32_t flags, view *binary) {
    stripper choices = {.strips_debug = flags & USH_STRIP_DEBUG,
                        .strips_reflection = flags & USH_STRIP_REFLECTION,
                        .keeps_names = flags & USH_STRIP_KEEP_NAMES};
    return strip_by_choices(work, bytes, choices, binary);
}

bool ushi_spirv_strip_all_but_names(job *work, view bytes, view *binary) {
    stripper choices = {.strips_debug = true, .strips_reflection = true, .keeps_every_name = true};
    return strip_by_choices(work, bytes, choices, binary);
}
