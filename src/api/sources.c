#include "api/shader.h"
#include "dxil/dxil.h"
#include "spirv/spirv.h"
#include "wrappers/pdb_sources.h"
#include "wrappers/wrappers.h"

static bool is_fxc_pdb(const ush_shader *shader) {
    return shader && foreign_payload_of(shader) && ushi_pdb_recognize(shader->bytes);
}

static bool gather(job *work, const ush_shader *shader, sources_builder *builder) {
    if (is_fxc_pdb(shader))
        return ushi_pdb_sources(builder, shader->bytes);
    if (!ushi_holds_shader(work, shader))
        return false;
    if (shader->format == USH_FORMAT_SPIRV)
        return ushi_spirv_sources(work, shader->bytes, builder);
    view pdb = ushi_container_find(&shader->box, "SPDB");
    if (pdb.data)
        return ushi_pdb_sources(builder, pdb);
    view old_form = ushi_container_find(&shader->box, "SDBG");
    if (old_form.data)
        return UNSUPPORTED(work, old_form.origin,
                           "cannot read sources from SDBG, the debug part of old versions of fxc");
    /* A slim PDB's container has no program, so its format is no guide. */
    return ushi_dxil_sources(work, &shader->box, builder);
}

ush_status ush_read_sources(ush_context *context, const ush_shader *shader,
                            const ush_sources_options *options, const ush_sources **sources,
                            ush_error *error) {
    job work;
    sources_builder builder;
    ushi_job_begin(&work, context, error);
    if (ushi_sources_begin(&builder, &work, options))
        gather(&work, shader, &builder);
    *sources = ushi_sources_finish(&builder);
    return ushi_job_end(&work);
}
