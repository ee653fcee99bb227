/* A container is sound if it lists and reflects, and would still list with any of its programs stripped. */
#include "dxil/dxil.h"

#include "dxil/listing.h"
#include "dxil/programs.h"
#include "llvm/print.h"

static bool discard_text(void *user, const void *bytes, size_t size) {
    (void)user, (void)bytes, (void)size;
    return true;
}

static bool verify_metadata(text *nowhere, const container *box, const llvm_module *module) {
    dxil_metadata metadata;
    return !is_dxil_module(module) || (ushi_dxil_read_metadata(nowhere->job, module, &metadata) &&
                                       ushi_dxil_print_metadata(nowhere, box, &metadata, &metadata));
}

/* The listing has read all of one program, but takes some of its metadata from another. */
static bool verify_program(text *nowhere, const container *box, view part, bool *is_dxil) {
    bool is_listed = part.data == ushi_dxil_find_code(box, USH_DXIL_DEBUG).data;
    program_part header;
    llvm_module module;
    if (!ushi_dxil_read_program(nowhere->job, part, is_listed ? SKIP_BODIES | SKIP_DETAIL : 0, &header,
                                &module))
        return false;
    *is_dxil |= is_dxil_module(&module);
    return verify_metadata(nowhere, box, &module) &&
           (is_listed || ushi_llvm_print(&module, nowhere, (llvm_commenter){ushi_dxil_comment, false}));
}

static bool verify_reflection(job *work, view bytes) {
    reflection_builder builder;
    if (ushi_reflection_begin(&builder, work, USH_FORMAT_DXIL, NULL))
        ushi_dxil_reflect(work, bytes, &builder);
    ushi_result_free(ushi_reflection_finish(&builder));
    return !work->status;
}

bool ushi_dxil_verify(job *work, view bytes) {
    static const ush_dxil_program programs[] = {USH_DXIL_REFLECTION, USH_DXIL_DEBUG, USH_DXIL_CODE};
    container box;
    text nowhere;
    bool is_dxil = false;
    if (!ushi_container_open(work, bytes, &box) ||
        !ushi_text_open(&nowhere, work, (ush_writer){discard_text, NULL}, 0) ||
        !ushi_dxil_list(work, bytes, 0, &nowhere))
        return false;
    for (size_t i = 0; i < COUNT_OF(programs); i++) {
        view part = ushi_dxil_find_program(&box, programs[i]);
        if (part.data && !verify_program(&nowhere, &box, part, &is_dxil))
            return false;
    }
    /* Plain LLVM has nothing to reflect; but if any of the programs is DXIL, the code must be. */
    return !is_dxil || verify_reflection(work, bytes);
}
