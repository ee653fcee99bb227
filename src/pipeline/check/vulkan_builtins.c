/* Checks the built-ins that one Vulkan stage hands to the next. */
#include "pipeline/check/vulkan.h"

/* A mesh shader may write a built-in once for each view, under a longer name. */
static bool is_builtin_named(const ush_variable *variable, const char *name) {
    if (!variable->builtin || !starts_with(variable->builtin, name))
        return false;
    const char *rest = variable->builtin + strlen(name);
    return !*rest || strcmp(rest, "PerViewNV") == 0;
}

/* Of several, this takes one that is used. */
static varying *find_builtin(const varyings *list, const char *name) {
    varying *found = NULL;
    for (uint32_t i = 0; i < list->count; i++)
        if (is_builtin_named(list->items[i].variable, name) && (!found || found->flags & USH_VARIABLE_UNUSED))
            found = &list->items[i];
    return found;
}

static varying *find_read_builtin(const stage_link *link, const char *name) {
    varying *input = find_builtin(&link->inputs, name);
    return input && !(input->flags & USH_VARIABLE_UNUSED) ? input : NULL;
}

static void report_missing_builtin(const stage_link *link, ush_severity severity, varying *output,
                                   varying *input) {
    const char *name = input->variable->builtin;
    ushi_report_varyings(link, severity, "missing_builtin", output, input,
                         PHRASE(link->check, "%s reads the built-in %s, but %s does not write it",
                                link->reader, name, link->writer),
                         PHRASE(link->check, "write %s in %s", name, link->writer));
}

/* glslang makes each stage's array just long enough for the elements that it names, so a shorter input is
 * usual. */
static void check_builtin_length(const stage_link *link, ush_severity severity, varying *output,
                                 varying *input) {
    const ush_type *given = output->type, *taken = input->type;
    if (given->kind != USH_TYPE_ARRAY || taken->kind != USH_TYPE_ARRAY)
        return;
    const char *name = input->variable->builtin;
    if (given->length == USH_NONE || taken->length == USH_NONE)
        ushi_report_varyings(link, USH_SEVERITY_WARNING, "not_compared", output, input,
                             PHRASE(link->check, "it is not known whether %s is as long in %s as in %s", name,
                                    link->writer, link->reader),
                             "give the array a constant length");
    else if (given->length < taken->length)
        ushi_report_varyings(link, severity, "short_builtin", output, input,
                             PHRASE(link->check, "%s writes the built-in %s[%u], but %s reads %s[%u]",
                                    link->writer, name, given->length, link->reader, name, taken->length),
                             PHRASE(link->check, "give %s the same length in both", name));
}

/* A fragment shader's built-ins need no match, though without one their values are undefined. */
static void check_builtin(const stage_link *link, const char *name) {
    varying *input = find_read_builtin(link, name);
    if (!input)
        return;
    varying *output = find_builtin(&link->outputs, name);
    ush_severity severity = link->to->stage == USH_STAGE_FRAGMENT ? USH_SEVERITY_WARNING : USH_SEVERITY_ERROR;
    if (!output)
        report_missing_builtin(link, severity, NULL, input);
    else if (output->flags & USH_VARIABLE_UNUSED)
        ushi_report_unwritten(link, output, input);
    else
        check_builtin_length(link, severity, output, input);
}

/* After any other stage, the hardware numbers the primitives. */
static void check_primitive_id(const stage_link *link) {
    bool is_mesh = link->from->stage == USH_STAGE_MESH;
    varying *input =
        is_mesh || link->from->stage == USH_STAGE_GEOMETRY ? find_read_builtin(link, "PrimitiveId") : NULL;
    varying *output = input ? find_builtin(&link->outputs, "PrimitiveId") : NULL;
    if (!input || (output && !(output->flags & USH_VARIABLE_UNUSED)))
        return;
    with_rule(link->check, is_mesh ? "VUID-VkGraphicsPipelineCreateInfo-PrimitiveId-06264"
                                   : "VUID-VkGraphicsPipelineCreateInfo-pStages-00740");
    report_missing_builtin(link, USH_SEVERITY_ERROR, output, input);
}

/* ---- The block of built-ins ---- */

static const char *const usual_block_members[] = {"Position", "PointSize", "ClipDistance", "CullDistance"};

/* NULL if the built-ins are separate variables, as DXC makes them. Those match a block one by one. */
static const ush_variable *find_builtin_block(ush_interface side) {
    for (uint32_t i = 0; i < side.count; i++)
        if (side.variables[i]->builtin && side.variables[i]->members.count &&
            !(side.variables[i]->flags & USH_VARIABLE_PATCH))
            return side.variables[i];
    return NULL;
}

static bool have_same_builtins(ush_interface a, ush_interface b) {
    for (uint32_t i = 0; i < MIN(a.count, b.count); i++)
        if (a.variables[i]->builtin_value != b.variables[i]->builtin_value)
            return false;
    return a.count == b.count;
}

/* Where the source does not declare gl_PerVertex, glslang gives it the first two, three or four of the usual
 * members, by the GLSL version, and some releases add a vendor's. */
static bool may_be_default_block(ush_interface members) {
    enum { FIRST_VENDOR_BUILTIN = 4096 };
    uint32_t usual = 0;
    while (usual < MIN(members.count, COUNT_OF(usual_block_members)) &&
           is_builtin_named(members.variables[usual], usual_block_members[usual]))
        usual++;
    for (uint32_t i = usual; i < members.count; i++)
        if (members.variables[i]->builtin_value < FIRST_VENDOR_BUILTIN)
            return false;
    return usual >= 2;
}

static const char *spell_builtin_block(const checker *check, ush_interface members) {
    enum { MAX_SPELT = 8 };
    const char *spelt = "";
    for (uint32_t i = 0; i < MIN(members.count, MAX_SPELT); i++) {
        const char *name = members.variables[i]->builtin;
        spelt = PHRASE(check, "%s%s%s", spelt, i ? ", " : "", name ? name : "?");
    }
    return PHRASE(check, "{%s%s}", spelt, members.count > MAX_SPELT ? ", ..." : "");
}

/* What the next stage reads has its own finding, so a difference here cannot change the picture. */
static void check_builtin_blocks(const stage_link *link) {
    const ush_variable *given = find_builtin_block(link->from->outputs),
                       *taken = find_builtin_block(link->to->inputs);
    if (!given || !taken || have_same_builtins(given->members, taken->members))
        return;
    bool are_defaults = may_be_default_block(given->members) && may_be_default_block(taken->members);
    ushi_report_varyings(link, are_defaults ? USH_SEVERITY_NOTE : USH_SEVERITY_WARNING,
                         "builtin_block_mismatch", NULL, NULL,
                         PHRASE(link->check, "the block of built-ins is %s in %s, but %s in %s",
                                spell_builtin_block(link->check, given->members), link->writer,
                                spell_builtin_block(link->check, taken->members), link->reader),
                         "declare gl_PerVertex with the same members in both");
}

void ushi_check_vulkan_builtins(const stage_link *link) {
    for (size_t i = 0; i < COUNT_OF(usual_block_members); i++)
        check_builtin(link, usual_block_members[i]);
    check_builtin(link, "TessLevelOuter");
    check_builtin(link, "TessLevelInner");
    check_primitive_id(link);
    /* A passthrough shader has to declare the block, and lists just what it passes on. */
    if (link->to->stage != USH_STAGE_FRAGMENT && !ushi_passes_through(link->to))
        check_builtin_blocks(link);
}
