/* What the files that write bitcode share. */
#ifndef USH_LLVM_WRITE_WRITER_H
#define USH_LLVM_WRITE_WRITER_H

#include "llvm/bitstream/bit_writer.h"
#include "llvm/write/numbering.h"

typedef struct llvm_writer {
    bit_writer bits;
    llvm_numbering numbering;
    const llvm_module *module;
    uint32_t *attribute_sets; /* By set: its number plus one, or zero if it is not written. */
    uint32_t next_use_order;
} llvm_writer;

static inline void add_number(llvm_writer *writer, uint64_t number) {
    add_field(&writer->bits, number);
}

static inline void add_type(llvm_writer *writer, uint32_t type) {
    add_field(&writer->bits, writer->numbering.types.ids[type]);
}

static inline void add_type_of(llvm_writer *writer, uint32_t value) {
    add_type(writer, writer->module->values.items[value].type);
}

static inline void add_value_id(llvm_writer *writer, uint32_t value) {
    add_field(&writer->bits, writer->numbering.values.ids[value]);
}

static inline void add_optional_metadata(llvm_writer *writer, uint32_t metadata) {
    add_field(&writer->bits, metadata == USH_NONE ? 0 : writer->numbering.metadata.ids[metadata] + 1);
}

static inline void add_attribute_set(llvm_writer *writer, uint32_t set) {
    add_field(&writer->bits, set == USH_NONE ? 0 : writer->attribute_sets[set]);
}

static inline void finish_record(llvm_writer *writer, uint32_t code) {
    ushi_end_record(&writer->bits, code);
}

static inline void finish_with_text(llvm_writer *writer, uint32_t code, ush_llvm_string string) {
    ushi_end_text_record(&writer->bits, code, string);
}

static inline uint64_t alignment_field(uint32_t alignment) {
    return alignment ? highest_bit(alignment) + 1 : 0;
}

static inline uint64_t rotate_sign(int64_t value) {
    return value < 0 ? (0 - (uint64_t)value) << 1 | 1 : (uint64_t)value << 1;
}

/* A binary operation's number, and its flags or zero. */
uint64_t ushi_llvm_binary_field(ush_llvm_opcode opcode);
uint64_t ushi_llvm_flags_field(const ush_llvm_instruction *instruction);

void ushi_llvm_write_attributes(llvm_writer *writer);
void ushi_llvm_write_types(llvm_writer *writer);
/* Writes the constants from the numbering's first up to the id `end`. */
void ushi_llvm_write_constants(llvm_writer *writer, uint32_t end);
/* Writes the metadata whose ids are `first` and above. */
void ushi_llvm_write_metadata(llvm_writer *writer, uint32_t first, bool with_names);
void ushi_llvm_write_attachment_kinds(llvm_writer *writer);
/* Names the values that are numbered from `first` on, and the function's blocks if there is one. */
void ushi_llvm_write_symbols(llvm_writer *writer, uint32_t first, const ush_llvm_global *function);
void ushi_llvm_write_body(llvm_writer *writer, const ush_llvm_global *function);

#endif
