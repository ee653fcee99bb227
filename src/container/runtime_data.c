#include "container/runtime_data.h"

enum { RDAT_VERSION = 0x10, SECTION_HEADER_SIZE = 8, TABLE_HEADER_SIZE = 8 };

static bool is_table(uint32_t section) {
    return section != RDAT_STRINGS && section != RDAT_INDEXES && section != RDAT_BYTES;
}

static bool open_section(runtime_data *data, view part, uint32_t offset) {
    uint32_t kind = view_u32(part, offset), size = view_u32(part, (size_t)offset + 4);
    if (!view_holds(part, offset, SECTION_HEADER_SIZE + (uint64_t)size))
        return MALFORMED(data->job, part.origin, "a section of RDAT runs past the part's end");
    if (kind >= RDAT_SECTION_COUNT || !kind)
        return true;
    view section = data->sections[kind] = view_part(part, (size_t)offset + SECTION_HEADER_SIZE, size);
    uint32_t count = view_u32(section, 0), stride = view_u32(section, 4);
    if (is_table(kind) &&
        ((count && stride < 4) || !view_holds(section, TABLE_HEADER_SIZE, (uint64_t)count * stride)))
        return MALFORMED(data->job, section.origin, "a table in RDAT cannot hold %u records of %u bytes",
                         count, stride);
    if (kind == RDAT_STRINGS && view_u8(section, size - 1))
        return MALFORMED(data->job, section.origin, "RDAT's last string has no end");
    return true;
}

bool ushi_runtime_data_open(job *work, view part, runtime_data *data) {
    *data = (runtime_data){.job = work};
    uint32_t count = view_u32(part, 4);
    if (view_u32(part, 0) < RDAT_VERSION || !view_holds(part, 8, (uint64_t)count * 4))
        return MALFORMED(work, part.origin, "RDAT's header is damaged");
    for (uint32_t i = 0; i < count; i++)
        if (!open_section(data, part, view_u32(part, 8 + (size_t)i * 4)))
            return false;
    return true;
}

uint32_t ushi_runtime_record_count(const runtime_data *data, runtime_section section) {
    return view_u32(data->sections[section], 0);
}

static view runtime_record(const runtime_data *data, runtime_section section, uint32_t index) {
    size_t stride = view_u32(data->sections[section], 4);
    return view_part(data->sections[section], TABLE_HEADER_SIZE + index * stride, stride);
}

/* The string that the word at `offset` points to; "" after an error. */
static const char *runtime_string(const runtime_data *data, view record, size_t offset) {
    view strings = data->sections[RDAT_STRINGS];
    if (view_u32(record, offset) < strings.size)
        return (const char *)strings.data + view_u32(record, offset);
    (void)MALFORMED(data->job, record.origin + offset, "a string in RDAT lies outside its strings");
    return "";
}

/* The list of words that the word at `offset` points to; empty if there is none. */
static view runtime_indexes(const runtime_data *data, view record, size_t offset) {
    view indexes = data->sections[RDAT_INDEXES];
    uint32_t first = view_u32(record, offset);
    if (first == USH_NONE)
        return (view){0};
    if (first < indexes.size / 4 && view_u32(indexes, (size_t)first * 4) < indexes.size / 4 - first)
        return view_part(indexes, (size_t)first * 4 + 4, (size_t)view_u32(indexes, (size_t)first * 4) * 4);
    (void)MALFORMED(data->job, record.origin + offset, "a list in RDAT lies outside its lists");
    return (view){0};
}

bool ushi_runtime_subobject(const runtime_data *data, uint32_t index, subobject *result) {
    view record = runtime_record(data, RDAT_SUBOBJECTS, index);
    *result = (subobject){.kind = view_u32(record, 0),
                          .name = runtime_string(data, record, 4),
                          .numbers = {view_u32(record, 8), view_u32(record, 12)},
                          .strings = {"", "", ""}};
    if (result->kind == SUBOBJECT_GLOBAL_ROOT_SIGNATURE || result->kind == SUBOBJECT_LOCAL_ROOT_SIGNATURE) {
        if (!view_holds(data->sections[RDAT_BYTES], result->numbers[0], result->numbers[1]))
            return MALFORMED(data->job, record.origin, "a root signature in RDAT lies outside its bytes");
        result->numbers[0] = result->numbers[1];
    } else if (result->kind == SUBOBJECT_HIT_GROUP) {
        for (size_t i = 0; i < COUNT_OF(result->strings); i++)
            result->strings[i] = runtime_string(data, record, 12 + i * 4);
    } else if (result->kind == SUBOBJECT_ASSOCIATION) {
        view exports = runtime_indexes(data, record, 12);
        result->strings[0] = runtime_string(data, record, 8);
        result->export_count = (uint32_t)(exports.size / 4);
        result->exports = ARENA_ARRAY(&data->job->scratch, const char *, result->export_count);
        for (size_t i = 0; result->exports && i < result->export_count; i++)
            result->exports[i] = runtime_string(data, exports, i * 4);
    }
    return !data->job->status;
}
