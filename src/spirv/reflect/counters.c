/* Pairs each HLSL buffer with its counter, which in SPIR-V is a buffer of its own. */
#include "spirv/reflect/reflector.h"

/* Without the CounterBuffer decoration, only a counter's name tells which buffer it belongs to. */
#define DXC_PREFIX "counter.var."
#define GLSLANG_SUFFIX "@count"

static void link_counter(global *buffer, global *counter) {
    buffer->resource->counter = counter->resource_index;
    buffer->resource->flags |= USH_RESOURCE_HAS_COUNTER;
    counter->resource->flags |= USH_RESOURCE_IS_COUNTER;
}

static bool is_named_as_counter(const ush_resource *resource) {
    if (!resource->name)
        return false;
    const char *suffix = strrchr(resource->name, '@');
    return starts_with(resource->name, DXC_PREFIX) || (suffix && !strcmp(suffix, GLSLANG_SUFFIX));
}

/* A heap's buffers all have one name, so each is paired with the nearest counter that is free. */
static COLD NO_INLINE bool link_by_name(reflector *state, string_set *waiting, uint32_t number) {
    global *variable = &state->globals[number];
    ush_resource *resource = variable->resource;
    bool is_counter = is_named_as_counter(resource);
    if (resource->kind != USH_RESOURCE_STORAGE_BUFFER || !resource->name ||
        resource->flags & (USH_RESOURCE_HAS_COUNTER | USH_RESOURCE_IS_COUNTER | USH_RESOURCE_READ_ONLY |
                           USH_RESOURCE_BYTE_ADDRESS))
        return true;
    resource->flags |= is_counter ? USH_RESOURCE_IS_COUNTER : 0U;
    bool has_prefix = starts_with(resource->name, DXC_PREFIX);
    const char *name = resource->name + (has_prefix ? strlen(DXC_PREFIX) : 0);
    size_t length = strlen(name) - (is_counter && !has_prefix ? strlen(GLSLANG_SUFFIX) : 0);
    uint32_t slot = ushi_string_set_add(waiting, &state->job->scratch, name, length);
    if (slot == USH_NONE)
        return false;
    uint32_t *last = &waiting->entries.items[slot].value;
    global *other = *last ? &state->globals[*last - 1] : NULL;
    bool is_pair = other && is_named_as_counter(other->resource) != is_counter;
    if (is_pair)
        link_counter(is_counter ? other : variable, is_counter ? variable : other);
    *last = is_pair ? 0 : number + 1;
    return true;
}

bool ushi_spirv_link_counters(reflector *state) {
    bool has_named_counter = false;
    for (uint32_t i = 0; i < state->global_count; i++) {
        global *buffer = &state->globals[i];
        if (!buffer->resource || buffer->resource->kind != USH_RESOURCE_STORAGE_BUFFER)
            continue;
        has_named_counter |= is_named_as_counter(buffer->resource);
        uint32_t id = decoration_value(&state->index, buffer->id, DECO_COUNTER);
        global *counter = id == USH_NONE ? NULL : ushi_spirv_find_global(state, id);
        if (counter && counter->resource)
            link_counter(buffer, counter);
    }
    string_set waiting = {0};
    for (uint32_t i = 0; has_named_counter && i < state->global_count; i++)
        if (state->globals[i].resource && !link_by_name(state, &waiting, i))
            return false;
    return true;
}
