/* The sources in OpSource and in the debug-info sets, and what they record of the compiler's run. */
#include "spirv/read/stream.h"
#include "spirv/spirv.h"

enum {
    DEBUG_INFO_NONE = 0,
    DEBUG_COMPILATION_UNIT = 1,
    DEBUG_SOURCE = 35,
    DEBUG_SOURCE_CONTINUED = 102,
    DEBUG_ENTRY_POINT = 107
};

typedef struct source_reader {
    stream input;
    sources_builder *builder;
    arena *scratch;
    VECTOR(view) strings;
    key_map string_ids, debug_sets;
    key_map file_names; /* From a DebugSource or a compilation unit to one of `strings`. */
    view name;          /* Of the file that a later instruction may continue. */
    VECTOR(uint8_t) content;
    bool has_open_file;
    work_budget budget; /* Bytes of text. One string can be named any number of times. */
    VECTOR(view) processes;
    view command_line, entry_file, first_file, entry_point;
    uint32_t entry_point_count;
} source_reader;

/* Removes the prefix, if the text has it. */
static bool take_prefix(view *content, const char *prefix) {
    size_t size = strlen(prefix);
    if (content->size < size || memcmp(content->data, prefix, size) != 0)
        return false;
    *content = view_part(*content, size, content->size - size);
    return true;
}

static view literal(source_reader *self, instruction inst, uint32_t index) {
    const char *string = string_at(inst, index);
    if (!string)
        bad_instruction(&self->input, inst, index < inst.count ? UNTERMINATED_STRING : TOO_FEW_OPERANDS);
    return string_view(string ? string : "");
}

static view string_in(const source_reader *self, const key_map *ids, uint32_t id) {
    uint32_t index = ushi_key_map_get(ids, id);
    return index == USH_NONE ? (view){0} : self->strings.items[index];
}

/* Empty if the instruction ends before the operand. */
static view named_string(source_reader *self, instruction inst, uint32_t index) {
    view string =
        index < inst.count ? string_in(self, &self->string_ids, word_at(inst, index)) : string_view("");
    if (!string.data)
        bad_instruction(&self->input, inst, "takes as a string an id that is not one");
    return string;
}

/* SPIR-V 1.0 has no OpModuleProcessed, so glslang puts comments and a #line before the text. */
static view without_preamble(source_reader *self, view content) {
    uint32_t process_count = self->processes.count;
    view rest = content;
    while (take_prefix(&rest, "// OpModuleProcessed ")) {
        const uint8_t *end = memchr(rest.data, '\n', rest.size);
        size_t size = end ? (size_t)(end - rest.data) : 0;
        if (!end || !VECTOR_PUSH(self->scratch, &self->processes, view_part(rest, 0, size)))
            break;
        rest = view_part(rest, size + 1, rest.size - size - 1);
    }
    if (self->processes.count > process_count && take_prefix(&rest, "#line 1\n"))
        return rest;
    self->processes.count = process_count;
    return content;
}

/* Where an OpenCL kernel has no text, its compiler leaves a line with the file's checksum. */
static bool is_checksum(view content) {
    return take_prefix(&content, "//__CSK_") && !memchr(content.data, '\n', content.size);
}

static void close_file(source_reader *self) {
    view content = without_preamble(self, (view){self->content.items, self->content.count, 0});
    if (content.size && !is_checksum(content))
        ushi_sources_add_file(self->builder, self->name, content);
    memset(&self->content, 0, sizeof self->content);
}

static void continue_file(source_reader *self, instruction inst, view addition) {
    if (!budget_spend(&self->budget, addition.size, "gathering the source text"))
        return;
    if (!self->has_open_file) {
        bad_instruction(&self->input, inst, "continues a source that never began");
    } else if (addition.size && VECTOR_RESERVE(self->scratch, &self->content, (uint32_t)addition.size)) {
        memcpy(self->content.items + self->content.count, addition.data, addition.size);
        self->content.count += (uint32_t)addition.size;
    }
}

static void open_file(source_reader *self, instruction inst, view name, view content) {
    close_file(self);
    self->name = name;
    self->has_open_file = true;
    continue_file(self, inst, content);
}

static void keep_first(view *kept, view candidate) {
    if (!kept->size)
        *kept = candidate;
}

static void name_file(source_reader *self, instruction inst, const key_map *ids, uint32_t operand) {
    uint32_t index = ushi_key_map_get(ids, word_or(inst, operand, 0));
    if (index != USH_NONE)
        ushi_key_map_set(&self->file_names, self->scratch, word_at(inst, 2), index);
}

static void add_string(source_reader *self, uint32_t id, view string) {
    if (VECTOR_PUSH(self->scratch, &self->strings, string))
        ushi_key_map_set(&self->string_ids, self->scratch, id, self->strings.count - 1);
}

static void read_debug_instruction(source_reader *self, instruction inst) {
    switch (word_or(inst, 4, USH_NONE)) {
    /* LLVM's translator has given this as the text of a source that has none. */
    case DEBUG_INFO_NONE: add_string(self, word_at(inst, 2), string_view("")); break;
    case DEBUG_SOURCE:
        /* Version 200 may have a checksum's kind and value between the name and the text. */
        open_file(self, inst, named_string(self, inst, 5), named_string(self, inst, inst.count > 7 ? 8 : 6));
        name_file(self, inst, &self->string_ids, 5);
        break;
    case DEBUG_SOURCE_CONTINUED: continue_file(self, inst, named_string(self, inst, 5)); break;
    case DEBUG_COMPILATION_UNIT:
        name_file(self, inst, &self->file_names, 7);
        keep_first(&self->first_file, string_in(self, &self->file_names, word_at(inst, 2)));
        break;
    case DEBUG_ENTRY_POINT:
        keep_first(&self->entry_file, string_in(self, &self->file_names, word_or(inst, 6, 0)));
        keep_first(&self->command_line, named_string(self, inst, 8));
        break;
    default: break;
    }
}

static void read_import(source_reader *self, instruction inst) {
    view name = literal(self, inst, 2);
    if (take_prefix(&name, "NonSemantic.Shader.DebugInfo.") || take_prefix(&name, "OpenCL.DebugInfo.100"))
        ushi_key_map_set(&self->debug_sets, self->scratch, word_at(inst, 1), 0);
}

static void read_instruction(source_reader *self, instruction inst) {
    switch (inst.opcode) {
    case OP_STRING: add_string(self, word_or(inst, 1, 0), literal(self, inst, 2)); break;
    case OP_SOURCE:
        open_file(self, inst, named_string(self, inst, 3),
                  inst.count > 4 ? literal(self, inst, 4) : (view){0});
        keep_first(&self->first_file, self->name);
        break;
    case OP_SOURCE_CONTINUED: continue_file(self, inst, literal(self, inst, 1)); break;
    case OP_MODULE_PROCESSED:
        (void)VECTOR_PUSH(self->scratch, &self->processes, literal(self, inst, 1));
        break;
    case OP_ENTRY_POINT:
        self->entry_point = literal(self, inst, 3);
        self->entry_point_count++;
        break;
    case OP_EXT_INST_IMPORT: read_import(self, inst); break;
    case OP_EXT_INST:
    case OP_EXT_INST_WITH_FORWARD_REFS_KHR:
        if (ushi_key_map_get(&self->debug_sets, word_or(inst, 3, 0)) != USH_NONE)
            read_debug_instruction(self, inst);
        break;
    default: break;
    }
}

/* If there is no command line, the OpModuleProcessed strings are reported as the arguments. */
static bool read_processes(source_reader *self) {
    sources_builder *builder = self->builder;
    for (uint32_t i = 0; i < self->processes.count; i++) {
        view process = self->processes.items[i];
        if (take_prefix(&process, "dxc-cl-option:"))
            keep_first(&self->command_line, process);
        else if (take_prefix(&process, "define-macro "))
            ushi_sources_add(builder, &builder->defines, process);
        else if (take_prefix(&process, "source-entrypoint "))
            ushi_sources_set(builder, &builder->result->entry_point, process);
    }
    for (uint32_t i = 0; i < self->processes.count && !self->command_line.size; i++)
        ushi_sources_add(builder, &builder->arguments, self->processes.items[i]);
    return ushi_sources_add_command_line(builder, self->command_line) && ushi_sources_read_arguments(builder);
}

bool ushi_spirv_sources(job *work, view bytes, sources_builder *builder) {
    source_reader reader = {.builder = builder, .scratch = &work->scratch};
    if (!ushi_spirv_stream_open(&reader.input, work, bytes, &work->scratch))
        return false;
    reader.budget = module_budget(&reader.input);
    /* The provisional format has other opcodes, and no place for text. */
    if (reader.input.header.provisional)
        return true;
    for (instruction inst = before_first(&reader.input);
         !work->status && next_instruction(&reader.input, &inst);)
        read_instruction(&reader, inst);
    close_file(&reader);
    keep_first(&reader.entry_file, reader.first_file);
    return read_processes(&reader) &&
           ushi_sources_set(builder, &builder->result->main_file, reader.entry_file) &&
           (reader.entry_point_count != 1 ||
            ushi_sources_set(builder, &builder->result->entry_point, reader.entry_point));
}
