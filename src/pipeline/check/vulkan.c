/* Links two Vulkan stages: each input needs an output of its type at its location and component. */
#include "pipeline/check/locations.h"
#include "pipeline/placement.h"

#include <stdlib.h>

/* Without -fspv-reflect, DXC still names a variable after its semantic, as in "in.var.TEXCOORD1". */
static const ush_variable *with_semantic(arena *memory, const ush_variable *variable) {
    enum { MAX_DIGITS = 9 };
    const char *name = variable->name;
    if (variable->semantic || variable->builtin || !name ||
        !(starts_with(name, "in.var.") || starts_with(name, "out.var.")))
        return variable;
    const char *semantic = strstr(name, "var.") + strlen("var.");
    size_t whole = strlen(semantic), length = whole;
    while (length && whole - length < MAX_DIGITS && is_digit(semantic[length - 1]))
        length--;
    ush_variable *copy = length ? ARENA_ARRAY(memory, ush_variable, 1) : NULL;
    if (!copy)
        return variable;
    *copy = *variable;
    copy->semantic = ushi_arena_string(memory, semantic, length);
    copy->semantic_index = (uint32_t)strtoul(semantic + length, NULL, 10);
    return copy;
}

static bool add_varying(const stage_link *link, varyings *list, varying added) {
    if (!added.variable->builtin && added.variable->location == USH_NONE)
        return true;
    added.variable = with_semantic(link->check->scratch, added.variable);
    return VECTOR_PUSH(link->check->scratch, list, added);
}

/* A struct's members are matched one by one, but an array of structs as a whole. */
static bool add_variable(const stage_link *link, varyings *list, const ush_variable *variable) {
    const ush_type *type = variable->flags & USH_VARIABLE_ARRAYED ? variable->type->element : variable->type;
    if (!variable->members.count || (type->kind != USH_TYPE_STRUCT && !variable->builtin))
        return add_varying(link, list,
                           (varying){.variable = variable, .type = type, .flags = variable->flags});
    for (uint32_t i = 0; i < variable->members.count; i++) {
        const ush_variable *member = variable->members.variables[i];
        if (!add_varying(link, list,
                         (varying){.variable = member,
                                   .block = variable,
                                   .type = member->type,
                                   .flags = member->flags | variable->flags}))
            return false;
    }
    return true;
}

static bool add_variables(const stage_link *link, varyings *list, ush_interface side) {
    for (uint32_t i = 0; i < side.count; i++)
        if (!add_variable(link, list, side.variables[i]))
            return false;
    return true;
}

/* ---- Built-ins ---- */

static varying *find_builtin(const varyings *list, const char *name) {
    for (uint32_t i = 0; i < list->count; i++)
        if (list->items[i].variable->builtin && strcmp(list->items[i].variable->builtin, name) == 0)
            return &list->items[i];
    return NULL;
}

static void check_builtin(const stage_link *link, const char *name) {
    varying *input = find_builtin(&link->inputs, name), *output = find_builtin(&link->outputs, name);
    if (!input || input->flags & USH_VARIABLE_UNUSED)
        return;
    if (!output)
        ushi_report_varyings(link, USH_SEVERITY_ERROR, "missing_builtin", NULL, input,
                             PHRASE(link->check, "%s reads the built-in %s, but %s does not write it",
                                    link->reader, name, link->writer),
                             PHRASE(link->check, "write %s in %s", name, link->writer));
    else if (output->flags & USH_VARIABLE_UNUSED)
        ushi_report_unwritten(link, output, input);
}

static void check_builtins(const stage_link *link) {
    static const char *const handed_on[] = {"Position",     "PointSize",      "ClipDistance",
                                            "CullDistance", "TessLevelOuter", "TessLevelInner"};
    for (size_t i = 0; i < COUNT_OF(handed_on); i++)
        check_builtin(link, handed_on[i]);
    if (link->from->stage == USH_STAGE_GEOMETRY || link->from->stage == USH_STAGE_MESH)
        check_builtin(link, "PrimitiveId");
}

/* ---- Locations ---- */

/* A fault in an input that is never read breaks the rules, but cannot change the picture. A block counts as
 * read if any member is. */
static ush_severity fault_severity(const varying *input) {
    uint32_t flags = input->block ? input->block->flags : input->flags;
    return flags & USH_VARIABLE_UNUSED ? USH_SEVERITY_WARNING : USH_SEVERITY_ERROR;
}

/* NULL unless the input's semantic is written somewhere else. */
static const char *advise_move(const stage_link *link, const varying *output, const varying *input) {
    if (!input->same_semantic || input->same_semantic == output)
        return NULL;
    input->same_semantic->is_handled = true;
    return PHRASE(
        link->check,
        "%s writes %s at %s: declare the variables in the same order in both, or state their locations",
        link->writer, ushi_varying_name(link, input), ushi_varying_place(link, input->same_semantic));
}

static void report_missing(const stage_link *link, varying *input) {
    const char *advice = advise_move(link, NULL, input);
    bool is_read = !(input->flags & USH_VARIABLE_UNUSED);
    if (!advice)
        advice = is_read ? PHRASE(link->check, "add an output at %s to %s, or correct the input's location",
                                  ushi_varying_place(link, input), link->writer)
                         : "remove the input, which is never read";
    ushi_report_varyings(link, fault_severity(input), "missing_output", NULL, input,
                         PHRASE(link->check, "%s %s %s, but %s has no output there", link->reader,
                                is_read ? "reads" : "declares", ushi_varying_title(link, input),
                                link->writer),
                         advice);
}

static void report_fault(const stage_link *link, const char *code, varying *output, varying *input,
                         const char *advice) {
    const char *move = advise_move(link, output, input);
    ushi_report_varyings(link, fault_severity(input), code, output, input,
                         ushi_contrast_varyings(link, output, input, ""), move ? move : advice);
}

static void report_absence(const location_map *map, varying *input) {
    static const uint32_t rates[] = {0, USH_VARIABLE_PATCH, USH_VARIABLE_PER_PRIMITIVE};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        varying *output = ushi_find_output(map, input, rates[i]);
        if (output) {
            bool is_patch = (output->flags | input->flags) & USH_VARIABLE_PATCH;
            report_fault(map->link, "rate_mismatch", output, input,
                         is_patch ? "make both per-patch, or neither"
                                  : "make both per-primitive, or neither");
            return;
        }
    }
    report_missing(map->link, input);
}

static bool is_scalar_or_vector(const varying *tested) {
    return tested->type->kind == USH_TYPE_SCALAR || tested->type->kind == USH_TYPE_VECTOR;
}

static bool start_together(const varying *a, const varying *b) {
    return a->variable->location == b->variable->location &&
           ushi_first_component(a) == ushi_first_component(b);
}

static const char *advise_type(const stage_link *link, const varying *output, const varying *input) {
    if (!start_together(output, input))
        return "give both the same location, component and type";
    if (output->type->scalar == USH_SCALAR_NONE && input->type->scalar == USH_SCALAR_NONE)
        return "give both the same array lengths, members and component types";
    return PHRASE(link->check, "declare both as %s, or both as %s",
                  ushi_keep_spelling(link->check->scratch, output->type),
                  ushi_keep_spelling(link->check->scratch, input->type));
}

static bool differ_only_in_length(const varying *output, const varying *input) {
    return is_scalar_or_vector(output) && is_scalar_or_vector(input) && start_together(output, input) &&
           ushi_same_components(output, input);
}

/* For an input that gets all its components, though not from an output of its own type. */
static void report_loose_fit(const stage_link *link, varying *output, varying *input) {
    const char *message = ushi_contrast_varyings(link, output, input, ""),
               *advice = advise_type(link, output, input);
    if (differ_only_in_length(output, input) && output->type->columns > input->type->columns &&
        input->type->columns > 1)
        ushi_report_varyings(link, USH_SEVERITY_NOTE, "wide_output", output, input, message,
                             PHRASE(link->check, "enable maintenance4 (Vulkan 1.3), or %s", advice));
    else
        ushi_report_varyings(
            link, USH_SEVERITY_WARNING, "shape_mismatch", output, input, message,
            PHRASE(link->check, "the components line up, but Vulkan asks for equivalent types: %s", advice));
}

static bool is_crossed(const varying *output, const varying *input) {
    const ush_variable *given = output->variable, *taken = input->variable;
    return given->semantic && taken->semantic && input->same_semantic != output &&
           (given->semantic_index != taken->semantic_index ||
            !equal_ignoring_case(given->semantic, taken->semantic));
}

/* If two inputs have swapped outputs, this gives the other input. */
static varying *swapped_with(const location_map *map, varying *const *readers, const varying *output,
                             const varying *input) {
    varying *other = input->same_semantic ? readers[input->same_semantic - map->link->outputs.items] : NULL;
    return other && other->same_semantic == output ? other : NULL;
}

static void report_crossing(const stage_link *link, varying *output, varying *input, varying *swapped) {
    const char *advice = advise_move(link, output, input), *ending = "";
    if (swapped) {
        swapped->is_handled = true;
        ending = PHRASE(link->check, ", and the reverse at %s", ushi_varying_place(link, swapped));
    }
    ushi_report_varyings(
        link, USH_SEVERITY_WARNING, "crossed_semantics", output, input,
        ushi_contrast_varyings(link, output, input, ending),
        advice ? advice : "Vulkan links by location: if that output is meant, give both the same semantic");
}

/* `readers` has an input for each output that feeds one. */
static void check_input(location_map *map, varying *const *readers, varying *input) {
    const stage_link *link = map->link;
    varying *output = ushi_find_output(map, input, input->flags & RATE_FLAGS);
    if (!output) {
        report_absence(map, input);
        return;
    }
    bool is_exact = start_together(output, input) && ushi_same_shape(map, output, input);
    varying *swapped = is_crossed(output, input) ? swapped_with(map, readers, output, input) : NULL;
    if (!is_exact && !ushi_gather_components(map, input)) {
        if (swapped && fault_severity(swapped) <= fault_severity(input))
            swapped->is_handled = true;
        report_fault(link, differ_only_in_length(output, input) ? "narrow_output" : "type_mismatch", output,
                     input, advise_type(link, output, input));
    } else if (is_crossed(output, input)) {
        report_crossing(link, output, input,
                        swapped && ushi_same_shape(map, input->same_semantic, swapped) ? swapped : NULL);
    } else if (output->flags & ~input->flags & USH_VARIABLE_UNUSED) {
        ushi_report_unwritten(link, output, input);
    } else if (!is_exact) {
        report_loose_fit(link, output, input);
    }
}

static void check_stream(const location_map *map, varying *const *readers) {
    const stage_link *link = map->link;
    for (uint32_t i = 0; i < link->outputs.count; i++) {
        varying *output = &link->outputs.items[i];
        if (readers[i] && output->variable->stream && output->variable->stream != USH_NONE) {
            ushi_report_stream(link, output, readers[i]);
            return;
        }
    }
}

void ushi_check_vulkan_link(stage_link *link) {
    location_map map = {.link = link};
    if (!add_variables(link, &link->outputs, link->from->outputs) ||
        !add_variables(link, &link->inputs, link->to->inputs) || !ushi_map_outputs(&map))
        return;
    ushi_pair_semantics(link);
    varying **readers = ARENA_ZEROED(link->check->scratch, varying *, link->outputs.count);
    if (link->check->job->status)
        return;
    for (uint32_t i = 0; i < link->inputs.count; i++) {
        varying *input = &link->inputs.items[i];
        varying *output =
            input->variable->builtin ? NULL : ushi_find_output(&map, input, input->flags & RATE_FLAGS);
        if (output) {
            output->is_handled = true;
            readers[output - link->outputs.items] = input;
        }
    }
    check_builtins(link);
    for (uint32_t i = 0; i < link->inputs.count; i++)
        if (!link->inputs.items[i].variable->builtin && !link->inputs.items[i].is_handled)
            check_input(&map, readers, &link->inputs.items[i]);
    check_stream(&map, readers);
    ushi_finish_link(link);
}
