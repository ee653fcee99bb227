/* ush_assemble. */
#include "api/write/edit.h"
#include "api/write/language.h"
#include "container/root_signature/root_signature.h"
#include "container/root_signature/text.h"
#include "d3d9/d3d9.h"
#include "dxbc/dxbc.h"
#include "dxil/dxil.h"
#include "spirv/spirv.h"

/* The input, in one of two forms, and the options. */
typedef struct assembly {
    source_text source;
    view bitcode;
    ush_assemble_options options;
} assembly;

#if USH_WITH_SPIRV
static bool assemble_spirv(job *work, const assembly *input, view *binary) {
    return ushi_spirv_assemble(work, &input->source, &input->options, binary);
}
#endif

#if USH_WITH_DXIL
static bool assemble_dxil(job *work, const assembly *input, view *binary) {
    const ush_shader *original = input->options.like;
    return ushi_dxil_assemble(work, input->bitcode.data ? NULL : &input->source, input->bitcode,
                              original ? original->bytes : (view){0}, binary);
}
#endif

#if USH_WITH_DXBC
static bool assemble_dxbc(job *work, const assembly *input, view *binary) {
    const ush_shader *original = input->options.like;
    return ushi_dxbc_assemble(work, &input->source, original ? original->bytes : (view){0}, binary);
}
#endif

#if USH_WITH_D3D9
static bool assemble_d3d9(job *work, const assembly *input, view *binary) {
    const ush_shader *original = input->options.like;
    return ushi_d3d9_assemble(work, &input->source, original ? original->bytes : (view){0}, binary);
}
#endif

static bool assemble_root_signature(job *work, const assembly *input, view *binary) {
    view part;
    if (!ushi_root_signature_assemble(work, &input->source, &part))
        return false;
    /* From here on, an error's offset is not in the text. */
    work->source = (view){0};
    return input->options.like ? ushi_shader_with_part(work, input->options.like, "RTS0", part, binary)
                               : ushi_root_signature_wrap(work, part, binary);
}

static const struct {
    ush_format format; /* Unknown for a root signature, which can go into any container. */
    bool (*assemble)(job *work, const assembly *input, view *binary);
} assemblers[] = {
    [LANGUAGE_SPIRV] = {USH_FORMAT_SPIRV, IF_SPIRV(assemble_spirv)},
    [LANGUAGE_LLVM] = {USH_FORMAT_DXIL, IF_DXIL(assemble_dxil)},
    [LANGUAGE_BITCODE] = {USH_FORMAT_DXIL, IF_DXIL(assemble_dxil)},
    [LANGUAGE_DXBC] = {USH_FORMAT_DXBC, IF_DXBC(assemble_dxbc)},
    [LANGUAGE_D3D9] = {USH_FORMAT_D3D9, IF_D3D9(assemble_d3d9)},
    [LANGUAGE_ROOT_SIGNATURE] = {USH_FORMAT_UNKNOWN, assemble_root_signature},
};

static bool assemble(job *work, view bytes, assembly *input, view *binary) {
    language found = ushi_tell_language(work, bytes, &input->source);
    ush_format format = assemblers[found].format;
    const ush_shader *original = input->options.like;
    if (!found || (format && !ushi_require_format(work, format)))
        return false;
    if (format && original && original->format != format)
        return FAIL(work, USH_ERROR_FORMAT, USH_NO_OFFSET, "the listing is %s, but the original is %s",
                    ush_format_traits_of(format)->title, ush_format_traits_of(original->format)->title);
    input->bitcode = found == LANGUAGE_BITCODE ? bytes : (view){0};
    return assemblers[found].assemble(work, input, binary);
}

ush_status ush_assemble(ush_context *context, const void *source, size_t size,
                        const ush_assemble_options *options, ush_writer writer, ush_error *error) {
    job work;
    view bytes, binary = {0};
    assembly input;
    COPY_OPTIONS(ush_assemble_options, &input.options, options, like);
    const ush_shader *original = input.options.like;
    ushi_job_begin_edit(&work, context, error);
    if (ushi_take_input(&work, source, size, &bytes) &&
        (!original || ushi_check_before_edit(&work, original)) && assemble(&work, bytes, &input, &binary) &&
        (!original || ushi_check_after_edit(&work, original, EDIT_KEEPS_CONSISTENCY, binary)) &&
        ushi_warn_unless_covered(&work, binary))
        ushi_deliver(&work, binary, writer);
    return ushi_job_end(&work);
}
