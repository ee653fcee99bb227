/* Reads an entry point's stage state from its properties and signatures, in the form that PSV0 and RDAT
 * share. */
#include "dxil/assemble/deriver.h"

enum { LINEAR_SAMPLE = 6, NO_PERSPECTIVE_SAMPLE = 7 };

#define PROPERTY(stage, position, member) \
    { SHADER_##stage, position, offsetof(ush_stage_state, member) }
static const struct {
    uint8_t kind, position;
    uint16_t member;
} properties[] = {
    PROPERTY(GEOMETRY, 0, input_primitive),
    PROPERTY(GEOMETRY, 1, max_vertices),
    PROPERTY(GEOMETRY, 2, stream_mask),
    PROPERTY(GEOMETRY, 3, output_topology),
    PROPERTY(DOMAIN, 0, domain),
    PROPERTY(DOMAIN, 1, input_control_points),
    PROPERTY(HULL, 1, input_control_points),
    PROPERTY(HULL, 2, output_control_points),
    PROPERTY(HULL, 3, domain),
    PROPERTY(HULL, 5, tessellator_output),
    PROPERTY(MESH, 1, max_vertices),
    PROPERTY(MESH, 2, max_primitives),
    PROPERTY(MESH, 3, mesh_topology),
    PROPERTY(MESH, 4, payload_size),
    PROPERTY(AMPLIFICATION, 1, payload_size),
};

void ushi_dxil_read_stage_properties(const dxil_entry *entry, ush_stage_state *state) {
    tuple list = stage_tuple(entry);
    for (size_t i = 0; list.count && i < COUNT_OF(properties); i++)
        if (properties[i].kind == entry->kind)
            *(uint32_t *)((char *)state + properties[i].member) = tuple_u32(list, properties[i].position);
    if (entry->kind != SHADER_MESH && entry->kind != SHADER_AMPLIFICATION)
        read_triple(tagged_child(entry->properties, ENTRY_THREADS_TAG), state->workgroup_size);
    else if (list.count)
        read_triple(tuple_child(list, 0), state->workgroup_size);
}

static uint32_t vectors_in(ush_elements list, uint32_t stream) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < list.count; i++)
        if (list.items[i]->start_row != USH_NONE && list.items[i]->stream == stream)
            count = MAX(count, list.items[i]->start_row + list.items[i]->semantic_indexes.count);
    return count;
}

static void analyze_elements(ush_stage_state *state) {
    for (uint32_t i = 0; i < state->inputs.count; i++) {
        const ush_element *input = state->inputs.items[i];
        state->runs_per_sample |= input->kind == SEMANTIC_KIND_SAMPLE_INDEX ||
                                  input->interpolation == LINEAR_SAMPLE ||
                                  input->interpolation == NO_PERSPECTIVE_SAMPLE;
    }
    for (uint32_t i = 0; i < state->outputs.count; i++) {
        uint32_t kind = state->outputs.items[i]->kind;
        state->writes_position |= kind == SEMANTIC_KIND_POSITION;
        state->writes_depth |= kind >= SEMANTIC_KIND_DEPTH && kind <= SEMANTIC_KIND_DEPTH_GREATER_EQUAL;
    }
    state->input_vectors = vectors_in(state->inputs, 0);
    state->extra_vectors = vectors_in(state->extras, 0);
    for (uint32_t i = 0; i < COUNT_OF(state->output_vectors); i++)
        state->output_vectors[i] = vectors_in(state->outputs, i);
}

ush_stage_state *ushi_dxil_derive_stage(deriver *self, const dxil_entry *entry) {
    ush_stage_state *state = ARENA_ZEROED(self->memory, ush_stage_state, 1);
    if (!state || !ushi_dxil_derive_elements(self, entry, SIGNATURE_INPUT, &state->inputs) ||
        !ushi_dxil_derive_elements(self, entry, SIGNATURE_OUTPUT, &state->outputs) ||
        !ushi_dxil_derive_elements(self, entry, SIGNATURE_PATCH_OR_PRIMITIVE, &state->extras))
        return NULL;
    ushi_dxil_read_stage_properties(entry, state);
    analyze_elements(state);
    return self->job->status ? NULL : state;
}

wave_sizes ushi_dxil_wave_sizes(const dxil_entry *entry) {
    tuple range = tagged_child(entry->properties, ENTRY_WAVE_RANGE_TAG);
    tuple single = tagged_child(entry->properties, ENTRY_WAVE_SIZE_TAG);
    if (range.count)
        return (wave_sizes){tuple_u32(range, 0), tuple_u32(range, 1)};
    return (wave_sizes){single.count ? tuple_u32(single, 0) : 0, 0};
}

uint32_t ushi_dxil_shared_size(deriver *self, const ush_llvm_global *global) {
    const llvm_module *module = self->module;
    if (module->values.items[global->value].kind != USH_LLVM_VALUE_VARIABLE ||
        type_of(module, global->value)->count != SHARED_ADDRESS_SPACE)
        return 0;
    const type_layout *layout = ushi_llvm_layout_of(&self->layout, module, global->type);
    return layout ? (uint32_t)layout->size : 0;
}
