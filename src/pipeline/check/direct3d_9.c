/* Direct3D 9 links a vertex shader to a pixel shader by semantic alone. Each stage has registers of its own,
 * so their constants and samplers cannot conflict. */
#include "pipeline/check/check.h"

#define PIPELINE_RULE "Direct3D 9 documentation, Direct3D Architecture"
#define MODEL_3_RULE "Direct3D 9 documentation, Shader Model 3"
#define OUTPUT_RULE "Direct3D 9 documentation, Output Registers"

enum { SOFTWARE_MINOR = 255 };

const cited_rule ushi_direct3d_9_rules[] = {
    {"duplicate_stage", PIPELINE_RULE}, {"mixed_models", MODEL_3_RULE},    {"missing_output", MODEL_3_RULE},
    {"unwritten_output", OUTPUT_RULE},  {"missing_position", OUTPUT_RULE}, {0}};

static const ush_reflection *shader_of(const stage_link *link, uint32_t stage) {
    return link->check->list.stages[stage].reflection;
}

/* A vertex shader that runs in software may feed any pixel shader. */
void ushi_check_direct3d_9_models(const stage_link *link) {
    const ush_reflection *vertex = shader_of(link, link->producer), *pixel = shader_of(link, link->consumer);
    if ((vertex->version_major == 3) != (pixel->version_major == 3) &&
        vertex->version_minor != SOFTWARE_MINOR)
        ushi_report_varyings(link, USH_SEVERITY_ERROR, "mixed_models", NULL, NULL,
                             PHRASE(link->check, "%s is of Shader Model %u, but %s is of Shader Model %u",
                                    link->writer, vertex->version_major, link->reader, pixel->version_major),
                             "compile both stages for Shader Model 3, or neither");
}

/* The rasterizer takes or makes what has a system value, and fixed-function fog takes FOG. */
static void list_varyings(stage_link *link, varyings *list, ush_interface rows) {
    for (uint32_t i = 0; i < rows.count; i++) {
        const ush_variable *row = rows.variables[i];
        varying each = {.variable = row, .type = row->type, .flags = row->flags};
        each.is_handled = row->semantic && strcmp(row->semantic, "FOG") == 0;
        if (row->semantic && !(row->system_value && list == &link->inputs))
            (void)VECTOR_PUSH(link->check->scratch, list, each);
    }
}

/* Components count from the first of their semantic, which need not be the register's x. */
static uint32_t components_used(const ush_variable *row) {
    return row->mask ? row->used_mask >> lowest_bit(row->mask) : 0;
}

static void check_input(stage_link *link, varying *input) {
    varying *output = input->same_semantic;
    uint32_t major = shader_of(link, link->consumer)->version_major;
    bool is_read = !(input->flags & USH_VARIABLE_UNUSED);
    if (!output) {
        ushi_report_varyings(
            link, is_read && major == 3 ? USH_SEVERITY_ERROR : USH_SEVERITY_WARNING,
            major == 3 || !is_read ? "missing_output" : "unwritten_output", NULL, input,
            PHRASE(link->check, "%s %s %s, which %s does not output", link->reader,
                   is_read ? "reads" : "declares", ushi_varying_title(link, input), link->writer),
            PHRASE(link->check, "write %s in %s", ushi_varying_name(link, input), link->writer));
        return;
    }
    /* Before ps_2_0, the texture that is bound decides how many coordinates are read. */
    uint32_t read = major > 1 ? components_used(input->variable) : 1;
    if (is_read && read & ~components_used(output->variable))
        ushi_report_unwritten(link, output, input);
    output->is_handled = true;
}

void ushi_check_direct3d_9_link(stage_link *link) {
    list_varyings(link, &link->outputs, link->from->outputs);
    list_varyings(link, &link->inputs, link->to->inputs);
    ushi_pair_semantics(link);
    if (link->check->job->status)
        return;
    for (uint32_t i = 0; i < link->inputs.count; i++)
        check_input(link, &link->inputs.items[i]);
    ushi_finish_link(link);
}
