/* Whatever a program binds for a shader: a resource, push constants, a shader record, or a heap's descriptor.
 */
#ifndef USH_PIPELINE_DIFF_BINDINGS_H
#define USH_PIPELINE_DIFF_BINDINGS_H

#include "pipeline/diff/diff.h"

typedef struct binding {
    ush_change_subject subject;
    const ush_resource *resource; /* NULL for push constants and shader records. */
    const ush_block *block;
    const ush_push_constants *constants; /* For those two. */
    const ush_heap_access *access;
    uint32_t use_count;
    const ush_use *const *uses;
    const char *descriptor; /* Describes all that the application's descriptor must agree with. */
    bool is_used;
    bool may_be_array_element; /* fxc lists each element of an array as a resource. */
    bool is_in_array;          /* The other shader has an array that covers it. */
} binding;

/* `item` is an old binding with a partner. Either may have no block. */
void ushi_diff_blocks(differ *self, topic about, const candidate *item);

#endif
