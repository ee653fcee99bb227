/* RDAT: tables that describe a library's functions, resources and subobjects. */
#ifndef USH_CONTAINER_RUNTIME_DATA_H
#define USH_CONTAINER_RUNTIME_DATA_H

#include "container/record.h"

bool ushi_runtime_data_read(job *work, arena *memory, view part, ush_runtime_data *data);

/* Reads the subobjects alone, and leaves their root signatures as bytes, which is all that a listing shows.
 */
bool ushi_runtime_data_read_subobjects(job *work, arena *memory, view part, ush_runtime_data *data);

#endif
