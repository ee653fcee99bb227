#include "io/members.h"

#include "io/message.h"
#include "io/print.h"
#include "io/unpack.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static bool unpack_whole(void *user, ush_packing packing, const void *packed, size_t size, ush_writer out,
                         size_t *used) {
    *used = 0;
    unpacker_start(user, packing);
    return unpacker_feed(user, packed, size, out, used) == UNPACK_DONE;
}

ush_status open_archive(ush_context *context, const void *data, size_t size, const ush_archive **archive,
                        ush_error *error) {
    unpacker stream = {0};
    ush_archive_options settings = {sizeof settings, unpack_whole, &stream};
    ush_status status = ush_open_archive(context, data, size, &settings, archive, error);
    unpacker_free(&stream);
    return status;
}

ush_status list_members(const command_line *options, ush_context *context, const void *data, size_t size,
                        member_list *list, ush_error *error) {
    *list = (member_list){.data = data, .size = size, .count = 1};
    if (!options->member && ush_is_bare_shader(data, size))
        return USH_OK;
    if (open_archive(context, data, size, &list->archive, error))
        return error->status;
    list->count = list->archive->member_count;
    /* --array means nothing for a file that has no arrays. */
    const char *name = options->member                                   ? options->member
                       : list->count && list->archive->members[0]->array ? options->array
                                                                         : NULL;
    if (!name)
        return USH_OK;
    list->chosen = resize(NULL, list->count, sizeof *list->chosen);
    return ush_find_members(list->archive, name, list->chosen, &list->count, error);
}

bool take_plain_file_whole(member_list *list, ush_status status) {
    if (status != USH_ERROR_NOT_FOUND || !list->chosen || archive_kind(list))
        return false;
    list->chosen[0] = 0;
    list->count = 1;
    return true;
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

static ush_status refuse_foreign_payload(const command_line *options, ush_context *context,
                                         ush_shader **shader, ush_error *error) {
    if (ush_shader_format(*shader) != USH_FORMAT_UNKNOWN || options->command->reads_any_wrapper)
        return USH_OK;
    /* Any call refuses such a shader and says why, so this one is made for its message. */
    ush_status status = ush_verify(context, *shader, error);
    ush_close(*shader);
    *shader = NULL;
    return status;
}

ush_status open_member(const command_line *options, ush_context *context, const member_list *list,
                       uint32_t index, ush_shader **shader, ush_error *error) {
    ush_status status =
        list->archive ? ush_open_member(context, list->archive, member_index(list, index), shader, error)
                      : ush_open(context, list->data, list->size, shader, error);
    return status ? status : refuse_foreign_payload(options, context, shader, error);
}

static ush_status refuse_several(const member_list *list, ush_error *error) {
    enum { ROOM_FOR_NAMES = 120 };
    if (!list->count)
        return set_error(error, USH_ERROR_NOT_FOUND, "it holds no shaders");
    ush_buffer words = {0};
    put_format(&words, list->chosen ? "%u shaders are under that name" : "it holds %u shaders",
               (unsigned)list->count);
    uint32_t shown = 0;
    for (; shown < list->count && words.size < ROOM_FOR_NAMES; shown++) {
        put_string(&words, shown ? ", " : ": ");
        size_t start = words.size;
        put_format(&words, "%.60s", member_name(list, shown));
        /* An error's message is printable ASCII. */
        for (char *at = words.data + start; *at; at++)
            *at = isprint((unsigned char)*at) ? *at : '?';
    }
    put_string(&words, shown < list->count ? ", ..." : "");
    set_error(error, USH_ERROR_ARGUMENT, words.data);
    ush_buffer_free(&words);
    error->remedy = USH_REMEDY_SCAN;
    return error->status;
}

ush_status open_one_shader(const command_line *options, ush_context *context, const void *data, size_t size,
                           bool wants_program, member_list *list, ush_shader **shader, ush_error *error) {
    *shader = NULL;
    *list = (member_list){0};
    /* A container is edited as a whole, even if the effect in it is damaged. */
    ush_container container;
    if (!options->member && !wants_program && !ush_container_open(data, size, &container, NULL))
        return ush_open(context, data, size, shader, error);
    if (list_members(options, context, data, size, list, error))
        return error->status;
    bool has_table = archive_kind(list) == USH_ARCHIVE_EFFECT || archive_kind(list) == USH_ARCHIVE_LIBRARY;
    ush_open_options whole = {.size = sizeof whole, .array = options->array};
    if ((has_table || (options->array && list->count > 1)) && !options->member && !wants_program &&
        !ush_open_with(context, data, size, &whole, shader, error))
        return USH_OK;
    return list->count == 1 ? open_member(options, context, list, 0, shader, error)
                            : refuse_several(list, error);
}

void put_member_label(ush_buffer *out, const char *file, const char *member) {
    put_string(out, file);
    if (member)
        put_format(out, "(%s)", member);
}

void put_member_for_path(ush_buffer *out, const char *member) {
    enum { LONGEST_MEMBER = 100 };
    /* A long name loses its start, since its end tells it from its neighbours. */
    size_t length = strlen(member);
    for (const char *at = member + (length > LONGEST_MEMBER ? length - LONGEST_MEMBER : 0); *at; at++)
        if (*at != ']')
            put_bytes(out, isalnum((unsigned char)*at) ? at : strchr("/[#", *at) ? "-" : "_", 1);
}
