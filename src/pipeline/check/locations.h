/* Finds which outputs occupy each location and component. A run of locations is one entry, however long. */
#ifndef USH_PIPELINE_CHECK_LOCATIONS_H
#define USH_PIPELINE_CHECK_LOCATIONS_H

#include "base/budget.h"
#include "pipeline/check/check.h"

/* One component of each location that an output takes. */
typedef struct lane {
    uint64_t start; /* The rate and the component, above the first location. */
    varying *output;
} lane;

/* Set `link` and zero the rest, and then call ushi_map_outputs. */
typedef struct location_map {
    stage_link *link;
    VECTOR(lane) lanes;
    key_map shape_numbers; /* From a type's address to its place in `shapes`. */
    VECTOR(uint64_t) shapes;
    work_budget budget; /* Counts the outputs that inputs span beyond their first. */
} location_map;

enum { RATE_FLAGS = USH_VARIABLE_PATCH | USH_VARIABLE_PER_PRIMITIVE };

bool ushi_map_outputs(location_map *map);
/* Finds an output with this rate (see RATE_FLAGS) that overlaps the input's first location, or NULL. */
varying *ushi_find_output(const location_map *map, const varying *input, uint32_t rate);
/* Whether outputs give each component of the input its type. Those that overlap it become handled. */
bool ushi_gather_components(location_map *map, const varying *input);

uint32_t ushi_first_component(const varying *placed);
/* Whether the scalar kinds and widths match, whatever arrays are around them. */
bool ushi_same_components(const varying *a, const varying *b);
/* Whether the types are equivalent, whatever their names. */
bool ushi_same_shape(location_map *map, const varying *a, const varying *b);

#endif
