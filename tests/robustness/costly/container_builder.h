/* Containers and their parts, at any size. */
#ifndef TESTS_ROBUSTNESS_COSTLY_CONTAINER_BUILDER_H
#define TESTS_ROBUSTNESS_COSTLY_CONTAINER_BUILDER_H

#include "shapes.h"

#define PAIR(low, high) ((uint32_t)(low) | (uint32_t)(high) << 16)

/* These two give the offset of what they add. */
uint32_t add_rows(ush_buffer *out, uint32_t count, const uint32_t *words, size_t size);
#define ROWS(out, count, ...) \
    add_rows(out, count, (const uint32_t[]){__VA_ARGS__}, sizeof((const uint32_t[]){__VA_ARGS__}))
#define ROW(out, ...) ROWS(out, 1, __VA_ARGS__)
/* A string of about this many letters. */
uint32_t add_name(ush_buffer *out, uint32_t length);

void patch_word(ush_buffer *out, size_t at, uint32_t word);

/* A ps_5_0 whose directory names `part` as many times as `rows` says. `code` may be NULL. Frees both. */
void wrap_part(ush_buffer *out, const char *name, ush_buffer *part, uint32_t rows, ush_buffer *code);

/* A PDB with these streams, and then `empty_count` more. Frees the streams. */
void write_pdb(ush_buffer *out, ush_buffer *streams, uint32_t count, uint32_t empty_count);

/* shapes_definitions.c */
void nested_types(ush_buffer *out, uint32_t count);
void types_at_the_limit(ush_buffer *out, uint32_t count);
void cyclic_types(ush_buffer *out, uint32_t count);
void tripling_types(ush_buffer *out, uint32_t count);
void variables_of_one_name(ush_buffer *out, uint32_t count);
void variables_of_one_long_name(ush_buffer *out, uint32_t count);
void variables_of_one_default(ush_buffer *out, uint32_t count);
void buffers_of_one_list(ush_buffer *out, uint32_t count);
void resources_of_one_name(ush_buffer *out, uint32_t count);
void resources_of_one_register(ush_buffer *out, uint32_t count);
void resource_arrays(ush_buffer *out, uint32_t count);
void many_definitions(ush_buffer *out, uint32_t count);

#endif
