/* Lists the entry points that reflection shows, which include a library's exported functions. */
#ifndef USH_DXIL_READ_ENTRIES_H
#define USH_DXIL_READ_ENTRIES_H

#include "dxil/read/metadata.h"

typedef VECTOR(dxil_entry) dxil_entry_list;

/* A function with no stage has the kind SHADER_LIBRARY, and empty tuples. Names are unmangled. */
bool ushi_dxil_list_entries(job *work, const dxil_metadata *metadata, dxil_entry_list *entries);
/* `name` itself if it is not mangled; otherwise in scratch memory. */
const char *ushi_dxil_unmangled(job *work, const char *name);

#endif
