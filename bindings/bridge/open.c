/* The verbs that give handles. */
#include "call.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void bridge_close(bridge_handle *handle) {
    if (!handle)
        return;
    ush_close(handle->shader);
    ush_reflection_free(handle->reflection);
    member_list_free(&handle->members);
    debug_folder_free(&handle->folder);
    ush_buffer_free(&handle->label);
    free(handle->file);
    free(handle->bytes);
    free(handle);
}

/* The call holds it, and closes it after a failure. It takes the bytes of `data`, which may be NULL. */
static bridge_handle *begin_handle(bridge_call *call, option_kind kind, const char *file, argument *data) {
    bridge_handle *handle = call->opened = calloc(1, sizeof *handle);
    if (!handle)
        return NULL;
    *handle = (bridge_handle){.kind = kind, .limits = call->limits};
    if (data) {
        handle->bytes = data->data;
        handle->size = data->size;
        data->data = NULL;
    }
    handle->file = file ? copy_text(file, strlen(file)) : NULL;
    return file && !handle->file ? NULL : handle;
}

static ush_status name_handle(bridge_call *call, bridge_handle *handle, const char *member,
                              ush_error *error) {
    handle->member = member;
    bool has_room = handle->file ? append_member_label(&handle->label, handle->file, member)
                                 : !member || append_string(&handle->label, member);
    call->label = handle->label.data;
    return has_room ? USH_OK : lack_memory(error);
}

static ush_status open_in_archive(bridge_call *call, const bridge_handle *archive, ush_error *error) {
    uint64_t index = number_of(call, OPTION_INDEX);
    if (index >= archive->members.count)
        return format_error(error, USH_ERROR_NOT_FOUND, "it has no member at index %" PRIu64, index);
    bridge_handle *handle = begin_handle(call, KIND_SHADER, archive->file, NULL);
    if (!handle)
        return lack_memory(error);
    if (name_handle(call, handle, member_name(&archive->members, (uint32_t)index), error))
        return error->status;
    handle->source = archive;
    return ush_open_member(call->context, archive->members.archive, (uint32_t)index, &handle->shader, error);
}

static ush_status open_in_bytes(bridge_call *call, argument *data, ush_error *error) {
    bridge_handle *handle = begin_handle(call, KIND_SHADER, text_of(call, OPTION_FILE), data);
    if (!handle)
        return lack_memory(error);
    handle->source = handle;
    ush_archive_options unpacking = {sizeof unpacking, unpack_by_host, call};
    member_choice choice = {
        .member = text_of(call, OPTION_MEMBER), .unpacking = &unpacking, .takes_any_wrapper = true};
    bool is_whole = is_given(call, OPTION_WHOLE);
    if (open_chosen_shader(&choice, call->context, handle->bytes, handle->size, !is_whole, &handle->members,
                           &handle->shader, error))
        return error->status;
    return name_handle(call, handle, handle->members.count == 1 ? member_name(&handle->members, 0) : NULL,
                       error);
}

static ush_status join_debug_data(bridge_call *call, ush_shader *shader, ush_error *error) {
    const argument *file = next_argument(call, OPTION_DEBUG_FILE, NULL);
    bridge_handle *folder = handle_of(call, OPTION_DEBUG_FOLDER);
    if (file)
        return join_named_file(call->context, shader, text_of(call, OPTION_DEBUG_NAME), file->data,
                               file->size, error);
    if (!folder)
        return USH_OK;
    folder->folder.reader = (file_reader){read_by_host, call};
    if (join_from_folder(&folder->folder, call->context, call->opened->file, shader, error))
        return error->status;
    if (error->message[0])
        add_message(call, error);
    return USH_OK;
}

ush_status run_open(bridge_call *call, ush_error *error) {
    argument *data = next_argument(call, OPTION_FILE_DATA, NULL);
    const bridge_handle *archive = handle_of(call, OPTION_ARCHIVE);
    if (!data == !archive)
        return set_error(error, USH_ERROR_ARGUMENT, "open needs either data or an archive");
    if ((archive ? open_in_archive(call, archive, error) : open_in_bytes(call, data, error)) ||
        join_debug_data(call, call->opened->shader, error))
        return error->status;
    const bridge_handle *handle = call->opened;
    bool has_room =
        append_key(&call->out,
                   "{\"format\":", ush_format_traits_of(ush_shader_format(handle->shader))->name) &&
        append_key(&call->out, ",\"file\":", handle->file) &&
        append_key(&call->out, ",\"member\":", handle->member) && append_string(&call->out, "}\n");
    return has_room ? USH_OK : lack_memory(error);
}

static bool append_number(ush_buffer *out, const char *before, uint64_t number) {
    char digits[24];
    (void)snprintf(digits, sizeof digits, "%" PRIu64, number);
    return append_string(out, before) && append_string(out, digits);
}

static bool append_member(ush_buffer *out, const ush_archive_member *member) {
    return append_number(out, "{\"size\":", member->size) &&
           (member->offset == USH_NO_OFFSET || append_number(out, ",\"offset\":", member->offset)) &&
           append_key(out, ",\"name\":", member->name) && append_string(out, "}");
}

static bool append_pass(ush_buffer *out, const ush_effect_pass *pass) {
    bool has_room = append_string(out, "{\"name\":") && append_json_string(out, pass->name) &&
                    append_string(out, ",\"members\":[");
    for (uint32_t i = 0; i < pass->member_count && has_room; i++)
        has_room = append_number(out, i ? "," : "", pass->members[i]);
    return has_room &&
           append_string(out, pass->is_incomplete ? "],\"incomplete\":true}" : "],\"incomplete\":false}");
}

static bool append_archive(ush_buffer *out, const ush_archive *archive) {
    static const char *const kinds[] = {"shader", "arrays", "effect", "library", "scanned"};
    bool has_room =
        append_string(out, "{\"kind\":\"") &&
        append_string(out, (size_t)archive->kind < COUNT_OF(kinds) ? kinds[archive->kind] : "unknown") &&
        append_string(out, "\",\"members\":[");
    for (uint32_t i = 0; i < archive->member_count && has_room; i++)
        has_room = (!i || append_string(out, ",")) && append_member(out, archive->members[i]);
    has_room = has_room && append_string(out, "],\"passes\":[");
    for (uint32_t i = 0; i < archive->pass_count && has_room; i++)
        has_room = (!i || append_string(out, ",")) && append_pass(out, archive->passes[i]);
    return has_room && append_string(out, "]}\n");
}

ush_status run_open_archive(bridge_call *call, ush_error *error) {
    bridge_handle *handle =
        begin_handle(call, KIND_ARCHIVE, text_of(call, OPTION_FILE), next_argument(call, OPTION_DATA, NULL));
    if (!handle)
        return lack_memory(error);
    ush_archive_options unpacking = {sizeof unpacking, unpack_by_host, call};
    member_list *members = &handle->members;
    if (ush_open_archive(call->context, handle->bytes, handle->size, &unpacking, &members->archive, error))
        return error->status;
    members->count = members->archive->member_count;
    return append_archive(&call->out, members->archive) ? USH_OK : lack_memory(error);
}

ush_status run_open_debug_folder(bridge_call *call, ush_error *error) {
    bridge_handle *handle = begin_handle(call, KIND_FOLDER, NULL, NULL);
    if (!handle)
        return lack_memory(error);
    for (const argument *each = NULL; (each = next_argument(call, OPTION_PATHS, each));)
        if (!debug_folder_add(&handle->folder, each->data))
            return lack_memory(error);
    debug_folder_finish(&handle->folder);
    return USH_OK;
}

ush_status run_open_reflection(bridge_call *call, ush_error *error) {
    bridge_handle *handle = begin_handle(call, KIND_REFLECTION, NULL, NULL);
    if (!handle)
        return lack_memory(error);
    handle->source = call->subject;
    return reflect_subject(call, &handle->reflection, error);
}

const ush_reflection *bridge_reflection(const bridge_handle *handle) {
    return handle->reflection;
}

ush_status run_data(bridge_call *call, ush_error *error) {
    const ush_shader *shader = call->subject->shader;
    return append_bytes(&call->out, ush_shader_data(shader), ush_shader_size(shader)) ? USH_OK
                                                                                      : lack_memory(error);
}
