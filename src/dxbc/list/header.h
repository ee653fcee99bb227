/* The comments that fxc 10.1 prints around a program, from the container's other parts. */
#ifndef USH_DXBC_LIST_HEADER_H
#define USH_DXBC_LIST_HEADER_H

#include "base/text/text.h"
#include "dxbc/read/decode.h"

/* All that comes before the version line. The walk has only begun. */
bool ushi_dxbc_print_header(text *out, const container *box, const ush_dxbc_walker *walker);
/* All that comes after the last instruction. */
bool ushi_dxbc_print_trailer(text *out, const container *box);

#endif
