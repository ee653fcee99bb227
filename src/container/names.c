/* The names of the values in Direct3D's records. In upper case, the root signature names are HLSL's keywords.
 */
#include "container/program.h"

static const char *const system_value[] = {"none",
                                           "position",
                                           "clip_distance",
                                           "cull_distance",
                                           "render_target_array_index",
                                           "viewport_array_index",
                                           "vertex_id",
                                           "primitive_id",
                                           "instance_id",
                                           "is_front_face",
                                           "sample_index",
                                           "quad_edge_tess_factor",
                                           "quad_inside_tess_factor",
                                           "triangle_edge_tess_factor",
                                           "triangle_inside_tess_factor",
                                           "line_detail_tess_factor",
                                           "line_density_tess_factor",
                                           [23] = "barycentrics",
                                           "shading_rate",
                                           "cull_primitive",
                                           [64] = "target",
                                           "depth",
                                           "coverage",
                                           "depth_greater_equal",
                                           "depth_less_equal",
                                           "stencil_ref",
                                           "inner_coverage"};
static const char *const component_type[] = {"unknown", "uint32",  "int32",  "float32", "uint16",
                                             "int16",   "float16", "uint64", "int64",   "float64"};
static const char *const precision[] = {"default", "float16",        "float2_8", [4] = "int16",
                                        "uint16",  [0xf0] = "any16", "any10"};
static const char *const semantic_kind[] = {"arbitrary",
                                            "vertex_id",
                                            "instance_id",
                                            "position",
                                            "render_target_array_index",
                                            "viewport_array_index",
                                            "clip_distance",
                                            "cull_distance",
                                            "output_control_point_id",
                                            "domain_location",
                                            "primitive_id",
                                            "gs_instance_id",
                                            "sample_index",
                                            "is_front_face",
                                            "coverage",
                                            "inner_coverage",
                                            "target",
                                            "depth",
                                            "depth_less_equal",
                                            "depth_greater_equal",
                                            "stencil_ref",
                                            "dispatch_thread_id",
                                            "group_id",
                                            "group_index",
                                            "group_thread_id",
                                            "tess_factor",
                                            "inside_tess_factor",
                                            "view_id",
                                            "barycentrics",
                                            "shading_rate",
                                            "cull_primitive",
                                            "start_vertex_location",
                                            "start_instance_location",
                                            "invalid"};
static const char *const dxil_type[] = {
    "unknown", "bool",        "int16",        "uint16",  "int32",   "uint32",     "int64",     "uint64",
    "float16", "float32",     "float64",      "snorm16", "unorm16", "snorm32",    "unorm32",   "snorm64",
    "unorm64", "packed_int8", "packed_uint8", "int8",    "uint8",   "float_e4m3", "float_e5m2"};
static const char *const interpolation[] = {"undefined",
                                            "constant",
                                            "linear",
                                            "linear_centroid",
                                            "linear_noperspective",
                                            "linear_noperspective_centroid",
                                            "linear_sample",
                                            "linear_noperspective_sample"};
static const char *const domain[] = {"undefined", "isolines", "triangles", "quads"};
static const char *const tessellator_output[] = {"undefined", "points", "lines", "triangles_cw",
                                                 "triangles_ccw"};
static const char *const primitive[] = {"undefined",
                                        "points",
                                        "lines",
                                        "triangles",
                                        [6] = "lines_adjacency",
                                        "triangles_adjacency",
                                        "patch_1",
                                        "patch_2",
                                        "patch_3",
                                        "patch_4",
                                        "patch_5",
                                        "patch_6",
                                        "patch_7",
                                        "patch_8",
                                        "patch_9",
                                        "patch_10",
                                        "patch_11",
                                        "patch_12",
                                        "patch_13",
                                        "patch_14",
                                        "patch_15",
                                        "patch_16",
                                        "patch_17",
                                        "patch_18",
                                        "patch_19",
                                        "patch_20",
                                        "patch_21",
                                        "patch_22",
                                        "patch_23",
                                        "patch_24",
                                        "patch_25",
                                        "patch_26",
                                        "patch_27",
                                        "patch_28",
                                        "patch_29",
                                        "patch_30",
                                        "patch_31",
                                        "patch_32"};
static const char *const topology[] = {"undefined",  "points",    "lines",
                                       "line_strip", "triangles", "triangle_strip"};
static const char *const mesh_topology[] = {"undefined", "lines", "triangles"};
static const char *const binding_type[] = {
    "invalid",        "sampler",   "cbv",     "srv_typed",      "srv_raw",
    "srv_structured", "uav_typed", "uav_raw", "uav_structured", "uav_structured_with_counter"};
static const char *const binding_flags[] = {"atomics_64"};
static const char *const resource_class[] = {"srv", "uav", "cbv", "sampler"};
static const char *const resource_kind[] = {"invalid",
                                            "texture_1d",
                                            "texture_2d",
                                            "texture_2d_ms",
                                            "texture_3d",
                                            "texture_cube",
                                            "texture_1d_array",
                                            "texture_2d_array",
                                            "texture_2d_ms_array",
                                            "texture_cube_array",
                                            "typed_buffer",
                                            "raw_buffer",
                                            "structured_buffer",
                                            "cbuffer",
                                            "sampler",
                                            "tbuffer",
                                            "acceleration_structure",
                                            "feedback_texture_2d",
                                            "feedback_texture_2d_array"};
static const char *const resource_flags[] = {"globally_coherent", "counter",    "rasterizer_ordered",
                                             "dynamic_indexing",  "atomics_64", "reorder_coherent"};
static const char *const function_flags[] = {"program_entry", "writes_position", "writes_depth",
                                             "runs_per_sample", "uses_view_id"};
static const char *const node_launch[] = {"invalid", "broadcasting", "coalescing", "thread", "mesh"};
static const char *const node_attribute[] = {
    [1] = "id",         "workgroup_size",      "shares_input_of",
    "dispatch_grid",    "max_recursion_depth", "local_root_table_index",
    "max_dispatch_grid"};
static const char *const port_kind[] = {[0x06] = "output",
                                        [0x09] = "empty_input",
                                        [0x0a] = "empty_output",
                                        [0x16] = "output_array",
                                        [0x1a] = "empty_output_array",
                                        [0x21] = "thread_input",
                                        [0x25] = "rw_thread_input",
                                        "thread_output",
                                        [0x41] = "group_input",
                                        [0x45] = "rw_group_input",
                                        "group_output",
                                        [0x61] = "dispatch_input",
                                        [0x65] = "rw_dispatch_input"};
static const char *const port_flags[] = {"tracks_sharing", "globally_coherent"};
static const char *const port_attribute[] = {
    [1] = "output_id", "max_records", "max_records_shared_with", "record_size",
    "dispatch_grid",   "array_size",  "allows_sparse_nodes",     "record_alignment"};
static const char *const subobject_kind[] = {
    "state_object_config", "global_root_signature", "local_root_signature",
    [8] = "association",   "shader_config",         "pipeline_config",
    "hit_group",           "pipeline_config_1"};
static const char *const state_object_flags[] = {"allow_local_dependencies_on_external_definitions",
                                                 "allow_external_dependencies_on_local_definitions",
                                                 "allow_state_object_additions"};
static const char *const pipeline_flags[] = {
    [8] = "skip_triangles", "skip_procedural_primitives", "allow_opacity_micromaps"};
static const char *const hit_group_type[] = {"triangles", "procedural"};
static const char *const hash_flags[] = {"includes_source"};
static const char *const compiler_flags[] = {"debug", "internal"};
static const char *const root_version[] = {[1] = "1.0", "1.1", "1.2"};
static const char *const root_flags[] = {"allow_input_assembler_input_layout",
                                         "deny_vertex_shader_root_access",
                                         "deny_hull_shader_root_access",
                                         "deny_domain_shader_root_access",
                                         "deny_geometry_shader_root_access",
                                         "deny_pixel_shader_root_access",
                                         "allow_stream_output",
                                         "local_root_signature",
                                         "deny_amplification_shader_root_access",
                                         "deny_mesh_shader_root_access",
                                         "cbv_srv_uav_heap_directly_indexed",
                                         "sampler_heap_directly_indexed"};
static const char *const root_parameter_kind[] = {"table", "constants", "cbv", "srv", "uav"};
static const char *const descriptor_flags[] = {
    [1] = "data_volatile", "data_static_while_set_at_execute", "data_static"};
static const char *const range_flags[] = {
    "descriptors_volatile", "data_volatile", "data_static_while_set_at_execute",
    "data_static", [16] = "descriptors_static_keeping_buffer_bounds_checks"};
static const char *const visibility[] = {"all",      "vertex", "hull",          "domain",
                                         "geometry", "pixel",  "amplification", "mesh"};
static const char *const address_mode[] = {[1] = "wrap", "mirror", "clamp", "border", "mirror_once"};
static const char *const comparison[] = {"none",    "never",     "less",          "equal", "less_equal",
                                         "greater", "not_equal", "greater_equal", "always"};
static const char *const border_color[] = {"transparent_black", "opaque_black", "opaque_white",
                                           "opaque_black_uint", "opaque_white_uint"};
static const char *const sampler_flags[] = {"uint_border_color", "non_normalized_coordinates"};

static const char *const input_type[] = {
    "constant_buffer",   "texture_buffer",     "texture",
    "sampler",           "rw_typed",           "structured",
    "rw_structured",     "byte_address",       "rw_byte_address",
    "append_structured", "consume_structured", "rw_structured_with_counter"};
static const char *const input_flags[] = {"user_packed", "comparison_sampler", "texture_component_0",
                                          "texture_component_1", "unused"};
static const char *const return_type[] = {"none",  "unorm", "snorm",  "sint",     "uint",
                                          "float", "mixed", "double", "continued"};
static const char *const view_dimension[] = {
    "unknown",    "buffer",           "texture_1d",         "texture_1d_array",
    "texture_2d", "texture_2d_array", "texture_2d_ms",      "texture_2d_ms_array",
    "texture_3d", "texture_cube",     "texture_cube_array", "buffer_ex"};
static const char *const buffer_kind[] = {"constant_buffer", "texture_buffer", "interface_pointers",
                                          "resource_bind_info"};
static const char *const buffer_flags[] = {"user_packed"};
static const char *const variable_flags[] = {"user_packed", "used", "interface_pointer",
                                             "interface_parameter"};
static const char *const variable_class[] = {"scalar", "vector", "matrix_rows",     "matrix_columns",
                                             "object", "struct", "interface_class", "interface_pointer"};
static const char *const variable_type[] = {"void",
                                            "bool",
                                            "int",
                                            "float",
                                            "string",
                                            "texture",
                                            "texture1d",
                                            "texture2d",
                                            "texture3d",
                                            "texturecube",
                                            "sampler",
                                            "sampler1d",
                                            "sampler2d",
                                            "sampler3d",
                                            "samplercube",
                                            "pixelshader",
                                            "vertexshader",
                                            "pixelfragment",
                                            "vertexfragment",
                                            "uint",
                                            "uint8",
                                            "geometryshader",
                                            "rasterizer",
                                            "depthstencil",
                                            "blend",
                                            "buffer",
                                            "cbuffer",
                                            "tbuffer",
                                            "texture1darray",
                                            "texture2darray",
                                            "rendertargetview",
                                            "depthstencilview",
                                            "texture2dms",
                                            "texture2dmsarray",
                                            "texturecubearray",
                                            "hullshader",
                                            "domainshader",
                                            "interface_pointer",
                                            "computeshader",
                                            "double",
                                            "rwtexture1d",
                                            "rwtexture1darray",
                                            "rwtexture2d",
                                            "rwtexture2darray",
                                            "rwtexture3d",
                                            "rwbuffer",
                                            "byteaddress_buffer",
                                            "rwbyteaddress_buffer",
                                            "structured_buffer",
                                            "rwstructured_buffer",
                                            "append_structured_buffer",
                                            "consume_structured_buffer",
                                            "min8float",
                                            "min10float",
                                            "min16float",
                                            "min12int",
                                            "min16int",
                                            "min16uint"};
static const char *const fxc_flags[] = {"debug",
                                        "skip_validation",
                                        "skip_optimization",
                                        "pack_matrix_row_major",
                                        "pack_matrix_column_major",
                                        "partial_precision",
                                        "force_vs_software_no_opt",
                                        "force_ps_software_no_opt",
                                        "no_preshader",
                                        "avoid_flow_control",
                                        "prefer_flow_control",
                                        "enable_strictness",
                                        "enable_backwards_compatibility",
                                        "ieee_strictness",
                                        "optimization_level_bit_0",
                                        "optimization_level_bit_1",
                                        "reserved_16",
                                        "reserved_17",
                                        "warnings_are_errors",
                                        "resources_may_alias",
                                        "enable_unbounded_descriptor_tables",
                                        "all_resources_bound",
                                        "debug_name_for_source",
                                        "debug_name_for_binary"};
static const char *const partitioning[] = {"undefined", "integer", "pow2", "fractional_odd",
                                           "fractional_even"};
/* Each reduction has the same filters. */
#define FILTERS(base, prefix) \
    [(base) + 0x00] = prefix "min_mag_mip_point", [(base) + 0x01] = prefix "min_mag_point_mip_linear", \
              [(base) + 0x04] = prefix "min_point_mag_linear_mip_point", \
              [(base) + 0x05] = prefix "min_point_mag_mip_linear", \
              [(base) + 0x10] = prefix "min_linear_mag_mip_point", \
              [(base) + 0x11] = prefix "min_linear_mag_point_mip_linear", \
              [(base) + 0x14] = prefix "min_mag_linear_mip_point", \
              [(base) + 0x15] = prefix "min_mag_mip_linear", \
              [(base) + 0x54] = prefix "min_mag_anisotropic_mip_point", \
              [(base) + 0x55] = prefix "anisotropic"
static const char *const filter[] = {FILTERS(0, ""), FILTERS(0x80, "comparison_"), FILTERS(0x100, "minimum_"),
                                     FILTERS(0x180, "maximum_")};

#define NAMES(names) \
    { names, COUNT_OF(names) }
static const struct {
    const char *const *names;
    size_t count;
} enums[] = {
    [USH_D3D_SYSTEM_VALUE] = NAMES(system_value),
    [USH_D3D_COMPONENT_TYPE] = NAMES(component_type),
    [USH_D3D_PRECISION] = NAMES(precision),
    [USH_D3D_SEMANTIC_KIND] = NAMES(semantic_kind),
    [USH_D3D_DXIL_TYPE] = NAMES(dxil_type),
    [USH_D3D_INTERPOLATION] = NAMES(interpolation),
    [USH_D3D_DOMAIN] = NAMES(domain),
    [USH_D3D_TESSELLATOR_OUTPUT] = NAMES(tessellator_output),
    [USH_D3D_PRIMITIVE] = NAMES(primitive),
    [USH_D3D_TOPOLOGY] = NAMES(topology),
    [USH_D3D_MESH_TOPOLOGY] = NAMES(mesh_topology),
    [USH_D3D_BINDING_TYPE] = NAMES(binding_type),
    [USH_D3D_BINDING_FLAGS] = NAMES(binding_flags),
    [USH_D3D_RESOURCE_CLASS] = NAMES(resource_class),
    [USH_D3D_RESOURCE_KIND] = NAMES(resource_kind),
    [USH_D3D_RESOURCE_FLAGS] = NAMES(resource_flags),
    [USH_D3D_FUNCTION_FLAGS] = NAMES(function_flags),
    [USH_D3D_NODE_LAUNCH] = NAMES(node_launch),
    [USH_D3D_NODE_ATTRIBUTE] = NAMES(node_attribute),
    [USH_D3D_PORT_KIND] = NAMES(port_kind),
    [USH_D3D_PORT_FLAGS] = NAMES(port_flags),
    [USH_D3D_PORT_ATTRIBUTE] = NAMES(port_attribute),
    [USH_D3D_SUBOBJECT_KIND] = NAMES(subobject_kind),
    [USH_D3D_STATE_OBJECT_FLAGS] = NAMES(state_object_flags),
    [USH_D3D_PIPELINE_FLAGS] = NAMES(pipeline_flags),
    [USH_D3D_HIT_GROUP_TYPE] = NAMES(hit_group_type),
    [USH_D3D_HASH_FLAGS] = NAMES(hash_flags),
    [USH_D3D_COMPILER_FLAGS] = NAMES(compiler_flags),
    [USH_D3D_ROOT_VERSION] = NAMES(root_version),
    [USH_D3D_ROOT_FLAGS] = NAMES(root_flags),
    [USH_D3D_ROOT_PARAMETER_KIND] = NAMES(root_parameter_kind),
    [USH_D3D_DESCRIPTOR_FLAGS] = NAMES(descriptor_flags),
    [USH_D3D_RANGE_FLAGS] = NAMES(range_flags),
    [USH_D3D_VISIBILITY] = NAMES(visibility),
    [USH_D3D_ADDRESS_MODE] = NAMES(address_mode),
    [USH_D3D_COMPARISON] = NAMES(comparison),
    [USH_D3D_BORDER_COLOR] = NAMES(border_color),
    [USH_D3D_SAMPLER_FLAGS] = NAMES(sampler_flags),
    [USH_D3D_FILTER] = NAMES(filter),
    [USH_D3D_RANGE_KIND] = NAMES(resource_class),
    [USH_D3D_INPUT_TYPE] = NAMES(input_type),
    [USH_D3D_INPUT_FLAGS] = NAMES(input_flags),
    [USH_D3D_RETURN_TYPE] = NAMES(return_type),
    [USH_D3D_VIEW_DIMENSION] = NAMES(view_dimension),
    [USH_D3D_BUFFER_KIND] = NAMES(buffer_kind),
    [USH_D3D_BUFFER_FLAGS] = NAMES(buffer_flags),
    [USH_D3D_VARIABLE_FLAGS] = NAMES(variable_flags),
    [USH_D3D_VARIABLE_CLASS] = NAMES(variable_class),
    [USH_D3D_VARIABLE_TYPE] = NAMES(variable_type),
    [USH_D3D_FXC_FLAGS] = NAMES(fxc_flags),
    [USH_D3D_PARTITIONING] = NAMES(partitioning),
};

/* SFI0 and RDAT use these bits, to which D3D_SHADER_REQUIRES_ gives another meaning or none. */
static const char *stored_feature_name(uint32_t bit) {
    static const char *const names[] = {
        [1] = "raw_and_structured_buffers", [40] = "uses_derivatives", "requires_group"};
    return NAME_IN(names, bit, ush_feature_name(bit));
}

static const char *shader_kind_name(uint32_t kind) {
    if (kind > SHADER_NODE)
        return NULL;
    return kind == SHADER_LIBRARY ? "library" : ush_stage_name(ush_shader_kind_stage(kind));
}

const char *ush_d3d_name(ush_d3d_enum which, uint32_t value) {
    if (which == USH_D3D_SHADER_KIND)
        return shader_kind_name(value);
    if (which == USH_D3D_FEATURE_FLAGS)
        return stored_feature_name(value);
    return (size_t)which < COUNT_OF(enums) ? name_in(enums[which].names, enums[which].count, value, NULL)
                                           : NULL;
}
