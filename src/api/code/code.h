/* What the verbs that build on the record of instructions share. */
#ifndef USH_API_CODE_CODE_H
#define USH_API_CODE_CODE_H

#include "api/open/shader.h"
#include "code/commenter.h"

/* What the instructions are read for. */
typedef enum code_purpose { FOR_RECORD, FOR_LISTING, FOR_REFERENCES_IN_LISTING } code_purpose;

/* From code.c. `flags` are ush_code_flag. Finish the builder even if this fails. */
bool ushi_shader_code(job *work, const ush_shader *shader, uint32_t flags, code_purpose purpose,
                      code_builder *builder);
/* From list.c. It takes a text that has just been opened, and flushes it. */
bool ushi_shader_list(const ush_shader *shader, uint32_t flags, text *out);

/* ---- From comments.c ---- */

typedef struct commented_code {
    code_builder builder;
    commenter lines; /* Its hook adds the comments. */
    source_lines sources;
} commented_code;

/* End the comments even if this fails. Unless it `gives_code`, it reads only what the options show. */
bool ushi_begin_comments(commented_code *self, job *work, const ush_shader *shader,
                         const ush_code_options *options, bool gives_code);
/* Gives the instructions, for the caller to free; NULL if the job has failed. */
const ush_code *ushi_end_comments(commented_code *self);

#endif
