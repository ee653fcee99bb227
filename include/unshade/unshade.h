/* unshade: read, list and reflect SPIR-V, DXIL, DXBC and Direct3D 9. This header is all that most programs need.
 *
 *     ush_shader *shader = NULL;
 *     const ush_reflection *reflection = NULL;
 *     ush_error error;
 *     if (ush_open(NULL, bytes, size, &shader, &error) ||
 *         ush_reflect(NULL, shader, NULL, &reflection, &error))
 *         puts(error.message);
 *     ush_reflection_free(reflection);
 *     ush_close(shader);
 *
 * A call that fails sets its result to NULL, and every free function takes NULL. */
#ifndef UNSHADE_UNSHADE_H
#define UNSHADE_UNSHADE_H

#include "base.h"
#include "info.h"
#include "reflection.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ush_shader ush_shader;

/* Takes off any wrappers (see wrappers.h), tells the format from the content, and checks its header. The
 * bytes must outlive the shader. */
USH_API ush_status ush_open(ush_context *context, const void *data, size_t size, ush_shader **shader,
                            ush_error *error);
USH_API void ush_close(ush_shader *shader);

/* ush_format_traits_of says what the format is like. */
USH_API ush_format ush_shader_format(const ush_shader *shader);

/* The shader itself, to hand to a driver or to one format's calls. */
USH_API const void *ush_shader_data(const ush_shader *shader);
USH_API size_t ush_shader_size(const ush_shader *shader);

/* Writes the listing that the format's reference tool prints. After an error, the writer may have been
 * given the start of it. */
USH_API ush_status ush_list(ush_context *context, const ush_shader *shader, const ush_list_options *options,
                            ush_writer writer, ush_error *error);

typedef struct ush_graph_options {
    size_t size;
    const char *function; /* Only this one, named as in the listing. Default: all. */
    bool names_only;      /* Leave out the blocks' instructions. */
    /* Optional, from code.h: the comments to add to the instructions. Its `list_flags` do not apply. */
    const struct ush_code_options *comments;
} ush_graph_options;

/* Writes the functions' control flow as one Graphviz DOT graph. */
USH_API ush_status ush_graph(ush_context *context, const ush_shader *shader, const ush_graph_options *options,
                             ush_writer writer, ush_error *error);

/* Finds what the shader binds, its inputs and outputs, and its buffers' layouts. Free the result with
 * ush_reflection_free. */
USH_API ush_status ush_reflect(ush_context *context, const ush_shader *shader,
                               const ush_reflect_options *options, const ush_reflection **reflection,
                               ush_error *error);

/* Gives the format, producer, entry points and sizes, as `unshade info` shows them. Free the result with
 * ush_info_free. */
USH_API ush_status ush_describe(ush_context *context, const ush_shader *shader, const ush_info **info,
                                ush_error *error);

/* Reads all of the shader, and checks a container's digest. This says that the file is well formed, not
 * that the program in it is valid. */
USH_API ush_status ush_verify(ush_context *context, const ush_shader *shader, ush_error *error);

typedef enum ush_verify_flag {
    /* Of a container, check only the directory and the digest: enough to show that it is as it was signed. */
    USH_VERIFY_QUICK = 1 << 0
} ush_verify_flag;

typedef struct ush_verify_options {
    size_t size;
    uint32_t flags; /* Of ush_verify_flag. */
} ush_verify_options;

/* The same, with options. It sets `digest_state`, unless that is NULL, even if it fails. */
USH_API ush_status ush_verify_with(ush_context *context, const ush_shader *shader,
                                   const ush_verify_options *options, ush_digest_state *digest_state,
                                   ush_error *error);

#ifdef __cplusplus
}
#endif
#endif
