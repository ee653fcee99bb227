/* How a SPIR-V module starts. A build without SPIR-V has this too, so that it can say what it refuses. */
#ifndef USH_SPIRV_MAGIC_H
#define USH_SPIRV_MAGIC_H

#include "base/bytes.h"

/* The SPIR-V Specification, section 3.1, "Magic Number". */
enum { SPIRV_MAGIC = 0x07230203 };

/* The magic number may be in either byte order. */
static inline bool is_spirv(view bytes) {
    return view_u32(bytes, 0) == SPIRV_MAGIC || swap32(view_u32(bytes, 0)) == SPIRV_MAGIC;
}

#endif
