/* Turns Direct3D's numbers for signature rows and stage state into the reflection model's values. */
#include "container/direct3d.h"

const char *ushi_system_value_name(uint32_t system_value) {
    static const char *const names[] = {NULL,
                                        "SV_VertexID",
                                        "SV_InstanceID",
                                        "SV_Position",
                                        "SV_RenderTargetArrayIndex",
                                        "SV_ViewportArrayIndex",
                                        "SV_ClipDistance",
                                        "SV_CullDistance",
                                        "SV_OutputControlPointID",
                                        "SV_DomainLocation",
                                        "SV_PrimitiveID",
                                        "SV_GSInstanceID",
                                        "SV_SampleIndex",
                                        "SV_IsFrontFace",
                                        "SV_Coverage",
                                        "SV_InnerCoverage",
                                        "SV_Target",
                                        "SV_Depth",
                                        "SV_DepthLessEqual",
                                        "SV_DepthGreaterEqual",
                                        "SV_StencilRef",
                                        "SV_DispatchThreadID",
                                        "SV_GroupID",
                                        "SV_GroupIndex",
                                        "SV_GroupThreadID",
                                        "SV_TessFactor",
                                        "SV_InsideTessFactor",
                                        "SV_ViewID",
                                        "SV_Barycentrics",
                                        "SV_ShadingRate",
                                        "SV_CullPrimitive",
                                        "SV_StartVertexLocation",
                                        "SV_StartInstanceLocation"};
    return NAME_IN(names, system_value, NULL);
}

/* Sets the DXGI_FORMAT that matches a vertex input's type, if there is one. */
static void set_vertex_format(ush_variable *input) {
    /* By width and components; then float, unsigned and signed. No format has three 16-bit components. */
    static const struct {
        uint8_t number;
        char name[19];
    } formats[2][4][3] = {
        {{{54, "R16_FLOAT"}, {57, "R16_UINT"}, {59, "R16_SINT"}},
         {{34, "R16G16_FLOAT"}, {36, "R16G16_UINT"}, {38, "R16G16_SINT"}},
         {{10, "R16G16B16A16_FLOAT"}, {12, "R16G16B16A16_UINT"}, {14, "R16G16B16A16_SINT"}},
         {{10, "R16G16B16A16_FLOAT"}, {12, "R16G16B16A16_UINT"}, {14, "R16G16B16A16_SINT"}}},
        {{{41, "R32_FLOAT"}, {42, "R32_UINT"}, {43, "R32_SINT"}},
         {{16, "R32G32_FLOAT"}, {17, "R32G32_UINT"}, {18, "R32G32_SINT"}},
         {{6, "R32G32B32_FLOAT"}, {7, "R32G32B32_UINT"}, {8, "R32G32B32_SINT"}},
         {{2, "R32G32B32A32_FLOAT"}, {3, "R32G32B32A32_UINT"}, {4, "R32G32B32A32_SINT"}}}};
    const ush_type *type = input->type;
    if (!type || (type->width != 16 && type->width != 32) || type->columns < 1 || type->columns > 4)
        return;
    bool is_unsigned = type->scalar == USH_SCALAR_UINT || type->scalar == USH_SCALAR_BOOL;
    size_t kind = type->scalar == USH_SCALAR_INT ? 2 : is_unsigned;
    input->vertex_format = formats[type->width / 32][type->columns - 1][kind].number;
    input->vertex_format_name = formats[type->width / 32][type->columns - 1][kind].name;
}

void ushi_direct3d_interpolation(ush_variable *variable, uint32_t mode) {
    static const struct {
        uint8_t interpolation, flags;
    } modes[] = {{USH_INTERPOLATION_NONE, 0},
                 {USH_INTERPOLATION_FLAT, 0},
                 {USH_INTERPOLATION_SMOOTH, 0},
                 {USH_INTERPOLATION_SMOOTH, USH_VARIABLE_CENTROID},
                 {USH_INTERPOLATION_NO_PERSPECTIVE, 0},
                 {USH_INTERPOLATION_NO_PERSPECTIVE, USH_VARIABLE_CENTROID},
                 {USH_INTERPOLATION_SMOOTH, USH_VARIABLE_SAMPLE},
                 {USH_INTERPOLATION_NO_PERSPECTIVE, USH_VARIABLE_SAMPLE}};
    if (mode < COUNT_OF(modes)) {
        variable->interpolation = (ush_interpolation)modes[mode].interpolation;
        variable->flags |= modes[mode].flags;
    }
}

static uint32_t entry_flags_of(uint32_t system_value, const ush_variable *row) {
    switch (system_value) {
    case SEMANTIC_KIND_SAMPLE_INDEX: return USH_ENTRY_PER_SAMPLE;
    case SEMANTIC_KIND_DEPTH: return USH_ENTRY_WRITES_DEPTH;
    case SEMANTIC_KIND_DEPTH_LESS_EQUAL: return USH_ENTRY_WRITES_DEPTH | USH_ENTRY_DEPTH_LESS_EQUAL;
    case SEMANTIC_KIND_DEPTH_GREATER_EQUAL: return USH_ENTRY_WRITES_DEPTH | USH_ENTRY_DEPTH_GREATER_EQUAL;
    default: return row->flags & USH_VARIABLE_SAMPLE ? USH_ENTRY_PER_SAMPLE : 0;
    }
}

void ushi_direct3d_finish_row(ush_entry_point *entry, const ush_interface *owner, uint32_t system_value,
                              uint32_t stream, ush_variable *row) {
    row->system_value = ushi_system_value_name(system_value);
    if (!row->used_mask)
        row->flags |= USH_VARIABLE_UNUSED;
    if (entry->stage == USH_STAGE_GEOMETRY && owner == &entry->outputs)
        row->stream = stream;
    if (entry->stage == USH_STAGE_VERTEX && owner == &entry->inputs && !system_value)
        set_vertex_format(row);
    if (entry->stage == USH_STAGE_FRAGMENT)
        entry->flags |= entry_flags_of(system_value, row);
}

const ush_tessellation *ushi_direct3d_tessellation(arena *memory, const tessellation_numbers *numbers) {
    static const char *const domains[] = {NULL, "isolines", "triangles", "quads"};
    static const char *const partitionings[] = {NULL, "integer", "pow2", "fractional_odd", "fractional_even"};
    static const char *const windings[] = {[3] = "cw", "ccw"};
    ush_tessellation *result = ARENA_ARRAY(memory, ush_tessellation, 1);
    if (result)
        *result = (ush_tessellation){.input_control_points = numbers->input_control_points,
                                     .output_control_points = numbers->output_control_points,
                                     .domain = NAME_IN(domains, numbers->domain, NULL),
                                     .partitioning = NAME_IN(partitionings, numbers->partitioning, NULL),
                                     .winding = NAME_IN(windings, numbers->output, NULL),
                                     .makes_points = numbers->output == 1,
                                     .max_factor = numbers->max_factor};
    return result;
}

const ush_geometry *ushi_direct3d_geometry(arena *memory, const geometry_numbers *numbers) {
    enum { FIRST_PATCH = 8, LAST_PATCH = 39 };
    static const char *const inputs[] = {
        NULL, "points", "lines", "triangles", [6] = "lines_adjacency", "triangles_adjacency"};
    static const char *const outputs[] = {[1] = "points", [3] = "line_strip", [5] = "triangle_strip"};
    uint32_t input = numbers->input;
    bool takes_patches = input >= FIRST_PATCH && input <= LAST_PATCH;
    ush_geometry *result = ARENA_ARRAY(memory, ush_geometry, 1);
    if (result)
        *result = (ush_geometry){.input_primitive = takes_patches ? "patches" : NAME_IN(inputs, input, NULL),
                                 .input_control_points = takes_patches ? input - FIRST_PATCH + 1 : USH_NONE,
                                 .max_vertices = numbers->max_vertices,
                                 .stream_mask = numbers->stream_mask,
                                 .output_primitive = NAME_IN(outputs, numbers->topology, NULL),
                                 .invocations = numbers->invocations};
    return result;
}
