/* Direct3D's rules that reflection needs for every shader model. */
#ifndef USH_CONTAINER_DIRECT3D_H
#define USH_CONTAINER_DIRECT3D_H

#include "container/directory.h"
#include "model/builder.h"

enum { CONSTANT_ROW_SIZE = 16 };

typedef enum packing {
    PACKING_ROWS,  /* A constant or texture buffer: each array element and matrix vector starts a row. */
    PACKING_TIGHT, /* A structured buffer. */
    PACKING_COUNT
} packing;

/* These make types with Direct3D's sizes, which end at the last component, without padding. A NULL element
 * gives NULL. */
const ush_type *ushi_direct3d_array(reflection_builder *builder, const ush_type *element, uint32_t length,
                                    packing rule);
const ush_type *ushi_direct3d_matrix(reflection_builder *builder, const ush_type *scalar, uint32_t rows,
                                     uint32_t columns, ush_major_order major, packing rule);

/* ResourceKind in DXC's DxilConstants.h. */
typedef enum resource_shape {
    SHAPE_INVALID,
    SHAPE_1D,
    SHAPE_2D,
    SHAPE_2D_MULTISAMPLED,
    SHAPE_3D,
    SHAPE_CUBE,
    SHAPE_1D_ARRAY,
    SHAPE_2D_ARRAY,
    SHAPE_2D_MULTISAMPLED_ARRAY,
    SHAPE_CUBE_ARRAY,
    SHAPE_TYPED_BUFFER,
    SHAPE_RAW_BUFFER,
    SHAPE_STRUCTURED_BUFFER,
    SHAPE_CBUFFER,
    SHAPE_SAMPLER,
    SHAPE_TBUFFER,
    SHAPE_ACCELERATION_STRUCTURE,
    SHAPE_FEEDBACK_2D,
    SHAPE_FEEDBACK_2D_ARRAY
} resource_shape;

/* Sets the kind, dimension and flags that a shape implies. */
void ushi_direct3d_shape(ush_resource *resource, char register_class, uint32_t shape);
/* Adds a resource of that shape. NULL on failure. */
ush_resource *ushi_direct3d_resource(reflection_builder *builder, const char *name, char register_class,
                                     uint32_t shape);

/* System values as DXIL and PSV0 number them: SemanticKind in DXC's DxilConstants.h. */
enum {
    SEMANTIC_KIND_ARBITRARY,
    SEMANTIC_KIND_VERTEX_ID,
    SEMANTIC_KIND_INSTANCE_ID,
    SEMANTIC_KIND_POSITION,
    SEMANTIC_KIND_TARGET_INDEX,
    SEMANTIC_KIND_VIEWPORT_INDEX,
    SEMANTIC_KIND_CLIP_DISTANCE,
    SEMANTIC_KIND_CULL_DISTANCE,
    SEMANTIC_KIND_PRIMITIVE_ID = 10,
    SEMANTIC_KIND_SAMPLE_INDEX = 12,
    SEMANTIC_KIND_IS_FRONT_FACE,
    SEMANTIC_KIND_COVERAGE,
    SEMANTIC_KIND_TARGET = 16,
    SEMANTIC_KIND_DEPTH,
    SEMANTIC_KIND_DEPTH_LESS_EQUAL,
    SEMANTIC_KIND_DEPTH_GREATER_EQUAL,
    SEMANTIC_KIND_STENCIL_REF,
    SEMANTIC_KIND_TESS_FACTOR = 25,
    SEMANTIC_KIND_INSIDE_TESS_FACTOR,
    SEMANTIC_KIND_BARYCENTRICS = 28,
    SEMANTIC_KIND_SHADING_RATE,
    SEMANTIC_KIND_CULL_PRIMITIVE
};

/* Such as "SV_Position"; NULL for an ordinary semantic. */
const char *ushi_system_value_name(uint32_t system_value);

/* Adds what follows from a row's type, used mask and interpolation, to the row and to its entry point. */
void ushi_direct3d_finish_row(ush_entry_point *entry, const ush_interface *owner, uint32_t system_value,
                              uint32_t stream, ush_variable *row);

/* Direct3D's numbers for a stage's choices. */
typedef struct tessellation_numbers {
    uint32_t domain, partitioning, output, input_control_points, output_control_points;
    float max_factor;
} tessellation_numbers;

typedef struct geometry_numbers {
    uint32_t input, topology, max_vertices, invocations, stream_mask;
} geometry_numbers;

const ush_tessellation *ushi_direct3d_tessellation(arena *memory, const tessellation_numbers *numbers);
const ush_geometry *ushi_direct3d_geometry(arena *memory, const geometry_numbers *numbers);

/* `mode` is a D3D_INTERPOLATION_MODE. */
void ushi_direct3d_interpolation(ush_variable *variable, uint32_t mode);
/* Sets the reflection's features from SFI0 and from the entry points, which must have been added already.
 * `otherwise` stands in for SFI0, which a PDB's container and a bare program lack. */
bool ushi_direct3d_features(reflection_builder *builder, const container *box, uint64_t otherwise);

#endif
