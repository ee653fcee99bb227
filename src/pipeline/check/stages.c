/* Checks which stages can share a pipeline, and finds which of them feeds which. */
#include "pipeline/check/direct3d_rules.h"
#include "pipeline/check/vulkan.h"
#include "pipeline/family.h"

typedef struct stage_set {
    checker *check;
    uint32_t first[USH_STAGE_MESH + 1]; /* Of each kind, in the stage list; or USH_NONE. */
    uint32_t repeated;                  /* USH_STAGE_BIT of each kind that is there twice. */
    uint32_t ray_stage;
} stage_set;

static bool has(const stage_set *self, ush_stage stage) {
    return self->first[stage] != USH_NONE;
}

static const char *full_title(const checker *check, uint32_t stage) {
    const char *label = check->list.stages[stage].label, *title = ushi_stage_title(check, stage);
    return label ? PHRASE(check, "%s of %.400s", title, label) : title;
}

static void report_pair(checker *check, const char *code, uint32_t first, uint32_t second,
                        const char *advice) {
    const char *message = PHRASE(check, "%s and %s cannot be in one pipeline", full_title(check, first),
                                 full_title(check, second));
    ushi_add_finding(
        check, &(finding_draft){USH_SEVERITY_ERROR, code, {first, NULL}, {second, NULL}, message, advice});
}

static void add_stage(stage_set *self, uint32_t index) {
    ush_stage stage = self->check->list.stages[index].place.stage;
    if (stage >= USH_STAGE_RAY_GENERATION && stage <= USH_STAGE_CALLABLE)
        self->ray_stage = MIN(self->ray_stage, index);
    if (stage == USH_STAGE_UNKNOWN || stage > USH_STAGE_MESH || self->repeated & USH_STAGE_BIT(stage))
        return;
    if (!has(self, stage)) {
        self->first[stage] = index;
        return;
    }
    self->repeated |= USH_STAGE_BIT(stage);
    if (stage == USH_STAGE_COMPUTE)
        with_vulkan_rule(self->check, "VUID-VkComputePipelineCreateInfo-stage-00701");
    report_pair(self->check, "duplicate_stage", self->first[stage], index,
                PHRASE(self->check,
                       "give one %s shader; if a file has several entry points, choose one by name",
                       ushi_stage_word(self->check, stage)));
}

/* A Direct3D library with no entry point chosen is a collection of shaders, not a pipeline. */
static void add_stages(stage_set *self) {
    const stage_list *list = &self->check->list;
    uint32_t last_shader = 0;
    for (uint32_t i = 0; i < list->count; i++)
        last_shader = MAX(last_shader, list->stages[i].place.shader);
    uint32_t *stage_counts = ARENA_ZEROED(self->check->scratch, uint32_t, (uint64_t)last_shader + 1);
    if (!stage_counts)
        return;
    for (uint32_t i = 0; i < list->count; i++)
        stage_counts[list->stages[i].place.shader]++;
    for (uint32_t i = 0; i < list->count; i++)
        if (list->is_vulkan || stage_counts[list->stages[i].place.shader] == 1)
            add_stage(self, i);
}

static uint32_t first_among(const stage_set *self, ush_stage from, ush_stage to) {
    uint32_t first = USH_NONE;
    for (uint32_t stage = from; stage <= (uint32_t)to; stage++)
        first = MIN(first, self->first[stage]);
    return first;
}

/* False if it is unclear what feeds the rasterizer. */
static bool check_pipeline_kind(const stage_set *self) {
    uint32_t vertices = first_among(self, USH_STAGE_VERTEX, USH_STAGE_GEOMETRY);
    uint32_t meshes = first_among(self, USH_STAGE_TASK, USH_STAGE_MESH);
    uint32_t graphics = MIN(MIN(vertices, meshes), self->first[USH_STAGE_FRAGMENT]);
    uint32_t compute = self->first[USH_STAGE_COMPUTE];
    uint32_t one = MIN(graphics, compute),
             other = one != compute && compute != USH_NONE ? compute : self->ray_stage;
    if (one != USH_NONE && other != USH_NONE)
        report_pair(with_vulkan_rule(self->check, graphics == USH_NONE
                                                      ? "VUID-VkComputePipelineCreateInfo-stage-00701"
                                                      : "VUID-VkGraphicsPipelineCreateInfo-pStages-06896"),
                    "incompatible_stages", one, other,
                    "check graphics, compute and ray tracing shaders apart");
    if (vertices == USH_NONE || meshes == USH_NONE)
        return true;
    report_pair(self->check, "incompatible_stages", vertices, meshes,
                "make primitives from vertices or from meshes, not both");
    return false;
}

static void require(const stage_set *self, ush_stage stage, ush_stage needed, const char *vulkan_rule) {
    if (!has(self, stage) || has(self, needed))
        return;
    checker *check = self->check;
    uint32_t index = self->first[stage];
    const char *word = ushi_stage_word(check, needed);
    const char *direct3d_rule = needed == USH_STAGE_MESH ? MESH_SPEC("DispatchMesh intrinsic") : NULL;
    ushi_add_finding(with_rule(check, check->list.is_vulkan ? vulkan_rule : direct3d_rule),
                     &(finding_draft){USH_SEVERITY_ERROR,
                                      "missing_stage",
                                      {index, NULL},
                                      {index, NULL},
                                      PHRASE(check, "%s cannot run alone, and the pipeline has no %s shader",
                                             ushi_stage_title(check, index), word),
                                      PHRASE(check, "add the %s shader", word)});
}

static void check_partners(const stage_set *self) {
    require(self, USH_STAGE_TESSELLATION_CONTROL, USH_STAGE_TESSELLATION_EVALUATION,
            "VUID-VkGraphicsPipelineCreateInfo-pStages-00729");
    require(self, USH_STAGE_TESSELLATION_EVALUATION, USH_STAGE_TESSELLATION_CONTROL,
            "VUID-VkGraphicsPipelineCreateInfo-pStages-00730");
    require(self, USH_STAGE_TASK, USH_STAGE_MESH, "VUID-VkGraphicsPipelineCreateInfo-stage-02096");
    if (has(self, USH_STAGE_MESH) &&
        !(self->repeated & (USH_STAGE_BIT(USH_STAGE_TASK) | USH_STAGE_BIT(USH_STAGE_MESH))))
        ushi_check_task_payload(self->check, self->first[USH_STAGE_TASK], self->first[USH_STAGE_MESH]);
}

static void check_formats(checker *check) {
    const pipeline_stage *stages = check->list.stages;
    for (uint32_t i = 1; i < check->list.count; i++) {
        if (stages[i].reflection->format == stages[0].reflection->format)
            continue;

        ushi_add_finding(
            check,
            &(finding_draft){USH_SEVERITY_ERROR,
                             "mixed_formats",
                             {0, NULL},
                             {i, NULL},
                             PHRASE(check, "%s is %s, but %s is %s", full_title(check, 0),
                                    traits_of(stages[0].reflection)->title, full_title(check, i),
                                    traits_of(stages[i].reflection)->title),
                             "compile every stage for Shader Model 6, or every stage for 5.1 or lower"});
        return;
    }
}

static void check_link(const stage_set *self, ush_stage from, ush_stage to) {
    checker *check = self->check;
    bool has_gap = (from == USH_STAGE_TESSELLATION_CONTROL) != (to == USH_STAGE_TESSELLATION_EVALUATION) ||
                   (from == USH_STAGE_TASK) != (to == USH_STAGE_MESH);
    if (has_gap || self->repeated & (USH_STAGE_BIT(from) | USH_STAGE_BIT(to)))
        return;
    uint32_t producer = self->first[from], consumer = self->first[to];
    stage_link link = {.check = check,
                       .producer = producer,
                       .consumer = consumer,
                       .from = check->list.stages[producer].entry,
                       .to = check->list.stages[consumer].entry,
                       .writer = ushi_stage_title(check, producer),
                       .reader = ushi_stage_title(check, consumer)};
    ushi_check_modes(&link);
    if (check->list.is_direct3d_9)
        ushi_check_direct3d_9_models(&link);
    if (check->list.is_vulkan)
        ushi_check_vulkan_neighbours(&link);
    if (from == USH_STAGE_TASK)
        return;
    check_link_by_api(&link);
}

void ushi_check_stages(checker *check) {
    static const ush_stage chain[] = {USH_STAGE_VERTEX,
                                      USH_STAGE_TESSELLATION_CONTROL,
                                      USH_STAGE_TESSELLATION_EVALUATION,
                                      USH_STAGE_GEOMETRY,
                                      USH_STAGE_TASK,
                                      USH_STAGE_MESH,
                                      USH_STAGE_FRAGMENT};
    stage_set self = {.check = check, .ray_stage = USH_NONE};
    memset(self.first, 0xff, sizeof self.first);
    add_stages(&self);
    check_formats(check);
    for (uint32_t i = 0; check->list.is_vulkan && i < check->list.count && !check->job->status; i++) {
        ushi_check_vulkan_modes(check, i);
        ushi_check_vulkan_interface(check, i);
    }
    if (!check_pipeline_kind(&self))
        return;
    check_partners(&self);
    ush_stage previous = USH_STAGE_UNKNOWN;
    for (size_t i = 0; i < COUNT_OF(chain); i++) {
        if (!has(&self, chain[i]))
            continue;
        if (previous != USH_STAGE_UNKNOWN)
            check_link(&self, previous, chain[i]);
        previous = chain[i];
    }
}
