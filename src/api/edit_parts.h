/* The edits that any container can have, whatever program it holds. */
#ifndef USH_API_EDIT_PARTS_H
#define USH_API_EDIT_PARTS_H

#include "api/shader.h"
#include "container/writer.h"
#include "unshade/edit.h"

static inline view bytes_of(const ush_shader *shader) {
    return (view){ush_shader_data(shader), ush_shader_size(shader), 0};
}

/* Fails for NULL and for SPIR-V. */
bool ushi_shader_parts(job *work, const ush_shader *shader, part_list *parts);
/* A copy of the container in which this part is replaced or added. */
bool ushi_shader_with_part(job *work, const ush_shader *shader, const char *name, view bytes, view *binary);
/* Warns if the container has a root signature that does not cover its program. False if memory runs out. */
bool ushi_warn_unless_covered(job *work, view binary);

#endif
