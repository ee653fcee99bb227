/* Reflection: a shader's bindings, inputs, outputs and types, in one model for every format.
 *
 * Records are reached through arrays of pointers, so that a later release can add fields to them. A number
 * that does not apply, or that the file does not record, is USH_NONE; such a string is NULL. A reflection
 * owns all that it points to, and outlives the shader's bytes. */
#ifndef UNSHADE_REFLECTION_H
#define UNSHADE_REFLECTION_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum ush_format {
    USH_FORMAT_UNKNOWN,
    USH_FORMAT_SPIRV,
    USH_FORMAT_DXIL,
    USH_FORMAT_DXBC, /* Any container without a DXIL program: Shader Model 4 or 5, or parts alone. */
    USH_FORMAT_D3D9  /* Shader Model 1 to 3. */
} ush_format;

/* Whose rules of binding and linking a format follows. */
typedef enum ush_api_family {
    USH_FAMILY_UNKNOWN,
    USH_FAMILY_VULKAN,      /* Sets, bindings and locations. */
    USH_FAMILY_DIRECT3D_10, /* Direct3D 10 to 12: classes of registers, spaces and signatures. */
    USH_FAMILY_DIRECT3D_9   /* Constants in registers, and semantics that link by name alone. */
} ush_api_family;

/* What a format is like. Code that asks these, and not for a format by name, keeps working when one is added.
 */
typedef struct ush_format_traits {
    ush_api_family family;
    const char *name;             /* As in JSON, such as "spirv". */
    const char *title;            /* As in prose, such as "SPIR-V". */
    const char *file_suffix;      /* Without the dot, such as "spv". */
    const char *version_title;    /* What its version numbers: "SPIR-V" or "Shader Model". */
    const char *comment_start;    /* In its listing: ";" or "//". */
    const char *register_classes; /* Such as "btus"; empty if it has none. */
    bool is_container;            /* It is a DXBC container, with parts and a digest. */
    bool splits_resource_arrays;  /* Its compiler may reflect each element of an array as a resource. */
    bool flattens_base_classes;   /* A derived struct holds its base's members, not the base as one member. */
    bool is_built;                /* False if the library was built without it. */
} ush_format_traits;

/* Never NULL. An unknown format has the name "unknown", and no family. */
USH_API const ush_format_traits *ush_format_traits_of(ush_format format);

typedef enum ush_stage {
    USH_STAGE_UNKNOWN,
    USH_STAGE_VERTEX,
    USH_STAGE_TESSELLATION_CONTROL,    /* Hull */
    USH_STAGE_TESSELLATION_EVALUATION, /* Domain */
    USH_STAGE_GEOMETRY,
    USH_STAGE_FRAGMENT, /* Pixel */
    USH_STAGE_COMPUTE,
    USH_STAGE_TASK, /* Amplification */
    USH_STAGE_MESH,
    USH_STAGE_RAY_GENERATION,
    USH_STAGE_INTERSECTION,
    USH_STAGE_ANY_HIT,
    USH_STAGE_CLOSEST_HIT,
    USH_STAGE_MISS,
    USH_STAGE_CALLABLE,
    USH_STAGE_NODE,
    USH_STAGE_KERNEL,
    USH_STAGE_FUNCTION /* A library's plain export. */
} ush_stage;

typedef enum ush_resource_kind {
    USH_RESOURCE_UNKNOWN,
    USH_RESOURCE_UNIFORM_BUFFER,
    USH_RESOURCE_STORAGE_BUFFER,
    USH_RESOURCE_UNIFORM_TEXEL_BUFFER,
    USH_RESOURCE_STORAGE_TEXEL_BUFFER,
    USH_RESOURCE_SAMPLED_IMAGE,
    USH_RESOURCE_STORAGE_IMAGE,
    USH_RESOURCE_SAMPLER,
    USH_RESOURCE_ACCELERATION_STRUCTURE,
    USH_RESOURCE_COMBINED_IMAGE_SAMPLER,
    USH_RESOURCE_INPUT_ATTACHMENT,
    USH_RESOURCE_TEXTURE_BUFFER,
    USH_RESOURCE_FEEDBACK_IMAGE,
    USH_RESOURCE_TENSOR,
    USH_RESOURCE_ATOMIC_COUNTER
} ush_resource_kind;

/* The spellings that `--json` uses, such as "spirv", "any_hit" and "storage_image"; else "unknown". */
USH_API const char *ush_format_name(ush_format format);
USH_API const char *ush_stage_name(ush_stage stage);
USH_API const char *ush_resource_kind_name(ush_resource_kind kind);

/* ---- Types ---- */

typedef enum ush_scalar_kind {
    USH_SCALAR_NONE,
    USH_SCALAR_BOOL,
    USH_SCALAR_INT,
    USH_SCALAR_UINT,
    USH_SCALAR_FLOAT, /* IEEE 754. */
    USH_SCALAR_SNORM,
    USH_SCALAR_UNORM,
    USH_SCALAR_BFLOAT,
    USH_SCALAR_FLOAT_E4M3,
    USH_SCALAR_FLOAT_E5M2,
    USH_SCALAR_OTHER_FLOAT
} ush_scalar_kind;

typedef enum ush_type_kind {
    USH_TYPE_OPAQUE, /* It has no layout: an image, a sampler, an event. */
    USH_TYPE_SCALAR,
    USH_TYPE_VECTOR,
    USH_TYPE_MATRIX,
    USH_TYPE_ARRAY,
    USH_TYPE_STRUCT,
    USH_TYPE_POINTER
} ush_type_kind;

typedef enum ush_major_order { USH_MAJOR_NONE, USH_MAJOR_ROW, USH_MAJOR_COLUMN } ush_major_order;

typedef struct ush_type ush_type;

typedef struct ush_member {
    const char *name;
    const ush_type *type;
    uint32_t offset;                /* From the start of its struct. */
    uint32_t bit_offset, bit_width; /* Within the word at `offset`; zeros unless it is a bit field. */
    /* The initial bytes that fxc records for a buffer's top-level member: as many as its type's size. */
    const uint8_t *default_value;
    /* Direct3D 9: a top-level member's first register, and how many the compiler kept for it; otherwise
     * zeros. */
    uint32_t register_index, register_count;
} ush_member;

/* A type with its layout. Uses with the same layout share one record, so compare and key by `index`. Only
 * pointers make cycles, and without them no type is deeper than the nesting limit. */
struct ush_type {
    ush_type_kind kind;
    uint32_t index;   /* In the reflection's `types`. */
    const char *name; /* A struct's own name, or what an opaque type is. */
    uint64_t size;    /* By the format's own rule; 0 for a runtime array, and if it has no layout. */

    /* Scalars, vectors and matrices. A vector is one row. A matrix is as the binary states it. */
    ush_scalar_kind scalar;
    uint32_t width;         /* The bits that a component takes up. */
    uint32_t minimum_width; /* 16 for a `min16float` that takes up 32; otherwise 0. */
    uint32_t rows, columns;
    ush_major_order major;
    uint32_t matrix_stride;

    /* An array's element, which is an array again for each further dimension; or what a pointer points to,
     * which is NULL for an untyped one. */
    const ush_type *element;
    uint32_t length; /* 0 for a runtime array. */
    uint32_t array_stride;
    bool is_specialized; /* The length depends on a specialization constant. */

    uint32_t member_count;
    const ush_member *const *members; /* In declaration order. */
};

/* Writes a type as people name it, such as "float4x3", "Light[8]" or "Node*", and returns the length of
 * the whole name, as snprintf does. Of a struct's own name, it takes the first 1,024 bytes. */
USH_API size_t ush_type_spelling(const ush_type *type, char *buffer, size_t size);

/* ---- Inputs and outputs ---- */

typedef enum ush_interpolation {
    USH_INTERPOLATION_NONE, /* It is not interpolated, or the file does not say. */
    USH_INTERPOLATION_SMOOTH,
    USH_INTERPOLATION_NO_PERSPECTIVE,
    USH_INTERPOLATION_FLAT,
    USH_INTERPOLATION_PER_VERTEX
} ush_interpolation;

typedef enum ush_variable_flag {
    USH_VARIABLE_CENTROID = 1 << 0,
    USH_VARIABLE_SAMPLE = 1 << 1,
    USH_VARIABLE_PATCH = 1 << 2,
    USH_VARIABLE_PER_PRIMITIVE = 1 << 3,
    USH_VARIABLE_INVARIANT = 1 << 4,
    /* The type's outermost array is over a patch's or primitive's vertices, or a mesh's elements. */
    USH_VARIABLE_ARRAYED = 1 << 5,
    USH_VARIABLE_UNUSED = 1 << 6,      /* The entry point's code never touches it. */
    USH_VARIABLE_PASSTHROUGH = 1 << 7, /* A geometry shader's input that is also its output. */
    USH_VARIABLE_PER_VIEW = 1 << 8,    /* It is an array over views, inside any array over vertices. */
    USH_VARIABLE_INITIALIZED = 1 << 9  /* An output that has a value before the code runs. */
} ush_variable_flag;

/* What a vertex buffer must feed to one location, as a VkVertexInputAttributeDescription needs it. */
typedef struct ush_vertex_attribute {
    uint32_t location;
    uint32_t format; /* A VkFormat. It covers every input that is packed into the location. */
    const char *format_name;
} ush_vertex_attribute;

typedef struct ush_variable ush_variable;

typedef struct ush_interface {
    uint32_t count;
    const ush_variable *const *variables;
} ush_interface;

/* An input or output: a variable in SPIR-V, a signature row in Direct3D. */
struct ush_variable {
    const char *name;
    const ush_type *type; /* NULL for a Direct3D row that states none. */
    uint32_t flags;       /* ush_variable_flag */
    ush_interpolation interpolation;
    uint32_t stream;
    const char *semantic; /* In SPIR-V too, where the compiler kept it. */
    uint32_t semantic_index;
    /* The format of a vertex input's first location: a VkFormat in SPIR-V, a DXGI_FORMAT in
     * Direct3D. The name lacks the prefix, as in "R32G32_SFLOAT". */
    uint32_t vertex_format;
    const char *vertex_format_name;

    /* SPIR-V */
    uint32_t location, location_count, component;
    uint32_t blend_index;  /* Of a fragment output, for dual-source blending. */
    const char *builtin;   /* Such as "FragCoord". */
    ush_interface members; /* A block's, each with its own location or built-in. */

    /* Direct3D */
    const char *system_value; /* In its usual spelling, such as "SV_Position". */
    uint32_t register_index;
    uint32_t mask;      /* The register's components; x is bit 0. */
    uint32_t used_mask; /* Those that the code reads or writes. */

    /* For a program that patches SPIR-V. A word offset is that of the decoration's value, from the module's
     * start. */
    uint32_t id, location_word;
    uint32_t builtin_value; /* The number of the BuiltIn. */
    /* A SPIR-V vertex input's attributes. Where inputs share a location only one of them lists it, so the
     * lists together are the pipeline's. */
    uint32_t attribute_count;
    const ush_vertex_attribute *const *attributes;
};

/* ---- Resources ---- */

typedef enum ush_dimension {
    USH_DIMENSION_NONE,
    USH_DIMENSION_1D,
    USH_DIMENSION_2D,
    USH_DIMENSION_3D,
    USH_DIMENSION_CUBE,
    USH_DIMENSION_RECTANGLE,
    USH_DIMENSION_BUFFER,
    USH_DIMENSION_SUBPASS,
    USH_DIMENSION_TILE
} ush_dimension;

typedef enum ush_resource_flag {
    USH_RESOURCE_ARRAYED = 1 << 0, /* The image has layers. */
    USH_RESOURCE_MULTISAMPLED = 1 << 1,
    USH_RESOURCE_DEPTH = 1 << 2,      /* Declared as a depth image, or sampled with a comparison. */
    USH_RESOURCE_COMPARISON = 1 << 3, /* A sampler that is declared or used for comparisons. */
    USH_RESOURCE_READ_ONLY = 1 << 4,  /* By its declaration. */
    USH_RESOURCE_WRITE_ONLY = 1 << 5,
    USH_RESOURCE_STRUCTURED = 1 << 6,
    USH_RESOURCE_BYTE_ADDRESS = 1 << 7,
    USH_RESOURCE_APPEND = 1 << 8,
    USH_RESOURCE_CONSUME = 1 << 9,
    USH_RESOURCE_HAS_COUNTER = 1 << 10,
    USH_RESOURCE_IS_COUNTER = 1 << 11, /* In SPIR-V a counter is a buffer of its own. */
    USH_RESOURCE_RASTERIZER_ORDERED = 1 << 12,
    USH_RESOURCE_COHERENT = 1 << 13,
    USH_RESOURCE_REORDER_COHERENT = 1 << 14,
    USH_RESOURCE_VOLATILE = 1 << 15,
    USH_RESOURCE_SPECIALIZED = 1 << 16, /* Its count depends on a specialization constant. */
    /* Images of VK_QCOM_image_processing, which have descriptor types of their own. */
    USH_RESOURCE_WEIGHT_IMAGE = 1 << 17,
    USH_RESOURCE_BLOCK_MATCH_IMAGE = 1 << 18
} ush_resource_flag;

/* From the strictest to the loosest. */
typedef enum ush_layout_rule {
    USH_LAYOUT_NONE, /* Not a SPIR-V block. */
    USH_LAYOUT_STD140,
    USH_LAYOUT_STD430,
    USH_LAYOUT_RELAXED,
    USH_LAYOUT_SCALAR,
    USH_LAYOUT_INVALID /* Its members overlap, or are not aligned even to their scalars. */
} ush_layout_rule;

typedef enum ush_access_flag {
    USH_ACCESS_READ = 1 << 0,
    USH_ACCESS_WRITE = 1 << 1,
    USH_ACCESS_ATOMIC = 1 << 2, /* Alone: it sets neither of those two. */
    USH_ACCESS_QUERY = 1 << 3   /* Only its size or the like is asked for. */
} ush_access_flag;

/* How an image is read. */
typedef enum ush_image_access_flag {
    USH_IMAGE_SAMPLED = 1 << 0, /* Through a sampler, which a gather also is. */
    USH_IMAGE_FETCHED = 1 << 1  /* By texel coordinates, with no sampler. */
} ush_image_access_flag;

/* What one entry point does with a resource or push-constant block that its code reaches. */
typedef struct ush_use {
    uint32_t entry_point;
    uint32_t access;          /* ush_access_flag */
    const bool *members_used; /* One for each member of the block; NULL if it has none. */
    uint32_t image_access;    /* ush_image_access_flag */
} ush_use;

typedef struct ush_member_use ush_member_use;

/* Whether the code reaches any of a value, and which of its members. All the elements of an array count as
 * one. */
struct ush_member_use {
    bool is_used;
    /* One for each member of the struct, or of the array's structs. NULL if `is_used` holds for all of them
     * alike. */
    const ush_member_use *const *members;
};

typedef struct ush_byte_range {
    uint32_t offset;
    uint32_t size; /* USH_NONE if a computed index may reach to the buffer's end. */
} ush_byte_range;

/* The bytes of a buffer, or of push constants. */
typedef struct ush_block {
    const ush_type *type; /* A struct; or a Direct3D structured buffer's element, of any type. */
    uint64_t size;        /* 0 for a structured buffer, which has a stride instead. */
    uint32_t stride;
    ush_layout_rule layout;     /* The strictest that it keeps. */
    bool needs_scalar_layout;   /* Vulkan takes it only with scalarBlockLayout. */
    bool needs_standard_layout; /* A uniform buffer that needs at least uniformBufferStandardLayout. */
    const bool *members_used;   /* By any entry point; one for each member of a struct `type`. */
    /* The same at every depth. Both are NULL where use is not known, and this one in any file with no code.
     */
    const ush_member_use *member_use;
    /* For a constant buffer whose members are not known: the bytes that the code reads, in order. */
    uint32_t read_range_count;
    const ush_byte_range *const *read_ranges;
} ush_block;

typedef struct ush_resource {
    const char *name;
    ush_resource_kind kind;
    char register_class;    /* 'b', 't', 'u' or 's'; 'c', 'i', 'b' or 's' in Direct3D 9; 0 in SPIR-V. */
    uint32_t set;           /* The descriptor set or register space. */
    uint32_t binding;       /* The binding or first register. */
    uint32_t count;         /* Of descriptors; 0 when unbounded. */
    uint32_t flags;         /* ush_resource_flag */
    const char *user_type;  /* The HLSL type, where SPIR-V keeps it. */
    const ush_block *block; /* NULL unless it is a buffer with a known size or layout. */
    uint32_t counter;       /* The resource that is its counter, in SPIR-V. */

    /* Images and texel buffers */
    ush_dimension dimension;
    const ush_type *sampled_type;
    const char *image_format; /* As SPIR-V spells it, such as "Rgba8". */
    uint32_t sample_count;
    uint32_t input_attachment_index;
    const char *feedback; /* "min_mip" or "mip_region_used". */

    uint32_t use_count;
    const ush_use *const *uses; /* In the order of the entry points. */

    uint32_t count_constant;     /* The id of the specialization constant that is exactly the count. */
    uint32_t image_format_value; /* SPIR-V's number for `image_format`. */
    uint32_t tensor_rank;        /* A tensor's element type is its `sampled_type`. */
    /* For a program that patches SPIR-V, as in ush_variable. */
    uint32_t id, set_word, binding_word;
} ush_resource;

typedef struct ush_push_constants {
    const char *name;
    uint32_t offset; /* Of its first byte. The block's size counts from byte 0. */
    const ush_block *block;
    uint32_t use_count;
    const ush_use *const *uses;
    uint32_t id; /* The SPIR-V variable. */
} ush_push_constants;

/* A block that the host writes into a ray tracing pipeline's shader binding table. It takes no descriptor. */
typedef ush_push_constants ush_shader_record;

/* ---- Descriptor heaps ---- */

typedef enum ush_heap { USH_HEAP_RESOURCE, USH_HEAP_SAMPLER } ush_heap;

/* One way in which the code takes a descriptor from a heap by index. Accesses that agree in all of this are
 * one. */
typedef struct ush_heap_access {
    ush_heap heap;
    /* What the descriptor is taken for, and which entry points use it. It has no set, binding or count, and
     * is not among the reflection's `resources`. */
    const ush_resource *resource;
    uint32_t
        descriptor_stride; /* SPIR-V: the bytes from one descriptor to the next, if the module fixes that. */
    bool is_non_uniform;   /* The index is marked as differing between invocations. */

    /* Where the index comes from. All are USH_NONE or NULL if the code computes it in any other way. */
    uint32_t index_constant;
    /* Or it is loaded from one of these: an index into the reflection's list of the same name... */
    uint32_t index_resource, index_push_constants, index_heap_access;
    uint32_t index_offset;    /* ...at this byte, with any computed array index taken as 0... */
    const char *index_member; /* ...which is this member, such as "materials[].albedo", if it has a name. */
} ush_heap_access;

/* ---- Specialization constants ---- */

/* A scalar, in the field that its type's scalar kind calls for: bools are 0 or 1 in `unsigned_integer`. */
typedef union ush_scalar {
    int64_t integer;
    uint64_t unsigned_integer;
    double real;
} ush_scalar;

typedef struct ush_specialization_constant {
    uint32_t id;
    const char *name;
    const ush_type *type;
    ush_scalar default_value;
    ush_scalar value; /* The one that this reflection was made with. */
} ush_specialization_constant;

/* A value to use in place of a default. It is converted to the constant's type; one that does not fit is
 * USH_ERROR_ARGUMENT. An id that the shader lacks is passed over with a warning. Callers make arrays of
 * these, so this struct never grows. */
typedef struct ush_specialization {
    uint32_t id;
    ush_scalar_kind kind; /* USH_SCALAR_BOOL, _INT, _UINT or _FLOAT. */
    ush_scalar value;
} ush_specialization;

/* ---- Entry points ----
 *
 * A choice that only passes through to a pipeline description is a string, spelt as `--json` has it. */

typedef struct ush_tessellation {
    const char *domain;       /* "isolines", "triangles" or "quads". */
    const char *partitioning; /* "integer", "pow2", "fractional_odd" or "fractional_even". */
    const char *winding;      /* "cw" or "ccw". */
    bool makes_points;
    uint32_t input_control_points, output_control_points;
    float max_factor; /* 0 if it is not stated. */
} ush_tessellation;

typedef struct ush_geometry {
    /* "points", "lines", "lines_adjacency", "triangles", "triangles_adjacency" or "patches". */
    const char *input_primitive;
    const char *output_primitive; /* "points", "line_strip" or "triangle_strip". */
    uint32_t input_control_points, max_vertices, invocations, stream_mask;
} ush_geometry;

typedef struct ush_mesh {
    const char *output_primitive; /* "points", "lines" or "triangles". */
    uint32_t max_vertices, max_primitives;
} ush_mesh;

typedef enum ush_node_record_flag {
    USH_NODE_RECORD_READ_WRITE = 1 << 0,
    USH_NODE_RECORD_EMPTY = 1 << 1,
    USH_NODE_RECORD_ARRAY = 1 << 2, /* An output to an array of nodes. */
    USH_NODE_RECORD_SPARSE = 1 << 3,
    USH_NODE_RECORD_TRACKS_SHARING = 1 << 4,
    USH_NODE_RECORD_COHERENT = 1 << 5
} ush_node_record_flag;

/* A work-graph node's input or output. */
typedef struct ush_node_record {
    const char *node_name; /* Where an output goes. */
    uint32_t node_index;
    uint32_t flags; /* ush_node_record_flag */
    uint32_t size, alignment;
    uint32_t max_records;
    uint32_t max_records_shared_with; /* Another output. */
    uint32_t array_size;              /* 0 when unbounded. */
    uint32_t dispatch_grid_offset, dispatch_grid_components, dispatch_grid_width;
    const ush_type *type;
} ush_node_record;

typedef struct ush_node {
    const char *name;
    uint32_t index;
    const char *launch; /* "broadcasting", "coalescing" or "thread". */
    bool is_program_entry;
    uint32_t dispatch_grid[3], max_dispatch_grid[3]; /* Zeros if it has none. */
    uint32_t max_recursion_depth, local_root_table_index;
    const char *shares_input_with;
    uint32_t shares_input_with_index;
    uint32_t input_count, output_count;
    const ush_node_record *const *inputs, *const *outputs;
} ush_node;

/* An OpenCL kernel's argument. */
typedef struct ush_argument {
    const char *name;
    const ush_type *type;
    const char *address_space; /* A pointer's: "global", "constant", "local", "private" or "generic". */
    const char *access;        /* An image's or pipe's: "read_only", "write_only" or "read_write". */
    bool is_by_value;          /* A pointer that stands for a copy of what it points to. */
} ush_argument;

typedef enum ush_payload_kind {
    USH_PAYLOAD_RAY,
    USH_PAYLOAD_HIT_ATTRIBUTES,
    USH_PAYLOAD_CALLABLE_DATA,
    USH_PAYLOAD_TASK /* What a task shader hands to its mesh shaders. */
} ush_payload_kind;

/* Data that one shader passes to another when it traces a ray, reports a hit, calls or dispatches. */
typedef struct ush_payload {
    ush_payload_kind kind;
    bool is_outgoing; /* This entry point passes it on. Otherwise it receives it. */
    const char *name;
    uint32_t location; /* In SPIR-V, where it has one. */
    const ush_type *type;
    bool is_unused;             /* SPIR-V: the entry point declares it, and its code never touches it. */
    bool has_access_qualifiers; /* DXIL: a ray payload of a library that has payload access qualifiers. */
} ush_payload;

/* An image and the sampler that it is sampled with, as indexes into the resources. */
typedef struct ush_sampling {
    uint32_t image, sampler;
} ush_sampling;

typedef enum ush_entry_flag {
    USH_ENTRY_EARLY_DEPTH = 1 << 0,
    USH_ENTRY_WRITES_DEPTH = 1 << 1,
    USH_ENTRY_DEPTH_GREATER_EQUAL = 1 << 2,
    USH_ENTRY_DEPTH_LESS_EQUAL = 1 << 3,
    USH_ENTRY_PER_SAMPLE = 1 << 4,
    USH_ENTRY_USES_RESOURCE_HEAP = 1 << 5,
    USH_ENTRY_USES_SAMPLER_HEAP = 1 << 6,
    USH_ENTRY_SPECIALIZED_WORKGROUP = 1 << 7, /* Its size depends on a specialization constant. */
    USH_ENTRY_DISCARDS = 1 << 8,              /* Its code can discard a fragment, or demote it to a helper. */
    USH_ENTRY_TRANSFORM_FEEDBACK = 1 << 9,    /* It has SPIR-V's Xfb mode. */
    USH_ENTRY_NV_MESH_SHADING = 1 << 10       /* Its model is TaskNV or MeshNV, not TaskEXT or MeshEXT. */
} ush_entry_flag;

typedef struct ush_entry_point {
    const char *name;
    const char *mangled_name; /* A library function's symbol, where that differs. */
    ush_stage stage;
    uint32_t flags;             /* ush_entry_flag */
    uint32_t workgroup_size[3]; /* Zeros if there is none. */
    ush_interface inputs, outputs;
    ush_interface patch_constants, primitive_outputs; /* Direct3D only: SPIR-V flags its variables. */

    uint32_t min_wave_size, max_wave_size, preferred_wave_size;
    uint32_t shared_memory_size; /* In bytes, of the variables that its code reaches. */
    uint32_t payload_size;       /* A ray's, a callable's parameter, or what a task hands to its meshes. */
    uint32_t attribute_size;
    const ush_tessellation *tessellation;
    const ush_geometry *geometry;
    const ush_mesh *mesh;
    const ush_node *node;
    uint32_t argument_count;
    const ush_argument *const *arguments;
    uint32_t sampling_count;
    const ush_sampling *const *samplings;
    uint32_t payload_count;
    const ush_payload *const *payloads;
    uint32_t
        workgroup_constants[3]; /* For each axis, the id of the specialization constant that is its size. */
} ush_entry_point;

/* ---- The whole ---- */

typedef struct ush_names {
    uint32_t count;
    const char *const *names;
} ush_names;

/* What the file cannot tell. An empty list or a clear flag then means "not known", and not "none". */
typedef enum ush_unknown_flag {
    /* It has no code, or USH_REFLECT_SKIP_USES passed over it. So there are no uses, samplings, heap
     * accesses, outgoing payloads or read ranges, and no flag that only the code shows. Which members and
     * components are used is known only where the compiler recorded it. The types of mesh payloads and node
     * records are missing, and so are a library's plain exports, unless the file has RDAT. */
    USH_UNKNOWN_USES = 1 << 0,
    /* It holds no root signature or subobjects of its own, though the shader that it describes may; or one
       that it holds is damaged. */
    USH_UNKNOWN_ROOT_SIGNATURE = 1 << 1
} ush_unknown_flag;

/* These two are in root_signature.h and parts.h. */
struct ush_root_signature;
struct ush_subobject;

typedef struct ush_reflection {
    ush_format format;
    uint32_t version_major, version_minor; /* Of SPIR-V, or the shader model. */
    ush_names capabilities, extensions;    /* SPIR-V */
    uint64_t feature_flags;                /* Direct3D's D3D_SHADER_REQUIRES_ bits... */
    ush_names features;                    /* ...and their names, such as "wave_ops". */
    uint32_t entry_point_count;
    const ush_entry_point *const *entry_points;
    uint32_t resource_count;
    const ush_resource *const *resources;
    uint32_t push_constants_count;
    const ush_push_constants *const *push_constants;
    uint32_t specialization_constant_count;
    const ush_specialization_constant *const *specialization_constants;
    uint32_t type_count;
    const ush_type *const *types;
    /* Vulkan takes the module only with scalarBlockLayout: for a block, a shader record or what a pointer
     * points to. */
    bool needs_scalar_layout;

    const uint32_t *capability_values; /* The number of each of the `capabilities`. */
    uint32_t unknown;                  /* ush_unknown_flag */
    uint32_t heap_access_count;
    const ush_heap_access *const *heap_accesses;
    uint32_t shader_record_count;
    const ush_shader_record *const *shader_records;
    const struct ush_root_signature *root_signature; /* The one that the shader embeds. */
    uint32_t subobject_count;
    const struct ush_subobject *const *subobjects; /* A library's. */
    size_t shader_size; /* In bytes. The limits of a call that takes this reflection grow with it. */
} ush_reflection;

typedef enum ush_reflect_flag {
    /* For load time, where a program needs bindings and layouts but not what the code does with them. DXIL's
     * code is then not read, and the result has USH_UNKNOWN_USES. The other formats give their whole result.
     */
    USH_REFLECT_SKIP_USES = 1 << 0
} ush_reflect_flag;

typedef struct ush_reflect_options {
    size_t size;
    const ush_specialization *specializations;
    uint32_t specialization_count;
    uint64_t flags; /* ush_reflect_flag */
} ush_reflect_options;

/* As `--json` spells them, such as "uint", "column", "cube" and "std430"; NULL for a _NONE. The flag calls
 * take one bit, and give NULL for one that has no name. */
USH_API const char *ush_scalar_kind_name(ush_scalar_kind kind);
USH_API const char *ush_type_kind_name(ush_type_kind kind);
USH_API const char *ush_major_order_name(ush_major_order order);
USH_API const char *ush_interpolation_name(ush_interpolation interpolation);
USH_API const char *ush_dimension_name(ush_dimension dimension);
USH_API const char *ush_layout_rule_name(ush_layout_rule rule);
USH_API const char *ush_variable_flag_name(uint32_t flag);
USH_API const char *ush_resource_flag_name(uint32_t flag);
USH_API const char *ush_access_flag_name(uint32_t flag);
USH_API const char *ush_node_record_flag_name(uint32_t flag);
USH_API const char *ush_entry_flag_name(uint32_t flag);
USH_API const char *ush_image_access_flag_name(uint32_t flag);
USH_API const char *ush_unknown_flag_name(uint32_t flag);
USH_API const char *ush_heap_name(ush_heap heap);
USH_API const char *ush_payload_kind_name(ush_payload_kind kind);

/* Frees the reflection and all that it points to. */
USH_API void ush_reflection_free(const ush_reflection *reflection);

#ifdef __cplusplus
}
#endif
#endif
