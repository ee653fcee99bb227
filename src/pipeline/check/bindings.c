/* Findings about bindings that stages declare in two ways. */
#include "pipeline/bindings.h"
#include "pipeline/check/check.h"
#include "pipeline/family.h"

static const char *name_or_unnamed(const char *name) {
    return name ? name : "(unnamed)";
}

const char *ushi_binding_place(const checker *check, const ush_resource *resource) {
    if (resource->register_class)
        return PHRASE(check, "register %c%u, space %u", resource->register_class, resource->binding,
                      resource->set);
    return PHRASE(check, "set %u, binding %u", resource->set == USH_NONE ? 0 : resource->set,
                  resource->binding);
}

const char *ushi_resource_title(const checker *check, const ush_resource *resource) {
    const char *dimension =
        resource->dimension == USH_DIMENSION_BUFFER ? NULL : ush_dimension_name(resource->dimension);
    return PHRASE(check, SHORT_NAME "%s (%s%s%s%s%s)", name_or_unnamed(resource->name),
                  resource->count == 1 ? "" : PHRASE(check, "[%.0u]", resource->count),
                  dimension ? dimension : "", dimension ? " " : "",
                  resource->flags & USH_RESOURCE_ARRAYED ? "arrayed " : "",
                  resource->flags & USH_RESOURCE_MULTISAMPLED ? "multisampled " : "",
                  ush_resource_kind_name(resource->kind));
}

/* ---- Conflicts ---- */

static const char *texel_words(const checker *check, const ush_resource *resource) {
    return PHRASE(check, "%s texels", ushi_keep_spelling(check->scratch, resource->sampled_type));
}

static const char *tensor_words(const checker *check, const ush_resource *resource) {
    bool has_rank = resource->tensor_rank && resource->tensor_rank != USH_NONE;
    return PHRASE(check, "%s elements%s",
                  resource->sampled_type ? ushi_keep_spelling(check->scratch, resource->sampled_type)
                                         : "unknown",
                  has_rank ? PHRASE(check, " and rank %u", resource->tensor_rank) : "");
}

/* The resource's title, and the fact in which it differs where the title lacks that. */
static const char *describe_side(const checker *check, const ush_resource *resource, uint32_t reason) {
    const char *fact = NULL;
    if (reason == DIFFERS_IN_TEXEL_TYPE)
        fact = texel_words(check, resource);
    else if (reason == DIFFERS_IN_IMAGE_FORMAT && resource->image_format)
        fact = PHRASE(check, "the format %s", resource->image_format);
    else if (reason == DIFFERS_IN_TENSOR)
        fact = tensor_words(check, resource);
    else if (reason == DIFFERS_IN_STRIDE)
        fact = PHRASE(check, "a stride of %u", resource->block->stride);
    else if (reason == DIFFERS_IN_SAMPLES && resource->sample_count != USH_NONE)
        fact = PHRASE(check, "%u samples", resource->sample_count);
    else if (reason == DIFFERS_IN_COMPARISON)
        fact = resource->flags & USH_RESOURCE_COMPARISON ? "a depth comparison" : "no depth comparison";
    return PHRASE(check, "%s%s%s", ushi_resource_title(check, resource), fact ? " with " : "",
                  fact ? fact : "");
}

static const char *explain_conflict(const checker *check, const binding_conflict *conflict) {
    const declaration *a = &conflict->first, *b = &conflict->second;
    const char *first = ushi_stage_title(check, a->stage), *second = ushi_stage_title(check, b->stage);
    const char *place = a->resource ? ushi_binding_place(check, a->resource) : "the push constants";
    if (conflict->reason & LAYOUT_NOT_COMPARED)
        return PHRASE(check,
                      "in %s, " SHORT_NAME " of %s was not fully compared with " SHORT_NAME " of %s: %s",
                      place, name_or_unnamed(a->name), first, name_or_unnamed(b->name), second,
                      why_not_compared(conflict->reason));
    /* Push constants have no resource, and differ only in layout. */
    if (conflict->reason == DIFFERS_IN_LAYOUT || !a->resource)
        return PHRASE(check, "in %s, " SHORT_NAME " of %s has %s, but " SHORT_NAME " of %s has %s", place,
                      name_or_unnamed(a->name), first, conflict->place.first, name_or_unnamed(b->name),
                      second, conflict->place.second);
    const char *one = describe_side(check, a->resource, conflict->reason),
               *other = describe_side(check, b->resource, conflict->reason);
    if (conflict->reason == BEGINS_INSIDE_ARRAY)
        return PHRASE(check, "%s of %s begins at %s and runs over %s, where %s has %s", one, first, place,
                      ushi_binding_place(check, b->resource), second, other);
    if (conflict->reason == DIFFERS_IN_COUNTER)
        return PHRASE(check,
                      "%s holds both a counter and a buffer, so each overwrites the other: %s in %s, and "
                      "%s in %s",
                      place, one, first, other, second);
    return PHRASE(check, "%s is %s in %s, %s %s in %s", place, one, first,
                  conflict->reason == NEEDS_MUTABLE ? "and" : "but", other, second);
}

static const char *advise_on_conflict(const checker *check, const binding_conflict *conflict) {
    switch (conflict->reason) {
    case LAYOUT_PAST_BUDGET: return "declare the block alike in each stage, which needs no search";
    case LAYOUT_NOT_RECORDED:
        return "check builds that keep their reflection, or give their PDB or reflection files";
    case NEEDS_MUTABLE:
        return "give the binding the type VK_DESCRIPTOR_TYPE_MUTABLE_EXT, or move one array to a free "
               "binding";
    case DIFFERS_IN_COUNTER: return "give the counter a free binding, with [[vk::counter_binding]]";
    case DIFFERS_IN_COUNT: return "give the array one length, or make the layout hold the longer";
    default: break;
    }
    if (!conflict->first.resource)
        return "declare the block alike in both, or give each stage offsets of its own";
    if (!conflict->first.use || !conflict->second.use)
        return "remove the declaration that is never used, or make the two alike";
    return PHRASE(check, "if they are one resource, declare it alike in both; otherwise %s",
                  check->list.is_vulkan                      ? "move one to a free binding"
                  : conflict->severity == USH_SEVERITY_ERROR ? "move one to a free register"
                                                             : "bind each for its own stage alone");
}

static const char *code_of_conflict(uint32_t reason) {
    switch (reason) {
    case DIFFERS_IN_KIND: return "binding_kind";
    case DIFFERS_IN_DIMENSION:
    case DIFFERS_IN_ARRAYED:
    case DIFFERS_IN_SAMPLES: return "binding_dimension";
    case DIFFERS_IN_TEXEL_TYPE: return "binding_texel_type";
    case DIFFERS_IN_IMAGE_FORMAT: return "binding_format";
    case DIFFERS_IN_TENSOR: return "binding_tensor";
    case DIFFERS_IN_COMPARISON: return "binding_comparison";
    case DIFFERS_IN_COUNTER: return "binding_counter";
    case DIFFERS_IN_STRIDE:
    case DIFFERS_IN_LAYOUT: return "binding_layout";
    case DIFFERS_IN_COUNT: return "binding_count";
    case BEGINS_INSIDE_ARRAY: return "binding_overlap";
    case NEEDS_MUTABLE: return "binding_mutable";
    default: return "not_compared";
    }
}

/* NULL where the code's usual rule holds. */
static const char *special_rule_of(const checker *check, const binding_conflict *conflict) {
    const ush_resource *a = conflict->first.resource, *b = conflict->second.resource;
    if (!check->list.is_vulkan)
        return NULL;
    if (conflict->reason == DIFFERS_IN_SAMPLES)
        return "VUID-RuntimeSpirv-samples-08725";
    return conflict->reason == DIFFERS_IN_TENSOR && a->tensor_rank != b->tensor_rank
               ? "VUID-vkCmdDraw-dimensionCount-09905"
               : NULL;
}

static ush_finding_side side_of_declaration(const checker *check, const declaration *declared) {
    return (ush_finding_side){declared->stage, PHRASE(check, SHORT_NAME, name_or_unnamed(declared->name))};
}

static void report_binding_conflict(checker *check, const binding_conflict *conflict) {
    ushi_add_finding(with_rule(check, special_rule_of(check, conflict)),
                     &(finding_draft){conflict->severity, code_of_conflict(conflict->reason),
                                      side_of_declaration(check, &conflict->first),
                                      side_of_declaration(check, &conflict->second),
                                      explain_conflict(check, conflict),
                                      advise_on_conflict(check, conflict)});
}

/* ---- Vulkan's rules for one stage ---- */

/* OpenCL's arguments and OpenGL's atomic counters are not Vulkan's to bind. */
static void report_missing_bindings(checker *check, const declarations *unbound) {
    const ush_resource *reported = NULL;
    for (uint32_t i = 0; i < unbound->count; i++) {
        const declaration *declared = &unbound->items[i];
        const ush_resource *resource = declared->resource;
        if (resource == reported || !declared->use || resource->kind == USH_RESOURCE_UNKNOWN ||
            resource->kind == USH_RESOURCE_ATOMIC_COUNTER ||
            check->list.stages[declared->stage].place.stage == USH_STAGE_KERNEL)
            continue;
        reported = resource;
        ushi_add_finding(
            check, &(finding_draft){USH_SEVERITY_ERROR,
                                    "missing_binding",
                                    side_of_declaration(check, declared),
                                    {declared->stage, NULL},
                                    PHRASE(check, "%s uses %s, which has no %s",
                                           ushi_stage_title(check, declared->stage),
                                           ushi_resource_title(check, resource),
                                           resource->binding == USH_NONE ? "binding" : "descriptor set"),
                                    "give it a set and a binding"});
    }
}

static bool has_push_constant_banks(const ush_reflection *reflection) {
    for (uint32_t i = 0; i < reflection->capabilities.count; i++)
        if (strcmp(reflection->capabilities.names[i], "PushConstantBanksNV") == 0)
            return true;
    return false;
}

static void report_second_push_blocks(checker *check, const declarations *blocks) {
    typedef struct {
        const declaration *first;
        uint32_t count;
    } pushed_blocks;
    pushed_blocks *stages = ARENA_ZEROED(check->scratch, pushed_blocks, check->list.count);
    const ush_reflection *asked = NULL;
    bool has_banks = false;
    for (uint32_t i = 0; stages && i < blocks->count; i++) {
        const declaration *next = &blocks->items[i];
        const ush_reflection *reflection = check->list.stages[next->stage].reflection;
        pushed_blocks *own = &stages[next->stage];
        if (!next->use || has_unknown_uses(reflection))
            continue;
        own->first = own->first ? own->first : next;
        if (++own->count != 2)
            continue;
        has_banks = asked == reflection ? has_banks : has_push_constant_banks(reflection);
        asked = reflection;
        if (!has_banks)
            ushi_add_finding(
                check,
                &(finding_draft){
                    USH_SEVERITY_ERROR, "push_constant_blocks", side_of_declaration(check, own->first),
                    side_of_declaration(check, next),
                    PHRASE(check, "%s uses two blocks of push constants, " SHORT_NAME " and " SHORT_NAME,
                           ushi_stage_title(check, next->stage), name_or_unnamed(own->first->name),
                           name_or_unnamed(next->name)),
                    "put their members in one block"});
    }
}

void ushi_check_bindings(checker *check) {
    merged_bindings merged;
    if (check->job->status || !ushi_merge_bindings(check->job, &check->list, false, &merged))
        return;
    for (uint32_t i = 0; i < merged.conflicts.count; i++)
        report_binding_conflict(check, &merged.conflicts.items[i]);
    if (!check->list.is_vulkan)
        return;
    report_missing_bindings(check, &merged.unbound);
    report_second_push_blocks(check, &merged.push_constants);
}
