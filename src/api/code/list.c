/* ush_list. */
#include "api/code/code.h"
#include "container/parts/library.h"
#include "d3d9/d3d9.h"
#include "dxbc/dxbc.h"
#include "dxil/dxil.h"
#include "spirv/spirv.h"

static bool (*const listers[FORMAT_COUNT])(job *work, view bytes, uint32_t flags, text *out) = {
    [USH_FORMAT_SPIRV] = IF_SPIRV(ushi_spirv_list),
    [USH_FORMAT_DXIL] = IF_DXIL(ushi_dxil_list),
    [USH_FORMAT_DXBC] = IF_DXBC(ushi_dxbc_list),
    [USH_FORMAT_D3D9] = IF_D3D9(ushi_d3d9_list),
};

bool ushi_shader_list(const ush_shader *shader, uint32_t flags, text *out) {
    ushi_text_write_in_place(out);
    listers[shader->format](out->job, bytes_to_read(shader), flags, out);
    return ushi_text_flush(out);
}

ush_status ush_list(ush_context *context, const ush_shader *shader, const ush_list_options *options,
                    ush_writer writer, ush_error *error) {
    job work;
    text out;
    ush_list_options chosen;
    COPY_OPTIONS(ush_list_options, &chosen, options, flags);
    ushi_job_begin(&work, context, error);
    bool is_library = shader && is_container(shader) && ushi_container_is_library(&shader->box);
    if ((is_library || ushi_require_one_program(&work, shader, "list")) && shader &&
        ushi_text_open(&out, &work, writer, chosen.flags))
        ushi_shader_list(shader, chosen.flags, &out);
    return ushi_job_end(&work);
}
