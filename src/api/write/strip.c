/* ush_strip. */
#include "api/write/edit.h"
#include "container/pdb/msf.h"
#include "d3d9/d3d9.h"
#include "dxbc/dxbc.h"
#include "dxil/dxil.h"
#include "spirv/spirv.h"

/* The debug name, ILDN, stays: it is how a debugger finds the PDB of a stripped shader. */
static const struct {
    char name[5];
    ush_strip_flag flag;
} strippable_parts[] = {
    {"ILDB", USH_STRIP_DEBUG},      {"SRCI", USH_STRIP_DEBUG},          {"PDBI", USH_STRIP_DEBUG},
    {"SDBG", USH_STRIP_DEBUG},      {"SPDB", USH_STRIP_DEBUG},          {"STAT", USH_STRIP_REFLECTION},
    {"RDEF", USH_STRIP_REFLECTION}, {"RTS0", USH_STRIP_ROOT_SIGNATURE}, {"PRIV", USH_STRIP_PRIVATE},
};

static bool remove_parts(job *work, part_list *parts, uint32_t flags, view *binary) {
    /* DXC can store the whole PDB, sources and all, as the private data. */
    const named_part *private_data = ushi_parts_find(parts, "PRIV");
    if (flags & USH_STRIP_DEBUG && private_data && ushi_msf_recognize(private_data->bytes))
        flags |= USH_STRIP_PRIVATE;
    for (size_t i = 0; i < COUNT_OF(strippable_parts); i++)
        if (flags & strippable_parts[i].flag)
            ushi_parts_remove(parts, strippable_parts[i].name);
    return ushi_container_write(work, parts, binary);
}

#if USH_WITH_DXBC
static bool strip_dxbc(job *work, view bytes, uint32_t flags, part_list *parts) {
    (void)bytes;
    return !(flags & USH_STRIP_DEBUG) || ushi_dxbc_strip_debug_data(work, parts);
}
#endif

/* A format has one of the two, or neither if it is not built. */
typedef struct stripper {
    bool (*strip_module)(job *work, view bytes, uint32_t flags, view *binary);
    /* This replaces the parts that must change inside. Whole parts are removed afterwards. */
    bool (*strip_programs)(job *work, view bytes, uint32_t flags, part_list *parts);
} stripper;

static const stripper strippers[FORMAT_COUNT] = {
    [USH_FORMAT_SPIRV] = {.strip_module = IF_SPIRV(ushi_spirv_strip)},
    [USH_FORMAT_DXIL] = {.strip_programs = IF_DXIL(ushi_dxil_strip)},
    [USH_FORMAT_DXBC] = {.strip_programs = IF_DXBC(strip_dxbc)},
    [USH_FORMAT_D3D9] = {.strip_module = IF_D3D9(ushi_d3d9_strip)},
};

static bool strip(job *work, const ush_shader *shader, uint32_t flags, view *binary) {
    const stripper *calls = &strippers[shader->format];
    part_list parts = {0};
    if (calls->strip_module)
        return calls->strip_module(work, shader->bytes, flags, binary);
    return ushi_parts_list(work, &shader->box, &parts) &&
           (!calls->strip_programs || calls->strip_programs(work, shader->bytes, flags, &parts)) &&
           remove_parts(work, &parts, flags, binary);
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
