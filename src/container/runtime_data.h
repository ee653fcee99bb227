/* RDAT: tables that describe a library's functions, resources and subobjects. */
#ifndef USH_CONTAINER_RUNTIME_DATA_H
#define USH_CONTAINER_RUNTIME_DATA_H

#include "container/directory.h"

typedef enum runtime_section {
    RDAT_STRINGS = 1,
    RDAT_INDEXES = 2,
    RDAT_RESOURCES = 3,
    RDAT_FUNCTIONS = 4,
    RDAT_BYTES = 5,
    RDAT_SUBOBJECTS = 6,
    RDAT_SECTION_COUNT
} runtime_section;

typedef struct runtime_data {
    job *job;
    view sections[RDAT_SECTION_COUNT];
} runtime_data;

typedef enum subobject_kind {
    SUBOBJECT_STATE_OBJECT_CONFIG = 0,
    SUBOBJECT_GLOBAL_ROOT_SIGNATURE = 1,
    SUBOBJECT_LOCAL_ROOT_SIGNATURE = 2,
    SUBOBJECT_ASSOCIATION = 8,
    SUBOBJECT_SHADER_CONFIG = 9,
    SUBOBJECT_PIPELINE_CONFIG = 10,
    SUBOBJECT_HIT_GROUP = 11,
    SUBOBJECT_PIPELINE_CONFIG_1 = 12
} subobject_kind;

typedef struct subobject {
    uint32_t kind; /* subobject_kind */
    const char *name;
    /* Flags; a root signature's size; payload and attribute sizes; depth and flags; a hit group's type. */
    uint32_t numbers[2];
    /* A root signature's source; the subobject that is associated; any-hit, closest-hit and intersection. */
    const char *strings[3];
    uint32_t export_count;
    const char **exports;
} subobject;

bool ushi_runtime_data_open(job *work, view part, runtime_data *data);
uint32_t ushi_runtime_record_count(const runtime_data *data, runtime_section section);
bool ushi_runtime_subobject(const runtime_data *data, uint32_t index, subobject *result);

#endif
