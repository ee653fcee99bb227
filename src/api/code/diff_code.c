/* ush_diff_code. */
#include "api/open/shader.h"
#include "code/diff/diff.h"
#include "d3d9/d3d9.h"
#include "dxbc/dxbc.h"
#include "dxil/dxil.h"
#include "spirv/spirv.h"

static comparable_lister *const comparable_listers[FORMAT_COUNT] = {
    [USH_FORMAT_SPIRV] = IF_SPIRV(ushi_spirv_list_comparably),
    [USH_FORMAT_DXIL] = IF_DXIL(ushi_dxil_list_comparably),
    [USH_FORMAT_DXBC] = IF_DXBC(ushi_dxbc_list_comparably),
    [USH_FORMAT_D3D9] = IF_D3D9(ushi_d3d9_list_comparably),
};

static bool read_side_to_compare(code_differ *self, int side, const ush_shader *shader) {
    return ushi_require_one_program(self->job, shader, "list") && shader &&
           ushi_read_code_side(self, &self->sides[side], comparable_listers[shader->format], shader->bytes) &&
           ushi_hash_code_side(self, &self->sides[side]);
}

ush_status ush_diff_code(ush_context *context, const ush_shader *before, const ush_shader *after,
                         const ush_code_diff_options *options, ush_writer writer, bool *differs,
                         ush_error *error) {
    job work;
    text out;
    ush_code_diff_options chosen;
    COPY_OPTIONS(ush_code_diff_options, &chosen, options, new_label);
    ushi_job_begin(&work, context, error);
    if (before && after)
        note_input_size(&work, (uint64_t)before->bytes.size + after->bytes.size);
    code_differ self = {.job = &work};
    void *owner = ushi_result_create(&work, 0, &self.memory);
    bool is_compared = owner && read_side_to_compare(&self, OLD_CODE, before) &&
                       read_side_to_compare(&self, NEW_CODE, after) && ushi_pair_code(&self);
    bool is_different = !is_compared || ushi_code_differs(&self);
    if (is_compared && is_different && writer.write && ushi_text_open(&out, &work, writer, 0)) {
        ushi_write_code_diff(&self, &chosen, &out);
        ushi_text_flush(&out);
    }
    ushi_result_discard(owner);
    if (differs)
        *differs = is_different;
    return ushi_job_end(&work);
}
