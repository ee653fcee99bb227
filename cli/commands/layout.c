#include "batch/shader_set.h"
#include "present/json.h"
#include "present/table.h"

static void append_stages(json_t *object, uint32_t stages) {
    json_t *list = set_array(object, "stages");
    for (unsigned stage = 0; stages >> stage; stage++)
        if (stages & USH_STAGE_BIT(stage))
            append_string(list, ush_stage_name((ush_stage)stage));
}

static const char *kind_name(const ush_layout_binding *binding) {
    return binding->kind || binding->register_class ? ush_resource_kind_name(binding->kind) : "mutable";
}

static void describe_binding(json_t *object, const ush_layout_binding *binding) {
    set_string(object, "name", binding->name);
    set_string(object, "kind", kind_name(binding));
    set_string(object, "register_class",
               binding->register_class ? (char[]){binding->register_class, 0} : NULL);
    set_number(object, "binding", binding->binding);
    set_number(object, "count", binding->count);
    append_stages(object, binding->stages);
    set_index(object, "descriptor_type", binding->descriptor_type);
    set_index(object, "stage_flags", binding->stage_flags);
}

static json_t *describe_layout(const shader_set *set, const ush_layout *layout) {
    json_t *record = new_set_record(set, layout->stages, layout->stage_count);
    json_t *sets = set_array(record, "sets");
    for (uint32_t i = 0; i < layout->set_count; i++) {
        json_t *object = append_object(sets);
        set_number(object, "set", layout->sets[i]->set);
        json_t *bindings = set_array(object, "bindings");
        for (uint32_t j = 0; j < layout->sets[i]->binding_count; j++)
            describe_binding(append_object(bindings), layout->sets[i]->bindings[j]);
    }
    json_t *ranges = layout->root_signature ? NULL : set_array(record, "push_constant_ranges");
    for (uint32_t i = 0; i < layout->push_range_count; i++) {
        const ush_push_range *range = layout->push_ranges[i];
        json_t *object = append_object(ranges);
        set_number(object, "offset", range->offset);
        set_number(object, "size", range->size);
        append_stages(object, range->stages);
        set_number(object, "stage_flags", range->stage_flags);
    }
    return record;
}

static int put_json(shader_set *set, const ush_layout *layout) {
    ush_buffer text = {0};
    ush_error error;
    if (layout->root_signature &&
        ush_root_signature_print(set->context, layout->root_signature, ush_buffer_writer(&text), &error)) {
        ush_buffer_free(&text);
        return refuse_set(set, &error);
    }
    json_t *record = describe_layout(set, layout);
    put_bytes(&text, "", 1);
    set_string(record, "root_signature", layout->root_signature ? text.data : NULL);
    put_record(set->out, record, set->on_terminal);
    ush_buffer_free(&text);
    return STATUS_DONE;
}

static void table_stages(table *rows, uint32_t stages) {
    for (unsigned stage = 0; stages >> stage; stage++)
        if (stages & USH_STAGE_BIT(stage))
            put_format(&rows->cells, "%s%s", ush_stage_name((ush_stage)stage),
                       stages >> stage > 1 ? ", " : "");
    table_end_cell(rows);
}

static void put_section(const shader_set *set, const table *rows) {
    put_string(set->out, "\n");
    put_table(set->out, rows, 2, set->color);
}

static void put_title(const shader_set *set, const char *title, uint32_t number) {
    put_string(set->out, set->out->size ? "\n" : "");
    begin_style(set->out, STYLE_STRONG, set->color);
    put_string(set->out, title);
    if (number != USH_NONE)
        put_number(set->out, number, false);
    end_style(set->out, STYLE_STRONG, set->color);
}

static void put_descriptor_set(const shader_set *set, table *rows, const ush_layout_set *descriptors) {
    static const column columns[] = {{"Binding", STYLE_PLAIN, true},
                                     {"Name", STYLE_ACCENT, false},
                                     {"Kind", STYLE_PLAIN, false},
                                     {"Count", STYLE_PLAIN, true},
                                     {"Stages", STYLE_PLAIN, false}};
    table_begin(rows, columns, COUNT_OF(columns));
    for (uint32_t i = 0; i < descriptors->binding_count; i++) {
        const ush_layout_binding *binding = descriptors->bindings[i];
        table_number(rows, binding->binding);
        table_text(rows, binding->name);
        table_text(rows, kind_name(binding));
        if (binding->count)
            table_number(rows, binding->count);
        else
            table_text(rows, "unbounded");
        table_stages(rows, binding->stages);
    }
    put_title(set, "Set ", descriptors->set);
    put_section(set, rows);
}

static void put_push_ranges(const shader_set *set, table *rows, const ush_layout *layout) {
    static const column columns[] = {
        {"Offset", STYLE_PLAIN, true}, {"Size", STYLE_PLAIN, true}, {"Stages", STYLE_PLAIN, false}};
    table_begin(rows, columns, COUNT_OF(columns));
    for (uint32_t i = 0; i < layout->push_range_count; i++) {
        table_number(rows, layout->push_ranges[i]->offset);
        table_number(rows, layout->push_ranges[i]->size);
        table_stages(rows, layout->push_ranges[i]->stages);
    }
    put_title(set, "Push-constant ranges", USH_NONE);
    put_section(set, rows);
}

static int put_text(shader_set *set, const ush_layout *layout) {
    ush_error error;
    if (layout->root_signature)
        return ush_root_signature_print(set->context, layout->root_signature, ush_buffer_writer(set->out),
                                        &error)
                   ? refuse_set(set, &error)
                   : STATUS_DONE;
    table rows = {0};
    for (uint32_t i = 0; i < layout->set_count; i++)
        put_descriptor_set(set, &rows, layout->sets[i]);
    if (layout->push_range_count)
        put_push_ranges(set, &rows, layout);
    if (!layout->set_count && !layout->push_range_count)
        put_string(set->out, "No descriptor sets and no push constants\n");
    table_free(&rows);
    return STATUS_DONE;
}

static int lay_out(shader_set *set) {
    ush_layout_options options = {sizeof options, set->asked->switches & SWITCH_USED_ONLY};
    const ush_layout *layout;
    ush_error error;
    if (ush_merge_layout(set->context, &set->pipeline, &options, &layout, &error))
        return refuse_set(set, &error);
    int status = set->wants_json ? put_json(set, layout) : put_text(set, layout);
    ush_layout_free(layout);
    return status;
}

static int run(const request *asked) {
    return run_on_shader_set(asked, lay_out);
}

static const option_row layout_options[] = {
    {"used-only", 0, NULL, "Leave out what a stage declares but never reaches", set_switch, SWITCH_USED_ONLY},
    {0},
};

static const example examples[] = {
    {"Print the descriptor set layouts", "layout vs.spv ps.spv"},
    {"Write a root signature that covers both stages", "layout vs.dxil ps.dxil -o root.hlsl"},
    {0},
};

const command layout_command = {
    .name = "layout",
    .operands = "FILE...",
    .summary = "Merge the stages' bindings into set layouts or a root signature",
    .description = "Merges what the shaders of one pipeline bind. For SPIR-V it prints the descriptor\n"
                   "set layouts and push-constant ranges, with their stages. For Direct3D it prints\n"
                   "a root signature, as HLSL that defines ROOT_SIGNATURE.",
    .examples = examples,
    .option_groups = (const option_row *const[]){layout_options, entry_options, specialize_options,
                                                 json_options, output_options, array_options, color_options,
                                                 limit_options, help_options, NULL},
    .run = run,
};
