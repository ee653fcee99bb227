/* Reads the instructions, and makes the hook that adds their comments to a listing or a graph. */
#include "api/code/code.h"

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

bool ushi_begin_comments(commented_code *self, job *work, const ush_shader *shader,
                         const ush_code_options *options, bool gives_code) {
    bool shows_source = options->flags & USH_CODE_SHOW_SOURCE;
    bool shows_references = options->flags & USH_CODE_SHOW_REFERENCES;
    /* What is shown is read, and what nobody will see is not. */
    uint32_t flags = gives_code ? options->flags : USH_CODE_NO_SOURCE | USH_CODE_NO_REFERENCES;
    flags &= ~(shows_source ? USH_CODE_NO_SOURCE : 0U) & ~(shows_references ? USH_CODE_NO_REFERENCES : 0U);
    self->sources = (source_lines){.job = work, .options = options};
    /* spirv-dis has offsets of its own. */
    bool shows_places =
        options->list_flags & USH_LIST_OFFSETS && shader && shader->format != USH_FORMAT_SPIRV;
    code_purpose purpose =
        gives_code || shows_source || shows_places ? FOR_LISTING : FOR_REFERENCES_IN_LISTING;
    if (!ushi_shader_code(work, shader, flags, purpose, &self->builder) ||
        !ushi_commenter_open(&self->lines, &self->builder))
        return false;
    self->lines.shows_references = shows_references;
    self->lines.shows_places = shows_places;
    if (shows_source && self->builder.result->has_source) {
        self->sources.embedded = read_embedded_files(work, shader, options);
        self->lines.sources = &self->sources;
    } else if (shows_source) {
        ushi_report_missing_lines(work, self->builder.result->format, false);
    }
    return !work->status;
}

const ush_code *ushi_end_comments(commented_code *self) {
    ush_sources_free(self->sources.embedded);
    return ushi_code_finish(&self->builder);
}
