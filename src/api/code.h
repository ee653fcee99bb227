/* What the verbs that build on the record of instructions share. */
#ifndef USH_API_CODE_H
#define USH_API_CODE_H

#include "api/shader.h"
#include "code/builder.h"

/* From code.c. `flags` are ush_code_flag. Finish the builder even if this fails. */
bool ushi_shader_code(job *work, const ush_shader *shader, uint32_t flags, bool wants_lines,
                      code_builder *builder);
/* From list.c. It takes a text that has just been opened, and flushes it. */
bool ushi_shader_list(const ush_shader *shader, uint32_t flags, text *out);

#endif
