/* Verifies a DXIL container. Each program is read once and in full. It must then list, even with the others
 * stripped, and reflect; and the parts must agree. */
#include "dxil/dxil.h"

#include "dxil/list/listing.h"
#include "dxil/reflect/state.h"
#include "dxil/verify/claims.h"
#include "llvm/ir/cycles.h"

/* Code that has been read always lists, unless it has a cycle. Metadata is checked only as it is printed. */
static bool verify_program(text *nowhere, const container *box, view part, dxil_program *program) {
    job *work = nowhere->job;
    program_part header;
    if (!ushi_dxil_read_program(work, part, 0, &header, &program->module) ||
        !ushi_llvm_check_cycles(work, &program->module))
        return false;
    if (!is_dxil_module(&program->module))
        return true;
    program->part = part;
    return ushi_dxil_read_metadata(work, &program->module, &program->metadata) &&
           ushi_dxil_print_metadata(nowhere, box, &program->metadata, &program->metadata);
}

static bool verify_reflection(job *work, const container *box, const dxil_program *programs) {
    reflection_builder builder;
    if (ushi_reflection_begin(&builder, work, USH_FORMAT_DXIL, NULL))
        ushi_dxil_reflect_loaded(&builder, box, programs);
    ushi_result_free(ushi_reflection_finish(&builder));
    return !work->status;
}

bool ushi_dxil_verify(job *work, view bytes) {
    static const ush_dxil_program order[] = {USH_DXIL_DEBUG, USH_DXIL_CODE, USH_DXIL_REFLECTION};
    dxil_program programs[COUNT_OF(order)];
    container box;
    text nowhere;
    bool is_dxil = false;
    if (!ushi_container_open(work, bytes, &box) || !ushi_text_open_discarding(&nowhere, work))
        return false;
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        view part = ushi_dxil_find_program(&box, order[i]);
        dxil_program *program = &programs[order[i]];
        program->part = (view){0};
        if (part.data && !verify_program(&nowhere, &box, part, program))
            return false;
        is_dxil |= program->part.data != NULL;
    }
    if (!ushi_dxil_find_code(&box, USH_DXIL_CODE).data)
        return verify_reflection(work, &box, programs);
    /* Plain LLVM has nothing to reflect; but if any of the programs is DXIL, the code must be. */
    return (!is_dxil || verify_reflection(work, &box, programs)) &&
           ushi_dxil_check_agreement(work, &box, programs);
}
