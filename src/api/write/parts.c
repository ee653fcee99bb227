/* ush_set_part and ush_remove_part: the edits that any container can have, whatever program it holds. */
#include "api/write/edit.h"
#include "unshade/root_signature.h"

static bool list_parts(job *work, const ush_shader *shader, part_list *parts) {
    if (!is_container(shader))
        return FAIL(work, USH_ERROR_FORMAT, USH_NO_OFFSET, "%s has no parts, and no root signature",
                    ush_format_traits_of(shader->format)->title);
    return ushi_parts_list(work, &shader->box, parts);
}

/* Private data may have any size, so it stays last, where it cannot put another part out of line. */
static void keep_private_data_last(part_list *parts) {
    named_part *last = &parts->items[parts->count - 1], added = *last;
    if (parts->count > 1 && (memcmp(last[-1].name, "PRIV", 4) == 0 || last[-1].bytes.size % 4)) {
        *last = last[-1];
        last[-1] = added;
    }
}

bool ushi_shader_with_part(job *work, const ush_shader *shader, const char *name, view bytes, view *binary) {
    part_list parts = {0};
    if (!list_parts(work, shader, &parts))
        return false;
    uint32_t count = parts.count;
    if (!ushi_parts_set(work, &parts, name, bytes))
        return false;
    if (parts.count > count)
        keep_private_data_last(&parts);
    if (bytes.size % 4 && ushi_parts_find(&parts, name) != &parts.items[parts.count - 1])
        ushi_warn(work, USH_NO_OFFSET,
                  "%s has %zu bytes, not a multiple of 4, so the parts after it are not aligned", name,
                  bytes.size);
    return ushi_container_write(work, &parts, binary);
}

static bool check_name(job *work, const char *name) {
    return (name && strlen(name) == 4) ||
           FAIL(work, USH_ERROR_ARGUMENT, USH_NO_OFFSET, "a part's name has four characters, such as PRIV");
}

/* The error has no offset, which would be taken for one in the shader. */
static bool take_root_signature(job *work, view *bytes) {
    const ush_root_signature *signature;
    ush_error problem;
    container box;
    if (ush_root_signature_read(work->context, bytes->data, bytes->size, &signature, &problem))
        return problem.status == USH_ERROR_LIMIT
                   ? ushi_fail_as(work, &problem)
                   : FAIL(work, problem.status, USH_NO_OFFSET, "the data is not a binary root signature: %s",
                          problem.message);
    ush_root_signature_free(signature);
    if (ushi_container_recognize(*bytes) && ushi_container_open(work, *bytes, &box) &&
        ushi_check_digest_before_edit(work, &box, "the root signature's container"))
        *bytes = ushi_container_find(&box, "RTS0");
    return !work->status;
}

static bool set_part(job *work, const ush_shader *shader, const char *name, view bytes, view *binary) {
    if (strcmp(name, "RTS0") != 0)
        return ushi_shader_with_part(work, shader, name, bytes, binary);
    return take_root_signature(work, &bytes) && ushi_shader_with_part(work, shader, name, bytes, binary) &&
           ushi_warn_unless_covered(work, *binary);
}

ush_status ush_set_part(ush_context *context, const ush_shader *shader, const char *name, const void *data,
                        size_t size, ush_writer writer, ush_error *error) {
    job work;
    view bytes = {0}, binary = {0};
    ushi_job_begin_edit(&work, context, error);
    if (check_name(&work, name) && (!size || ushi_take_input(&work, data, size, &bytes)) &&
        ushi_check_before_edit(&work, shader) && set_part(&work, shader, name, bytes, &binary) &&
        ushi_check_after_edit(&work, shader, EDIT_REPLACES_PARTS, binary))
        ushi_deliver(&work, binary, writer);
    return ushi_job_end(&work);
}

static bool remove_part(job *work, const ush_shader *shader, const char *name, view *binary) {
    part_list parts = {0};
    if (!check_name(work, name) || !list_parts(work, shader, &parts))
        return false;
    if (!ushi_parts_remove(&parts, name))
        return FAIL(work, USH_ERROR_NOT_FOUND, USH_NO_OFFSET, "no part is named %s", name);
    return ushi_container_write(work, &parts, binary);
}

ush_status ush_remove_part(ush_context *context, const ush_shader *shader, const char *name,
                           ush_writer writer, ush_error *error) {
    job work;
    view binary = {0};
    ushi_job_begin_edit(&work, context, error);
    if (ushi_check_before_edit(&work, shader) && remove_part(&work, shader, name, &binary) &&
        ushi_check_after_edit(&work, shader, EDIT_REPLACES_PARTS, binary))
        ushi_deliver(&work, binary, writer);
    return ushi_job_end(&work);
}
