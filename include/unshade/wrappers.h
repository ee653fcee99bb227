/* What shaders arrive in. ush_open takes all of these by their content; this header tells what it took. */
#ifndef UNSHADE_WRAPPERS_H
#define UNSHADE_WRAPPERS_H

#include "unshade.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum ush_wrapper_kind {
    USH_WRAPPER_ARRAY,    /* An array in source code. */
    USH_WRAPPER_HEX_TEXT, /* Numbers with no array around them. */
    USH_WRAPPER_BGFX,
    USH_WRAPPER_SMOLV,
    USH_WRAPPER_PDB,
    USH_WRAPPER_DXIL_PROGRAM, /* A DXIL part's bytes, with no container. */
    USH_WRAPPER_BITCODE
} ush_wrapper_kind;

typedef struct ush_array {
    const char *name; /* NULL if it has none. */
    uint32_t line;
    uint64_t size; /* In bytes. */
} ush_array;

typedef struct ush_bgfx_uniform {
    const char *name;
} ush_bgfx_uniform;

typedef struct ush_bgfx {
    uint32_t uniform_count;
    const ush_bgfx_uniform *const *uniforms;
} ush_bgfx;

typedef struct ush_wrapper {
    ush_wrapper_kind kind;
    uint32_t version; /* USH_NONE if the kind has none. */
    uint32_t array_count, chosen_array;
    const ush_array *const *arrays;
    const ush_bgfx *bgfx;
    /* If what it holds is no shader that unshade reads: what that is, such as "GLSL source". */
    const char *foreign_payload;
} ush_wrapper;

/* "array", "hex_text", "bgfx" and so on. */
USH_API const char *ush_wrapper_kind_name(ush_wrapper_kind kind);

/* From the outside in; NULL past the last. If that has a foreign payload, the shader's format is unknown, its
 * data is that wrapper, and of the verbs only ush_describe takes it. */
USH_API const ush_wrapper *ush_shader_wrapper(const ush_shader *shader, uint32_t index);

typedef enum ush_open_flag {
    USH_OPEN_FIRST_ARRAY = 1 << 0 /* Of several, in place of an error. */
} ush_open_flag;

typedef struct ush_open_options {
    size_t size;
    uint32_t flags; /* ush_open_flag */
    /* A name, or a number from 1, among a text's arrays that hold shaders. Other inputs ignore it. */
    const char *array;
} ush_open_options;

USH_API ush_status ush_open_with(ush_context *context, const void *data, size_t size,
                                 const ush_open_options *options, ush_shader **shader, ush_error *error);

#ifdef __cplusplus
}
#endif
#endif
