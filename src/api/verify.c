/* ush_verify. */
#include "api/open/shader.h"
#include "container/describe.h"
#include "container/digest.h"
#include "d3d9/d3d9.h"
#include "dxbc/dxbc.h"
#include "dxil/dxil.h"
#include "spirv/spirv.h"

static bool (*const verifiers[FORMAT_COUNT])(job *work, view bytes) = {
    [USH_FORMAT_SPIRV] = IF_SPIRV(ushi_spirv_verify),
    [USH_FORMAT_DXIL] = IF_DXIL(ushi_dxil_verify),
    [USH_FORMAT_DXBC] = IF_DXBC(ushi_dxbc_verify),
    [USH_FORMAT_D3D9] = IF_D3D9(ushi_d3d9_verify),
};

static bool verify_parts(job *work, const container *box) {
    ush_format format;
    return ushi_container_format(work, box, &format) && ushi_container_check_parts(work, box) &&
           (!verifiers[format] || verifiers[format](work, box->bytes));
}

bool ushi_verify_contents(job *work, const container *box) {
    return ushi_container_check_layout(work, box, box->bytes.size) && verify_parts(work, box);
}

/* The digest is checked last, because its errors advise signing, which would not mend a malformed file. */
static bool verify(job *work, const ush_shader *shader, uint32_t flags, ush_digest_state *state) {
    if (!is_container(shader))
        return verifiers[shader->format](work, shader->bytes);
    uint8_t expected[CONTAINER_DIGEST_SIZE];
    *state = ushi_container_digest(&shader->box, expected);
    /* DXC never signs the container in a PDB, and no driver loads it. */
    bool needs_digest = !is_from_pdb(shader) || *state != USH_DIGEST_UNSIGNED;
    return ushi_container_check_layout(work, &shader->box, shader->input_size) &&
           (flags & USH_VERIFY_QUICK || verify_parts(work, &shader->box)) &&
           (!needs_digest || ushi_container_check_digest(work, &shader->box, *state));
}

ush_status ush_verify_with(ush_context *context, const ush_shader *shader, const ush_verify_options *options,
                           ush_digest_state *digest_state, ush_error *error) {
    job work;
    ush_digest_state state = USH_DIGEST_NOT_APPLICABLE;
    ush_verify_options chosen;
    COPY_OPTIONS(ush_verify_options, &chosen, options, flags);
    ushi_job_begin(&work, context, error);
    if (ushi_require_shader(&work, shader))
        verify(&work, shader, chosen.flags, &state);
    if (digest_state)
        *digest_state = state;
    return ushi_job_end(&work);
}

ush_status ush_verify(ush_context *context, const ush_shader *shader, ush_error *error) {
    return ush_verify_with(context, shader, NULL, NULL, error);
}
