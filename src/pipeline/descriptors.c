#include "pipeline/descriptors.h"

enum { IMAGE_PROCESSING_FLAGS = USH_RESOURCE_WEIGHT_IMAGE | USH_RESOURCE_BLOCK_MATCH_IMAGE };

static uint32_t reason_if(bool holds, descriptor_difference reason) {
    return holds ? (uint32_t)reason : 0;
}

static bool flags_differ(const ush_resource *a, const ush_resource *b, uint32_t flags) {
    return (a->flags ^ b->flags) & flags;
}

static bool is_part_of_combined(const ush_resource *resource) {
    return resource->kind == USH_RESOURCE_SAMPLER || resource->kind == USH_RESOURCE_COMBINED_IMAGE_SAMPLER ||
           (resource->kind == USH_RESOURCE_SAMPLED_IMAGE && !(resource->flags & IMAGE_PROCESSING_FLAGS));
}

/* DXBC's code declares a tbuffer as it does a Buffer, and only RDEF tells them apart. */
static bool may_be_one_tbuffer(const ush_resource *named, const ush_resource *bare) {
    return named->kind == USH_RESOURCE_TEXTURE_BUFFER && bare->kind == USH_RESOURCE_UNIFORM_TEXEL_BUFFER &&
           !bare->name;
}

bool ushi_kinds_differ(const ush_resource *a, const ush_resource *b) {
    if (!a->register_class)
        return a->kind == b->kind
                   ? a->kind == USH_RESOURCE_SAMPLED_IMAGE && flags_differ(a, b, IMAGE_PROCESSING_FLAGS)
                   : !is_part_of_combined(a) || !is_part_of_combined(b);
    if (a->kind != b->kind)
        return !may_be_one_tbuffer(a, b) && !may_be_one_tbuffer(b, a);
    return a->register_class != b->register_class || flags_differ(a, b, USH_RESOURCE_BYTE_ADDRESS) ||
           (a->feedback && b->feedback && strcmp(a->feedback, b->feedback) != 0);
}

/* ---- Images and tensors ---- */

/* What a view's format must be, as a number that only serves to compare. 0 if it is not known. */
static uint32_t numeric_type_of(const ush_resource *resource) {
    const ush_type *type = resource->sampled_type;
    if (!type || !type->scalar)
        return 0;
    if (resource->kind == USH_RESOURCE_TENSOR)
        return type->width << 8 | type->scalar;
    /* Direct3D has no 64-bit formats, and keeps such a texel in two unsigned words. */
    if (type->scalar == USH_SCALAR_BOOL || (resource->register_class && type->width == 64))
        return USH_SCALAR_UINT;
    bool is_integer = type->scalar == USH_SCALAR_INT || type->scalar == USH_SCALAR_UINT;
    return (type->width == 64 ? 64U << 8 : 0) | (is_integer ? type->scalar : USH_SCALAR_FLOAT);
}

/* For a fact that a declaration may leave open, with 0 or USH_NONE. */
static bool is_stated(uint32_t value) {
    return value && value != USH_NONE;
}

static bool stated_values_differ(uint32_t a, uint32_t b) {
    return is_stated(a) && is_stated(b) && a != b;
}

static uint32_t compare_images(const ush_resource *a, const ush_resource *b) {
    bool have_shapes = a->dimension && b->dimension;
    return reason_if(have_shapes && a->dimension != b->dimension, DIFFERS_IN_DIMENSION) |
           reason_if(have_shapes && flags_differ(a, b, USH_RESOURCE_ARRAYED), DIFFERS_IN_ARRAYED) |
           reason_if(have_shapes && (flags_differ(a, b, USH_RESOURCE_MULTISAMPLED) ||
                                     stated_values_differ(a->sample_count, b->sample_count)),
                     DIFFERS_IN_SAMPLES) |
           reason_if(stated_values_differ(numeric_type_of(a), numeric_type_of(b)), DIFFERS_IN_TEXEL_TYPE) |
           reason_if(stated_values_differ(a->image_format_value, b->image_format_value),
                     DIFFERS_IN_IMAGE_FORMAT);
}

/* A tensor of signless integers, which reflect as unsigned, takes a signed format too. */
static bool takes_signed_too(const ush_type *signless, const ush_type *other) {
    return signless->scalar == USH_SCALAR_UINT && other->scalar == USH_SCALAR_INT &&
           signless->width == other->width;
}

static uint32_t compare_tensors(const ush_resource *a, const ush_resource *b) {
    const ush_type *first = a->sampled_type, *second = b->sampled_type;
    return reason_if(stated_values_differ(a->tensor_rank, b->tensor_rank) ||
                         (stated_values_differ(numeric_type_of(a), numeric_type_of(b)) &&
                          !takes_signed_too(first, second) && !takes_signed_too(second, first)),
                     DIFFERS_IN_TENSOR);
}

/* ---- Samplers ---- */

typedef enum sampler_need { ANY_SAMPLER, PLAIN_SAMPLER, COMPARISON_SAMPLER } sampler_need;

/* Direct3D declares it. In SPIR-V only the code tells, and a fetch or a query takes either. */
static sampler_need sampler_need_of(const ush_resource *resource) {
    if (resource->kind != USH_RESOURCE_SAMPLER && resource->kind != USH_RESOURCE_COMBINED_IMAGE_SAMPLER)
        return ANY_SAMPLER;
    if (resource->flags & USH_RESOURCE_COMPARISON)
        return COMPARISON_SAMPLER;
    if (resource->register_class || (resource->kind == USH_RESOURCE_SAMPLER && resource->use_count))
        return PLAIN_SAMPLER;
    /* This runs for each pair of declarations, so it takes a bounded number of uses. Past them it assumes
     * sampling. */
    enum { MAX_USES_READ = 64 };
    for (uint32_t i = 0; i < resource->use_count; i++)
        if (i == MAX_USES_READ || resource->uses[i]->image_access & USH_IMAGE_SAMPLED)
            return PLAIN_SAMPLER;
    return ANY_SAMPLER;
}

/* ---- Buffers ---- */

static bool has_members(const ush_resource *resource) {
    return resource->kind == USH_RESOURCE_UNIFORM_BUFFER || resource->kind == USH_RESOURCE_TEXTURE_BUFFER ||
           (resource->kind == USH_RESOURCE_STORAGE_BUFFER && !(resource->flags & USH_RESOURCE_BYTE_ADDRESS));
}

static uint32_t view_stride_of(const ush_resource *resource) {
    return resource->register_class && resource->block ? resource->block->stride : 0;
}

/* In SPIR-V a counter is a buffer of its own, and so it would count in the other's first element. */
static bool counts_over(const ush_resource *counter, const ush_resource *buffer) {
    return counter->flags & USH_RESOURCE_IS_COUNTER && buffer->flags & USH_RESOURCE_HAS_COUNTER;
}

uint32_t ushi_compare_layouts(block_comparer *comparer, const ush_block *a, const ush_block *b,
                              layout_mismatch *place) {
    if (!a || !b || !a->type || !b->type)
        return LAYOUT_NOT_RECORDED;
    layout_verdict verdict = comparer ? ushi_find_layout_mismatch(comparer, a, b, place) : LAYOUTS_AGREE;
    return reason_if(verdict == LAYOUTS_DIFFER, DIFFERS_IN_LAYOUT) |
           reason_if(verdict == LAYOUTS_UNDECIDED, LAYOUT_PAST_BUDGET);
}

static uint32_t compare_buffers(block_comparer *comparer, const ush_resource *a, const ush_resource *b,
                                layout_mismatch *place) {
    return reason_if(stated_values_differ(view_stride_of(a), view_stride_of(b)), DIFFERS_IN_STRIDE) |
           reason_if(counts_over(a, b) || counts_over(b, a), DIFFERS_IN_COUNTER) |
           ushi_compare_layouts(comparer, a->block, b->block, place);
}

/* ---- Whole declarations ---- */

uint32_t ushi_compare_descriptors(block_comparer *comparer, const ush_resource *a, const ush_resource *b,
                                  layout_mismatch *place) {
    uint32_t found = reason_if(a->count != b->count, DIFFERS_IN_COUNT);
    if (ushi_kinds_differ(a, b))
        return found | DIFFERS_IN_KIND;
    if (a->kind == USH_RESOURCE_TENSOR)
        return found | compare_tensors(a, b);
    if (has_members(a) && has_members(b))
        return found | compare_buffers(comparer, a, b, place);
    return found | compare_images(a, b) |
           reason_if(stated_values_differ(sampler_need_of(a), sampler_need_of(b)), DIFFERS_IN_COMPARISON);
}

static bool becomes_stated(uint32_t before, uint32_t after) {
    return !is_stated(before) && is_stated(after);
}

uint32_t ushi_find_new_needs(const ush_resource *before, const ush_resource *after) {
    uint32_t found = ushi_compare_descriptors(NULL, before, after, NULL) & ~(uint32_t)DIFFERS_IN_COUNT;
    /* Less one, an unbounded count is the greatest. */
    found |= reason_if(after->count - 1 > before->count - 1, DIFFERS_IN_COUNT);
    if (found & DIFFERS_IN_KIND)
        return found;
    if (!after->register_class && before->kind != after->kind &&
        before->kind != USH_RESOURCE_COMBINED_IMAGE_SAMPLER)
        return (found & DIFFERS_IN_COUNT) | DIFFERS_IN_KIND;
    uint32_t gained = after->flags & ~before->flags;
    bool needs_signed = after->kind == USH_RESOURCE_TENSOR && before->sampled_type && after->sampled_type &&
                        takes_signed_too(before->sampled_type, after->sampled_type);
    return found | reason_if(becomes_stated(before->sample_count, after->sample_count), DIFFERS_IN_SAMPLES) |
           reason_if(becomes_stated(before->image_format_value, after->image_format_value),
                     DIFFERS_IN_IMAGE_FORMAT) |
           reason_if(needs_signed || becomes_stated(before->tensor_rank, after->tensor_rank),
                     DIFFERS_IN_TENSOR) |
           reason_if(gained & (USH_RESOURCE_COMPARISON | USH_RESOURCE_DEPTH), DIFFERS_IN_COMPARISON) |
           reason_if(after->register_class && gained & USH_RESOURCE_HAS_COUNTER, DIFFERS_IN_COUNTER);
}

uint64_t ushi_hash_descriptor(uint64_t hash, const ush_resource *resource) {
    const uint32_t facts[] = {resource->kind,
                              resource->count,
                              resource->flags,
                              resource->dimension,
                              resource->sample_count,
                              resource->image_format_value,
                              resource->tensor_rank,
                              numeric_type_of(resource),
                              sampler_need_of(resource),
                              !resource->name,
                              resource->feedback ? (uint32_t)strlen(resource->feedback) : 0};
    return hash_bytes(hash, facts, sizeof facts);
}
