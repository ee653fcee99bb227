/* The Direct3D 9 programs that a shader for feature level 9 carries beside its own. */
#ifndef USH_DXBC_LEVEL9_H
#define USH_DXBC_LEVEL9_H

#include "base/text.h"

/* All that fxc prints for one Aon9, XNAS or XNAP part of a container, from its first table's title to the
 * line with its slot count. */
bool ushi_dxbc_print_level9(text *out, view part);

/* A Direct3D 9 program, from its version token to its end token. */
bool ushi_level9_print_code(text *out, view code);

#endif
