/* Signatures, PSV0, root signatures and the small parts, as JSON. */
#include "present/part.h"

static void describe_signature(describer *self, json_t *object, const ush_signature *signature) {
    static const shown_field fields[] = {
        SHOWN(ush_signature_row, semantic, STRING),
        SHOWN(ush_signature_row, semantic_index, NUMBER),
        SHOWN(ush_signature_row, stream, NUMBER),
        SHOWN_AS(ush_signature_row, system_value, NAME, SYSTEM_VALUE),
        SHOWN_AS(ush_signature_row, component_type, NAME, COMPONENT_TYPE),
        SHOWN_AS(ush_signature_row, minimum_precision, NAME, PRECISION),
        SHOWN(ush_signature_row, register_index, NUMBER),
        SHOWN(ush_signature_row, mask, MASK),
        {0},
    };

    const shown_field access[] = {{signature->is_input ? "always_read" : "never_written",
                                   offsetof(ush_signature_row, access_mask), SHOWN_MASK, USH_D3D_NUMBER},
                                  {0}};
    json_t *rows = set_array(object, "rows");
    for (uint32_t i = 0; i < signature->row_count && !self->is_over_budget; i++)
        set_fields(self, append_fields(self, rows, signature->rows[i], fields), signature->rows[i], access);
}

static void set_elements(describer *self, json_t *object, const char *key, ush_elements elements) {
    static const shown_field fields[] = {
        SHOWN(ush_element, semantic, STRING),
        SHOWN(ush_element, semantic_indexes, WORDS),
        SHOWN_AS(ush_element, kind, NAME, SEMANTIC_KIND),
        SHOWN_AS(ush_element, component_type, NAME, COMPONENT_TYPE),
        SHOWN_AS(ush_element, dxil_type, NAME, DXIL_TYPE),
        SHOWN_AS(ush_element, interpolation, NAME, INTERPOLATION),
        SHOWN(ush_element, start_row, NUMBER),
        SHOWN(ush_element, start_column, NUMBER),
        SHOWN(ush_element, column_count, NUMBER),
        SHOWN(ush_element, stream, NUMBER),
        SHOWN(ush_element, used_mask, MASK),
        SHOWN(ush_element, dynamic_index_mask, MASK),
        {0},
    };
    json_t *array = set_array(object, key);
    for (uint32_t i = 0; i < elements.count && !self->is_over_budget; i++)
        append_fields(self, array, elements.items[i], fields);
}

/* Such as ["0.xy", "2.w"]. */
static json_t *new_registers(describer *self, const uint8_t *bits, size_t size) {
    json_t *array = json_array();
    ush_buffer text = {0};
    size = spend(self, size) ? size : 0;
    for (size_t i = 0; i < size * 2 && !self->is_over_budget; i++) {
        uint32_t mask = (uint32_t)bits[i / 2] >> i % 2 * 4 & 15;
        if (!mask)
            continue;
        text.size = 0;
        put_format(&text, "%zu.", i);
        put_components(&text, mask);
        json_array_append_new(array, new_text(self, text.data));
    }
    ush_buffer_free(&text);
    return array;
}

static json_t *append_dependence(json_t *array, const char *from, const char *to, uint32_t stream) {
    json_t *object = append_object(array);
    set_string(object, "from", from);
    set_string(object, "to", to);
    set_index(object, "stream", stream);
    return object;
}

static void add_view_mask(describer *self, json_t *array, const char *to, uint32_t stream,
                          ush_bit_rows mask) {
    if (mask.size)
        json_object_set_new(append_dependence(array, "view", to, stream), "reaches",
                            new_registers(self, mask.bytes, mask.size));
}

static void add_dependences(describer *self, json_t *array, const char *from, const char *to, uint32_t stream,
                            ush_bit_rows bits) {
    if (bits.size && !bits.row_size)
        set_hex(self, append_dependence(array, from, to, stream), "bytes", bits.bytes, bits.size);
    for (uint32_t row = 0; bits.row_size && row < bits.size / bits.row_size; row++) {
        json_t *reached = new_registers(self, bits.bytes + (size_t)row * bits.row_size, bits.row_size);
        if (json_array_size(reached)) {
            json_t *object = append_dependence(array, from, to, stream);
            json_object_set_new(object, "component", json_sprintf("%u.%c", row / 4, "xyzw"[row % 4]));
            json_object_set(object, "reaches", reached);
        }
        json_decref(reached);
    }
}

void describe_stage_state(describer *self, json_t *object, const ush_stage_state *state) {
    static const shown_field fields[] = {
        SHOWN(ush_stage_state, writes_position, BOOLEAN),
        SHOWN(ush_stage_state, writes_depth, BOOLEAN),
        SHOWN(ush_stage_state, runs_per_sample, BOOLEAN),
        SHOWN(ush_stage_state, uses_view_id, BOOLEAN),
        SHOWN(ush_stage_state, input_control_points, NUMBER),
        SHOWN(ush_stage_state, output_control_points, NUMBER),
        SHOWN_AS(ush_stage_state, domain, NAME, DOMAIN),
        SHOWN_AS(ush_stage_state, tessellator_output, NAME, TESSELLATOR_OUTPUT),
        SHOWN_AS(ush_stage_state, input_primitive, NAME, PRIMITIVE),
        SHOWN_AS(ush_stage_state, output_topology, NAME, TOPOLOGY),
        SHOWN_AS(ush_stage_state, mesh_topology, NAME, MESH_TOPOLOGY),
        SHOWN(ush_stage_state, stream_mask, NUMBER),
        SHOWN(ush_stage_state, max_vertices, NUMBER),
        SHOWN(ush_stage_state, max_primitives, NUMBER),
        SHOWN(ush_stage_state, payload_size, NUMBER),
        SHOWN(ush_stage_state, shared_memory_size, NUMBER),
        SHOWN(ush_stage_state, mesh_shared_memory_size, NUMBER),
        SHOWN(ush_stage_state, view_dependent_shared_memory_size, NUMBER),
        SHOWN(ush_stage_state, input_vectors, NUMBER),
        SHOWN(ush_stage_state, extra_vectors, NUMBER),
        {0},
    };
    static const shown_field workgroup[] = {{"workgroup_size", 0, SHOWN_WORDS, USH_D3D_NUMBER}, {0}};
    static const shown_field vectors[] = {{"output_vectors", 0, SHOWN_WORDS, USH_D3D_NUMBER}, {0}};
    if (state->workgroup_size[0] != USH_NONE)
        set_fields(self, object, &(ush_words){3, state->workgroup_size}, workgroup);
    set_fields(self, object, state, fields);
    if (state->output_vectors[0] != USH_NONE)
        set_fields(self, object, &(ush_words){4, state->output_vectors}, vectors);
    set_elements(self, object, "inputs", state->inputs);
    set_elements(self, object, "outputs", state->outputs);
    set_elements(self, object, "extras", state->extras);
    json_t *array = set_array(object, "dependences");
    for (uint32_t stream = 0; stream < 4; stream++)
        add_dependences(self, array, "input", "output", stream, state->input_to_output[stream]);
    add_dependences(self, array, "input", "extra", USH_NONE, state->input_to_extra);
    add_dependences(self, array, "extra", "output", 0, state->extra_to_output);
    for (uint32_t stream = 0; stream < 4; stream++)
        add_view_mask(self, array, "output", stream, state->view_outputs[stream]);
    add_view_mask(self, array, "extra", USH_NONE, state->view_extras);
}

static void describe_pipeline_state(describer *self, json_t *object, const ush_pipeline_state *pipeline) {
    static const shown_field fields[] = {
        SHOWN(ush_pipeline_state, revision, NUMBER),
        SHOWN_AS(ush_pipeline_state, shader_kind, NAME, SHADER_KIND),
        SHOWN(ush_pipeline_state, entry_name, STRING),
        SHOWN(ush_pipeline_state, min_wave_size, NUMBER),
        SHOWN(ush_pipeline_state, max_wave_size, NUMBER),
        {0},
    };
    static const shown_field binding_fields[] = {
        SHOWN_AS(ush_pipeline_binding, type, NAME, BINDING_TYPE),
        SHOWN_AS(ush_pipeline_binding, kind, NAME, RESOURCE_KIND),
        SHOWN(ush_pipeline_binding, space, NUMBER),
        SHOWN(ush_pipeline_binding, lower_bound, NUMBER),
        SHOWN(ush_pipeline_binding, upper_bound, NUMBER),
        SHOWN_AS(ush_pipeline_binding, flags, FLAGS, BINDING_FLAGS),
        {0},
    };
    set_fields(self, object, pipeline, fields);
    json_t *bindings = set_array(object, "bindings");
    for (uint32_t i = 0; i < pipeline->binding_count && !self->is_over_budget; i++)
        append_fields(self, bindings, pipeline->bindings[i], binding_fields);
    describe_stage_state(self, object, pipeline->state);
}

static void append_parameter(describer *self, json_t *array, const ush_root_parameter *parameter) {
    static const shown_field fields[] = {
        SHOWN_AS(ush_root_parameter, kind, NAME, ROOT_PARAMETER_KIND),
        SHOWN_AS(ush_root_parameter, visibility, NAME, VISIBILITY),
        SHOWN(ush_root_parameter, register_index, NUMBER),
        SHOWN(ush_root_parameter, space, NUMBER),
        SHOWN(ush_root_parameter, constant_count, NUMBER),
        SHOWN_AS(ush_root_parameter, flags, FLAGS, DESCRIPTOR_FLAGS),
        {0},
    };
    static const shown_field range_fields[] = {
        SHOWN_AS(ush_descriptor_range, kind, NAME, RANGE_KIND),
        SHOWN(ush_descriptor_range, count, NUMBER),
        SHOWN(ush_descriptor_range, register_index, NUMBER),
        SHOWN(ush_descriptor_range, space, NUMBER),
        SHOWN(ush_descriptor_range, offset, NUMBER),
        SHOWN_AS(ush_descriptor_range, flags, FLAGS, RANGE_FLAGS),
        {0},
    };
    json_t *object = append_fields(self, array, parameter, fields);
    if (parameter->kind != USH_ROOT_TABLE)
        return;
    json_t *ranges = set_array(object, "ranges");
    for (uint32_t i = 0; i < parameter->range_count && !self->is_over_budget; i++)
        append_fields(self, ranges, parameter->ranges[i], range_fields);
}

typedef struct budgeted_text {
    describer *owner;
    ush_buffer text;
} budgeted_text;

static bool write_within_budget(void *user, const void *bytes, size_t size) {
    budgeted_text *self = user;
    if (spend(self->owner, size))
        put_bytes(&self->text, bytes, size);
    return !self->owner->is_over_budget;
}

void describe_root_signature(describer *self, json_t *object, const ush_root_signature *signature) {
    static const shown_field fields[] = {
        SHOWN_AS(ush_root_signature, version, NAME, ROOT_VERSION),
        SHOWN_AS(ush_root_signature, flags, FLAGS, ROOT_FLAGS),
        {0},
    };
    static const shown_field sampler_fields[] = {
        SHOWN(ush_static_sampler, register_index, NUMBER),
        SHOWN(ush_static_sampler, space, NUMBER),
        SHOWN_AS(ush_static_sampler, visibility, NAME, VISIBILITY),
        SHOWN_AS(ush_static_sampler, filter, NAME, FILTER),
        SHOWN_AS(ush_static_sampler, address_u, NAME, ADDRESS_MODE),
        SHOWN_AS(ush_static_sampler, address_v, NAME, ADDRESS_MODE),
        SHOWN_AS(ush_static_sampler, address_w, NAME, ADDRESS_MODE),
        SHOWN(ush_static_sampler, mip_lod_bias, FLOAT),
        SHOWN(ush_static_sampler, max_anisotropy, NUMBER),
        SHOWN_AS(ush_static_sampler, comparison, NAME, COMPARISON),
        SHOWN_AS(ush_static_sampler, border_color, NAME, BORDER_COLOR),
        SHOWN(ush_static_sampler, min_lod, FLOAT),
        SHOWN(ush_static_sampler, max_lod, FLOAT),
        SHOWN_AS(ush_static_sampler, flags, FLAGS, SAMPLER_FLAGS),
        {0},
    };
    budgeted_text hlsl = {.owner = self};
    if (!self->error.status &&
        !ush_root_signature_print(self->context, signature, (ush_writer){write_within_budget, &hlsl},
                                  &self->error))
        set_string(object, "hlsl", hlsl.text.data);
    ush_buffer_free(&hlsl.text);
    if (self->is_for_tables)
        return;
    set_fields(self, object, signature, fields);
    json_t *parameters = set_array(object, "parameters"), *samplers = set_array(object, "samplers");
    for (uint32_t i = 0; i < signature->parameter_count && !self->is_over_budget; i++)
        append_parameter(self, parameters, signature->parameters[i]);
    for (uint32_t i = 0; i < signature->sampler_count && !self->is_over_budget; i++)
        append_fields(self, samplers, signature->samplers[i], sampler_fields);
}

static void describe_hash(describer *self, json_t *object, const ush_shader_hash *hash) {
    set_hex(self, object, "digest", hash->digest, sizeof hash->digest);
    set_d3d_flags(object, "flags", USH_D3D_HASH_FLAGS, hash->flags);
}

bool describe_contents(describer *self, json_t *record, const ush_part_contents *contents) {
    static const shown_field compiler_fields[] = {
        SHOWN(ush_compiler_version, major, NUMBER),
        SHOWN(ush_compiler_version, minor, NUMBER),
        SHOWN_AS(ush_compiler_version, flags, FLAGS, COMPILER_FLAGS),
        SHOWN(ush_compiler_version, commit_count, NUMBER),
        SHOWN(ush_compiler_version, commit, STRING),
        SHOWN(ush_compiler_version, custom, STRING),
        {0},
    };
    static const shown_field program_fields[] = {
        SHOWN_AS(ush_program_header, shader_kind, NAME, SHADER_KIND),
        SHOWN(ush_program_header, model_major, NUMBER),
        SHOWN(ush_program_header, model_minor, NUMBER),
        SHOWN(ush_program_header, dxil_major, NUMBER),
        SHOWN(ush_program_header, dxil_minor, NUMBER),
        SHOWN(ush_program_header, code_offset, NUMBER),
        SHOWN(ush_program_header, code_size, NUMBER),
        {0},
    };
    if (contents->signature)
        describe_signature(self, set_object(record, "signature"), contents->signature);
    else if (contents->pipeline_state)
        describe_pipeline_state(self, set_object(record, "pipeline_state"), contents->pipeline_state);
    else if (contents->runtime_data)
        describe_runtime_data(self, set_object(record, "runtime_data"), contents->runtime_data);
    else if (contents->root_signature)
        describe_root_signature(self, set_object(record, "root_signature"), contents->root_signature);
    else if (contents->features)
        set_d3d_flags(record, "features", USH_D3D_FEATURE_FLAGS, *contents->features);
    else if (contents->hash)
        describe_hash(self, set_object(record, "hash"), contents->hash);
    else if (contents->debug_name)
        set_string(record, "debug_name", contents->debug_name);
    else if (contents->compiler)
        set_fields(self, set_object(record, "compiler"), contents->compiler, compiler_fields);
    else if (contents->program)
        set_fields(self, set_object(record, "program"), contents->program, program_fields);
    else if (contents->definitions)
        describe_definitions(self, set_object(record, "definitions"), contents->definitions);
    else if (contents->statistics)
        describe_statistics(self, set_object(record, "statistics"), contents->statistics);
    else if (contents->class_linkage)
        describe_class_linkage(self, set_object(record, "class_linkage"), contents->class_linkage);
    else
        return false;
    return true;
}
