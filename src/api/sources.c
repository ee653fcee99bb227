/* ush_read_sources. */
#include "container/pdb/sources.h"
#include "api/open/shader.h"
#include "d3d9/d3d9.h"
#include "dxbc/dxbc.h"
#include "dxil/dxil.h"
#include "spirv/spirv.h"

/* A slim PDB's container has no program, so the parts decide here, and not the format. */
static bool read_container_sources(job *work, view bytes, sources_builder *builder) {
    bool (*const read_dxc_sources)(job * work, const container *box, sources_builder *builder) =
        IF_DXIL(ushi_dxil_sources);
    bool (*const read_sdbg)(sources_builder * builder, view bytes) = IF_DXBC(ushi_dxbc_sdbg_sources);
    container box;
    if (!ushi_container_open(work, bytes, &box))
        return false;
    view pdb = ushi_container_find(&box, "SPDB"), old_form = ushi_container_find(&box, "SDBG");
    if (pdb.data)
        return ushi_pdb_sources(builder, pdb);
    if (old_form.data)
        return read_sdbg ? read_sdbg(builder, old_form) : ushi_require_format(work, USH_FORMAT_DXBC);
    if (read_dxc_sources)
        return read_dxc_sources(work, &box, builder);
    return !ushi_container_find(&box, "SRCI").data || ushi_require_format(work, USH_FORMAT_DXIL);
}

static bool (*const source_readers[FORMAT_COUNT])(job *work, view bytes, sources_builder *builder) = {
    [USH_FORMAT_SPIRV] = IF_SPIRV(ushi_spirv_sources),
    [USH_FORMAT_DXIL] = read_container_sources,
    [USH_FORMAT_DXBC] = read_container_sources,
    [USH_FORMAT_D3D9] = IF_D3D9(ushi_d3d9_sources),
};

static bool read_sources(job *work, const ush_shader *shader, sources_builder *builder) {
    if (!shader)
        return ushi_require_shader(work, shader);
    if (is_pdb_from_fxc(shader))
        return ushi_pdb_sources(builder, shader->bytes);
    return ushi_require_shader(work, shader) &&
           source_readers[shader->format](work, bytes_to_read(shader), builder);
}

ush_status ush_read_sources(ush_context *context, const ush_shader *shader,
                            const ush_sources_options *options, const ush_sources **sources,
                            ush_error *error) {
    job work;
    sources_builder builder;
    ushi_job_begin(&work, context, error);
    if (ushi_sources_begin(&builder, &work, options))
        read_sources(&work, shader, &builder);
    *sources = ushi_sources_finish(&builder);
    return ushi_job_end(&work);
}
