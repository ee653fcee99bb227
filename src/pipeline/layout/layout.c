/* Implements ush_merge_layout: merges the stages' bindings, and groups them into sets. */
#include "pipeline/layout/layout.h"

#include "model/builder.h"
#include "unshade/parts.h"

static const char *name_of(const declaration *declared) {
    if (declared->name)
        return declared->name;
    return declared->block && declared->block->type && declared->block->type->name
               ? declared->block->type->name
               : "(no name)";
}

static const char *stage_of(const stage_list *list, const declaration *declared) {
    return ush_stage_name(list->stages[declared->stage].place.stage);
}

static bool refuse_kinds(job *work, const stage_list *list, const declaration *a, const declaration *b) {
    return FAIL(work, USH_ERROR_ARGUMENT, USH_NO_OFFSET,
                "set %u, binding %u is both the %s %.32s (%s) and the %s %.32s (%s); move one%s",
                a->resource->set, a->resource->binding, ush_resource_kind_name(a->resource->kind), name_of(a),
                stage_of(list, a), ush_resource_kind_name(b->resource->kind), name_of(b), stage_of(list, b),
                a->stage != b->stage && list->stages[a->stage].reflection == list->stages[b->stage].reflection
                    ? ", or choose entry points"
                    : "");
}

/* The sentence has no name from a shader, so it is safe in a comment. */
static bool note_not_compared(arena *memory, const binding_conflict *conflict, ush_names *notes) {
    const ush_resource *resource = conflict->first.resource;
    const char *place =
        !resource ? "the push constants"
        : resource->register_class
            ? ushi_keep_format(memory, "%c%u, space %u", resource->register_class, resource->binding,
                               resource->set)
            : ushi_keep_format(memory, "set %u, binding %u", resource->set, resource->binding);
    const char *sentence = ushi_keep_format(memory, "the declarations of %s were not fully compared: %s",
                                            place, why_not_compared(conflict->reason));
    if (conflict->severity == USH_SEVERITY_WARNING)
        ushi_warn(memory->job, USH_NO_OFFSET, "%s", sentence);
    return LIST_APPEND(memory, notes->names, notes->count, sentence);
}

static bool report_conflict(arena *memory, const stage_list *list, const binding_conflict *conflict,
                            ush_layout *layout) {
    const declaration *a = &conflict->first, *b = &conflict->second;
    if (conflict->reason & LAYOUT_NOT_COMPARED)
        return note_not_compared(memory, conflict, &layout->not_compared);
    if (conflict->severity == USH_SEVERITY_ERROR)
        ushi_warn(memory->job, USH_NO_OFFSET,
                  "%.48s (%s) and %.48s (%s) share a place, but are declared in different ways", name_of(a),
                  stage_of(list, a), name_of(b), stage_of(list, b));
    return true;
}

/* The only conflict that makes a layout impossible is two kinds of descriptor, both used, at a Vulkan
 * binding. Used declarations sort first, so the first that is left out tells. */
static bool report_left_out(job *work, const stage_list *list, const merged_binding *binding) {
    const declaration *kept = binding->first, *other = binding->left_out;
    if (other && other->use)
        return refuse_kinds(work, list, kept, other);
    if (other)
        ushi_warn(work, USH_NO_OFFSET,
                  "%.48s and %.48s are of different kinds at set %u, binding %u; one that is never used is "
                  "left out",
                  name_of(kept), name_of(other), kept->resource->set, kept->resource->binding);
    return true;
}

static bool embeds_root_signature(const ush_reflection *reflection) {
    for (uint32_t i = 0; i < reflection->subobject_count; i++)
        if (reflection->subobjects[i]->kind == USH_SUBOBJECT_GLOBAL_ROOT_SIGNATURE)
            return true;
    return reflection->root_signature != NULL;
}

static uint32_t find_embedding_stage(job *work, const stage_list *list, uint32_t shader_count) {
    bool *is_asked = ARENA_ZEROED(&work->scratch, bool, shader_count);
    for (uint32_t i = 0; is_asked && i < list->count; i++) {
        const pipeline_stage *stage = &list->stages[i];
        if (!is_asked[stage->place.shader] && embeds_root_signature(stage->reflection)) {
            ushi_warn(
                work, USH_NO_OFFSET,
                "%.120s already embeds a root signature; this one is made from the bindings, and may differ",
                stage->label ? stage->label : "a shader");
            return i;
        }
        is_asked[stage->place.shader] = true;
    }
    return USH_NONE;
}

static void warn_of_unbound(job *work, const declarations *unbound) {
    for (uint32_t i = 0; i < unbound->count; i++)
        if (!i || unbound->items[i].resource != unbound->items[i - 1].resource)
            ushi_warn(work, USH_NO_OFFSET, "%.64s has no binding, so the layout leaves it out",
                      name_of(&unbound->items[i]));
}

static void warn_of_stranded(job *work, const stage_list *list, const declarations *stranded) {
    for (uint32_t i = 0; i < stranded->count; i++) {
        const declaration *each = &stranded->items[i];
        const char *user = list->stages[each->stage].place.name;
        ushi_warn(work, USH_NO_OFFSET,
                  "%.48s is left out, since a local root signature takes its registers; give %.48s one that "
                  "binds it",
                  name_of(each), user ? user : stage_of(list, each));
    }
}

static ush_layout_binding describe(arena *memory, const merged_binding *merged) {
    const ush_resource *resource = merged->first->resource;
    ush_layout_binding binding = {.name = ushi_keep_name(memory, resource->name),
                                  .kind = merged->kind,
                                  .register_class = resource->register_class,
                                  .set = resource->set,
                                  .binding = resource->binding,
                                  .count = merged->count,
                                  .stages = merged->stages,
                                  .descriptor_type = USH_NONE,
                                  .stage_flags = USH_NONE};
    if (!binding.register_class)
        ushi_describe_for_vulkan(memory, merged, &binding);
    return binding;
}

static bool lay_out_sets(arena *memory, const merged_bindings *merged, ush_layout *layout) {
    ush_layout_binding *bindings = ARENA_ARRAY(memory, ush_layout_binding, merged->bindings.count);
    ush_layout_set *set = NULL;
    for (uint32_t i = 0; bindings && i < merged->bindings.count; i++) {
        bindings[i] = describe(memory, &merged->bindings.items[i]);
        if (!set || set->set != bindings[i].set) {
            set = ARENA_ZEROED(memory, ush_layout_set, 1);
            if (!set || !LIST_APPEND(memory, layout->sets, layout->set_count, set))
                return false;
            set->set = bindings[i].set;
        }
        (void)LIST_APPEND(memory, set->bindings, set->binding_count, &bindings[i]);
    }
    return !memory->job->status;
}

static bool lay_out(job *work, arena *memory, const ush_pipeline *pipeline, bool used_only,
                    ush_layout *layout) {
    stage_list list;
    merged_bindings merged;
    if (!ushi_gather_stages(work, pipeline, &list) ||
        (list.is_vulkan && !ushi_check_vulkan_stages(work, &list)))
        return false;
    if (list.is_direct3d_9)
        return UNSUPPORTED(work, USH_NO_OFFSET,
                           "Direct3D 9 has no pipeline layout: each stage has registers of its own, which "
                           "its reflection lists");
    list.root_signature = NULL;
    if (!ushi_merge_bindings(work, &list, used_only, &merged))
        return false;
    for (uint32_t i = 0; i < merged.bindings.count; i++)
        if (!report_left_out(work, &list, &merged.bindings.items[i]))
            return false;
    for (uint32_t i = 0; i < merged.conflicts.count; i++)
        if (!report_conflict(memory, &list, &merged.conflicts.items[i], layout))
            return false;
    layout->embedding_stage = find_embedding_stage(work, &list, merged.shader_count);
    warn_of_unbound(work, &merged.unbound);
    warn_of_stranded(work, &list, &merged.stranded);
    layout->stage_count = list.count;
    layout->stages = ushi_keep_stages(memory, &list);
    return lay_out_sets(memory, &merged, layout) &&
           (list.is_vulkan ? ushi_lay_out_push_constants(memory, &merged.push_constants, layout)
                           : ushi_lay_out_root_signature(memory, &list, &merged, layout));
}

ush_status ush_merge_layout(ush_context *context, const ush_pipeline *pipeline,
                            const ush_layout_options *options, const ush_layout **layout, ush_error *error) {
    job work;
    ushi_job_begin(&work, context, error);
    ush_layout_options given;
    COPY_OPTIONS(ush_layout_options, &given, options, used_only);
    arena *memory;
    ush_layout *result = ushi_result_create(&work, sizeof *result, &memory);
    if (result)
        lay_out(&work, memory, pipeline, given.used_only, result);
    *layout = ushi_result_finish(&work, result);
    return ushi_job_end(&work);
}

void ush_layout_free(const ush_layout *layout) {
    ushi_result_free(layout);
}
