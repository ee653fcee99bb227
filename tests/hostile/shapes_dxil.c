#include "hostile/shapes.h"

const shape dxil_shapes[] = {
    {0},
};
