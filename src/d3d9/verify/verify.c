/* ush_verify for Direct3D 9. */
#include "d3d9/d3d9.h"
#include "d3d9/list/printer.h"
#include "d3d9/verify/rules.h"

bool ushi_d3d9_verify(job *work, view bytes) {
    d3d9_checker checker = {.job = work};
    if (!ushi_d3d9_begin(work, bytes, &checker.program) || !ushi_d3d9_check_comments(work, &checker.program))
        return false;
    d3d9_walker end = ushi_d3d9_read_declarations(&checker);
    if (!ushi_d3d9_end(work, &end))
        return false;
    d3d9_walker walker = checker.program;
    for (d3d9_instruction inst; ushi_d3d9_next(&walker, &inst);)
        if (!ushi_d3d9_check(&checker, &inst, bytes.origin + inst.offset, true))
            return false;
    /* Zeros are padding. */
    for (size_t at = walker.state.at + 4; at < bytes.size; at++)
        if (bytes.data[at])
            return MALFORMED(work, bytes.origin + at, "there is data after the end token");
    return ushi_d3d9_check_end(&checker);
}
