/* Checks that a root signature binds every register and heap that a shader uses. */
#include "container/root_signature/check.h"

/* Any other stage sees only what is visible to all, and cannot be denied. */
static const struct {
    uint16_t visibility, deny_flag;
} stage_rules[USH_STAGE_FUNCTION + 1] = {
    [USH_STAGE_VERTEX] = {VISIBILITY_VERTEX, DENY_VERTEX},
    [USH_STAGE_TESSELLATION_CONTROL] = {VISIBILITY_HULL, DENY_HULL},
    [USH_STAGE_TESSELLATION_EVALUATION] = {VISIBILITY_DOMAIN, DENY_DOMAIN},
    [USH_STAGE_GEOMETRY] = {VISIBILITY_GEOMETRY, DENY_GEOMETRY},
    [USH_STAGE_FRAGMENT] = {VISIBILITY_PIXEL, DENY_PIXEL},
    [USH_STAGE_TASK] = {VISIBILITY_AMPLIFICATION, DENY_AMPLIFICATION},
    [USH_STAGE_MESH] = {VISIBILITY_MESH, DENY_MESH},
};

uint32_t ushi_root_visibility(ush_stage stage) {
    return stage_rules[stage].visibility;
}

bool ushi_needs_input_layout(const ush_entry_point *entry) {
    for (uint32_t i = 0; entry->stage == USH_STAGE_VERTEX && i < entry->inputs.count; i++)
        if (!entry->inputs.variables[i]->system_value)
            return true;
    return false;
}

bool ushi_root_coverage_begin(job *work, const ush_root_signature *signature, root_coverage *self) {
    *self = (root_coverage){.job = work, .flags = signature->flags};
    return ushi_root_bindings_gather(work, signature, &self->claims);
}

const char *ushi_root_gap_reason(root_gap gap) {
    static const char *const reasons[] = {
        [GAP_DENIED] = "a DENY flag shuts its stage out",
        [GAP_UNBOUND] = "nothing that its stage can see binds that register",
        [GAP_SHORT_RANGE] = "its array is longer than the range",
        [GAP_NEEDS_TABLE] = "a root descriptor cannot be a texture or typed buffer, or have a counter"};
    return reasons[gap];
}

static bool fits_root_descriptor(const ush_resource *resource) {
    return resource->kind == USH_RESOURCE_UNIFORM_BUFFER ||
           resource->kind == USH_RESOURCE_ACCELERATION_STRUCTURE ||
           (resource->kind == USH_RESOURCE_STORAGE_BUFFER && !(resource->flags & USH_RESOURCE_HAS_COUNTER));
}

const root_binding *ushi_root_find_claim(const root_coverage *self, const ush_resource *resource,
                                         ush_stage stage) {
    static const char classes[] = {
        [USH_RANGE_SRV] = 't', [USH_RANGE_UAV] = 'u', [USH_RANGE_CBV] = 'b', [USH_RANGE_SAMPLER] = 's'};
    root_binding wanted = {.space = resource->set, .first = resource->binding, .last = resource->binding};
    while (wanted.kind < USH_RANGE_SAMPLER && classes[wanted.kind] != resource->register_class)
        wanted.kind++;
    const root_binding *claim = ushi_root_bindings_find(&self->claims, &wanted);
    wanted.visibility = stage_rules[stage].visibility;
    return claim ? claim : ushi_root_bindings_find(&self->claims, &wanted);
}

/* One range must hold all of an array, or the start of an unbounded one. */
root_gap ushi_root_find_gap(const root_coverage *self, const ush_resource *resource, ush_stage stage) {
    if (self->flags & stage_rules[stage].deny_flag)
        return GAP_DENIED;
    const root_binding *claim = ushi_root_find_claim(self, resource, stage);
    if (!claim)
        return GAP_UNBOUND;
    if (resource->count && last_register(resource->binding, resource->count) > claim->last)
        return GAP_SHORT_RANGE;
    if (!resource->count && (claim->is_root_descriptor || claim->is_constants))
        return GAP_SHORT_RANGE;
    if (claim->is_root_descriptor && !fits_root_descriptor(resource))
        return GAP_NEEDS_TABLE;
    return GAP_NONE;
}

static bool covers_use(const root_coverage *self, const ush_resource *resource,
                       const ush_entry_point *entry) {
    root_gap gap = ushi_root_find_gap(self, resource, entry->stage);
    return !gap || FAIL(self->job, USH_ERROR_NOT_FOUND, USH_NO_OFFSET,
                        "the root signature does not cover %.64s (%c%u, space %u): %s",
                        resource->name ? resource->name : "a resource", resource->register_class,
                        resource->binding, resource->set, ushi_root_gap_reason(gap));
}

/* A single shader binds all that it declares; in a library, each entry point binds what it reaches. */
static bool covers_resource(const root_coverage *self, const ush_reflection *reflection,
                            const ush_resource *resource) {
    if (resource->binding == USH_NONE)
        return true;
    if (reflection->entry_point_count == 1)
        return covers_use(self, resource, reflection->entry_points[0]);
    /* With no code, any entry point may reach it. */
    for (uint32_t i = 0; reflection->unknown & USH_UNKNOWN_USES && i < reflection->entry_point_count; i++)
        if (!covers_use(self, resource, reflection->entry_points[i]))
            return false;
    for (uint32_t i = 0; i < resource->use_count; i++)
        if (!covers_use(self, resource, reflection->entry_points[resource->uses[i]->entry_point]))
            return false;
    return true;
}

const char *ushi_root_missing_heap(const root_coverage *self, const ush_entry_point *entry) {
    if (entry->flags & USH_ENTRY_USES_RESOURCE_HEAP && !(self->flags & RESOURCE_HEAP_INDEXED))
        return "CBV_SRV_UAV";
    return entry->flags & USH_ENTRY_USES_SAMPLER_HEAP && !(self->flags & SAMPLER_HEAP_INDEXED) ? "SAMPLER"
                                                                                               : NULL;
}

static bool covers_heaps(const root_coverage *self, const ush_entry_point *entry) {
    const char *missing = ushi_root_missing_heap(self, entry);
    return !missing || FAIL(self->job, USH_ERROR_NOT_FOUND, USH_NO_OFFSET,
                            "the root signature does not cover the shader's use of a heap: it lacks the flag "
                            "%s_HEAP_DIRECTLY_INDEXED",
                            missing);
}

static bool covers(job *work, const ush_root_signature *signature, const ush_reflection *reflection) {
    if (!signature || !reflection)
        return FAIL(work, USH_ERROR_ARGUMENT, USH_NO_OFFSET, "the root signature or the reflection is NULL");
    const ush_format_traits *format = ush_format_traits_of(reflection->format);
    if (format->family != USH_FAMILY_DIRECT3D_10)
        return FAIL(work, format->family == USH_FAMILY_VULKAN ? USH_ERROR_FORMAT : USH_ERROR_UNSUPPORTED,
                    USH_NO_OFFSET, "%s has no registers for a root signature to bind", format->title);
    root_coverage self;
    if (!ushi_root_coverage_begin(work, signature, &self))
        return false;
    for (uint32_t i = 0; i < reflection->resource_count; i++)
        if (!covers_resource(&self, reflection, reflection->resources[i]))
            return false;
    for (uint32_t i = 0; i < reflection->entry_point_count; i++)
        if (!covers_heaps(&self, reflection->entry_points[i]))
            return false;
    return true;
}

ush_status ush_root_signature_covers(ush_context *context, const ush_root_signature *signature,
                                     const ush_reflection *reflection, ush_error *error) {
    job work;
    ushi_job_begin(&work, context, error);
    covers(&work, signature, reflection);
    return ushi_job_end(&work);
}
