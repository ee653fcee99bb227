/* A root signature from a file of any of the kinds that people keep one in. */
#include "unshade/root_signature.h"
#include "base/job.h"
#include "unshade/edit.h"

typedef struct assembled_bytes {
    job *job;
    VECTOR(uint8_t) bytes;
} assembled_bytes;

static bool keep_assembled(void *user, const void *bytes, size_t size) {
    assembled_bytes *kept = user;
    if (!VECTOR_RESERVE(&kept->job->scratch, &kept->bytes, size + 1))
        return false;
    memcpy(kept->bytes.items + kept->bytes.count, bytes, size);
    kept->bytes.count += (uint32_t)size;
    return true;
}

static bool starts_as_container(const uint8_t *data, size_t size) {
    return size >= 4 && memcmp(data, "DXBC", 4) == 0;
}

ush_status ush_root_signature_load(ush_context *context, const void *data, size_t size,
                                   const ush_root_signature **signature, ush_error *error) {
    /* A bare one begins with its version in 32 bits, and no text has zeros there. */
    if (!data || starts_as_container(data, size) || (size >= 4 && load32(data) <= UINT8_MAX))
        return ush_root_signature_read(context, data, size, signature, error);
    job work;
    ush_error failure;
    assembled_bytes kept = {.job = &work};
    *signature = NULL;
    ushi_job_begin(&work, context, error);
    if (!ush_assemble(context, data, size, NULL, (ush_writer){keep_assembled, &kept}, &failure)) {
        if (starts_as_container(kept.bytes.items, kept.bytes.count))
            ush_root_signature_read(context, kept.bytes.items, kept.bytes.count, signature, &failure);
        else
            ushi_fail(&work, USH_ERROR_FORMAT, USH_NO_OFFSET,
                      "expected a root signature, but this is a SPIR-V listing");
    }
    ushi_adopt_error(&work, &failure);
    return ushi_job_end(&work);
}
