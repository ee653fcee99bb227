/* The record of a module's instructions. A line's key is its offset. */
#include "spirv/code/places.h"
#include "spirv/spirv.h"

typedef struct code_reader {
    module_index index;
    code_builder *code;
    position_tracker positions;
    place_tracker places;
    key_map sets;        /* An import gives its set. */
    key_map entry_names; /* A function gives the offset of its first OpEntryPoint. */
    uint32_t function;   /* The id of the one that is open, or 0. */
    bool is_in_body;
} code_reader;

/* A set that was never imported is SET_UNKNOWN. */
static uint32_t set_of(const code_reader *self, instruction inst) {
    uint32_t set = ushi_key_map_get(&self->sets, word_at(inst, 3));
    return set == USH_NONE ? SET_UNKNOWN : set;
}

static void note_import(code_reader *self, instruction import) {
    const char *name = string_at(import, 2);
    /* This is what OpenCL's debug info was first called. */
    uint32_t set = !name                              ? SET_UNKNOWN
                   : strcmp(name, "SPIRV.debug") == 0 ? GROUP_OPEN_CL_DEBUG_INFO_100
                                                      : ushi_spirv_find_set(name);
    ushi_key_map_set(&self->sets, &self->code->job->scratch, word_at(import, 1), set);
}

/* These are the instructions that `strip` removes. */
static bool only_carries_debug_info(uint32_t set) {
    return set == SET_UNKNOWN_NON_SEMANTIC || set == GROUP_DEBUG_INFO ||
           set == GROUP_OPEN_CL_DEBUG_INFO_100 ||
           (set <= LAST_SET && ushi_spirv_groups[set].flags & IS_NON_SEMANTIC);
}

/* An entry point goes by the name that the pipeline uses, which stripping keeps. glslang adds a function's
 * parameter types to its name, after a parenthesis. */
static bool open_function(code_reader *self) {
    code_builder *code = self->code;
    const char *name = name_of_id(&self->index, self->function);
    size_t length = name ? strcspn(name, "(") : 0;
    const char *own = length ? ushi_code_string(code, name, length) : NULL;
    uint32_t entry_point = ushi_key_map_get(&self->entry_names, self->function);
    const char *entry =
        entry_point == USH_NONE ? "" : entry_point_name(instruction_at(&self->index, entry_point));
    ush_function *added =
        ushi_add_function(code, *entry ? entry
                                : own  ? own
                                       : ushi_keep_format(&code->job->scratch, "%%%u", self->function));
    if (!added)
        return false;
    added->is_entry_point = entry_point != USH_NONE;
    added->alias = own && strcmp(own, added->name) != 0 ? own : NULL;
    self->positions.function = own ? own : added->name;
    return true;
}

static void read_declaration(code_reader *self, instruction inst) {
    code_builder *code = self->code;
    if (inst.opcode == OP_EXT_INST_IMPORT)
        note_import(self, inst);
    else if (inst.opcode == OP_FUNCTION)
        self->function = word_at(inst, 2);
    else if (inst.opcode == OP_ENTRY_POINT && !self->function &&
             ushi_key_map_get(&self->entry_names, word_at(inst, 2)) == USH_NONE)
        ushi_key_map_set(&self->entry_names, &code->job->scratch, word_at(inst, 2),
                         word_offset_of(&self->index.input, inst));
    else if (inst.opcode == OP_CONSTANT || inst.opcode == OP_SPEC_CONSTANT) {
        if (code->reflection && code->wants_lines)
            ushi_spirv_name_float(&self->index, code, inst);
    } else if (code->reflection)
        ushi_spirv_declare_place(&self->places, inst);
}

static void read_instruction(code_reader *self, instruction inst) {
    code_builder *code = self->code;
    uint32_t set = is_extended_instruction(inst) ? set_of(self, inst) : GROUP_OP;
    if (inst.opcode == OP_LINE || inst.opcode == OP_NO_LINE || (set && only_carries_debug_info(set))) {
        if (code->wants_source)
            ushi_spirv_note_debug_info(&self->positions, inst, set);
        return;
    }
    if (inst.opcode == OP_FUNCTION_END) {
        self->function = 0;
        self->positions.function = NULL;
        self->is_in_body = false;
    } else if (inst.opcode == OP_LABEL && self->function && !self->is_in_body) {
        self->is_in_body = open_function(self);
    }
    const ush_source_position *source =
        code->wants_source ? ushi_spirv_position_of(&self->positions, inst) : NULL;
    if (!self->is_in_body) {
        read_declaration(self, inst);
        return;
    }
    const grammar_entry *entry = find_opcode(inst.opcode);
    uint32_t offset = (uint32_t)stream_offset(&self->index.input, inst);
    ush_instruction *added = add_instruction(code, offset, entry ? entry_name(entry) : "OpUnknown",
                                             entry && !code->wants_only_references
                                                 ? ushi_spirv_classify(&self->index, inst, entry, set)
                                                 : USH_CLASS_OTHER);
    if (!added)
        return;
    added->offset = offset;
    added->size = inst.count * 4;
    added->source = source;
    if (entry && code->reflection) {
        ushi_spirv_name_places(&self->places, inst, entry);
        ushi_spirv_name_enums(&self->index, code, inst, entry);
    }
}

/* `reflected` is NULL unless references are wanted and can be found. Its index then spares a pass. */
static void read_module(code_builder *builder, const stream *input, const reflector *reflected) {
    job *work = builder->job;
    code_reader self = {.code = builder};
    if (reflected) {
        self.index = reflected->index;
        self.index.input.job = work;
    }
    if ((!reflected && !ushi_spirv_index(&self.index, input, &work->scratch)) ||
        (builder->wants_source && !ushi_spirv_begin_positions(&self.positions, &self.index, builder)) ||
        (reflected && !ushi_spirv_begin_places(&self.places, &self.index, builder, reflected)))
        return;
    enum { USUAL_INSTRUCTION_SIZE = 18 };
    const stream module = self.index.input;
    if (!builder->wants_only_references)
        (void)VECTOR_RESERVE(builder->memory, &builder->instructions,
                             module.bytes.size / USUAL_INSTRUCTION_SIZE);
    for (instruction inst = before_first(&module); !work->status && next_instruction(&module, &inst);)
        read_instruction(&self, inst);
}

/* Reflects in a job of its own, which may fail alone. */
static void read_with_names(code_builder *builder, view bytes, const stream *input) {
    job naming;
    ush_error fault;
    reflection_builder model;
    reflector state;
    ushi_job_begin(&naming, builder->job->context, &fault);
    note_input_size(&naming, builder->job->input_size);
    if (ushi_reflection_begin(&model, &naming, USH_FORMAT_SPIRV, NULL))
        ushi_spirv_run_reflector(&state, &naming, bytes, &model);
    builder->reflection = ushi_reflection_finish(&model);
    builder->result->has_references = builder->reflection != NULL;
    ushi_report_unknown_references(builder->job, &fault);
    if (!input->header.provisional && !builder->job->status)
        read_module(builder, input, builder->reflection ? &state : NULL);
    ushi_job_end(&naming);
}

bool ushi_spirv_code(job *work, view bytes, code_builder *builder) {
    stream input;
    if (!ushi_spirv_stream_open(&input, work, bytes, &work->scratch))
        return false;
    if (builder->wants_references)
        read_with_names(builder, bytes, &input);
    else if (!input.header.provisional)
        read_module(builder, &input, NULL);
    /* The provisional encoding can still be listed, with nothing added. */
    if (input.header.provisional && !builder->wants_lines)
        ushi_spirv_refuse_provisional(work, bytes.origin);
    return !work->status;
}
