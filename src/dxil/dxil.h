/* The DXIL side of each public verb, which src/api calls. `bytes` is a whole container. */
#ifndef USH_DXIL_DXIL_H
#define USH_DXIL_DXIL_H

#include "base/text/graph.h"
#include "base/text/source.h"
#include "code/builder.h"
#include "code/diff/format.h"
#include "container/writer.h"
#include "model/builder.h"
#include "model/rebind.h"
#include "model/sources.h"

/* The caller flushes `out`. */
bool ushi_dxil_list(job *work, view bytes, uint32_t flags, text *out);
comparable_lister ushi_dxil_list_comparably;
bool ushi_dxil_graph(job *work, view bytes, graph *out);
bool ushi_dxil_code(job *work, view bytes, code_builder *builder);
bool ushi_dxil_reflect(job *work, view bytes, reflection_builder *builder);
bool ushi_dxil_sources(job *work, const container *box, sources_builder *builder);
/* These two cover the programs. The caller describes and verifies the container itself. */
bool ushi_dxil_describe(job *work, view bytes, info_builder *builder);
bool ushi_dxil_verify(job *work, view bytes);
/* Checks that the container's STAT describes its code. `is_same_code` says that a hash has shown so already.
 */
bool ushi_dxil_check_joined(job *work, view bytes, bool is_same_code);

/* These leave their results in scratch memory. With no `listing`, the module comes from `bitcode`. `like` is
 * the original container that the listing was made from, and may be empty. */
bool ushi_dxil_assemble(job *work, const source_text *listing, view bitcode, view like, view *written);
/* Rewrites those of the container's `parts` that hold something to strip. `flags` are ush_strip_flag. */
bool ushi_dxil_strip(job *work, view bytes, uint32_t flags, part_list *parts);
bool ushi_dxil_rebind(job *work, view bytes, const rebind_plan *plan, view *written);

#endif
