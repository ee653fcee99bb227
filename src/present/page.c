/* The data that the HTML page draws. */
#include "present/page_code.h"
#include "present/part.h"

/* A section has contents or a problem. The listing has neither unless the caller takes its text. */
typedef struct page_section {
    const document *contents;
    const char *problem;
} page_section;

typedef struct page_data {
    const char *format_title;
    page_section info, reflection, sources, listing;
} page_data;

static const field page_section_fields[] = {
    {INLINE(page_section, contents, ushi_document_fields)},
    {FIELD(page_section, problem, STRING)},
    {0},
};

static const field page_fields[] = {
    {FIELD(page_data, format_title, STRING)},
    {FIELD(page_data, info, NESTED), .fields = page_section_fields},
    {FIELD(page_data, reflection, NESTED), .fields = page_section_fields},
    {FIELD(page_data, sources, NESTED), .fields = page_section_fields},
    {FIELD(page_data, listing, NESTED), .fields = page_section_fields},
    {0},
};

/* `error` says whether the section could be made. If not, the page goes on without it, after a warning. */
static page_section make_section(printer *print, const ush_page_options *options, const char *name,
                                 const ush_error *error, const document *contents) {
    job *work = &print->job;
    if (!error->status)
        return (page_section){contents, NULL};
    if (error->status == USH_ERROR_MEMORY || error->status == USH_ERROR_STOPPED)
        ushi_adopt_error(work, error);
    const char *advice = options->advice_for ? options->advice_for(error) : NULL;
    ushi_text_format(&print->cell, "no %s", name);
    ushi_text_error_position(&print->cell, error);
    ushi_text_format(&print->cell, "%s%s%s", error->message, advice ? "; " : "", advice ? advice : "");
    span words = take_cell(print);
    const char *problem = ushi_arena_string(&work->scratch, words.data, words.length);
    ushi_warn(work, USH_NO_OFFSET, "%s", problem);
    return (page_section){NULL, problem};
}

/* `code` is NULL if the listing is not wanted, or cannot be made. */
typedef struct page_listing {
    ush_writer writer;
    bool has_text;
    const ush_code *code;
    ush_error failure;
} page_listing;

static bool pass_listing_on(void *user, const void *bytes, size_t size) {
    page_listing *self = user;
    self->has_text = true;
    return self->writer.write(self->writer.user, bytes, size);
}

static void list_for_page(job *work, const ush_shader *shader, page_listing *self) {
    ush_code_options options = {.size = sizeof options, .flags = USH_CODE_TOKENS | USH_CODE_SHOW_REFERENCES};
    ush_writer writer = {pass_listing_on, self};
    ush_status status = ush_list_code(work->context, shader, &options, writer, &self->code, &self->failure);
    /* Lines are read before any text is written, and bad ones must not cost the listing. */
    if (status && status != USH_ERROR_MEMORY && !self->has_text) {
        ush_error first = self->failure;
        options.flags |= USH_CODE_NO_SOURCE;
        if (!ush_list_code(work->context, shader, &options, writer, &self->code, &self->failure))
            ushi_warn(work, first.offset, "no source lines: %s", first.message);
    }
}

static void write_page_data(printer *print, const ush_shader *shader, const ush_page_options *options,
                            const page_listing *listing, const ush_reflection *reflection, ush_error *error) {
    ush_context *context = print->job.context;
    ush_format format = ush_shader_format(shader);
    page_data page = {.format_title = ush_format_traits_of(format)->title};

    /* The survey has a job of its own, so that its refusal costs only this section. */
    job survey;
    reflection_scope scope;
    ushi_job_begin(&survey, context, reflection ? error : NULL);
    if (reflection)
        ushi_survey_whole_reflection(print, &survey, reflection, true, &scope);
    document reflected = {NULL, format, ushi_whole_reflection_fields, reflection, &scope};
    page.reflection = make_section(print, options, "reflection", error, &reflected);

    shader_info info = {shader, NULL};
    ush_describe(context, shader, &info.info, error);
    document described = {NULL, format, ushi_shader_info_fields, &info, NULL};
    page.info = make_section(print, options, "summary", error, &described);

    const ush_sources *sources;
    page_code links;
    ush_read_sources(context, shader, options->sources, &sources, error);
    document embedded = {NULL, format, ushi_sources_fields, &links.sources,
                         &(sources_scope){format, NULL, true}};
    page.sources = make_section(print, options, "source", error, &embedded);

    const ush_code *code = listing->code;
    document listed = {NULL, format, ushi_page_code_fields, &links, &links};
    page.listing = make_section(print, options, "listing", &listing->failure, code ? &listed : NULL);

    if (ushi_survey_page_code(&links, &print->job, code, sources, options))
        ushi_write_document(print, &(document){print->options.file, format, page_fields, &page, NULL});
    ush_sources_free(sources);
    ush_info_free(info.info);
    ushi_job_end(&survey);
}

ush_status ush_present_page_data(ush_context *context, const ush_shader *shader,
                                 const ush_page_options *page_options, const ush_present_options *options,
                                 ush_writer writer, ush_error *error) {
    printer print;
    ush_page_options given;
    COPY_OPTIONS(ush_page_options, &given, page_options, is_listed);
    if (!ushi_printer_open(&print, context, shader, options, writer, error))
        return ushi_printer_close(&print);
    note_input_size(&print.job, ush_shader_size(shader));
    /* The listing comes first, so that its working memory is free before the reflection takes any. */
    page_listing listing = {.writer = given.listing};
    if (given.listing.write)
        list_for_page(&print.job, shader, &listing);
    if (given.is_listed)
        *given.is_listed = listing.code != NULL;
    const ush_reflection *reflection;
    ush_error failure;
    /* With specializations, the fault may be the caller's and not the shader's. */
    if (ush_reflect(context, shader, given.reflect, &reflection, &failure) && given.reflect &&
        given.reflect->specialization_count)
        ushi_adopt_error(&print.job, &failure);
    else
        write_page_data(&print, shader, &given, &listing, reflection, &failure);
    ush_code_free(listing.code);
    ush_reflection_free(reflection);
    return ushi_printer_close(&print);
}
