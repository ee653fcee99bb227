/* Turns the settings that fxc records into its command line. */
#include "container/pdb/sources.h"

#include <stdlib.h>

enum { OPTIMIZATION_MASK = 0xc000 };

/* D3DCompile's flags, as fxc's options. /O1 is the default, and sets none. */
static const struct {
    uint32_t bits;
    const char *option;
} options[] = {
    {0x1, "/Zi"},
    {0x2, "/Vd"},
    {0x4, "/Od"},
    {0x8, "/Zpr"},
    {0x10, "/Zpc"},
    {0x20, "/Gpp"},
    {0x100, "/Op"},
    {0x200, "/Gfa"},
    {0x400, "/Gfp"},
    {0x800, "/Ges"},
    {0x1000, "/Gec"},
    {0x2000, "/Gis"},
    {0x4000, "/O0"},
    {0xc000, "/O2"},
    {0x8000, "/O3"},
    {0x40000, "/WX"},
    {0x80000, "/res_may_alias"},
    {0x100000, "/enable_unbounded_descriptor_tables"},
    {0x200000, "/all_resources_bound"},
    {0x400000, "/Zss"},
    {0x800000, "/Zsb"},
};

bool ushi_add_fxc_options(sources_builder *builder, unsigned long flags) {
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        uint32_t mask = options[i].bits & OPTIMIZATION_MASK ? OPTIMIZATION_MASK : options[i].bits;
        if ((flags & mask) == options[i].bits &&
            !ushi_sources_add(builder, &builder->arguments, string_view(options[i].option)))
            return false;
    }
    return true;
}

/* They are one string, such as " /DA=1 /DB=x y". */
static bool add_defines(sources_builder *builder, const char *at) {
    while (*at) {
        at += strspn(at, " ");
        at += starts_with(at, "/D") ? 2 : 0;
        at += strspn(at, " ");
        const char *start = at;
        while (*at && !starts_with(at, " /D"))
            at++;
        view define = {(const uint8_t *)start, (size_t)(at - start), 0};
        if (define.size && !ushi_sources_add(builder, &builder->defines, define))
            return false;
    }
    return true;
}

static const char *setting_or_empty(const pdb_file *pdb, const char *key) {
    const char *value = ushi_pdb_setting(pdb, key);
    return value ? value : "";
}

bool ushi_pdb_settings(sources_builder *builder, const pdb_file *pdb) {
    ush_sources *result = builder->result;
    return ushi_sources_set(builder, &result->entry_point, string_view(setting_or_empty(pdb, "hlslEntry"))) &&
           ushi_sources_set(builder, &result->profile, string_view(setting_or_empty(pdb, "hlslTarget"))) &&
           ushi_add_fxc_options(builder, strtoul(setting_or_empty(pdb, "hlslFlags"), NULL, 16)) &&
           add_defines(builder, setting_or_empty(pdb, "hlslDefines")) && !builder->work->status;
}
