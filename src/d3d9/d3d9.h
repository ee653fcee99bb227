/* What src/api calls for Direct3D 9. `bytes` starts at the version token, and may go on after the end token.
 */
#ifndef USH_D3D9_D3D9_H
#define USH_D3D9_D3D9_H

#include "base/text/graph.h"
#include "base/text/source.h"
#include "code/builder.h"
#include "code/diff/format.h"
#include "model/builder.h"
#include "model/rebind.h"
#include "model/sources.h"

/* The caller flushes `out`. */
bool ushi_d3d9_list(job *work, view bytes, uint32_t flags, text *out);
comparable_lister ushi_d3d9_list_comparably;
bool ushi_d3d9_graph(job *work, view bytes, graph *out);
bool ushi_d3d9_code(job *work, view bytes, code_builder *builder);
bool ushi_d3d9_reflect(job *work, view bytes, reflection_builder *builder);
bool ushi_d3d9_describe(job *work, view bytes, info_builder *builder);
bool ushi_d3d9_sources(job *work, view bytes, sources_builder *builder);
bool ushi_d3d9_verify(job *work, view bytes);

/* Whether the text starts with a profile such as `ps_3_0`, and no program of a later model follows. */
bool ushi_d3d9_listing_recognize(const source_text *source);
/* `original` has no data if there is none. */
bool ushi_d3d9_assemble(job *work, const source_text *listing, view original, view *written);
bool ushi_d3d9_strip(job *work, view bytes, uint32_t flags, view *written);
bool ushi_d3d9_rebind(job *work, view bytes, const ush_rebind_options *options, view *written);

/* ---- For the programs that DXBC carries ---- */

/* Whether the bytes have a version token, and instructions up to an end token. */
bool ushi_d3d9_is_whole(view bytes);
/* Moves `*at` over blanks and comments. Says whether the profile of a Direct3D 9 program is there. */
bool ushi_d3d9_find_program(const char **at);
/* Assembles the program at `*at`, and moves that to the next profile or the end of the text. */
bool ushi_d3d9_assemble_next(job *work, const source_text *listing, const char **at, view original,
                             view *written);

#endif
