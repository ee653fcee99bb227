/* Reads the module block, and holds the checks that every part of the reader uses. */
#include "llvm/read/reader.h"

void ushi_llvm_check_value_later(llvm_reader *reader, uint32_t value, uint32_t type) {
    if (value >= reader->module->values.count) {
        forward_use use = {value, type, (uint32_t)entry_offset(&reader->stream)};
        (void)VECTOR_PUSH(&reader->job->scratch, &reader->forward_uses, use);
    } else if (type != USH_NONE) {
        (void)BAD_RECORD(reader, "an operand does not have the type that its place calls for");
    }
}

bool ushi_llvm_check_forward_uses(llvm_reader *reader, uint32_t first) {
    for (uint32_t i = first; i < reader->forward_uses.count; i++) {
        const forward_use *use = &reader->forward_uses.items[i];
        const ush_llvm_value *value = ush_llvm_value_at(reader->module, use->value);
        if (!value)
            return MALFORMED(reader->job, use->offset, "an operand refers to a value that is never defined");
        if (use->type != USH_NONE && value->type != use->type)
            return MALFORMED(reader->job, use->offset, "an operand refers to a later value of another type");
    }
    reader->forward_uses.count = first;
    return !reader->job->status;
}

uint32_t ushi_llvm_alignment(llvm_reader *reader, uint64_t field) {
    if (field > MAX_ALIGNMENT_FIELD)
        return BAD_RECORD(reader, "an alignment of 2^%llu bytes is too large", (unsigned long long)field - 1);
    return alignment_in_bytes(field);
}

bool ushi_llvm_renew_operands(llvm_reader *reader) {
    enum { BATCH = 512 };
    uint32_t *batch = ARENA_ARRAY(reader->memory, uint32_t, BATCH + MAX_FAST_FIELDS + SPARE_FIELDS);
    if (!batch)
        return false;
    reader->spare_operands = batch;
    reader->last_spare_operands = batch + BATCH;
    return true;
}

static bool bodies_have_begun(const llvm_reader *reader) {
    return reader->next_body > 0;
}

static bool before_bodies(llvm_reader *reader, const char *what) {
    return !bodies_have_begun(reader) || NOT_IN_DXIL(reader, "%s after a function's body", what);
}

static bool read_comdat(llvm_reader *reader) {
    uint64_t selection = take_field(reader), length = take_field(reader);
    if (selection < 1 || selection > 5 || length != fields_left(reader))
        return BAD_RECORD(reader, "a comdat record is malformed");
    ush_llvm_comdat comdat = {ushi_record_string(&reader->stream, 2, reader->memory), (uint32_t)selection};
    return VECTOR_PUSH(reader->memory, &reader->module->comdats, comdat);
}

static bool read_module_record(llvm_reader *reader) {
    bitstream *stream = &reader->stream;
    reader->next_field = 0;
    switch (stream->record.code) {
    case MODULE_VERSION: {
        uint64_t version = take_field(reader);
        reader->relative_ids = version == 1;
        return version <= 1 || NOT_IN_DXIL(reader, "bitcode version %llu, from a later LLVM than 3.7,",
                                           (unsigned long long)version);
    }
    case MODULE_TRIPLE: reader->module->triple = ushi_record_string(stream, 0, reader->memory); return true;
    case MODULE_DATA_LAYOUT:
        reader->module->data_layout = ushi_record_string(stream, 0, reader->memory);
        return true;
    case MODULE_SECTION:
        return VECTOR_PUSH(&reader->job->scratch, &reader->sections,
                           ushi_record_string(stream, 0, reader->memory));
    case MODULE_COMDAT: return read_comdat(reader);
    case MODULE_VARIABLE:
    case MODULE_FUNCTION:
    case MODULE_ALIAS: return before_bodies(reader, "a global") && ushi_llvm_read_global(reader);
    case MODULE_ASSEMBLY:
    case MODULE_PURGE_VALUES: return NOT_IN_DXIL(reader, "module record %u", stream->record.code);
    default: return true; /* LLVM ignores unknown records too. */
    }
}

/* The next function that is defined and whose body is not read yet, or NULL. */
static ush_llvm_global *next_defined_function(llvm_reader *reader) {
    llvm_module *module = reader->module;
    while (reader->next_body < module->globals.count) {
        ush_llvm_global *global = &module->globals.items[reader->next_body++];
        if (module->values.items[global->value].kind == USH_LLVM_VALUE_FUNCTION && !global->is_declaration)
            return global;
    }
    return NULL;
}

static bool end_shared_tables(llvm_reader *reader) {
    if (bodies_have_begun(reader))
        return true;
    reader->module->shared_value_count = reader->module->values.count;
    reader->module->shared_metadata_count = reader->module->metadata.count;
    if (!ushi_llvm_check_forward_uses(reader, 0))
        return false;
    if (reader->plan)
        reader->flags |= reader->plan(reader->plan_user);
    return !reader->job->status && (reader->flags & SKIP_BODIES || ushi_llvm_list_callees(reader));
}

enum { MOST_GUESSED = 1 << 15 };

/* A table that doubles leaves its old self behind, so large code gets at once the room that it may need. */
static bool reserve_for_code(llvm_reader *reader, uint64_t code_bits) {
    enum { BITS_AN_INSTRUCTION = 44 };
    llvm_module *module = reader->module;
    uint32_t count = (uint32_t)(code_bits / BITS_AN_INSTRUCTION);
    return count < 2 * MOST_GUESSED || (VECTOR_RESERVE(module->memory, &module->values, count) &&
                                        (reader->flags & SKIP_FLOAT_CODE ||
                                         VECTOR_RESERVE(module->memory, &module->instructions, count)));
}

static bool read_function_block(llvm_reader *reader, bit_block *block, uint64_t module_end) {
    llvm_module *module = reader->module;
    bool is_first = !bodies_have_begun(reader);
    if (!end_shared_tables(reader) ||
        (is_first && !(reader->flags & SKIP_BODIES) && reader->stream.position < module_end &&
         !reserve_for_code(reader, module_end - reader->stream.position)))
        return false;
    reader->function = next_defined_function(reader);
    if (!reader->function)
        return BAD_RECORD(reader, "there are more function bodies than functions");
    reader->value_shift = module->values.count - module->shared_value_count;
    reader->metadata_shift = module->metadata.count - module->shared_metadata_count;
    if (reader->flags & SKIP_BODIES)
        skip_block(&reader->stream, block);
    else
        ushi_llvm_read_body(reader, block);
    reader->function = NULL;
    return !reader->job->status;
}

static bool read_module_child(llvm_reader *reader, bit_block *block, uint64_t module_end) {
    bool wants_detail = !(reader->flags & SKIP_DETAIL);
    switch (block->id) {
    case BLOCK_INFO: return ushi_read_block_info(&reader->stream, block);
    case BLOCK_TYPES: return ushi_llvm_read_types(reader, block);
    case BLOCK_CONSTANTS:
        return before_bodies(reader, "a block of shared constants") &&
               ushi_llvm_read_constants(reader, block);
    case BLOCK_METADATA:
        return before_bodies(reader, "a block of shared metadata") && ushi_llvm_read_metadata(reader, block);
    case BLOCK_FUNCTION: return read_function_block(reader, block, module_end);
    default: break;
    }
    if (!(reader->flags & SKIP_SYMBOLS) && block->id == BLOCK_SYMBOLS)
        return ushi_llvm_read_symbols(reader, block);
    if (wants_detail && block->id == BLOCK_ATTRIBUTE_GROUPS)
        return ushi_llvm_read_attribute_groups(reader, block);
    if (wants_detail && block->id == BLOCK_ATTRIBUTE_SETS)
        return ushi_llvm_read_attribute_sets(reader, block);
    if (wants_detail && block->id == BLOCK_USE_LISTS)
        return ushi_llvm_read_use_lists(reader, block);
    skip_block(&reader->stream, block);
    return true;
}

static bool read_module_block(llvm_reader *reader, bit_block *block) {
    block->string_codes = 1U << MODULE_TRIPLE | 1U << MODULE_DATA_LAYOUT;
    bit_block child;
    for (bit_entry entry; (entry = ushi_bitstream_next(&reader->stream, block, &child)) != ENTRY_END;) {
        if (!(entry == ENTRY_BLOCK ? read_module_child(reader, &child, block->end)
                                   : read_module_record(reader)))
            return false;
        if (entry == ENTRY_RECORD && !bodies_have_begun(reader))
            ushi_llvm_read_functions_fast(reader, block);
    }
    if (reader->job->status || !end_shared_tables(reader))
        return false;
    return !next_defined_function(reader) || BAD_RECORD(reader, "a function that is defined has no body");
}

/* Sized from the bitcode, so that the tables of most modules never move. */
static bool reserve_tables(llvm_module *module, size_t size, uint32_t flags) {
    uint32_t guess = (uint32_t)MIN(size / 8, MOST_GUESSED);
    return VECTOR_RESERVE(module->memory, &module->values, flags & SKIP_BODIES ? guess / 2 : guess * 2) &&
           VECTOR_RESERVE(module->memory, &module->metadata, flags & SKIP_BODIES ? guess : guess / 2) &&
           VECTOR_RESERVE(module->memory, &module->globals, 32) &&
           VECTOR_RESERVE(module->memory, &module->named_metadata, 12) &&
           (flags & SKIP_BODIES || VECTOR_RESERVE(module->memory, &module->instructions,
                                                  flags & SKIP_FLOAT_CODE ? guess : guess * 2));
}

bool ushi_llvm_read_with_plan(llvm_module *module, arena *memory, view bitcode, uint32_t flags,
                              body_planner *plan, void *user) {
    llvm_reader reader = {.job = memory->job,
                          .memory = memory,
                          .module = module,
                          .flags = flags,
                          .plan = plan,
                          .plan_user = user};
    bit_block top, block;
    if (!ushi_bitstream_open(&reader.stream, reader.job, bitcode, &top) ||
        !ushi_llvm_init(module, memory, 63) || !reserve_tables(module, bitcode.size, flags))
        return false;
    module->origin = bitcode.origin;
    module->source_size = bitcode.size;
    reader.budget = module_budget(module);
    while (reader.stream.position < top.end &&
           ushi_bitstream_next(&reader.stream, &top, &block) == ENTRY_BLOCK) {
        if (block.id == BLOCK_MODULE)
            return read_module_block(&reader, &block);
        skip_block(&reader.stream, &block);
    }
    return BAD_RECORD(&reader, "the bitcode holds no module");
}

bool ushi_llvm_read(llvm_module *module, arena *memory, view bitcode, uint32_t flags) {
    return ushi_llvm_read_with_plan(module, memory, bitcode, flags, NULL, NULL);
}

const llvm_module *ushi_llvm_read_result(job *work, view bitcode) {
    arena *memory = NULL;
    llvm_module *module = ushi_result_create(work, sizeof *module, &memory);
    if (module)
        ushi_llvm_read(module, memory, bitcode, 0);
    return ushi_result_finish(work, module);
}

ush_status ush_llvm_read(ush_context *context, const void *bitcode, size_t size,
                         const ush_llvm_module **module, ush_error *error) {
    job work;
    view input;
    ushi_job_begin(&work, context, error);
    *module = ushi_take_input(&work, bitcode, size, &input) ? ushi_llvm_read_result(&work, input) : NULL;
    return ushi_job_end(&work);
}
