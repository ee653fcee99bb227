/* Reads constants and constant expressions. */
#include "llvm/read/reader.h"

/* Whether a later value is a constant is known only at the block's end, where all of them are. */
static uint32_t take_constant(llvm_reader *reader, uint32_t type) {
    uint32_t index = value_of_type(reader, take_field(reader), type);
    const ush_llvm_value *known = ush_llvm_value_at(reader->module, index);
    if (known && is_local_kind(known->kind))
        (void)BAD_RECORD(reader, "a constant is made of a value that is not constant");
    return index;
}

static uint32_t take_typed_constant(llvm_reader *reader) {
    return take_constant(reader, take_type(reader));
}

static uint32_t i32_type(llvm_reader *reader) {
    return ushi_llvm_simple_type(reader->module, USH_LLVM_TYPE_INTEGER, 32, USH_NONE);
}

static uint32_t take_lane_index(llvm_reader *reader) {
    return fields_left(reader) > 1 ? take_typed_constant(reader) : take_constant(reader, i32_type(reader));
}

static uint32_t take_gep_operands(llvm_reader *reader, uint32_t *operands) {
    if (fields_left(reader) % 2)
        take_type(reader); /* What the pointer points to, which its own type says too. */
    uint32_t base_type = take_type(reader), count = 0;
    if (lane_type(reader->module, base_type)->kind != USH_LLVM_TYPE_POINTER)
        return BAD_RECORD(reader, "a constant getelementptr does not start from a pointer");
    operands[count++] = take_constant(reader, base_type);
    while (fields_left(reader))
        operands[count++] = take_typed_constant(reader);
    return count;
}

/* Returns the number of operands. */
static uint32_t take_expression(llvm_reader *reader, ush_llvm_instruction *expression, uint32_t *operands) {
    uint32_t code = reader->stream.record.code, type = expression->type;
    switch (code) {
    case CONSTANT_BINARY: {
        reader->next_field = 1;
        operands[0] = take_constant(reader, type);
        operands[1] = take_constant(reader, type);
        fields_fit(reader, "a constant's");
        uint64_t flags = fields_left(reader) ? take_field(reader) : 0;
        ushi_llvm_set_binary(reader, expression, reader->stream.record.fields[0], flags);
        return 2;
    }
    case CONSTANT_CAST:
        ushi_llvm_set_cast(reader, expression, take_field(reader));
        operands[0] = take_typed_constant(reader);
        return 1;
    case CONSTANT_GEP:
    case CONSTANT_IN_BOUNDS_GEP:
        expression->opcode = USH_LLVM_GETELEMENTPTR;
        expression->flags = code == CONSTANT_GEP ? 0 : USH_LLVM_IN_BOUNDS;
        return take_gep_operands(reader, operands);
    case CONSTANT_SELECT:
        expression->opcode = USH_LLVM_SELECT;
        operands[0] = take_constant(reader, vector_like(reader->module, type, reader->bool_type));
        operands[1] = take_constant(reader, type);
        operands[2] = take_constant(reader, type);
        return 3;
    case CONSTANT_EXTRACT_ELEMENT:
        expression->opcode = USH_LLVM_EXTRACTELEMENT;
        operands[0] = take_typed_constant(reader);
        operands[1] = take_lane_index(reader);
        return 2;
    case CONSTANT_INSERT_ELEMENT:
        expression->opcode = USH_LLVM_INSERTELEMENT;
        operands[0] = take_constant(reader, type);
        operands[1] = take_constant(reader, type_at(reader, type)->element);
        operands[2] = take_lane_index(reader);
        return 3;
    case CONSTANT_SHUFFLE:
    case CONSTANT_SHUFFLE_RESIZING: {
        uint32_t source = code == CONSTANT_SHUFFLE ? type : take_type(reader);
        expression->opcode = USH_LLVM_SHUFFLEVECTOR;
        operands[0] = take_constant(reader, source);
        operands[1] = take_constant(reader, source);
        operands[2] = take_constant(reader, vector_like(reader->module, type, i32_type(reader)));
        return 3;
    }
    case CONSTANT_COMPARE: {
        uint32_t compared = take_type(reader);
        operands[0] = take_constant(reader, compared);
        operands[1] = take_constant(reader, compared);
        ushi_llvm_set_comparison(reader, expression, compared);
        return 2;
    }
    default: return NOT_IN_DXIL(reader, "constant record %u", code);
    }
}

static void read_expression(llvm_reader *reader, ush_llvm_value *value) {
    ush_llvm_instruction *expression = ARENA_ARRAY(reader->memory, ush_llvm_instruction, 1);
    uint32_t *operands = ARENA_ARRAY(reader->memory, uint32_t, fields_left(reader) + 3);
    if (!expression || !operands)
        return;
    *expression = blank_instruction(operands);
    expression->type = value->type;
    expression->operand_count = take_expression(reader, expression, operands);
    value->kind = USH_LLVM_VALUE_EXPRESSION;
    value->as.expression = expression;
}

static bool check_element_count(llvm_reader *reader, uint32_t type, uint32_t count) {
    const llvm_module *module = reader->module;
    bool exact = count && ushi_llvm_member_type(module, type, count - 1) != USH_NONE &&
                 ushi_llvm_member_type(module, type, count) == USH_NONE;
    return exact || BAD_RECORD(reader, "a constant has %u elements, which its type does not", count);
}

static void read_aggregate(llvm_reader *reader, ush_llvm_value *value) {
    uint32_t count = fields_left(reader), *elements = ARENA_ARRAY(reader->memory, uint32_t, count);
    if (!elements || !check_element_count(reader, value->type, count))
        return;
    for (uint32_t i = 0; i < count; i++)
        elements[i] = take_constant(reader, ushi_llvm_member_type(reader->module, value->type, i));
    value->kind = USH_LLVM_VALUE_AGGREGATE;
    value->count = count;
    value->as.elements = elements;
}

static bool is_number_type(const ush_llvm_type *type) {
    return is_float_kind(type->kind) || (type->kind == USH_LLVM_TYPE_INTEGER && type->count <= 64);
}

static void read_data(llvm_reader *reader, ush_llvm_value *value) {
    uint32_t stored = fields_left(reader), count = stored + (reader->stream.record.code == CONSTANT_C_STRING);
    uint64_t *data = ARENA_ARRAY(reader->memory, uint64_t, count);
    if (!data || !check_element_count(reader, value->type, count))
        return;
    const ush_llvm_type *element = ush_llvm_type_at(reader->module, type_at(reader, value->type)->element);
    if (!element || !is_number_type(element)) {
        (void)BAD_RECORD(reader, "a constant holds numbers, but its type does not");
        return;
    }
    for (uint32_t i = 0; i < count; i++)
        data[i] = i < stored ? low_bits(take_field(reader), (unsigned)element->count) : 0;
    value->kind = USH_LLVM_VALUE_DATA;
    value->count = count;
    value->as.data = data;
}

static void read_constant(llvm_reader *reader, ush_llvm_value *value) {
    const ush_llvm_type *type = type_at(reader, value->type);
    uint32_t code = reader->stream.record.code;
    bool is_float = is_float_kind(type->kind);
    switch (code) {
    case CONSTANT_UNDEF: break;
    case CONSTANT_NULL: value->kind = null_kind(type); break;
    case CONSTANT_INTEGER:
    case CONSTANT_FLOAT:
        if (!is_number_type(type) || is_float != (code == CONSTANT_FLOAT))
            (void)BAD_RECORD(reader, "a number does not suit the constant's type");
        value->kind = null_kind(type);
        value->as.bits = low_bits(is_float ? take_field(reader) : unrotate_sign(take_field(reader)),
                                  (unsigned)type->count);
        break;
    case CONSTANT_AGGREGATE: read_aggregate(reader, value); break;
    case CONSTANT_STRING:
    case CONSTANT_C_STRING:
    case CONSTANT_DATA: read_data(reader, value); break;
    default: read_expression(reader, value); break;
    }
}

bool ushi_llvm_read_constants(llvm_reader *reader, bit_block *block) {
    uint32_t first_use = reader->forward_uses.count;
    reader->constant_type = i32_type(reader);
    for (;;) {
        ushi_llvm_read_constants_fast(reader, block);
        if (!read_record(reader, block))
            break;
        if (reader->stream.record.code == CONSTANT_SET_TYPE) {
            reader->constant_type = take_type(reader);
        } else {
            ush_llvm_value *value = add_value(reader, USH_LLVM_VALUE_UNDEF, reader->constant_type, 0);
            if (value)
                read_constant(reader, value);
        }
        fields_fit(reader, "a constant's");
    }
    return ushi_llvm_check_forward_uses(reader, first_use);
}
