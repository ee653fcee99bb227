/* Derives PSV0 from a shader's metadata. */
#include "container/parts/pipeline_state.h"
#include "dxil/assemble/deriver.h"

/* D3D_BINDING_TYPE. A UAV's types follow an SRV's. */
enum { SAMPLER_BINDING = 1, CBV_BINDING, TYPED_SRV, RAW_SRV, STRUCTURED_SRV, TYPED_UAV, COUNTED_UAV = 9 };

static uint32_t binding_type(const dxil_resource *resource, uint32_t shape) {
    uint32_t to_uav = resource->register_class == CLASS_UAV ? TYPED_UAV - TYPED_SRV : 0;
    switch (shape) {
    case SHAPE_SAMPLER: return SAMPLER_BINDING;
    case SHAPE_CBUFFER: return CBV_BINDING;
    case SHAPE_ACCELERATION_STRUCTURE: return RAW_SRV;
    case SHAPE_RAW_BUFFER: return RAW_SRV + to_uav;
    case SHAPE_STRUCTURED_BUFFER: return resource->has_counter ? COUNTED_UAV : STRUCTURED_SRV + to_uav;
    default: return TYPED_SRV + to_uav;
    }
}

static void derive_bindings(deriver *self, ush_pipeline_state *pipeline) {
    uint32_t count = self->metadata->resources.count;
    void **bindings = ushi_new_records(self->memory, count, sizeof(ush_pipeline_binding));
    for (uint32_t i = 0; bindings && i < count; i++) {
        const dxil_resource *resource = &self->metadata->resources.items[i];
        uint32_t shape = stored_shape(resource);
        *(ush_pipeline_binding *)bindings[i] = (ush_pipeline_binding){
            .type = binding_type(resource, shape),
            .space = resource->space,
            .lower_bound = resource->first_register,
            .upper_bound = range_upper_bound(resource->first_register, resource->count),
            .kind = shape,
            .flags = resource->register_class == CLASS_UAV &&
                     tagged_u32(resource->properties, RESOURCE_ATOMIC64_TAG, 0)};
    }
    pipeline->binding_count = count;
    pipeline->bindings = (const ush_pipeline_binding *const *)bindings;
}

/* dx.viewIdState counts components, where PSV0 counts whole registers. Without that metadata, the dependency
 * tables are all zeros. */
typedef struct view_words {
    deriver *owner;
    const uint64_t *items;
    uint32_t left;
} view_words;

static view_words open_view_words(deriver *self) {
    tuple named = named_tuple(self->module, "dx.viewIdState");
    if (!named.count)
        return (view_words){self, NULL, 0};
    tuple node = tuple_child(named, 0);
    const ush_llvm_value *array = ush_llvm_value_at(self->module, tuple_value(node, 0));
    if (array && array->kind == USH_LLVM_VALUE_DATA)
        return (view_words){self, array->as.data, array->count};
    if (!array || array->kind != USH_LLVM_VALUE_NULL)
        ushi_dxil_bad_operand(node, 0, "an array of integers");
    return (view_words){self, NULL, 0};
}

/* NULL if the module has no such words, or too few. */
static const uint64_t *take_words(view_words *words, uint64_t count) {
    const uint64_t *taken = words->items;
    if (taken && count > words->left)
        (void)MALFORMED(words->owner->job, words->owner->module->origin,
                        "the metadata dx.viewIdState is shorter than its own counts call for");
    if (!taken || count > words->left)
        return NULL;
    words->items += count;
    words->left -= (uint32_t)count;
    return taken;
}

/* The rows or the columns of a dependency table. */
typedef struct table_axis {
    uint32_t listed, stored; /* The count of components in dx.viewIdState, and in PSV0. */
} table_axis;

static table_axis take_axis(view_words *words, uint32_t vectors) {
    const uint64_t *count = take_words(words, 1);
    return (table_axis){count ? (uint32_t)*count : 0, vectors * 4};
}

static ush_bit_rows take_table(view_words *words, table_axis rows, table_axis columns) {
    size_t listed = (size_t)(round_up(columns.listed, 32) / 32), stored = (columns.stored + 31) / 32;
    const uint64_t *source = take_words(words, (uint64_t)rows.listed * listed);
    uint32_t size = rows.stored * (uint32_t)stored * 4;
    uint8_t *bytes = arena_zeroed(words->owner->memory, size);
    for (size_t row = 0; source && bytes && row < MIN(rows.listed, rows.stored); row++)
        for (size_t i = 0; i < MIN(listed, stored); i++)
            store32(bytes + (row * stored + i) * 4, (uint32_t)source[row * listed + i]);
    return (ush_bit_rows){size, (uint32_t)stored * 4, bytes};
}

static void derive_dependencies(deriver *self, uint32_t kind, ush_stage_state *state) {
    view_words words = open_view_words(self);
    table_axis view_id = {state->uses_view_id, state->uses_view_id};
    table_axis inputs = take_axis(&words, state->input_vectors), outputs = {0};
    for (uint32_t i = 0; i < (kind == SHADER_GEOMETRY ? COUNT_OF(state->output_vectors) : 1); i++) {
        outputs = take_axis(&words, state->output_vectors[i]);
        state->view_outputs[i] = take_table(&words, view_id, outputs);
        state->input_to_output[i] = take_table(&words, inputs, outputs);
    }
    if (kind == SHADER_HULL || kind == SHADER_MESH) {
        table_axis extras = take_axis(&words, state->extra_vectors);
        state->view_extras = take_table(&words, view_id, extras);
        state->input_to_extra = take_table(&words, inputs, extras);
    } else if (kind == SHADER_DOMAIN) {
        state->extra_to_output = take_table(&words, take_axis(&words, state->extra_vectors), outputs);
    }
}

static uint32_t revision_for(const deriver *self) {
    static const uint8_t first_validators[] = {1, 6, 8, 10};
    uint32_t revision = 0;
    while (revision < COUNT_OF(first_validators) && !validator_before(self, first_validators[revision]))
        revision++;
    return revision;
}

static void finish_state(deriver *self, const ush_pipeline_state *pipeline, ush_stage_state *state) {
    /* PSV0 has a topology only if some stream uses it, and always names at min one stream. */
    uint32_t streams = state->output_topology ? state->stream_mask & 0xf : 0;
    state->output_topology = streams ? state->output_topology : 0;
    state->stream_mask = streams ? streams : 1;
    state->uses_view_id = (self->metadata->flags & SHADER_FLAG_VIEW_ID) != 0;
    if (pipeline->shader_kind == SHADER_MESH || pipeline->revision >= 4)
        for (uint32_t i = 0; i < self->module->globals.count && !self->job->status; i++)
            state->shared_memory_size += ushi_dxil_shared_size(self, &self->module->globals.items[i]);
    state->mesh_shared_memory_size = state->shared_memory_size;
    if (pipeline->revision)
        derive_dependencies(self, pipeline->shader_kind, state);
}

bool ushi_dxil_derive_pipeline(deriver *self) {
    const dxil_entry *entry = &self->metadata->entries.items[0];
    ush_stage_state *state = ushi_dxil_derive_stage(self, entry);
    if (!state || !ushi_dxil_derive_signatures(self, state))
        return false;
    wave_sizes waves = entry->kind == SHADER_COMPUTE ? ushi_dxil_wave_sizes(entry) : (wave_sizes){0};
    ush_pipeline_state pipeline = {.revision = revision_for(self),
                                   .shader_kind = entry->kind,
                                   .entry_name = entry->name,
                                   .min_wave_size = waves.min,
                                   .max_wave_size = waves.min ? max_wave_size_of(waves) : USH_NONE,
                                   .state = state};
    derive_bindings(self, &pipeline);
    finish_state(self, &pipeline, state);
    view part;
    return !self->job->status && ushi_pipeline_state_write(self->job, &pipeline, &part) &&
           add_part(self, "PSV0", part);
}
