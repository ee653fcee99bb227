/* Describes inputs and outputs for messages, and makes the findings about them that both APIs share. */
#include "pipeline/check/check.h"
#include "pipeline/placement.h"

/* A system value goes by its usual name, since fxc also takes Direct3D 9's. */
static const char *semantic_key(const checker *check, const ush_variable *variable) {
    const char *name = variable->system_value ? variable->system_value : variable->semantic;
    if (!name)
        return NULL;
    bool is_patch = variable->flags & USH_VARIABLE_PATCH;
    const char *spelt = PHRASE(check, "%d %u %s", is_patch, variable->semantic_index, name);
    size_t size = strlen(spelt) + 1;
    char *key = arena_alloc(check->scratch, size);
    for (size_t i = 0; key && i < size; i++)
        key[i] = lower_case(spelt[i]);
    return key;
}

void ushi_pair_semantics(stage_link *link) {
    string_set keys = {0};
    for (uint32_t i = link->outputs.count; i-- > 0;) {
        const char *key = semantic_key(link->check, link->outputs.items[i].variable);
        uint32_t number = key ? ushi_string_set_add(&keys, link->check->scratch, key, strlen(key)) : USH_NONE;
        if (number != USH_NONE)
            keys.entries.items[number].value = i;
    }
    for (uint32_t i = 0; i < link->inputs.count; i++) {
        const char *key = semantic_key(link->check, link->inputs.items[i].variable);
        uint32_t number = key ? ushi_string_set_find(&keys, key, strlen(key)) : USH_NONE;
        bool is_found = number < keys.entries.count;
        link->inputs.items[i].same_semantic =
            is_found ? &link->outputs.items[keys.entries.items[number].value] : NULL;
    }
}

const char *ushi_varying_name(const stage_link *link, const varying *named) {
    if (!named)
        return NULL;
    const ush_variable *variable = named->variable;
    if (variable->builtin)
        return variable->builtin;
    if (variable->semantic)
        return PHRASE(link->check, SHORT_NAME "%.0u", variable->semantic, variable->semantic_index);
    const char *name = variable->name && *variable->name ? variable->name : "(unnamed)";
    const char *block = named->block ? named->block->name : NULL;
    return PHRASE(link->check, SHORT_NAME "%s" SHORT_NAME, block ? block : "", block ? "." : "", name);
}

static const char *register_place(const checker *check, const ush_variable *row) {
    char components[5] = {0};
    if (row->register_index == USH_NONE)
        return "no register";
    for (uint32_t i = 0, length = 0; i < 4; i++)
        if (row->mask >> i & 1)
            components[length++] = "xyzw"[i];
    return PHRASE(check, "register %u.%s", row->register_index, components);
}

const char *ushi_varying_place(const stage_link *link, const varying *placed) {
    const ush_variable *variable = placed->variable;
    if (!link->check->list.is_vulkan)
        return register_place(link->check, variable);
    if (variable->component && variable->component != USH_NONE)
        return PHRASE(link->check, "location %u, component %u", variable->location, variable->component);
    return PHRASE(link->check, "location %u", variable->location);
}

const char *ushi_varying_title(const stage_link *link, const varying *titled) {
    const checker *check = link->check;
    if (titled->variable->builtin)
        return PHRASE(check, "the built-in %s", titled->variable->builtin);
    const char *rate = titled->flags & USH_VARIABLE_PER_PRIMITIVE ? "per-primitive " : "";
    return PHRASE(check, "%s%s %s at %s", titled->flags & USH_VARIABLE_PATCH ? "per-patch " : rate,
                  titled->type ? ushi_keep_spelling(check->scratch, titled->type) : "untyped",
                  ushi_varying_name(link, titled), ushi_varying_place(link, titled));
}

const char *ushi_contrast_varyings(const stage_link *link, const varying *output, const varying *input,
                                   const char *ending) {
    return PHRASE(link->check, "%s writes %s, but %s %s %s%s", link->writer, ushi_varying_title(link, output),
                  link->reader, input->flags & USH_VARIABLE_UNUSED ? "declares" : "reads",
                  ushi_varying_title(link, input), ending);
}

void ushi_report_varyings(const stage_link *link, ush_severity severity, const char *code, varying *output,
                          varying *input, const char *message, const char *advice) {
    ushi_add_finding(link->check, &(finding_draft){severity,
                                                   code,
                                                   {link->producer, ushi_varying_name(link, output)},
                                                   {link->consumer, ushi_varying_name(link, input)},
                                                   message,
                                                   advice});
    if (output)
        output->is_handled = true;
    if (input)
        input->is_handled = true;
}

void ushi_report_unwritten(const stage_link *link, varying *output, varying *input) {
    ushi_report_varyings(
        link, USH_SEVERITY_WARNING, "unwritten_output", output, input,
        PHRASE(link->check, "%s reads %s, which %s declares but %s", link->reader,
               ushi_varying_title(link, input), link->writer,
               output->flags & USH_VARIABLE_UNUSED ? "never writes" : "writes only in part"),
        PHRASE(link->check, "give %s a value in %s", ushi_varying_name(link, output), link->writer));
}

void ushi_report_stream(const stage_link *link, varying *output, varying *input) {
    uint32_t stream = output->variable->stream;
    ushi_report_varyings(link, USH_SEVERITY_WARNING, "other_stream", output, input,
                         PHRASE(link->check, "%s reads %s, which %s writes to stream %u, not to stream 0",
                                link->reader, ushi_varying_name(link, input), link->writer, stream),
                         PHRASE(link->check, "make stream %u the pipeline's rasterized stream", stream));
}

static bool is_position(const ush_variable *variable) {
    return variable->builtin
               ? starts_with(variable->builtin, "Position")
               : variable->system_value && (strcmp(variable->system_value, "SV_Position") == 0 ||
                                            strcmp(variable->system_value, "POSITION") == 0);
}

/* An input that asks for the position has its own finding if there is none. */
static void check_position(const stage_link *link) {
    for (uint32_t i = 0; i < link->outputs.count; i++)
        if (is_position(link->outputs.items[i].variable) &&
            !(link->outputs.items[i].flags & USH_VARIABLE_UNUSED))
            return;
    for (uint32_t i = 0; i < link->inputs.count; i++)
        if (is_position(link->inputs.items[i].variable) && link->inputs.items[i].is_handled)
            return;
    ushi_report_varyings(link, USH_SEVERITY_WARNING, "missing_position", NULL, NULL,
                         PHRASE(link->check, "%s writes no position, so the rasterizer has nowhere to run %s",
                                link->writer, link->reader),
                         PHRASE(link->check, "write %s in %s",
                                link->check->list.is_vulkan       ? "the built-in Position"
                                : link->check->list.is_direct3d_9 ? "POSITION"
                                                                  : "SV_Position",
                                link->writer));
}

void ushi_finish_link(stage_link *link) {
    if (link->to->stage == USH_STAGE_FRAGMENT)
        check_position(link);
    for (uint32_t i = 0; i < link->outputs.count; i++) {
        varying *output = &link->outputs.items[i];
        if (!output->is_handled && !output->variable->builtin && !output->variable->system_value)
            ushi_report_varyings(link, USH_SEVERITY_NOTE, "unused_output", output, NULL,
                                 PHRASE(link->check, "%s outputs %s, which %s does not take", link->writer,
                                        ushi_varying_title(link, output), link->reader),
                                 "remove it, unless another pipeline or stream output needs it");
    }
}
