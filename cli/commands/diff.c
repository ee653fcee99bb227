#include "batch/shader_set.h"
#include "present/json.h"
#include "present/table.h"

/* Across APIs, having compared nothing is no proof that the builds are alike. */
static const char *verdict_name(const ush_changes *found) {
    if (!found->is_across_apis)
        return found->breaking_count ? "breaking" : found->count ? "compatible" : "same";
    return found->breaking_count ? "unlike" : found->compared_buffer_count ? "alike" : "no_buffers";
}

static void put_json_changes(const shader_set *set, const ush_changes *found) {
    json_t *record = new_set_record(set, NULL, 0), *formats = set_array(record, "formats");
    for (uint32_t i = 0; i < set->pipeline.shader_count; i++)
        append_string(formats, ush_format_name(set->pipeline.shaders[i]->format));
    set_string(record, "verdict", verdict_name(found));
    set_boolean(record, "breaks", found->breaking_count);
    set_boolean(record, "across_apis", found->is_across_apis);
    set_number(record, "compared_buffers", found->compared_buffer_count);
    json_t *list = set_array(record, "changes");
    for (uint32_t i = 0; i < found->count; i++) {
        const ush_change *change = found->changes[i];
        json_t *item = append_object(list);
        set_string(item, "kind", ush_change_kind_name(change->kind));
        set_string(item, "subject", ush_change_subject_name(change->subject));
        set_string(item, "path", change->path);
        set_boolean(item, "breaks", change->breaks);
        set_string(item, "before", change->before);
        set_string(item, "after", change->after);
    }
    put_record(set->out, record, set->on_terminal);
}

static void put_changes(const shader_set *set, const ush_changes *found) {
    bool across = found->is_across_apis;
    const column columns[] = {
        {"", STYLE_BAD, false},
        {"Change", STYLE_PLAIN, false},
        {"Of", STYLE_FAINT, false},
        {"Name", STYLE_STRONG, false},
        {across ? format_title(set->pipeline.shaders[0]->format) : "Old", STYLE_PLAIN, false},
        {across ? format_title(set->pipeline.shaders[1]->format) : "New", STYLE_PLAIN, false}};
    table rows = {0};
    table_begin(&rows, columns, COUNT_OF(columns));
    const char *mark = across ? "differs" : "breaks";
    for (uint32_t i = 0; i < found->count; i++) {
        const ush_change *change = found->changes[i];
        table_text(&rows, change->breaks ? mark : NULL);
        table_text(&rows, ush_change_kind_name(change->kind));
        table_text(&rows, ush_change_subject_name(change->subject));
        table_text(&rows, change->path);
        table_text(&rows, change->before);
        table_text(&rows, change->after);
    }
    put_table(set->out, &rows, 0, set->color);
    table_free(&rows);
    put_string(set->out, found->count ? "\n" : "");
}

static void put_layout_verdict(ush_buffer *out, const ush_changes *found) {
    if (!found->breaking_count && !found->compared_buffer_count) {
        put_string(out,
                   "No buffers to compare: the two builds have none in common whose members they record.");
        return;
    }
    put_string(out, found->breaking_count ? "The buffers are not laid out alike ("
                                          : "The buffers are laid out alike (");
    put_count(out, found->compared_buffer_count, " buffer");
    put_string(out, " compared).");
}

static void put_change_verdict(ush_buffer *out, const ush_changes *found) {
    if (!found->count) {
        put_string(out, "No changes.");
        return;
    }
    put_count(out, found->count, " change");
    if (found->breaking_count)
        put_format(out, "; %u would break a program built for the old shader.", found->breaking_count);
    else
        put_string(out, "; a program built for the old shader still works.");
}

static int compare(shader_set *set) {
    const ush_changes *found;
    ush_error error;
    if (ush_diff(set->context, set->pipeline.shaders[0], set->pipeline.shaders[1], &found, &error))
        return refuse_set(set, &error);
    if (set->wants_json) {
        put_json_changes(set, found);
    } else {
        put_changes(set, found);
        (found->is_across_apis ? put_layout_verdict : put_change_verdict)(set->out, found);
        put_string(set->out, "\n");
    }
    int status = found->breaking_count ? STATUS_FAILED : STATUS_DONE;
    ush_changes_free(found);
    return status;
}

static int run(const request *asked) {
    if (asked->file_count != 2)
        return usage_error(asked->command, "give two files: the old shader and the new one", NULL);
    return run_on_shader_set(asked, compare);
}

static const example examples[] = {
    {"A new build that moves a binding exits with 1", "diff old.dxil new.dxil"},
    {"Confirm that two APIs' builds can share their buffers", "diff shader.dxil shader.spv"},
    {0},
};

const command diff_command = {
    .name = "diff",
    .operands = "OLD NEW",
    .summary = "Show what changed in a shader's interface, and what that breaks",
    .description = "Lists the entry points, bindings, members, inputs, outputs and constants that\n"
                   "changed, and exits with 1 if a program built for OLD would break with NEW.\n"
                   "Given a Direct3D and a SPIR-V build, it tells whether they lay their buffers\n"
                   "out alike, and exits with 1 if they do not.",
    .examples = examples,
    .option_groups =
        (const option_row *const[]){json_options, specialize_options, output_options, array_options,
                                    color_options, limit_options, help_options, NULL},
    .run = run,
};
