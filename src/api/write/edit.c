#include "api/write/edit.h"

#include "container/digest.h"
#include "container/program.h"
#include "unshade/root_signature.h"

static ush_digest_state digest_state_of(const container *box) {
    uint8_t expected[CONTAINER_DIGEST_SIZE];
    return ushi_container_digest(box, expected);
}

bool ushi_check_digest_before_edit(job *work, const container *box, const char *what) {
    return digest_state_of(box) != USH_DIGEST_WRONG ||
           ushi_refuse(
               work, USH_ERROR_DIGEST, USH_NO_OFFSET,
               "the digest of %s is wrong, and signing the edit would hide that; get an undamaged copy, "
               "or sign it first if it was changed on purpose",
               what);
}

static size_t count_nonzero(const uint8_t *bytes, size_t size) {
    size_t count = 0;
    for (size_t i = 0; i < size; i++)
        count += bytes[i] != 0;
    return count;
}

/* Zeros are padding, and so are up to three bytes that align a part. */
static bool has_data_outside_parts(const container *box) {
    size_t directory_size = CONTAINER_HEADER_SIZE + (size_t)box->part_count * 4;
    uint64_t padding = (uint64_t)box->part_count * 3, covered = directory_size + padding;
    for (uint32_t i = 0; i < box->part_count; i++)
        covered += PART_HEADER_SIZE + container_part(box, i).size;
    if (covered >= box->bytes.size)
        return false;
    covered = count_nonzero(box->bytes.data, directory_size) + padding;
    for (uint32_t i = 0; i < box->part_count; i++) {
        view part = container_part(box, i);
        covered += count_nonzero(part.data - PART_HEADER_SIZE, PART_HEADER_SIZE + part.size);
    }
    return covered < count_nonzero(box->bytes.data, box->bytes.size);
}

bool ushi_check_before_edit(job *work, const ush_shader *original) {
    if (!ushi_require_shader(work, original))
        return false;
    return !is_container(original) ||
           (ushi_check_digest_before_edit(work, &original->box, "the original") &&
            (!has_data_outside_parts(&original->box) ||
             LOSSY(work, USH_NO_OFFSET,
                   "the original holds bytes that belong to no part, which would be lost")));
}

/* This has a job of its own, since a forced edit goes on after the failure. */
static ush_status find_fault(const job *work, view bytes, ush_error *fault) {
    job check;
    container box;
    ush_context_options quiet = *work->options;
    quiet.warn = NULL;
    ushi_job_begin_within(&check, work, &quiet, fault);
    if (ushi_container_open(&check, bytes, &box))
        ushi_verify_contents(&check, &box);
    return ushi_job_end(&check);
}

/* Parts that already disagreed, as after a patch with a hex editor, are not the edit's fault. verify still
 * reports them, so signing hides nothing. */
static bool refuse_fault(job *work, const ush_error *fault, edit_kind kind, uint64_t offset,
                         const char *words) {
    if (fault->status == USH_ERROR_INCONSISTENT && kind == EDIT_KEEPS_CONSISTENCY) {
        ushi_warn(work, offset, "%s: %s", words, fault->message);
        return true;
    }
    bool is_forced = work->options->flags & USH_CONTEXT_FORCE_EDITS;
    if (fault->status == USH_ERROR_MEMORY || (fault->status == USH_ERROR_LIMIT && !is_forced))
        return ushi_fail_as(work, fault);
    if (fault->status == USH_ERROR_LIMIT)
        words = "not checked";
    return ushi_refuse(work, fault->status, offset, "%s: %s", words, fault->message);
}

bool ushi_check_after_edit(job *work, const ush_shader *original, edit_kind kind, view result) {
    if (!is_container(original))
        return true;
    ush_digest_state state = digest_state_of(&original->box);
    bool was_signed = state == USH_DIGEST_VALID || state == USH_DIGEST_DEBUG;
    ush_error fault, earlier;
    if ((was_signed && kind == EDIT_KEEPS_CONSISTENCY) || !find_fault(work, result, &fault))
        return true;
    if (was_signed && fault.status != USH_ERROR_MEMORY && find_fault(work, original->bytes, &earlier)) {
        if (earlier.status == USH_ERROR_MEMORY)
            return ushi_fail_as(work, &earlier);
        if (strcmp(earlier.message, fault.message) == 0)
            return true;
    }
    /* The fault's offset is in a result that the user never sees. */
    return refuse_fault(work, &fault, kind, USH_NO_OFFSET, "the result would not pass verification");
}

bool ushi_check_before_signing(job *work, const container *box) {
    ush_error fault;
    return !find_fault(work, box->bytes, &fault) ||
           refuse_fault(work, &fault, EDIT_KEEPS_CONSISTENCY, fault.offset,
                        "the container does not pass verification");
}

static ush_status check_coverage(ush_context *context, view binary, ush_error *error) {
    ush_shader *shader = NULL;
    const ush_root_signature *signature = NULL;
    const ush_reflection *reflection = NULL;
    ush_status status = ush_open(context, binary.data, binary.size, &shader, error);
    if (!status)
        status = ush_root_signature_read(context, binary.data, binary.size, &signature, error);
    if (!status)
        status = ush_reflect(context, shader, NULL, &reflection, error);
    if (!status)
        status = ush_root_signature_covers(context, signature, reflection, error);
    ush_reflection_free(reflection);
    ush_root_signature_free(signature);
    ush_close(shader);
    return status;
}

bool ushi_warn_unless_covered(job *work, view binary) {
    container box;
    ush_error gap;
    if (!work->options->warn || !ushi_container_recognize(binary))
        return true;
    if (!ushi_container_open(work, binary, &box))
        return false;
    if (!ushi_container_find(&box, "RTS0").data || ushi_container_shader_kind(&box) == USH_NONE)
        return true;
    ush_status status = check_coverage(work->context, binary, &gap);
    if (status == USH_ERROR_MEMORY)
        return ushi_fail_as(work, &gap);
    if (status)
        ushi_warn(
            work, USH_NO_OFFSET, "%s%s",
            status == USH_ERROR_NOT_FOUND ? "" : "cannot tell whether the root signature covers the shader: ",
            gap.message);
    return true;
}
