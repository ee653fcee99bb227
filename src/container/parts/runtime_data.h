/* RDAT: tables that describe a library's functions, resources and subobjects. */
#ifndef USH_CONTAINER_PARTS_RUNTIME_DATA_H
#define USH_CONTAINER_PARTS_RUNTIME_DATA_H

#include "container/parts/record.h"

bool ushi_runtime_data_read(job *work, arena *memory, view part, ush_runtime_data *data);
/* The same, but root signatures stay bytes, so that a damaged one does no harm. */
bool ushi_runtime_data_read_functions(job *work, arena *memory, view part, ush_runtime_data *data);

/* Reads the subobjects alone, and leaves their root signatures as bytes, which is all that a listing shows.
 */
bool ushi_runtime_data_read_subobjects(job *work, arena *memory, view part, ush_runtime_data *data);

typedef struct runtime_contents {
    ush_runtime_data data;   /* Its resources are one array. A list with NULL items is absent, not empty. */
    ush_names imports;       /* All the functions' dependencies, in the module's order. */
    bool has_long_functions; /* With wave sizes, flags, and a node or a state. */
} runtime_contents;

/* Writes the part in scratch memory. */
bool ushi_runtime_data_write(job *work, const runtime_contents *contents, view *part);

#endif
