/* Compares the inputs and outputs of two entry points. Those that face another stage are judged in links.c,
 * and those that face the application here. */
#include "pipeline/diff/links.h"

typedef struct interface_row {
    const ush_variable *variable;
    const ush_type *type; /* For one vertex. */
    uint32_t flags;       /* Those that it has from its block. */
    topic about;
    const link_trial *trial;
} interface_row;

/* ---- Rows ---- */

/* A signature can leave a row's type unknown. The array over vertices is no part of the interface. */
static const ush_type *type_of(const ush_variable *variable) {
    static const ush_type untyped = {.kind = USH_TYPE_OPAQUE, .name = "untyped"};
    if (!variable->type)
        return &untyped;
    return variable->flags & USH_VARIABLE_ARRAYED && variable->type->kind == USH_TYPE_ARRAY
               ? variable->type->element
               : variable->type;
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
            interface_row member = model;
            member.flags |= variable->flags & ~(uint32_t)USH_VARIABLE_ARRAYED;
            list_rows(self, variable->members, member, side, list);
            continue;
        }
        const char *name = row_name(self, variable, side), *place = describe_place(self, variable);
        interface_row *row = ARENA_ARRAY(self->scratch, interface_row, 1);
        if (!row)
            return;
        *row = model;
        row->variable = variable;
        row->type = type_of(variable);
        const char *shown = name ? name : ushi_keep_format(self->scratch, "(%s)", place ? place : "unnamed");
        row->about.step = shown;
        /* A built-in or a system value is never the same thing under another name. */
        candidate item = {row,
                          name && is_direct3d(self, side) ? semantic_key(self, variable, name) : name,
                          NULL,
                          place ? hash_bytes(0, place, strlen(place)) : NO_PLACE,
                          variable->builtin ? hash_bytes(0, variable->builtin, strlen(variable->builtin))
                                            : ushi_shape_of_type(row->type),
                          NULL};
        if (variable->system_value)
            item.place = NO_PLACE;
        (void)VECTOR_PUSH(self->scratch, list, item);
    }
}

/* ---- Changes ---- */

static bool faces_application(const interface_row *row) {
    return !ushi_faces_a_stage(row->trial->entries[OLD]->stage, row->trial->is_input);
}

static bool is_row_used(const interface_row *row) {
    return !((row->variable->flags | row->flags) & USH_VARIABLE_UNUSED);
}

/* What breaks whether or not a stage asks for it: the application and the rasterizer have needs too. */
static bool unmatched_row_breaks(const differ *self, const interface_row *row, int side) {
    bool is_built_in = row->variable->builtin || row->variable->system_value;
    if (!row->trial->is_input)
        return side == OLD && (is_built_in ? is_row_used(row) : faces_application(row));
    /* Direct3D needs an attribute for every input, even one that is never read. */
    return side == NEW && faces_application(row) && !is_built_in &&
           (is_row_used(row) || is_direct3d(self, side));
}

static uint64_t location_span(const ush_type *type) {
    uint64_t count = 1;
    for (; type->kind == USH_TYPE_ARRAY; type = type->element)
        count *= type->length;
    return type->kind == USH_TYPE_MATRIX ? count * type->columns : count;
}

static uint32_t component_count(const ush_type *type) {
    return type->kind == USH_TYPE_MATRIX ? type->rows : type->columns;
}

/* Whether an attribute or render target that has all of `given` has all of `taken`. */
static bool covers_type(const ush_type *given, const ush_type *taken) {
    const ush_type *a = without_arrays(given), *b = without_arrays(taken);
    return a->scalar == b->scalar && a->width == b->width && component_count(a) >= component_count(b) &&
           location_span(given) >= location_span(taken);
}

static bool retyping_breaks(topic about, const interface_row *before, const interface_row *after) {
    if (!faces_application(before) || before->variable->builtin)
        return about.reason;
    return before->trial->is_input ? !covers_type(before->type, after->type)
                                   : !covers_type(after->type, before->type);
}

static bool moving_breaks(const differ *self, const interface_row *after) {
    const link_trial *trial = after->trial;
    /* Vulkan links by location, so even a pipeline that is still accepted gets other data there. */
    if (!is_direct3d(self, NEW))
        return !trial->is_input || is_row_used(after) || trial->first_refusal;
    /* An input layout goes by semantic. Between stages, one finding stands for all the rows that shift. */
    return faces_application(after) ? !trial->is_input : trial->first_refusal && !is_direct3d_9(self->sides[NEW]);
}

/* Why an attribute's or a render target's change of use breaks, or NULL. */
static const char *refusal_of_use(const differ *self, const interface_row *before,
                                  const interface_row *after) {
    if (is_row_used(before) == is_row_used(after) || !both_have_code(self))
        return NULL;
    if (!before->trial->is_input)
        return is_row_used(before) ? "no longer written" : NULL;
    return is_row_used(after) && !is_direct3d(self, NEW) && !after->variable->builtin
               ? "needs a vertex attribute"
               : NULL;
}

static void diff_paired_rows(differ *self, topic about, const candidate *item) {
    const interface_row *before = item->record, *after = item->partner->record;
    ush_variable was = *before->variable, now = *after->variable;
    was.flags |= before->flags;
    now.flags |= after->flags;
    if (item->name && item->partner->name && !names_agree(item->name, item->partner->name))
        ushi_note_change(self, about, USH_CHANGE_RENAMED, is_direct3d(self, OLD), row_name(self, &was, OLD),
                         row_name(self, &now, NEW));
    bool changes_stream = or_zero(was.stream) != or_zero(now.stream);
    ushi_note_difference(self, about, USH_CHANGE_MOVED, changes_stream || moving_breaks(self, after),
                         describe_place(self, &was), describe_place(self, &now));
    if (before->type->kind != after->type->kind || without_arrays(before->type)->kind != USH_TYPE_STRUCT ||
        location_span(before->type) != location_span(after->type))
        ushi_note_difference(self, about, USH_CHANGE_RETYPED, retyping_breaks(about, before, after),
                             ushi_keep_spelling(self->scratch, before->type),
                             ushi_keep_spelling(self->scratch, after->type));
    if (faces_application(before))
        about.reason = refusal_of_use(self, before, after);
    ushi_diff_fields(self, about, ushi_variable_fields, &was, &now);
}

static void diff_row(differ *self, const candidate *item, int side) {
    const interface_row *row = item->record;
    topic about =
        item->name || !item->partner ? row->about : ((const interface_row *)item->partner->record)->about;
    uint32_t number = ushi_key_map_get(&row->trial->numbers, (uintptr_t)row->variable);
    about.reason = row->trial->refusals[number];
    if (!item->partner) {
        const char *place = describe_place(self, row->variable);
        ushi_note_unmatched(self, about, side, about.reason || unmatched_row_breaks(self, row, side),
                            ushi_keep_format(self->scratch, "%s%s%s",
                                             ushi_keep_spelling(self->scratch, row->type),
                                             place ? " at " : "", place ? place : ""));
        return;
    }
    uint32_t breaking_count = self->result->breaking_count;
    diff_paired_rows(self, about, item);
    if (about.reason && breaking_count == self->result->breaking_count)
        ushi_note_change(self, about, USH_CHANGE_ALTERED, true, "fits", "does not fit");
}

/* ---- Interfaces ---- */

static void list_entry_rows(differ *self, interface_row model, int side, candidates *list) {
    const ush_entry_point *entry = model.trial->entries[side];
    bool is_input = model.trial->is_input;
    list_rows(self, is_input ? entry->inputs : entry->outputs, model, side, list);
    if (is_input == (entry->stage == USH_STAGE_TESSELLATION_EVALUATION))
        list_rows(self, entry->patch_constants, model, side, list);
    if (!is_input)
        list_rows(self, entry->primitive_outputs, model, side, list);
}

static bool number_matched_rows(differ *self, const candidates lists[2], link_trial *trial) {
    for (int side = OLD; side <= NEW; side++) {
        for (uint32_t i = 0; i < lists[side].count; i++) {
            const candidate *item = &lists[side].items[i];
            uint32_t number = side == NEW && item->partner ? (uint32_t)(item->partner - lists[OLD].items)
                                                           : trial->row_count++;
            ushi_key_map_set(&trial->numbers, self->scratch,
                             (uintptr_t)((const interface_row *)item->record)->variable, number);
        }
    }
    trial->refusals = ARENA_ZEROED(self->scratch, const char *, (uint64_t)trial->row_count + 1);
    return !self->job->status;
}

static void diff_interface(differ *self, const char *path, link_trial trial) {
    topic about = topic_of(trial.is_input ? USH_SUBJECT_INPUT : USH_SUBJECT_OUTPUT, path);
    candidates lists[2] = {{0}, {0}};
    for (int side = OLD; side <= NEW; side++)
        list_entry_rows(self, (interface_row){.about = about, .trial = &trial}, side, &lists[side]);
    if (!(lists[OLD].count + lists[NEW].count) || !ushi_match(self, lists, !is_direct3d(self, OLD)) ||
        !number_matched_rows(self, lists, &trial))
        return;
    if (ushi_faces_a_stage(trial.entries[OLD]->stage, trial.is_input))
        ushi_try_links(self, &trial);
    uint32_t breaking_count = self->result->breaking_count;
    ushi_visit_matches(self, lists, diff_row);
    about.reason = trial.refusals[trial.row_count];
    if (about.reason && breaking_count == self->result->breaking_count)
        ushi_note_change(self, inside(self, about, "(all)"), USH_CHANGE_ALTERED, true, "fits",
                         "does not fit");
}

void ushi_diff_interfaces(differ *self, const char *path, const ush_entry_point *before,
                          const ush_entry_point *after) {
    diff_interface(self, path, (link_trial){.entries = {before, after}, .is_input = true});
    diff_interface(self, path, (link_trial){.entries = {before, after}});
}
