/* IFCE: class types, their instances, and the interface slots that they fit. */
#ifndef USH_CONTAINER_PARTS_CLASS_LINKAGE_H
#define USH_CONTAINER_PARTS_CLASS_LINKAGE_H

#include "container/parts/record.h"

bool ushi_class_linkage_read(job *work, arena *memory, view part, ush_class_linkage *linkage);

#endif
