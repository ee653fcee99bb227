#include "container/pipeline_state.h"
#include "dxil/listing.h"

static void print_hull(text *out, view runtime) {
    static const char *const domains[] = {[1] = "isoline", "tri", "quad"};
    static const char *const primitives[] = {[1] = "point", "line", "triangle_cw", "triangle_ccw"};
    ushi_text_format(out,
                     "; Hull Shader\n; InputControlPointCount=%u\n; OutputControlPointCount=%u\n; "
                     "Domain=%s\n; OutputPrimitive=%s\n",
                     view_u32(runtime, 0), view_u32(runtime, 4),
                     NAME_IN(domains, view_u32(runtime, 8), "invalid"),
                     NAME_IN(primitives, view_u32(runtime, 12), "invalid"));
}

static void print_position_flag(text *out, view runtime, size_t offset) {
    ushi_text_format(out, "; OutputPositionPresent=%d\n", view_u8(runtime, offset) != 0);
}

static void print_geometry(text *out, view runtime) {
    enum { FIRST_PATCH = 8, LARGEST_PATCH = 32 };
    static const char *const primitives[] = {
        [1] = "point", "line", "triangle", [6] = "lineadj", "triangleadj"};
    static const char *const topologies[] = {[1] = "point", [3] = "line", [5] = "triangle"};
    uint32_t primitive = view_u32(runtime, 0);
    TEXT_LITERAL(out, "; Geometry Shader\n; InputPrimitive=");
    if (primitive - FIRST_PATCH < LARGEST_PATCH)
        ushi_text_format(out, "patch%u", primitive - FIRST_PATCH + 1);
    else
        text_string(out, NAME_IN(primitives, primitive, "invalid"));
    ushi_text_format(out, "\n; OutputTopology=%s\n; OutputStreamMask=%u\n",
                     NAME_IN(topologies, view_u32(runtime, 4), "invalid"), view_u32(runtime, 8));
    print_position_flag(out, runtime, 12);
}

static void print_thread_group(text *out, const pipeline_state *state, uint32_t kind) {
    static const char *const topologies[] = {"undefined", "line", "triangle"};
    static const char *const titles[] = {
        [SHADER_COMPUTE] = "Compute", [SHADER_MESH] = "Mesh", [SHADER_AMPLIFICATION] = "Amplification"};
    view runtime = state->runtime;
    ushi_text_format(out, "; %s Shader\n", titles[kind]);
    if (kind == SHADER_MESH && state->revision >= 1)
        ushi_text_format(out, "; MeshOutputTopology=%s\n",
                         NAME_IN(topologies, view_u8(runtime, PSV_MESH_TOPOLOGY_AT), "invalid"));
    if (state->revision >= 2)
        ushi_text_format(out, "; NumThreads=(%u,%u,%u)\n", view_u32(runtime, PSV_THREADS_AT),
                         view_u32(runtime, PSV_THREADS_AT + 4), view_u32(runtime, PSV_THREADS_AT + 8));
    if (state->revision >= 4)
        ushi_text_format(out, "; NumBytesGroupSharedMemory: %u\n", view_u32(runtime, PSV_SHARED_BYTES_AT));
}

static void print_stage(text *out, const pipeline_state *state, uint32_t kind) {
    view runtime = state->runtime;
    switch (kind) {
    case SHADER_HULL: print_hull(out, runtime); break;
    case SHADER_GEOMETRY: print_geometry(out, runtime); break;
    case SHADER_DOMAIN:
        ushi_text_format(out, "; Domain Shader\n; InputControlPointCount=%u\n", view_u32(runtime, 0));
        print_position_flag(out, runtime, 4);
        break;
    case SHADER_VERTEX:
        TEXT_LITERAL(out, "; Vertex Shader\n");
        print_position_flag(out, runtime, 0);
        break;
    case SHADER_PIXEL:
        ushi_text_format(out, "; Pixel Shader\n; DepthOutput=%d\n; SampleFrequency=%d\n",
                         view_u8(runtime, 0) != 0, view_u8(runtime, 1) != 0);
        break;
    case SHADER_COMPUTE:
    case SHADER_MESH:
    case SHADER_AMPLIFICATION: print_thread_group(out, state, kind); break;
    default: break;
    }
}

static void print_signature_sizes(text *out, view runtime) {
    ushi_text_format(out,
                     "; UsesViewID: %s\n; SigInputElements: %u\n; SigOutputElements: %u\n"
                     "; SigPatchConstOrPrimElements: %u\n; SigInputVectors: %u\n",
                     view_u8(runtime, PSV_USES_VIEW_ID_AT) ? "true" : "false",
                     view_u8(runtime, PSV_ELEMENT_COUNTS_AT), view_u8(runtime, PSV_ELEMENT_COUNTS_AT + 1),
                     view_u8(runtime, PSV_ELEMENT_COUNTS_AT + 2), view_u8(runtime, PSV_INPUT_VECTORS_AT));
    for (unsigned stream = 0; stream < 4; stream++)
        ushi_text_format(out, "; SigOutputVectors[%u]: %u\n", stream,
                         view_u8(runtime, PSV_OUTPUT_VECTORS_AT + stream));
}

bool ushi_dxil_print_pipeline_state(text *out, view part, uint32_t kind) {
    pipeline_state state;
    if (!ushi_pipeline_state_open(out->job, part, &state))
        return false;
    TEXT_LITERAL(out, ";\n; Pipeline Runtime Information: \n;\n;PSVRuntimeInfo:\n");
    print_stage(out, &state, state.revision ? view_u8(state.runtime, PSV_STAGE_AT) : kind);
    uint32_t fewest = view_u32(state.runtime, PSV_MINIMUM_LANES_AT),
             most = view_u32(state.runtime, PSV_MAXIMUM_LANES_AT);
    if (fewest == most)
        ushi_text_format(out, "; WaveSize=%u\n", fewest);
    else
        ushi_text_format(out, "; MinimumExpectedWaveLaneCount: %u\n; MaximumExpectedWaveLaneCount: %u\n",
                         fewest, most);
    if (state.revision)
        print_signature_sizes(out, state.runtime);
    if (state.entry_name)
        ushi_text_format(out, "; EntryFunctionName: %s\n", state.entry_name);
    TEXT_LITERAL(out, ";\n");
    return true;
}
