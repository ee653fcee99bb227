/* Links two Direct3D stages: each input needs an output with its semantic, type and register. */
#include "pipeline/check/check.h"
#include "pipeline/check/direct3d_rules.h"
#include "pipeline/placement.h"

enum { STREAM_COUNT = 4, MAX_MOVES_NAMED = 4 };

typedef struct row_matcher {
    stage_link *link;
    key_map unmatched_outputs; /* From a register to an output in it whose semantic no input has. */
    /* The inputs that are in the wrong place. One row too many or too few moves all that follow it, so they
     * make one finding. */
    varying *moved[MAX_MOVES_NAMED];
    uint32_t moved_count;
    bool is_shifted; /* An earlier finding already explains why the rows moved. */
} row_matcher;

static void add_rows(const stage_link *link, varyings *list, ush_interface rows, uint32_t stream) {
    for (uint32_t i = 0; i < rows.count; i++) {
        const ush_variable *row = rows.variables[i];
        varying added = {.variable = row, .type = row->type, .flags = row->flags};
        if ((row->stream == USH_NONE || row->stream == stream) &&
            !VECTOR_PUSH(link->check->scratch, list, added))
            return;
    }
}

/* Takes one stream's outputs, and counts the inputs whose semantics it has. */
static uint32_t take_stream(stage_link *link, uint32_t stream) {
    link->outputs.count = 0;
    add_rows(link, &link->outputs, link->from->outputs, stream);
    add_rows(link, &link->outputs, link->from->primitive_outputs, stream);
    if (link->from->stage == USH_STAGE_TESSELLATION_CONTROL)
        add_rows(link, &link->outputs, link->from->patch_constants, stream);
    ushi_pair_semantics(link);
    uint32_t count = 0;
    for (uint32_t i = 0; i < link->inputs.count; i++)
        count += link->inputs.items[i].same_semantic != NULL;
    return count;
}

/* The pipeline says which stream is rasterized, so take the one that fits best. */
static void choose_stream(stage_link *link) {
    uint32_t best = 0, best_count = take_stream(link, 0);
    if (link->from->stage != USH_STAGE_GEOMETRY)
        return;
    for (uint32_t stream = 1; stream < STREAM_COUNT; stream++) {
        uint32_t count = take_stream(link, stream);
        best = count > best_count ? stream : best;
        best_count = MAX(count, best_count);
    }
    take_stream(link, best);
    for (uint32_t i = link->inputs.count; best && i-- > 0;) {
        varying *input = &link->inputs.items[i];
        if (input->same_semantic) {
            ushi_report_stream(link, input->same_semantic, input);
            return;
        }
    }
}

static bool is_one_of(const char *name, const char *const *names) {
    while (name && *names && strcmp(name, *names) != 0)
        names++;
    return name && *names;
}

/* The hardware supplies it if the stage before does not. */
static bool is_generated(const stage_link *link, const ush_variable *input) {
    static const char *const for_pixels[] = {"SV_IsFrontFace",
                                             "SV_SampleIndex",
                                             "SV_Barycentrics",
                                             "SV_ShadingRate",
                                             "SV_RenderTargetArrayIndex",
                                             "SV_ViewportArrayIndex",
                                             NULL};
    if (!input->system_value)
        return false;
    if (strcmp(input->system_value, "SV_PrimitiveID") == 0)
        return link->from->stage != USH_STAGE_GEOMETRY && link->from->stage != USH_STAGE_MESH;
    return input->register_index == USH_NONE ||
           (link->to->stage == USH_STAGE_FRAGMENT && is_one_of(input->system_value, for_pixels));
}

static uint64_t register_key(const varying *row) {
    return (uint64_t)(row->flags & USH_VARIABLE_PATCH) << 32 | row->variable->register_index;
}

static void find_unmatched_outputs(row_matcher *self) {
    const stage_link *link = self->link;
    for (uint32_t i = 0; i < link->inputs.count; i++)
        if (link->inputs.items[i].same_semantic)
            link->inputs.items[i].same_semantic->is_handled = true;
    for (uint32_t i = link->outputs.count; i-- > 0;)
        if (!link->outputs.items[i].is_handled &&
            !ushi_key_map_set(&self->unmatched_outputs, link->check->scratch,
                              register_key(&link->outputs.items[i]), i))
            return;
}

static varying *unmatched_output_at(const row_matcher *self, const varying *input) {
    uint32_t index = ushi_key_map_get(&self->unmatched_outputs, register_key(input));
    varying *unmatched = index == USH_NONE ? NULL : &self->link->outputs.items[index];
    return unmatched && !unmatched->is_handled ? unmatched : NULL;
}

static void report_missing(row_matcher *self, varying *input) {
    const stage_link *link = self->link;
    const checker *check = link->check;
    varying *unmatched = unmatched_output_at(self, input);
    if (unmatched && (unmatched->variable->system_value || input->variable->system_value ||
                      unmatched->variable->mask != input->variable->mask))
        unmatched = NULL;
    const char *name = ushi_varying_name(link, input);
    const char *message = PHRASE(check, "%s takes %s, but %s has no %s", link->reader,
                                 ushi_varying_title(link, input), link->writer, name);
    const char *advice =
        PHRASE(check, "add %s to the outputs of %s, or remove the input", name, link->writer);
    if (unmatched) {
        message = PHRASE(check, "%s: it writes %s there", message, ushi_varying_name(link, unmatched));
        advice = PHRASE(check, "if %s is meant, give both the same semantic; otherwise %s",
                        ushi_varying_name(link, unmatched), advice);
    }
    self->is_shifted |= !unmatched;
    if (link->from->stage == USH_STAGE_MESH)
        with_rule(link->check, MESH_SPEC("Signature Linkage"));
    ushi_report_varyings(link, USH_SEVERITY_ERROR, "missing_output", unmatched, input, message, advice);
}

/* A signature knows only floats and the two kinds of integer. */
static uint32_t component_kind(const ush_type *type) {
    if (type->scalar == USH_SCALAR_BOOL)
        return USH_SCALAR_UINT | 32U << 8;
    uint32_t scalar = type->scalar == USH_SCALAR_SNORM || type->scalar == USH_SCALAR_UNORM ? USH_SCALAR_FLOAT
                                                                                           : type->scalar;
    return scalar | (type->minimum_width ? 0 : type->width) << 8;
}

/* Elsewhere an input may take only the first components of its output. */
static bool needs_whole_outputs(const stage_link *link) {
    return link->from->stage == USH_STAGE_MESH || link->from->stage == USH_STAGE_TESSELLATION_CONTROL;
}

/* False after a finding. */
static bool check_type(row_matcher *self, varying *output, varying *input) {
    const stage_link *link = self->link;
    if (!output->type || !input->type)
        return true;
    bool is_retyped = component_kind(output->type) != component_kind(input->type);
    bool is_narrow = output->type->columns < input->type->columns;
    if (!is_retyped && !is_narrow &&
        (input->type->columns == output->type->columns || !needs_whole_outputs(link)))
        return true;
    self->is_shifted |= input->type->columns != output->type->columns;
    ushi_report_varyings(
        link, USH_SEVERITY_ERROR, is_narrow && !is_retyped ? "narrow_output" : "type_mismatch", output, input,
        ushi_contrast_varyings(link, output, input,
                               is_retyped || is_narrow ? "" : ", and must take all of its components"),
        PHRASE(link->check, "declare %s as %s in both, or as %s in both", ushi_varying_name(link, input),
               ushi_keep_spelling(link->check->scratch, output->type),
               ushi_keep_spelling(link->check->scratch, input->type)));
    return false;
}

static uint32_t first_column(const ush_variable *row) {
    return row->mask && row->mask != USH_NONE ? lowest_bit(row->mask) : 0;
}

/* A mesh shader's outputs are matched by semantic alone. */
static bool is_misplaced(const stage_link *link, const ush_variable *output, const ush_variable *input) {
    return link->from->stage != USH_STAGE_MESH && output->register_index != USH_NONE &&
           input->register_index != USH_NONE &&
           (output->register_index != input->register_index || first_column(output) != first_column(input));
}

/* A hull shader may pass its control points through with no code. */
static bool lacks_a_value(const stage_link *link, const ush_variable *output, const ush_variable *input) {
    if (link->from->stage == USH_STAGE_TESSELLATION_CONTROL && !(output->flags & USH_VARIABLE_PATCH))
        return false;
    return (input->used_mask >> first_column(input) & ~(output->used_mask >> first_column(output))) != 0;
}

static void check_row(row_matcher *self, varying *input) {
    const stage_link *link = self->link;
    varying *output = input->same_semantic;
    if (!output) {
        if (!is_generated(link, input->variable))
            report_missing(self, input);
        return;
    }
    if (!check_type(self, output, input))
        return;
    if (!is_misplaced(link, output->variable, input->variable)) {
        if (lacks_a_value(link, output->variable, input->variable))
            ushi_report_unwritten(link, output, input);
    } else if (self->moved_count || !self->is_shifted) {
        if (self->moved_count < MAX_MOVES_NAMED)
            self->moved[self->moved_count] = input;
        self->moved_count++;
    }
}

static void report_moves(const row_matcher *self) {
    const stage_link *link = self->link;
    const checker *check = link->check;
    varying *input = self->moved[0], *unmatched = unmatched_output_at(self, input);
    const char *message = PHRASE(
        check, "%s writes %s to %s, but %s takes it from %s", link->writer, ushi_varying_name(link, input),
        ushi_varying_place(link, input->same_semantic), link->reader, ushi_varying_place(link, input));
    for (uint32_t i = 1; i < MIN(self->moved_count, MAX_MOVES_NAMED); i++)
        message = PHRASE(check, "%s; %s goes to %s, but is taken from %s", message,
                         ushi_varying_name(link, self->moved[i]),
                         ushi_varying_place(link, self->moved[i]->same_semantic),
                         ushi_varying_place(link, self->moved[i]));
    if (self->moved_count > MAX_MOVES_NAMED)
        message = PHRASE(check, "%s; and so on for %u more", message, self->moved_count - MAX_MOVES_NAMED);
    const char *advice = "declare them in the same order, with the same sizes and interpolation, in both; "
                         "one shared struct does that";
    if (unmatched) {
        unmatched->is_handled = true;
        advice = PHRASE(check, "declare %s before %s in %s too, or make it the last output",
                        ushi_varying_name(link, unmatched), ushi_varying_name(link, input), link->reader);
    }
    ushi_report_varyings(link, USH_SEVERITY_ERROR, "register_mismatch", input->same_semantic, input, message,
                         advice);
}

/* A domain shader must declare all that its hull shader outputs, even what it has no use for. */
static void report_skipped_outputs(const stage_link *link, uint32_t patch_flag) {
    const varying *last = NULL;
    for (uint32_t i = 0; i < link->outputs.count; i++) {
        varying *output = &link->outputs.items[i];
        if (output->is_handled || (output->flags & USH_VARIABLE_PATCH) != patch_flag)
            continue;
        /* Each tessellation factor is a row, and one declaration covers them all. */
        const char *value = output->variable->system_value;
        output->is_handled =
            value && last && last->variable->system_value && strcmp(value, last->variable->system_value) == 0;
        last = output;
        if (!output->is_handled)
            ushi_report_varyings(link, USH_SEVERITY_ERROR, "missing_input", output, NULL,
                                 PHRASE(link->check, "%s outputs %s, which %s does not declare", link->writer,
                                        ushi_varying_title(link, output), link->reader),
                                 PHRASE(link->check, "declare the %s with one struct in both",
                                        patch_flag ? "patch constants" : "control points"));
    }
}

/* Control points and patch constants have registers of their own. */
static void check_rows(row_matcher *self, uint32_t patch_flag) {
    const varyings *inputs = &self->link->inputs;
    self->moved_count = 0;
    self->is_shifted = false;
    for (uint32_t i = 0; i < inputs->count; i++)
        if ((inputs->items[i].flags & USH_VARIABLE_PATCH) == patch_flag)
            check_row(self, &inputs->items[i]);
    if (self->moved_count)
        report_moves(self);
    if (self->link->from->stage == USH_STAGE_TESSELLATION_CONTROL)
        report_skipped_outputs(self->link, patch_flag);
}

/* Another domain has other tessellation factors, which move every patch constant. */
static bool shares_a_domain(const ush_tessellation *hull, const ush_tessellation *domain) {
    return !hull || !domain || !hull->domain || !domain->domain || strcmp(hull->domain, domain->domain) == 0;
}

void ushi_check_direct3d_link(stage_link *link) {
    row_matcher self = {.link = link};
    add_rows(link, &link->inputs, link->to->inputs, 0);
    if (link->to->stage == USH_STAGE_TESSELLATION_EVALUATION)
        add_rows(link, &link->inputs, link->to->patch_constants, 0);
    choose_stream(link);
    if (link->check->job->status)
        return;
    find_unmatched_outputs(&self);
    check_rows(&self, 0);
    if (shares_a_domain(link->from->tessellation, link->to->tessellation))
        check_rows(&self, USH_VARIABLE_PATCH);
    ushi_finish_link(link);
}
