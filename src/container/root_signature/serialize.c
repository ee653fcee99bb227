/* Checks a caller's root signature and writes it as a container. The checks use the tables of the HLSL
 * syntax, so they are kept out of the file that a reader links. */
#include "base/deliver.h"
#include "container/root_signature/check.h"
#include "container/root_signature/root_signature.h"
#include "container/writer.h"

bool ushi_root_signature_wrap(job *work, view part, view *binary) {
    return ushi_container_write(work, &(part_list){&(named_part){"RTS0", part}, 1, 1}, binary);
}

ush_status ush_root_signature_write(ush_context *context, const ush_root_signature *signature,
                                    ush_writer writer, ush_error *error) {
    job work;
    view part, binary;
    ushi_job_begin(&work, context, error);
    if (!signature)
        ushi_fail(&work, USH_ERROR_ARGUMENT, USH_NO_OFFSET, "the root signature is NULL");
    else if (ushi_root_signature_check(&work, signature, &(root_places){0}) &&
             ushi_root_signature_write(&work, signature, &part) &&
             ushi_root_signature_wrap(&work, part, &binary))
        ushi_deliver(&work, binary, writer);
    return ushi_job_end(&work);
}
