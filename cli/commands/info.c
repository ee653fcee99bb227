#include "commands/info.h"

#include "commands/summary.h"
#include "present/info_wrappers.h"

#include <string.h>

static void add_fact(table *rows, const char *label, const char *value) {
    if (value) {
        table_text(rows, label);
        table_text(rows, value);
    }
}

static void add_format(table *rows, const ush_info *info) {
    table_text(rows, "Format");
    put_string(&rows->cells, format_title(info->format));
    if (info->version) {
        put_string(&rows->cells, info->format == USH_FORMAT_SPIRV ? " " : ", Shader Model ");
        put_escaped(&rows->cells, info->version);
    }
    table_text(rows, info->big_endian ? ", big-endian" : NULL);
}

static void add_contents(table *rows, const char *contents) {
    if (!contents)
        return;
    table_text(rows, "Contents");
    put_string(&rows->cells, contents);
    if (strcmp(contents, "effect") == 0 || strcmp(contents, "library") == 0)
        put_string(&rows->cells, ", which holds shaders inside it");
    table_end_cell(rows);
}

static void add_counts(table *rows, const ush_info *info) {
    const uint32_t counts[] = {info->function_count, info->block_count, info->instruction_count};
    static const char *const nouns[] = {" function", " block", " instruction"};
    bool has_begun = false;
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        if (counts[i] == USH_NONE)
            continue;
        if (has_begun)
            put_string(&rows->cells, ", ");
        else
            table_text(rows, "Code");
        put_count(&rows->cells, counts[i], nouns[i]);
        has_begun = true;
    }
    if (has_begun)
        table_end_cell(rows);
}

static void add_digest(table *rows, const ush_info *info) {
    table_text(rows, "Digest");
    put_string(&rows->cells, ush_digest_state_name(info->digest_state));
    if (info->digest_state != USH_DIGEST_UNSIGNED) {
        put_string(&rows->cells, " (");
        put_hex_bytes(&rows->cells, info->digest, sizeof info->digest);
        put_string(&rows->cells, ")");
    }
    table_end_cell(rows);
}

static void put_facts(task *work, const ush_info *info) {
    static const column columns[] = {{.style = STYLE_FAINT}, {.style = STYLE_PLAIN}};
    table *rows = &work->rows;
    table_begin(rows, columns, COUNT_OF(columns));
    if (info->format != USH_FORMAT_UNKNOWN)
        add_format(rows, info);
    add_wrapper_facts(rows, work->shader);
    add_fact(rows, "Profile", info->profile);
    add_contents(rows, info->contents);
    add_fact(rows, "Producer", info->producer);
    table_text(rows, "Size");
    put_count(&rows->cells, info->size, " byte");
    table_end_cell(rows);
    add_counts(rows, info);
    if (info->id_bound != USH_NONE) {
        table_text(rows, "Id bound");
        table_number(rows, info->id_bound);
    }
    if (info->digest_state != USH_DIGEST_NOT_APPLICABLE)
        add_digest(rows, info);
    put_table(work->out, rows, 2, work->color);
}

static void put_entry_points(task *work, const ush_info *info) {
    static const column columns[] = {{"Entry point", STYLE_PLAIN, false}, {"Stage", STYLE_ACCENT, false}};
    table_begin(&work->rows, columns, COUNT_OF(columns));
    for (uint32_t i = 0; i < info->entry_point_count; i++) {
        table_text(&work->rows, info->entry_points[i]->name);
        table_text(&work->rows, ush_stage_name(info->entry_points[i]->stage));
    }
    put_section(work, 2);
}

static void add_section(table *rows, const ush_section *section, uint64_t file_size) {
    uint64_t tenths = (section->size * 1000 + file_size / 2) / file_size;
    table_text(rows, section->name);
    table_hex(rows, section->offset);
    table_amount(rows, section->size);
    put_number(&rows->cells, tenths / 10, false);
    put_string(&rows->cells, ".");
    put_number(&rows->cells, tenths % 10, false);
    table_text(rows, "%");
    if (section->instruction_count != USH_NONE)
        put_number(&rows->cells, section->instruction_count, true);
    table_end_cell(rows);
    table_text(rows, section->is_debug ? "debug" : NULL);
}

static void put_sections(task *work, const ush_info *info) {
    const column columns[] = {
        {info->format == USH_FORMAT_SPIRV ? "Section" : "Part", STYLE_PLAIN, false},
        {"Offset", STYLE_PLAIN, true},
        {"Bytes", STYLE_PLAIN, true},
        {"Share", STYLE_PLAIN, true},
        {"Instructions", STYLE_PLAIN, true},
        {"", STYLE_ACCENT, false},
    };
    table_begin(&work->rows, columns, COUNT_OF(columns));
    for (uint32_t i = 0; i < info->section_count; i++)
        add_section(&work->rows, info->sections[i], info->size);
    put_section(work, 2);
}

static void set_lists(json_t *record, const ush_info *info) {
    json_t *entry_points = set_array(record, "entry_points");
    for (uint32_t i = 0; i < info->entry_point_count; i++) {
        json_t *object = append_object(entry_points);
        set_string(object, "name", info->entry_points[i]->name);
        set_string(object, "stage", ush_stage_name(info->entry_points[i]->stage));
    }
    json_t *sections = set_array(record, "sections");
    for (uint32_t i = 0; i < info->section_count; i++) {
        const ush_section *section = info->sections[i];
        json_t *object = append_object(sections);
        set_string(object, "name", section->name);
        set_number(object, "offset", section->offset);
        set_number(object, "size", section->size);
        set_index(object, "instruction_count", section->instruction_count);
        set_boolean(object, "debug", section->is_debug);
    }
}

json_t *info_record(const char *file, const ush_shader *shader, const ush_info *info) {
    json_t *record = new_record(file, info->format);
    set_number(record, "size", info->size);
    set_string(record, "version", info->version);
    set_string(record, "profile", info->profile);
    set_string(record, "producer", info->producer);
    set_string(record, "contents", info->contents);
    if (info->format == USH_FORMAT_SPIRV)
        set_boolean(record, "big_endian", info->big_endian);
    set_index(record, "id_bound", info->id_bound);
    if (info->digest_state != USH_DIGEST_NOT_APPLICABLE) {
        ush_buffer hex = {0};
        put_hex_bytes(&hex, info->digest, sizeof info->digest);
        set_string(record, "digest", hex.data);
        set_string(record, "digest_state", ush_digest_state_name(info->digest_state));
        ush_buffer_free(&hex);
    }
    set_index(record, "function_count", info->function_count);
    set_index(record, "block_count", info->block_count);
    set_index(record, "instruction_count", info->instruction_count);
    set_lists(record, info);
    set_wrappers(record, shader);
    return record;
}

static ush_status describe_shader(task *work, ush_error *error) {
    const ush_info *info;
    if (ush_describe(work->context, work->shader, &info, error))
        return error->status;
    if (work->wants_json) {
        put_record(work->out, info_record(work->file, work->shader, info), work->on_terminal);
    } else {
        put_styled(work->out, work->file, STYLE_STRONG, work->color);
        put_string(work->out, "\n");
        put_facts(work, info);
        put_entry_points(work, info);
        put_sections(work, info);
        put_wrapper_sections(work);
    }
    ush_info_free(info);
    return USH_OK;
}

static int run(const request *asked) {
    if (asked->switches & SWITCH_SUMMARY)
        return run_summary(asked);
    return run_batch(asked, &(batch_steps){.process = describe_shader, .separates_files = true});
}

static const example examples[] = {
    {"Describe one shader", "info shader.spv"},
    {"Total the sizes, duplicates and debug data in a folder", "info --summary --skip-foreign shaders"},
    {"Give a program one record for each shader", "info --json shaders"},
    {0},
};

const command info_command = {
    .name = "info",
    .operands = "FILE|FOLDER...",
    .summary = "Say what a file is, and what its bytes are spent on",
    .description = "Prints each shader's format, version, producer, entry points, instruction counts\n"
                   "and digest, and the size of each of its parts or sections.",
    .examples = examples,
    .option_groups =
        (const option_row *const[]){json_options, summary_options, name_list_options, batch_options,
                                    array_options, color_options, limit_options, help_options, NULL},
    .reads_any_wrapper = true,
    .takes_first_array = true,
    .run = run,
};
