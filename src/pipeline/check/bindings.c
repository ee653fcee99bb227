/* Findings about bindings: those that stages declare in two ways, and those that a root signature lacks. */
#include "pipeline/bindings.h"
#include "container/root_signature/check.h"
#include "pipeline/check/check.h"
#include "pipeline/family.h"

static const char *name_or_unnamed(const char *name) {
    return name ? name : "(unnamed)";
}

static const char *binding_place(const checker *check, const ush_resource *resource) {
    if (resource->register_class)
        return PHRASE(check, "register %c%u, space %u", resource->register_class, resource->binding,
                      resource->set);
    return PHRASE(check, "set %u, binding %u", resource->set == USH_NONE ? 0 : resource->set,
                  resource->binding);
}

/* Such as "shadows[4] (2d arrayed sampled_image)". */
static const char *resource_title(const checker *check, const ush_resource *resource) {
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
    const char *place = a->resource ? binding_place(check, a->resource) : "the push constants";
    if (conflict->reason == CONFLICT_LAYOUT)
        return PHRASE(check, "in %s, " SHORT_NAME " of %s has %s, but " SHORT_NAME " of %s has %s", place,
                      name_or_unnamed(a->name), first, conflict->place.first, name_or_unnamed(b->name),
                      second, conflict->place.second);
    if (conflict->reason == CONFLICT_OVERLAP)
        return PHRASE(check, "%s of %s begins at %s and runs over %s, where %s has %s",
                      resource_title(check, a->resource), first, place, binding_place(check, b->resource),
                      second, resource_title(check, b->resource));
    return PHRASE(check, "%s is %s in %s, but %s in %s", place, resource_title(check, a->resource), first,
                  resource_title(check, b->resource), second);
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

/* ---- The root signature ---- */

typedef struct root_checker {
    checker *check;
    root_coverage coverage;
    key_map stages;      /* From a shader and an entry point to their place in the stage list. */
    key_map shaders;     /* Those that are done. */
    string_set reported; /* Stages that share a resource, or a flag, share its finding. */
} root_checker;

static bool is_first_report(root_checker *self, const char *fault) {
    uint32_t count = self->reported.entries.count;
    return ushi_string_set_add(&self->reported, self->check->scratch, fault, strlen(fault)) == count;
}

static void report_flag(root_checker *self, ush_severity severity, uint32_t stage, const char *need,
                        const char *advice) {
    checker *check = self->check;
    if (is_first_report(self, advice))
        ushi_add_finding(check,
                         &(finding_draft){severity,
                                          "root_flag",
                                          {stage, NULL},
                                          {USH_NONE, NULL},
                                          PHRASE(check, "%s %s, which the root signature does not allow",
                                                 ushi_stage_title(check, stage), need),
                                          advice});
}

static const char *advise_on_gap(const checker *check, const ush_resource *resource, root_gap gap) {
    char letter = resource->register_class;
    const char *kind = letter == 'b' ? "CBV" : letter == 't' ? "SRV" : letter == 'u' ? "UAV" : "Sampler";
    const char *count = resource->count ? PHRASE(check, ", numDescriptors=%u", resource->count)
                                        : ", numDescriptors=unbounded";
    const char *range =
        PHRASE(check, "%s(%c%u%s%s)", kind, letter, resource->binding, resource->count == 1 ? "" : count,
               resource->set ? PHRASE(check, ", space=%u", resource->set) : "");
    if (gap == GAP_SHORT_RANGE)
        return PHRASE(check, "make one range hold all of %s", range);
    if (gap == GAP_NEEDS_TABLE)
        return PHRASE(check, "replace the root descriptor with DescriptorTable(%s)", range);
    return PHRASE(check, "add DescriptorTable(%s) or the like, visible to each stage that binds it", range);
}

static void check_use(root_checker *self, const ush_resource *resource, uint32_t stage) {
    checker *check = self->check;
    ush_stage kind = check->list.stages[stage].place.stage;
    root_gap gap = ushi_root_find_gap(&self->coverage, resource, kind);
    if (gap == GAP_DENIED)
        report_flag(self, USH_SEVERITY_ERROR, stage, "binds resources",
                    PHRASE(check, "remove the DENY flag for the %s stage from RootFlags",
                           ushi_stage_word(check, kind)));
    if (gap == GAP_NONE || gap == GAP_DENIED)
        return;
    const char *name = PHRASE(check, SHORT_NAME, name_or_unnamed(resource->name)),
               *place = binding_place(check, resource);
    bool may_be_local = gap == GAP_UNBOUND && kind >= USH_STAGE_RAY_GENERATION;
    if (is_first_report(self, PHRASE(check, "%d %d %s %s", (int)gap, may_be_local, place, name)))
        ushi_add_finding(
            check, &(finding_draft){
                       may_be_local ? USH_SEVERITY_WARNING : USH_SEVERITY_ERROR,
                       "uncovered_resource",
                       {stage, name},
                       {USH_NONE, NULL},
                       PHRASE(check, "%s binds %s at %s, which the root signature does not cover: %s",
                              ushi_stage_title(check, stage), resource_title(check, resource), place,
                              ushi_root_gap_reason(gap)),
                       PHRASE(check, "%s%s", may_be_local ? "unless a local root signature binds it, " : "",
                              advise_on_gap(check, resource, gap))});
}

static uint64_t stage_key(uint32_t shader, uint32_t entry_point) {
    return (uint64_t)shader << 32 | entry_point;
}

/* A single shader binds all that it declares; in a library, each entry point binds what it reaches. */
static void check_resource(root_checker *self, const ush_resource *resource, uint32_t first_stage) {
    const pipeline_stage *first = &self->check->list.stages[first_stage];
    if (first->reflection->entry_point_count == 1 || has_unknown_uses(first->reflection)) {
        check_use(self, resource, first_stage);
        return;
    }
    for (uint32_t i = 0; i < resource->use_count; i++) {
        uint32_t stage =
            ushi_key_map_get(&self->stages, stage_key(first->place.shader, resource->uses[i]->entry_point));
        if (stage != USH_NONE)
            check_use(self, resource, stage);
    }
}

static void check_stage(root_checker *self, uint32_t index) {
    const pipeline_stage *stage = &self->check->list.stages[index];
    const char *heap = ushi_root_missing_heap(&self->coverage, stage->entry);
    if (heap)
        report_flag(self, USH_SEVERITY_ERROR, index, "indexes a descriptor heap",
                    PHRASE(self->check, "add %s_HEAP_DIRECTLY_INDEXED to RootFlags", heap));
    if (!(self->coverage.flags & INPUT_LAYOUT_ALLOWED) && ushi_needs_input_layout(stage->entry))
        report_flag(self, USH_SEVERITY_WARNING, index, "needs an input layout",
                    "add ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT to RootFlags");
    if (ushi_key_map_get(&self->shaders, stage->place.shader) != USH_NONE ||
        !ushi_key_map_set(&self->shaders, self->check->scratch, stage->place.shader, index))
        return;
    for (uint32_t i = 0; i < stage->reflection->resource_count && !self->check->job->status; i++)
        if (stage->reflection->resources[i]->binding != USH_NONE)
            check_resource(self, stage->reflection->resources[i], index);
}

void ushi_check_root_signature(checker *check) {
    const stage_list *list = &check->list;
    root_checker self = {.check = check};
    if (!ushi_root_coverage_begin(check->job, list->root_signature, &self.coverage))
        return;
    for (uint32_t i = 0; i < list->count; i++)
        if (!ushi_key_map_set(&self.stages, check->scratch,
                              stage_key(list->stages[i].place.shader, list->stages[i].place.entry_point), i))
            return;
    for (uint32_t i = 0; i < list->count && !check->job->status; i++)
        check_stage(&self, i);
}
