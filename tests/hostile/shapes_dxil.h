/* The costly DXIL inputs that no text can give: shapes_dxil_bitcode.c */
#ifndef TESTS_SHAPES_DXIL_H
#define TESTS_SHAPES_DXIL_H

#include "hostile/shapes.h"

void records_of_no_bits(ush_buffer *out, uint32_t count);
void elements_of_no_bits(ush_buffer *out, uint32_t count);
void values_with_one_name(ush_buffer *out, uint32_t count);
void structs_with_one_name(ush_buffer *out, uint32_t count);
void chain_of_arrays(ush_buffer *out, uint32_t count);
void tripling_types(ush_buffer *out, uint32_t count);
void tripling_constants(ush_buffer *out, uint32_t count);
void cycle_of_constants(ush_buffer *out, uint32_t count);
void constants_deepening_by_one(ush_buffer *out, uint32_t count);
void one_constant_in_much_metadata(ush_buffer *out, uint32_t count);
void one_table_of_floats_for_many(ush_buffer *out, uint32_t count);
void bodies_with_many_arguments(ush_buffer *out, uint32_t count);

#endif
