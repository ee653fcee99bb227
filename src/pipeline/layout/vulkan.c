/* Vulkan's numbers for bindings and stages, and its push-constant ranges. */
#include "pipeline/layout/layout.h"

/* VkShaderStageFlagBits */
static const uint16_t stage_flags[USH_STAGE_FUNCTION + 1] = {
    [USH_STAGE_VERTEX] = 0x1,
    [USH_STAGE_TESSELLATION_CONTROL] = 0x2,
    [USH_STAGE_TESSELLATION_EVALUATION] = 0x4,
    [USH_STAGE_GEOMETRY] = 0x8,
    [USH_STAGE_FRAGMENT] = 0x10,
    [USH_STAGE_COMPUTE] = 0x20,
    [USH_STAGE_NODE] = 0x20,
    [USH_STAGE_TASK] = 0x40,
    [USH_STAGE_MESH] = 0x80,
    [USH_STAGE_RAY_GENERATION] = 0x100,
    [USH_STAGE_ANY_HIT] = 0x200,
    [USH_STAGE_CLOSEST_HIT] = 0x400,
    [USH_STAGE_MISS] = 0x800,
    [USH_STAGE_INTERSECTION] = 0x1000,
    [USH_STAGE_CALLABLE] = 0x2000,
};

enum { STAGE_FLAG_COUNT = 14 };

/* VkDescriptorType */
static const uint32_t descriptor_types[USH_RESOURCE_ATOMIC_COUNTER + 1] = {
    [USH_RESOURCE_SAMPLER] = 0,
    [USH_RESOURCE_COMBINED_IMAGE_SAMPLER] = 1,
    [USH_RESOURCE_SAMPLED_IMAGE] = 2,
    [USH_RESOURCE_STORAGE_IMAGE] = 3,
    [USH_RESOURCE_UNIFORM_TEXEL_BUFFER] = 4,
    [USH_RESOURCE_STORAGE_TEXEL_BUFFER] = 5,
    [USH_RESOURCE_UNIFORM_BUFFER] = 6,
    [USH_RESOURCE_STORAGE_BUFFER] = 7,
    [USH_RESOURCE_INPUT_ATTACHMENT] = 10,
    [USH_RESOURCE_ACCELERATION_STRUCTURE] = 1000150000,
    [USH_RESOURCE_UNKNOWN] = 1000351000, /* Mutable */
    [USH_RESOURCE_TENSOR] = 1000460000,
};

static uint32_t descriptor_type_of(ush_resource_kind kind, uint32_t flags) {
    enum { SAMPLE_WEIGHT_IMAGE_QCOM = 1000440000, BLOCK_MATCH_IMAGE_QCOM = 1000440001 };
    if (kind == USH_RESOURCE_SAMPLED_IMAGE && flags & USH_RESOURCE_WEIGHT_IMAGE)
        return SAMPLE_WEIGHT_IMAGE_QCOM;
    if (kind == USH_RESOURCE_SAMPLED_IMAGE && flags & USH_RESOURCE_BLOCK_MATCH_IMAGE)
        return BLOCK_MATCH_IMAGE_QCOM;
    return descriptor_types[kind];
}

static uint32_t flags_of(uint32_t stages) {
    uint32_t flags = 0;
    for (uint32_t stage = 0; stage < COUNT_OF(stage_flags); stage++)
        flags |= stages & USH_STAGE_BIT(stage) ? stage_flags[stage] : 0u;
    return flags;
}

bool ushi_check_vulkan_stages(job *work, const stage_list *list) {
    for (uint32_t i = 0; i < list->count; i++) {
        const ush_pipeline_stage *stage = &list->stages[i].place;
        if (!stage_flags[stage->stage])
            return UNSUPPORTED(work, USH_NO_OFFSET,
                               "the stage of %.64s is %s, which Vulkan has no layouts for",
                               stage->name ? stage->name : "an entry point", ush_stage_name(stage->stage));
    }
    return true;
}

/* In rising order. A tensor can be here only unused, and no list may hold one. */
static void list_mutable_types(arena *memory, const merged_binding *merged, ush_layout_binding *binding) {
    enum { IMAGE_PROCESSING_TYPE_COUNT = 2 };
    uint32_t *types = ARENA_ARRAY(memory, uint32_t, COUNT_OF(descriptor_types) + IMAGE_PROCESSING_TYPE_COUNT);
    uint32_t count = 0;
    for (uint32_t i = 0; types && i < merged->declaration_count; i++) {
        const ush_resource *resource = merged->first[i].resource;
        uint32_t type = descriptor_type_of(resource->kind, resource->flags), at = 0;
        while (at < count && types[at] < type)
            at++;
        if (resource->kind == USH_RESOURCE_TENSOR || (at < count && types[at] == type))
            continue;
        memmove(types + at + 1, types + at, (count++ - at) * sizeof *types);
        types[at] = type;
    }
    binding->mutable_types = types;
    binding->mutable_type_count = count;
}

void ushi_describe_for_vulkan(arena *memory, const merged_binding *merged, ush_layout_binding *binding) {
    if (binding->kind == USH_RESOURCE_UNKNOWN)
        list_mutable_types(memory, merged, binding);
    /* Vulkan refuses any other stage here, though a module may declare one for all its entry points. */
    if (binding->kind == USH_RESOURCE_INPUT_ATTACHMENT)
        binding->stages &= USH_STAGE_BIT(USH_STAGE_FRAGMENT);
    binding->descriptor_type = descriptor_type_of(binding->kind, merged->first->resource->flags);
    binding->stage_flags = flags_of(binding->stages);
}

typedef struct pushed_bytes {
    uint32_t start, end, stages;
} pushed_bytes;

/* A stage may be in one range only, so its range spans the blocks of all its entry points. */
static bool span_block(job *work, const declaration *declared, pushed_bytes *by_flag) {
    uint64_t size = declared->block ? declared->block->size : 0;
    if (size <= declared->push_constants->offset)
        return true;
    if (size > UINT32_MAX - 3)
        return UNSUPPORTED(work, USH_NO_OFFSET, "push constants of %llu bytes fit in no range",
                           (unsigned long long)size);
    uint32_t start = declared->push_constants->offset & ~3u, end = (uint32_t)round_up(size, 4);
    for (uint32_t stage = 0; stage < COUNT_OF(stage_flags); stage++) {
        if (declared->stages & USH_STAGE_BIT(stage)) {
            pushed_bytes *bytes = &by_flag[lowest_bit(stage_flags[stage])];
            *bytes = (pushed_bytes){bytes->stages ? MIN(bytes->start, start) : start, MAX(bytes->end, end),
                                    bytes->stages | USH_STAGE_BIT(stage)};
        }
    }
    return true;
}

/* Stages that take the same bytes share a range. */
static uint32_t add_range(ush_push_range *ranges, uint32_t count, pushed_bytes bytes) {
    uint32_t at = 0, size = bytes.end - bytes.start;
    while (at < count && (ranges[at].offset != bytes.start || ranges[at].size != size))
        at++;
    ranges[at] = (ush_push_range){bytes.start, size, ranges[at].stages | bytes.stages,
                                  ranges[at].stage_flags | flags_of(bytes.stages)};
    return MAX(count, at + 1);
}

bool ushi_lay_out_push_constants(arena *memory, const declarations *blocks, ush_layout *layout) {
    pushed_bytes by_flag[STAGE_FLAG_COUNT] = {{0}};
    for (uint32_t i = 0; i < blocks->count; i++)
        if (!span_block(memory->job, &blocks->items[i], by_flag))
            return false;
    ush_push_range *ranges = ARENA_ZEROED(memory, ush_push_range, STAGE_FLAG_COUNT);
    const ush_push_range **list = ARENA_ARRAY(memory, const ush_push_range *, STAGE_FLAG_COUNT);
    if (!ranges || !list)
        return false;
    for (uint32_t i = 0; i < STAGE_FLAG_COUNT; i++) {
        list[i] = &ranges[i];
        if (by_flag[i].stages)
            layout->push_range_count = add_range(ranges, layout->push_range_count, by_flag[i]);
    }
    layout->push_ranges = list;
    return true;
}
