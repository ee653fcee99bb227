/* The library's option structs, from a call's arguments. */
#include "call.h"
#include "common/specializations.h"

#include <string.h>

ush_present_options presentation(const bridge_call *call) {
    return (ush_present_options){.size = sizeof(ush_present_options),
                                 .flags = is_given(call, OPTION_TEXT) ? call->words[PRESENT_WORD]
                                                                      : USH_PRESENT_JSON,
                                 .member = call->subject ? call->subject->member : NULL};
}

ush_code_options chosen_comments(bridge_call *call, source_folder *folder) {
    *folder = (source_folder){.path = text_of(call, OPTION_SOURCE_DIR), .reader = {read_by_host, call}};
    return (ush_code_options){.size = sizeof(ush_code_options),
                              .flags = call->words[CODE_WORD],
                              .list_flags = call->words[LIST_WORD],
                              .sources = &call->sources,
                              .find_source = folder->path ? find_in_source_folder : NULL,
                              .find_source_user = folder};
}

ush_status refuse_text(const char *start, const char *problem, const char *text, ush_error *error) {
    const char *mark = strstr(problem, "%s");
    return format_error(error, USH_ERROR_ARGUMENT, "%s%.*s%.100s%s", start, (int)(mark - problem), problem,
                        text, mark + 2);
}

ush_status chosen_specializations(const bridge_call *call, ush_reflect_options *options, ush_error *error) {
    *options = (ush_reflect_options){.size = sizeof *options};
    ush_buffer values = {0};
    for (const argument *each = NULL; (each = next_argument(call, OPTION_SPECIALIZE, each));) {
        if (!append_bytes(&values, &(ush_specialization){0}, sizeof(ush_specialization)))
            return lack_memory(error);
        options->specializations = (void *)values.data;
        const char *problem =
            parse_specialization(each->data, (void *)values.data, options->specialization_count++);
        if (problem)
            return refuse_text("specialize", problem, each->data, error);
    }
    return USH_OK;
}
