/* What the files that list a token program share. A function that takes `at` writes there, and returns the
 * new end. */
#ifndef USH_DXBC_LIST_PRINTER_H
#define USH_DXBC_LIST_PRINTER_H

#include "base/text/marks.h"
#include "dxbc/list/declared.h"
#include "dxbc/read/registers.h"

typedef struct dxbc_printer {
    text *out;
    bool exact, has_ranges;
    uint32_t depth; /* Of ifs, loops and switches. */
    text_marks marks;
    declared_registers *declared; /* NULL unless the marks are tokens. */
} dxbc_printer;

/* Writes a double as printf's %f does, in up to 317 bytes. */
char *ushi_dxbc_put_fixed(char *at, uint64_t bits_of_double);
/* One 32-bit literal. */
char *ushi_dxbc_put_word(char *at, uint32_t bits, ush_dxbc_value_type type, bool exact);
/* l(...) or d(...), which fits a text's reserve. */
char *ushi_dxbc_put_literal(const dxbc_printer *printer, char *at, const ush_dxbc_operand *operand);

/* These leave a quarter of TEXT_RESERVE free. `precision` is what the instruction converts the operand to. */
char *ushi_dxbc_put_operand(const dxbc_printer *printer, char *at, const ush_dxbc_operand *operand,
                            uint32_t precision);
/* For the operand that an instruction declares. */
char *ushi_dxbc_put_defined_operand(const dxbc_printer *printer, char *at, const ush_dxbc_operand *operand,
                                    uint32_t identity);
/* The fast path, for an instruction without `has_rare_operand`. It writes ", " after each operand. */
char *ushi_dxbc_put_operands_fast(const dxbc_printer *printer, char *at, const dxbc_instruction *instruction);
char *ushi_dxbc_put_instruction(const dxbc_printer *printer, char *at, const dxbc_instruction *instruction);
char *ushi_dxbc_put_declaration(const dxbc_printer *printer, char *at, const dxbc_instruction *instruction);
char *ushi_dxbc_put_custom_data(const dxbc_printer *printer, char *at, const dxbc_instruction *instruction);

/* Whether the instruction has a text at all, and whether that text stands for exactly its words. */
bool ushi_dxbc_can_spell(const dxbc_instruction *instruction, bool has_ranges);
bool ushi_dxbc_spells_exactly(const dxbc_instruction *instruction, bool has_ranges);

/* The comments that fxc prints before the version line, for a walk that has only begun, and after the code.
 */
bool ushi_dxbc_print_header(text *out, const container *box, const ush_dxbc_walker *walker, uint32_t flags);
bool ushi_dxbc_print_trailer(text *out, const container *box);

static inline char *put_opcode_name(char *at, const dxbc_opcode *row) {
    memcpy(at, row->name, sizeof row->name);
    return at + row->name_length;
}

static inline char *put_flag_suffixes(char *at, const dxbc_flag *flags, uint32_t token) {
    for (; flags && flags->bit; flags++)
        if (token & flags->bit)
            at = put_string(at, flags->name);
    return at;
}

static inline char *put_mask(char *at, unsigned mask) {
    for (unsigned i = 0; i < 4; i++) {
        *at = "xyzw"[i];
        at += mask >> i & 1;
    }
    return at;
}

static inline char *put_return_types(char *at, text_marks marks, const uint8_t types[4]) {
    for (unsigned i = 0; i < 4; i++) {
        *at++ = i ? ',' : '(';
        const char *name = ushi_dxbc_return_types.names[types[i]];
        at = UNLIKELY(marks) ? ushi_put_marked_word(at, marks, USH_TOKEN_TYPE, name) : put_string(at, name);
    }
    return PUT_LITERAL(at, ")");
}

static inline bool declares_range(const dxbc_opcode *row, bool has_ranges) {
    return has_ranges && row->form >= DXBC_FORM_TYPED && row->form <= DXBC_FORM_CONSTANT_BUFFER;
}

static inline bool is_multisampled(const dxbc_instruction *instruction) {
    uint32_t dimension = dxbc_control_field(instruction);
    return instruction->row->controls == DXBC_CONTROLS_RESOURCE &&
           (dimension == DXBC_DIMENSION_TEXTURE2DMS || dimension == DXBC_DIMENSION_TEXTURE2DMSARRAY);
}

bool ushi_dxbc_list_program(job *work, const container *box, uint32_t flags, text *out);
bool ushi_dxbc_list_library(job *work, const container *box, uint32_t flags, text *out);

#endif
