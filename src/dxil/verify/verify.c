/* Verifies a DXIL container. It must list and reflect, still list with any of its programs stripped, and have
 * parts that agree. */
#include "dxil/dxil.h"

#include "dxil/list/listing.h"
#include "dxil/read/programs.h"
#include "dxil/verify/claims.h"
#include "llvm/print/print.h"

static bool verify_metadata(text *nowhere, const container *box, dxil_program *program) {
    return ushi_dxil_read_metadata(nowhere->job, &program->module, &program->metadata) &&
           ushi_dxil_print_metadata(nowhere, box, &program->metadata, &program->metadata);
}

/* The listing has already read one program's code, but may have taken its metadata from another. So each
 * program's own metadata is printed here. */
static bool verify_program(text *nowhere, const container *box, view part, dxil_program *program) {
    bool is_listed = part.data == ushi_dxil_find_code(box, USH_DXIL_DEBUG).data;
    program_part header;
    if (!ushi_dxil_read_program(nowhere->job, part, is_listed ? SKIP_BODIES | SKIP_DETAIL : 0, &header,
                                &program->module))
        return false;
    if (is_dxil_module(&program->module))
        program->part = part;
    return (!program->part.data || verify_metadata(nowhere, box, program)) &&
           (is_listed ||
            ushi_llvm_print(&program->module, nowhere, (llvm_commenter){ushi_dxil_comment, false}));
}

static bool verify_reflection(job *work, view bytes) {
    reflection_builder builder;
    const arena mark = work->scratch;
    if (ushi_reflection_begin(&builder, work, USH_FORMAT_DXIL, NULL))
        ushi_dxil_reflect(work, bytes, &builder);
    ushi_result_free(ushi_reflection_finish(&builder));
    ushi_release_scratch(work, &mark);
    return !work->status;
}

bool ushi_dxil_verify(job *work, view bytes) {
    static const ush_dxil_program order[] = {USH_DXIL_REFLECTION, USH_DXIL_DEBUG, USH_DXIL_CODE};
    dxil_program programs[COUNT_OF(order)];
    container box;
    text nowhere;
    bool is_dxil = false;
    if (!ushi_container_open(work, bytes, &box))
        return false;
    if (!ushi_dxil_find_code(&box, USH_DXIL_CODE).data)
        return verify_reflection(work, bytes);
    if (!ushi_text_open_discarding(&nowhere, work))
        return false;
    const arena mark = work->scratch;
    if (!ushi_dxil_list(work, bytes, 0, &nowhere))
        return false;
    ushi_release_scratch(work, &mark);
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        view part = ushi_dxil_find_program(&box, order[i]);
        dxil_program *program = &programs[order[i]];
        program->part = (view){0};
        if (part.data && !verify_program(&nowhere, &box, part, program))
            return false;
        is_dxil |= program->part.data != NULL;
    }
    /* Plain LLVM has nothing to reflect; but if any of the programs is DXIL, the code must be. */
    return (!is_dxil || verify_reflection(work, bytes)) && ushi_dxil_check_agreement(work, &box, programs);
}
