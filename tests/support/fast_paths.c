#include "support/fast_paths.h"

#include "support/verbs.h"

#include <stdlib.h>
#include <string.h>

typedef struct side {
    trial run;
    ush_buffer output;
} side;

static void begin_side(side *self, bool portable_only, const void *data, size_t size) {
    ush_context_options options = {.size = sizeof options,
                                   .max_memory = 128 << 20,
                                   .max_output = 64 << 20,
                                   .portable_only = portable_only};
    *self = (side){.run = {.data = data, .size = size}};
    self->run.writer = ush_buffer_writer(&self->output);
    if (ush_context_create(&options, &self->run.context))
        abort();
}

static void end_side(side *self) {
    end_trial(&self->run);
    ush_buffer_free(&self->output);
    ush_context_free(self->run.context);
}

static void fold(uint64_t *sum, uint64_t value) {
    *sum = *sum * 31 + value;
}

/* This is the part of a reflection that comes from the code, most of which the fast path skips. */
static void fold_uses(uint64_t *sum, const ush_reflection *reflection) {
    for (uint32_t i = 0; i < reflection->resource_count; i++) {
        const ush_resource *resource = reflection->resources[i];
        uint32_t members = resource->block && resource->block->type ? resource->block->type->member_count : 0;
        fold(sum, resource->binding);
        fold(sum, resource->flags);
        for (uint32_t k = 0; k < resource->use_count; k++) {
            const ush_use *use = resource->uses[k];
            fold(sum, use->entry_point);
            fold(sum, use->access);
            for (uint32_t member = 0; use->members_used && member < members; member++)
                fold(sum, use->members_used[member]);
        }
    }
}

static ush_error run_side(side *self, const verb *chosen) {
    self->output.size = 0;
    self->run.checksum = 0;
    if (run_verb(&self->run, chosen))
        return self->run.error;
    if (chosen->input == TAKES_REFLECTION)
        fold_uses(&self->run.checksum, self->run.reflection);
    return (ush_error){0};
}

static path_comparison compare_verb(side *fast, side *general, const verb *chosen) {
    path_comparison result = {.fast = run_side(fast, chosen), .general = run_side(general, chosen)};
    const ush_buffer *a = &fast->output, *b = &general->output;
    bool agrees = result.fast.status == result.general.status &&
                  result.fast.offset == result.general.offset &&
                  strcmp(result.fast.message, result.general.message) == 0 &&
                  fast->run.checksum == general->run.checksum && a->size == b->size &&
                  (!a->size || memcmp(a->data, b->data, a->size) == 0);
    /* The two allocate differently, so they need not meet a limit at the same place. */
    if (!agrees && result.fast.status != USH_ERROR_LIMIT && result.general.status != USH_ERROR_LIMIT)
        result.differing_verb = chosen->name;
    return result;
}

path_comparison compare_fast_paths(const void *data, size_t size) {
    side fast, general;
    begin_side(&fast, false, data, size);
    begin_side(&general, true, data, size);
    bool is_binary = size >= 4 && memcmp(data, "DXBC", 4) == 0;
    path_comparison result = compare_verb(&fast, &general, find_verb(is_binary ? "list" : "assemble"));
    if (is_binary && !result.differing_verb && !result.general.status)
        result =
            compare_verb(&fast, &general, find_verb("llvm-module")); /* A listing may show another part. */
    /* Reflection does not check the code that it skips, so it is compared only where all the code is valid.
     */
    bool is_valid = is_binary && !result.general.status;
    for (const verb *each = all_verbs; is_valid && each->name && !result.differing_verb; each++) {
        path_comparison next = each->input == TAKES_TEXT ? result : compare_verb(&fast, &general, each);
        if (next.differing_verb)
            result = next;
    }
    end_side(&fast);
    end_side(&general);
    return result;
}
