/* Writing SPIR-V: emit instructions, or copy a module and change some of them.
 *
 *     ush_spirv_emit(builder, 5, &id, 1);       // OpName %id
 *     ush_spirv_append_string(builder, "main"); // ...and its last operand
 *
 * A builder's first error sticks, and the call that writes the module reports it. It keeps the word counts
 * and the bound right, and checks nothing else: ush_verify does. */
#ifndef UNSHADE_SPIRV_WRITER_H
#define UNSHADE_SPIRV_WRITER_H

#include "spirv.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ush_spirv_builder ush_spirv_builder;

/* Starts a module. The header gives its version, byte order, generator, schema and minimum id bound. NULL
 * means little-endian SPIR-V 1.0. */
USH_API ush_status ush_spirv_builder_create(ush_context *context, const ush_spirv_header *header,
                                            ush_spirv_builder **builder, ush_error *error);
/* Frees a builder, which may be NULL. */
USH_API void ush_spirv_builder_free(ush_spirv_builder *builder);
/* Writes the module as built so far. If an earlier call failed, it writes nothing and returns that error. */
USH_API ush_status ush_spirv_builder_write(const ush_spirv_builder *builder, ush_writer writer,
                                           ush_error *error);

/* Returns an id that is not used yet, and raises the bound. */
USH_API uint32_t ush_spirv_new_id(ush_spirv_builder *builder);

/* Adds an instruction. `operands` are the words after the first, with the result's type and id among them. */
USH_API void ush_spirv_emit(ush_spirv_builder *builder, uint32_t opcode, const uint32_t *operands,
                            size_t count);
/* Adds a copy of an instruction, which may come from any module, in either byte order. */
USH_API void ush_spirv_emit_copy(ush_spirv_builder *builder, const ush_spirv_instruction *instruction);
/* These add operands to the last instruction. */
USH_API void ush_spirv_append_words(ush_spirv_builder *builder, const uint32_t *words, size_t count);
USH_API void ush_spirv_append_string(ush_spirv_builder *builder, const char *string);

typedef enum ush_spirv_verdict {
    USH_SPIRV_KEEP,
    USH_SPIRV_DROP,
    USH_SPIRV_STOP /* The call gives USH_ERROR_STOPPED. */
} ush_spirv_verdict;

/* Called for each instruction. What it emits goes before that instruction, so to replace one, emit and return
 * USH_SPIRV_DROP. It must not keep or free the builder. */
typedef ush_spirv_verdict ush_spirv_rewriter(void *user, const ush_spirv_instruction *instruction,
                                             ush_spirv_builder *builder);

/* Copies a module through the callback, with its header and byte order, and without its padding. */
USH_API ush_status ush_spirv_rewrite(ush_context *context, const void *data, size_t size,
                                     ush_spirv_rewriter *rewrite, void *user, ush_writer writer,
                                     ush_error *error);

#ifdef __cplusplus
}
#endif
#endif
