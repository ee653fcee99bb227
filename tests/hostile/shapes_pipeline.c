#include "hostile/shapes.h"

const shape pipeline_shapes[] = {
    {0},
};
