/* Compares entry points, and their inputs and outputs. */
#include "pipeline/diff/diff.h"

typedef struct interface_row {
    const ush_variable *variable;
    topic about;
    ush_stage stage;
    bool is_input;
} interface_row;

/* ---- Inputs and outputs ---- */

/* A signature can leave a row's type unknown. */
static const ush_type *type_of(const ush_variable *variable) {
    static const ush_type untyped = {.kind = USH_TYPE_OPAQUE, .name = "untyped"};
    return variable->type ? variable->type : &untyped;
}

static const char *row_name(differ *self, const ush_variable *variable, int side) {
    if (!is_direct3d(self, side))
        return variable->builtin ? variable->builtin : variable->name;
    return ushi_keep_format(self->scratch, "%s%u", variable->semantic ? variable->semantic : "",
                            variable->semantic_index);
}

/* Direct3D links by semantic, in any letter case. A system value goes by its usual name, since fxc also takes
 * Direct3D 9's. */
static const char *semantic_key(differ *self, const ush_variable *variable, const char *name) {
    if (variable->system_value)
        name = ushi_keep_format(self->scratch, "%s%u", variable->system_value, variable->semantic_index);
    size_t size = strlen(name) + 1;
    char *copy = arena_alloc(self->scratch, size);
    for (size_t i = 0; copy && i < size; i++)
        copy[i] = lower_case(name[i]);
    return copy;
}

static uint32_t or_zero(uint32_t number) {
    return number == USH_NONE ? 0 : number;
}

/* NULL for a built-in, and for a row with no register. */
static const char *describe_place(differ *self, const ush_variable *variable) {
    uint32_t component = or_zero(variable->component);
    const char *place;
    if (variable->location != USH_NONE) {
        place = ushi_keep_format(self->scratch, "location %u", variable->location);
    } else if (variable->register_index != USH_NONE) {
        place = ushi_keep_format(self->scratch, "register %u", variable->register_index);
        while (component < 3 && !(variable->mask >> component & 1))
            component++;
    } else {
        return NULL;
    }
    if (component)
        place = ushi_keep_format(self->scratch, "%s, component %u", place, component);
    if (or_zero(variable->blend_index))
        place = ushi_keep_format(self->scratch, "%s, index %u", place, variable->blend_index);
    if (or_zero(variable->stream))
        place = ushi_keep_format(self->scratch, "%s, stream %u", place, variable->stream);
    return variable->flags & USH_VARIABLE_PATCH ? ushi_keep_format(self->scratch, "patch %s", place) : place;
}

/* A block stands for its members. `model` has the entry point's name as its path. */
static void list_rows(differ *self, ush_interface interface, interface_row model, int side,
                      candidates *list) {
    for (uint32_t i = 0; i < interface.count && !self->job->status; i++) {
        const ush_variable *variable = interface.variables[i];
        if (variable->members.count) {
            list_rows(self, variable->members, model, side, list);
            continue;
        }
        const char *name = row_name(self, variable, side), *place = describe_place(self, variable);
        interface_row *row = ARENA_ARRAY(self->scratch, interface_row, 1);
        if (!row)
            return;
        *row = model;
        row->variable = variable;
        const char *shown = name ? name : ushi_keep_format(self->scratch, "(%s)", place ? place : "unnamed");
        row->about.path = ushi_extend_path(self, model.about.path, *model.about.path ? "." : "", shown);
        /* A built-in or a system value is never the same thing under another name. */
        candidate item = {row,
                          name && is_direct3d(self, side) ? semantic_key(self, variable, name) : name,
                          NULL,
                          place ? hash_bytes(0, place, strlen(place)) : NO_PLACE,
                          variable->builtin ? hash_bytes(0, variable->builtin, strlen(variable->builtin))
                                            : ushi_shape_of_type(type_of(variable)),
                          NULL};
        if (variable->system_value)
            item.place = NO_PLACE;
        (void)VECTOR_PUSH(self->scratch, list, item);
    }
}

static bool unmatched_row_breaks(const differ *self, const interface_row *row, int side) {
    const ush_variable *variable = row->variable;
    bool is_used = !(variable->flags & USH_VARIABLE_UNUSED);
    if (!row->is_input)
        return side == OLD && (is_used || !variable->builtin);
    /* Direct3D needs a value for every input, even one that is never read. */
    return side == NEW && !variable->builtin && !variable->system_value &&
           (is_used || is_direct3d(self, side));
}

static void diff_row_types(differ *self, const interface_row *row, const ush_type *before,
                           const ush_type *after) {
    bool are_vectors = before->rows == 1 && after->rows == 1 && before->kind != USH_TYPE_MATRIX &&
                       after->kind != USH_TYPE_MATRIX;
    if (are_vectors && before->scalar == after->scalar && before->width == after->width &&
        before->columns != after->columns)
        ushi_note_change(self, row->about, USH_CHANGE_RETYPED,
                         row->is_input == (after->columns > before->columns),
                         ushi_keep_spelling(self->scratch, before), ushi_keep_spelling(self->scratch, after));
    else
        ushi_diff_types(self, row->about, before, after, NULL);
}

static void diff_row(differ *self, const candidate *item, int side) {
    const interface_row *row = item->record;
    const ush_variable *own = row->variable;
    const char *place = describe_place(self, own);
    if (!item->partner) {
        ushi_note_unmatched(self, row->about, side, unmatched_row_breaks(self, row, side),
                            ushi_keep_format(self->scratch, "%s%s%s",
                                             ushi_keep_spelling(self->scratch, type_of(own)),
                                             place ? " at " : "", place ? place : ""));
        return;
    }
    const ush_variable *other = ((const interface_row *)item->partner->record)->variable;
    if (!item->name)
        row = item->partner->record;
    bool by_semantic = is_direct3d(self, OLD);
    if (item->name && item->partner->name && !names_agree(item->name, item->partner->name))
        ushi_note_change(self, row->about, USH_CHANGE_RENAMED, by_semantic, row_name(self, own, OLD),
                         row_name(self, other, NEW));
    /* An input layout finds a vertex shader's rows by semantic, whatever their registers. */
    bool is_found_anywhere = by_semantic && row->is_input && row->stage == USH_STAGE_VERTEX;
    ushi_note_difference(self, row->about, USH_CHANGE_MOVED, !is_found_anywhere, place,
                         describe_place(self, other));
    diff_row_types(self, row, type_of(own), type_of(other));
    ushi_note_difference(self, row->about, USH_CHANGE_ALTERED, false,
                         ush_interpolation_name(own->interpolation),
                         ush_interpolation_name(other->interpolation));
}

static void diff_interfaces(differ *self, const char *path, ush_stage stage, bool is_input,
                            ush_interface before, ush_interface after) {
    interface_row model = {NULL, {is_input ? USH_SUBJECT_INPUT : USH_SUBJECT_OUTPUT, path}, stage, is_input};
    candidates lists[2] = {{0}, {0}};
    list_rows(self, before, model, OLD, &lists[OLD]);
    list_rows(self, after, model, NEW, &lists[NEW]);
    if (lists[OLD].count + lists[NEW].count && ushi_match(self, lists, !is_direct3d(self, OLD)))
        ushi_visit_matches(self, lists, diff_row);
}

/* ---- Entry points ---- */

static const char *describe_workgroup(differ *self, const uint32_t size[3]) {
    return size[0] ? ushi_keep_format(self->scratch, "workgroup %u x %u x %u", size[0], size[1], size[2])
                   : NULL;
}

/* Compares the settings that the application's pipeline, draws and dispatches depend on. */
static void diff_settings(differ *self, topic about, const ush_entry_point *was, const ush_entry_point *now) {
    ushi_note_difference(self, about, USH_CHANGE_ALTERED, true, describe_workgroup(self, was->workgroup_size),
                         describe_workgroup(self, now->workgroup_size));
    ushi_note_numbers(self, about, USH_CHANGE_RESIZED, true, "payload size", was->payload_size,
                      now->payload_size);
    ushi_note_numbers(self, about, USH_CHANGE_RESIZED, true, "attribute size", was->attribute_size,
                      now->attribute_size);
    if (was->geometry && now->geometry)
        ushi_note_difference(self, about, USH_CHANGE_ALTERED, true, was->geometry->input_primitive,
                             now->geometry->input_primitive);
    if (was->tessellation && now->tessellation) {
        ushi_note_difference(self, about, USH_CHANGE_ALTERED, true, was->tessellation->domain,
                             now->tessellation->domain);
        ushi_note_numbers(self, about, USH_CHANGE_ALTERED, true, "input control points",
                          was->tessellation->input_control_points, now->tessellation->input_control_points);
    }
}

static void diff_arguments(differ *self, topic about, const ush_entry_point *was,
                           const ush_entry_point *now) {
    ushi_note_numbers(self, about, USH_CHANGE_ALTERED, true, "argument count", was->argument_count,
                      now->argument_count);
    for (uint32_t i = 0; i < MIN(was->argument_count, now->argument_count); i++) {
        const ush_argument *before = was->arguments[i], *after = now->arguments[i];
        const char *name = before->name ? before->name : ushi_keep_format(self->scratch, "@%u", i);
        topic argument = {USH_SUBJECT_INPUT, ushi_extend_path(self, about.path, ".", name)};
        ushi_note_difference(self, argument, USH_CHANGE_MOVED, true, before->address_space,
                             after->address_space);
        ushi_diff_types(self, argument, before->type, after->type, NULL);
    }
}

/* Direct3D finds an entry point by name only in a library. */
static bool is_found_by_name(const differ *self, const ush_entry_point *entry) {
    return !is_direct3d(self, OLD) || entry->stage > USH_STAGE_MESH ||
           self->sides[OLD]->entry_point_count > 1;
}

static void diff_entry_point(differ *self, const candidate *item, int side) {
    const ush_entry_point *own = item->record;
    const char *stage = ush_stage_name(own->stage);
    topic about = {USH_SUBJECT_ENTRY_POINT,
                   own->name ? own->name : ushi_keep_format(self->scratch, "(%s)", stage)};
    if (!item->partner) {
        ushi_note_unmatched(self, about, side, side == OLD, stage);
        return;
    }
    const ush_entry_point *other = item->partner->record;
    ushi_note_difference(self, about, USH_CHANGE_RENAMED, is_found_by_name(self, own), own->name,
                         other->name);
    if (own->stage != other->stage) {
        ushi_note_change(self, about, USH_CHANGE_RETYPED, true, stage, ush_stage_name(other->stage));
        return;
    }
    diff_settings(self, about, own, other);
    diff_arguments(self, about, own, other);
    const char *path = self->sides[OLD]->entry_point_count > 1 ? about.path : "";
    diff_interfaces(self, path, own->stage, true, own->inputs, other->inputs);
    diff_interfaces(self, path, own->stage, false, own->outputs, other->outputs);
    diff_interfaces(self, path, own->stage, own->stage == USH_STAGE_TESSELLATION_EVALUATION,
                    own->patch_constants, other->patch_constants);
    diff_interfaces(self, path, own->stage, false, own->primitive_outputs, other->primitive_outputs);
}

void ushi_diff_entry_points(differ *self) {
    candidates lists[2] = {{0}, {0}};
    for (int side = OLD; side <= NEW; side++) {
        for (uint32_t i = 0; i < self->sides[side]->entry_point_count; i++) {
            const ush_entry_point *entry = self->sides[side]->entry_points[i];
            candidate item = {entry, entry->name, NULL, entry->stage, entry->stage, NULL};
            if (!VECTOR_PUSH(self->scratch, &lists[side], item))
                return;
        }
    }
    if (ushi_match(self, lists, true))
        ushi_visit_matches(self, lists, diff_entry_point);
}
