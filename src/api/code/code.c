/* ush_read_code. */
#include "api/code/code.h"
#include "d3d9/d3d9.h"
#include "dxbc/dxbc.h"
#include "dxil/dxil.h"
#include "spirv/spirv.h"

static bool (*const code_readers[FORMAT_COUNT])(job *work, view bytes, code_builder *builder) = {
    [USH_FORMAT_SPIRV] = IF_SPIRV(ushi_spirv_code),
    [USH_FORMAT_DXIL] = IF_DXIL(ushi_dxil_code),
    [USH_FORMAT_DXBC] = IF_DXBC(ushi_dxbc_code),
    [USH_FORMAT_D3D9] = IF_D3D9(ushi_d3d9_code),
};

/* These readers ask more of reflection than its result holds, so they run it themselves. */
static const bool reflects_itself[FORMAT_COUNT] = {[USH_FORMAT_SPIRV] = true, [USH_FORMAT_DXIL] = true};

/* A shader that cannot be reflected still has instructions and lines. */
static const ush_reflection *reflect_for_names(job *work, const ush_shader *shader) {
    const ush_reflection *reflection;
    ush_error failure;
    if (ush_reflect(work->context, shader, NULL, &reflection, &failure))
        ushi_report_unknown_references(work, &failure);
    return reflection;
}

bool ushi_shader_code(job *work, const ush_shader *shader, uint32_t flags, code_purpose purpose,
                      code_builder *builder) {
    *builder = (code_builder){.job = work};
    if (!ushi_require_one_program(work, shader, "list") || !ushi_code_begin(builder, work, shader->format))
        return false;
    builder->wants_source = !(flags & USH_CODE_NO_SOURCE);
    builder->wants_lines = purpose != FOR_RECORD;
    builder->wants_only_references = purpose == FOR_REFERENCES_IN_LISTING;
    builder->wants_references = !(flags & USH_CODE_NO_REFERENCES);
    if (builder->wants_references && !reflects_itself[shader->format])
        builder->reflection = reflect_for_names(work, shader);
    builder->result->has_references = builder->reflection != NULL;
    bool is_read = !work->status && code_readers[shader->format](work, bytes_to_read(shader), builder);
    ush_reflection_free(builder->reflection);
    builder->reflection = NULL;
    for (uint32_t i = 0;
         is_read && builder->wants_source && !builder->result->has_source && i < builder->instructions.count;
         i++)
        builder->result->has_source = builder->instructions.items[i]->source != NULL;
    return is_read;
}

ush_status ush_read_code(ush_context *context, const ush_shader *shader, const ush_code_options *options,
                         const ush_code **code, ush_error *error) {
    job work;
    code_builder builder;
    ush_code_options chosen;
    COPY_OPTIONS(ush_code_options, &chosen, options, find_source_user);
    ushi_job_begin(&work, context, error);
    ushi_shader_code(&work, shader, chosen.flags, FOR_RECORD, &builder);
    *code = ushi_code_finish(&builder);
    return ushi_job_end(&work);
}
