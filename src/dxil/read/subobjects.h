/* dx.subobjects: a library's subobjects as metadata, to and from the records that RDAT holds. */
#ifndef USH_DXIL_READ_SUBOBJECTS_H
#define USH_DXIL_READ_SUBOBJECTS_H

#include "dxil/read/nodes.h"
#include "unshade/parts.h"

/* Sets the subobjects of `data`, with all that they point to in `memory`. Their root signatures stay bytes.
 */
bool ushi_dxil_keep_subobjects(const llvm_module *module, arena *memory, ush_runtime_data *data);

static inline bool ushi_dxil_read_subobjects(const llvm_module *module, ush_runtime_data *data) {
    return ushi_dxil_keep_subobjects(module, &module->memory->job->scratch, data);
}

/* A root signature's HLSL, which only the metadata keeps; "" for any other subobject. */
const char *ushi_dxil_subobject_source(tuple node);
bool ushi_dxil_write_subobjects(llvm_module *module, const ush_runtime_data *data);

/* The bytes in a root signature's node, here or in dx.rootSignature, in scratch memory. No `data` on failure.
 */
view ushi_dxil_root_signature_bytes(tuple node);

#endif
