/* The threads measure the shaders, and the measures are added up in input order, which settles every tie. */
#include "commands/summary.h"

#include "batch/batch.h"
#include "batch/tally.h"
#include "present/json.h"

#include <stdlib.h>
#include <string.h>

enum { LARGEST_SHOWN = 10, MOST_STAGES = 32, VERSION_SIZE = 24 };

typedef struct amount {
    uint64_t count, size;
} amount;

/* The shaders of one format, or of one of its versions. */
typedef struct group {
    ush_format format;
    char version[VERSION_SIZE];
    amount shaders;
    uint64_t debug_size;
} group;

typedef struct measure {
    group alone;
    uint64_t hash;
    uint32_t stages; /* A bit for each ush_stage. */
} measure;

typedef struct group_list {
    group *items; /* By format, then version. */
    size_t count;
} group_list;

typedef struct large_file {
    ush_buffer name;
    uint64_t size;
} large_file;

typedef struct summary {
    amount shaders, duplicates, debug;
    group_list formats, versions;
    uint64_t stages[MOST_STAGES];
    large_file largest[LARGEST_SHOWN];
    tally contents;
} summary;

static ush_status measure_shader(task *work, ush_error *error) {
    const ush_info *info;
    if (ush_describe(work->context, work->shader, &info, error))
        return error->status;
    measure found = {.alone = {.format = info->format, .shaders = {1, info->size}},
                     .hash = hash_bytes(ush_shader_data(work->shader), ush_shader_size(work->shader))};
    if (info->version)
        (void)snprintf(found.alone.version, VERSION_SIZE, "%s", info->version);
    for (uint32_t i = 0; i < info->section_count; i++)
        found.alone.debug_size += info->sections[i]->is_debug ? info->sections[i]->size : 0;
    for (uint32_t i = 0; i < info->entry_point_count; i++)
        found.stages |= UINT32_C(1) << info->entry_points[i]->stage;
    ush_info_free(info);
    put_bytes(work->out, &found, sizeof found);
    return USH_OK;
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

static void add_to_group(group_list *groups, const group *alone) {
    size_t at = 0;
    while (at < groups->count && compare_groups(&groups->items[at], alone) < 0)
        at++;
    if (at < groups->count && compare_groups(&groups->items[at], alone) == 0) {
        add_to(&groups->items[at].shaders, alone->shaders.size);
        groups->items[at].debug_size += alone->debug_size;
        return;
    }
    groups->items = resize(groups->items, groups->count + 1, sizeof(group));
    memmove(groups->items + at + 1, groups->items + at, (groups->count++ - at) * sizeof(group));
    groups->items[at] = *alone;
}

static void rank_by_size(large_file largest[LARGEST_SHOWN], const char *file, uint64_t size) {
    size_t at = LARGEST_SHOWN - 1;
    if (size <= largest[at].size)
        return;
    large_file entry = {largest[at].name, size};
    entry.name.size = 0;
    put_string(&entry.name, file);
    for (; at && largest[at - 1].size < size; at--)
        largest[at] = largest[at - 1];
    largest[at] = entry;
}

static void add_measure(void *user, const char *file, const ush_buffer *result) {
    summary *all = user;
    measure found;
    memcpy(&found, result->data, sizeof found);
    uint64_t size = found.alone.shaders.size;
    add_to(&all->shaders, size);
    if (found.alone.debug_size)
        add_to(&all->debug, found.alone.debug_size);
    if (tally_add(&all->contents, found.hash) > 1)
        add_to(&all->duplicates, size);
    else
        rank_by_size(all->largest, file, size);
    for (unsigned stage = 0; stage < MOST_STAGES; stage++)
        all->stages[stage] += found.stages >> stage & 1;
    if (found.alone.version[0])
        add_to_group(&all->versions, &found.alone);
    found.alone.version[0] = 0;
    add_to_group(&all->formats, &found.alone);
}

static void add_amount(table *rows, const char *label, amount total) {
    table_text(rows, label);
    table_amount(rows, total.count);
    table_amount(rows, total.size);
}

static void put_groups(task *work, const group_list *groups) {
    static const column columns[] = {{"Format", STYLE_PLAIN, false},
                                     {"Version", STYLE_ACCENT, false},
                                     {"Shaders", STYLE_PLAIN, true},
                                     {"Bytes", STYLE_PLAIN, true},
                                     {"Debug bytes", STYLE_PLAIN, true}};
    table_begin(&work->rows, columns, COUNT_OF(columns));
    for (size_t i = 0; i < groups->count; i++) {
        table_text(&work->rows, format_title(groups->items[i].format));
        add_amount(&work->rows, groups->items[i].version, groups->items[i].shaders);
        table_amount(&work->rows, groups->items[i].debug_size);
    }
    put_section(work, 0);
}

static void put_tables(task *work, const summary *all, uint64_t refused_count) {
    static const column totals[] = {
        {"Total", STYLE_PLAIN, false}, {"Files", STYLE_PLAIN, true}, {"Bytes", STYLE_PLAIN, true}};
    static const column stages[] = {{"Stage", STYLE_ACCENT, false}, {"Shaders", STYLE_PLAIN, true}};
    static const column largest[] = {{"Bytes", STYLE_PLAIN, true}, {"Largest", STYLE_PLAIN, false}};
    table *rows = &work->rows;
    table_begin(rows, totals, COUNT_OF(totals));
    add_amount(rows, "Shaders", all->shaders);
    add_amount(rows, "Duplicates", all->duplicates);
    add_amount(rows, "Debug data", all->debug);
    table_text(rows, "Refused");
    table_amount(rows, refused_count);
    table_end_cell(rows);
    put_table(work->out, rows, 0, work->color);
    put_groups(work, &all->formats);
    put_groups(work, &all->versions);
    table_begin(rows, stages, COUNT_OF(stages));
    for (unsigned stage = 0; stage < MOST_STAGES; stage++) {
        if (all->stages[stage]) {
            table_text(rows, ush_stage_name((ush_stage)stage));
            table_amount(rows, all->stages[stage]);
        }
    }
    put_section(work, 0);
    table_begin(rows, largest, COUNT_OF(largest));
    for (size_t i = 0; i < LARGEST_SHOWN && all->largest[i].size; i++) {
        table_amount(rows, all->largest[i].size);
        table_text(rows, all->largest[i].name.data);
    }
    put_section(work, 0);
}

static void set_amount(json_t *object, amount total) {
    set_number(object, "count", total.count);
    set_number(object, "size", total.size);
}

static void append_groups(json_t *array, const group_list *groups) {
    for (size_t i = 0; i < groups->count; i++) {
        const group *each = &groups->items[i];
        json_t *object = append_object(array);
        set_string(object, "format", ush_format_name(each->format));
        set_string(object, "version", each->version[0] ? each->version : NULL);
        set_amount(object, each->shaders);
        set_number(object, "debug_size", each->debug_size);
    }
}

static void put_json(task *work, const summary *all, uint64_t refused_count) {
    json_t *record = new_record(NULL, USH_FORMAT_UNKNOWN);
    set_amount(set_object(record, "shaders"), all->shaders);
    set_amount(set_object(record, "duplicates"), all->duplicates);
    set_amount(set_object(record, "debug"), all->debug);
    set_number(set_object(record, "refused"), "count", refused_count);
    append_groups(set_array(record, "formats"), &all->formats);
    append_groups(set_array(record, "versions"), &all->versions);
    json_t *stages = set_array(record, "stages"), *largest = set_array(record, "largest");
    for (unsigned stage = 0; stage < MOST_STAGES; stage++) {
        if (all->stages[stage]) {
            json_t *object = append_object(stages);
            set_string(object, "stage", ush_stage_name((ush_stage)stage));
            set_number(object, "count", all->stages[stage]);
        }
    }
    for (size_t i = 0; i < LARGEST_SHOWN && all->largest[i].size; i++) {
        json_t *object = append_object(largest);
        set_string(object, "file", all->largest[i].name.data);
        set_number(object, "size", all->largest[i].size);
    }
    put_record(work->out, record, work->on_terminal);
}

static void put_summary(void *user, task *work, uint64_t refused_count) {
    (work->wants_json ? put_json : put_tables)(work, user, refused_count);
}

int run_summary(const request *asked) {
    summary all = {0};
    int status = run_batch(
        asked, &(batch_steps){
                   .process = measure_shader, .gather = add_measure, .conclude = put_summary, .user = &all});
    for (size_t i = 0; i < LARGEST_SHOWN; i++)
        ush_buffer_free(&all.largest[i].name);
    free(all.formats.items);
    free(all.versions.items);
    tally_free(&all.contents);
    return status;
}

const option_row summary_options[] = {
    {"summary", 0, NULL, "Print one account of all the inputs", set_switch, SWITCH_SUMMARY},
    {0},
};
