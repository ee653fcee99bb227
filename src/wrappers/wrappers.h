/* Each kind of wrapper has two calls. The first looks at little, and allocates nothing. The second fills in
 * `wrapper`, whose kind is set and whose version is USH_NONE, and gives what is inside, which may be another
 * wrapper. That is a part of `input`, with its origin, or decoded bytes in `memory`, with an origin of zero. */
/* For an array in source code, the first call sees only the first HEAD_SIZE bytes (arrays.h). */
#ifndef USH_WRAPPERS_WRAPPERS_H
#define USH_WRAPPERS_WRAPPERS_H

#include "base/job.h"
#include "unshade/wrappers.h"

bool ushi_bgfx_recognize(view input);
bool ushi_bgfx_unwrap(job *work, arena *memory, view input, ush_wrapper *wrapper, view *inside);

bool ushi_smolv_recognize(view input);
bool ushi_smolv_unwrap(job *work, arena *memory, view input, ush_wrapper *wrapper, view *inside);

bool ushi_pdb_recognize(view input);
bool ushi_pdb_unwrap(job *work, arena *memory, view input, ush_wrapper *wrapper, view *inside);

/* A DXIL program or bitcode. It sets which of the two kinds, and builds a container around it. */
bool ushi_bare_dxil_recognize(view input);
bool ushi_bare_dxil_unwrap(job *work, arena *memory, view input, ush_wrapper *wrapper, view *inside);

#endif
