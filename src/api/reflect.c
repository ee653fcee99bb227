/* ush_reflect. */
#include "container/root_signature/reflect.h"
#include "api/open/shader.h"
#include "container/describe.h"
#include "d3d9/d3d9.h"
#include "dxbc/dxbc.h"
#include "dxil/dxil.h"
#include "spirv/spirv.h"

static bool (*const reflectors[FORMAT_COUNT])(job *work, view bytes, reflection_builder *builder) = {
    [USH_FORMAT_SPIRV] = IF_SPIRV(ushi_spirv_reflect),
    [USH_FORMAT_DXIL] = IF_DXIL(ushi_dxil_reflect),
    [USH_FORMAT_DXBC] = IF_DXBC(ushi_dxbc_reflect),
    [USH_FORMAT_D3D9] = IF_D3D9(ushi_d3d9_reflect),
};

const ush_reflection *ushi_shader_reflect(job *work, const ush_shader *shader,
                                          const ush_reflect_options *options) {
    if (!ushi_require_shader(work, shader))
        return NULL;
    bool has_only_reflection = is_container(shader) && shader->format == USH_FORMAT_DXIL &&
                               ushi_container_holds_only_reflection(&shader->box);
    if (!has_only_reflection && !ushi_require_one_program(work, shader, "reflect"))
        return NULL;
    reflection_builder builder;
    const arena mark = work->scratch;
    if (ushi_reflection_begin(&builder, work, shader->format, options) &&
        reflectors[shader->format](work, bytes_to_read(shader), &builder) && is_container(shader)) {
        view root_signature = ushi_container_find(&shader->box, "RTS0");
        if (root_signature.data)
            ushi_reflect_root_signature(&builder, root_signature);
    }
    const ush_reflection *reflection = ushi_reflection_finish(&builder);
    ushi_release_scratch(work, &mark);
    return reflection;
}

ush_status ush_reflect(ush_context *context, const ush_shader *shader, const ush_reflect_options *options,
                       const ush_reflection **reflection, ush_error *error) {
    job work;
    ushi_job_begin(&work, context, error);
    *reflection = ushi_shader_reflect(&work, shader, options);
    return ushi_job_end(&work);
}
