/* The groups of checks that ush_check runs. Each adds findings, and fails the job only if it cannot go on. */
#ifndef USH_PIPELINE_CHECK_CHECK_H
#define USH_PIPELINE_CHECK_CHECK_H

#include "pipeline/associations.h"
#include "pipeline/check/findings.h"

/* An input or output that is matched as a whole: a signature row, a variable, or a block's member. */
typedef struct varying {
    const ush_variable *variable;
    const ush_variable *block; /* What it is a member of, or NULL. */
    const ush_type *type;      /* For one vertex. NULL if a signature does not say. */
    uint32_t flags;            /* ush_variable_flag, with its block's. */
    bool is_handled;           /* It needs no further finding: it has one, or it is an output that is read. */
    struct varying *same_semantic; /* For an input, the output with its semantic. */

    /* Vulkan */
    bool is_second_source;           /* A fragment output for dual-source blending. */
    bool is_cut_short;               /* Its location_map lacks some of its pieces. */
    uint32_t first_piece, end_piece; /* In its location_map. */
} varying;

typedef VECTOR(varying) varyings;

/* Two stages, of which one feeds the other. */
typedef struct stage_link {
    checker *check;
    uint32_t producer, consumer; /* In the stage list. */
    const ush_entry_point *from, *to;
    const char *writer, *reader; /* Their titles. */
    varyings outputs, inputs;
} stage_link;

/* Reports sets of stages that cannot be, and checks each link among the rest. */
void ushi_check_stages(checker *check);
/* Checks what two stages must agree on besides their variables. */
void ushi_check_modes(const stage_link *link);
void ushi_check_vulkan_link(stage_link *link);
void ushi_check_direct3d_link(stage_link *link);
void ushi_check_direct3d_9_link(stage_link *link);
void ushi_check_direct3d_9_models(const stage_link *link);

static inline void check_link_by_api(stage_link *link) {
    const stage_list *list = &link->check->list;
    (list->is_vulkan       ? ushi_check_vulkan_link
     : list->is_direct3d_9 ? ushi_check_direct3d_9_link
                           : ushi_check_direct3d_link)(link);
}

void ushi_check_bindings(checker *check);
/* Such as "register t0, space 1". */
const char *ushi_binding_place(const checker *check, const ush_resource *resource);
/* Such as "shadows[4] (2d arrayed sampled_image)". */
const char *ushi_resource_title(const checker *check, const ush_resource *resource);
void ushi_check_root_signatures(checker *check, const associations *associated);
/* Holds the exports of Direct3D libraries against their hit groups, configs and associations. */
void ushi_check_subobjects(checker *check, const associations *associated);
/* Such as "the hit group Glass". */
const char *ushi_subobject_title(const checker *check, const ush_subobject *subobject);
/* A side must have a stage, so this takes the first of the subobject's library. */
ush_finding_side ushi_subobject_side(const checker *check, const associations *associated,
                                     placed_subobject placed);
/* Checks ray payloads, hit attributes and callable data. */
void ushi_check_ray_payloads(checker *check, const associations *associated);
void ushi_check_node_records(checker *check);
/* A note if a file does not hold the fact, and a warning if a budget ran out. */
void ushi_report_not_compared(checker *check, ush_severity severity, uint32_t first, uint32_t second,
                              const char *message, const char *advice);
/* `task` is USH_NONE if the mesh shader has none before it. */
void ushi_check_task_payload(checker *check, uint32_t task, uint32_t mesh);
/* Gives the shader whose root signature is now the stage list's, or USH_NONE. The caller frees that one. */
uint32_t ushi_take_embedded_root_signature(checker *check, const ush_pipeline *pipeline);

/* ---- What both APIs' links share ---- */

/* Sets each input's `same_semantic`. Letter case plays no part. */
void ushi_pair_semantics(stage_link *link);
/* Gives a name such as "TEXCOORD1", "NORMAL" or "Block.color", or NULL if `named` is NULL. */
const char *ushi_varying_name(const stage_link *link, const varying *named);
/* Such as "location 2" or "register 1.xy". */
const char *ushi_varying_place(const stage_link *link, const varying *placed);
/* Such as "float2 uv at location 2". */
const char *ushi_varying_title(const stage_link *link, const varying *titled);
/* "the vertex shader writes A, but the pixel shader reads B", and then `ending`. */
const char *ushi_contrast_varyings(const stage_link *link, const varying *output, const varying *input,
                                   const char *ending);
/* Adds a finding, and marks both varyings as handled. Either may be NULL. */
void ushi_report_varyings(const stage_link *link, ush_severity severity, const char *code, varying *output,
                          varying *input, const char *message, const char *advice);
void ushi_report_unwritten(const stage_link *link, varying *output, varying *input);
void ushi_report_stream(const stage_link *link, varying *output, varying *input);
/* Notes the outputs that are not handled, and warns if the rasterizer gets no position. */
void ushi_finish_link(stage_link *link);

#endif
