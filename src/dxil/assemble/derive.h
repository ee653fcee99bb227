/* Derives the parts that restate a module, byte for byte as DXC's assembler writes them. */
#ifndef USH_DXIL_ASSEMBLE_DERIVE_H
#define USH_DXIL_ASSEMBLE_DERIVE_H

#include "container/writer.h"
#include "dxil/read/features.h"

#define VERSION_OF(major, minor) ((uint32_t)(major) << 8 | (minor))
#define LATEST_VALIDATOR VERSION_OF(1, 9)
#define NO_VALIDATOR VERSION_OF(255, 255)

/* Appends SFI0, and then ISG1, OSG1, PSG1 and PSV0, or a library's RDAT. The bytes are in scratch memory. */
bool ushi_dxil_derive_parts(job *work, const dxil_metadata *metadata, part_list *parts);

/* Returns dx.valver as a VERSION_OF. As in DXC's assembler, a module without one gets LATEST_VALIDATOR, and
 * 0.0 becomes NO_VALIDATOR, which compares as later than any. */
uint32_t ushi_dxil_validator_version(const llvm_module *module);

#endif
