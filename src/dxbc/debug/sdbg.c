/* SDBG's tables, and the source files in them. */
#include "dxbc/debug/sdbg.h"

#include "container/pdb/sources.h"
#include "dxbc/dxbc.h"

enum { HEADER_SIZE = 84, FIRST_TABLE_AT = 20, NUMBERS_AT = 76, STRINGS_AT = 80 };
enum { FILE_TEXT_AT = 8 };

static const struct {
    uint32_t record_size;
    const char *name;
} tables[SDBG_TABLE_COUNT] = {{16, "file"},  {396, "instruction"}, {24, "scalar"},  {24, "input"},
                              {20, "token"}, {20, "scope"},        {44, "variable"}};

bool ushi_sdbg_open(job *work, view bytes, sdbg_part *part) {
    if (bytes.size < HEADER_SIZE || view_u32(bytes, 0) != HEADER_SIZE)
        return MALFORMED(work, bytes.origin, "SDBG does not start with a header of %d bytes", HEADER_SIZE);
    view data = view_after(bytes, HEADER_SIZE);
    *part = (sdbg_part){.job = work,
                        .bytes = bytes,
                        .numbers = view_after(data, view_u32(bytes, NUMBERS_AT)),
                        .strings = view_after(data, view_u32(bytes, STRINGS_AT))};
    for (size_t i = 0; i < SDBG_TABLE_COUNT; i++) {
        size_t at = FIRST_TABLE_AT + i * 8;
        uint64_t size = (uint64_t)view_u32(bytes, at) * tables[i].record_size;
        uint32_t offset = size ? view_u32(bytes, at + 4) : 0;
        if (!view_holds(data, offset, size))
            return MALFORMED(work, bytes.origin + at, "the table of %ss runs past the end of SDBG",
                             tables[i].name);
        part->tables[i] = view_part(data, offset, (size_t)size);
    }
    return true;
}

uint32_t ushi_sdbg_count(const sdbg_part *part, sdbg_table which) {
    return (uint32_t)(part->tables[which].size / tables[which].record_size);
}

view ushi_sdbg_record(const sdbg_part *part, sdbg_table which, uint32_t index) {
    size_t size = tables[which].record_size;
    if (index < ushi_sdbg_count(part, which))
        return view_part(part->tables[which], index * size, size);
    ushi_fail(part->job, USH_ERROR_MALFORMED, part->tables[which].origin, "SDBG has no %s %u",
              tables[which].name, index);
    return view_part(part->bytes, 0, 0);
}

view ushi_sdbg_text(const sdbg_part *part, uint32_t offset, uint32_t size) {
    if (view_holds(part->strings, offset, size))
        return view_part(part->strings, offset, size);
    ushi_fail(part->job, USH_ERROR_MALFORMED, part->strings.origin, "a string runs past the end of SDBG");
    return view_part(part->bytes, 0, 0);
}

static bool set_setting(sources_builder *builder, const sdbg_part *part, size_t at, const char **field) {
    const char *value = view_string(part->strings, view_u32(part->bytes, at));
    return !value || ushi_sources_set(builder, field, string_view(value));
}

bool ushi_dxbc_sdbg_sources(sources_builder *builder, view bytes) {
    sdbg_part part;
    /* Files may share their text, but seldom do. */
    work_budget budget = make_budget(builder->work, bytes.origin, (uint64_t)bytes.size * 16);
    if (!ushi_sdbg_open(builder->work, bytes, &part))
        return false;
    for (uint32_t i = 0; i < ushi_sdbg_count(&part, SDBG_FILES); i++) {
        view file = ushi_sdbg_record(&part, SDBG_FILES, i);
        view name = ushi_sdbg_text(&part, view_u32(file, 0), view_u32(file, 4));
        view contents = ushi_sdbg_text(&part, view_u32(file, FILE_TEXT_AT), view_u32(file, FILE_TEXT_AT + 4));
        if (!budget_spend(&budget, name.size + contents.size, "copying the source files") ||
            !ushi_sources_add_file(builder, name, contents) ||
            !ushi_sources_set(builder, &builder->result->main_file, name))
            return false;
    }
    return set_setting(builder, &part, SDBG_ENTRY_POINT_AT, &builder->result->entry_point) &&
           set_setting(builder, &part, SDBG_PROFILE_AT, &builder->result->profile) &&
           ushi_add_fxc_options(builder, view_u32(bytes, SDBG_FLAGS_AT));
}
