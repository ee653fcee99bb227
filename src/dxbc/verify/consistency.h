/* Checks that a program's code agrees with its declarations, and closes its blocks. Direct3D validates far
 * more than this. */
#ifndef USH_DXBC_VERIFY_CONSISTENCY_H
#define USH_DXBC_VERIFY_CONSISTENCY_H

#include "dxbc/read/decode.h"

/* Refuses each fault as INCONSISTENT, unless `original` (which may be NULL) has the same fault in an
 * identical instruction. A fault is reported at its instruction's entry in `offsets`, or if that is NULL at
 * its offset in the container. The caller must report a program that does not decode. */
bool ushi_dxbc_check_consistency(job *work, ush_dxbc_walker program, const ush_dxbc_walker *original,
                                 const uint32_t *offsets);

#endif
