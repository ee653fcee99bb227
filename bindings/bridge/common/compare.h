/* Compares two builds of a shader: their interfaces, their code, or both. */
#ifndef COMMON_COMPARE_H
#define COMMON_COMPARE_H

#include "common/support.h"

typedef struct pair_outcome {
    bool differs;
    bool fails;    /* A change breaks a program, or the code that is shown differs. */
    bool has_gaps; /* Something could not be compared. */
} pair_outcome;

typedef struct shader_pair {
    ush_context *context;
    const ush_shader *const *shaders; /* The old one and the new one. */
    const ush_pipeline *pipeline;     /* Their reflections and labels. */
    const ush_present_options *present;
    bool shows_code;
    ush_buffer *out;
} shader_pair;

ush_status compare_builds(const shader_pair *pair, pair_outcome *outcome, ush_error *error);

#endif
