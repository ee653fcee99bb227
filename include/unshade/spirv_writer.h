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

/* The header gives the version, byte order, generator, schema and least bound. NULL is a little-endian 1.0.
 */
USH_API ush_status ush_spirv_builder_create(ush_context *context, const ush_spirv_header *header,
                                            ush_spirv_builder **builder, ush_error *error);
USH_API void ush_spirv_builder_free(ush_spirv_builder *builder);
/* Hands over the module as it is so far, or nothing after an error. */
USH_API ush_status ush_spirv_builder_write(const ush_spirv_builder *builder, ush_writer writer,
                                           ush_error *error);

/* Above the header's bound and every result so far. */
USH_API uint32_t ush_spirv_new_id(ush_spirv_builder *builder);

/* `operands` are the words after the first, with the result's type and id among them. */
USH_API void ush_spirv_emit(ush_spirv_builder *builder, uint32_t opcode, const uint32_t *operands,
                            size_t count);
/* The instruction may come from any module, in either byte order. */
USH_API void ush_spirv_emit_copy(ush_spirv_builder *builder, const ush_spirv_instruction *instruction);
/* These lengthen the last instruction. */
USH_API void ush_spirv_append_words(ush_spirv_builder *builder, const uint32_t *words, size_t count);
USH_API void ush_spirv_append_string(ush_spirv_builder *builder, const char *string);

typedef enum ush_spirv_verdict {
    USH_SPIRV_KEEP,
    USH_SPIRV_DROP,
    USH_SPIRV_STOP /* The call gives USH_ERROR_STOPPED. */
} ush_spirv_verdict;

/* What it emits goes before the instruction; to replace one, emit and drop. The builder is only lent. */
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
