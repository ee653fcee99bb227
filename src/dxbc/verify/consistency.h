/* Whether a program's code agrees with its own declarations, and closes its blocks. This is far from all
 * that Direct3D validates. */
#ifndef USH_DXBC_VERIFY_CONSISTENCY_H
#define USH_DXBC_VERIFY_CONSISTENCY_H

#include "dxbc/read/decode.h"

/* Refuses each fault as INCONSISTENT, but for one that `original`, which may be NULL, has in an instruction
 * with the same words. A fault is reported at its instruction's offset, or at its entry in `places` if that
 * is not NULL. A walk that damage cuts short is the caller's to report. */
bool ushi_dxbc_check_consistency(job *work, ush_dxbc_walker program, const ush_dxbc_walker *original,
                                 const uint32_t *places);

#endif
