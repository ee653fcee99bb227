/* Inputs that are built to be costly, at any size. The tests hold their memory and stack, and the growth
 * benchmark measures their time. */
#ifndef TESTS_ROBUSTNESS_COSTLY_SHAPES_H
#define TESTS_ROBUSTNESS_COSTLY_SHAPES_H

#include "support/verbs.h"

typedef struct shape {
    const char *name;
    /* Appends the input, whose bytes grow in step with `count`. */
    void (*make)(ush_buffer *out, uint32_t count);
    uint32_t count; /* At 10 times the small size. */
    /* It is text to assemble. The other verbs get the result, or nothing if the assembler refuses it. */
    bool is_text;
    /* A verb that must take it at the small size, so that the shape is known to reach the code that it
     * is for; or, with `refusal`, one that must refuse it at the full size with these words. */
    const char *verb, *refusal;
    const char *like; /* For text that needs one, a fixture to take as its original. */
} shape;

/* Each ends with a row of zeros. */
extern const shape spirv_shapes[], dxil_shapes[], container_shapes[], code_diff_shapes[], pipeline_shapes[],
    d3d9_shapes[], wrapper_shapes[], archive_shapes[], fxc_debug_shapes[];

/* NULL past the last. */
const shape *shape_at(size_t index);

#ifdef __GNUC__
__attribute__((format(printf, 2, 3)))
#endif
void append_format(ush_buffer *out, const char *format, ...);
void append_bytes(ush_buffer *out, const void *bytes, size_t size);
/* Little-endian. */
void append_word(ush_buffer *out, uint32_t word);

typedef struct cost {
    ush_error error;
    double seconds; /* Of processor time. */
    size_t peak_bytes, output_bytes;
} cost;

/* A shape at one size. */
typedef struct specimen {
    ush_buffer text, binary;
    const char *like;
} specimen;

specimen make_specimen(const shape *chosen, uint32_t count);
void free_specimen(specimen *made);
/* False if the verb has no input here. It runs with the default limits, on a stack of 256 KB. */
bool measure_verb(const specimen *made, const verb *chosen, cost *measured);

#endif
