/* Writes the module's table of types. */
#include "llvm/write/writer.h"

static uint32_t struct_code(const ush_llvm_type *type) {
    if (!type->is_identified)
        return TYPE_LITERAL_STRUCT;
    return type->is_opaque ? TYPE_OPAQUE : TYPE_NAMED_STRUCT;
}

static void write_type(llvm_writer *writer, const ush_llvm_type *type) {
    static const uint8_t codes[] = {
        TYPE_VOID,    TYPE_HALF,    TYPE_FLOAT, TYPE_DOUBLE, TYPE_LABEL, TYPE_METADATA,
        TYPE_INTEGER, TYPE_POINTER, TYPE_ARRAY, TYPE_VECTOR, 0,          TYPE_FUNCTION};
    if (type->name.length)
        finish_with_text(writer, TYPE_STRUCT_NAME, type->name);
    if (type->kind == USH_LLVM_TYPE_STRUCT || type->kind == USH_LLVM_TYPE_FUNCTION)
        add_number(writer, type->is_packed || type->is_variadic);
    else if (type->kind >= USH_LLVM_TYPE_INTEGER && type->kind != USH_LLVM_TYPE_POINTER)
        add_number(writer, type->count);
    if (type->element != USH_NONE)
        add_type(writer, type->element);
    if (type->kind == USH_LLVM_TYPE_POINTER)
        add_number(writer, type->count);
    for (uint32_t i = 0; i < type->member_count; i++)
        add_type(writer, type->members[i]);
    finish_record(writer, type->kind == USH_LLVM_TYPE_STRUCT ? struct_code(type) : codes[type->kind]);
}

void ushi_llvm_write_types(llvm_writer *writer) {
    const u32_vector *order = &writer->numbering.types.order;
    ushi_begin_block(&writer->bits, BLOCK_TYPES);
    add_number(writer, order->count);
    finish_record(writer, TYPE_COUNT);
    for (uint32_t i = 0; i < order->count; i++)
        write_type(writer, &writer->module->types.items[order->items[i]]);
    ushi_end_block(&writer->bits);
}
