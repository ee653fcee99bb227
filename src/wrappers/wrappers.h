/* The formats that shaders arrive in. Each has two functions:
 *
 * - `recognize` allocates nothing, and may be given only the first HEAD_SIZE bytes of an array.
 * - `unwrap` fills in `wrapper`, whose kind is already set and whose version is USH_NONE. It gives the
 * contents, which may be another wrapper: either a part of `input` with its origin, or decoded bytes in
 * `memory` with none. */
#ifndef USH_WRAPPERS_WRAPPERS_H
#define USH_WRAPPERS_WRAPPERS_H

#include "base/job.h"
#include "unshade/wrappers.h"

bool ushi_bgfx_recognize(view input);
COLD bool ushi_bgfx_unwrap(job *work, arena *memory, view input, ush_wrapper *wrapper, view *inside);

bool ushi_smolv_recognize(view input);
bool ushi_smolv_unwrap(job *work, arena *memory, view input, ush_wrapper *wrapper, view *inside);

/* ushi_msf_recognize, in container/pdb/msf.h, recognizes a PDB. */
COLD bool ushi_pdb_unwrap(job *work, arena *memory, view input, ush_wrapper *wrapper, view *inside);

/* A DXIL program or bitcode. It sets which of the two kinds, and builds a container around it. */
bool ushi_bare_dxil_recognize(view input);
bool ushi_bare_dxil_unwrap(job *work, arena *memory, view input, ush_wrapper *wrapper, view *inside);

/* What `dxc -Fre` writes. It builds a container around the parts. */
bool ushi_reflection_file_recognize(view input);
COLD bool ushi_reflection_file_unwrap(job *work, arena *memory, view input, ush_wrapper *wrapper,
                                      view *inside);

#endif
