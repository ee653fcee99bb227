/* The formats that shaders arrive in, such as C arrays, bgfx files and PDBs. ush_open recognizes each by its
 * content and unwraps it. This header reports what it unwrapped. */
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
    USH_WRAPPER_BITCODE,
    USH_WRAPPER_REFLECTION, /* What `dxc -Fre` writes: parts, with no container. */
    /* What a member of an archive was in: see archive.h. */
    USH_WRAPPER_EFFECT,
    USH_WRAPPER_LIBRARY,
    USH_WRAPPER_OTHER_DATA
} ush_wrapper_kind;

typedef struct ush_array {
    const char *name; /* NULL if it has none. */
    uint32_t line;
    uint64_t size; /* In bytes. */
} ush_array;

/* In bgfx's records, a number that the file does not hold is USH_NONE, and such a string is NULL. */
typedef struct ush_bgfx_uniform {
    const char *name;
    const char *type;   /* Such as "vec4", "sampler" or "storage", whichever way the version numbers them. */
    uint32_t type_code; /* As stored, without its flags. */
    uint32_t array_length; /* 0 or 1 if it is not an array. */
    /* Of a constant in SPIR-V, DXIL or DXBC: its byte offset and its 16-byte registers. A resource's index is
     * its binding. */
    uint32_t register_index, register_count;
    const char *component_type, *dimension; /* Of a texture, such as "float" and "2d_array". */
    uint32_t texture_format;                /* A value of the TextureFormat enum of the bgfx that wrote it. */
    bool is_fragment, is_sampler, is_read_only, is_comparison;
} ush_bgfx_uniform;

typedef struct ush_bgfx_attribute {
    const char *name; /* Such as "texcoord0". NULL for an input that bgfx does not feed. */
    uint32_t id;
} ush_bgfx_attribute;

typedef struct ush_bgfx {
    ush_stage stage;
    /* Of the varyings' names, to pair a vertex with a fragment shader. Zero if the file has none. */
    uint32_t input_hash, output_hash;
    uint32_t uniform_count, attribute_count;
    const ush_bgfx_uniform *const *uniforms;
    const ush_bgfx_attribute *const *attributes; /* With SPIR-V, in the order of their locations. */
    uint32_t constant_buffer_size;
    uint32_t workgroup_size[3];            /* Only Metal's compute shaders have it here. */
    uint64_t payload_offset, payload_size; /* From the start of this wrapper. */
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

/* The kind's name as in JSON: "array", "hex_text", "bgfx" and so on. */
USH_API const char *ush_wrapper_kind_name(ush_wrapper_kind kind);

/* Gives the shader's wrappers from the outermost in, and NULL past the last. If the last has a foreign
 * payload, the shader's format is unknown, its data is that wrapper, and only ush_describe accepts it. */
USH_API const ush_wrapper *ush_shader_wrapper(const ush_shader *shader, uint32_t index);

typedef enum ush_open_flag {
    USH_OPEN_FIRST_ARRAY = 1 << 0 /* If several arrays hold shaders, open the first instead of failing. */
} ush_open_flag;

typedef struct ush_open_options {
    size_t size;
    uint32_t flags; /* ush_open_flag */
    /* Chooses among a text's arrays that hold shaders, by name or by number from 1. Other inputs ignore it.
     */
    const char *array;
} ush_open_options;

/* The same as ush_open, with options, which may be NULL. */
USH_API ush_status ush_open_with(ush_context *context, const void *data, size_t size,
                                 const ush_open_options *options, ush_shader **shader, ush_error *error);

/* ---- Debug files ----
 *
 * A shader that ships is stripped, and its names, layouts and sources are kept in a file on the side. */

/* What to find that file by: the 16 bytes of the shader's hash, which its PDB repeats, and the name that the
 * compiler gave the PDB. Each is NULL if the shader has none, and lasts as long as the shader. The name comes
 * from the input, so compare it with file names, and never open it as a path. */
USH_API const uint8_t *ush_shader_debug_hash(const ush_shader *shader);
USH_API const char *ush_shader_debug_name(const ush_shader *shader);
/* A PDB from fxc has no hash, but this narrows a search: the size of the SHEX or SHDR part that it describes.
 * It is 0 for any other file, and for one that cannot be read. */
USH_API ush_status ush_pdb_code_size(ush_context *context, const ush_shader *file, uint32_t *size,
                                     ush_error *error);

/* Gives the shader what it lacks from DXC's PDB or reflection file, from its unstripped container, or from
 * fxc's PDB or RDEF part. Listing, reflection, lines and sources then use it. ush_shader_data and edits never
 * include it.
 *
 * It copies what it needs, and replaces an earlier file. No other thread may use the shader during the call.
 * A file that belongs to another shader is USH_ERROR_INCONSISTENT. A failure leaves the shader as it was. */
USH_API ush_status ush_join_debug_file(ush_context *context, ush_shader *shader, const void *data,
                                       size_t size, ush_error *error);

#ifdef __cplusplus
}
#endif
#endif
