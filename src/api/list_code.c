/* ush_list_code. */
#include "api/code.h"
#include "code/commenter.h"
#include "code/tokens.h"

/* A listing is still of use without the embedded files. */
static const ush_sources *read_embedded_files(job *work, const ush_shader *shader,
                                              const ush_code_options *options) {
    const ush_sources *sources;
    ush_error failure;
    if (ush_read_sources(work->context, shader, options->sources, &sources, &failure) == USH_ERROR_MEMORY)
        ushi_adopt_error(work, &failure);
    else if (!sources)
        ushi_warn(work, failure.offset, "the embedded source cannot be read: %s", failure.message);
    return sources;
}

static void list_through_hook(const ush_shader *shader, const ush_code_options *options,
                              code_builder *builder, line_hook *hook, ush_writer writer) {
    text out;
    token_collector tokens;
    if (!(options->flags & USH_CODE_TOKENS)) {
        if (!ushi_text_open(&out, builder->job, writer, options->list_flags))
            return;
        out.hook = hook;
        ushi_shader_list(shader, options->list_flags, &out);
    } else if (ushi_tokens_open(&tokens, builder->job, writer)) {
        tokens.marked.hook = hook;
        ushi_shader_list(shader, options->list_flags, &tokens.marked);
        ushi_tokens_close(&tokens, builder);
    }
}

static void list_with_comments(job *work, const ush_shader *shader, const ush_code_options *options,
                               code_builder *builder, ush_writer writer) {
    commenter comments;
    source_lines sources = {.job = work, .options = options};
    if (!ushi_commenter_open(&comments, builder))
        return;
    comments.shows_references = options->flags & USH_CODE_SHOW_REFERENCES;
    /* spirv-dis has offsets of its own. */
    comments.shows_places = options->list_flags & USH_LIST_OFFSETS && is_container(shader);
    if (options->flags & USH_CODE_SHOW_SOURCE && builder->result->has_source) {
        sources.embedded = read_embedded_files(work, shader, options);
        comments.sources = &sources;
    } else if (options->flags & USH_CODE_SHOW_SOURCE) {
        ushi_report_missing_lines(work, shader->format, false);
    }
    if (!work->status)
        list_through_hook(shader, options, builder, &comments.hook, writer);
    ush_sources_free(sources.embedded);
}

ush_status ush_list_code(ush_context *context, const ush_shader *shader, const ush_code_options *options,
                         ush_writer writer, const ush_code **code, ush_error *error) {
    job work;
    code_builder builder;
    ush_code_options chosen;
    COPY_OPTIONS(ush_code_options, &chosen, options, find_source_user);
    /* What is shown is read, and what nobody will see is not. */
    uint32_t flags = code ? chosen.flags : USH_CODE_NO_SOURCE | USH_CODE_NO_REFERENCES;
    flags &= ~(chosen.flags & USH_CODE_SHOW_SOURCE ? USH_CODE_NO_SOURCE : 0U);
    flags &= ~(chosen.flags & USH_CODE_SHOW_REFERENCES ? USH_CODE_NO_REFERENCES : 0U);
    ushi_job_begin(&work, context, error);
    if (ushi_shader_code(&work, shader, flags, true, &builder))
        list_with_comments(&work, shader, &chosen, &builder, writer);
    const ush_code *result = ushi_code_finish(&builder);
    if (code)
        *code = result;
    else
        ush_code_free(result);
    return ushi_job_end(&work);
}
