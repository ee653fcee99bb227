/* Adds a root signature or subobjects to a reflection. Damage in them costs only them: it gives a warning and
 * USH_UNKNOWN_ROOT_SIGNATURE. So these fail only when memory runs out. */
#ifndef USH_CONTAINER_ROOT_SIGNATURE_REFLECT_H
#define USH_CONTAINER_ROOT_SIGNATURE_REFLECT_H

#include "model/builder.h"
#include "unshade/parts.h"

/* Runs `read`, which may fail the job. `what` names what is then left out, such as "the root signature". */
bool ushi_reflect_optional(reflection_builder *builder, const char *what,
                           bool (*read)(reflection_builder *builder, const void *source), const void *source);

/* `bytes` are as RTS0 holds them. */
bool ushi_reflect_root_signature(reflection_builder *builder, view bytes);
/* `data` has subobjects in the reflection's memory, whose root signatures are still bytes. `source` is the
 * part that they came from. */
bool ushi_reflect_subobjects(reflection_builder *builder, const ush_runtime_data *data, view source);

#endif
