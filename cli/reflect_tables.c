#include "reflect.h"

#include <stdlib.h>

/* Each component keeps its place, so that rows which share a register read as a picture of it. */
static void add_mask(table *rows, uint32_t mask) {
    for (unsigned component = 0; mask != USH_NONE && component < 4; component++)
        put_bytes(&rows->cells, mask >> component & 1 ? &"xyzw"[component] : "-", 1);
    table_end_cell(rows);
}

/* One table serves all of an entry point's interfaces, so that their columns line up. */
static void add_interface(table *rows, const char *label, const ush_interface *variables) {
    for (uint32_t i = 0; i < variables->count; i++) {
        const ush_variable *variable = variables->variables[i];
        table_text(rows, label);
        table_number(rows, variable->location);
        table_text(rows, variable->name);
        table_text(rows, variable->builtin);
        table_text(rows, variable->semantic);
        table_number(rows, variable->semantic_index);
        table_number(rows, variable->register_index);
        add_mask(rows, variable->mask);
    }
}

static void put_entry_point_title(task *work, const ush_entry_point *entry) {
    const uint32_t *size = entry->workgroup_size;
    put_string(work->out, "\n  ");
    put_styled(work->out, "Entry point ", STYLE_FAINT, work->color);
    if (entry->name) {
        put_styled(work->out, entry->name, STYLE_STRONG, work->color);
        put_string(work->out, " ");
    }
    put_string(work->out, "(");
    put_styled(work->out, ush_stage_name(entry->stage), STYLE_ACCENT, work->color);
    for (size_t axis = 0; axis < 3 && (size[0] || size[1] || size[2]); axis++) {
        put_string(work->out, axis ? " x " : ", workgroup ");
        put_number(work->out, size[axis], false);
    }
    put_string(work->out, ")\n");
}

static void put_entry_point(task *work, const ush_entry_point *entry) {
    static const column columns[] = {
        {"", STYLE_ACCENT, false},        {"Location", STYLE_PLAIN, true},  {"Name", STYLE_PLAIN, false},
        {"Built-in", STYLE_PLAIN, false}, {"Semantic", STYLE_PLAIN, false}, {"Index", STYLE_PLAIN, true},
        {"Register", STYLE_PLAIN, true},  {"Mask", STYLE_PLAIN, false},
    };
    put_entry_point_title(work, entry);
    table_begin(&work->rows, columns, COUNT_OF(columns));
    add_interface(&work->rows, "in", &entry->inputs);
    add_interface(&work->rows, "out", &entry->outputs);
    add_interface(&work->rows, "patch", &entry->patch_constants);
    add_interface(&work->rows, "primitive", &entry->primitive_outputs);
    put_table(work->out, &work->rows, 4, work->color);
}

static void add_resource(table *rows, const ush_resource *resource) {
    table_number(rows, resource->set);
    if (resource->register_class && resource->binding != USH_NONE)
        put_bytes(&rows->cells, &resource->register_class, 1);
    table_number(rows, resource->binding);
    table_text(rows, resource->name);
    table_text(rows, ush_resource_kind_name(resource->kind));
    if (resource->count)
        table_number(rows, resource->count);
    else
        table_text(rows, "unbounded");
}

/* The items point into the reflection's own array, so that ties keep its order. */
typedef const ush_resource *const *resource_place;

static int by_binding(const void *left, const void *right) {
    resource_place a = *(const resource_place *)left, b = *(const resource_place *)right;
    if ((*a)->set != (*b)->set)
        return (*a)->set < (*b)->set ? -1 : 1;
    if ((*a)->register_class != (*b)->register_class)
        return (*a)->register_class - (*b)->register_class;
    if ((*a)->binding != (*b)->binding)
        return (*a)->binding < (*b)->binding ? -1 : 1;
    return (a > b) - (a < b);
}

static void add_resources(table *rows, const ush_reflection *reflection) {
    resource_place *sorted = (resource_place *)resize(NULL, reflection->resource_count, sizeof *sorted);
    for (uint32_t i = 0; i < reflection->resource_count; i++)
        sorted[i] = &reflection->resources[i];
    qsort((void *)sorted, reflection->resource_count, sizeof *sorted, by_binding);
    for (uint32_t i = 0; i < reflection->resource_count; i++)
        add_resource(rows, *sorted[i]);
    free((void *)sorted);
}

static void put_resources(task *work, const ush_reflection *reflection) {
    bool is_spirv = reflection->format == USH_FORMAT_SPIRV;
    const column columns[] = {
        {is_spirv ? "Set" : "Space", STYLE_PLAIN, true},
        {is_spirv ? "Binding" : "Register", STYLE_PLAIN, true},
        {"Name", STYLE_PLAIN, false},
        {"Kind", STYLE_ACCENT, false},
        {"Count", STYLE_PLAIN, true},
    };
    put_string(work->out, "\n  ");
    put_styled(work->out, reflection->resource_count ? "Resources" : "No resources",
               reflection->resource_count ? STYLE_STRONG : STYLE_FAINT, work->color);
    put_string(work->out, "\n");
    table_begin(&work->rows, columns, COUNT_OF(columns));
    add_resources(&work->rows, reflection);
    put_table(work->out, &work->rows, 4, work->color);
}

void put_reflection_tables(task *work, const survey *found) {
    const ush_reflection *reflection = found->reflection;
    put_styled(work->out, work->file, STYLE_STRONG, work->color);
    put_string(work->out, "\n");
    for (uint32_t i = 0; i < reflection->entry_point_count; i++)
        put_entry_point(work, reflection->entry_points[i]);
    put_resources(work, reflection);
}
