/* The signature parts: ISGN, OSGN and PCSG; OSG5, which adds streams; ISG1, OSG1 and PSG1. */
#ifndef USH_CONTAINER_SIGNATURE_H
#define USH_CONTAINER_SIGNATURE_H

#include "container/directory.h"

typedef struct signature_row {
    const char *semantic;
    uint32_t semantic_index, stream;
    uint32_t system_value, component_type, minimum_precision; /* As Direct3D numbers them. */
    uint32_t register_index;                                  /* USH_NONE if it has none. */
    uint8_t mask;
    uint8_t access_mask; /* An input's components that are always read; an output's that are never written. */
} signature_row;

typedef struct signature_part {
    view bytes;
    uint32_t row_count, first_row, row_size;
} signature_part;

/* Checks every row, so that reading one cannot fail. */
bool ushi_signature_open(job *work, view part, signature_part *signature);
signature_row ushi_signature_row(const signature_part *signature, uint32_t index);

#endif
