#include "hostile/shapes.h"

const shape spirv_shapes[] = {
    {0},
};
