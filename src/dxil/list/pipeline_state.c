/* Prints a listing's "Pipeline Runtime Information", which comes from PSV0. */
#include "container/parts/pipeline_state.h"
#include "dxil/list/listing.h"

/* Every listing has a dozen of these lines, so they avoid the cost of a format string. */
FORCE_INLINE void print_number(text *out, const char *label, uint32_t number) {
    out->at = PUT_LITERAL(put_unsigned(put_string(text_reserve(out), label), number), "\n");
}

static void print_hull(text *out, const ush_stage_state *state) {
    static const char *const domains[] = {[1] = "isoline", "tri", "quad"};
    static const char *const primitives[] = {[1] = "point", "line", "triangle_cw", "triangle_ccw"};
    ushi_text_format(out,
                     "; Hull Shader\n; InputControlPointCount=%u\n; OutputControlPointCount=%u\n; "
                     "Domain=%s\n; OutputPrimitive=%s\n",
                     state->input_control_points, state->output_control_points,
                     NAME_IN(domains, state->domain, "invalid"),
                     NAME_IN(primitives, state->tessellator_output, "invalid"));
}

static void print_position_flag(text *out, const ush_stage_state *state) {
    print_number(out, "; OutputPositionPresent=", state->writes_position != 0);
}

static void print_geometry(text *out, const ush_stage_state *state) {
    enum { FIRST_PATCH = 8, LARGEST_PATCH = 32 };
    static const char *const primitives[] = {
        [1] = "point", "line", "triangle", [6] = "lineadj", "triangleadj"};
    static const char *const topologies[] = {[1] = "point", [3] = "line", [5] = "triangle"};
    uint32_t primitive = state->input_primitive;
    TEXT_LITERAL(out, "; Geometry Shader\n; InputPrimitive=");
    if (primitive - FIRST_PATCH < LARGEST_PATCH)
        ushi_text_format(out, "patch%u", primitive - FIRST_PATCH + 1);
    else
        text_string(out, NAME_IN(primitives, primitive, "invalid"));
    ushi_text_format(out, "\n; OutputTopology=%s\n; OutputStreamMask=%u\n",
                     NAME_IN(topologies, state->output_topology, "invalid"), state->stream_mask);
    print_position_flag(out, state);
}

static void print_thread_group(text *out, const ush_pipeline_state *pipeline) {
    static const char *const topologies[] = {"undefined", "line", "triangle"};
    static const char *const titles[] = {
        [SHADER_COMPUTE] = "Compute", [SHADER_MESH] = "Mesh", [SHADER_AMPLIFICATION] = "Amplification"};
    const ush_stage_state *state = pipeline->state;
    ushi_text_format(out, "; %s Shader\n", titles[pipeline->shader_kind]);
    if (pipeline->shader_kind == SHADER_MESH && pipeline->revision >= 1)
        ushi_text_format(out, "; MeshOutputTopology=%s\n",
                         NAME_IN(topologies, state->mesh_topology, "invalid"));
    if (pipeline->revision >= 2)
        ushi_text_format(out, "; NumThreads=(%u,%u,%u)\n", state->workgroup_size[0], state->workgroup_size[1],
                         state->workgroup_size[2]);
    if (pipeline->revision >= 4)
        print_number(out, "; NumBytesGroupSharedMemory: ", state->shared_memory_size);
}

static void print_stage(text *out, const ush_pipeline_state *pipeline) {
    const ush_stage_state *state = pipeline->state;
    switch (pipeline->shader_kind) {
    case SHADER_HULL: print_hull(out, state); break;
    case SHADER_GEOMETRY: print_geometry(out, state); break;
    case SHADER_DOMAIN:
        ushi_text_format(out, "; Domain Shader\n; InputControlPointCount=%u\n", state->input_control_points);
        print_position_flag(out, state);
        break;
    case SHADER_VERTEX:
        TEXT_LITERAL(out, "; Vertex Shader\n");
        print_position_flag(out, state);
        break;
    case SHADER_PIXEL:
        print_number(out, "; Pixel Shader\n; DepthOutput=", state->writes_depth != 0);
        print_number(out, "; SampleFrequency=", state->runs_per_sample != 0);
        break;
    case SHADER_COMPUTE:
    case SHADER_MESH:
    case SHADER_AMPLIFICATION: print_thread_group(out, pipeline); break;
    default: break;
    }
}

static void print_signature_sizes(text *out, const ush_stage_state *state) {
    out->at =
        put_string(PUT_LITERAL(text_reserve(out), "; UsesViewID: "), state->uses_view_id ? "true" : "false");
    print_number(out, "\n; SigInputElements: ", state->inputs.count);
    print_number(out, "; SigOutputElements: ", state->outputs.count);
    print_number(out, "; SigPatchConstOrPrimElements: ", state->extras.count);
    print_number(out, "; SigInputVectors: ", state->input_vectors);
    for (unsigned stream = 0; stream < 4; stream++) {
        out->at = put_unsigned(PUT_LITERAL(text_reserve(out), "; SigOutputVectors["), stream);
        print_number(out, "]: ", state->output_vectors[stream]);
    }
}

bool ushi_dxil_print_pipeline_state(text *out, view part, uint32_t kind) {
    const ush_pipeline_state *pipeline =
        ushi_pipeline_state_read_head(out->job, &out->job->scratch, part, kind);
    if (!pipeline)
        return false;
    TEXT_LITERAL(out, ";\n; Pipeline Runtime Information: \n;\n;PSVRuntimeInfo:\n");
    print_stage(out, pipeline);
    uint32_t min = pipeline->min_wave_size, max = pipeline->max_wave_size;
    if (min == max) {
        print_number(out, "; WaveSize=", min);
    } else {
        print_number(out, "; MinimumExpectedWaveLaneCount: ", min);
        print_number(out, "; MaximumExpectedWaveLaneCount: ", max);
    }
    if (pipeline->revision)
        print_signature_sizes(out, pipeline->state);
    if (pipeline->entry_name)
        out->at =
            PUT_LITERAL(ushi_put_name_column(out, PUT_LITERAL(text_reserve(out), "; EntryFunctionName: "),
                                             pipeline->entry_name, 0),
                        "\n");
    TEXT_LITERAL(out, ";\n");
    return true;
}
