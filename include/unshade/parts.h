/* Direct3D's own records, as a container's parts hold them.
 *
 * Records are reached through arrays of pointers, so that a later release can add fields to them. A field
 * that does not apply, or that the file's revision lacks, is USH_NONE, NULL, an empty list or no flags.
 * Numbers are as the file has them; a comment such as "D3D_FILTER" says that ush_d3d_name spells the field
 * with USH_D3D_FILTER. Records and lists that the file shares are shared here too. */
#ifndef UNSHADE_PARTS_H
#define UNSHADE_PARTS_H

#include "container.h"
#include "root_signature.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Names ---- */

typedef enum ush_d3d_enum {
    USH_D3D_NUMBER, /* It has no names. */
    USH_D3D_SHADER_KIND,
    USH_D3D_FEATURE_FLAGS,
    USH_D3D_SYSTEM_VALUE,
    USH_D3D_COMPONENT_TYPE,
    USH_D3D_PRECISION,
    USH_D3D_SEMANTIC_KIND,
    USH_D3D_DXIL_TYPE,
    USH_D3D_INTERPOLATION,
    USH_D3D_DOMAIN,
    USH_D3D_TESSELLATOR_OUTPUT,
    USH_D3D_PRIMITIVE,
    USH_D3D_TOPOLOGY,
    USH_D3D_MESH_TOPOLOGY,
    USH_D3D_BINDING_TYPE,
    USH_D3D_BINDING_FLAGS,
    USH_D3D_RESOURCE_CLASS,
    USH_D3D_RESOURCE_KIND,
    USH_D3D_RESOURCE_FLAGS,
    USH_D3D_FUNCTION_FLAGS,
    USH_D3D_NODE_LAUNCH,
    USH_D3D_NODE_ATTRIBUTE,
    USH_D3D_PORT_KIND,
    USH_D3D_PORT_FLAGS,
    USH_D3D_PORT_ATTRIBUTE,
    USH_D3D_SUBOBJECT_KIND,
    USH_D3D_STATE_OBJECT_FLAGS,
    USH_D3D_PIPELINE_FLAGS,
    USH_D3D_HIT_GROUP_TYPE,
    USH_D3D_HASH_FLAGS,
    USH_D3D_COMPILER_FLAGS,
    USH_D3D_ROOT_VERSION,
    USH_D3D_ROOT_FLAGS,
    USH_D3D_ROOT_PARAMETER_KIND,
    USH_D3D_RANGE_KIND,
    USH_D3D_DESCRIPTOR_FLAGS,
    USH_D3D_RANGE_FLAGS,
    USH_D3D_VISIBILITY,
    USH_D3D_FILTER,
    USH_D3D_ADDRESS_MODE,
    USH_D3D_COMPARISON,
    USH_D3D_BORDER_COLOR,
    USH_D3D_SAMPLER_FLAGS,
    USH_D3D_INPUT_TYPE,
    USH_D3D_INPUT_FLAGS,
    USH_D3D_RETURN_TYPE,
    USH_D3D_VIEW_DIMENSION,
    USH_D3D_BUFFER_KIND,
    USH_D3D_BUFFER_FLAGS,
    USH_D3D_VARIABLE_FLAGS,
    USH_D3D_VARIABLE_CLASS,
    USH_D3D_VARIABLE_TYPE,
    USH_D3D_FXC_FLAGS,
    USH_D3D_PARTITIONING
} ush_d3d_enum;

/* Returns the name that JSON output uses for a value, such as "texture_2d", or NULL if it has none. For an
 * enum whose name ends in _FLAGS, `value` is a bit's position. */
USH_API const char *ush_d3d_name(ush_d3d_enum which, uint32_t value);

/* Takes a bit's position, from 0 to 63, and gives what follows D3D_SHADER_REQUIRES_ in lower case, such as
 * "wave_ops" for 14. NULL if it has no name. SFI0 and RDAT give bit 1 another meaning: for them, use
 * USH_D3D_FEATURE_FLAGS. */
USH_API const char *ush_feature_name(uint32_t bit);

/* What a part with this name holds, such as "input signature"; NULL if the name is not known. */
USH_API const char *ush_part_description(const char *name);

/* ---- Signatures: ISGN, OSGN, PCSG, OSG5, ISG1, OSG1 and PSG1 ---- */

typedef struct ush_signature_row {
    const char *semantic;
    uint32_t semantic_index, stream;
    uint32_t system_value;   /* D3D_SYSTEM_VALUE */
    uint32_t component_type; /* D3D_COMPONENT_TYPE */
    uint32_t register_index, mask;
    uint32_t
        access_mask; /* An input's components that are always read; an output's that are never written. */
    uint32_t minimum_precision; /* D3D_PRECISION */
} ush_signature_row;

typedef struct ush_signature {
    bool is_input; /* Patch constants are a domain shader's input, and another stage's output. */
    uint32_t row_count;
    const ush_signature_row *const *rows;
} ush_signature;

/* ---- What PSV0 and RDAT both say of a shader ---- */

typedef struct ush_words {
    uint32_t count;
    const uint32_t *items;
} ush_words;

/* Rows of bits, lowest bit first. Bit 4 * register + component stands for an output, and in a table of
 * dependences, row 4 * register + component stands for an input. */
typedef struct ush_bit_rows {
    uint32_t size;
    uint32_t row_size; /* In bytes. It is 0 in RDAT, which does not record it. */
    const uint8_t *bytes;
} ush_bit_rows;

/* One semantic, which may span several registers. */
typedef struct ush_element {
    const char *semantic;             /* PSV0 leaves a system value's empty. */
    ush_words semantic_indexes;       /* One for each register. */
    uint32_t kind;                    /* D3D_SEMANTIC_KIND */
    uint32_t component_type;          /* D3D_COMPONENT_TYPE, in PSV0. */
    uint32_t dxil_type;               /* D3D_DXIL_TYPE, in RDAT. */
    uint32_t interpolation;           /* D3D_INTERPOLATION */
    uint32_t start_row, start_column; /* USH_NONE if it has no register. */
    uint32_t column_count, stream, dynamic_index_mask, used_mask;
} ush_element;

typedef struct ush_elements {
    uint32_t count;
    const ush_element *const *items;
} ush_elements;

typedef struct ush_stage_state {
    uint32_t writes_position, writes_depth, runs_per_sample, uses_view_id; /* Not 0 for yes. */
    uint32_t input_control_points, output_control_points;
    uint32_t domain;             /* D3D_DOMAIN */
    uint32_t tessellator_output; /* D3D_TESSELLATOR_OUTPUT */
    uint32_t input_primitive;    /* D3D_PRIMITIVE */
    uint32_t output_topology;    /* D3D_TOPOLOGY */
    uint32_t mesh_topology;      /* D3D_MESH_TOPOLOGY */
    uint32_t stream_mask, max_vertices, max_primitives, payload_size;
    uint32_t shared_memory_size; /* Of any stage with a workgroup. */
    uint32_t mesh_shared_memory_size, view_dependent_shared_memory_size;
    uint32_t workgroup_size[3];
    /* How many registers each signature has. "Extra" is patch constants, or a mesh's primitive outputs. */
    uint32_t input_vectors, extra_vectors, output_vectors[4];
    ush_elements inputs, outputs, extras;
    /* The outputs that depend on the view, and on each input. In PSV0, each stream has its own. */
    ush_bit_rows view_outputs[4], view_extras;
    ush_bit_rows input_to_output[4], input_to_extra, extra_to_output;
} ush_stage_state;

/* ---- PSV0 ---- */

typedef struct ush_pipeline_binding {
    uint32_t type;                            /* D3D_BINDING_TYPE */
    uint32_t space, lower_bound, upper_bound; /* The last is USH_NONE if it is unbounded. */
    uint32_t kind;                            /* D3D_RESOURCE_KIND */
    uint32_t flags;                           /* D3D_BINDING_FLAGS */
} ush_pipeline_binding;

typedef struct ush_pipeline_state {
    uint32_t revision;    /* From 0; the latest that this release knows, if the record is longer. */
    uint32_t shader_kind; /* D3D_SHADER_KIND. Revision 0 takes it from the container's program. */
    const char *entry_name;
    uint32_t min_wave_size, max_wave_size; /* 0 and USH_NONE if any wave size is allowed. */
    const ush_stage_state *state;
    uint32_t binding_count;
    const ush_pipeline_binding *const *bindings;
} ush_pipeline_state;

/* ---- RDAT ---- */

typedef struct ush_runtime_resource {
    const char *name;
    uint32_t resource_class; /* D3D_RESOURCE_CLASS */
    uint32_t kind;           /* D3D_RESOURCE_KIND */
    uint32_t id, space, lower_bound, upper_bound;
    uint32_t flags; /* D3D_RESOURCE_FLAGS */
} ush_runtime_resource;

typedef struct ush_runtime_resources {
    uint32_t count;
    const ush_runtime_resource *const *items;
} ush_runtime_resources;

typedef struct ush_node_id {
    const char *name;
    uint32_t index;
} ush_node_id;

typedef enum ush_node_attribute_kind {
    USH_NODE_ID = 1,
    USH_NODE_WORKGROUP_SIZE,
    USH_NODE_SHARES_INPUT_OF,
    USH_NODE_DISPATCH_GRID,
    USH_NODE_MAX_RECURSION_DEPTH,
    USH_NODE_LOCAL_ROOT_TABLE_INDEX,
    USH_NODE_MAX_DISPATCH_GRID
} ush_node_attribute_kind;

typedef enum ush_port_attribute_kind {
    USH_PORT_OUTPUT_ID = 1,
    USH_PORT_MAX_RECORDS,
    USH_PORT_MAX_RECORDS_SHARED_WITH,
    USH_PORT_RECORD_SIZE,
    USH_PORT_DISPATCH_GRID,
    USH_PORT_ARRAY_SIZE,
    USH_PORT_ALLOWS_SPARSE_NODES,
    USH_PORT_RECORD_ALIGNMENT
} ush_port_attribute_kind;

/* Its kind decides which fields apply. One that this release does not know has its `value`. */
typedef struct ush_node_attribute {
    uint32_t kind; /* A node's ush_node_attribute_kind, or a port's ush_port_attribute_kind. */
    uint32_t value;
    const ush_node_id *id;
    ush_words sizes;                       /* X, Y and Z; one that is left out is 1. */
    uint32_t grid_offset, grid_components; /* Of SV_DispatchGrid, in the record. */
    uint32_t grid_type;                    /* D3D_DXIL_TYPE */
} ush_node_attribute;

typedef struct ush_node_attributes {
    uint32_t count;
    const ush_node_attribute *const *items;
} ush_node_attributes;

/* Where a node's records come in or go out. */
typedef struct ush_node_port {
    uint32_t kind;  /* D3D_PORT_KIND */
    uint32_t flags; /* D3D_PORT_FLAGS */
    ush_node_attributes attributes;
} ush_node_port;

typedef struct ush_node_ports {
    uint32_t count;
    const ush_node_port *const *items;
} ush_node_ports;

typedef struct ush_runtime_node {
    uint32_t launch; /* D3D_NODE_LAUNCH */
    uint32_t shared_memory_size;
    ush_node_attributes attributes;
    ush_node_ports inputs, outputs;
} ush_runtime_node;

typedef struct ush_runtime_function {
    const char *name, *mangled_name;
    uint32_t shader_kind; /* D3D_SHADER_KIND */
    ush_runtime_resources resources;
    ush_names dependencies; /* The functions that it calls, and that another library must define. */
    uint32_t payload_size, attribute_size;
    uint64_t features;   /* D3D_FEATURE_FLAGS */
    uint32_t stage_mask; /* One bit for each D3D_SHADER_KIND that it can run in. */
    uint32_t target_kind, target_major, target_minor; /* The lowest profile that it needs. */
    uint32_t min_wave_size, max_wave_size;            /* 0 if any wave size is allowed. */
    uint32_t flags;                                   /* D3D_FUNCTION_FLAGS */
    const ush_runtime_node *node;
    const ush_stage_state *state; /* Only compilers' experimental modes write it. */
} ush_runtime_function;

typedef enum ush_subobject_kind {
    USH_SUBOBJECT_STATE_OBJECT_CONFIG,
    USH_SUBOBJECT_GLOBAL_ROOT_SIGNATURE,
    USH_SUBOBJECT_LOCAL_ROOT_SIGNATURE,
    USH_SUBOBJECT_ASSOCIATION = 8,
    USH_SUBOBJECT_SHADER_CONFIG,
    USH_SUBOBJECT_PIPELINE_CONFIG,
    USH_SUBOBJECT_HIT_GROUP,
    USH_SUBOBJECT_PIPELINE_CONFIG_1
} ush_subobject_kind;

/* Its kind decides which fields apply. */
typedef struct ush_subobject {
    const char *name;
    uint32_t kind;  /* ush_subobject_kind */
    uint32_t flags; /* D3D_STATE_OBJECT_FLAGS, or a pipeline's D3D_PIPELINE_FLAGS. */
    const ush_root_signature *root_signature;
    const uint8_t *root_signature_bytes; /* As an RTS0 part would hold them. */
    uint32_t root_signature_size;
    const char *associated; /* The subobject that is given to `exports`. */
    ush_names exports;
    uint32_t max_payload_size, max_attribute_size, max_recursion_depth;
    uint32_t hit_group_type;                          /* D3D_HIT_GROUP_TYPE */
    const char *any_hit, *closest_hit, *intersection; /* Empty if the group has none. */
} ush_subobject;

typedef struct ush_runtime_data {
    uint32_t version;
    ush_runtime_resources resources;
    uint32_t function_count;
    const ush_runtime_function *const *functions;
    uint32_t subobject_count;
    const ush_subobject *const *subobjects;
} ush_runtime_data;

/* ---- RDEF: fxc's resource definitions ---- */

typedef enum ush_input_type {
    USH_INPUT_CONSTANT_BUFFER,
    USH_INPUT_TEXTURE_BUFFER,
    USH_INPUT_TEXTURE,
    USH_INPUT_SAMPLER,
    USH_INPUT_RW_TYPED,
    USH_INPUT_STRUCTURED,
    USH_INPUT_RW_STRUCTURED,
    USH_INPUT_BYTE_ADDRESS,
    USH_INPUT_RW_BYTE_ADDRESS,
    USH_INPUT_APPEND_STRUCTURED,
    USH_INPUT_CONSUME_STRUCTURED,
    USH_INPUT_RW_STRUCTURED_WITH_COUNTER
} ush_input_type;

typedef struct ush_defined_binding {
    const char *name;
    uint32_t type;         /* ush_input_type, D3D_INPUT_TYPE */
    uint32_t return_type;  /* D3D_RETURN_TYPE */
    uint32_t dimension;    /* D3D_VIEW_DIMENSION */
    uint32_t sample_count; /* Or a structured buffer's stride. */
    uint32_t register_index;
    uint32_t count;     /* 0 if it is unbounded. */
    uint32_t flags;     /* D3D_INPUT_FLAGS. Bits 2 and 3 count a texel's components, less one. */
    uint32_t space, id; /* From Shader Model 5.1. */
} ush_defined_binding;

typedef enum ush_variable_class {
    USH_CLASS_SCALAR,
    USH_CLASS_VECTOR,
    USH_CLASS_MATRIX_ROWS,
    USH_CLASS_MATRIX_COLUMNS,
    USH_CLASS_OBJECT,
    USH_CLASS_STRUCT,
    USH_CLASS_INTERFACE_CLASS,
    USH_CLASS_INTERFACE_POINTER
} ush_variable_class;

typedef struct ush_defined_type ush_defined_type;

typedef struct ush_defined_member {
    const char *name;
    uint32_t offset; /* From the start of its struct. */
    const ush_defined_type *type;
} ush_defined_member;

/* Types form no cycle, and nest no deeper than the nesting limit. */
struct ush_defined_type {
    uint32_t index;          /* Among the part's types. */
    uint32_t variable_class; /* ush_variable_class, D3D_VARIABLE_CLASS */
    uint32_t variable_type;  /* D3D_VARIABLE_TYPE */
    uint32_t rows, columns;
    uint32_t element_count; /* 0 unless it is an array. */
    uint32_t member_count;
    const ush_defined_member *const *members;
    /* From Shader Model 5. */
    const char *name;
    const ush_defined_type *sub_type, *base_class;
    uint32_t interface_count;
    const ush_defined_type *const *interfaces;
};

typedef struct ush_defined_variable {
    const char *name;
    uint32_t offset, size; /* In bytes, or an interface's in slots. One with no slot is at USH_NONE. */
    uint32_t flags;        /* D3D_VARIABLE_FLAGS */
    const ush_defined_type *type;
    const uint8_t *default_value; /* `size` bytes, little-endian. */
    /* The registers of the textures and samplers inside it, from Shader Model 5. */
    uint32_t first_texture, texture_count, first_sampler, sampler_count;
} ush_defined_variable;

typedef enum ush_buffer_kind {
    USH_BUFFER_CONSTANT,
    USH_BUFFER_TEXTURE,
    USH_BUFFER_INTERFACE_POINTERS,
    USH_BUFFER_BIND_INFO /* A structured buffer's element. */
} ush_buffer_kind;

typedef struct ush_defined_buffer {
    const char *name;
    uint32_t kind;  /* ush_buffer_kind, D3D_BUFFER_KIND */
    uint32_t flags; /* D3D_BUFFER_FLAGS */
    uint32_t size;
    uint32_t variable_count;
    const ush_defined_variable *const *variables;
} ush_defined_buffer;

typedef struct ush_definitions {
    const char *creator;
    uint32_t shader_kind; /* D3D_SHADER_KIND */
    uint32_t model_major, model_minor;
    uint32_t flags;                /* D3D_FXC_FLAGS */
    uint32_t interface_slot_count; /* From Shader Model 5. */
    uint32_t binding_count;
    const ush_defined_binding *const *bindings;
    uint32_t buffer_count;
    const ush_defined_buffer *const *buffers;
    uint32_t type_count;
    const ush_defined_type *const *types; /* Each comes after those that it refers to. */
} ush_definitions;

/* ---- STAT, as fxc writes it ---- */

typedef struct ush_statistics {
    uint32_t instructions, temporary_registers, definitions, declarations;
    uint32_t float_instructions, int_instructions, uint_instructions;
    uint32_t static_flow_instructions, dynamic_flow_instructions, macro_instructions;
    uint32_t temporary_arrays, array_instructions, cut_instructions, emit_instructions;
    uint32_t sample_instructions, load_instructions, compare_instructions, bias_instructions;
    uint32_t gradient_instructions, mov_instructions, movc_instructions, conversion_instructions;
    uint32_t bitwise_instructions;
    uint32_t input_primitive; /* D3D_PRIMITIVE */
    uint32_t output_topology; /* D3D_TOPOLOGY */
    uint32_t max_vertices, gather_instructions, lod_instructions;
    uint32_t runs_per_sample; /* Not 0 for yes. */
    /* From Shader Model 5. */
    uint32_t geometry_instances, control_points;
    uint32_t tessellator_output; /* D3D_TESSELLATOR_OUTPUT */
    uint32_t partitioning;       /* D3D_PARTITIONING */
    uint32_t domain;             /* D3D_DOMAIN */
    uint32_t barrier_instructions, atomic_instructions, store_instructions;
} ush_statistics;

/* ---- IFCE: the classes that can stand behind a shader's interfaces ---- */

/* A class type. Its ID is its index in the list. */
typedef struct ush_class_type {
    const char *name;
    uint32_t buffer_stride, texture_count, sampler_count;
} ush_class_type;

typedef struct ush_class_instance {
    const char *name;
    uint32_t type_id, element_count;
    uint32_t buffer, buffer_offset, texture, sampler; /* Where its data is. */
} ush_class_instance;

/* The slots of one interface, or of an array of them. */
typedef struct ush_interface_slots {
    uint32_t first, count;
    ush_words type_ids, table_ids; /* The classes that fit, and the function table of each. */
} ush_interface_slots;

typedef struct ush_class_linkage {
    uint32_t slot_count;
    uint32_t type_count;
    const ush_class_type *const *types;
    uint32_t instance_count;
    const ush_class_instance *const *instances;
    uint32_t interface_count;
    const ush_interface_slots *const *interfaces;
} ush_class_linkage;

/* ---- The small parts ---- */

/* HASH: the hash by which tools identify a shader. It is not the container's digest. */
typedef struct ush_shader_hash {
    uint32_t flags; /* D3D_HASH_FLAGS */
    uint8_t digest[16];
} ush_shader_hash;

/* VERS: the compiler that built a library. */
typedef struct ush_compiler_version {
    uint32_t major, minor;
    uint32_t flags; /* D3D_COMPILER_FLAGS */
    uint32_t commit_count;
    const char *commit, *custom;
} ush_compiler_version;

/* What DXIL, ILDB, STAT, SHDR and SHEX put before their code. */
typedef struct ush_program_header {
    uint32_t shader_kind; /* D3D_SHADER_KIND */
    uint32_t model_major, model_minor;
    uint32_t dxil_major, dxil_minor;
    uint32_t code_offset, code_size; /* In bytes, within the part. */
} ush_program_header;

/* ---- Reading a part ---- */

/* A part in typed form. Only the field for that kind of part is set, and none is for a kind that has no typed
 * form. It owns all that it points to, and outlives the container's bytes. */
typedef struct ush_part_contents {
    const ush_signature *signature;
    const ush_pipeline_state *pipeline_state;
    const ush_runtime_data *runtime_data;
    const ush_root_signature *root_signature;
    const uint64_t *features; /* SFI0: D3D_FEATURE_FLAGS */
    const ush_shader_hash *hash;
    const char *debug_name; /* ILDN: the name of the PDB file. */
    const ush_compiler_version *compiler;
    const ush_program_header *program;
    const ush_definitions *definitions;     /* RDEF */
    const ush_statistics *statistics;       /* A STAT that holds no program. */
    const ush_class_linkage *class_linkage; /* IFCE */
} ush_part_contents;

/* Reads a part into typed records. `part` must come from ush_container_part or ush_container_find on this
 * container. Free the result with ush_part_contents_free. */
USH_API ush_status ush_part_read(ush_context *context, const ush_container *container, const ush_part *part,
                                 const ush_part_contents **contents, ush_error *error);
/* Frees a result of ush_part_read, and all that it points to. NULL is allowed. */
USH_API void ush_part_contents_free(const ush_part_contents *contents);

/* The stage that a D3D_SHADER_KIND stands for; USH_STAGE_FUNCTION for a library. */
USH_API ush_stage ush_shader_kind_stage(uint32_t kind);

#ifdef __cplusplus
}
#endif
#endif
