/* The one comparison of two declarations of a binding, which check, layout and diff share. */
#ifndef USH_PIPELINE_DESCRIPTORS_H
#define USH_PIPELINE_DESCRIPTORS_H

#include "pipeline/placement.h"

/* The ways in which two declarations can differ, from the gravest. A comparison gives a set of them. */
typedef enum descriptor_difference {
    DIFFERS_IN_KIND = 1 << 0, /* It comes alone, or with the count: nothing else can be compared. */
    DIFFERS_IN_DIMENSION = 1 << 1,
    DIFFERS_IN_ARRAYED = 1 << 2,
    DIFFERS_IN_SAMPLES = 1 << 3,    /* One is multisampled, or they state different sample counts. */
    DIFFERS_IN_TEXEL_TYPE = 1 << 4, /* Float, signed or unsigned; in Vulkan also 32 or 64 bits. */
    DIFFERS_IN_IMAGE_FORMAT = 1 << 5,
    DIFFERS_IN_TENSOR = 1 << 6, /* In element type or rank. A shader stage's tensors have no shape. */
    DIFFERS_IN_STRIDE = 1 << 7, /* Of a Direct3D structured buffer. */
    DIFFERS_IN_COMPARISON = 1 << 8,
    DIFFERS_IN_COUNTER = 1 << 9,
    DIFFERS_IN_LAYOUT = 1 << 10,
    DIFFERS_IN_COUNT = 1 << 11,
    /* These two say that the buffers' layouts may or may not agree. */
    LAYOUT_PAST_BUDGET = 1 << 12,
    LAYOUT_NOT_RECORDED = 1 << 13
} descriptor_difference;

enum { LAYOUT_NOT_COMPARED = LAYOUT_PAST_BUDGET | LAYOUT_NOT_RECORDED };

/* Can one descriptor serve both? Gives the reasons why not, or 0. The order of the two plays no part. They
 * must be of one API. So an image and a sampler agree in Vulkan, since a combined image sampler serves both.
 * `place` is set for DIFFERS_IN_LAYOUT. With a NULL `comparer` the members of buffers are left to the caller.
 */
uint32_t ushi_compare_descriptors(block_comparer *comparer, const ush_resource *a, const ush_resource *b,
                                  layout_mismatch *place);

/* Does every descriptor that serves `before` serve `after`? Gives the reasons why not, or 0. These are the
 * differences above but for members, and what `after` newly asks for: a sampler, a format, a depth image, a
 * rank, a counter or more descriptors. */
uint32_t ushi_find_new_needs(const ush_resource *before, const ush_resource *after);

/* The same as DIFFERS_IN_KIND. */
bool ushi_kinds_differ(const ush_resource *a, const ush_resource *b);

/* Compares two blocks that are no descriptors, such as push constants. Gives DIFFERS_IN_LAYOUT, one of
 * LAYOUT_NOT_COMPARED, or 0. */
uint32_t ushi_compare_layouts(block_comparer *comparer, const ush_block *a, const ush_block *b,
                              layout_mismatch *place);

/* Mixes in all that ushi_compare_descriptors reads, but for the members of a buffer. */
uint64_t ushi_hash_descriptor(uint64_t hash, const ush_resource *resource);

#endif
