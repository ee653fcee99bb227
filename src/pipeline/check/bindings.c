/* Findings about bindings that stages declare in two ways. */
#include "pipeline/bindings.h"
#include "pipeline/check/check.h"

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

static const char *explain_conflict(const checker *check, const binding_conflict *conflict) {
    const declaration *a = &conflict->first, *b = &conflict->second;
    const char *first = ushi_stage_title(check, a->stage), *second = ushi_stage_title(check, b->stage);
    const char *place = a->resource ? ushi_binding_place(check, a->resource) : "the push constants";
    if (conflict->reason == CONFLICT_LAYOUT)
        return PHRASE(check, "in %s, " SHORT_NAME " of %s has %s, but " SHORT_NAME " of %s has %s", place,
                      name_or_unnamed(a->name), first, conflict->place.first, name_or_unnamed(b->name),
                      second, conflict->place.second);
    if (conflict->reason == CONFLICT_OVERLAP)
        return PHRASE(check, "%s of %s begins at %s and runs over %s, where %s has %s",
                      ushi_resource_title(check, a->resource), first, place,
                      ushi_binding_place(check, b->resource), second,
                      ushi_resource_title(check, b->resource));
    return PHRASE(check, "%s is %s in %s, but %s in %s", place, ushi_resource_title(check, a->resource),
                  first, ushi_resource_title(check, b->resource), second);
}

static const char *advise_on_conflict(const checker *check, const binding_conflict *conflict) {
    if (!conflict->first.resource)
        return "declare the block alike in both, or give each stage offsets of its own";
    if (conflict->reason == CONFLICT_COUNT)
        return "give the array one length, or make the layout hold the longer";
    if (!conflict->is_fatal && (!conflict->first.use || !conflict->second.use))
        return "remove the declaration that is never used, or make the two alike";
    if (check->list.is_vulkan)
        return "if they are one resource, declare it alike in both; otherwise move one to a free binding";
    return conflict->is_fatal
               ? "if they are one resource, declare it alike in both; otherwise move one to a free register"
               : "if they are one resource, declare it alike in both; otherwise bind each for its own stage "
                 "alone";
}

void ushi_check_bindings(checker *check) {
    static const char *const codes[] = {[CONFLICT_KIND] = "binding_kind",
                                        [CONFLICT_DIMENSION] = "binding_dimension",
                                        [CONFLICT_LAYOUT] = "binding_layout",
                                        [CONFLICT_COUNT] = "binding_count",
                                        [CONFLICT_OVERLAP] = "binding_overlap"};
    merged_bindings merged;
    if (check->job->status || !ushi_merge_bindings(check->job, &check->list, false, &merged))
        return;
    for (uint32_t i = 0; i < merged.conflicts.count; i++) {
        const binding_conflict *conflict = &merged.conflicts.items[i];
        const declaration *a = &conflict->first, *b = &conflict->second;
        ushi_add_finding(check,
                         &(finding_draft){conflict->is_fatal ? USH_SEVERITY_ERROR : USH_SEVERITY_WARNING,
                                          codes[conflict->reason],
                                          {a->stage, PHRASE(check, SHORT_NAME, name_or_unnamed(a->name))},
                                          {b->stage, PHRASE(check, SHORT_NAME, name_or_unnamed(b->name))},
                                          explain_conflict(check, conflict),
                                          advise_on_conflict(check, conflict)});
    }
}
