#include "model/builder.h"

#include <stdarg.h>
#include <stdio.h>

bool ushi_reflection_begin(reflection_builder *builder, job *work, ush_format format,
                           const ush_reflect_options *options) {
    *builder = (reflection_builder){.job = work};
    COPY_OPTIONS(ush_reflect_options, &builder->options, options, specialization_count);
    builder->result = ushi_result_create(work, sizeof(ush_reflection), &builder->memory);
    if (builder->result)
        *builder->result = (ush_reflection){.format = format,
                                            .version_major = USH_NONE,
                                            .version_minor = USH_NONE,
                                            .shader_size = (size_t)work->input_size};
    return builder->result != NULL;
}

const ush_reflection *ushi_reflection_finish(reflection_builder *builder) {
    ush_reflection *result = builder->result;
    if (result) {
        result->entry_point_count = builder->entry_points.count;
        result->entry_points = builder->entry_points.items;
        result->resource_count = builder->resources.count;
        result->resources = builder->resources.items;
        result->push_constants_count = builder->push_constants.count;
        result->push_constants = builder->push_constants.items;
        result->specialization_constant_count = builder->specialization_constants.count;
        result->specialization_constants = builder->specialization_constants.items;
        result->type_count = builder->types.count;
        result->types = builder->types.items;
    }
    return ushi_result_finish(builder->job, result);
}

void ush_reflection_free(const ush_reflection *reflection) {
    ushi_result_free(reflection);
}

const char *ushi_keep_name(arena *memory, const char *name) {
    return name && *name ? ushi_arena_string(memory, name, strlen(name)) : NULL;
}

const char *ushi_keep_format(arena *memory, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *kept = arena_alloc(memory, size);
    if (!kept)
        return "";
    va_start(arguments, format);
    (void)vsnprintf(kept, size, format, arguments);
    va_end(arguments);
    return kept;
}

const char *ushi_minor_version(arena *memory, const ush_reflection *reflection) {
    uint32_t minor = reflection->version_minor;
    if (ush_format_traits_of(reflection->format)->family == USH_FAMILY_DIRECT3D_9 &&
        reflection->version_major > 1 && minor)
        return minor == 1 ? "x" : "sw";
    return ushi_keep_format(memory, "%u", minor);
}

ush_entry_point *ushi_add_entry_point(reflection_builder *builder, const char *name, ush_stage stage) {
    ush_entry_point *entry = ARENA_ARRAY(builder->memory, ush_entry_point, 1);
    if (!entry || !VECTOR_PUSH(builder->memory, &builder->entry_points, entry))
        return NULL;
    *entry = (ush_entry_point){.name = ushi_keep_name(builder->memory, name),
                               .stage = stage,
                               .min_wave_size = USH_NONE,
                               .max_wave_size = USH_NONE,
                               .preferred_wave_size = USH_NONE,
                               .shared_memory_size = USH_NONE,
                               .payload_size = USH_NONE,
                               .attribute_size = USH_NONE,
                               .workgroup_constants = {USH_NONE, USH_NONE, USH_NONE}};
    return entry;
}

ush_resource *ushi_new_resource(reflection_builder *builder, const char *name, ush_resource_kind kind) {
    ush_resource *resource = ARENA_ARRAY(builder->memory, ush_resource, 1);
    if (!resource)
        return NULL;
    *resource = (ush_resource){.name = ushi_keep_name(builder->memory, name),
                               .kind = kind,
                               .set = USH_NONE,
                               .binding = USH_NONE,
                               .count = USH_NONE,
                               .counter = USH_NONE,
                               .sample_count = USH_NONE,
                               .input_attachment_index = USH_NONE,
                               .count_constant = USH_NONE,
                               .image_format_value = USH_NONE,
                               .tensor_rank = USH_NONE,
                               .id = USH_NONE,
                               .set_word = USH_NONE,
                               .binding_word = USH_NONE};
    return resource;
}

ush_resource *ushi_add_resource(reflection_builder *builder, const char *name, ush_resource_kind kind) {
    ush_resource *resource = ushi_new_resource(builder, name, kind);
    return resource && VECTOR_PUSH(builder->memory, &builder->resources, resource) ? resource : NULL;
}

ush_heap_access *ushi_add_heap_access(reflection_builder *builder, ush_heap heap,
                                      const ush_resource *resource) {
    ush_reflection *result = builder->result;
    ush_heap_access *access = ARENA_ARRAY(builder->memory, ush_heap_access, 1);
    if (!access || !LIST_APPEND(builder->memory, result->heap_accesses, result->heap_access_count, access))
        return NULL;
    *access = (ush_heap_access){.heap = heap,
                                .resource = resource,
                                .descriptor_stride = USH_NONE,
                                .index_constant = USH_NONE,
                                .index_resource = USH_NONE,
                                .index_push_constants = USH_NONE,
                                .index_heap_access = USH_NONE,
                                .index_offset = USH_NONE};
    return access;
}

ush_payload *ushi_add_payload(reflection_builder *builder, ush_entry_point *entry, ush_payload_kind kind,
                              bool is_outgoing, const ush_type *type) {
    ush_payload *payload = ARENA_ARRAY(builder->memory, ush_payload, 1);
    if (!payload || !LIST_APPEND(builder->memory, entry->payloads, entry->payload_count, payload))
        return NULL;
    *payload = (ush_payload){.kind = kind, .is_outgoing = is_outgoing, .location = USH_NONE, .type = type};
    return payload;
}

void *ushi_list_append(arena *memory, const void *list, uint32_t count, const void *item) {
    /* The list doubles whenever its count is a power of two. */
    char *items = (char *)list;
    if (!count || (count >= 4 && !(count & (count - 1)))) {
        items = arena_alloc(memory, MAX((uint64_t)count * 2, 4) * sizeof item);
        if (!items)
            return NULL;
        if (count)
            memcpy(items, list, count * sizeof item);
    }
    memcpy(items + count * sizeof item, (const void *)&item, sizeof item);
    return items;
}

ush_variable *ushi_add_variable(reflection_builder *builder, ush_interface *interface) {
    ush_variable *variable = ARENA_ARRAY(builder->memory, ush_variable, 1);
    if (!variable || !LIST_APPEND(builder->memory, interface->variables, interface->count, variable))
        return NULL;
    *variable = (ush_variable){.stream = USH_NONE,
                               .semantic_index = USH_NONE,
                               .vertex_format = USH_NONE,
                               .location = USH_NONE,
                               .location_count = USH_NONE,
                               .component = USH_NONE,
                               .blend_index = USH_NONE,
                               .register_index = USH_NONE,
                               .mask = USH_NONE,
                               .used_mask = USH_NONE,
                               .id = USH_NONE,
                               .location_word = USH_NONE,
                               .builtin_value = USH_NONE};
    return variable;
}
