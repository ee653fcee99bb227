/* What the files that assemble, strip and rebind DXIL share. */
#ifndef USH_DXIL_ASSEMBLE_ASSEMBLE_H
#define USH_DXIL_ASSEMBLE_ASSEMBLE_H

#include "base/text/source.h"
#include "dxil/edit/store.h"
#include "llvm/ir/edit.h"

/* Where a resource's node has these, in every class. */
enum { RESOURCE_NAME_AT = 2, RESOURCE_SPACE_AT = 3, RESOURCE_REGISTER_AT = 4 };

/* After a change to the entry point's resources: dx.resources must be the same list. */
static inline bool share_resources(llvm_module *module) {
    tuple entry = tuple_child(named_tuple(module, "dx.entryPoints"), 0);
    return !named_tuple(module, "dx.resources").count || !tuple_operand(entry, 3) ||
           ushi_llvm_set_named_metadata(module, "dx.resources", &entry.operands[3], 1);
}

/* ---- assemble_calls.c and assemble_warnings.c ---- */

/* Refuses a call that cannot run, unless the container `like`, which may be empty, has the same fault. */
bool ushi_dxil_check_calls(job *work, const dxil_metadata *metadata, view like);
/* Of what the listing's comments show, and its module lacks. */
void ushi_dxil_warn_of_losses(job *work, const source_text *listing, const dxil_metadata *metadata);

/* ---- like.c: what comes from the container that the listing was made from ---- */

/* Whether the bitcode lists as the original does, comments aside. False on failure too. */
bool ushi_dxil_is_unedited(job *work, const container *original, view bitcode);
/* Makes dx.subobjects from the original's RDAT, unless the module has its own. */
bool ushi_dxil_carry_subobjects(job *work, const container *original, llvm_module *module);
/* Compilers write the same facts in different ways. So of the derived `parts`, each that the edit has not
 * affected is replaced by the original's. */
bool ushi_dxil_keep_unaffected_parts(job *work, const container *original, part_list *parts);
/* A debug build is listed with names that its DXIL part may lack. Then the new one lacks them too. */
bool ushi_dxil_strip_like(job *work, const container *original, part_list *parts);
/* Adds the original's parts that do not follow from a module, unless `parts` has its own. */
bool ushi_dxil_carry_parts(job *work, const container *original, part_list *parts);

/* ---- like_reflection.c and like_marks.c ---- */

/* Gives `module` the names and annotations of the original's that still fit it. */
bool ushi_dxil_carry_reflection(job *work, const container *original, llvm_module *module,
                                const dxil_metadata *metadata);
/* Sets STAT to `module`, with the members marked as used that the code among `parts` reads. */
bool ushi_dxil_store_marked(job *work, llvm_module *module, const dxil_metadata *metadata, part_list *parts);

/* ---- strip.c ---- */

/* Says whether there was any. */
bool ushi_dxil_strip_debug_info(llvm_module *module);

#endif
