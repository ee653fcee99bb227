/* Reads the public module, and answers its queries about ids and decorations. */
#include "spirv/module/module.h"

_Static_assert(sizeof(id_object) <= LARGEST_ID_RECORD, "it is an id's record");

void *ushi_spirv_add_object(ush_spirv_module *module, uint32_t id, object_kind kind, size_t size) {
    id_object *record = ID_CLAIM(&module->objects, id_object, id);
    void *object = arena_zeroed(module->index.memory, size);
    if (!record || !object)
        return NULL;
    *record = (id_object){object, kind};
    return object;
}

static bool read_module(job *work, view bytes, ush_spirv_module *module, arena *memory) {
    stream input;
    if (!ushi_spirv_stream_open_released(&input, work, bytes, memory))
        return false;
    ushi_spirv_name_generator(&input.header);
    evaluator constants = {.index = &module->index, .budget = module_budget(&input)};
    bool is_read = ushi_spirv_index(&module->index, &input, memory) &&
                   ushi_spirv_track_module(&module->tracker, &input, memory) &&
                   ushi_spirv_ids_init(&module->objects, memory, &input.header, sizeof(id_object)) &&
                   ushi_spirv_build_declarations(module, &constants) &&
                   ushi_spirv_build_functions(module, &constants);
    module->index.input.job = NULL;
    return is_read;
}

ush_status ush_spirv_module_read(ush_context *context, const void *data, size_t size,
                                 const ush_spirv_module **module, ush_error *error) {
    job work;
    ushi_job_begin(&work, context, error);
    view bytes;
    arena *memory;
    ush_spirv_module *result = ushi_take_input(&work, data, size, &bytes)
                                   ? ushi_result_create(&work, sizeof *result, &memory)
                                   : NULL;
    if (result)
        read_module(&work, bytes, result, memory);
    *module = ushi_result_finish(&work, result);
    return ushi_job_end(&work);
}

void ush_spirv_module_free(const ush_spirv_module *module) {
    ushi_result_free(module);
}

const ush_spirv_header *ush_spirv_module_header(const ush_spirv_module *module) {
    return &module->index.input.header;
}

const ush_spirv_tracker *ush_spirv_module_tracker(const ush_spirv_module *module) {
    return &module->tracker;
}

const ush_spirv_contents *ush_spirv_module_contents(const ush_spirv_module *module) {
    return &module->contents;
}

bool ush_spirv_definition(const ush_spirv_module *module, uint32_t id, ush_spirv_instruction *found) {
    instruction inst = definition_of(&module->index, id);
    *found = public_instruction(&module->index.input, inst);
    return inst.count != 0;
}

const char *ush_spirv_name(const ush_spirv_module *module, uint32_t id) {
    return name_of_id(&module->index, id);
}

const ush_spirv_type *ush_spirv_find_type(const ush_spirv_module *module, uint32_t id) {
    return find_object(module, id, OBJECT_TYPE);
}

const ush_spirv_constant *ush_spirv_find_constant(const ush_spirv_module *module, uint32_t id) {
    return find_object(module, id, OBJECT_CONSTANT);
}

const ush_spirv_function *ush_spirv_find_function(const ush_spirv_module *module, uint32_t id) {
    return find_object(module, id, OBJECT_FUNCTION);
}

const ush_spirv_type *ush_spirv_type_of(const ush_spirv_module *module, uint32_t id) {
    return ush_spirv_find_type(module, ush_spirv_tracked_type(&module->tracker, id));
}

/* ---- Decorations ---- */

/* The cursor's state: the id's next note, and while it is inside a group, the group's next and its use. */
enum { NEXT_NOTE, NEXT_GROUP_NOTE, GROUP_USE };

void ush_spirv_decorations_begin(ush_spirv_decorations *decorations, const ush_spirv_module *module,
                                 uint32_t id) {
    *decorations =
        (ush_spirv_decorations){module, {[NEXT_NOTE] = annotation_of(&module->index, id)->first_note}};
}

/* False for a note of another kind. `use` is the note itself, unless that is a group's. */
static bool read_decoration(const module_index *index, const id_note *note, const id_note *use,
                            ush_spirv_decoration *decoration) {
    instruction inst = instruction_at(index, note->word_offset);
    if (note->group || ush_spirv_opcode_class(inst.opcode) != USH_SPIRV_CLASS_ANNOTATION)
        return false;
    uint32_t first_parameter = note->member == USH_NONE ? 3 : 4;
    *decoration = (ush_spirv_decoration){.decoration = word_at(inst, first_parameter - 1),
                                         .member = use->member,
                                         .group = use->group,
                                         .value = word_or(inst, first_parameter, 0),
                                         .first_parameter = first_parameter,
                                         .instruction = public_instruction(&index->input, inst)};
    return true;
}

bool ush_spirv_next_decoration(ush_spirv_decorations *decorations, ush_spirv_decoration *decoration) {
    const module_index *index = &decorations->module->index;
    const id_note *notes = index->notes.items;
    uint32_t *state = decorations->state;
    while (state[NEXT_GROUP_NOTE] || state[NEXT_NOTE]) {
        bool is_in_group = state[NEXT_GROUP_NOTE] != 0;
        uint32_t *next = &state[is_in_group ? NEXT_GROUP_NOTE : NEXT_NOTE], at = *next;
        *next = notes[at].next;
        if (read_decoration(index, &notes[at], &notes[is_in_group ? state[GROUP_USE] : at], decoration))
            return true;
        if (!is_in_group && notes[at].group) {
            state[GROUP_USE] = at;
            state[NEXT_GROUP_NOTE] = annotation_of(index, notes[at].group)->first_note;
        }
    }
    return false;
}

bool ush_spirv_find_decoration(const ush_spirv_module *module, uint32_t id, uint32_t member,
                               uint32_t decoration, uint32_t *value) {
    ush_spirv_decorations decorations;
    ush_spirv_decoration found;
    ush_spirv_decorations_begin(&decorations, module, id);
    while (ush_spirv_next_decoration(&decorations, &found)) {
        if (found.decoration == decoration && found.member == member) {
            if (value)
                *value = found.value;
            return true;
        }
    }
    return false;
}
