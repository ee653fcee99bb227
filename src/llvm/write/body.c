/* A function's block. The add_ functions add an instruction's fields, and give its record's code. */
#include "llvm/ir/debug_info.h"
#include "llvm/write/writer.h"

typedef struct body_writer {
    llvm_writer *writer;
    const ush_llvm_global *function;
    uint32_t next_id;  /* Of the value that the instruction would define. */
    uint32_t location; /* The last one written. */
} body_writer;

uint64_t ushi_llvm_binary_field(ush_llvm_opcode opcode) {
    static const uint8_t float_fields[] = {0, 1, 2, 4, 6};
    return opcode >= USH_LLVM_FADD ? float_fields[opcode - USH_LLVM_FADD] : opcode - USH_LLVM_ADD;
}

uint64_t ushi_llvm_flags_field(const ush_llvm_instruction *instruction) {
    uint32_t flags = instruction->flags;
    if (flags & USH_LLVM_FAST)
        return FAST_MATH_FLAGS;
    return (flags & FAST_MATH_FLAGS) | (flags >> WRAP_FLAGS_SHIFT & 3) | (flags & USH_LLVM_EXACT ? 1 : 0);
}

static inline uint32_t id_of(const body_writer *body, uint32_t operand) {
    const llvm_numbering *numbering = &body->writer->numbering;
    bool is_metadata = USH_LLVM_OPERAND_KIND(operand) == USH_LLVM_OPERAND_METADATA;
    return (is_metadata ? numbering->metadata.ids : numbering->values.ids)[USH_LLVM_OPERAND_INDEX(operand)];
}

static inline void add_relative(body_writer *body, uint32_t operand) {
    add_number(body->writer, (uint32_t)(body->next_id - id_of(body, operand)));
}

/* A reader does not yet know the type of a later value. */
static inline void add_typed_relative(body_writer *body, uint32_t value) {
    add_relative(body, value);
    if (id_of(body, value) >= body->next_id)
        add_type_of(body->writer, value);
}

static void add_block(body_writer *body, uint32_t operand) {
    add_number(body->writer, USH_LLVM_OPERAND_INDEX(operand) - body->function->first_block);
}

static void add_flag(body_writer *body, const ush_llvm_instruction *instruction, uint32_t flag) {
    add_number(body->writer, (instruction->flags & flag) != 0);
}

static void add_atomicity(body_writer *body, const ush_llvm_instruction *instruction) {
    add_number(body->writer, instruction->ordering);
    add_number(body->writer, !(instruction->flags & USH_LLVM_SINGLE_THREAD));
}

static uint32_t add_call(body_writer *body, const ush_llvm_instruction *call) {
    llvm_writer *writer = body->writer;
    uint32_t count = call->operand_count - 1,
             signature = type_of(writer->module, call->operands[count])->element;
    uint32_t fixed_count = writer->module->types.items[signature].member_count;
    add_attribute_set(writer, call->attributes);
    add_number(writer, (uint64_t)call->variant << 1 | CALL_STATES_TYPE | (call->flags ? CALL_TAIL : 0) |
                           (call->flags & USH_LLVM_MUST_TAIL ? CALL_MUST_TAIL : 0));
    add_type(writer, signature);
    add_typed_relative(body, call->operands[count]);
    for (uint32_t i = 0; i < fixed_count; i++)
        add_relative(body, call->operands[i]);
    for (uint32_t i = fixed_count; i < count; i++)
        add_typed_relative(body, call->operands[i]);
    return FUNCTION_CALL;
}

static uint32_t add_control(body_writer *body, const ush_llvm_instruction *instruction) {
    const uint32_t *operands = instruction->operands;
    uint32_t count = instruction->operand_count;
    switch (instruction->opcode) {
    case USH_LLVM_RET:
        if (count)
            add_typed_relative(body, operands[0]);
        return FUNCTION_RETURN;
    case USH_LLVM_BR:
        add_block(body, operands[count > 1]);
        if (count > 1) {
            add_block(body, operands[2]);
            add_relative(body, operands[0]);
        }
        return FUNCTION_BRANCH;
    case USH_LLVM_SWITCH:
        add_type_of(body->writer, operands[0]);
        add_relative(body, operands[0]);
        add_block(body, operands[1]);
        for (uint32_t i = 2; i < count; i += 2) {
            add_value_id(body->writer, operands[i]);
            add_block(body, operands[i + 1]);
        }
        return FUNCTION_SWITCH;
    case USH_LLVM_PHI:
        add_type(body->writer, instruction->type);
        for (uint32_t i = 0; i < count; i += 2) {
            add_number(body->writer, rotate_sign((int64_t)body->next_id - id_of(body, operands[i])));
            add_block(body, operands[i + 1]);
        }
        return FUNCTION_PHI;
    default: return FUNCTION_UNREACHABLE;
    }
}

static uint32_t add_load_or_store(body_writer *body, const ush_llvm_instruction *instruction) {
    bool is_load = instruction->opcode == USH_LLVM_LOAD;
    add_typed_relative(body, instruction->operands[!is_load]);
    if (is_load)
        add_type(body->writer, instruction->type);
    else
        add_typed_relative(body, instruction->operands[0]);
    add_number(body->writer, alignment_field(instruction->alignment));
    add_flag(body, instruction, USH_LLVM_VOLATILE);
    if (!instruction->ordering)
        return is_load ? FUNCTION_LOAD : FUNCTION_STORE;
    add_atomicity(body, instruction);
    return is_load ? FUNCTION_ATOMIC_LOAD : FUNCTION_ATOMIC_STORE;
}

static uint32_t add_memory(body_writer *body, const ush_llvm_instruction *instruction) {
    llvm_writer *writer = body->writer;
    const uint32_t *operands = instruction->operands;
    switch (instruction->opcode) {
    case USH_LLVM_ALLOCA:
        add_type(writer, writer->module->types.items[instruction->type].element);
        add_type_of(writer, operands[0]);
        add_value_id(writer, operands[0]);
        add_number(writer, alignment_field(instruction->alignment) | ALLOCA_STATES_TYPE |
                               (instruction->flags ? ALLOCA_IN_ALLOCA : 0));
        return FUNCTION_ALLOCA;
    case USH_LLVM_GETELEMENTPTR:
        add_flag(body, instruction, USH_LLVM_IN_BOUNDS);
        add_type(writer, type_of(writer->module, operands[0])->element);
        for (uint32_t i = 0; i < instruction->operand_count; i++)
            add_typed_relative(body, operands[i]);
        return FUNCTION_GEP;
    case USH_LLVM_FENCE: add_atomicity(body, instruction); return FUNCTION_FENCE;
    case USH_LLVM_CMPXCHG:
        add_typed_relative(body, operands[0]);
        add_typed_relative(body, operands[1]);
        add_relative(body, operands[2]);
        add_flag(body, instruction, USH_LLVM_VOLATILE);
        add_atomicity(body, instruction);
        add_number(writer, instruction->failure_ordering);
        add_flag(body, instruction, USH_LLVM_WEAK);
        return FUNCTION_COMPARE_EXCHANGE;
    case USH_LLVM_ATOMICRMW:
        add_typed_relative(body, operands[0]);
        add_relative(body, operands[1]);
        add_number(writer, instruction->variant);
        add_flag(body, instruction, USH_LLVM_VOLATILE);
        add_atomicity(body, instruction);
        return FUNCTION_ATOMIC_RMW;
    default: return add_load_or_store(body, instruction);
    }
}

static uint32_t add_selection(body_writer *body, const ush_llvm_instruction *instruction) {
    const uint32_t *operands = instruction->operands;
    ush_llvm_opcode opcode = instruction->opcode;
    if (opcode == USH_LLVM_EXTRACTVALUE || opcode == USH_LLVM_INSERTVALUE) {
        for (uint32_t i = 0; i < instruction->operand_count; i++) {
            if (USH_LLVM_OPERAND_KIND(operands[i]) == USH_LLVM_OPERAND_LITERAL)
                add_number(body->writer, USH_LLVM_OPERAND_INDEX(operands[i]));
            else
                add_typed_relative(body, operands[i]);
        }
        return opcode == USH_LLVM_EXTRACTVALUE ? FUNCTION_EXTRACT_VALUE : FUNCTION_INSERT_VALUE;
    }
    /* The selector comes last: a select's condition, a lane's index, or a shuffle's mask. */
    bool is_select = opcode == USH_LLVM_SELECT;
    add_typed_relative(body, operands[is_select]);
    if (opcode != USH_LLVM_EXTRACTELEMENT)
        add_relative(body, operands[is_select + 1]);
    add_typed_relative(body, operands[is_select ? 0 : instruction->operand_count - 1]);
    return is_select ? FUNCTION_SELECT : FUNCTION_EXTRACT_ELEMENT + (opcode - USH_LLVM_EXTRACTELEMENT);
}

static uint32_t add_instruction_fields(body_writer *body, const ush_llvm_instruction *instruction) {
    llvm_writer *writer = body->writer;
    ush_llvm_opcode opcode = instruction->opcode;
    if (opcode == USH_LLVM_CALL)
        return add_call(body, instruction);
    if (is_terminator(opcode) || opcode == USH_LLVM_PHI)
        return add_control(body, instruction);
    if (opcode >= USH_LLVM_ALLOCA)
        return opcode >= USH_LLVM_SELECT ? add_selection(body, instruction) : add_memory(body, instruction);
    add_typed_relative(body, instruction->operands[0]);
    if (is_cast(opcode)) {
        add_type(writer, instruction->type);
        add_number(writer, opcode - USH_LLVM_TRUNC);
        return FUNCTION_CAST;
    }
    add_relative(body, instruction->operands[1]);
    add_number(writer, opcode >= USH_LLVM_ICMP ? instruction->variant : ushi_llvm_binary_field(opcode));
    if (instruction->flags)
        add_number(writer, ushi_llvm_flags_field(instruction));
    return opcode >= USH_LLVM_ICMP ? FUNCTION_COMPARE : FUNCTION_BINARY;
}

static void write_location(body_writer *body, uint32_t index) {
    llvm_writer *writer = body->writer;
    const ush_llvm_metadata *location = &writer->module->metadata.items[index];
    if (index == body->location) {
        finish_record(writer, FUNCTION_SAME_LOCATION);
    } else {
        add_number(writer, location->as.node.numbers[LOCATION_LINE]);
        add_number(writer, location->as.node.numbers[LOCATION_COLUMN]);
        add_optional_metadata(writer, location->as.node.operands[LOCATION_SCOPE]);
        add_optional_metadata(writer, location->as.node.operands[LOCATION_INLINED_AT]);
        finish_record(writer, FUNCTION_LOCATION);
        body->location = index;
    }
}

/* `position` is the instruction's, or USH_NONE for the function itself. */
static void write_attached(llvm_writer *writer, uint32_t position, const ush_llvm_attachment *attachments,
                           uint32_t count) {
    if (!count)
        return;
    if (position != USH_NONE)
        add_number(writer, position);
    for (uint32_t i = 0; i < count; i++) {
        add_number(writer, attachments[i].kind);
        add_number(writer, writer->numbering.metadata.ids[attachments[i].node]);
    }
    finish_record(writer, METADATA_ATTACHMENT);
}

static void write_attachments(llvm_writer *writer, const ush_llvm_global *function) {
    ushi_begin_block(&writer->bits, BLOCK_ATTACHMENTS);
    write_attached(writer, USH_NONE, function->attachments, function->attachment_count);
    code_cursor code = code_of(writer->module, function);
    const ush_llvm_instruction *instruction;
    for (uint32_t position = 0; (instruction = next_in_code(&code)) != NULL; position++)
        write_attached(writer, position, instruction->attachments, instruction->attachment_count);
    ushi_end_block(&writer->bits);
}

/* The module has them in the order of its functions. */
static void write_use_lists(llvm_writer *writer, const ush_llvm_global *function) {
    bool has_begun = false;
    for (; writer->next_use_order < writer->module->use_orders.count; writer->next_use_order++) {
        const ush_llvm_use_order *order = &writer->module->use_orders.items[writer->next_use_order];
        uint32_t block = USH_LLVM_OPERAND_INDEX(order->operand);
        if (USH_LLVM_OPERAND_KIND(order->operand) != USH_LLVM_OPERAND_BLOCK || block < function->first_block)
            continue;
        if (block - function->first_block >= function->block_count)
            break;
        if (!has_begun)
            ushi_begin_block(&writer->bits, BLOCK_USE_LISTS);
        has_begun = true;
        for (uint32_t i = 0; i < order->count; i++)
            add_number(writer, order->places[i]);
        add_number(writer, block - function->first_block);
        finish_record(writer, USE_LIST_BLOCK);
    }
    if (has_begun)
        ushi_end_block(&writer->bits);
}

void ushi_llvm_write_body(llvm_writer *writer, const ush_llvm_global *function) {
    llvm_numbering *numbering = &writer->numbering;
    if (!ushi_llvm_number_function(numbering, function))
        return;
    ushi_begin_block(&writer->bits, BLOCK_FUNCTION);
    add_number(writer, function->block_count);
    finish_record(writer, FUNCTION_BLOCK_COUNT);
    ushi_llvm_write_constants(writer, numbering->first_result);
    ushi_llvm_write_metadata(writer, numbering->shared_metadata, false);

    body_writer body = {writer, function, numbering->first_result, USH_NONE};
    bool has_attachments = function->attachment_count;
    code_cursor code = code_of(writer->module, function);
    for (const ush_llvm_instruction *instruction; (instruction = next_in_code(&code)) != NULL;) {
        finish_record(writer, add_instruction_fields(&body, instruction));
        body.next_id += instruction->result != USH_NONE;
        has_attachments |= instruction->attachment_count > 0;
        if (instruction->location != USH_NONE)
            write_location(&body, instruction->location);
    }
    ushi_llvm_write_symbols(writer, numbering->shared_values, function);
    if (has_attachments)
        write_attachments(writer, function);
    write_use_lists(writer, function);
    ushi_end_block(&writer->bits);
}
