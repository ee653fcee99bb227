/* ush_list_code. */
#include "api/code/code.h"
#include "code/tokens.h"

static void list_with_comments(job *work, const ush_shader *shader, const ush_code_options *options,
                               commented_code *comments, ush_writer writer) {
    text out;
    token_collector tokens;
    if (!(options->flags & USH_CODE_TOKENS)) {
        if (!ushi_text_open(&out, work, writer, options->list_flags))
            return;
        out.hook = &comments->lines.hook;
        ushi_shader_list(shader, options->list_flags, &out);
    } else if (ushi_tokens_open(&tokens, work, writer)) {
        tokens.marked.hook = &comments->lines.hook;
        ushi_shader_list(shader, options->list_flags, &tokens.marked);
        ushi_tokens_close(&tokens, &comments->builder);
    }
}

ush_status ush_list_code(ush_context *context, const ush_shader *shader, const ush_code_options *options,
                         ush_writer writer, const ush_code **code, ush_error *error) {
    job work;
    commented_code comments;
    ush_code_options chosen;
    COPY_OPTIONS(ush_code_options, &chosen, options, find_source_user);
    ushi_job_begin(&work, context, error);
    if (ushi_begin_comments(&comments, &work, shader, &chosen, code))
        list_with_comments(&work, shader, &chosen, &comments, writer);
    const ush_code *result = ushi_end_comments(&comments);
    if (code)
        *code = result;
    else
        ush_code_free(result);
    return ushi_job_end(&work);
}
