/* What the files that assemble, strip and rebind DXIL share. */
#ifndef USH_DXIL_ASSEMBLE_ASSEMBLE_H
#define USH_DXIL_ASSEMBLE_ASSEMBLE_H

#include "base/text/source.h"
#include "dxil/edit/store.h"
#include "llvm/ir/edit.h"

/* Operand positions in a resource's metadata node, which are the same in every class. */
enum { RESOURCE_NAME_AT = 2, RESOURCE_SPACE_AT = 3, RESOURCE_REGISTER_AT = 4 };

/* Points dx.resources at the entry point's resource list again, after that list was changed. */
static inline bool sync_dx_resources(llvm_module *module) {
    tuple entry = tuple_child(named_tuple(module, "dx.entryPoints"), 0);
    return !named_tuple(module, "dx.resources").count || !tuple_operand(entry, 3) ||
           ushi_llvm_set_named_metadata(module, "dx.resources", &entry.operands[3], 1);
}

/* ---- calls.c and warnings.c ---- */

/* Refuses a call that cannot run, unless the original container `like` has the same fault. `like` may be
 * empty. */
bool ushi_dxil_check_calls(job *work, const dxil_metadata *metadata, view like);
/* Warns of what only the listing's comments hold, since assembling drops comments. */
void ushi_dxil_warn_of_losses(job *work, const source_text *listing, const dxil_metadata *metadata);

/* ---- original.c ---- */

/* Whether the bitcode gives the same listing as the original, apart from comments. Also false on failure. */
bool ushi_dxil_is_unedited(job *work, const container *original, view bitcode);
/* Makes dx.subobjects from the original's RDAT, unless the module has its own. */
bool ushi_dxil_carry_subobjects(job *work, const container *original, llvm_module *module);
/* Restores the original bytes of each derived part that the edit did not affect, because compilers lay out
 * the same facts in different ways. */
bool ushi_dxil_keep_unaffected_parts(job *work, const container *original, part_list *parts);
/* A debug build's listing comes from ILDB, and has names. This strips them from the new DXIL part if the
 * original's DXIL part had none. */
bool ushi_dxil_strip_as_original(job *work, const container *original, part_list *parts);
/* Adds the original's parts that cannot be derived from a module, unless `parts` has its own. */
bool ushi_dxil_carry_parts(job *work, const container *original, part_list *parts);

/* ---- original_reflection.c and used_members.c ---- */

/* Copies the original's resource names and type annotations into `module`, where they still apply. */
bool ushi_dxil_carry_reflection(job *work, const container *original, llvm_module *module,
                                const dxil_metadata *metadata);
/* Stores `module` as STAT, after marking the constant buffer members that the code in `parts` reads. */
bool ushi_dxil_store_with_used_marks(job *work, llvm_module *module, const dxil_metadata *metadata,
                                     part_list *parts);

/* ---- ../edit/strip.c ---- */

/* Returns whether the module had any debug info. */
bool ushi_dxil_strip_debug_info(llvm_module *module);

#endif
