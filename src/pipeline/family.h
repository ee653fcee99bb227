/* Tells whose rules a shader follows, and refuses an API whose rules the pipeline jobs do not have. */
#ifndef USH_PIPELINE_FAMILY_H
#define USH_PIPELINE_FAMILY_H

#include "base/job.h"
#include "unshade/reflection.h"

static inline const ush_format_traits *traits_of(const ush_reflection *reflection) {
    return ush_format_traits_of(reflection->format);
}

/* Without code, anything that the shader declares may be used. */
static inline bool has_unknown_uses(const ush_reflection *reflection) {
    return reflection->unknown & USH_UNKNOWN_USES;
}

static inline bool is_direct3d_9(const ush_reflection *reflection) {
    return traits_of(reflection)->family == USH_FAMILY_DIRECT3D_9;
}

/* Every job calls this first, so what is not Vulkan is then Direct3D. */
static inline bool check_family(job *work, const ush_reflection *reflection) {
    const ush_format_traits *traits = traits_of(reflection);
    note_input_size(work, reflection->shader_size);
    return traits->family == USH_FAMILY_VULKAN || traits->family == USH_FAMILY_DIRECT3D_10 ||
           is_direct3d_9(reflection) ||
           UNSUPPORTED(work, USH_NO_OFFSET,
                       "the shader's format is %s, but only Vulkan and Direct3D are supported here",
                       traits->title);
}

#endif
