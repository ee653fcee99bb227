/* The parts of ush_check. Each adds findings, and the job tells of a failure. */
#ifndef USH_PIPELINE_CHECK_CHECK_H
#define USH_PIPELINE_CHECK_CHECK_H

#include "pipeline/check/findings.h"

/* An input or output that is matched as a whole: a signature row, a variable, or a block's member. */
typedef struct port {
    const ush_variable *variable;
    const ush_variable *block; /* What it is a member of, or NULL. */
    const ush_type *type;      /* For one vertex. NULL if a signature does not say. */
    uint32_t flags;            /* ush_variable_flag, with its block's. */
    bool is_settled;       /* An input that a finding explains; an output that is read, or in a finding. */
    struct port *namesake; /* An input's: the output with its semantic. */
} port;

typedef VECTOR(port) ports;

/* Two stages, of which one feeds the other. */
typedef struct stage_link {
    checker *check;
    uint32_t producer, consumer; /* In the stage list. */
    const ush_entry_point *from, *to;
    const char *writer, *reader; /* Their titles. */
    ports outputs, inputs;
} stage_link;

/* Reports sets of stages that cannot be, and checks each link among the rest. */
void ushi_check_stages(checker *check);
/* What two stages must agree on besides their variables. */
void ushi_check_modes(const stage_link *link);
void ushi_check_vulkan_link(stage_link *link);
void ushi_check_direct3d_link(stage_link *link);
void ushi_check_bindings(checker *check);
void ushi_check_root_signature(checker *check);
/* Gives the shader whose root signature is now the stage list's, or USH_NONE. The caller frees that one. */
uint32_t ushi_take_embedded_root_signature(checker *check, const ush_pipeline *pipeline);

/* ---- What both APIs' links share ---- */

/* Sets each input's `namesake`. Letter case plays no part. */
void ushi_pair_semantics(stage_link *link);
/* Such as "TEXCOORD1", "NORMAL" or "Block.color". NULL for no port. */
const char *ushi_port_name(const stage_link *link, const port *named);
/* Such as "location 2" or "register 1.xy". */
const char *ushi_port_place(const stage_link *link, const port *placed);
/* Such as "float2 uv at location 2". */
const char *ushi_port_title(const stage_link *link, const port *titled);
/* "the vertex shader writes A, but the pixel shader reads B", and then `ending`. */
const char *ushi_contrast_ports(const stage_link *link, const port *output, const port *input,
                                const char *ending);
/* Either port may be NULL. Both become settled. */
void ushi_report_ports(const stage_link *link, ush_severity severity, const char *code, port *output,
                       port *input, const char *message, const char *advice);
void ushi_report_unwritten(const stage_link *link, port *output, port *input);
void ushi_report_stream(const stage_link *link, port *output, port *input);
/* Notes the outputs that are not settled, and warns if the rasterizer gets no position. */
void ushi_finish_link(stage_link *link);

#endif
