#include "common/members.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

ush_status choose_members(const member_choice *choice, ush_context *context, const void *data, size_t size,
                          member_list *list, ush_error *error) {
    *list = (member_list){.data = data, .size = size, .count = 1};
    if (!choice->member && ush_is_bare_shader(data, size))
        return USH_OK;
    if (ush_open_archive(context, data, size, choice->unpacking, &list->archive, error))
        return error->status;
    list->count = list->archive->member_count;
    /* An array's name means nothing for a file that has no arrays. */
    const char *name = choice->member                                    ? choice->member
                       : list->count && list->archive->members[0]->array ? choice->array
                                                                         : NULL;
    if (!name)
        return USH_OK;
    list->chosen = calloc((size_t)list->count + 1, sizeof *list->chosen);
    if (!list->chosen)
        return lack_memory(error);
    return ush_find_members(list->archive, name, list->chosen, &list->count, error);
}

void member_list_free(member_list *list) {
    if (!list->archive)
        return;
    ush_archive_free(list->archive);
    free(list->chosen);
    *list = (member_list){0};
}

const char *member_name(const member_list *list, uint32_t index) {
    return list->archive ? list->archive->members[member_index(list, index)]->name : NULL;
}

static ush_status refuse_foreign_payload(const member_choice *choice, ush_context *context,
                                         ush_shader **shader, ush_error *error) {
    if (ush_shader_format(*shader) != USH_FORMAT_UNKNOWN || choice->takes_any_wrapper)
        return USH_OK;
    /* Any call refuses such a shader and says why, so this one is made for its message. */
    ush_status status = ush_verify(context, *shader, error);
    ush_close(*shader);
    *shader = NULL;
    return status;
}

ush_status open_chosen_member(const member_choice *choice, ush_context *context, const member_list *list,
                              uint32_t index, ush_shader **shader, ush_error *error) {
    ush_status status =
        list->archive ? ush_open_member(context, list->archive, member_index(list, index), shader, error)
                      : ush_open(context, list->data, list->size, shader, error);
    return status ? status : refuse_foreign_payload(choice, context, shader, error);
}

static ush_status refuse_several(const member_list *list, ush_error *error) {
    enum { ROOM_FOR_NAMES = 100 };
    if (!list->count)
        return set_error(error, USH_ERROR_NOT_FOUND, "it holds no shaders");
    char names[sizeof error->message] = "";
    uint32_t shown = 0;
    for (size_t size = 0; shown < list->count && size < ROOM_FOR_NAMES; shown++, size = strlen(names))
        (void)snprintf(names + size, sizeof names - size, "%s%.60s", shown ? ", " : "",
                       member_name(list, shown));
    format_error(error, USH_ERROR_ARGUMENT,
                 list->chosen ? "%u shaders are under that name: %s%s" : "it holds %u shaders: %s%s",
                 (unsigned)list->count, names, shown < list->count ? ", ..." : "");
    error->remedy = USH_REMEDY_SCAN;
    return error->status;
}

ush_status open_chosen_shader(const member_choice *choice, ush_context *context, const void *data,
                              size_t size, bool wants_program, member_list *list, ush_shader **shader,
                              ush_error *error) {
    *shader = NULL;
    *list = (member_list){0};
    /* A container is edited as a whole, even if the effect in it is damaged. */
    ush_container container;
    if (!choice->member && !wants_program && !ush_container_open(data, size, &container, NULL))
        return ush_open(context, data, size, shader, error);
    if (choose_members(choice, context, data, size, list, error))
        return error->status;
    bool has_table = archive_kind(list) == USH_ARCHIVE_EFFECT || archive_kind(list) == USH_ARCHIVE_LIBRARY;
    ush_open_options whole = {.size = sizeof whole, .array = choice->array};
    if ((has_table || (choice->array && list->count > 1)) && !choice->member && !wants_program &&
        !ush_open_with(context, data, size, &whole, shader, error))
        return USH_OK;
    return list->count == 1 ? open_chosen_member(choice, context, list, 0, shader, error)
                            : refuse_several(list, error);
}

bool append_member_label(ush_buffer *out, const char *file, const char *member) {
    return append_string(out, file) &&
           (!member || (append_string(out, "(") && append_string(out, member) && append_string(out, ")")));
}
