/* Most of a shader is arithmetic on floats, which says nothing about its resources. This steps over such
 * records in the bits, and only numbers their results. Whatever is unusual is left to the full reader. */
#include "llvm/bits.h"
#include "llvm/reader.h"

/* No record that is skimmed has more fields. */
enum { MOST_FIELDS = 16 };

/* The number at the start of `bits`; zero, which is no earlier value, if it takes more than three pieces. */
FORCE_INLINE uint64_t short_vbr6(uint64_t bits) {
    uint64_t stops = ~bits & SIXTH_BITS;
    bits &= stops ^ (stops - 1);
    return bits >> 17 ? 0 : (bits & 0x1f) | (bits >> 1 & 0x3e0) | (bits >> 2 & 0x7c00);
}

/* The type of the value that a relative operand names; void if it is not defined yet. */
FORCE_INLINE uint32_t operand_type(const llvm_reader *reader, uint64_t field) {
    const llvm_module *module = reader->module;
    uint32_t next_id = module->values.count - reader->value_shift;
    if (field - 1 >= next_id)
        return VOID_TYPE;
    uint32_t id = next_id - (uint32_t)field;
    return module->values.items[id + (id < module->shared_value_count ? 0 : reader->value_shift)].type;
}

FORCE_INLINE uint32_t if_float(const llvm_reader *reader, uint32_t type) {
    return is_float_kind(type_at(reader, type)->kind) ? type : USH_NONE;
}

/* A call of debug information; or from floats to a float, after a first argument that may be an opcode. */
static uint32_t skimmed_call_result(const llvm_reader *reader, uint32_t type) {
    const ush_llvm_type *function = type_at(reader, type);
    if (function->kind != USH_LLVM_TYPE_FUNCTION || function->member_count < 2 || function->is_variadic)
        return USH_NONE;
    ush_llvm_type_kind first = type_at(reader, function->members[0])->kind;
    if (first == USH_LLVM_TYPE_METADATA)
        return function->element == VOID_TYPE ? VOID_TYPE : USH_NONE;
    for (uint32_t i = 1; i < MIN(function->member_count, MOST_FIELDS); i++)
        if (function->members[i] != function->element)
            return USH_NONE;
    return first == USH_LLVM_TYPE_INTEGER ? if_float(reader, function->element) : USH_NONE;
}

bool ushi_llvm_prepare_skim(llvm_reader *reader) {
    const llvm_module *module = reader->module;
    reader->skimmed_results = ARENA_ARRAY(&reader->job->scratch, uint32_t, module->globals.count);
    for (uint32_t i = 0; reader->skimmed_results && i < module->globals.count; i++) {
        const ush_llvm_global *global = &module->globals.items[i];
        /* A function with a body may use resources, whatever it takes. */
        bool is_external = global->is_declaration && global->value == i;
        reader->skimmed_results[i] = is_external ? skimmed_call_result(reader, global->type) : USH_NONE;
    }
    return reader->skimmed_results != NULL;
}

/* The fields are attributes, convention, type and callee. */
FORCE_INLINE uint32_t skim_call(const llvm_reader *reader, uint64_t position) {
    /* The usual convention, zero, in four pieces with the bit that says that the type follows. */
    const uint64_t convention = 0x20820 | CALL_STATES_TYPE << 3;
    uint64_t bits = window_at(&reader->stream, position);
    if ((bits & 0x3fffffe0) != convention << 6 || !(~bits >> 30 & 0x820))
        return USH_NONE;
    bits = window_at(&reader->stream, position + (bits >> 35 & 1 ? 42 : 36));
    uint64_t callee = reader->module->values.count - reader->value_shift - short_vbr6(bits);
    return callee < reader->module->globals.count ? reader->skimmed_results[callee] : USH_NONE;
}

/* Each of these two gives the result's type and moves `position` on, or gives USH_NONE. */
FORCE_INLINE uint32_t skim_unabbreviated(llvm_reader *reader, uint64_t *position, uint64_t bits) {
    const bitstream *stream = &reader->stream;
    unsigned code_bits = bits & 32 ? 12 : 6;
    uint64_t code = (bits & 31) | (bits & 32 ? (bits >> 6 & 63) << 5 : 0), count = bits >> code_bits & 63;
    uint64_t fields = *position + code_bits + 6;
    uint32_t type = USH_NONE;
    if (count > MOST_FIELDS)
        return USH_NONE;
    if (code == FUNCTION_CALL)
        type = skim_call(reader, fields);
    else if (code == FUNCTION_LOCATION || code == FUNCTION_SAME_LOCATION)
        type = VOID_TYPE;
    else if (code == FUNCTION_COMPARE || code == FUNCTION_SELECT)
        type = if_float(reader, operand_type(reader, short_vbr6(bits >> (code_bits + 6))));
    else if (code == FUNCTION_PHI && (bits >> (code_bits + 6) & 63) < MIN(reader->type_count, 32))
        type = if_float(reader, reader->types[bits >> (code_bits + 6) & 63]);
    if (type == USH_NONE)
        return USH_NONE;
    *position = skip_vbr6_run(stream, fields, count);
    return code == FUNCTION_COMPARE ? reader->bool_type : type;
}

FORCE_INLINE uint32_t skim_binary(llvm_reader *reader, uint64_t *position, uint64_t bits,
                                  unsigned fixed_bits) {
    uint64_t stops = ~bits & SIXTH_BITS >> 6, second = stops & (stops - 1);
    if (!second)
        return USH_NONE;
    uint32_t type = if_float(reader, operand_type(reader, short_vbr6(bits)));
    *position += lowest_bit(second) + 1 + fixed_bits;
    return type;
}

void ushi_llvm_skim(llvm_reader *reader, const bit_block *block) {
    bitstream *stream = &reader->stream;
    unsigned width = block->abbreviation_width;
    if (!reader->relative_ids || width > WINDOW_BITS - 48)
        return;
    for (;;) {
        uint64_t bits = window_at(stream, stream->position), position = stream->position + width;
        uint64_t id = low_bits(bits, width);
        uint32_t type = USH_NONE;
        if (id == UNABBREVIATED) {
            type = skim_unabbreviated(reader, &position, bits >> width);
        } else if (id - FIRST_ABBREVIATION < block->shared.count) {
            const abbreviation *format = &block->shared.items[id - FIRST_ABBREVIATION];
            if (format->bits_after_pair && format->scalars[0].literal == FUNCTION_BINARY)
                type = skim_binary(reader, &position, bits >> width, format->bits_after_pair);
        }
        if (type == USH_NONE || position > block->end ||
            (type != VOID_TYPE && !add_value(reader, USH_LLVM_VALUE_UNDEF, type, 0)))
            return;
        stream->position = position;
    }
}
