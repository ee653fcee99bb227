/* Stores a module as one of a container's parts. All bytes are in scratch memory. */
#ifndef USH_DXIL_EDIT_STORE_H
#define USH_DXIL_EDIT_STORE_H

#include "container/program.h"
#include "container/writer.h"
#include "dxil/read/metadata.h"

/* Sets the part `name` to a program's header and the bitcode. */
bool ushi_dxil_store_bitcode(job *work, const dxil_metadata *metadata, view bitcode, const char *name,
                             part_list *parts);
/* Writes the module as bitcode, and stores that. `flags` are write_flag. */
bool ushi_dxil_store_module(job *work, const dxil_metadata *metadata, uint32_t flags, const char *name,
                            part_list *parts);

/* The contents of HASH: of ILDB's bitcode if `with_source` and there is one, and otherwise of DXIL's. */
bool ushi_dxil_hash(job *work, const part_list *parts, bool with_source, view *hash);

/* Refuses a program part that has data after its bitcode, since a new part would lack it. */
bool ushi_dxil_may_replace_program(job *work, view part);

#endif
