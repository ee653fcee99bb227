/* Counts instructions by operation and by class. */
#ifndef USH_CODE_COUNTS_H
#define USH_CODE_COUNTS_H

#include "code/builder.h"

/* NULL on failure. */
const ush_instruction_counts *ushi_count_code(job *work, const ush_code *code);

#endif
