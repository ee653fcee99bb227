/* What src/api calls to write Shader Model 4 and 5. Each result lies in the job's scratch memory. */
#ifndef USH_DXBC_EDIT_H
#define USH_DXBC_EDIT_H

#include "base/text/source.h"
#include "container/writer.h"
#include "model/rebind.h"

/* Whether the text starts with a profile such as `ps_5_0`, after nothing but comments. */
bool ushi_dxbc_listing_recognize(const source_text *source);
/* `original` is the container whose program the listing replaces. */
bool ushi_dxbc_assemble(job *work, const source_text *listing, view original, view *written);
bool ushi_dxbc_rebind(job *work, view bytes, const rebind_plan *plan, view *written);
/* Strips these parts, and the shaders that a library or an effect holds inside them. */
bool ushi_dxbc_strip_debug_data(job *work, part_list *parts);

#endif
