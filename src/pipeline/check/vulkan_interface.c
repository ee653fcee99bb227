/* Checks the locations, components and types of one Vulkan stage's own inputs and outputs. */
#include "pipeline/check/locations.h"
#include "pipeline/check/vulkan.h"

#define RULE_FRAGMENT_OUTPUTS "Vulkan specification, Fragment Output Interface"

/* The inputs or the outputs of a stage. */
typedef struct stage_side {
    stage_link link; /* From the stage to itself, for the wording that links use. */
    bool is_input, is_fragment;
    const char *word; /* "input" or "output". */
    location_map map;
} stage_side;

static void report_one(const stage_side *side, const char *code, varying *faulty, const char *fault,
                       const char *advice) {
    const stage_link *link = &side->link;
    ushi_report_varyings(link, USH_SEVERITY_ERROR, code, faulty, faulty,
                         PHRASE(link->check, "%s has the %s %s, %s", link->writer, side->word,
                                ushi_varying_title(link, faulty), fault),
                         advice);
}

static void report_two(const stage_side *side, const char *code, varying *first, varying *second,
                       const char *fault, const char *advice) {
    const stage_link *link = &side->link;
    ushi_report_varyings(link, USH_SEVERITY_ERROR, code, first, second,
                         PHRASE(link->check, "%s has the %ss %s and %s, which %s", link->writer, side->word,
                                ushi_varying_title(link, first), ushi_varying_title(link, second), fault),
                         advice);
}

/* ---- Each variable ---- */

static bool lacks_place(const ush_variable *variable) {
    return !variable->builtin && variable->location == USH_NONE;
}

/* A block's location is the lowest of its members', so it may have one though its first member has none. */
static void check_located(const stage_side *side, const ush_variable *variable) {
    varying unplaced = {.variable = variable};
    if (variable->members.count && !lacks_place(variable))
        unplaced = (varying){.variable = variable->members.variables[0], .block = variable};
    if (!lacks_place(unplaced.variable) ||
        (variable->type->kind == USH_TYPE_STRUCT && !variable->type->member_count))
        return;
    const stage_link *link = &side->link;
    ushi_report_varyings(link, USH_SEVERITY_ERROR, "missing_location", &unplaced, &unplaced,
                         PHRASE(link->check, "%s has the %s %s, which has no location and is not a built-in",
                                link->writer, side->word, ushi_varying_name(link, &unplaced)),
                         "give it a location");
}

/* NULL if the varying can start at the component that it states. */
static const char *broken_component_rule(const varying *placed) {
    const ush_type *type = without_arrays(placed->type);
    uint32_t component = placed->variable->component;
    bool is_wide = type->width > 32;
    if (component == USH_NONE)
        return NULL;
    if (component >= COMPONENT_COUNT)
        return "VUID-StandaloneSpirv-Component-04920";
    if (type->kind != USH_TYPE_SCALAR && type->kind != USH_TYPE_VECTOR)
        return "VUID-StandaloneSpirv-Component-10583";
    if (is_wide && type->columns > 2)
        return "VUID-StandaloneSpirv-Component-07703";
    if (is_wide && component % 2)
        return "VUID-StandaloneSpirv-Component-04923";
    if (component + ((uint64_t)type->columns << is_wide) > COMPONENT_COUNT)
        return is_wide ? "VUID-StandaloneSpirv-Component-04922" : "VUID-StandaloneSpirv-Component-04921";
    return NULL;
}

/* NULL if the interface can hold this type. */
static const char *broken_type_rule(const stage_side *side, const ush_type *type) {
    if (type->kind == USH_TYPE_POINTER)
        return "VUID-StandaloneSpirv-Input-09557";
    if (type->scalar == USH_SCALAR_NONE)
        return "Vulkan specification, User-Defined Variable Interface";
    if (type->scalar == USH_SCALAR_BOOL)
        return "VUID-StandaloneSpirv-Input-07290";
    if (type->scalar == USH_SCALAR_BFLOAT)
        return "VUID-StandaloneSpirv-OpTypeFloat-10370";
    if (type->width == 8)
        return "VUID-RuntimeSpirv-None-10980";
    return side->is_fragment && !side->is_input && type->width > 32 ? RULE_FRAGMENT_OUTPUTS : NULL;
}

/* Inside a struct, members may be flat where the whole is not, so only a plain variable or member is judged.
 */
static bool must_be_flat(const varying *input) {
    const ush_type *type = without_arrays(input->type);
    ush_interpolation interpolation = input->variable->interpolation;
    return (interpolation == USH_INTERPOLATION_SMOOTH || interpolation == USH_INTERPOLATION_NO_PERSPECTIVE) &&
           (type->scalar == USH_SCALAR_INT || type->scalar == USH_SCALAR_UINT ||
            (type->scalar && type->width > 32));
}

static void check_declaration(const stage_side *side, varying *checked) {
    checker *check = side->link.check;
    const char *rule = broken_component_rule(checked);
    if (rule) {
        with_rule(check, rule);
        report_one(side, "bad_component", checked, "whose type cannot start at that component",
                   "choose a component at which it fits in one location, or state none");
    } else if (side->is_fragment && side->is_input && must_be_flat(checked)) {
        report_one(side, "missing_flat", checked, "which cannot be interpolated", "declare it flat");
    }
}

/* ---- Each location ---- */

static bool interpolate_alike(const varying *a, const varying *b) {
    return a->variable->interpolation == b->variable->interpolation &&
           !((a->flags ^ b->flags) & (USH_VARIABLE_CENTROID | USH_VARIABLE_SAMPLE));
}

/* `other` comes first, and takes `component` of the same location. */
static void check_sharing(const stage_side *side, const location_piece *other, const location_piece *piece,
                          uint32_t component) {
    if (component >= piece->first_component && component < piece->end_component) {
        if (!side->is_input)
            with_rule(side->link.check, "VUID-StandaloneSpirv-OpEntryPoint-08722");
        report_two(
            side, "location_overlap", other->owner, piece->owner,
            PHRASE(side->link.check, "both take component %u of location %u", component, piece->location),
            "move one of them to a free location");
    } else if (side->is_fragment && side->is_input && !interpolate_alike(other->owner, piece->owner)) {
        report_two(side, "mixed_location", other->owner, piece->owner,
                   "share a location but are interpolated in different ways",
                   "give both the same interpolation, or each a location of its own");
    } else if (side->is_fragment && !side->is_input && other->type->scalar != piece->type->scalar) {
        with_rule(side->link.check, RULE_FRAGMENT_OUTPUTS);
        report_two(side, "mixed_location", other->owner, piece->owner,
                   "share an attachment but not a numeric type", "give both the same numeric type");
    }
}

static void check_piece(const stage_side *side, const location_piece *piece) {
    const char *rule = broken_type_rule(side, piece->type);
    if (rule) {
        with_rule(side->link.check, rule);
        report_one(side, "interface_type", piece->owner, "whose type is not allowed there",
                   "use 32-bit integers or floats");
    }
    /* It starts with the piece's own components, since an overlap is the worse fault. */
    for (uint32_t i = 0; i < COMPONENT_COUNT && !piece->owner->is_handled; i++) {
        uint32_t component = (piece->first_component + i) % COMPONENT_COUNT;
        const location_piece *other =
            ushi_piece_at(&side->map, ushi_location_space(piece->owner), piece->location, component);
        if (other && other < piece)
            check_sharing(side, other, piece, component);
    }
}

/* One varying that runs on past what is mapped has nothing to overlap there. */
static void check_unmapped(const stage_side *side, const varyings *list) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < list->count; i++)
        count += !list->items[i].variable->builtin &&
                 ushi_end_location(&list->items[i]) > side->map.first_unmapped;
    if (count > 1)
        ushi_report_varyings(&side->link, USH_SEVERITY_WARNING, "not_compared", NULL, NULL,
                             PHRASE(side->link.check,
                                    "it is not known whether the %ss of %s overlap from location %u on",
                                    side->word, side->link.writer, side->map.first_unmapped),
                             "give the arrays lengths that a device allows");
}

static void check_stage_side(checker *check, uint32_t stage, bool is_input) {
    const ush_entry_point *entry = check->list.stages[stage].entry;
    const char *title = ushi_stage_title(check, stage);
    stage_side side = {.link = {.check = check,
                                .producer = stage,
                                .consumer = stage,
                                .from = entry,
                                .to = entry,
                                .writer = title,
                                .reader = title},
                       .is_input = is_input,
                       .is_fragment = entry->stage == USH_STAGE_FRAGMENT,
                       .word = is_input ? "input" : "output",
                       .map.check = check};
    ush_interface declared = is_input ? entry->inputs : entry->outputs;
    for (uint32_t i = 0; i < declared.count; i++)
        check_located(&side, declared.variables[i]);
    varyings list = {0};
    if (!(is_input ? ushi_list_vulkan_inputs : ushi_list_vulkan_outputs)(check, entry, &list) ||
        !ushi_map_locations(&side.map, &list))
        return;
    for (uint32_t i = 0; i < list.count; i++) {
        varying *checked = &list.items[i];
        if (!checked->variable->builtin)
            check_declaration(&side, checked);
        for (uint32_t at = checked->first_piece; at < checked->end_piece && !checked->is_handled; at++)
            check_piece(&side, &side.map.pieces.items[at]);
    }
    check_unmapped(&side, &list);
}

/* What a task shader hands to its mesh shaders is a payload, even where it is declared as an output. */
void ushi_check_vulkan_interface(checker *check, uint32_t stage) {
    ush_stage kind = check->list.stages[stage].place.stage;
    bool has_locations = kind >= USH_STAGE_VERTEX && kind <= USH_STAGE_FRAGMENT;
    if (has_locations)
        check_stage_side(check, stage, true);
    if (has_locations || kind == USH_STAGE_MESH)
        check_stage_side(check, stage, false);
}
