/* ush_sign and ush_container_sign. */
#include "api/write/edit.h"
#include "container/digest.h"

static bool sign(job *work, const container *box, ush_writer writer) {
    if (!ushi_check_before_signing(work, box))
        return false;
    uint8_t *copy = arena_alloc(&work->scratch, box->bytes.size);
    if (!copy)
        return false;
    memcpy(copy, box->bytes.data, box->bytes.size);
    ushi_container_digest(box, copy + CONTAINER_DIGEST_AT);
    return ushi_deliver(work, (view){copy, box->bytes.size, 0}, writer);
}

ush_status ush_sign(ush_context *context, const ush_shader *shader, ush_writer writer, ush_error *error) {
    job work;
    ushi_job_begin_edit(&work, context, error);
    if (ushi_require_shader(&work, shader) &&
        (is_container(shader) || FAIL(&work, USH_ERROR_FORMAT, USH_NO_OFFSET,
                                      "%s has no digest: only DXIL and DXBC containers are signed",
                                      ush_format_traits_of(shader->format)->title)))
        sign(&work, &shader->box, writer);
    return ushi_job_end(&work);
}

ush_status ush_container_sign(const ush_container *box, ush_writer writer, ush_error *error) {
    job work;
    container opened = container_from_public(box);
    ushi_job_begin_edit(&work, NULL, error);
    if (box->data || FAIL(&work, USH_ERROR_ARGUMENT, USH_NO_OFFSET, "the container is not open"))
        sign(&work, &opened, writer);
    return ushi_job_end(&work);
}
