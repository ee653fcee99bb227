/* Totals over many shaders. Ties go to the shader that was added first. */
#include "present/printer.h"

enum { LARGEST_SHOWN = 10, MAX_STAGES = 32 };

typedef struct amount {
    uint64_t count, size;
} amount;

/* The shaders of one format, or of one of its versions. */
typedef struct group {
    ush_format format;
    char version[sizeof((ush_measurement *)0)->version];
    amount shaders;
    uint64_t debug_size;
} group;

typedef VECTOR(group) group_list; /* Sorted by format, then version. */

typedef struct large_file {
    VECTOR(char) name;
    uint64_t size;
} large_file;

struct ush_summary {
    amount shaders, duplicates, debug, refused;
    group_list formats, versions;
    uint64_t stages[MAX_STAGES];
    large_file largest[LARGEST_SHOWN];
};

ush_status ush_measure(ush_context *context, const ush_shader *shader, ush_measurement *measurement,
                       ush_error *error) {
    const ush_info *info;
    ush_status status = ush_describe(context, shader, &info, error);
    if (status)
        return status;
    *measurement = (ush_measurement){.format = info->format, .size = info->size};
    if (info->version)
        memcpy(measurement->version, info->version,
               MIN(strlen(info->version), sizeof measurement->version - 1));
    for (uint32_t i = 0; i < info->section_count; i++)
        measurement->debug_size += info->sections[i]->is_debug ? info->sections[i]->size : 0;
    for (uint32_t i = 0; i < info->entry_point_count; i++)
        measurement->stages |= USH_STAGE_BIT(info->entry_points[i]->stage);
    ush_info_free(info);
    return USH_OK;
}

ush_status ush_summary_create(ush_context *context, ush_summary **summary, ush_error *error) {
    job work;
    arena *memory;
    ushi_job_begin(&work, context, error);
    *summary = ushi_result_create(&work, sizeof **summary, &memory);
    if (*summary)
        *summary = ushi_result_finish(&work, *summary);
    return ushi_job_end(&work);
}

void ush_summary_free(ush_summary *summary) {
    ushi_result_free(summary);
}

static void add_to(amount *total, uint64_t size) {
    total->count++;
    total->size += size;
}

/* A shorter version comes first, so that 6.9 is before 6.10. */
static int compare_groups(const group *a, const group *b) {
    if (a->format != b->format)
        return (int)a->format - (int)b->format;
    int longer = (int)strlen(a->version) - (int)strlen(b->version);
    return longer ? longer : strcmp(a->version, b->version);
}

static void add_to_group(arena *memory, group_list *groups, const group *one) {
    size_t at = 0;
    while (at < groups->count && compare_groups(&groups->items[at], one) < 0)
        at++;
    if (at < groups->count && compare_groups(&groups->items[at], one) == 0) {
        add_to(&groups->items[at].shaders, one->shaders.size);
        groups->items[at].debug_size += one->debug_size;
    } else if (VECTOR_RESERVE(memory, groups, 1)) {
        group *place = groups->items + at;
        memmove(place + 1, place, (groups->count++ - at) * sizeof *place);
        *place = *one;
    }
}

/* The file that drops off the list leaves its memory to the new one. */
static void rank_by_size(arena *memory, large_file largest[LARGEST_SHOWN], const char *file, uint64_t size) {
    size_t at = LARGEST_SHOWN - 1;
    large_file entry = largest[at];
    if (size <= entry.size || !VECTOR_RESERVE(memory, &entry.name, strlen(file) + 1))
        return;
    memcpy(entry.name.items, file, strlen(file) + 1);
    entry.size = size;
    for (; at && largest[at - 1].size < size; at--)
        largest[at] = largest[at - 1];
    largest[at] = entry;
}

ush_status ush_summary_add(ush_context *context, ush_summary *summary, const char *file,
                           const ush_measurement *measurement, bool is_duplicate, ush_error *error) {
    job work;
    ushi_job_begin(&work, context, error);
    arena *memory = ushi_result_reopen(&work, summary);
    add_to(&summary->shaders, measurement->size);
    if (measurement->debug_size)
        add_to(&summary->debug, measurement->debug_size);
    if (is_duplicate)
        add_to(&summary->duplicates, measurement->size);
    else
        rank_by_size(memory, summary->largest, file ? file : "", measurement->size);
    for (unsigned stage = 0; stage < MAX_STAGES; stage++)
        summary->stages[stage] += measurement->stages >> stage & 1;
    group one = {measurement->format, "", {1, measurement->size}, measurement->debug_size};
    add_to_group(memory, &summary->formats, &one);
    memcpy(one.version, measurement->version, sizeof one.version - 1);
    if (one.version[0])
        add_to_group(memory, &summary->versions, &one);
    return ushi_job_end(&work);
}

void ush_summary_add_refused(ush_summary *summary, uint64_t count) {
    summary->refused.count += count;
}

static const field count_fields[] = {{FIELD(amount, count, NUMBER_64)}, {0}};
static const field amount_fields[] = {
    {FIELD(amount, count, NUMBER_64)}, {FIELD(amount, size, NUMBER_64)}, {0}};

static const field group_fields[] = {
    {FIELD(group, format, ENUM), .name_of = format_key},
    {FIELD(group, version, CHARS), .omit = OMIT_ZERO},
    {FIELD_AS("count", group, shaders.count, NUMBER_64)},
    {FIELD_AS("size", group, shaders.size, NUMBER_64)},
    {FIELD(group, debug_size, NUMBER_64)},
    {0},
};

static void visit_groups(visitor *visit, const field *row, const void *record) {
    const group_list *groups = &FIELD_VALUE(group_list, row, record);
    for (uint32_t i = 0; i < groups->count; i++)
        ushi_visit_item(visit, row, i, &groups->items[i]);
}

typedef struct stage_total {
    uint32_t stage;
    uint64_t count;
} stage_total;

static const field stage_total_fields[] = {
    {FIELD(stage_total, stage, ENUM), .name_of = shader_stage_key},
    {FIELD(stage_total, count, NUMBER_64)},
    {0},
};

static void visit_stage_totals(visitor *visit, const field *row, const void *record) {
    const ush_summary *all = record;
    for (uint32_t stage = 0; stage < MAX_STAGES; stage++)
        if (all->stages[stage])
            ushi_visit_item(visit, row, stage, &(stage_total){stage, all->stages[stage]});
}

static const field large_file_fields[] = {
    {FIELD_AS("file", large_file, name.items, STRING)},
    {FIELD(large_file, size, NUMBER_64)},
    {0},
};

static void visit_largest(visitor *visit, const field *row, const void *record) {
    const ush_summary *all = record;
    for (uint32_t i = 0; i < LARGEST_SHOWN && all->largest[i].size; i++)
        ushi_visit_item(visit, row, i, &all->largest[i]);
}

static const field summary_fields[] = {
    {FIELD(ush_summary, shaders, NESTED), .fields = amount_fields},
    {FIELD(ush_summary, duplicates, NESTED), .fields = amount_fields},
    {FIELD(ush_summary, debug, NESTED), .fields = amount_fields},
    {FIELD(ush_summary, refused, NESTED), .fields = count_fields},
    {FIELD(ush_summary, formats, COMPUTED_LIST), .compute = visit_groups, .fields = group_fields},
    {FIELD(ush_summary, versions, COMPUTED_LIST), .compute = visit_groups, .fields = group_fields},
    {COMPUTED_LIST("stages", visit_stage_totals), .fields = stage_total_fields},
    {COMPUTED_LIST("largest", visit_largest), .fields = large_file_fields},
    {0},
};

static void add_amount(printer *print, const char *label, amount total) {
    ushi_cell_text(print, label);
    ushi_cell_amount(print, total.count);
    ushi_cell_amount(print, total.size);
}

static void put_groups(printer *print, const group_list *groups) {
    static const column columns[] = {{"Format", STYLE_PLAIN, false},
                                     {"Version", STYLE_ACCENT, false},
                                     {"Shaders", STYLE_PLAIN, true},
                                     {"Bytes", STYLE_PLAIN, true},
                                     {"Debug bytes", STYLE_PLAIN, true}};
    for (BEGIN_TABLE(print, columns, 0, true); ushi_next_table_pass(print);) {
        for (size_t i = 0; i < groups->count; i++) {
            ushi_cell_text(print, ush_format_traits_of(groups->items[i].format)->title);
            add_amount(print, groups->items[i].version, groups->items[i].shaders);
            ushi_cell_amount(print, groups->items[i].debug_size);
        }
    }
}

static void put_summary(printer *print, const ush_summary *all) {
    static const column totals[] = {
        {"Total", STYLE_PLAIN, false}, {"Files", STYLE_PLAIN, true}, {"Bytes", STYLE_PLAIN, true}};
    static const column stages[] = {{"Stage", STYLE_ACCENT, false}, {"Shaders", STYLE_PLAIN, true}};
    static const column largest[] = {{"Bytes", STYLE_PLAIN, true}, {"Largest", STYLE_PLAIN, false}};
    for (BEGIN_TABLE(print, totals, 0, false); ushi_next_table_pass(print);) {
        add_amount(print, "Shaders", all->shaders);
        add_amount(print, "Duplicates", all->duplicates);
        add_amount(print, "Debug data", all->debug);
        ushi_cell_text(print, "Refused");
        ushi_cell_amount(print, all->refused.count);
        ushi_end_cell(print);
    }
    put_groups(print, &all->formats);
    put_groups(print, &all->versions);
    for (BEGIN_TABLE(print, stages, 0, true); ushi_next_table_pass(print);) {
        for (uint32_t stage = 0; stage < MAX_STAGES; stage++) {
            if (all->stages[stage]) {
                ushi_cell_text(print, shader_stage_key(stage));
                ushi_cell_amount(print, all->stages[stage]);
            }
        }
    }
    for (BEGIN_TABLE(print, largest, 0, true); ushi_next_table_pass(print);) {
        for (size_t i = 0; i < LARGEST_SHOWN && all->largest[i].size; i++) {
            ushi_cell_amount(print, all->largest[i].size);
            ushi_cell_text(print, all->largest[i].name.items);
        }
    }
}

ush_status ush_present_summary(ush_context *context, const ush_summary *summary,
                               const ush_present_options *options, ush_writer writer, ush_error *error) {
    printer print;
    if (!ushi_printer_open(&print, context, summary, options, writer, error))
        return ushi_printer_close(&print);
    if (print.is_json)
        ushi_write_document(&print, &(document){.fields = summary_fields, .record = summary});
    else
        put_summary(&print, summary);
    return ushi_printer_close(&print);
}
