/* What src/api calls to read Shader Model 4 and 5. `bytes` is always a whole container. */
#ifndef USH_DXBC_DXBC_H
#define USH_DXBC_DXBC_H

#include "base/text/graph.h"
#include "base/text/highlight.h"
#include "model/builder.h"

/* The caller flushes `out`. */
bool ushi_dxbc_list(job *work, view bytes, uint32_t flags, text *out);
line_painter ushi_dxbc_paint_line;
bool ushi_dxbc_graph(job *work, view bytes, graph *out);
bool ushi_dxbc_reflect(job *work, view bytes, reflection_builder *builder);
bool ushi_dxbc_describe(job *work, view bytes, info_builder *builder);
bool ushi_dxbc_verify(job *work, view bytes);

#endif
