/* Compares the SPIR-V fast paths with the general ones, for the unit tests and the fuzz targets. */
#ifndef TESTS_SUPPORT_SPIRV_FAST_PATHS_H
#define TESTS_SUPPORT_SPIRV_FAST_PATHS_H

#include <string.h>
#include <unshade/unshade.h>

static void record_text(ush_buffer *record, const char *text) {
    ush_buffer_writer(record).write(record, text ? text : "", text ? strlen(text) + 1 : 1);
}

static void record_numbers(ush_buffer *record, uint64_t first, uint64_t second) {
    const uint64_t numbers[] = {first, second};
    ush_buffer_writer(record).write(record, numbers, sizeof numbers);
}

static void record_message(void *record, const ush_error *message) {
    record_numbers(record, message->status, message->offset);
    record_text(record, message->message);
}

static void record_uses(ush_buffer *record, const ush_use *const *uses, uint32_t count,
                        const ush_block *block) {
    for (uint32_t i = 0; i < count; i++) {
        record_numbers(record, uses[i]->entry_point, uses[i]->access);
        for (uint32_t member = 0; uses[i]->members_used && member < block->type->member_count; member++)
            record_numbers(record, member, uses[i]->members_used[member]);
    }
}

static void record_interface(ush_buffer *record, ush_interface side) {
    for (uint32_t i = 0; i < side.count; i++) {
        record_numbers(record, side.variables[i]->location, side.variables[i]->flags);
        record_interface(record, side.variables[i]->members);
    }
}

/* The fast path reads only the code, so this records all that the code can affect. */
static void record_reflection(ush_buffer *record, const ush_reflection *reflection) {
    for (uint32_t i = 0; i < reflection->resource_count; i++) {
        const ush_resource *resource = reflection->resources[i];
        record_text(record, resource->name);
        record_numbers(record, resource->flags, resource->count);
        record_uses(record, resource->uses, resource->use_count, resource->block);
    }
    for (uint32_t i = 0; i < reflection->push_constants_count; i++) {
        const ush_push_constants *constants = reflection->push_constants[i];
        record_uses(record, constants->uses, constants->use_count, constants->block);
    }
    for (uint32_t i = 0; i < reflection->entry_point_count; i++) {
        const ush_entry_point *entry = reflection->entry_points[i];
        record_numbers(record, entry->flags, entry->shared_memory_size);
        record_numbers(record, entry->payload_size, entry->attribute_size);
        record_interface(record, entry->inputs);
        record_interface(record, entry->outputs);
        for (uint32_t j = 0; j < entry->sampling_count; j++)
            record_numbers(record, entry->samplings[j]->image, entry->samplings[j]->sampler);
    }
}

/* Records the listing, the reflection, and every warning and error. False if a limit cut that short. */
static bool record_results(const void *data, size_t size, uint32_t list_flags, bool portable_only,
                           ush_buffer *record) {
    ush_context_options options = {.size = sizeof options,
                                   .warn = record_message,
                                   .warn_user = record,
                                   .max_memory = 32 << 20,
                                   .max_output = 8 << 20,
                                   .portable_only = portable_only};
    ush_list_options list_options = {sizeof list_options, list_flags};
    ush_context *context;
    ush_shader *shader;
    ush_error listed = {0}, reflected = {0};
    if (ush_context_create(&options, &context))
        return false;
    if (!ush_open(context, data, size, &shader, NULL)) {
        ush_buffer listing = {0};
        const ush_reflection *reflection;
        if (ush_list(context, shader, &list_options, ush_buffer_writer(&listing), &listed))
            record_message(record, &listed);
        else if (listing.size)
            ush_buffer_writer(record).write(record, listing.data, listing.size);
        if (ush_reflect(context, shader, NULL, &reflection, &reflected))
            record_message(record, &reflected);
        else
            record_reflection(record, reflection);
        ush_reflection_free(reflection);
        ush_buffer_free(&listing);
    }
    ush_close(shader);
    ush_context_free(context);
    return listed.status != USH_ERROR_LIMIT && reflected.status != USH_ERROR_LIMIT;
}

static bool fast_paths_agree(const void *data, size_t size, uint32_t list_flags) {
    ush_buffer fast = {0}, general = {0};
    bool is_complete = record_results(data, size, list_flags, false, &fast) &&
                       record_results(data, size, list_flags, true, &general);
    bool agree = !is_complete || (fast.size == general.size &&
                                  (!fast.size || memcmp(fast.data, general.data, fast.size) == 0));
    ush_buffer_free(&fast);
    ush_buffer_free(&general);
    return agree;
}

#endif
