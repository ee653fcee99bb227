#include "common/verbs.h"

#include <ctype.h>
#include <string.h>
#include <unshade/edit.h>
#include <unshade/parts.h>

ush_status list_with_comments(ush_context *context, const ush_shader *shader,
                              const ush_code_options *comments, ush_writer out, ush_error *error) {
    bool needs_places = comments->list_flags & USH_LIST_OFFSETS &&
                        ush_format_traits_of(ush_shader_format(shader))->family != USH_FAMILY_VULKAN;
    if (comments->flags || needs_places)
        return ush_list_code(context, shader, comments, out, NULL, error);
    return ush_list(context, shader, &(ush_list_options){sizeof(ush_list_options), comments->list_flags}, out,
                    error);
}

ush_status present_lines(ush_context *context, const ush_shader *shader, const char *place,
                         const ush_present_options *present, ush_writer out, ush_error *error) {
    const ush_code *code;
    const ush_instruction *only = NULL;
    ush_status status = ush_read_code(context, shader, NULL, &code, error);
    if (!status && place)
        status = ush_find_instruction(code, place, &only, error);
    if (!status)
        status = ush_present_code(context, code, only, present, out, error);
    ush_code_free(code);
    return status;
}

ush_status remove_named_part(ush_context *context, const ush_shader *shader, const char *name, ush_writer out,
                             ush_error *error) {
    ush_part part = {0};
    if (ush_find_part(shader, name, &part, error))
        return error->status;
    return ush_remove_part(context, shader, part.name, out, error);
}

/* As elsewhere, rts0 means RTS0: the part that is there, or else one whose purpose is known. */
ush_status set_named_part(ush_context *context, const ush_shader *shader, const char *name, const void *data,
                          size_t size, ush_writer out, ush_error *error) {
    char capitals[5] = "";
    ush_part part = {0};
    for (size_t i = 0; i < 4 && strlen(name) == 4; i++)
        capitals[i] = (char)toupper((unsigned char)name[i]);
    if (!ush_find_part(shader, name, &part, error))
        name = part.name;
    else if (ush_part_description(capitals))
        name = capitals;
    return ush_set_part(context, shader, name, data, size, out, error);
}

/* An error with no line has only an offset, which does not say which of the two files it is in. */
bool is_fault_of_original(ush_context *context, const ush_shader *original, ush_status status,
                          ush_error *error) {
    ush_error damage;
    if (!status || error->line || error->offset == USH_NO_OFFSET ||
        ush_verify(context, original, &damage) != USH_ERROR_MALFORMED)
        return status == USH_ERROR_DIGEST;
    *error = damage;
    return true;
}

ush_status finish_edit(const ush_shader *original, const void *file, size_t size, ush_buffer *result,
                       ush_error *note) {
    const ush_wrapper *wrapper = ush_shader_wrapper(original, 0);
    size_t end = ush_shader_size(original);
    if (wrapper)
        return format_error(note, USH_OK, "the output is the bare shader, without the wrapper (%s)",
                            ush_wrapper_kind_title(wrapper->kind));
    if (end >= size)
        return set_error(note, USH_OK, "");
    set_error(note, USH_OK,
              "the bytes after the container's end are kept, but the digest does not cover them");
    note->offset = end;
    return append_bytes(result, (const char *)file + end, size - end) ? USH_OK : lack_memory(note);
}
