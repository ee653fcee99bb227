#ifndef USH_API_SHADER_H
#define USH_API_SHADER_H

#include "container/directory.h"
#include "unshade/wrappers.h"

/* Only text holds another wrapper, as an array holds a bgfx file, so this has room to spare. */
enum { MOST_WRAPPERS = 4 };

struct ush_shader {
    ush_format format;
    view bytes;
    container box;     /* All zeros for SPIR-V. */
    size_t input_size; /* With what follows a container. */
    uint32_t wrapper_count;
    const ush_wrapper *wrappers[MOST_WRAPPERS];
};

/* What the innermost wrapper holds in place of a shader, or NULL. */
static inline const char *foreign_payload_of(const ush_shader *shader) {
    return shader->wrapper_count ? shader->wrappers[shader->wrapper_count - 1]->foreign_payload : NULL;
}

static inline bool is_container(const ush_shader *shader) {
    return shader->box.bytes.data != NULL;
}

/* All that ush_verify checks of a container but its digest. */
bool ushi_verify_contents(job *work, const container *box);

/* Fails for NULL, and for a wrapper that holds no shader. */
bool ushi_holds_shader(job *work, const ush_shader *shader);

/* The caller frees it. NULL on failure. */
const ush_reflection *ushi_shader_reflect(job *work, const ush_shader *shader,
                                          const ush_reflect_options *options);

#endif
