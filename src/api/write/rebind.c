/* ush_rebind. */
#include "model/rebind.h"
#include "api/write/edit.h"
#include "d3d9/d3d9.h"
#include "dxbc/dxbc.h"
#include "dxil/dxil.h"
#include "spirv/spirv.h"

/* A format has one of the two. */
typedef struct rebinder {
    /* This makes its own plan, since a reflection does not list all that it can move. */
    bool (*plan_and_write)(job *work, view bytes, const ush_rebind_options *options, view *binary);
    bool (*write)(job *work, view bytes, const rebind_plan *plan, view *binary);
} rebinder;

static const rebinder rebinders[FORMAT_COUNT] = {
    [USH_FORMAT_SPIRV] = {.plan_and_write = IF_SPIRV(ushi_spirv_rebind)},
    [USH_FORMAT_DXIL] = {.write = IF_DXIL(ushi_dxil_rebind)},
    [USH_FORMAT_DXBC] = {.write = IF_DXBC(ushi_dxbc_rebind)},
    [USH_FORMAT_D3D9] = {.plan_and_write = IF_D3D9(ushi_d3d9_rebind)},
};

static bool rebind(job *work, const ush_shader *shader, const ush_rebind_options *options, view *binary) {
    const rebinder *calls = &rebinders[shader->format];
    if (calls->plan_and_write)
        return calls->plan_and_write(work, shader->bytes, options, binary);
    if (!ushi_require_one_program(work, shader, "rebind"))
        return false;
    const ush_reflection *reflection = ushi_shader_reflect(work, shader, NULL);
    rebind_plan plan;
    bool is_written = reflection && ushi_rebind_plan(work, reflection, options, &plan) &&
                      calls->write(work, shader->bytes, &plan, binary);
    ush_reflection_free(reflection);
    return is_written;
}

ush_status ush_rebind(ush_context *context, const ush_shader *shader, const ush_rebind_options *options,
                      ush_writer writer, ush_error *error) {
    job work;
    view binary = {0};
    ush_rebind_options chosen;
    ushi_job_begin_edit(&work, context, error);
    if (ushi_check_before_edit(&work, shader) && ushi_rebind_options_take(&work, options, &chosen) &&
        rebind(&work, shader, &chosen, &binary) &&
        ushi_check_after_edit(&work, shader, EDIT_KEEPS_CONSISTENCY, binary) &&
        ushi_warn_unless_covered(&work, binary))
        ushi_deliver(&work, binary, writer);
    return ushi_job_end(&work);
}
