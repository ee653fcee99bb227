/* ush_describe. */
#include "container/describe.h"
#include "api/mod_hashes.h"
#include "d3d9/d3d9.h"
#include "dxbc/dxbc.h"
#include "dxil/dxil.h"
#include "spirv/spirv.h"

/* For a container, these add to what its directory gives. */
static bool (*const describers[FORMAT_COUNT])(job *work, view bytes, info_builder *builder) = {
    [USH_FORMAT_SPIRV] = IF_SPIRV(ushi_spirv_describe),
    [USH_FORMAT_DXIL] = IF_DXIL(ushi_dxil_describe),
    [USH_FORMAT_DXBC] = IF_DXBC(ushi_dxbc_describe),
    [USH_FORMAT_D3D9] = IF_D3D9(ushi_d3d9_describe),
};

static bool fill_info(job *work, const ush_shader *shader, info_builder *builder) {
    if (foreign_payload_of(shader)) {
        builder->result->contents = ushi_keep_name(builder->memory, foreign_payload_of(shader));
        return true;
    }
    if (is_container(shader) && !ushi_container_describe(work, &shader->box, builder))
        return false;
    return !describers[shader->format] || describers[shader->format](work, bytes_to_read(shader), builder);
}

static const ush_info *describe(job *work, const ush_shader *shader) {
    info_builder builder;
    note_input_size(work, bytes_to_read(shader).size);
    if (ushi_info_begin(&builder, work, shader->format, shader->bytes.size) &&
        fill_info(work, shader, &builder))
        ushi_describe_mod_hashes(shader, &builder);
    return ushi_info_finish(&builder);
}

ush_status ush_describe(ush_context *context, const ush_shader *shader, const ush_info **info,
                        ush_error *error) {
    job work;
    ushi_job_begin(&work, context, error);
    *info = shader ? describe(&work, shader) : NULL;
    if (!shader)
        ushi_fail(&work, USH_ERROR_ARGUMENT, USH_NO_OFFSET, "the shader is NULL");
    return ushi_job_end(&work);
}
