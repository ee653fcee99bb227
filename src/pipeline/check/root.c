/* Holds each stage against the root signature. */
#include "container/root_signature/check.h"
#include "pipeline/check/check.h"
#include "pipeline/family.h"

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
    const char *name = PHRASE(check, SHORT_NAME, resource->name ? resource->name : "(unnamed)"),
               *place = ushi_binding_place(check, resource);
    bool may_be_local = gap == GAP_UNBOUND && kind >= USH_STAGE_RAY_GENERATION;
    if (is_first_report(self, PHRASE(check, "%d %d %s %s", (int)gap, may_be_local, place, name)))
        ushi_add_finding(
            check, &(finding_draft){
                       may_be_local ? USH_SEVERITY_WARNING : USH_SEVERITY_ERROR,
                       "uncovered_resource",
                       {stage, name},
                       {USH_NONE, NULL},
                       PHRASE(check, "%s binds %s at %s, which the root signature does not cover: %s",
                              ushi_stage_title(check, stage), ushi_resource_title(check, resource), place,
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
