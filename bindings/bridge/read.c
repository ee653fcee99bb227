/* The verbs that read one shader. */
#include "call.h"
#include "common/page.h"
#include "common/verbs.h"

#include <stdlib.h>

ush_status run_list(bridge_call *call, ush_error *error) {
    source_folder folder;
    ush_code_options comments = chosen_comments(call, &folder);
    ush_status status =
        list_with_comments(call->context, call->subject->shader, &comments, output_of(call), error);
    close_source_folder(&folder);
    return status;
}

ush_status run_cfg(bridge_call *call, ush_error *error) {
    source_folder folder;
    ush_code_options comments = chosen_comments(call, &folder);
    ush_graph_options options = {sizeof options, text_of(call, OPTION_FUNCTION),
                                 is_given(call, OPTION_NO_CODE), comments.flags ? &comments : NULL};
    ush_status status = ush_graph(call->context, call->subject->shader, &options, output_of(call), error);
    close_source_folder(&folder);
    return status;
}

ush_status reflect_subject(bridge_call *call, const ush_reflection **reflection, ush_error *error) {
    ush_reflect_options options;
    ush_status status = chosen_specializations(call, &options, error);
    options.flags = is_given(call, OPTION_SKIP_USES) ? USH_REFLECT_SKIP_USES : 0;
    if (!status)
        status = ush_reflect(call->context, call->subject->shader, &options, reflection, error);
    free((void *)options.specializations);
    return status;
}

ush_status run_reflect(bridge_call *call, ush_error *error) {
    ush_present_options present = presentation(call);
    const ush_reflection *reflection = NULL;
    bool has_failed = reflect_subject(call, &reflection, error) ||
                      ush_present_reflection(call->context, reflection, &present, output_of(call), error);
    ush_reflection_free(reflection);
    return has_failed ? error->status : USH_OK;
}

ush_status run_show_reflection(bridge_call *call, ush_error *error) {
    const bridge_handle *opened = handle_of(call, OPTION_OPENED_REFLECTION);
    call->subject = opened->source;
    call->label = opened->source->label.data;
    ush_present_options present = presentation(call);
    return ush_present_reflection(call->context, opened->reflection, &present, output_of(call), error);
}

ush_status run_info(bridge_call *call, ush_error *error) {
    ush_present_options present = presentation(call);
    return ush_present_info(call->context, call->subject->shader, &present, output_of(call), error);
}

ush_status run_verify(bridge_call *call, ush_error *error) {
    const ush_shader *shader = call->subject->shader;
    ush_present_options present = presentation(call);
    ush_verify_options options = {sizeof options, is_given(call, OPTION_QUICK) ? USH_VERIFY_QUICK : 0};
    ush_verdict verdict = {.size = sizeof verdict, .format = ush_shader_format(shader)};
    if (ush_verify_with(call->context, shader, &options, &verdict.digest_state, error))
        return error->status;
    return ush_present_verdict(call->context, &verdict, &present, output_of(call), error);
}

ush_status run_lines(bridge_call *call, ush_error *error) {
    ush_present_options present = presentation(call);
    return present_lines(call->context, call->subject->shader, text_of(call, OPTION_AT), &present,
                         output_of(call), error);
}

ush_status run_stats(bridge_call *call, ush_error *error) {
    ush_present_options present = presentation(call);
    const ush_instruction_counts *counts;
    bool has_failed = ush_count_instructions(call->context, call->subject->shader, &counts, error) ||
                      ush_present_instruction_counts(call->context, counts, &present, output_of(call), error);
    ush_instruction_counts_free(counts);
    return has_failed ? error->status : USH_OK;
}

ush_status run_sources(bridge_call *call, ush_error *error) {
    const ush_shader *shader = call->subject->shader;
    ush_present_options present = presentation(call);
    const ush_sources *sources;
    if (ush_read_sources(call->context, shader, &call->sources, &sources, error))
        return error->status;
    ush_status status =
        sources->file_count || sources->argument_count
            ? ush_present_sources(call->context, shader, sources, &present, output_of(call), error)
            : set_error(error, USH_ERROR_NOT_FOUND, ush_missing_source_advice(ush_shader_format(shader)));
    for (uint32_t i = 0; i < sources->file_count && !status; i++)
        status = attach_copy(call, sources->files[i]->text, sources->files[i]->size, error);
    ush_sources_free(sources);
    return status;
}

ush_status run_parts(bridge_call *call, ush_error *error) {
    ush_present_options present = presentation(call);
    return ush_present_parts(call->context, call->subject->shader, &present, output_of(call), error);
}

ush_status run_show_part(bridge_call *call, ush_error *error) {
    ush_present_options present = presentation(call);
    return ush_present_part(call->context, call->subject->shader, text_of(call, OPTION_PART), &present,
                            output_of(call), error);
}

ush_status run_get_part(bridge_call *call, ush_error *error) {
    ush_part part;
    if (ush_find_part(call->subject->shader, text_of(call, OPTION_PART), &part, error))
        return error->status;
    return append_bytes(&call->out, part.data, part.size) ? USH_OK : lack_memory(error);
}

/* The host compresses a whole text in one call. */
typedef struct held_text {
    bridge_call *call;
    ush_buffer text;
} held_text;

static bool hold_text(void *user, const void *bytes, size_t size) {
    return append_bytes(&((held_text *)user)->text, bytes, size);
}

static bool compress_held_text(void *user, ush_buffer *packed) {
    held_text *self = user;
    bool is_packed = compress_by_host(self->call, self->text.data, self->text.size, packed);
    ush_buffer_free(&self->text);
    return is_packed;
}

static ush_status make_page(bridge_call *call, bool is_whole, ush_error *error) {
    const bridge_handle *subject = call->subject;
    ush_reflect_options reflect;
    held_text facts = {.call = call}, listing = {.call = call};
    const text_compressor compressors[] = {[PAGE_FACTS] = {{hold_text, &facts}, compress_held_text},
                                           [PAGE_LISTING] = {{hold_text, &listing}, compress_held_text}};
    source_folder folder;
    ush_code_options comments = chosen_comments(call, &folder);
    bool is_listed = false;
    ush_page_options page = {.size = sizeof page,
                             .reflect = &reflect,
                             .sources = &call->sources,
                             .listing = compressors[PAGE_LISTING].writer,
                             .advice_for = advice_of,
                             .find_source = comments.find_source,
                             .find_source_user = &folder,
                             .is_listed = &is_listed};
    ush_present_options names = {
        .size = sizeof names, .file = subject->file ? subject->file : "shader", .member = subject->member};
    ush_status status = chosen_specializations(call, &reflect, error);
    if (!status)
        status = is_whole
                     ? write_page(call->context, subject->shader, page, names, compressors, &call->out, error)
                     : write_page_data(call->context, subject->shader, &page, names,
                                       ush_buffer_writer(&call->out), error);
    if (!is_listed)
        listing.text.size = 0;
    if (!status && !is_whole)
        status = attach(call, &listing.text, error);
    close_source_folder(&folder);
    ush_buffer_free(&facts.text);
    ush_buffer_free(&listing.text);
    free((void *)reflect.specializations);
    return status;
}

ush_status run_report(bridge_call *call, ush_error *error) {
    return make_page(call, true, error);
}

ush_status run_page_data(bridge_call *call, ush_error *error) {
    return make_page(call, false, error);
}
