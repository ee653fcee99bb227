#include "base/deliver.h"

bool ushi_deliver(job *work, view binary, ush_writer writer) {
    if (!writer.write)
        return FAIL(work, USH_ERROR_ARGUMENT, USH_NO_OFFSET, "the writer has no callback");
    return !work->status && within_output_limit(work, binary.size, ushi_output_limit(work)) &&
           (writer.write(writer.user, binary.data, binary.size) ||
            FAIL(work, USH_ERROR_STOPPED, USH_NO_OFFSET, "the output could not be written"));
}
