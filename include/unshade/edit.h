/* Writing shaders: assemble a listing, strip, move bindings, and bake in specialization constants.
 *
 * Each call hands its writer the whole new binary, and nothing at all after an error. A container comes out
 * signed, which says that its bytes are whole, not that its program is valid.
 *
 * An edit refuses an original whose digest is wrong (USH_ERROR_DIGEST), a result that could not run
 * (USH_ERROR_INCONSISTENT), and a result that would lose data (USH_ERROR_LOSSY). A context made with
 * USH_CONTEXT_FORCE_EDITS warns instead. The result is the bare shader: a wrapper around the original, or
 * bytes after its container, are the caller's to keep. */
#ifndef UNSHADE_EDIT_H
#define UNSHADE_EDIT_H

#include "unshade.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Assembling ---- */

typedef enum ush_assemble_flag {
    USH_ASSEMBLE_PRESERVE_NUMERIC_IDS = 1 << 0 /* As in spirv-as. */
} ush_assemble_flag;

typedef struct ush_assemble_options {
    size_t size;
    uint32_t flags; /* ush_assemble_flag */
    /* As spirv-as names them, such as "vulkan1.1" or "spv1.3". It overrides the listing's version. */
    const char *target_environment;
    /* The shader that the listing came from, for what a listing does not hold; or NULL. With a root
     * signature's text, the result is this container with that root signature. */
    const ush_shader *like;
} ush_assemble_options;

/* Takes a SPIR-V, DXIL, DXBC or Direct3D 9 listing, a root signature's HLSL text, or LLVM bitcode, and tells
 * them apart by content. An error or warning in a text has its line and column. */
USH_API ush_status ush_assemble(ush_context *context, const void *source, size_t size,
                                const ush_assemble_options *options, ush_writer writer, ush_error *error);

/* ---- Signing ---- */

/* Writes the container with its digest set, and no other byte changed. This is the one edit that takes a
 * wrong digest. It refuses a container whose program or parts cannot be read. */
USH_API ush_status ush_sign(ush_context *context, const ush_shader *shader, ush_writer writer,
                            ush_error *error);

/* ---- A container's parts ---- */

/* Replaces the first part with this name, or adds one. The other parts keep their bytes. "RTS0" takes a root
 * signature either bare or in a container, and warns if it does not cover the shader. */
USH_API ush_status ush_set_part(ush_context *context, const ush_shader *shader, const char *name,
                                const void *data, size_t size, ush_writer writer, ush_error *error);

/* Removes every part with this name; USH_ERROR_NOT_FOUND if there is none. */
USH_API ush_status ush_remove_part(ush_context *context, const ush_shader *shader, const char *name,
                                   ush_writer writer, ush_error *error);

/* ---- Stripping ---- */

/* What to remove. A flag that means nothing for a format is ignored. */
typedef enum ush_strip_flag {
    USH_STRIP_DEBUG = 1 << 0, /* The default. */
    USH_STRIP_REFLECTION = 1 << 1,
    USH_STRIP_ROOT_SIGNATURE = 1 << 2,
    USH_STRIP_PRIVATE = 1 << 3,
    /* Removing debug data leaves every name that reflection shows. Alone, this flag implies the default. */
    USH_STRIP_KEEP_NAMES = 1 << 4
} ush_strip_flag;

typedef struct ush_strip_options {
    size_t size;
    uint32_t flags; /* ush_strip_flag */
} ush_strip_options;

/* Writes the shader without what the flags name. With no flags, it removes debug data. */
USH_API ush_status ush_strip(ush_context *context, const ush_shader *shader, const ush_strip_options *options,
                             ush_writer writer, ush_error *error);

/* ---- Rebinding ---- */

typedef enum ush_move_target { USH_MOVE_RESOURCES, USH_MOVE_INPUTS, USH_MOVE_OUTPUTS } ush_move_target;

typedef enum ush_adjustment_kind { USH_ADJUST_KEEP, USH_ADJUST_SET, USH_ADJUST_SHIFT } ush_adjustment_kind;

typedef struct ush_adjustment {
    ush_adjustment_kind kind;
    int64_t amount;
} ush_adjustment;

/* Chooses what matches all of its conditions, in the shader as it was given. All zeros matches everything
 * and changes nothing. Inputs and outputs are SPIR-V's, and their `binding` is the location. */
typedef struct ush_move {
    ush_move_target target;
    const char *name;
    ush_resource_kind kind;
    char register_class; /* As in ush_resource; in SPIR-V, the class that the kind has in HLSL. */
    bool has_set, has_binding;
    uint32_t set, binding;
    ush_adjustment new_set, new_binding;
} ush_move;

typedef struct ush_rebind_options {
    size_t size;
    const ush_move *moves;
    uint32_t move_count;
    size_t move_size; /* sizeof(ush_move), so that it can grow too. */
} ush_rebind_options;

/* Writes the shader with its bindings or locations moved. Moves that would make two things collide that did
 * not before are refused. */
USH_API ush_status ush_rebind(ush_context *context, const ush_shader *shader,
                              const ush_rebind_options *options, ush_writer writer, ush_error *error);

/* ---- Specializing ---- */

typedef struct ush_specialize_options {
    size_t size;
    const ush_specialization *specializations;
    uint32_t specialization_count;
} ush_specialize_options;

/* Writes a SPIR-V module in which every specialization constant is a plain constant, with the given value or
 * else its default. Values that leave no valid module, such as an array length of 0, are refused. Another
 * format is USH_ERROR_FORMAT. */
USH_API ush_status ush_specialize(ush_context *context, const ush_shader *shader,
                                  const ush_specialize_options *options, ush_writer writer, ush_error *error);

#ifdef __cplusplus
}
#endif
#endif
