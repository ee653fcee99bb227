#include "spirv/read/index.h"

#include "spirv/read/code.h"

_Static_assert(sizeof(indexed_id) <= LARGEST_ID_RECORD, "it is an id's record");

#define NO_SUCH_MEMBER "names a member that no struct can have"

/* ---- Annotations and declarations ---- */

static NO_INLINE bool append_offset(module_index *index, u32_vector *list, instruction inst) {
    return VECTOR_PUSH(index->memory, list, word_offset_of(&index->input, inst));
}

static NO_INLINE id_annotation *add_annotation(module_index *index) {
    id_annotation *annotation = VECTOR_ADD(index->memory, &index->annotations);
    if (annotation) {
        annotation->first_note = annotation->last_note = annotation->local_size = 0;
        clear_decorations(&annotation->own);
    }
    return annotation;
}

/* NULL on failure. */
FORCE_INLINE id_annotation *add_note(module_index *index, instruction inst, uint32_t id, uint32_t member,
                                     uint32_t group) {
    indexed_id *record = ID_CLAIM(&index->ids, indexed_id, id);
    id_note *note = VECTOR_ADD(index->memory, &index->notes);
    if (!record || !note)
        return NULL;
    *note = (id_note){word_offset_of(&index->input, inst), member, group, 0};
    if (!record->annotation) {
        if (!add_annotation(index))
            return NULL;
        record->annotation = index->annotations.count - 1;
    }
    id_annotation *annotation = &index->annotations.items[record->annotation];
    uint32_t *link =
        annotation->last_note ? &index->notes.items[annotation->last_note].next : &annotation->first_note;
    *link = annotation->last_note = index->notes.count - 1;
    return annotation;
}

static bool note_workgroup_size(module_index *index, uint32_t id, const decoration_set *given) {
    return given->values[DECO_BUILTIN] != BUILT_IN_WORKGROUP_SIZE ||
           VECTOR_PUSH(index->memory, &index->workgroup_sizes, id);
}

FORCE_INLINE bool index_decoration(module_index *index, instruction inst, bool on_member) {
    uint32_t id = word_at(inst, 1), at = on_member ? 3 : 2;
    if (on_member && word_at(inst, 2) == USH_NONE)
        return bad_instruction(&index->input, inst, NO_SUCH_MEMBER);
    id_annotation *annotation = add_note(index, inst, id, on_member ? word_at(inst, 2) : USH_NONE, 0);
    decoration_meaning meaning = meaning_of(word_at(inst, at));
    if (!annotation || !meaning.has_value) {
        if (annotation && !on_member)
            annotation->own.flags |= meaning_flag(meaning);
        return annotation != NULL;
    }
    if (at + 1 == inst.count)
        return bad_instruction(&index->input, inst, TOO_FEW_OPERANDS);
    if (has_string_value(meaning.number) && !string_at(inst, at + 1))
        return bad_instruction(&index->input, inst, UNTERMINATED_STRING);
    if (on_member)
        return true;
    add_decoration(&annotation->own, inst, word_offset_of(&index->input, inst), at);
    return note_workgroup_size(index, id, &annotation->own);
}

/* A group's decorations all come before its uses. */
static COLD NO_INLINE bool index_group_use(module_index *index, instruction inst, bool on_members) {
    uint32_t group = word_at(inst, 1);
    if (definition_of(index, group).opcode != OP_DECORATION_GROUP)
        return bad_instruction(&index->input, inst, "names a group that no OpDecorationGroup defines");
    if (on_members && inst.count % 2)
        return bad_instruction(&index->input, inst, TOO_FEW_OPERANDS);
    decoration_set given = annotation_of(index, group)->own;
    for (uint32_t at = 2; at < inst.count; at += 1U + on_members) {
        uint32_t id = word_at(inst, at);
        if (on_members && word_at(inst, at + 1) == USH_NONE)
            return bad_instruction(&index->input, inst, NO_SUCH_MEMBER);
        id_annotation *annotation =
            add_note(index, inst, id, on_members ? word_at(inst, at + 1) : USH_NONE, group);
        if (!annotation || !note_workgroup_size(index, id, &given))
            return false;
        if (!on_members)
            merge_decorations(&annotation->own, &given);
    }
    return true;
}

static NO_INLINE bool index_mode(module_index *index, instruction inst) {
    id_annotation *annotation = add_note(index, inst, word_at(inst, 1), USH_NONE, 0);
    uint32_t mode = word_at(inst, 2);
    if (!annotation || (mode != EXECUTION_MODE_LOCAL_SIZE && mode != EXECUTION_MODE_LOCAL_SIZE_ID))
        return annotation != NULL;
    annotation->local_size = word_offset_of(&index->input, inst);
    return inst.count >= 6 || bad_instruction(&index->input, inst, TOO_FEW_OPERANDS);
}

static bool type_holds_handles(const module_index *index, instruction type) {
    switch (type.opcode) {
    case OP_TYPE_ARRAY:
    case OP_TYPE_RUNTIME_ARRAY: return holds_handles(index, word_at(type, 2));
    case OP_TYPE_STRUCT:
        for (uint32_t at = 2; at < type.count; at++)
            if (holds_handles(index, word_at(type, at)))
                return true;
        return false;
    case OP_TYPE_POINTER:
    case OP_TYPE_UNTYPED_POINTER_KHR: break;
    default: return true;
    }
    switch (word_at(type, 2)) {
    case STORAGE_CLASS_FUNCTION:
    case STORAGE_CLASS_PRIVATE: return type.count == 3 || holds_handles(index, word_at(type, 3));
    case STORAGE_CLASS_PHYSICAL_STORAGE_BUFFER:
    case STORAGE_CLASS_CROSS_WORKGROUP:
    case STORAGE_CLASS_WORKGROUP:
    case STORAGE_CLASS_GENERIC: return false;
    default: return true;
    }
}

static NO_INLINE bool index_type(module_index *index, instruction type) {
    indexed_id *record = ID_CLAIM(&index->ids, indexed_id, word_at(type, 1));
    if (!record)
        return false;
    record->mark = MARK_IS_COMPOUND | (type_holds_handles(index, type) ? MARK_HOLDS_HANDLES : 0U);
    return type.opcode != OP_TYPE_POINTER || word_at(type, 2) != STORAGE_CLASS_PHYSICAL_STORAGE_BUFFER ||
           append_offset(index, &index->address_types, type);
}

FORCE_INLINE bool check_string(const module_index *index, instruction inst, uint32_t first_word) {
    return string_at(inst, first_word) || bad_instruction(&index->input, inst, UNTERMINATED_STRING);
}

static bool index_name(module_index *index, instruction inst) {
    indexed_id *record = ID_CLAIM(&index->ids, indexed_id, word_at(inst, 1));
    if (record && !record->name)
        record->name = word_offset_of(&index->input, inst);
    return record && check_string(index, inst, 2);
}

FORCE_INLINE bool has_min_words(const module_index *index, instruction inst, const opcode_traits *traits) {
    return LIKELY(inst.count >= traits->min_words) || bad_instruction(&index->input, inst, TOO_FEW_OPERANDS);
}

/* Records where the id in word `word` is defined. */
FORCE_INLINE bool index_result(module_index *index, instruction inst, uint32_t word) {
    uint32_t id = word_at(inst, word);
    indexed_id *record = ID_CLAIM(&index->ids, indexed_id, id);
    if (UNLIKELY(!record || record->definition || !id))
        return record && ushi_spirv_bad_result(index->input.job, file_offset(&index->input, inst),
                                               index->input.opcode_name(inst.opcode), id);
    record->definition = word_offset_of(&index->input, inst);
    return true;
}

static NO_INLINE bool index_annotation(module_index *index, instruction inst) {
    if (inst.opcode == OP_GROUP_DECORATE || inst.opcode == OP_GROUP_MEMBER_DECORATE)
        return index_group_use(index, inst, inst.opcode == OP_GROUP_MEMBER_DECORATE);
    return !is_decoration(inst) || index_decoration(index, inst, decorates_member(inst));
}

/* ---- Functions ---- */

/* The fast path appends to `resource_code` unchecked, so that list always has this much spare capacity. */
enum { MIN_SPARE_CAPACITY = 1024 };

static bool may_use_resources(uint32_t flags, uint32_t type_mark) {
    return flags & (HANDLES_RESOURCES | type_mark / MARK_IS_COMPOUND * HANDLES_BY_TYPE);
}

/* Indexes instructions until one needs the general path or `resource_code` may be full. Returns a cursor from
 * which next_instruction reads that instruction. */
static NO_INLINE instruction index_code_fast(module_index *index, instruction after) {
    const uint8_t *module = index->input.bytes.data;
    u32_vector *resource_code = &index->resource_code;
    size_t word_offset = word_offset_of(&index->input, after) + after.count;
    size_t end =
        MIN(index->input.bytes.size / 4, word_offset + (resource_code->capacity - resource_code->count));
    indexed_id *records = (indexed_id *)(void *)index->ids.dense;
    uint32_t last_id = last_dense_id(&index->ids), *listed = resource_code->items + resource_code->count;
    if (word_offset == end || index->input.job->options->portable_only)
        return after;
    for (fast_instruction code; read_fast_instruction(module, word_offset, end, last_id, &code) &&
                                code.type <= last_id && !records[code.id].definition;
         word_offset += code.count) {
        bool is_listed = may_use_resources(code.shape->flags, records[code.type].mark);
        records[written_record(&code, last_id)].definition = *listed = (uint32_t)word_offset;
        listed += is_listed;
    }
    resource_code->count = (uint32_t)(listed - resource_code->items);
    return cursor_before(&index->input, word_offset);
}

static bool index_code(module_index *index, instruction inst) {
    const opcode_traits *traits = find_traits(inst.opcode);
    /* An opcode that is newer than the grammar may use resources. */
    if (!traits)
        return append_offset(index, &index->resource_code, inst);
    if (!has_min_words(index, inst, traits) ||
        (traits->result_word && !index_result(index, inst, traits->result_word)))
        return false;
    if (inst.opcode == OP_FUNCTION)
        return bad_instruction(&index->input, inst, "comes before the end of the function before it");
    uint32_t type_mark = traits->result_word == 2 ? indexed(index, word_at(inst, 1))->mark : 0;
    if (may_use_resources(traits->flags, type_mark) && !append_offset(index, &index->resource_code, inst))
        return false;
    /* A decoration is out of place here, but is indexed: a rebind relies on every decoration having been
     * checked. */
    return traits->opcode_class != USH_SPIRV_CLASS_ANNOTATION || index_annotation(index, inst);
}

/* Leaves `*at` on the OpFunctionEnd. */
static bool index_function(module_index *index, instruction *at) {
    indexed_function function = {.word_offset = word_offset_of(&index->input, *at)};
    for (instruction inst = *at;;) {
        if (!VECTOR_RESERVE(index->memory, &index->resource_code, MIN_SPARE_CAPACITY))
            return false;
        inst = index_code_fast(index, inst);
        if (!next_instruction(&index->input, &inst))
            return ushi_spirv_unclosed_function(&index->input, *at);
        if (inst.opcode == OP_FUNCTION_END) {
            function.end = word_offset_of(&index->input, inst) + inst.count;
            function.resource_code_end = index->resource_code.count;
            *at = inst;
            return VECTOR_PUSH(index->memory, &index->functions, function);
        }
        if (!index_code(index, inst))
            return false;
    }
}

/* ---- Outside functions ---- */

/* For what is not common enough for a case in index_global. */
static NO_INLINE bool index_rare_global(module_index *index, instruction inst, const opcode_traits *traits) {
    if (traits->result_word && !index_result(index, inst, traits->result_word))
        return false;
    switch (inst.opcode) {
    case OP_EXECUTION_MODE_ID: return index_mode(index, inst);
    case OP_UNTYPED_VARIABLE_KHR: return append_offset(index, &index->variables, inst);
    case OP_TYPE_NODE_PAYLOAD_ARRAY_AMDX: return append_offset(index, &index->node_payloads, inst);
    case OP_TYPE_ACCELERATION_STRUCTURE_KHR:
    case OP_TYPE_TENSOR_ARM:
    case OP_TYPE_UNTYPED_POINTER_KHR: return index_type(index, inst);
    case OP_LABEL:
    case OP_FUNCTION_END: return bad_instruction(&index->input, inst, "is outside any function");
    default: return traits->opcode_class != USH_SPIRV_CLASS_ANNOTATION || index_annotation(index, inst);
    }
}

/* These opcodes are close together and each case knows where its result is, so an instruction costs only one
 * unpredictable jump. */
FORCE_INLINE bool index_global(module_index *index, instruction inst, const opcode_traits *traits) {
    switch (inst.opcode) {
    case OP_NAME: return index_name(index, inst);
    case OP_MEMBER_NAME:
        return check_string(index, inst, 3) && add_note(index, inst, word_at(inst, 1), word_at(inst, 2), 0);
    case OP_DECORATE: return index_decoration(index, inst, false);
    case OP_MEMBER_DECORATE: return index_decoration(index, inst, true);
    case OP_EXECUTION_MODE: return index_mode(index, inst);
    case OP_ENTRY_POINT:
        return check_string(index, inst, 3) && append_offset(index, &index->entry_points, inst);
    case OP_EXTENSION:
        return check_string(index, inst, 1) && append_offset(index, &index->requirements, inst);
    case OP_CAPABILITY: return append_offset(index, &index->requirements, inst);
    case OP_MEMORY_MODEL: index->memory_model = word_offset_of(&index->input, inst); return true;
    case OP_VARIABLE: return index_result(index, inst, 2) && append_offset(index, &index->variables, inst);
    case OP_CONSTANT:
    case OP_CONSTANT_COMPOSITE: return index_result(index, inst, 2);
    case OP_SPEC_CONSTANT:
    case OP_SPEC_CONSTANT_TRUE:
    case OP_SPEC_CONSTANT_FALSE:
        return index_result(index, inst, 2) && append_offset(index, &index->specializable, inst);
    case OP_TYPE_VOID:
    case OP_TYPE_BOOL:
    case OP_TYPE_INT:
    case OP_TYPE_FLOAT:
    case OP_TYPE_VECTOR:
    case OP_TYPE_MATRIX:
    case OP_TYPE_FUNCTION: return index_result(index, inst, 1);
    case OP_TYPE_IMAGE:
    case OP_TYPE_SAMPLER:
    case OP_TYPE_SAMPLED_IMAGE:
    case OP_TYPE_ARRAY:
    case OP_TYPE_RUNTIME_ARRAY:
    case OP_TYPE_STRUCT:
    case OP_TYPE_POINTER: return index_result(index, inst, 1) && index_type(index, inst);
    default: return index_rare_global(index, inst, traits);
    }
}

static bool index_instructions(module_index *index) {
    const stream input = index->input;
    for (instruction inst = before_first(&input); next_instruction(&input, &inst);) {
        const opcode_traits *traits = find_traits(inst.opcode);
        if (UNLIKELY(!traits)) {
            index->has_unknown_declaration = true;
            continue;
        }
        if (!has_min_words(index, inst, traits) ||
            !(inst.opcode == OP_FUNCTION ? index_result(index, inst, 2) && index_function(index, &inst)
                                         : index_global(index, inst, traits)))
            return false;
    }
    return !input.job->status;
}

static bool check_entry_points(const module_index *index) {
    for (uint32_t i = 0; i < index->entry_points.count; i++) {
        instruction entry_point = instruction_at(index, index->entry_points.items[i]);
        if (definition_of(index, word_at(entry_point, 2)).opcode != OP_FUNCTION)
            return MALFORMED(index->input.job, file_offset(&index->input, entry_point), UNDEFINED_ENTRY_POINT,
                             word_at(entry_point, 2));
    }
    return true;
}

/* These lists are short in most modules. Starting them in one block saves growing each from nothing. */
static bool reserve_short_lists(module_index *index) {
    enum { USUAL_LENGTH = 32 };
    u32_vector *lists[] = {&index->entry_points, &index->variables, &index->requirements};
    uint32_t *block = ARENA_ARRAY(index->memory, uint32_t, COUNT_OF(lists) * USUAL_LENGTH);
    for (size_t i = 0; block && i < COUNT_OF(lists); i++)
        *lists[i] = (u32_vector){.items = block + i * USUAL_LENGTH, .capacity = USUAL_LENGTH};
    return block != NULL;
}

bool ushi_spirv_index(module_index *index, const stream *input, arena *memory) {
    enum { USUAL_NOTES = 128, USUAL_ANNOTATIONS = 32, WORDS_PER_RESOURCE_INSTRUCTION = 16 };
    enum { LARGE_MODULE = 1 << 20, BYTES_A_NOTE = 20 };
    /* A large list that doubled would leave as much again behind, and room that is not used is never touched.
     */
    uint32_t notes =
        input->bytes.size < LARGE_MODULE ? USUAL_NOTES : (uint32_t)(input->bytes.size / BYTES_A_NOTE);
    *index = (module_index){.input = *input, .memory = memory};
    if (!ushi_spirv_ids_init(&index->ids, memory, &input->header, sizeof(indexed_id)) ||
        !VECTOR_RESERVE(memory, &index->resource_code,
                        2 * MIN_SPARE_CAPACITY +
                            (uint32_t)(input->bytes.size / 4 / WORDS_PER_RESOURCE_INSTRUCTION)) ||
        !VECTOR_RESERVE(memory, &index->notes, notes) ||
        !VECTOR_RESERVE(memory, &index->annotations, USUAL_ANNOTATIONS) || !add_annotation(index) ||
        !reserve_short_lists(index))
        return false;
    index->notes.items[index->notes.count++] = (id_note){0};

    if (!index_instructions(index) || !check_entry_points(index))
        return false;
    return index->memory_model || MALFORMED(input->job, input->bytes.origin + input->bytes.size,
                                            "the module has no OpMemoryModel; it may be truncated");
}

ush_stage ushi_spirv_stage(uint32_t execution_model) {
    switch (execution_model) {
    case EXECUTION_MODEL_VERTEX: return USH_STAGE_VERTEX;
    case EXECUTION_MODEL_TESSELLATION_CONTROL: return USH_STAGE_TESSELLATION_CONTROL;
    case EXECUTION_MODEL_TESSELLATION_EVALUATION: return USH_STAGE_TESSELLATION_EVALUATION;
    case EXECUTION_MODEL_GEOMETRY: return USH_STAGE_GEOMETRY;
    case EXECUTION_MODEL_FRAGMENT: return USH_STAGE_FRAGMENT;
    case EXECUTION_MODEL_GL_COMPUTE: return USH_STAGE_COMPUTE;
    case EXECUTION_MODEL_KERNEL: return USH_STAGE_KERNEL;
    case EXECUTION_MODEL_TASK_NV:
    case EXECUTION_MODEL_TASK_EXT: return USH_STAGE_TASK;
    case EXECUTION_MODEL_MESH_NV:
    case EXECUTION_MODEL_MESH_EXT: return USH_STAGE_MESH;
    case EXECUTION_MODEL_RAY_GENERATION_KHR: return USH_STAGE_RAY_GENERATION;
    case EXECUTION_MODEL_INTERSECTION_KHR: return USH_STAGE_INTERSECTION;
    case EXECUTION_MODEL_ANY_HIT_KHR: return USH_STAGE_ANY_HIT;
    case EXECUTION_MODEL_CLOSEST_HIT_KHR: return USH_STAGE_CLOSEST_HIT;
    case EXECUTION_MODEL_MISS_KHR: return USH_STAGE_MISS;
    case EXECUTION_MODEL_CALLABLE_KHR: return USH_STAGE_CALLABLE;
    default: return USH_STAGE_UNKNOWN;
    }
}
