/* The SPIR-V functions that the public API in src/api dispatches to. */
#ifndef USH_SPIRV_SPIRV_H
#define USH_SPIRV_SPIRV_H

#include "base/text/graph.h"
#include "base/text/source.h"
#include "code/builder.h"
#include "code/diff/format.h"
#include "model/builder.h"
#include "model/rebind.h"
#include "model/sources.h"

/* Checks the header. */
bool ushi_spirv_open(job *work, view bytes);
/* The caller flushes `out`. */
bool ushi_spirv_list(job *work, view bytes, uint32_t flags, text *out);
comparable_lister ushi_spirv_list_comparably;
bool ushi_spirv_graph(job *work, view bytes, graph *out);
bool ushi_spirv_code(job *work, view bytes, code_builder *builder);
bool ushi_spirv_reflect(job *work, view bytes, reflection_builder *builder);
bool ushi_spirv_describe(job *work, view bytes, info_builder *builder);
bool ushi_spirv_verify(job *work, view bytes);
bool ushi_spirv_sources(job *work, view bytes, sources_builder *builder);

/* Each of these allocates `binary` in the job's scratch arena. */
bool ushi_spirv_assemble(job *work, const source_text *source, const ush_assemble_options *options,
                         view *binary);
bool ushi_spirv_strip(job *work, view bytes, uint32_t flags, view *binary);
bool ushi_spirv_strip_all_but_names(job *work, view bytes, view *binary);
bool ushi_spirv_rebind(job *work, view bytes, const ush_rebind_options *options, view *binary);
/* This one also gives the reflection with those values, which the caller frees. NULL on failure. */
const ush_reflection *ushi_spirv_bake_constants(job *work, view bytes, const ush_reflect_options *values,
                                                view *binary);

#endif
