/* The front door for writing: tells the format, and hands over to it. */
#include "unshade/edit.h"

#include "api/edit_parts.h"
#include "api/language.h"
#include "api/signing.h"
#include "base/deliver.h"
#include "container/root_signature/root_signature.h"
#include "container/root_signature/text.h"
#include "dxbc/edit.h"
#include "dxil/dxil.h"
#include "model/rebind.h"
#include "spirv/spirv.h"
#include "wrappers/msf.h"

static bool assemble_dxil(job *work, const source_text *source, view bitcode, const ush_shader *like,
                          view *binary) {
    if (like && ush_shader_format(like) != USH_FORMAT_DXIL)
        return FAIL(work, USH_ERROR_FORMAT, USH_NO_OFFSET, "this is DXIL, but the shader to be like is not");
    return ushi_dxil_assemble(work, source, bitcode, bytes_of(like), binary);
}

static bool assemble_dxbc(job *work, const source_text *source, const ush_shader *like, view *binary) {
    if (!like)
        return FAIL(with_remedy(work, USH_REMEDY_GIVE_ORIGINAL), USH_ERROR_ARGUMENT, USH_NO_OFFSET,
                    "a Shader Model 4 or 5 listing needs its original: only comments show the "
                    "signatures and RDEF, and not all of them");
    if (ush_shader_format(like) != USH_FORMAT_DXBC)
        return FAIL(work, USH_ERROR_FORMAT, USH_NO_OFFSET,
                    "this is Shader Model 4 or 5, but the shader to be like is not");
    return ushi_dxbc_assemble(work, source, bytes_of(like), binary);
}

static bool assemble_root_signature(job *work, const source_text *source, const ush_shader *like,
                                    view *binary) {
    view part;
    if (!ushi_root_signature_assemble(work, source, &part))
        return false;
    work->source = (view){0};
    return like ? ushi_shader_with_part(work, like, "RTS0", part, binary)
                : ushi_root_signature_wrap(work, part, binary);
}

static bool assemble(job *work, view input, const ush_assemble_options *options, view *binary) {
    source_text source;
    switch (ushi_tell_language(work, input, &source)) {
    case LANGUAGE_SPIRV:
        if (options->like && ush_shader_format(options->like) != USH_FORMAT_SPIRV)
            return FAIL(work, USH_ERROR_FORMAT, USH_NO_OFFSET,
                        "this is SPIR-V, but the shader to be like is not");
        return ushi_spirv_assemble(work, &source, options, binary);
    case LANGUAGE_LLVM: return assemble_dxil(work, &source, (view){0}, options->like, binary);
    case LANGUAGE_BITCODE: return assemble_dxil(work, NULL, input, options->like, binary);
    case LANGUAGE_DXBC: return assemble_dxbc(work, &source, options->like, binary);
    case LANGUAGE_ROOT_SIGNATURE: return assemble_root_signature(work, &source, options->like, binary);
    default: return false;
    }
}

ush_status ush_assemble(ush_context *context, const void *source, size_t size,
                        const ush_assemble_options *options, ush_writer writer, ush_error *error) {
    job work;
    view input, binary = {0};
    ush_assemble_options chosen;
    COPY_OPTIONS(ush_assemble_options, &chosen, options, like);
    ushi_job_begin_edit(&work, context, error);
    if (ushi_take_input(&work, source, size, &input) &&
        (!chosen.like || ushi_check_before_edit(&work, chosen.like)) &&
        assemble(&work, input, &chosen, &binary) &&
        (!chosen.like || ushi_check_after_edit(&work, chosen.like, EDIT_KEEPS_CONSISTENCY, binary)) &&
        ushi_warn_unless_covered(&work, binary))
        ushi_deliver(&work, binary, writer);
    return ushi_job_end(&work);
}

/* The debug name, ILDN, stays: it is how a debugger finds the PDB of a stripped shader. */
static const struct {
    char name[5];
    ush_strip_flag flag;
} strippable_parts[] = {
    {"ILDB", USH_STRIP_DEBUG},      {"SRCI", USH_STRIP_DEBUG},      {"PDBI", USH_STRIP_DEBUG},
    {"STAT", USH_STRIP_REFLECTION}, {"RDEF", USH_STRIP_REFLECTION}, {"RTS0", USH_STRIP_ROOT_SIGNATURE},
    {"PRIV", USH_STRIP_PRIVATE},
};

static bool strip(job *work, const ush_shader *shader, uint32_t flags, view *binary) {
    if (!ushi_holds_shader(work, shader))
        return false;
    if (ush_shader_format(shader) == USH_FORMAT_SPIRV)
        return ushi_spirv_strip(work, bytes_of(shader), flags, binary);
    part_list parts = {0};
    if (!ushi_shader_parts(work, shader, &parts))
        return false;
    if (ush_shader_format(shader) == USH_FORMAT_DXIL &&
        !ushi_dxil_strip(work, bytes_of(shader), flags, &parts))
        return false;
    if (flags & USH_STRIP_DEBUG && !ushi_dxbc_strip_debug_data(work, &parts))
        return false;
    /* DXC can store the whole PDB, sources and all, as the private data. */
    const named_part *private_data = ushi_parts_find(&parts, "PRIV");
    if (flags & USH_STRIP_DEBUG && private_data && ushi_msf_recognize(private_data->bytes))
        flags |= USH_STRIP_PRIVATE;
    for (size_t i = 0; i < COUNT_OF(strippable_parts); i++)
        if (flags & strippable_parts[i].flag)
            ushi_parts_remove(&parts, strippable_parts[i].name);
    return ushi_container_write(work, &parts, binary);
}

static uint32_t with_default(uint32_t flags) {
    return flags & ~(uint32_t)USH_STRIP_KEEP_NAMES ? flags : flags | USH_STRIP_DEBUG;
}

ush_status ush_strip(ush_context *context, const ush_shader *shader, const ush_strip_options *options,
                     ush_writer writer, ush_error *error) {
    job work;
    view binary = {0};
    ush_strip_options chosen;
    COPY_OPTIONS(ush_strip_options, &chosen, options, flags);
    ushi_job_begin_edit(&work, context, error);
    if (ushi_check_before_edit(&work, shader) && strip(&work, shader, with_default(chosen.flags), &binary) &&
        ushi_check_after_edit(&work, shader, EDIT_KEEPS_CONSISTENCY, binary))
        ushi_deliver(&work, binary, writer);
    return ushi_job_end(&work);
}

static bool rebind(job *work, const ush_shader *shader, const ush_rebind_options *options, view *binary) {
    view bytes = bytes_of(shader);
    if (shader->format == USH_FORMAT_SPIRV)
        return ushi_spirv_rebind(work, bytes, options, binary);
    const ush_reflection *reflection = ushi_shader_reflect(work, shader, NULL);
    rebind_plan plan;
    bool is_written = reflection && ushi_rebind_plan(work, reflection, options, &plan) &&
                      (shader->format == USH_FORMAT_DXBC ? ushi_dxbc_rebind(work, bytes, &plan, binary)
                                                         : ushi_dxil_rebind(work, bytes, &plan, binary));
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
