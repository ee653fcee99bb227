/* fxc keeps its settings as pairs of strings, in the environment symbol of a PDB's only module. */
#include "wrappers/pdb_sources.h"

#include <stdlib.h>

enum {
    MODULES_STREAM = 3,
    MODULES_SIZE_AT = 24,
    FIRST_MODULE_STREAM_AT = 98,
    FIRST_MODULE_SYMBOLS_SIZE_AT = 100,
    FIRST_SYMBOL_AT = 4,
    SYMBOL_ENVIRONMENT = 0x113d,
    ENVIRONMENT_STRINGS_AT = 5,
    OPTIMIZATION_MASK = 0xc000
};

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

static bool add_options(sources_builder *builder, unsigned long flags) {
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

static bool add_setting(sources_builder *builder, const char *key, const char *value) {
    if (strcmp(key, "hlslEntry") == 0)
        return ushi_sources_set(builder, &builder->result->entry_point, string_view(value));
    if (strcmp(key, "hlslTarget") == 0)
        return ushi_sources_set(builder, &builder->result->profile, string_view(value));
    if (strcmp(key, "hlslFlags") == 0)
        return add_options(builder, strtoul(value, NULL, 16));
    return strcmp(key, "hlslDefines") != 0 || add_defines(builder, value);
}

static bool add_environment(sources_builder *builder, view symbol) {
    size_t at = ENVIRONMENT_STRINGS_AT;
    for (;;) {
        const char *key = view_string(symbol, at);
        const char *value = key && *key ? view_string(symbol, at + strlen(key) + 1) : NULL;
        if (!value)
            return true;
        if (!add_setting(builder, key, value))
            return false;
        at += strlen(key) + strlen(value) + 2;
    }
}

bool ushi_pdb_settings(sources_builder *builder, const msf_file *file) {
    view modules = ushi_msf_peek(file, MODULES_STREAM), symbols;
    if (!view_u32(modules, MODULES_SIZE_AT))
        return true;
    if (!ushi_msf_read(file, &builder->work->scratch, view_u16(modules, FIRST_MODULE_STREAM_AT), &symbols))
        return false;
    symbols.size = MIN(symbols.size, view_u32(modules, FIRST_MODULE_SYMBOLS_SIZE_AT));
    for (size_t at = FIRST_SYMBOL_AT, size; at < symbols.size; at += size) {
        size = view_u16(symbols, at) + 2;
        if (!view_holds(symbols, at, size))
            return MALFORMED(builder->work, file->bytes.origin, "a symbol of the PDB runs past its stream");
        if (view_u16(symbols, at + 2) == SYMBOL_ENVIRONMENT)
            return add_environment(builder, view_part(symbols, at, size));
    }
    return true;
}
