/* Direct3D's rules that reflection needs for every shader model. */
#ifndef USH_CONTAINER_DIRECT3D_H
#define USH_CONTAINER_DIRECT3D_H

#include "container/directory.h"
#include "reflect/builder.h"

enum { CONSTANT_ROW_SIZE = 16 };

typedef enum packing {
    PACKING_ROWS,  /* A constant or texture buffer: each array element and matrix vector starts a row. */
    PACKING_TIGHT, /* A structured buffer. */
    PACKING_COUNT
} packing;

/* With Direct3D's sizes, which end at the last component. These give NULL for NULL. */
const ush_type *ushi_direct3d_array(reflection_builder *builder, const ush_type *element, uint32_t length,
                                    packing rule);
const ush_type *ushi_direct3d_matrix(reflection_builder *builder, const ush_type *scalar, uint32_t rows,
                                     uint32_t columns, ush_major_order major, packing rule);

/* Gives a vertex input the DXGI_FORMAT that feeds its type, if there is one. */
void ushi_direct3d_vertex_format(ush_variable *input);
/* `mode` is a D3D_INTERPOLATION_MODE. */
void ushi_direct3d_interpolation(ush_variable *variable, uint32_t mode);
/* From SFI0, if the container has it, and from the entry points, which must be there already. */
bool ushi_direct3d_features(reflection_builder *builder, const container *box);

#endif
