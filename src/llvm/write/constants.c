/* Writes constants and constant expressions. */
#include "llvm/write/writer.h"

static void add_typed_id(llvm_writer *writer, uint32_t value) {
    add_type_of(writer, value);
    add_value_id(writer, value);
}

static void add_ids(llvm_writer *writer, const uint32_t *values, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        add_value_id(writer, values[i]);
}

/* Each of these adds the fields, and returns the record's code. */
static uint32_t add_expression(llvm_writer *writer, const ush_llvm_instruction *expression) {
    const llvm_module *module = writer->module;
    const uint32_t *operands = expression->operands;
    switch (expression->opcode) {
    case USH_LLVM_GETELEMENTPTR:
        add_type(writer, lane_type(module, module->values.items[operands[0]].type)->element);
        for (uint32_t i = 0; i < expression->operand_count; i++)
            add_typed_id(writer, operands[i]);
        return expression->flags & USH_LLVM_IN_BOUNDS ? CONSTANT_IN_BOUNDS_GEP : CONSTANT_GEP;
    case USH_LLVM_SELECT: add_ids(writer, operands, 3); return CONSTANT_SELECT;
    case USH_LLVM_EXTRACTELEMENT:
        add_typed_id(writer, operands[0]);
        add_typed_id(writer, operands[1]);
        return CONSTANT_EXTRACT_ELEMENT;
    case USH_LLVM_INSERTELEMENT:
        add_ids(writer, operands, 2);
        add_typed_id(writer, operands[2]);
        return CONSTANT_INSERT_ELEMENT;
    case USH_LLVM_SHUFFLEVECTOR:
        add_type_of(writer, operands[0]);
        add_ids(writer, operands, 3);
        return CONSTANT_SHUFFLE_RESIZING;
    case USH_LLVM_ICMP:
    case USH_LLVM_FCMP:
        add_type_of(writer, operands[0]);
        add_ids(writer, operands, 2);
        add_number(writer, expression->variant);
        return CONSTANT_COMPARE;
    default: break;
    }
    if (is_cast(expression->opcode)) {
        add_number(writer, expression->opcode - USH_LLVM_TRUNC);
        add_typed_id(writer, operands[0]);
        return CONSTANT_CAST;
    }
    add_number(writer, ushi_llvm_binary_field(expression->opcode));
    add_ids(writer, operands, 2);
    if (expression->flags)
        add_number(writer, ushi_llvm_flags_field(expression));
    return CONSTANT_BINARY;
}

static uint32_t add_constant(llvm_writer *writer, const ush_llvm_value *value) {
    switch (value->kind) {
    case USH_LLVM_VALUE_INTEGER:
    case USH_LLVM_VALUE_FLOAT:
        if (!value->as.bits)
            return CONSTANT_NULL;
        if (value->kind == USH_LLVM_VALUE_FLOAT) {
            add_number(writer, value->as.bits);
            return CONSTANT_FLOAT;
        }
        add_number(writer, rotate_sign(sign_extend(
                               value->as.bits, (unsigned)writer->module->types.items[value->type].count)));
        return CONSTANT_INTEGER;
    case USH_LLVM_VALUE_AGGREGATE:
        add_ids(writer, value->as.elements, value->count);
        return CONSTANT_AGGREGATE;
    case USH_LLVM_VALUE_DATA:
        for (uint32_t i = 0; i < value->count; i++)
            add_number(writer, value->as.data[i]);
        return CONSTANT_DATA;
    case USH_LLVM_VALUE_EXPRESSION: return add_expression(writer, value->as.expression);
    default: return value->kind == USH_LLVM_VALUE_NULL ? CONSTANT_NULL : CONSTANT_UNDEF;
    }
}

void ushi_llvm_write_constants(llvm_writer *writer, uint32_t end) {
    const llvm_numbering *numbering = &writer->numbering;
    if (numbering->first_constant == end)
        return;
    ushi_begin_block(&writer->bits, BLOCK_CONSTANTS);
    for (uint32_t id = numbering->first_constant, type = USH_NONE; id < end; id++) {
        const ush_llvm_value *value = &writer->module->values.items[numbering->values.order.items[id]];
        if (value->type != type) {
            add_type(writer, type = value->type);
            finish_record(writer, CONSTANT_SET_TYPE);
        }
        finish_record(writer, add_constant(writer, value));
    }
    ushi_end_block(&writer->bits);
}
