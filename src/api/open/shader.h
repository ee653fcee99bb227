/* An open shader, and the checks that the verbs share.
 *
 * Each verb has a file of its own, with a table of what each format does for it. A program therefore links
 * only the verbs that it calls. A format that is not built has NULL in the tables, and ush_open refuses it.
 */
#ifndef USH_API_OPEN_SHADER_H
#define USH_API_OPEN_SHADER_H

#include "base/formats.h"
#include "container/directory.h"
#include "unshade/wrappers.h"

enum { FORMAT_COUNT = USH_FORMAT_D3D9 + 1 };

/* The longest chain is an array with other data in it, around an effect or SMOL-V. */
enum { MAX_WRAPPERS = 4 };

struct ush_shader {
    ush_format format;
    view bytes;
    container box;     /* All zeros unless the format is a container. */
    size_t input_size; /* This includes any bytes after a container. */
    uint32_t wrapper_count;
    const ush_wrapper *wrappers[MAX_WRAPPERS];
    view joined; /* After ush_join_debug_file: the container, with that file's parts added. */
};

/* What to list, reflect and take sources from. An edit starts from `bytes`, so it never writes joined parts.
 */
static inline view bytes_to_read(const ush_shader *shader) {
    return shader->joined.data ? shader->joined : shader->bytes;
}

static inline bool is_container(const ush_shader *shader) {
    return (USH_WITH_DXIL || USH_WITH_DXBC) && shader->box.bytes.data != NULL;
}

/* What the innermost wrapper holds in place of a shader, or NULL. */
static inline const char *foreign_payload_of(const ush_shader *shader) {
    return shader->wrapper_count ? shader->wrappers[shader->wrapper_count - 1]->foreign_payload : NULL;
}

static inline bool is_from_pdb(const ush_shader *shader) {
    return shader->wrapper_count && shader->wrappers[shader->wrapper_count - 1]->kind == USH_WRAPPER_PDB;
}

/* It holds lines and sources, but no shader. */
static inline bool is_pdb_from_fxc(const ush_shader *shader) {
    return foreign_payload_of(shader) && is_from_pdb(shader);
}

/* Fails if the library was built without this format. */
bool ushi_require_format(job *work, ush_format format);
/* Tells a container's format, and fails if that is not built. */
bool ushi_container_format(job *work, const container *box, ush_format *format);
/* Fails for NULL, and for a wrapper that holds no shader. */
bool ushi_require_shader(job *work, const ush_shader *shader);
/* Also fails for a container that holds no program or several. `verb` is for the message, such as "list". */
bool ushi_require_one_program(job *work, const ush_shader *shader, const char *verb);

/* From open.c. NULL on failure. */
ush_shader *ushi_shader_open(job *work, const void *data, size_t size, const ush_open_options *options);
/* Goes on from `start`, which has only its bytes and the wrappers that are already taken off. */
ush_shader *ushi_shader_open_wrapped(job *work, const ush_shader *start, const ush_open_options *options);
/* Whether the bytes start with the magic number of a shader or of a binary wrapper. */
bool ushi_starts_like_shader(view head);
/* From reflect.c. The caller frees the result, which is NULL on failure. */
const ush_reflection *ushi_shader_reflect(job *work, const ush_shader *shader,
                                          const ush_reflect_options *options);
/* From verify.c: all that ush_verify checks of a container, except its digest. */
bool ushi_verify_contents(job *work, const container *box);

#endif
