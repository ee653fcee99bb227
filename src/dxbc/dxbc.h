/* What src/api calls to read Shader Model 4 and 5. `bytes` is always a whole container. */
#ifndef USH_DXBC_DXBC_H
#define USH_DXBC_DXBC_H

#include "base/text/graph.h"
#include "base/text/source.h"
#include "code/builder.h"
#include "code/diff/format.h"
#include "container/writer.h"
#include "model/builder.h"
#include "model/rebind.h"
#include "model/sources.h"

/* The caller flushes `out`. */
bool ushi_dxbc_list(job *work, view bytes, uint32_t flags, text *out);
/* Fails or warns as the listing would, for a container with a program. */
bool ushi_dxbc_check_listing(job *work, const container *box);
comparable_lister ushi_dxbc_list_comparably;
bool ushi_dxbc_graph(job *work, view bytes, graph *out);
bool ushi_dxbc_code(job *work, view bytes, code_builder *builder);
bool ushi_dxbc_reflect(job *work, view bytes, reflection_builder *builder);
bool ushi_dxbc_describe(job *work, view bytes, info_builder *builder);
bool ushi_dxbc_verify(job *work, view bytes);
/* Checks that the container's RDEF describes its code. With `is_same_code`, it need only be readable. */
bool ushi_dxbc_check_joined(job *work, view bytes, bool is_same_code);
/* Checks that a PDB from fxc describes the container's code. If not, either `work` fails or `fault` says why.
 */
bool ushi_dxbc_match_pdb(job *work, const container *box, view pdb, ush_error *fault);
/* The size of the program that such a PDB describes, or 0. */
uint32_t ushi_dxbc_pdb_code_size(job *work, view pdb);
bool ushi_dxbc_sdbg_sources(sources_builder *builder, view bytes);

/* Whether the text starts with a profile such as `ps_5_0`, after nothing but comments. */
bool ushi_dxbc_listing_recognize(const source_text *source);
/* `original` is the container whose program the listing replaces. Its `data` is NULL if there is none. */
bool ushi_dxbc_assemble(job *work, const source_text *listing, view original, view *written);
bool ushi_dxbc_rebind(job *work, view bytes, const rebind_plan *plan, view *written);
/* Strips these parts, and the shaders that a library or an effect holds inside them. */
bool ushi_dxbc_strip_debug_data(job *work, part_list *parts);

#endif
