/* Finds what occupies each location and component of a Vulkan stage's inputs or outputs. */
#ifndef USH_PIPELINE_CHECK_LOCATIONS_H
#define USH_PIPELINE_CHECK_LOCATIONS_H

#include "base/budget.h"
#include "pipeline/check/check.h"

enum { COMPONENT_COUNT = 4 };

/* The components that a scalar or vector takes in one location. */
typedef struct location_piece {
    varying *owner;
    const ush_type *type; /* A scalar, vector or matrix, unless the interface holds what it must not. */
    uint32_t location, first_component, end_component;
} location_piece;

/* Set `check` and zero the rest, and then call ushi_map_locations. */
typedef struct location_map {
    checker *check;
    work_budget budget;
    VECTOR(location_piece) pieces; /* In the order of the varyings. */
    key_map numbers;               /* From a component's key to the first piece that takes it. */
    /* The budget ran out at this location, and what lies from there on is not known. Or USH_NONE. */
    uint32_t first_unmapped;
    key_map shape_numbers; /* From a type's address to its place in `shapes`. */
    VECTOR(uint64_t) shapes;
} location_map;

/* Each varying's first location is mapped, whatever the budget. Built-ins are left out. */
bool ushi_map_locations(location_map *map, const varyings *list);

/* Patch variables have locations of their own, and so have the outputs for a second blend source. */
typedef enum location_space { SPACE_USUAL, SPACE_PATCH, SPACE_SECOND_SOURCE } location_space;

location_space ushi_location_space(const varying *placed);
/* The first piece that takes this component, or NULL. */
const location_piece *ushi_piece_at(const location_map *map, location_space space, uint32_t location,
                                    uint32_t component);

uint32_t ushi_first_component(const varying *placed);
/* The location after its last. */
uint64_t ushi_end_location(const varying *placed);
/* Whether the scalar kinds and widths match. */
bool ushi_same_components(const ush_type *a, const ush_type *b);
/* Whether the types are equivalent, whatever their names. */
bool ushi_same_shape(location_map *map, const varying *a, const varying *b);

#endif
