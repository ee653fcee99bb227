/* The record of a program's instructions. A line's key is its instruction's number in the program that is
 * listed, which is the debug program where there is one. */
#include "dxil/code/names.h"
#include "dxil/dxil.h"

#include <stdlib.h>

typedef struct code_reader {
    code_builder *builder;
    const llvm_module *module;
    const dxil_entry **entries; /* By global: the entry point that it is, or is the patch function of. */
    dxil_namer *namer;          /* NULL unless references are known. */
    position_reader positions;  /* Of the listed program. */
    const uint32_t *partners;   /* NULL if the listed program is the code itself. */
} code_reader;

static void mark_entry(code_reader *reader, uint32_t value, const dxil_entry *entry) {
    const ush_llvm_value *function = ush_llvm_value_at(reader->module, value);
    if (function && function->kind == USH_LLVM_VALUE_FUNCTION && !reader->entries[function->index])
        reader->entries[function->index] = entry;
}

/* Instructions can be counted and placed whatever is wrong with the metadata, so this checks little. */
static bool is_entry_point(const llvm_module *module, uint32_t entry, uint32_t *function) {
    const ush_llvm_metadata *node = &module->metadata.items[entry];
    if (node->kind != USH_LLVM_METADATA_TUPLE)
        return false;
    const ush_llvm_value *value = ush_llvm_value_at(
        module, tuple_value((tuple){module, "", node->as.node.operands, node->operand_count}, 0));
    *function = value ? value->index : 0;
    return value && value->kind == USH_LLVM_VALUE_FUNCTION;
}

static void add_function(code_builder *builder, ush_llvm_string symbol, bool is_entry) {
    span name = name_in_symbol(symbol);
    ush_function *added =
        ushi_add_function(builder, ushi_arena_string(&builder->job->scratch, name.data, name.length));
    if (!added)
        return;
    added->is_entry_point = is_entry;
    if (name.data != symbol.data)
        added->alias = ushi_arena_string(builder->memory, symbol.data + 1, symbol.length - 1);
}

static const char *opcode_spelling(const llvm_module *module, const ush_llvm_instruction *instruction,
                                   const dxil_operation *operation) {
    const ush_llvm_value *opcode =
        !operation && instruction->opcode == USH_LLVM_CALL ? opcode_argument(module, instruction) : NULL;
    operation = opcode ? find_operation((uint32_t)opcode->as.bits) : operation;
    return operation ? names_of_operation(operation)->described.name
                     : ush_llvm_opcode_name(instruction->opcode);
}

static void add_body(code_reader *reader, const ush_llvm_global *function) {
    const llvm_module *module = reader->module, *listed = reader->positions.module;
    code_builder *builder = reader->builder;
    for (uint32_t i = 0; i < function->instruction_count && !builder->job->status; i++) {
        uint32_t number = function->first_instruction + i;
        const ush_llvm_instruction *instruction = &module->instructions.items[number];
        operation_call call = operation_of(module, instruction);
        if (!call.operation && is_debug_call(module, instruction))
            continue;
        uint32_t key = reader->partners ? reader->partners[number] : number;
        ush_instruction *record =
            add_instruction(builder, key, opcode_spelling(module, instruction, call.operation),
                            ushi_dxil_class_of(module, instruction, call));
        if (!record)
            return;
        if (builder->wants_source && key != USH_NONE && listed->instructions.items[key].location != USH_NONE)
            record->source = ushi_dxil_position(&reader->positions, listed->instructions.items[key].location);
        if (reader->namer)
            ushi_dxil_name_instruction(reader->namer, instruction, call);
    }
}

static void add_functions(code_reader *reader) {
    const llvm_module *module = reader->module;
    job *work = reader->builder->job;
    bool *is_entry = ARENA_ZEROED(&work->scratch, bool, module->globals.count);
    reader->entries = ARENA_ZEROED(&work->scratch, const dxil_entry *, module->globals.count);
    if (work->status)
        return;
    tuple declared = named_tuple(module, "dx.entryPoints");
    for (uint32_t i = 0, function; i < declared.count; i++)
        if (is_entry_point(module, declared.operands[i], &function))
            is_entry[function] = true;
    const dxil_metadata *metadata = reader->namer ? reader->namer->reflector->code : NULL;
    for (uint32_t i = 0; metadata && i < metadata->entries.count; i++) {
        const dxil_entry *entry = &metadata->entries.items[i];
        mark_entry(reader, entry->function, entry);
        if (entry->kind == SHADER_HULL)
            mark_entry(reader, tuple_value(stage_tuple(entry), 0), entry);
    }
    for (uint32_t i = 0; i < module->globals.count && !work->status; i++) {
        const ush_llvm_global *function = &module->globals.items[i];
        if (!function->block_count)
            continue;
        if (metadata)
            reader->namer->entry =
                metadata->kind == SHADER_LIBRARY ? reader->entries[i] : metadata->entries.items;
        add_function(reader->builder, module->values.items[function->value].name, is_entry[i]);
        add_body(reader, function);
    }
}

static int compare_lines(const void *left, const void *right) {
    uint32_t a = ((const code_line *)left)->key, b = ((const code_line *)right)->key;
    return (a > b) - (a < b);
}

/* Where the two programs differ, the listed one may have its lines in another order, and lacks some. */
static void order_lines(code_builder *builder) {
    code_line *lines = builder->lines.items;
    for (uint32_t i = 1; i < builder->lines.count; i++) {
        if (lines[i - 1].key > lines[i].key) {
            qsort(lines, builder->lines.count, sizeof *lines, compare_lines);
            return;
        }
    }
}

static void warn_of_strangers(const code_reader *reader) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < reader->module->instructions.count; i++)
        count += reader->partners[i] == USH_NONE &&
                 !is_debug_call(reader->module, &reader->module->instructions.items[i]);
    if (count)
        ushi_warn(reader->builder->job, USH_NO_OFFSET,
                  "the code differs from its debug program, so no line is known for %u of its instructions",
                  (unsigned)count);
}

/* `debug_part` is empty unless it is needed, and is another program than the code. */
static void read_code(code_reader *reader, view debug_part) {
    code_builder *builder = reader->builder;
    program_part header;
    llvm_module debug;
    reader->positions =
        (position_reader){.code = builder, .module = debug_part.data ? &debug : reader->module};
    if (debug_part.data) {
        if (!ushi_dxil_read_program(builder->job, debug_part, builder->wants_source ? 0 : SKIP_DETAIL,
                                    &header, &debug) ||
            !(reader->partners = ushi_dxil_align(builder->job, reader->module, &debug)))
            return;
        warn_of_strangers(reader);
    }
    add_functions(reader);
    if (reader->partners && !builder->job->status)
        order_lines(builder);
}

/* Reflects in a job of its own, since a shader that cannot be reflected still has instructions and lines.
 * False if nothing was added for that reason. */
static bool read_with_names(code_builder *builder, const container *box, uint32_t skipped, view debug_part,
                            ush_error *fault) {
    job naming;
    reflection_builder model;
    reflection_state state;
    dxil_namer namer = {.code = builder,
                        .module = &state.code.module,
                        .reflector = &state.reflector,
                        .finder = &state.finder};
    ushi_job_begin(&naming, builder->job->context, fault);
    note_input_size(&naming, builder->job->input_size);
    bool is_reflected = ushi_reflection_begin(&model, &naming, USH_FORMAT_DXIL, NULL) &&
                        ushi_dxil_reflect_programs(&state, box, &model, skipped) &&
                        ushi_dxil_prepare_resource_names(&namer);
    const ush_reflection *reflection = builder->reflection = ushi_reflection_finish(&model);
    if (is_reflected)
        read_code(&(code_reader){.builder = builder, .module = namer.module, .namer = &namer}, debug_part);
    builder->reflection = NULL;
    builder->result->has_references = !ushi_job_end(&naming);
    ush_reflection_free(reflection);
    return is_reflected;
}

bool ushi_dxil_code(job *work, view bytes, code_builder *builder) {
    container box;
    if (!ushi_container_open(work, bytes, &box))
        return false;
    view code = ushi_dxil_find_code(&box, USH_DXIL_CODE), debug = ushi_dxil_find_code(&box, USH_DXIL_DEBUG);
    uint32_t skipped = debug.data == code.data && builder->wants_source ? 0 : SKIP_DETAIL;
    if (debug.data == code.data || !(builder->wants_source || builder->wants_lines))
        debug = (view){0};
    ush_error fault = {.status = USH_OK};
    program_part header;
    llvm_module module;
    if ((!builder->wants_references || !read_with_names(builder, &box, skipped, debug, &fault)) &&
        ushi_dxil_read_program(work, code, skipped, &header, &module))
        read_code(&(code_reader){.builder = builder, .module = &module}, debug);
    ushi_report_unknown_references(work, &fault);
    return !work->status;
}
