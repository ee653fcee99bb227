/* What SPIR-V's inputs and outputs occupy: runs of locations, however long, and components in each. */
#ifndef USH_PIPELINE_CHECK_LOCATIONS_H
#define USH_PIPELINE_CHECK_LOCATIONS_H

#include "pipeline/check/check.h"

/* One component of each location that an output takes. */
typedef struct lane {
    uint64_t start; /* The rate and the component, above the first location. */
    port *output;
} lane;

/* Start with the link and zeros. */
typedef struct location_map {
    stage_link *link;
    VECTOR(lane) lanes;
    key_map shape_numbers; /* From a type's address to its place in `shapes`. */
    VECTOR(uint64_t) shapes;
    uint64_t further_pieces; /* The outputs that inputs have taken after their first. */
} location_map;

enum { RATE_FLAGS = USH_VARIABLE_PATCH | USH_VARIABLE_PER_PRIMITIVE };

bool ushi_map_outputs(location_map *map);
/* An output with the rate (of RATE_FLAGS) that shares a component of the input's first location, or NULL. */
port *ushi_find_output(const location_map *map, const port *input, uint32_t rate);
/* Whether outputs give each component of the input its type. Those that overlap it become settled. */
bool ushi_gather_components(location_map *map, const port *input);

uint32_t ushi_first_component(const port *placed);
/* The scalar kinds and widths of what is inside any arrays. */
bool ushi_same_components(const port *a, const port *b);
/* Types are equivalent whatever their names. */
bool ushi_same_shape(location_map *map, const port *a, const port *b);

#endif
