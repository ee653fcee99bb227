/* An entry point as text: its facts, its inputs and outputs, and the data that it passes to other shaders. */
#include "present/reflection.h"

/* Each component keeps its place, so that rows which share a register read as a picture of it. */
static void cell_mask(printer *print, uint32_t mask) {
    for (unsigned component = 0; mask != USH_NONE && component < 4; component++)
        text_bytes(&print->cell, mask >> component & 1 ? &"xyzw"[component] : "-", 1);
    ushi_end_cell(print);
}

static void cell_locations(printer *print, const ush_variable *variable) {
    if (variable->location != USH_NONE)
        text_unsigned(&print->cell, variable->location);
    if (variable->location != USH_NONE && variable->location_count != USH_NONE &&
        variable->location_count > 1)
        ushi_text_format(&print->cell, "-%llu",
                         (unsigned long long)variable->location + variable->location_count - 1);
    ushi_end_cell(print);
}

/* A format stands once for the locations that share it. */
static void cell_vertex_formats(printer *print, const ush_variable *variable) {
    ushi_text_name(&print->cell, variable->vertex_format_name);
    for (uint32_t i = 1; i < variable->attribute_count; i++)
        if (variable->attributes[i]->format != variable->attributes[i - 1]->format)
            ushi_text_name(ushi_next_note(print), variable->attributes[i]->format_name);
    ushi_end_cell(print);
}

static void add_interface(printer *print, const char *label, const ush_interface *variables, size_t depth) {
    for (uint32_t i = 0; i < variables->count; i++) {
        const ush_variable *variable = variables->variables[i];
        ushi_cell_text(print, label);
        cell_locations(print, variable);
        ushi_text_spaces(&print->cell, 2 * depth);
        if (depth && !variable->name)
            ushi_text_format(&print->cell, "#%u", i);
        ushi_cell_text(print, variable->name);
        ushi_cell_text(print, variable->semantic);
        ushi_cell_number(print, variable->semantic_index);
        ushi_cell_type(print, variable->type);
        ushi_cell_text(print, variable->builtin);
        ushi_cell_text(print, variable->system_value);
        ushi_cell_number(print, variable->register_index);
        cell_mask(print, variable->mask);
        cell_mask(print, variable->used_mask);
        cell_vertex_formats(print, variable);
        cell_notes(print, ushi_variable_fields, variable);
        add_interface(print, NULL, &variable->members, depth + 1);
    }
}

/* One table serves all of an entry point's interfaces, so that their columns line up. */
static void put_interfaces(printer *print, const ush_entry_point *entry, bool wants_gap) {
    static const column columns[] = {
        {"", STYLE_ACCENT, false},        {"Location", STYLE_PLAIN, true},
        {"Name", STYLE_PLAIN, false},     {"Semantic", STYLE_PLAIN, false},
        {"Index", STYLE_PLAIN, true},     {"Type", STYLE_ACCENT, false},
        {"Built-in", STYLE_PLAIN, false}, {"System value", STYLE_PLAIN, false},
        {"Register", STYLE_PLAIN, true},  {"Mask", STYLE_PLAIN, false},
        {"Used", STYLE_PLAIN, false},     {"Format", STYLE_PLAIN, false},
        {"Notes", STYLE_FAINT, false},
    };
    for (BEGIN_TABLE(print, columns, TABLE_INDENT, wants_gap); ushi_next_table_pass(print);) {
        add_interface(print, "in", &entry->inputs, 0);
        add_interface(print, "out", &entry->outputs, 0);
        add_interface(print, "patch", &entry->patch_constants, 0);
        add_interface(print, "primitive", &entry->primitive_outputs, 0);
    }
}

static void put_arguments(printer *print, const ush_entry_point *entry, bool wants_gap) {
    static const column columns[] = {{"Argument", STYLE_PLAIN, true},
                                     {"Name", STYLE_PLAIN, false},
                                     {"Type", STYLE_ACCENT, false},
                                     {"Notes", STYLE_FAINT, false}};
    for (BEGIN_TABLE(print, columns, TABLE_INDENT, wants_gap); ushi_next_table_pass(print);) {
        for (uint32_t i = 0; i < entry->argument_count; i++) {
            ushi_cell_number(print, i);
            ushi_cell_text(print, entry->arguments[i]->name);
            ushi_cell_type(print, entry->arguments[i]->type);
            cell_notes(print, ushi_argument_fields, entry->arguments[i]);
        }
    }
}

static void put_payload(printer *print, const ush_payload *payload) {
    static const char kinds[][sizeof "hit attributes"] = {[USH_PAYLOAD_RAY] = "ray payload",
                                                          [USH_PAYLOAD_HIT_ATTRIBUTES] = "hit attributes",
                                                          [USH_PAYLOAD_CALLABLE_DATA] = "callable data",
                                                          [USH_PAYLOAD_TASK] = "task payload"};
    char label[sizeof "Outgoing " + sizeof *kinds];
    *put_string(put_string(label, payload->is_outgoing ? "Outgoing " : "Incoming "),
                (size_t)payload->kind < COUNT_OF(kinds) ? kinds[payload->kind] : "data") = 0;
    if (payload->type)
        ushi_note_type(print, payload->type);
    else
        text_string(ushi_next_note(print), "type unknown");
    if (payload->type && payload->type->size)
        ushi_note_size(print, payload->type->size);
    ushi_add_notes(print, ushi_payload_fields, payload);
    ushi_put_title(print, TABLE_INDENT, label, payload->name);
    ushi_put_members(print, INNER_TABLE_INDENT, payload->type, (known_use){0});
}

static void put_node_records(printer *print, const char *label, const ush_node_record *const *records,
                             uint32_t count) {
    for (uint32_t i = 0; i < count && !print->job.status; i++) {
        if (!records[i]->type)
            continue;
        ushi_note_type(print, records[i]->type);
        ushi_put_title(print, TABLE_INDENT, label, records[i]->node_name);
        ushi_put_members(print, INNER_TABLE_INDENT, records[i]->type, (known_use){0});
    }
}

void ushi_put_entry_point(printer *print, const ush_reflection *reflection, const ush_entry_point *entry) {
    const ush_resource *const *resources = reflection->resources;
    ushi_text_styled(print, &print->cell, ush_stage_name(entry->stage), STYLE_ACCENT);
    ushi_add_notes(print, ushi_entry_point_fields, entry);
    ushi_put_title(print, SECTION_INDENT, "Entry point", entry->name);
    uint64_t start = text_position(&print->out);
    for (ushi_begin_facts(print, TABLE_INDENT, false); ushi_next_table_pass(print);) {
        ushi_add_facts(print, ushi_entry_point_fields, entry);
        for (uint32_t i = 0; i < entry->sampling_count; i++) {
            ushi_text_name(&print->cell, ushi_resource_label(print, resources[entry->samplings[i]->image]));
            TEXT_LITERAL(&print->cell, " with ");
            ushi_add_fact(print, i ? NULL : "Samples",
                          ushi_resource_label(print, resources[entry->samplings[i]->sampler]));
        }
    }
    put_interfaces(print, entry, text_position(&print->out) > start);
    put_arguments(print, entry, text_position(&print->out) > start);
    for (uint32_t i = 0; i < entry->payload_count && !print->job.status; i++)
        put_payload(print, entry->payloads[i]);
    if (entry->node) {
        put_node_records(print, "Input record", entry->node->inputs, entry->node->input_count);
        put_node_records(print, "Output record to", entry->node->outputs, entry->node->output_count);
    }
}
