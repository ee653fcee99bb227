/* Names what each operand reaches, from the reflection. */
#ifndef USH_DXBC_CODE_REFERENCES_H
#define USH_DXBC_CODE_REFERENCES_H

#include "container/direct3d_names.h"
#include "dxbc/reflect/reflect.h"

/* The lists of the entry point's signature rows. */
enum { INPUT_ROWS, OUTPUT_ROWS, PATCH_ROWS, ROW_LISTS };

typedef struct operand_namer {
    direct3d_namer buffers;
    code_builder *code;
    bool has_ranges, writes_patch_constants;
    /* A class, a space and a register give the resource. Before 5.1, so does each register of an array. */
    key_map by_register;
    key_map by_range; /* From 5.1 on, a class and a range's id do. */
    known_offsets offsets;
    const ush_variable *rows[ROW_LISTS][SIGNATURE_REGISTERS][4]; /* By register and component. */
} operand_namer;

/* NULL on failure. */
operand_namer *ushi_dxbc_begin_names(code_builder *code, const ush_dxbc_walker *walker, size_t shader_size);
/* Call it for every instruction in order. `is_recorded` says that it is the builder's newest. */
void ushi_dxbc_name_operands(operand_namer *self, const dxbc_instruction *instruction, bool is_recorded);

/* ---- signatures.c ---- */

void ushi_dxbc_index_rows(operand_namer *self);
/* Does nothing unless the operand is an input or an output. `mask` has the components that are reached. */
void ushi_dxbc_name_row(operand_namer *self, const ush_dxbc_operand *operand, uint32_t mask);

#endif
