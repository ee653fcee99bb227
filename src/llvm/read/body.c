/* Reads a function's body: its instructions, and the constants, metadata and names that are its own. */
#include "llvm/read/reader.h"

bool ushi_llvm_read_use_lists(llvm_reader *reader, bit_block *block) {
    llvm_module *module = reader->module;
    const ush_llvm_global *function = reader->function;
    const bit_record *record = &reader->stream.record;
    while (read_record(reader, block)) {
        if (record->code != USE_LIST_VALUE && record->code != USE_LIST_BLOCK)
            continue;
        if (record->count < 3)
            return BAD_RECORD(reader, "a use list orders fewer than two uses");
        uint32_t count = record->count - 1, *places = ARENA_ARRAY(reader->memory, uint32_t, count);
        if (!places)
            return false;
        for (uint32_t i = 0; i < count; i++)
            places[i] = (uint32_t)take_field(reader);
        uint64_t id = take_field(reader);
        ush_llvm_use_order order = {value_index(reader, id), count, places};
        if (record->code == USE_LIST_BLOCK ? !function || id >= function->block_count
                                           : order.operand >= module->values.count)
            return BAD_RECORD(reader, "a use list is for a value or block that does not exist");
        if (record->code == USE_LIST_BLOCK)
            order.operand = make_operand(USH_LLVM_OPERAND_BLOCK, function->first_block + (uint32_t)id);
        (void)VECTOR_PUSH(reader->memory, &module->use_orders, order);
    }
    return !reader->job->status;
}

/* Whether calls of a function with this type can be skipped: it is a debug intrinsic, or it takes an opcode
 * and then only numbers of the type that it returns, which is a type that is being skipped. */
static bool is_arithmetic(const llvm_reader *reader, const ush_llvm_type *function) {
    if (function->member_count < 2)
        return false;
    ush_llvm_type_kind first = type_at(reader, function->members[0])->kind;
    ush_llvm_type_kind result = type_at(reader, function->element)->kind;
    if (first == USH_LLVM_TYPE_METADATA)
        return result == USH_LLVM_TYPE_VOID;
    for (uint32_t i = 1; i < function->member_count; i++)
        if (function->members[i] != function->element)
            return false;
    return first == USH_LLVM_TYPE_INTEGER &&
           (is_float_kind(result) || (result == USH_LLVM_TYPE_INTEGER && reader->flags & SKIP_INTEGER_CODE));
}

bool ushi_llvm_list_callees(llvm_reader *reader) {
    const llvm_module *module = reader->module;
    reader->callees = ARENA_ARRAY(&reader->job->scratch, callee_info, module->globals.count);
    for (uint32_t i = 0; reader->callees && i < module->globals.count; i++) {
        const ush_llvm_global *global = &module->globals.items[i];
        const ush_llvm_type *type = type_at(reader, global->type);
        callee_info *callee = &reader->callees[i];
        *callee = (callee_info){type->members, USH_NONE, global->type, type->element, false, false};
        if (global->value != i || type->kind != USH_LLVM_TYPE_FUNCTION || type->is_variadic ||
            type->member_count >= MAX_FAST_FIELDS)
            continue;
        callee->parameter_count = type->member_count;
        /* A function with a body may use resources, whatever it takes. */
        if (reader->flags & SKIP_FLOAT_CODE)
            callee->is_skipped = global->is_declaration && is_arithmetic(reader, type);
        else
            for (uint32_t j = 0; j < type->member_count; j++)
                callee->takes_metadata |= type_at(reader, type->members[j])->kind == USH_LLVM_TYPE_METADATA;
    }
    return reader->callees != NULL;
}

static bool declare_blocks(llvm_reader *reader, const bit_block *block) {
    uint64_t count = take_field(reader);
    llvm_module *module = reader->module;
    if (!count || reader->function->block_count || !block_could_hold(&reader->stream, block, count))
        return BAD_RECORD(reader, "a count of %llu blocks is repeated or impossible",
                          (unsigned long long)count);
    if (!VECTOR_RESERVE(reader->memory, &module->blocks, count))
        return false;
    for (uint32_t i = 0; i < count; i++)
        module->blocks.items[module->blocks.count++] = (ush_llvm_block){.name = NO_STRING};
    reader->function->block_count = (uint32_t)count;
    return true;
}

static bool add_instruction(llvm_reader *reader) {
    llvm_module *module = reader->module;
    if (reader->blocks_ended == reader->function->block_count)
        return BAD_RECORD(reader, "an instruction stands outside the function's blocks");
    uint32_t index = module->instructions.count;
    ush_llvm_instruction *instruction = VECTOR_ADD(reader->memory, &module->instructions);
    if (!instruction || !ushi_llvm_read_instruction(reader, instruction))
        return false;
    if (instruction->type != VOID_TYPE) {
        instruction->result = module->values.count;
        return add_value(reader, USH_LLVM_VALUE_INSTRUCTION, instruction->type, index) != NULL;
    }
    if (is_terminator(instruction->opcode))
        end_block(reader, index + 1);
    return true;
}

static bool has_instructions(const llvm_reader *reader) {
    return reader->module->instructions.count > reader->function->first_instruction;
}

/* `location` is the last one that was stated, which FUNCTION_SAME_LOCATION repeats. */
static bool set_location(llvm_reader *reader, uint32_t *location) {
    if (reader->flags & SKIP_DETAIL)
        return true;
    if (!has_instructions(reader))
        return BAD_RECORD(reader, "a location comes before any instruction");
    if (reader->stream.record.code == FUNCTION_LOCATION && !ushi_llvm_read_location(reader, location))
        return false;
    reader->module->instructions.items[reader->module->instructions.count - 1].location = *location;
    return true;
}

static bool read_body_record(llvm_reader *reader, const bit_block *block, uint32_t *location) {
    uint32_t code = reader->stream.record.code;
    reader->next_field = 0;
    if (code == FUNCTION_LOCATION || code == FUNCTION_SAME_LOCATION)
        return set_location(reader, location);
    return code == FUNCTION_BLOCK_COUNT ? declare_blocks(reader, block) : add_instruction(reader);
}

static bool read_body_child(llvm_reader *reader, bit_block *block) {
    if (block->id == BLOCK_CONSTANTS)
        return ushi_llvm_read_constants(reader, block);
    /* Locations join the metadata as they come, which would shift a later block's numbers. */
    if (block->id == BLOCK_METADATA)
        return has_instructions(reader)
                   ? NOT_IN_DXIL(reader, "%s", "metadata after a function's first instruction")
                   : ushi_llvm_read_metadata(reader, block);
    if (!(reader->flags & SKIP_DETAIL)) {
        if (block->id == BLOCK_SYMBOLS)
            return ushi_llvm_read_symbols(reader, block);
        if (block->id == BLOCK_ATTACHMENTS)
            return ushi_llvm_read_attachments(reader, block);
        if (block->id == BLOCK_USE_LISTS)
            return ushi_llvm_read_use_lists(reader, block);
    }
    skip_block(&reader->stream, block);
    return true;
}

static bool add_arguments(llvm_reader *reader) {
    const ush_llvm_type *type = type_at(reader, reader->function->type);
    if (!budget_spend(&reader->budget, (uint64_t)type->member_count * 8, "giving functions their arguments"))
        return false;
    for (uint32_t i = 0; i < type->member_count; i++)
        if (!add_value(reader, USH_LLVM_VALUE_ARGUMENT, type->members[i], i))
            return false;
    return true;
}

bool ushi_llvm_read_body(llvm_reader *reader, bit_block *block) {
    llvm_module *module = reader->module;
    ush_llvm_global *function = reader->function;
    function->first_value = module->values.count;
    function->first_block = module->blocks.count;
    function->first_instruction = module->instructions.count;
    uint32_t first_use_order = module->use_orders.count;
    uint32_t location = USH_NONE;
    reader->blocks_ended = 0;
    reader->block_start = module->instructions.count;
    if (!add_arguments(reader))
        return false;

    bit_block child;
    for (bit_entry entry; (entry = ushi_bitstream_next(&reader->stream, block, &child)) != ENTRY_END;) {
        if (!(entry == ENTRY_BLOCK ? read_body_child(reader, &child)
                                   : read_body_record(reader, block, &location)))
            return false;
        ushi_llvm_read_code_fast(reader, block);
    }
    if (!reader->blocks_ended || reader->blocks_ended != function->block_count)
        return BAD_RECORD(reader, "a function ends before its last block does");
    if (!ushi_llvm_check_forward_uses(reader, 0) ||
        (reader->old_cmpxchg_count && !ushi_llvm_split_old_cmpxchg(reader)))
        return false;
    function->value_count = module->values.count - function->first_value;
    function->instruction_count = module->instructions.count - function->first_instruction;
    return reader->flags & SKIP_DETAIL || ushi_llvm_link_blocks(module, function, first_use_order);
}
