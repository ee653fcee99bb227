#include "io/members.h"

#include "io/message.h"
#include "io/print.h"
#include "io/unpack.h"

#include <ctype.h>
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

static member_choice choice_of(const command_line *options, const ush_archive_options *unpacking) {
    return (member_choice){options->member, options->array, unpacking, options->command->reads_any_wrapper};
}

ush_status list_members(const command_line *options, ush_context *context, const void *data, size_t size,
                        member_list *list, ush_error *error) {
    unpacker stream = {0};
    ush_archive_options unpacking = {sizeof unpacking, unpack_whole, &stream};
    member_choice choice = choice_of(options, &unpacking);
    ush_status status = choose_members(&choice, context, data, size, list, error);
    unpacker_free(&stream);
    return status;
}

bool take_plain_file_whole(member_list *list, ush_status status) {
    if (status != USH_ERROR_NOT_FOUND || !list->chosen || archive_kind(list))
        return false;
    list->chosen[0] = 0;
    list->count = 1;
    return true;
}

ush_status open_member(const command_line *options, ush_context *context, const member_list *list,
                       uint32_t index, ush_shader **shader, ush_error *error) {
    member_choice choice = choice_of(options, NULL);
    return open_chosen_member(&choice, context, list, index, shader, error);
}

ush_status open_one_shader(const command_line *options, ush_context *context, const void *data, size_t size,
                           bool wants_program, member_list *list, ush_shader **shader, ush_error *error) {
    unpacker stream = {0};
    ush_archive_options unpacking = {sizeof unpacking, unpack_whole, &stream};
    member_choice choice = choice_of(options, &unpacking);
    ush_status status = open_chosen_shader(&choice, context, data, size, wants_program, list, shader, error);
    unpacker_free(&stream);
    return status;
}

void put_member_label(ush_buffer *out, const char *file, const char *member) {
    if (!append_member_label(out, file, member))
        run_out_of_memory();
}

void put_member_for_path(ush_buffer *out, const char *member) {
    enum { LONGEST_MEMBER = 100 };
    /* A long name loses its start, since its end tells it from its neighbours. */
    size_t length = strlen(member);
    for (const char *at = member + (length > LONGEST_MEMBER ? length - LONGEST_MEMBER : 0); *at; at++)
        if (*at != ']')
            put_bytes(out, isalnum((unsigned char)*at) ? at : strchr("/[#", *at) ? "-" : "_", 1);
}
