/* Holds each stage against its root signatures: the pipeline's, and those of a library's own subobjects. */
#include "pipeline/check/root.h"

#include "base/budget.h"
#include "pipeline/check/direct3d_rules.h"
#include "pipeline/family.h"

enum { ROOT_STEPS = 1 << 24 };

/* Either may be NULL. */
typedef struct stage_roots {
    known_root *global, *local;
} stage_roots;

typedef struct root_checker {
    checker *check;
    const associations *associated;
    known_root *roots; /* The caller's comes first. */
    uint32_t root_count;
    key_map root_numbers; /* From a root signature's address to its place in `roots`. */
    key_map pairs;        /* The global and local ones that have been compared. */
    stage_roots *served;  /* For each stage. */
    key_map stages;       /* From a shader and an entry point to their place in the stage list. */
    key_map shaders;      /* Those that are done. */
    string_set reported;  /* Stages that share a resource, or a flag, share its finding. */
    work_budget budget;
} root_checker;

/* A resource, as one stage binds it. */
typedef struct bound_resource {
    const ush_resource *resource;
    const ush_use *use; /* NULL if the stage does not use it, or if that is not known. */
    uint32_t stage;
} bound_resource;

static bool is_first_report(root_checker *self, const char *fault) {
    uint32_t count = self->reported.entries.count;
    return ushi_string_set_add(&self->reported, self->check->scratch, fault, strlen(fault)) == count;
}

static void report_flag(root_checker *self, ush_severity severity, const char *rule, uint32_t stage,
                        const char *need, const char *advice) {
    checker *check = self->check;
    const known_root *root = self->served[stage].global;
    if (is_first_report(self, PHRASE(check, "%s %s", root->title, advice)))
        ushi_add_finding(with_rule(check, rule),
                         &(finding_draft){severity,
                                          "root_flag",
                                          {stage, NULL},
                                          root->side,
                                          PHRASE(check, "%s %s, which %s does not allow",
                                                 ushi_stage_title(check, stage), need, root->title),
                                          advice});
}

/* `fault` ends a sentence that begins with the stage and the resource. */
static void report_binding(root_checker *self, const bound_resource *bound, const known_root *root,
                           ush_severity severity, const char *code, const char *fault, const char *advice) {
    checker *check = self->check;
    const ush_resource *resource = bound->resource;
    const char *name = PHRASE(check, SHORT_NAME, resource->name ? resource->name : "(unnamed)");
    const char *place = ushi_binding_place(check, resource);
    if (is_first_report(self, PHRASE(check, "%d %s %s %s", (int)severity, place, name, fault)))
        ushi_add_finding(check, &(finding_draft){severity,
                                                 code,
                                                 {bound->stage, name},
                                                 root->side,
                                                 PHRASE(check, "%s binds %s at %s, %s",
                                                        ushi_stage_title(check, bound->stage),
                                                        ushi_resource_title(check, resource), place, fault),
                                                 advice});
    check->rule = NULL;
}

/* ---- Root constants and static samplers ---- */

/* The end of the last member that is used. `use` is NULL if all of the type is. */
static uint64_t used_extent(root_checker *self, const ush_type *type, const ush_member_use *use,
                            const bool *members_used) {
    if (type->kind != USH_TYPE_STRUCT || !budget_try(&self->budget, type->member_count))
        return type->size;
    uint64_t end = 0;
    for (uint32_t i = 0; i < type->member_count; i++) {
        const ush_member *member = type->members[i];
        const ush_member_use *part = use && use->members ? use->members[i] : NULL;
        if ((!members_used || members_used[i]) && (!part || part->is_used)) {
            uint64_t extent = used_extent(self, member->type, part, NULL);
            end = MAX(end, member->offset + extent);
        }
    }
    return end;
}

static void check_constants(root_checker *self, const bound_resource *bound, const known_root *root,
                            const ush_root_parameter *constants) {
    checker *check = self->check;
    const ush_block *block = bound->resource->block;
    const bool *members_used = bound->use && bound->use->members_used ? bound->use->members_used
                               : block                                ? block->members_used
                                                                      : NULL;
    bool knows_uses = !has_unknown_uses(check->list.stages[bound->stage].reflection);
    unsigned long long held = (uint64_t)constants->constant_count * 4, end = 0;
    if ((knows_uses && !bound->use) || (block && block->size && block->size <= held))
        return;
    if (block && block->type && members_used) {
        end = used_extent(self, block->type, block->member_use, members_used);
    } else if (block && block->read_range_count && budget_try(&self->budget, block->read_range_count)) {
        for (uint32_t i = 0; i < block->read_range_count; i++) {
            const ush_byte_range *range = block->read_ranges[i];
            end = MAX(end, range->size == USH_NONE ? block->size : (uint64_t)range->offset + range->size);
        }
    } else {
        report_binding(self, bound, root, USH_SEVERITY_NOTE, "not_compared",
                       PHRASE(check,
                              "and the file does not say whether it reads past the %llu bytes of root "
                              "constants there",
                              held),
                       "check a build that has its code and its reflection");
    }
    if (end > held)
        report_binding(self, bound, root, USH_SEVERITY_WARNING, "root_constants_too_few",
                       PHRASE(check, "and uses it up to byte %llu, but the root constants of %s hold %llu",
                              end, root->title, held),
                       PHRASE(check, "make num32BitConstants %llu, or bind it as a CBV", (end + 3) / 4));
}

static void check_static_sampler(root_checker *self, const bound_resource *bound, const known_root *root,
                                 const ush_static_sampler *sampler) {
    bool compares = bound->resource->flags & USH_RESOURCE_COMPARISON;
    if (bound->use && compares != ((sampler->filter & FILTER_REDUCTION) == FILTER_COMPARISON))
        report_binding(self, bound, root, USH_SEVERITY_WARNING, "static_sampler_mismatch",
                       PHRASE(self->check, "as a %s, but the static sampler of %s has %s comparison filter",
                              compares ? "SamplerComparisonState" : "SamplerState", root->title,
                              compares ? "no" : "a"),
                       compares ? "give the static sampler a FILTER_COMPARISON_ filter"
                                : "give the static sampler a filter that does not compare");
}

/* ---- Resources ---- */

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

static void report_gap(root_checker *self, const bound_resource *bound, const known_root *root,
                       root_gap gap) {
    checker *check = self->check;
    const pipeline_stage *stage = &check->list.stages[bound->stage];
    const known_root *local = gap == GAP_UNBOUND ? self->served[bound->stage].local : NULL;
    bool may_be_local = gap == GAP_UNBOUND && !local && stage->place.stage >= USH_STAGE_RAY_GENERATION;
    const char *roots = local && local != root ? PHRASE(check, "%s and %s do", root->title, local->title)
                                               : PHRASE(check, "%s does", root->title);
    /* The application may give it the other kind of root signature. */
    bool may_be_bound = may_be_local || (local && local == root);
    if (gap == GAP_NEEDS_TABLE)
        with_rule(check, BINDING_SPEC("Using Descriptors Directly in the Root Arguments"));
    report_binding(self, bound, root, may_be_bound ? USH_SEVERITY_WARNING : USH_SEVERITY_ERROR,
                   "uncovered_resource",
                   PHRASE(check, "which %s not cover: %s", roots, ushi_root_gap_reason(gap)),
                   PHRASE(check, "%s%s",
                          !may_be_bound  ? ""
                          : may_be_local ? "unless a local root signature binds it, "
                                         : "unless the global root signature binds it, ",
                          advise_on_gap(check, bound->resource, gap)));
}

static void check_use(root_checker *self, const bound_resource *bound) {
    checker *check = self->check;
    ush_stage kind = check->list.stages[bound->stage].place.stage;
    stage_roots roots = self->served[bound->stage];
    bool is_local = roots.local && ushi_root_find_claim(&roots.local->coverage, bound->resource, kind);
    /* A library that has only local root signatures leaves the rest to the application. */
    const known_root *root = is_local || (!roots.global && roots.local && roots.local->side.stage == USH_NONE)
                                 ? roots.local
                                 : roots.global;
    if (!root)
        return;
    root_gap gap = ushi_root_find_gap(&root->coverage, bound->resource, kind);
    const root_binding *claim = ushi_root_find_claim(&root->coverage, bound->resource, kind);
    if (gap == GAP_DENIED && root == roots.global)
        report_flag(self, USH_SEVERITY_ERROR, NULL, bound->stage, "binds resources",
                    PHRASE(check, "remove the DENY flag for the %s stage from RootFlags",
                           ushi_stage_word(check, kind)));
    else if (gap != GAP_NONE)
        report_gap(self, bound, root, gap);
    else if (claim->is_constants)
        check_constants(self, bound, root, claim->record);
    else if (claim->is_static_sampler)
        check_static_sampler(self, bound, root, claim->record);
}

static uint64_t stage_key(uint32_t shader, uint32_t entry_point) {
    return (uint64_t)shader << 32 | entry_point;
}

/* A single shader binds all that it declares; in a library, each entry point binds what it reaches. */
static void check_resource(root_checker *self, const ush_resource *resource, uint32_t first_stage) {
    const pipeline_stage *first = &self->check->list.stages[first_stage];
    if (first->reflection->entry_point_count == 1) {
        check_use(self,
                  &(bound_resource){resource, resource->use_count ? resource->uses[0] : NULL, first_stage});
        return;
    }
    for (uint32_t i = 0; i < resource->use_count; i++) {
        const ush_use *use = resource->uses[i];
        uint32_t stage = ushi_key_map_get(&self->stages, stage_key(first->place.shader, use->entry_point));
        if (stage != USH_NONE)
            check_use(self, &(bound_resource){resource, use, stage});
    }
    /* Any export may reach it, but only what the caller gave is known to serve them all. */
    const known_root *given = self->check->list.root_signature ? self->roots : NULL;
    if (has_unknown_uses(first->reflection) && given && !self->associated->stages)
        check_use(self, &(bound_resource){resource, NULL, first_stage});
}

static void check_flags(root_checker *self, uint32_t index) {
    const ush_entry_point *entry = self->check->list.stages[index].entry;
    const root_coverage *coverage = &self->served[index].global->coverage;
    const char *heap = ushi_root_missing_heap(coverage, entry);
    if (heap)
        report_flag(self, USH_SEVERITY_ERROR, HEAP_RULE, index, "indexes a descriptor heap",
                    PHRASE(self->check, "add %s_HEAP_DIRECTLY_INDEXED to RootFlags", heap));
    if (!(coverage->flags & (INPUT_LAYOUT_ALLOWED | LOCAL_ROOT_SIGNATURE)) && ushi_needs_input_layout(entry))
        report_flag(self, USH_SEVERITY_WARNING, NULL, index, "needs an input layout",
                    "add ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT to RootFlags");
}

static void check_shader(root_checker *self, uint32_t index) {
    checker *check = self->check;
    const pipeline_stage *stage = &check->list.stages[index];
    const ush_reflection *reflection = stage->reflection;
    if (ushi_key_map_get(&self->shaders, stage->place.shader) != USH_NONE ||
        !ushi_key_map_set(&self->shaders, check->scratch, stage->place.shader, index))
        return;
    if (has_unknown_uses(reflection) && reflection->entry_point_count > 1 && reflection->resource_count &&
        self->associated->stages)
        ushi_report_not_compared(
            check, USH_SEVERITY_NOTE, index, index,
            "the library has no code, so it is not known which exports bind which resources",
            "check the library itself");
    for (uint32_t i = 0; i < reflection->resource_count && !check->job->status; i++)
        if (reflection->resources[i]->binding != USH_NONE)
            check_resource(self, reflection->resources[i], index);
}

/* ---- Which root signatures serve which stages ---- */

static void add_root(root_checker *self, known_root root) {
    job *work = self->check->job;
    if (!ushi_root_coverage_begin(work, root.signature, &root.coverage) ||
        !ushi_key_map_set(&self->root_numbers, &work->scratch, (uintptr_t)root.signature, self->root_count))
        return;
    self->roots[self->root_count++] = root;
    ushi_check_root_validity(self->check, &root);
}

static void add_roots(root_checker *self) {
    checker *check = self->check;
    const ush_root_signature *given = check->list.root_signature;
    /* The stages are in running order, which puts any that have no shader record first. */
    bool takes_local = check->list.stages[0].place.stage >= USH_STAGE_RAY_GENERATION;
    if (given)
        add_root(self, (known_root){.signature = given,
                                    .side = {USH_NONE, NULL},
                                    .title = "the root signature",
                                    .is_local = takes_local && given->flags & LOCAL_ROOT_SIGNATURE});
    for (uint32_t i = 0; i < self->associated->all_subobjects.count; i++) {
        placed_subobject placed = self->associated->all_subobjects.items[i];
        if (!placed.subobject->root_signature)
            continue;
        bool is_local = placed.subobject->kind == USH_SUBOBJECT_LOCAL_ROOT_SIGNATURE;
        add_root(self, (known_root){.signature = placed.subobject->root_signature,
                                    .side = ushi_subobject_side(check, self->associated, placed),
                                    .title = ushi_subobject_title(check, placed.subobject),
                                    .is_local = is_local});
    }
}

/* What the application gives overrides a library's subobject. */
static known_root *serving_root(root_checker *self, uint32_t stage, subobject_role role) {
    const ush_root_signature *signature = self->check->list.root_signature;
    if (!signature || self->roots[0].is_local != (role == ROLE_LOCAL_ROOT))
        signature = ushi_serving_root_signature(self->associated, stage, role);
    uint32_t number = signature ? ushi_key_map_get(&self->root_numbers, (uintptr_t)signature) : USH_NONE;
    if (number == USH_NONE)
        return NULL;
    self->roots[number].is_in_use = true;
    return &self->roots[number];
}

static void serve_stage(root_checker *self, uint32_t index) {
    checker *check = self->check;
    const ush_pipeline_stage *place = &check->list.stages[index].place;
    stage_roots roots = {serving_root(self, index, ROLE_GLOBAL_ROOT),
                         serving_root(self, index, ROLE_LOCAL_ROOT)};
    self->served[index] = roots;
    ushi_key_map_set(&self->stages, check->scratch, stage_key(place->shader, place->entry_point), index);
    if (!roots.global || !roots.local)
        return;
    uint64_t pair = (uint64_t)(roots.global - self->roots) << 32 | (uint64_t)(roots.local - self->roots);
    if (ushi_key_map_get(&self->pairs, pair) == USH_NONE &&
        ushi_key_map_set(&self->pairs, check->scratch, pair, index) &&
        budget_try(&self->budget, roots.local->coverage.claims.count))
        ushi_check_root_overlap(check, roots.global, roots.local, index);
}

void ushi_check_root_signatures(checker *check, const associations *associated) {
    const stage_list *list = &check->list;
    if (!list->root_signature && !associated->stages)
        return;
    root_checker self = {
        .check = check,
        .associated = associated,
        .roots = ARENA_ZEROED(check->scratch, known_root, (uint64_t)associated->all_subobjects.count + 1),
        .served = ARENA_ZEROED(check->scratch, stage_roots, list->count),
        .budget = make_budget(check->job, USH_NO_OFFSET, ROOT_STEPS)};
    if (!self.roots || !self.served)
        return;
    add_roots(&self);
    for (uint32_t i = 0; i < list->count && !check->job->status; i++)
        serve_stage(&self, i);
    ushi_check_local_samplers(check, self.roots, self.root_count);
    for (uint32_t i = 0; i < list->count && !check->job->status; i++) {
        if (self.served[i].global)
            check_flags(&self, i);
        check_shader(&self, i);
    }
    if (self.budget.spent > self.budget.allowed)
        ushi_report_not_compared(check, USH_SEVERITY_WARNING, 0, 0,
                                 "the root signatures took too long to check, so overlaps and the sizes of "
                                 "root constants were not all compared",
                                 "check fewer entry points at a time");
}
