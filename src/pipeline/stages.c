#include "pipeline/stages.h"

#include "model/builder.h"
#include "pipeline/family.h"

/* This is ush_stage's order, except that task and mesh shaders run before the fragment shader. */
static uint32_t running_order(ush_stage stage) {
    if (stage == USH_STAGE_TASK || stage == USH_STAGE_MESH)
        return stage - USH_STAGE_TASK + USH_STAGE_FRAGMENT;
    return stage == USH_STAGE_FRAGMENT || stage == USH_STAGE_COMPUTE ? stage + 2 : stage;
}

static bool is_chosen(const ush_pipeline *pipeline, uint32_t shader, const ush_entry_point *entry) {
    const char *wanted = pipeline->entry_points ? pipeline->entry_points[shader] : NULL;
    return !wanted || (entry->name && strcmp(entry->name, wanted) == 0);
}

static const char *label_of(const ush_pipeline *pipeline, uint32_t shader) {
    return pipeline->labels ? pipeline->labels[shader] : NULL;
}

/* Adds the shader's stages to `counts`, by running order. */
static bool count_stages(job *work, const ush_pipeline *pipeline, uint32_t shader, uint64_t *counts) {
    const ush_reflection *reflection = pipeline->shaders[shader];
    if (!reflection)
        return FAIL(work, USH_ERROR_ARGUMENT, USH_NO_OFFSET, "shader %u is NULL", shader);
    if (!check_family(work, reflection))
        return false;
    if (traits_of(reflection)->family != traits_of(pipeline->shaders[0])->family)
        return FAIL(work, USH_ERROR_FORMAT, USH_NO_OFFSET, "%s shaders cannot be in one pipeline",
                    is_direct3d_9(reflection) || is_direct3d_9(pipeline->shaders[0]) ? "Direct3D 9 and later"
                                                                                     : "SPIR-V and Direct3D");
    bool has_any = false;
    for (uint32_t i = 0; i < reflection->entry_point_count; i++) {
        if (is_chosen(pipeline, shader, reflection->entry_points[i])) {
            counts[running_order(reflection->entry_points[i]->stage)]++;
            has_any = true;
        }
    }
    const char *label = label_of(pipeline, shader);
    const char *wanted = pipeline->entry_points ? pipeline->entry_points[shader] : NULL;
    return has_any || FAIL(work, USH_ERROR_NOT_FOUND, USH_NO_OFFSET, "%.120s has no entry point%s%.64s",
                           label ? label : "a shader", wanted ? " named " : "", wanted ? wanted : "");
}

static void place_stages(const ush_pipeline *pipeline, uint32_t shader, uint64_t *next, stage_list *list) {
    const ush_reflection *reflection = pipeline->shaders[shader];
    for (uint32_t i = 0; i < reflection->entry_point_count; i++) {
        const ush_entry_point *entry = reflection->entry_points[i];
        if (is_chosen(pipeline, shader, entry))
            list->stages[next[running_order(entry->stage)]++] = (pipeline_stage){
                {shader, i, entry->stage, entry->name}, reflection, entry, label_of(pipeline, shader)};
    }
}

bool ushi_gather_stages(job *work, const ush_pipeline *pipeline, stage_list *list) {
    ush_pipeline given;
    COPY_OPTIONS(ush_pipeline, &given, pipeline, root_signature);
    if (!given.shader_count || !given.shaders)
        return FAIL(work, USH_ERROR_ARGUMENT, USH_NO_OFFSET, "the pipeline has no shaders");
    uint64_t starts[USH_STAGE_FUNCTION + 2] = {0};
    for (uint32_t i = 0; i < given.shader_count; i++)
        if (!count_stages(work, &given, i, starts + 1))
            return false;
    for (uint32_t i = 1; i < COUNT_OF(starts); i++)
        starts[i] += starts[i - 1];
    uint64_t count = starts[COUNT_OF(starts) - 1];
    *list = (stage_list){traits_of(given.shaders[0])->family == USH_FAMILY_VULKAN, given.root_signature,
                         (uint32_t)count, ARENA_ARRAY(&work->scratch, pipeline_stage, count),
                         is_direct3d_9(given.shaders[0])};
    for (uint32_t i = 0; list->stages && i < given.shader_count; i++)
        place_stages(&given, i, starts, list);
    return list->stages != NULL;
}

const ush_pipeline_stage *const *ushi_keep_stages(arena *memory, const stage_list *list) {
    ush_pipeline_stage *records = ARENA_ARRAY(memory, ush_pipeline_stage, list->count);
    const ush_pipeline_stage **kept = ARENA_ARRAY(memory, const ush_pipeline_stage *, list->count);
    if (!records || !kept)
        return NULL;
    for (uint32_t i = 0; i < list->count; i++) {
        records[i] = list->stages[i].place;
        records[i].name = ushi_keep_name(memory, records[i].name);
        kept[i] = &records[i];
    }
    return kept;
}
