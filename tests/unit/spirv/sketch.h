/* Small modules written inline, and the public calls on them. */
#ifndef TESTS_UNIT_SPIRV_SKETCH_H
#define TESTS_UNIT_SPIRV_SKETCH_H

#include "support/support.h"

#include <unshade/spirv.h>
#include <unshade/unshade.h>

/* A SPIR-V 1.6 module with a bound of 100. Each instruction ends in `;`, and is an opcode (its name without
 * "Op", or a number) and its words: numbers, and strings in single quotes. */
fixture sketch(const char *instructions);

/* What a valid module needs before its declarations and after them. They take the ids from 90 up. */
#define PROLOGUE "Capability 1; MemoryModel 0 1; EntryPoint 5 90 'main';"
#define EPILOGUE "TypeVoid 91; TypeFunction 92 91; Function 91 90 0 92; Label 93; Return; FunctionEnd;"

enum { VERSION_WORD = 1, GENERATOR_WORD = 2, BOUND_WORD = 3 };

void set_word(fixture file, size_t index, uint32_t value);
void swap_byte_order(fixture file);

typedef struct outcome {
    ush_status status;
    ush_error error, warning;
    unsigned warning_count;
    ush_buffer listing; /* The caller frees what its call made. */
    const ush_reflection *reflection;
    const ush_info *info;
} outcome;

typedef enum verb { LIST, REFLECT, DESCRIBE, VERIFY } verb;

outcome run(verb what, fixture file, uint32_t list_flags);
void free_outcome(outcome *result);

/* Fails the test unless the sketch reflects. */
const ush_reflection *reflect_sketch(const char *instructions);

/* For sweep_allocation_failures. `user` is a fixture. */
ush_status reflect_file(ush_context *context, void *user);

#endif
