/* Links two Vulkan stages: each input needs an output of its type at its location and component. */
#include "pipeline/check/vulkan.h"
#include "pipeline/check/locations.h"
#include "pipeline/placement.h"

typedef struct location_link {
    stage_link *link;
    location_map outputs, inputs;
    varying **readers; /* For each output, an input that it feeds, or NULL. */
} location_link;

/* How an input's components meet the outputs, from the best to the worst. */
typedef enum component_fit {
    COMPONENTS_FIT,
    COMPONENTS_UNKNOWN,
    COMPONENTS_MISSING,
    COMPONENTS_OF_OTHER_TYPE
} component_fit;

typedef struct gathered_components {
    component_fit fit;
    varying *unwritten;  /* An output among them that has no value. */
    varying *other_rate; /* One that is per-primitive where the input is not, or the reverse. */
} gathered_components;

/* Finds an output that overlaps the input's first location, or NULL. */
static varying *find_first_output(const location_link *self, const varying *input, location_space space) {
    if (input->first_piece == input->end_piece)
        return NULL;
    const location_piece *taken = &self->inputs.pieces.items[input->first_piece];
    for (uint32_t at = taken->first_component; at < taken->end_component; at++) {
        const location_piece *given = ushi_piece_at(&self->outputs, space, taken->location, at);
        if (given)
            return given->owner;
    }
    return NULL;
}

static void gather_component(const location_link *self, const location_piece *taken, uint32_t component,
                             gathered_components *found) {
    const location_piece *given =
        ushi_piece_at(&self->outputs, ushi_location_space(taken->owner), taken->location, component);
    if (!given) {
        bool is_known = taken->location < self->outputs.first_unmapped;
        found->fit = MAX(found->fit, is_known ? COMPONENTS_MISSING : COMPONENTS_UNKNOWN);
        return;
    }
    given->owner->is_handled = true;
    if (!ushi_same_components(given->type, taken->type))
        found->fit = COMPONENTS_OF_OTHER_TYPE;
    if (given->owner->flags & USH_VARIABLE_UNUSED)
        found->unwritten = given->owner;
    if ((given->owner->flags ^ taken->owner->flags) & USH_VARIABLE_PER_PRIMITIVE)
        found->other_rate = given->owner;
}

/* The outputs that overlap the input become handled. */
static gathered_components gather_components(const location_link *self, const varying *input) {
    gathered_components found = {.fit = input->is_cut_short ? COMPONENTS_UNKNOWN : COMPONENTS_FIT};
    for (uint32_t i = input->first_piece; i < input->end_piece; i++) {
        const location_piece *taken = &self->inputs.pieces.items[i];
        for (uint32_t at = taken->first_component; at < taken->end_component; at++)
            gather_component(self, taken, at, &found);
    }
    return found;
}

/* A fault in an input that is never read breaks the rules, but cannot change the picture. A block counts as
 * read if any member is. */
static ush_severity fault_severity(const varying *input) {
    uint32_t flags = input->block ? input->block->flags & input->flags : input->flags;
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

static void report_not_compared(const stage_link *link, varying *output, varying *input) {
    ushi_report_varyings(link, USH_SEVERITY_WARNING, "not_compared", output, input,
                         PHRASE(link->check,
                                "it is not known whether %s writes all of %s, which %s takes: an array's "
                                "length is not known, or there are too many locations",
                                link->writer, ushi_varying_title(link, input), link->reader),
                         "give both the same type, with array lengths that a device allows");
}

static void report_absence(const location_link *self, varying *input) {
    varying *output =
        find_first_output(self, input, input->flags & USH_VARIABLE_PATCH ? SPACE_USUAL : SPACE_PATCH);
    if (input->variable->location >= self->outputs.first_unmapped)
        report_not_compared(self->link, NULL, input);
    else if (output)
        report_fault(self->link, "rate_mismatch", output, input, "make both per-patch, or neither");
    else
        report_missing(self->link, input);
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
           ushi_same_components(output->type, input->type);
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
static varying *swapped_with(const location_link *self, const varying *output, const varying *input) {
    varying *other =
        input->same_semantic ? self->readers[input->same_semantic - self->link->outputs.items] : NULL;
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

static void report_unfit(const stage_link *link, varying *output, varying *input, component_fit fit) {
    const char *advice = advise_type(link, output, input);
    if (fit == COMPONENTS_MISSING)
        with_rule(link->check, "VUID-RuntimeSpirv-OpEntryPoint-08743");
    report_fault(link, differ_only_in_length(output, input) ? "narrow_output" : "type_mismatch", output,
                 input, advice);
}

static uint32_t struct_length(const varying *member) {
    return member->block ? member->block->members.count : 0;
}

static bool leads_its_struct(const varying *member) {
    return !member->block ||
           start_together(member, &(varying){.variable = member->block->members.variables[0]});
}

/* Compilers differ in whether they keep a struct whole, and drivers match its members, so it is only a note.
 */
static void check_grouping(const stage_link *link, varying *output, varying *input) {
    if (struct_length(output) == struct_length(input) || !leads_its_struct(input->block ? input : output))
        return;
    const char *places[2];
    for (int i = 0; i < 2; i++) {
        uint32_t length = struct_length(i ? input : output);
        places[i] = length ? PHRASE(link->check, "in a struct of %u", length) : "a variable of its own";
    }
    ushi_report_varyings(link, USH_SEVERITY_NOTE, "shape_mismatch", output, input,
                         PHRASE(link->check, "%s is %s in %s, but %s in %s", ushi_varying_title(link, input),
                                places[0], link->writer, places[1], link->reader),
                         "Vulkan asks for equivalent types: declare the same block or struct in both");
}

static void check_input(location_link *self, varying *input) {
    const stage_link *link = self->link;
    varying *output = find_first_output(self, input, ushi_location_space(input));
    if (!output) {
        report_absence(self, input);
        return;
    }
    gathered_components found = gather_components(self, input);
    /* Two lengths that are not known may differ. */
    bool is_exact = start_together(output, input) && input->variable->location_count != USH_NONE &&
                    ushi_same_shape(&self->outputs, output, input);
    varying *swapped = is_crossed(output, input) ? swapped_with(self, output, input) : NULL;
    if (found.other_rate) {
        report_fault(link, "rate_mismatch", found.other_rate, input, "make both per-primitive, or neither");
    } else if (!is_exact && found.fit == COMPONENTS_UNKNOWN) {
        report_not_compared(link, output, input);
    } else if (!is_exact && found.fit != COMPONENTS_FIT) {
        if (swapped && fault_severity(swapped) <= fault_severity(input))
            swapped->is_handled = true;
        report_unfit(link, output, input, found.fit);
    } else if (is_crossed(output, input)) {
        report_crossing(link, output, input,
                        swapped && ushi_same_shape(&self->outputs, input->same_semantic, swapped) ? swapped
                                                                                                  : NULL);
    } else if (found.unwritten && !(input->flags & USH_VARIABLE_UNUSED)) {
        ushi_report_unwritten(link, found.unwritten, input);
    } else if (!is_exact) {
        report_loose_fit(link, output, input);
    } else {
        check_grouping(link, output, input);
    }
}

static void check_stream(const location_link *self) {
    const stage_link *link = self->link;
    for (uint32_t i = 0; i < link->outputs.count; i++) {
        varying *output = &link->outputs.items[i];
        if (self->readers[i] && output->variable->stream && output->variable->stream != USH_NONE) {
            ushi_report_stream(link, output, self->readers[i]);
            return;
        }
    }
}

void ushi_check_vulkan_link(stage_link *link) {
    checker *check = link->check;
    location_link self = {.link = link, .outputs.check = check, .inputs.check = check};
    if (!ushi_list_vulkan_outputs(check, link->from, &link->outputs) ||
        !ushi_list_vulkan_inputs(check, link->to, &link->inputs) ||
        !ushi_map_locations(&self.outputs, &link->outputs) ||
        !ushi_map_locations(&self.inputs, &link->inputs))
        return;
    ushi_pair_semantics(link);
    self.readers = ARENA_ZEROED(check->scratch, varying *, link->outputs.count);
    if (check->job->status)
        return;
    for (uint32_t i = 0; i < link->inputs.count; i++) {
        varying *input = &link->inputs.items[i];
        varying *output = find_first_output(&self, input, ushi_location_space(input));
        if (output) {
            output->is_handled = true;
            self.readers[output - link->outputs.items] = input;
        }
    }
    ushi_check_vulkan_builtins(link);
    for (uint32_t i = 0; i < link->inputs.count; i++) {
        varying *input = &link->inputs.items[i];
        /* A built-in takes no location, and nor does an empty struct. */
        if (!input->is_handled && (input->first_piece < input->end_piece || input->is_cut_short))
            check_input(&self, input);
    }
    check_stream(&self);
    ushi_finish_link(link);
}
