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

#ifdef __cplusplus
}
#endif
#endif
