/* The fast path for function records, most of which declare a DXIL operation. See reader.h. */
#include "llvm/bitstream/bits.h"
#include "llvm/read/reader.h"

enum { ID_WIDTH = 3, HEAD_BITS = ID_WIDTH + 2 * VBR6, FIELD_COUNT = 15, ZERO_BITS = 10 * VBR6 };

/* Takes an unabbreviated record with these fields, of which only the first may be longer than one chunk:
 *
 *     type | convention: 0 | is declaration: 0 or 1 | linkage: 0, external | attributes | ten zeros */
FORCE_INLINE uint64_t take_function(llvm_reader *reader, const bit_block *block, uint64_t position,
                                    bool simd) {
    const uint64_t free_bits = 1 << VBR6 | VBR6_PAYLOAD << 3 * VBR6;
    const uint8_t *data = reader->stream.bytes.data;
    llvm_module *module = reader->module;
    if (first_bits(load_window(data, position), HEAD_BITS) !=
        RECORD_HEAD(ID_WIDTH, MODULE_FUNCTION, FIELD_COUNT))
        return NOT_DECODED;
    position += HEAD_BITS;
    number_window numbers = open_numbers(load_window(data, position));
    uint32_t type = known_type(reader, take_number(&numbers, simd));
    uint64_t bits = first_bits(numbers.bits >> numbers.used, 4 * VBR6),
             zeros = position + numbers.used + 4 * VBR6;
    if (numbers.used > 4 * VBR6 || bits & ~free_bits || type == USH_NONE ||
        zeros + ZERO_BITS > block->fast_end ||
        first_bits(load_window(data, zeros) | load_window(data, zeros + ZERO_BITS / 2), ZERO_BITS / 2) ||
        type_at(reader, type)->kind != USH_LLVM_TYPE_FUNCTION || !VECTOR_FITS(&module->globals, 1))
        return NOT_DECODED;
    ush_llvm_global *global = &module->globals.items[module->globals.count];
    *global = ushi_llvm_blank_global;
    global->value = module->values.count;
    global->type = type;
    global->is_declaration = bits >> VBR6 & 1;
    global->attributes = attribute_set_of(reader, bits >> 3 * VBR6);
    uint32_t pointer = pointer_to(reader, type, 0);
    return add_value(reader, USH_LLVM_VALUE_FUNCTION, pointer, module->globals.count++) ? zeros + ZERO_BITS
                                                                                        : NOT_DECODED;
}

FORCE_INLINE void take_functions(llvm_reader *reader, const bit_block *block, bool simd) {
    for (uint64_t end; (end = take_function(reader, block, reader->stream.position, simd)) != NOT_DECODED;)
        reader->stream.position = end;
}

DEFINE_FAST_PATH(read_function_run, take_functions)

void ushi_llvm_read_functions_fast(llvm_reader *reader, const bit_block *block) {
    if (can_read_fast(reader, block, ID_WIDTH))
        read_function_run(reader, block);
}
