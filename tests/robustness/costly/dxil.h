/* The costly DXIL inputs that no text can give: shapes_dxil_bitcode.c */
#ifndef TESTS_ROBUSTNESS_COSTLY_DXIL_H
#define TESTS_ROBUSTNESS_COSTLY_DXIL_H

#include "shapes.h"

void dxil_records_of_no_bits(ush_buffer *out, uint32_t count);
void dxil_elements_of_no_bits(ush_buffer *out, uint32_t count);
void dxil_values_with_one_name(ush_buffer *out, uint32_t count);
void dxil_structs_with_one_name(ush_buffer *out, uint32_t count);
void dxil_chain_of_arrays(ush_buffer *out, uint32_t count);
void dxil_tripling_types(ush_buffer *out, uint32_t count);
void dxil_tripling_constants(ush_buffer *out, uint32_t count);
void dxil_cycle_of_constants(ush_buffer *out, uint32_t count);
void dxil_constants_deepening_by_one(ush_buffer *out, uint32_t count);
void dxil_one_constant_in_much_metadata(ush_buffer *out, uint32_t count);
void dxil_one_table_of_floats_for_many(ush_buffer *out, uint32_t count);
void dxil_bodies_with_many_arguments(ush_buffer *out, uint32_t count);

#endif
