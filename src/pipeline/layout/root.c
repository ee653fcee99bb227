/* Builds a root signature for merged bindings. It has only descriptor tables, which can hold any resource and
 * its counter. Choosing root descriptors or constants takes knowing how often each value changes. */
#include "pipeline/layout/layout.h"

#include "container/root_signature/check.h"

#include <stdlib.h>

enum { MAX_TABLES = 64 }; /* Each costs one DWORD. */

typedef struct planned_range {
    ush_descriptor_range range;
    uint32_t visibility;
    bool stands_alone; /* Nothing can follow it in a table. */
} planned_range;

typedef struct root_plan {
    job *job;
    VECTOR(planned_range) ranges;
    uint32_t table_sizes[VISIBILITY_COUNT][2]; /* Of views, and of samplers. */
} root_plan;

/* A bit for each visibility that the stages need. */
static uint32_t visibilities_of(uint32_t stages) {
    uint32_t visibilities = 0;
    for (; stages; stages &= stages - 1)
        visibilities |= 1u << ushi_root_visibility((ush_stage)lowest_bit(stages));
    return visibilities;
}

static uint32_t first_of(const merged_binding *binding) {
    return binding->first->resource->binding;
}

static uint32_t last_of(const merged_binding *binding) {
    return last_register(first_of(binding), binding->count);
}

static bool plan_range(root_plan *plan, const merged_binding *start, uint32_t last, uint32_t visibility) {
    const ush_resource *resource = start->first->resource;
    bool is_unbounded = last == UINT32_MAX;
    /* Static descriptors must all be valid, and no application fills an unbounded range. */
    planned_range planned = {.range = {.kind = range_kind_of(resource->register_class),
                                       .count = is_unbounded ? USH_NONE : last - resource->binding + 1,
                                       .register_index = resource->binding,
                                       .space = resource->set,
                                       .flags = is_unbounded ? DESCRIPTORS_VOLATILE : 0,
                                       .offset = USH_NONE},
                             .visibility = visibility};
    uint32_t *size = &plan->table_sizes[visibility][planned.range.kind == USH_RANGE_SAMPLER];
    planned.stands_alone = planned.range.count >= UINT32_MAX - *size;
    *size += planned.stands_alone ? 0 : planned.range.count;
    return VECTOR_PUSH(&plan->job->scratch, &plan->ranges, planned);
}

/* One range must hold all of an array, so those that overlap become one. */
static bool plan_visible(root_plan *plan, const merged_binding *cluster, uint32_t count,
                         uint32_t visibility) {
    const merged_binding *start = NULL;
    uint32_t last = 0;
    for (const merged_binding *next = cluster; next < cluster + count; next++) {
        if (visibility != VISIBILITY_ALL && !(visibilities_of(next->stages) >> visibility & 1))
            continue;
        if (start && first_of(next) > last && !plan_range(plan, start, last, visibility))
            return false;
        if (!start || first_of(next) > last)
            start = next;
        last = MAX(last, last_of(next));
    }
    return !start || plan_range(plan, start, last, visibility);
}

/* A cluster is bindings that overlap. A range for all stages may overlap no other, so either it has one such
 * range, or each stage has its own. */
static bool plan_cluster(root_plan *plan, const merged_binding *cluster, uint32_t count) {
    const ush_resource *resource = cluster->first->resource;
    if (resource->set >= FIRST_RESERVED_SPACE) {
        ushi_warn(plan->job, USH_NO_OFFSET,
                  "space %u is the system's, so the root signature leaves out its %c%u", resource->set,
                  resource->register_class, resource->binding);
        return true;
    }
    uint32_t visibilities = 0;
    for (uint32_t i = 0; i < count; i++)
        visibilities |= visibilities_of(cluster[i].stages);
    if (visibilities >> VISIBILITY_ALL & 1 || (count == 1 && visibilities & (visibilities - 1)))
        return plan_visible(plan, cluster, count, VISIBILITY_ALL);
    for (; visibilities; visibilities &= visibilities - 1)
        if (!plan_visible(plan, cluster, count, lowest_bit(visibilities)))
            return false;
    return true;
}

static bool plan_ranges(root_plan *plan, const merged_binding *all, uint32_t count) {
    for (uint32_t start = 0, end = 0; start < count; start = end) {
        const ush_resource *first = all[start].first->resource;
        for (uint32_t last = first->binding; end < count; end++) {
            const ush_resource *next = all[end].first->resource;
            if (next->set != first->set || next->register_class != first->register_class ||
                next->binding > last)
                break;
            last = MAX(last, last_of(&all[end]));
        }
        if (!plan_cluster(plan, all + start, end - start))
            return false;
    }
    return true;
}

static uint32_t table_of(const planned_range *planned) {
    return planned->visibility * 4 + (planned->range.kind == USH_RANGE_SAMPLER ? 2u : 0u) +
           planned->stands_alone;
}

/* Within a table: constant buffers, then SRVs, then UAVs. */
static int compare_ranges(const void *left, const void *right) {
    uint64_t keys[2][2];
    for (int i = 0; i < 2; i++) {
        const planned_range *planned = i ? right : left;
        keys[i][0] = table_of(planned) * 4 + (planned->range.kind + 1) % 3;
        keys[i][1] = (uint64_t)planned->range.space << 32 | planned->range.register_index;
    }
    int at = keys[0][0] == keys[1][0];
    return (keys[0][at] > keys[1][at]) - (keys[0][at] < keys[1][at]);
}

static bool begins_table(const root_plan *plan, uint32_t index, bool overlays) {
    const planned_range *planned = &plan->ranges.items[index];
    return !index || table_of(planned) != table_of(planned - 1) || (planned->stands_alone && !overlays);
}

/* If there are too many unbounded ranges for a table each, they share tables and all start at offset 0. */
static bool must_overlay(const root_plan *plan) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < plan->ranges.count; i++)
        count += begins_table(plan, i, false);
    if (count > MAX_TABLES)
        ushi_warn(plan->job, USH_NO_OFFSET,
                  "%u tables do not fit in a root signature, so the unbounded ranges share tables, each at "
                  "offset 0",
                  count);
    return count > MAX_TABLES;
}

static bool build_tables(arena *memory, const root_plan *plan, ush_root_signature *signature) {
    ush_descriptor_range *ranges = ARENA_ARRAY(memory, ush_descriptor_range, plan->ranges.count);
    ush_root_parameter *parameter = NULL;
    bool overlays = must_overlay(plan);
    for (uint32_t i = 0; ranges && i < plan->ranges.count; i++) {
        const planned_range *planned = &plan->ranges.items[i];
        ranges[i] = planned->range;
        if (overlays && planned->stands_alone)
            ranges[i].offset = 0;
        if (begins_table(plan, i, overlays)) {
            parameter = ARENA_ARRAY(memory, ush_root_parameter, 1);
            if (!parameter ||
                !LIST_APPEND(memory, signature->parameters, signature->parameter_count, parameter))
                return false;
            *parameter = (ush_root_parameter){.kind = USH_ROOT_TABLE,
                                              .visibility = planned->visibility,
                                              .register_index = USH_NONE,
                                              .space = USH_NONE,
                                              .constant_count = USH_NONE};
        }
        (void)LIST_APPEND(memory, parameter->ranges, parameter->range_count, &ranges[i]);
    }
    return !memory->job->status;
}

static uint32_t root_flags(const stage_list *list) {
    uint32_t flags = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        const ush_entry_point *entry = list->stages[i].entry;
        flags |= ushi_needs_input_layout(entry) ? INPUT_LAYOUT_ALLOWED : 0u;
        flags |= entry->flags & USH_ENTRY_USES_RESOURCE_HEAP ? RESOURCE_HEAP_INDEXED : 0u;
        flags |= entry->flags & USH_ENTRY_USES_SAMPLER_HEAP ? SAMPLER_HEAP_INDEXED : 0u;
    }
    return flags;
}

bool ushi_lay_out_root_signature(arena *memory, const stage_list *list, const merged_bindings *merged,
                                 ush_layout *layout) {
    root_plan plan = {.job = memory->job};
    ush_root_signature *signature = ARENA_ARRAY(memory, ush_root_signature, 1);
    if (!signature || !plan_ranges(&plan, merged->bindings.items, merged->bindings.count))
        return false;
    if (plan.ranges.count)
        qsort(plan.ranges.items, plan.ranges.count, sizeof *plan.ranges.items, compare_ranges);
    *signature = (ush_root_signature){.version = USH_ROOT_VERSION_1_1, .flags = root_flags(list)};
    layout->root_signature = signature;
    return build_tables(memory, &plan, signature);
}
