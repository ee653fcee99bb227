/* What differs when a program has declarations and no code, as in a reflection file or a slim PDB. */
#ifndef USH_DXIL_REFLECT_NO_CODE_H
#define USH_DXIL_REFLECT_NO_CODE_H

#include "dxil/read/programs.h"
#include "model/builder.h"

/* With no bodies, a library's plain exports look like its imports. This adds those that RDAT names. */
bool ushi_dxil_add_recorded_exports(job *work, const container *box, const dxil_metadata *metadata,
                                    dxil_entry_list *entries);
/* Takes back the numbers of each entry point that only its code could have given. */
void ushi_dxil_forget_code_facts(reflection_builder *builder, const dxil_metadata *metadata);

#endif
