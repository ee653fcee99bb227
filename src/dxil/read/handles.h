/* How a call that creates a handle names its resource: by class and id in createHandle, and from Shader
 * Model 6.6 by a constant binding in createHandleFromBinding. */
#ifndef USH_DXIL_READ_HANDLES_H
#define USH_DXIL_READ_HANDLES_H

#include "base/table.h"
#include "dxil/read/metadata.h"

/* The members of %dx.types.ResBind. */
enum { BIND_LOWER, BIND_UPPER, BIND_SPACE, BIND_CLASS, BIND_FIELD_COUNT };

/* The two words that annotateHandle takes (DxilResourceProperties in DXC's header of that name):
 *
 *   basic    bits 0-7: resource_shape    bits 8-11: alignment         bits 12-16: the flags below
 *   detail   bits 0-7: component type    bits 8-15: component count   (or a stride, size or feedback kind)
 */
enum {
    HANDLE_IS_UAV = 1 << 12,
    HANDLE_IS_RASTERIZER_ORDERED = 1 << 13,
    HANDLE_IS_GLOBALLY_COHERENT = 1 << 14,
    HANDLE_COMPARES_OR_COUNTS = 1 << 15, /* A comparison sampler, or a buffer with a counter. */
    HANDLE_IS_REORDER_COHERENT = 1 << 16
};

/* Each map gives an index into the metadata's resources. Of ranges that start at one register, `by_slot` has
 * the longest. */
typedef struct resource_index {
    key_map by_id, by_slot[CLASS_COUNT];
} resource_index;

bool ushi_dxil_index_resources(job *work, const dxil_metadata *metadata, resource_index *index);

/* False unless `value` is a constant with those four integers. */
bool ushi_dxil_read_binding(const llvm_module *module, uint32_t value, uint64_t fields[BIND_FIELD_COUNT]);

/* USH_NONE if no declared range starts where the binding does. */
static inline uint32_t find_binding(const key_map by_slot[CLASS_COUNT],
                                    const uint64_t fields[BIND_FIELD_COUNT]) {
    return fields[BIND_CLASS] < CLASS_COUNT
               ? ushi_key_map_get(&by_slot[fields[BIND_CLASS]],
                                  resource_key(fields[BIND_SPACE], fields[BIND_LOWER]))
               : USH_NONE;
}

#endif
