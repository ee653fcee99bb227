/* An entry point as tables: its stage's facts, then its interfaces or arguments. */
#include "present/reflect_tables.h"

static void add_size(table *rows, const char *label, uint32_t size) {
    if (size != USH_NONE && size) {
        put_format(begin_fact(rows, label).out, "%u bytes", (unsigned)size);
        table_end_cell(rows);
    }
}

static void add_tessellation(table *rows, const ush_tessellation *state) {
    notes phrase = begin_fact(rows, "Tessellation");
    note_word(&phrase, state->domain);
    note_word(&phrase, state->partitioning);
    note_word(&phrase, state->winding);
    note_if(&phrase, state->makes_points, "makes points");
    note_number(&phrase, "input control points ", state->input_control_points);
    note_number(&phrase, "output control points ", state->output_control_points);
    if (state->max_factor != 0)
        put_format(next_note(&phrase), "max factor %g", (double)state->max_factor);
    end_fact(rows, &phrase);
}

static void add_geometry(table *rows, const ush_geometry *state) {
    notes phrase = begin_fact(rows, "Geometry");
    note_text(&phrase, "takes ", state->input_primitive);
    note_number(&phrase, "control points ", state->input_control_points);
    note_text(&phrase, "gives ", state->output_primitive);
    note_number(&phrase, "max vertices ", state->max_vertices);
    note_number(&phrase, "invocations ", state->invocations);
    note_number(&phrase, "stream mask ", state->stream_mask);
    end_fact(rows, &phrase);
}

static void add_mesh(table *rows, const ush_mesh *state) {
    notes phrase = begin_fact(rows, "Mesh");
    note_word(&phrase, state->output_primitive);
    note_number(&phrase, "max vertices ", state->max_vertices);
    note_number(&phrase, "max primitives ", state->max_primitives);
    end_fact(rows, &phrase);
}

static void note_node(const notes *phrase, const char *label, const char *name, uint32_t index) {
    note_text(phrase, label, name);
    if (name && index != USH_NONE)
        put_format(phrase->out, "[%u]", (unsigned)index);
}

static void add_node_record(table *rows, const char *label, const ush_node_record *record) {
    notes phrase = begin_fact(rows, label);
    note_node(&phrase, "to ", record->node_name, record->node_index);
    note_flags(&phrase, record->flags, ush_node_record_flag_name);
    note_number(&phrase, "size ", record->size);
    note_number(&phrase, "alignment ", record->alignment);
    note_number(&phrase, "max records ", record->max_records);
    note_number(&phrase, "shares max records with output ", record->max_records_shared_with);
    if (record->flags & USH_NODE_RECORD_ARRAY) {
        note_if(&phrase, !record->array_size, "unbounded");
        note_number(&phrase, "length ", record->array_size ? record->array_size : USH_NONE);
    }
    note_number(&phrase, "dispatch grid at offset ", record->dispatch_grid_offset);
    table_end_cell(rows);
}

static void add_node(table *rows, const ush_node *node) {
    notes phrase = begin_fact(rows, "Node");
    note_node(&phrase, "", node->name, node->index);
    note_word(&phrase, node->launch);
    note_if(&phrase, node->is_program_entry, "program entry");
    note_axes(&phrase, "dispatch grid ", node->dispatch_grid);
    note_axes(&phrase, "max dispatch grid ", node->max_dispatch_grid);
    note_number(&phrase, "max recursion depth ", node->max_recursion_depth);
    note_number(&phrase, "local root table ", node->local_root_table_index);
    note_node(&phrase, "shares input with ", node->shares_input_with, node->shares_input_with_index);
    end_fact(rows, &phrase);
    for (uint32_t i = 0; i < node->input_count; i++)
        add_node_record(rows, "Node input", node->inputs[i]);
    for (uint32_t i = 0; i < node->output_count; i++)
        add_node_record(rows, "Node output", node->outputs[i]);
}

static void add_samplings(table *rows, const ush_reflection *reflection, const ush_entry_point *entry) {
    for (uint32_t i = 0; i < entry->sampling_count; i++) {
        table_text(rows, i ? NULL : "Samples");
        put_escaped(&rows->cells,
                    display_name(reflection->resources[entry->samplings[i]->image]->name, NULL));
        put_string(&rows->cells, " with ");
        table_text(rows, display_name(reflection->resources[entry->samplings[i]->sampler]->name, NULL));
    }
}

static void add_stage_facts(table *rows, const ush_entry_point *entry) {
    notes phrase = begin_fact(rows, "Flags");
    note_flags(&phrase, entry->flags, ush_entry_flag_name);
    end_fact(rows, &phrase);
    phrase = begin_fact(rows, "Wave size");
    note_number(&phrase, "min ", entry->min_wave_size);
    note_number(&phrase, "max ", entry->max_wave_size);
    note_number(&phrase, "preferred ", entry->preferred_wave_size);
    end_fact(rows, &phrase);
    add_size(rows, "Shared memory", entry->shared_memory_size);
    add_size(rows, "Payload", entry->payload_size);
    add_size(rows, "Attributes", entry->attribute_size);
    if (entry->tessellation)
        add_tessellation(rows, entry->tessellation);
    if (entry->geometry)
        add_geometry(rows, entry->geometry);
    if (entry->mesh)
        add_mesh(rows, entry->mesh);
    if (entry->node)
        add_node(rows, entry->node);
}

/* Each component keeps its place, so that rows which share a register read as a picture of it. */
static void add_mask(table *rows, uint32_t mask) {
    for (unsigned component = 0; mask != USH_NONE && component < 4; component++)
        put_bytes(&rows->cells, mask >> component & 1 ? &"xyzw"[component] : "-", 1);
    table_end_cell(rows);
}

/* What is usual goes without saying. */
static void add_variable_notes(table *rows, const ush_variable *variable) {
    notes phrase = begin_notes(&rows->cells);
    note_number(&phrase, "component ", variable->component ? variable->component : USH_NONE);
    note_number(&phrase, "blend index ", variable->blend_index);
    note_number(&phrase, "stream ", variable->stream ? variable->stream : USH_NONE);
    if (variable->interpolation != USH_INTERPOLATION_SMOOTH)
        note_word(&phrase, ush_interpolation_name(variable->interpolation));
    /* Direct3D's rows, which alone have a used mask, are labelled with these already. */
    uint32_t implied = variable->used_mask != USH_NONE ? USH_VARIABLE_PATCH | USH_VARIABLE_PER_PRIMITIVE : 0;
    note_flags(&phrase, variable->flags & ~implied, ush_variable_flag_name);
    table_end_cell(rows);
}

static void add_interface(table *rows, const char *label, const ush_interface *variables, size_t depth) {
    for (uint32_t i = 0; i < variables->count; i++) {
        const ush_variable *variable = variables->variables[i];
        table_text(rows, label);
        if (variable->location != USH_NONE && variable->location_count != USH_NONE &&
            variable->location_count > 1) {
            put_format(&rows->cells, "%u-", (unsigned)variable->location);
            put_number(&rows->cells, (uint64_t)variable->location + variable->location_count - 1, false);
            table_end_cell(rows);
        } else {
            table_number(rows, variable->location);
        }
        table_tree_name(rows, variable->name, depth);
        table_text(rows, variable->semantic);
        table_number(rows, variable->semantic_index);
        table_type(rows, variable->type);
        table_text(rows, variable->builtin);
        table_text(rows, variable->system_value);
        table_number(rows, variable->register_index);
        add_mask(rows, variable->mask);
        add_mask(rows, variable->used_mask);
        table_text(rows, variable->vertex_format_name);
        add_variable_notes(rows, variable);
        add_interface(rows, NULL, &variable->members, depth + 1);
    }
}

/* One table serves all of an entry point's interfaces, so that their columns line up. */
static void add_interfaces(table *rows, const ush_entry_point *entry) {
    static const column columns[] = {
        {"", STYLE_ACCENT, false},        {"Location", STYLE_PLAIN, true},
        {"Name", STYLE_PLAIN, false},     {"Semantic", STYLE_PLAIN, false},
        {"Index", STYLE_PLAIN, true},     {"Type", STYLE_ACCENT, false},
        {"Built-in", STYLE_PLAIN, false}, {"System value", STYLE_PLAIN, false},
        {"Register", STYLE_PLAIN, true},  {"Mask", STYLE_PLAIN, false},
        {"Used", STYLE_PLAIN, false},     {"Format", STYLE_PLAIN, false},
        {"Notes", STYLE_FAINT, false},
    };
    table_begin(rows, columns, COUNT_OF(columns));
    add_interface(rows, "in", &entry->inputs, 0);
    add_interface(rows, "out", &entry->outputs, 0);
    add_interface(rows, "patch", &entry->patch_constants, 0);
    add_interface(rows, "primitive", &entry->primitive_outputs, 0);
}

static void add_arguments(table *rows, const ush_entry_point *entry) {
    static const column columns[] = {{"Argument", STYLE_PLAIN, true},
                                     {"Name", STYLE_PLAIN, false},
                                     {"Type", STYLE_ACCENT, false},
                                     {"Notes", STYLE_FAINT, false}};
    table_begin(rows, columns, COUNT_OF(columns));
    for (uint32_t i = 0; i < entry->argument_count; i++) {
        const ush_argument *argument = entry->arguments[i];
        table_number(rows, i);
        table_text(rows, argument->name);
        table_type(rows, argument->type);
        notes phrase = begin_notes(&rows->cells);
        note_word(&phrase, argument->address_space);
        note_word(&phrase, argument->access);
        note_if(&phrase, argument->is_by_value, "by value");
        table_end_cell(rows);
    }
}

/* A blank line parts it from any table that was put since `start`. */
static void put_next_table(task *work, size_t start) {
    if (work->out->size > start)
        put_section(work, 4);
    else
        put_table(work->out, &work->rows, 4, work->color);
}

void put_entry_point(task *work, const ush_reflection *reflection, const ush_entry_point *entry) {
    put_title(work, "Entry point", entry->name);
    put_string(work->out, " (");
    notes phrase = begin_notes(work->out);
    put_styled(work->out, ush_stage_name(entry->stage), STYLE_ACCENT, work->color);
    note_axes(&phrase, "workgroup ", entry->workgroup_size);
    put_string(work->out, ")\n");

    size_t start = work->out->size;
    begin_facts(&work->rows);
    add_stage_facts(&work->rows, entry);
    add_samplings(&work->rows, reflection, entry);
    put_next_table(work, start);
    add_interfaces(&work->rows, entry);
    put_next_table(work, start);
    add_arguments(&work->rows, entry);
    put_next_table(work, start);
}
