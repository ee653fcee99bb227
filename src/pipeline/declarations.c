/* Lists the resources and push constants that each stage of a pipeline declares. */
#include "pipeline/bindings.h"

#include "pipeline/family.h"

typedef struct chosen_shader {
    const ush_reflection *reflection;
    uint32_t *stage_of_entry; /* USH_NONE for an entry point that is not in the pipeline. */
    uint32_t first_stage, stages;
    bool keeps_unused;
} chosen_shader;

static bool choose_stage(job *work, const stage_list *list, uint32_t index, chosen_shader *shader) {
    const pipeline_stage *stage = &list->stages[index];
    if (!shader->reflection) {
        uint32_t count = stage->reflection->entry_point_count;
        *shader =
            (chosen_shader){stage->reflection, ARENA_ARRAY(&work->scratch, uint32_t, count), index, 0, false};
        if (!shader->stage_of_entry)
            return false;
        memset(shader->stage_of_entry, 0xff, count * sizeof(uint32_t));
    }
    shader->stage_of_entry[stage->place.entry_point] = index;
    shader->stages |= USH_STAGE_BIT(stage->place.stage);
    return true;
}

/* Adds a declaration for each stage that uses it. One that no entry point uses belongs to all of them, as
 * does one whose uses are not known. */
static bool declare(job *work, const chosen_shader *shader, declaration found, const ush_use *const *uses,
                    uint32_t use_count, declarations *all) {
    static const ush_use possible_use = {0};
    bool is_unknown = has_unknown_uses(shader->reflection);
    uint32_t count_before = all->count;
    for (uint32_t i = 0; i < use_count && !is_unknown; i++) {
        found.use = uses[i];
        found.stage = shader->stage_of_entry[found.use->entry_point];
        found.stages = USH_STAGE_BIT(shader->reflection->entry_points[found.use->entry_point]->stage);
        found.order = all->count;
        if (found.stage != USH_NONE && !VECTOR_PUSH(&work->scratch, all, found))
            return false;
    }
    found.stage = shader->first_stage;
    found.stages = shader->stages;
    found.order = count_before;
    found.use = is_unknown ? &possible_use : NULL;
    return (!is_unknown && (use_count || !shader->keeps_unused)) || VECTOR_PUSH(&work->scratch, all, found);
}

static bool is_bound(const ush_resource *resource) {
    return resource->set != USH_NONE && resource->binding != USH_NONE &&
           (resource->register_class ||
            (resource->kind != USH_RESOURCE_UNKNOWN && resource->kind != USH_RESOURCE_ATOMIC_COUNTER));
}

static bool declare_all(job *work, const chosen_shader *shader, merged_bindings *merged) {
    const ush_reflection *reflection = shader->reflection;
    for (uint32_t i = 0; i < reflection->resource_count; i++) {
        const ush_resource *resource = reflection->resources[i];
        declaration found = {.name = resource->name, .resource = resource, .block = resource->block};
        if (!declare(work, shader, found, resource->uses, resource->use_count,
                     is_bound(resource) ? &merged->resources : &merged->unbound))
            return false;
    }
    for (uint32_t i = 0; i < reflection->push_constants_count; i++) {
        const ush_push_constants *constants = reflection->push_constants[i];
        declaration found = {.name = constants->name, .push_constants = constants, .block = constants->block};
        if (!declare(work, shader, found, constants->uses, constants->use_count, &merged->push_constants))
            return false;
    }
    return true;
}

bool ushi_gather_declarations(job *work, const stage_list *list, bool used_only, merged_bindings *merged) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < list->count; i++)
        count = MAX(count, list->stages[i].place.shader + 1);
    merged->shader_count = count;
    chosen_shader *shaders = ARENA_ZEROED(&work->scratch, chosen_shader, count);
    if (!shaders)
        return false;
    for (uint32_t i = 0; i < list->count; i++)
        if (!choose_stage(work, list, i, &shaders[list->stages[i].place.shader]))
            return false;
    for (uint32_t i = 0; i < count; i++) {
        if (!shaders[i].reflection)
            continue;
        /* Direct3D validates a root signature against all that a single shader declares, used or not. */
        shaders[i].keeps_unused =
            !used_only || (!list->is_vulkan && shaders[i].reflection->entry_point_count == 1);
        if (!declare_all(work, &shaders[i], merged))
            return false;
    }
    return true;
}
