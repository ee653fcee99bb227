#include "hostile/shapes.h"

const shape container_shapes[] = {
    {0},
};
