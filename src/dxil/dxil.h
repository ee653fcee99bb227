/* What the front door asks of DXIL. `bytes` is a whole container. */
#ifndef USH_DXIL_DXIL_H
#define USH_DXIL_DXIL_H

#include "base/text.h"
#include "reflect/builder.h"

/* The caller flushes `out`. */
bool ushi_dxil_list(job *work, view bytes, uint32_t flags, text *out);
bool ushi_dxil_reflect(job *work, view bytes, reflection_builder *builder);
/* These two add what the programs hold to what the container's own calls give. */
bool ushi_dxil_describe(job *work, view bytes, info_builder *builder);
bool ushi_dxil_verify(job *work, view bytes);

#endif
