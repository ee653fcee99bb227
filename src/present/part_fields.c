/* The field tables of signatures, PSV0, root signatures and the small parts. */
#include "present/part.h"

/* ---- Direct3D's kinds of value ---- */

void ushi_visit_word_as_boolean(visitor *visit, const field *row, const void *record) {
    if (FIELD_VALUE(uint32_t, row, record) != USH_NONE)
        visit_boolean(visit, row, FIELD_VALUE(uint32_t, row, record));
}

/* Such as "xyw", and a NUL. */
static void put_component_letters(char *at, uint32_t mask) {
    for (unsigned i = 0; i < 4; i++)
        if (mask >> i & 1)
            *at++ = "xyzw"[i];
    *at = 0;
}

static void visit_mask(visitor *visit, const field *row, const void *record) {
    char letters[sizeof "xyzw"];
    put_component_letters(letters, FIELD_VALUE(uint32_t, row, record));
    if (FIELD_VALUE(uint32_t, row, record) != USH_NONE)
        ushi_visit_string(visit, row, letters);
}

#define MASK_AS(key, type, member) FIELD_AS(key, type, member, COMPUTED), .compute = visit_mask
#define MASK(type, member) MASK_AS(#member, type, member)

/* ---- Signatures ---- */

static void visit_same_record(visitor *visit, const field *row, const void *record) {
    ushi_visit_fields(visit, row->fields, record);
}

static const field signature_row_fields[] = {
    {FIELD(ush_signature_row, semantic, STRING)},
    {FIELD(ush_signature_row, semantic_index, NUMBER)},
    {FIELD(ush_signature_row, stream, NUMBER)},
    {D3D_NAME(ush_signature_row, system_value, SYSTEM_VALUE)},
    {D3D_NAME(ush_signature_row, component_type, COMPONENT_TYPE)},
    {D3D_NAME(ush_signature_row, minimum_precision, PRECISION)},
    {FIELD(ush_signature_row, register_index, NUMBER)},
    {MASK(ush_signature_row, mask)},
    {0},
};

static const field input_row_fields[] = {
    {COMPUTED_INLINE(visit_same_record, signature_row_fields)},
    {MASK_AS("always_read", ush_signature_row, access_mask)},
    {0},
};

static const field output_row_fields[] = {
    {COMPUTED_INLINE(visit_same_record, signature_row_fields)},
    {MASK_AS("never_written", ush_signature_row, access_mask)},
    {0},
};

static void visit_signature_rows(visitor *visit, const field *row, const void *record) {
    (void)row;
    static const field lists[] = {
        {LIST(ush_signature, rows, row_count, RECORDS), .fields = output_row_fields},
        {LIST(ush_signature, rows, row_count, RECORDS), .fields = input_row_fields}};
    visit->list(visit, &lists[((const ush_signature *)record)->is_input], record);
}

static const field signature_fields[] = {{COMPUTED("rows", visit_signature_rows)}, {0}};

/* ---- Which outputs depend on which inputs ---- */

typedef struct dependence {
    const char *from, *to;
    uint32_t stream;
    const char *component; /* Such as "2.y". */
    ush_bit_rows bits;     /* One row; or the whole table, where its row size is not known. */
} dependence;

static bool has_known_rows(const visitor *visit, const void *record) {
    (void)visit;
    return ((const dependence *)record)->bits.row_size;
}

/* Such as "0.xy" and "2.w". Each register has four bits. */
static void visit_reached_registers(visitor *visit, const field *row, const void *record) {
    (void)row;
    ush_bit_rows bits = ((const dependence *)record)->bits;
    for (uint64_t i = 0; i < (uint64_t)bits.size * 2 && !visit->job->status; i++) {
        uint32_t mask = (uint32_t)bits.bytes[i / 2] >> i % 2 * 4 & 15;
        char name[NUMBER_ROOM];
        if (mask) {
            put_component_letters(PUT_LITERAL(put_unsigned(name, i), "."), mask);
            ushi_visit_string(visit, &ushi_list_item, name);
        }
    }
}

static void visit_undivided_bytes(visitor *visit, const field *row, const void *record) {
    ush_bit_rows bits = ((const dependence *)record)->bits;
    if (!bits.row_size)
        visit_bytes(visit, row, SCALAR_BYTES, bits.bytes, bits.size);
}

static const field dependence_fields[] = {
    {FIELD(dependence, from, STRING)},
    {FIELD(dependence, to, STRING)},
    {FIELD(dependence, stream, NUMBER)},
    {FIELD(dependence, component, STRING)},
    {COMPUTED_LIST("reaches", visit_reached_registers), .applies = has_known_rows},
    {COMPUTED("bytes", visit_undivided_bytes)},
    {0},
};

static void visit_bit_table(visitor *visit, const field *list, dependence item) {
    ush_bit_rows all = item.bits;
    if (!all.size || !ushi_charge_part(visit, all.size))
        return;
    if (!all.row_size)
        ushi_visit_item(visit, list, 0, &item);
    for (uint32_t row = 0; all.row_size && row < all.size / all.row_size && !visit->job->status; row++) {
        char component[NUMBER_ROOM];
        uint32_t zeros = 0;
        item.bits = (ush_bit_rows){all.row_size, all.row_size, all.bytes + (size_t)row * all.row_size};
        while (zeros < all.row_size && !item.bits.bytes[zeros])
            zeros++;
        put_component_letters(PUT_LITERAL(put_unsigned(component, row / 4), "."), 1U << row % 4);
        item.component = component;
        if (zeros < all.row_size)
            ushi_visit_item(visit, list, 0, &item);
    }
}

static void visit_view_mask(visitor *visit, const field *list, const char *to, uint32_t stream,
                            ush_bit_rows mask) {
    mask.row_size = mask.size;
    if (mask.size && ushi_charge_part(visit, mask.size))
        ushi_visit_item(visit, list, 0, &(dependence){"view", to, stream, NULL, mask});
}

static void visit_dependences(visitor *visit, const field *row, const void *record) {
    const ush_stage_state *state = record;
    for (uint32_t stream = 0; stream < COUNT_OF(state->input_to_output); stream++)
        visit_bit_table(visit, row,
                        (dependence){"input", "output", stream, NULL, state->input_to_output[stream]});
    visit_bit_table(visit, row, (dependence){"input", "extra", USH_NONE, NULL, state->input_to_extra});
    visit_bit_table(visit, row, (dependence){"extra", "output", 0, NULL, state->extra_to_output});
    for (uint32_t stream = 0; stream < COUNT_OF(state->view_outputs); stream++)
        visit_view_mask(visit, row, "output", stream, state->view_outputs[stream]);
    visit_view_mask(visit, row, "extra", USH_NONE, state->view_extras);
}

/* ---- PSV0 ---- */

static const field element_fields[] = {
    {FIELD(ush_element, semantic, STRING)},
    {COUNTED(ush_element, semantic_indexes, items, NUMBERS)},
    {D3D_NAME(ush_element, kind, SEMANTIC_KIND)},
    {D3D_NAME(ush_element, component_type, COMPONENT_TYPE)},
    {D3D_NAME(ush_element, dxil_type, DXIL_TYPE)},
    {D3D_NAME(ush_element, interpolation, INTERPOLATION)},
    {FIELD(ush_element, start_row, NUMBER)},
    {FIELD(ush_element, start_column, NUMBER)},
    {FIELD(ush_element, column_count, NUMBER)},
    {FIELD(ush_element, stream, NUMBER)},
    {MASK(ush_element, used_mask)},
    {MASK(ush_element, dynamic_index_mask)},
    {0},
};

/* An array of as many numbers as the row's argument says. It is left out if the first is USH_NONE. */
static void visit_fixed_array(visitor *visit, const field *row, const void *record) {
    field list = {LIST(ush_words, items, count, NUMBERS)};
    list.key = row->key;
    list.key_length = row->key_length;
    if (FIELD_VALUE(uint32_t, row, record) != USH_NONE)
        visit->list(visit, &list, &(ush_words){row->argument, &FIELD_VALUE(uint32_t, row, record)});
}

const field ushi_stage_state_fields[] = {
    {FIELD(ush_stage_state, workgroup_size, COMPUTED), .compute = visit_fixed_array, .argument = 3},
    {WORD_AS_BOOLEAN(ush_stage_state, writes_position)},
    {WORD_AS_BOOLEAN(ush_stage_state, writes_depth)},
    {WORD_AS_BOOLEAN(ush_stage_state, runs_per_sample)},
    {WORD_AS_BOOLEAN(ush_stage_state, uses_view_id)},
    {FIELD(ush_stage_state, input_control_points, NUMBER)},
    {FIELD(ush_stage_state, output_control_points, NUMBER)},
    {D3D_NAME(ush_stage_state, domain, DOMAIN)},
    {D3D_NAME(ush_stage_state, tessellator_output, TESSELLATOR_OUTPUT)},
    {D3D_NAME(ush_stage_state, input_primitive, PRIMITIVE)},
    {D3D_NAME(ush_stage_state, output_topology, TOPOLOGY)},
    {D3D_NAME(ush_stage_state, mesh_topology, MESH_TOPOLOGY)},
    {FIELD(ush_stage_state, stream_mask, NUMBER)},
    {FIELD(ush_stage_state, max_vertices, NUMBER)},
    {FIELD(ush_stage_state, max_primitives, NUMBER)},
    {FIELD(ush_stage_state, payload_size, NUMBER)},
    {FIELD(ush_stage_state, shared_memory_size, NUMBER)},
    {FIELD(ush_stage_state, mesh_shared_memory_size, NUMBER)},
    {FIELD(ush_stage_state, view_dependent_shared_memory_size, NUMBER)},
    {FIELD(ush_stage_state, input_vectors, NUMBER)},
    {FIELD(ush_stage_state, extra_vectors, NUMBER)},
    {FIELD(ush_stage_state, output_vectors, COMPUTED), .compute = visit_fixed_array, .argument = 4},
    {COUNTED(ush_stage_state, inputs, items, RECORDS), .fields = element_fields},
    {COUNTED(ush_stage_state, outputs, items, RECORDS), .fields = element_fields},
    {COUNTED(ush_stage_state, extras, items, RECORDS), .fields = element_fields},
    {COMPUTED_LIST("dependences", visit_dependences), .fields = dependence_fields},
    {0},
};

static const field pipeline_binding_fields[] = {
    {D3D_NAME(ush_pipeline_binding, type, BINDING_TYPE)},
    {D3D_NAME(ush_pipeline_binding, kind, RESOURCE_KIND)},
    {FIELD(ush_pipeline_binding, space, NUMBER)},
    {FIELD(ush_pipeline_binding, lower_bound, NUMBER)},
    {FIELD(ush_pipeline_binding, upper_bound, NUMBER)},
    {D3D_FLAGS(ush_pipeline_binding, flags, BINDING_FLAGS)},
    {0},
};

static const field pipeline_state_fields[] = {
    {FIELD(ush_pipeline_state, revision, NUMBER)},
    {D3D_NAME(ush_pipeline_state, shader_kind, SHADER_KIND)},
    {FIELD(ush_pipeline_state, entry_name, STRING)},
    {FIELD(ush_pipeline_state, min_wave_size, NUMBER)},
    {FIELD(ush_pipeline_state, max_wave_size, NUMBER)},
    {LIST(ush_pipeline_state, bindings, binding_count, RECORDS), .fields = pipeline_binding_fields},
    {INLINE(ush_pipeline_state, state, ushi_stage_state_fields)},
    {0},
};

/* ---- Root signatures ---- */

span ushi_root_signature_hlsl(printer *print, const ush_root_signature *signature) {
    ush_error error;
    if (!print->job.status &&
        ush_root_signature_print(print->job.context, signature, ushi_text_writer(&print->cell), &error))
        ushi_adopt_error(&print->job, &error);
    return take_cell(print);
}

/* ---- The small parts ---- */

static void visit_hash_digest(visitor *visit, const field *row, const void *record) {
    const ush_shader_hash *hash = record;
    visit_bytes(visit, row, SCALAR_BYTES, hash->digest, sizeof hash->digest);
}

static const field hash_fields[] = {
    {COMPUTED("digest", visit_hash_digest)},
    {D3D_FLAGS(ush_shader_hash, flags, HASH_FLAGS)},
    {0},
};

static const field feature_fields[] = {
    {COMPUTED_LIST("features", ushi_visit_d3d_flags_64), .argument = USH_D3D_FEATURE_FLAGS},
    {0},
};

static const field compiler_fields[] = {
    {FIELD(ush_compiler_version, major, NUMBER)},
    {FIELD(ush_compiler_version, minor, NUMBER)},
    {D3D_FLAGS(ush_compiler_version, flags, COMPILER_FLAGS)},
    {FIELD(ush_compiler_version, commit_count, NUMBER)},
    {FIELD(ush_compiler_version, commit, STRING)},
    {FIELD(ush_compiler_version, custom, STRING)},
    {0},
};

static const field program_fields[] = {
    {D3D_NAME(ush_program_header, shader_kind, SHADER_KIND)},
    {FIELD(ush_program_header, model_major, NUMBER)},
    {FIELD(ush_program_header, model_minor, NUMBER)},
    {FIELD(ush_program_header, dxil_major, NUMBER)},
    {FIELD(ush_program_header, dxil_minor, NUMBER)},
    {FIELD(ush_program_header, code_offset, NUMBER)},
    {FIELD(ush_program_header, code_size, NUMBER)},
    {0},
};

const field ushi_part_contents_fields[] = {
    {FIELD(ush_part_contents, signature, RECORD), .fields = signature_fields},
    {FIELD(ush_part_contents, pipeline_state, RECORD), .fields = pipeline_state_fields},
    {FIELD(ush_part_contents, runtime_data, RECORD), .fields = ushi_runtime_data_fields},
    {FIELD(ush_part_contents, root_signature, RECORD), .fields = ushi_root_signature_fields},
    {INLINE(ush_part_contents, features, feature_fields)},
    {FIELD(ush_part_contents, hash, RECORD), .fields = hash_fields},
    {FIELD(ush_part_contents, debug_name, STRING)},
    {FIELD(ush_part_contents, compiler, RECORD), .fields = compiler_fields},
    {FIELD(ush_part_contents, program, RECORD), .fields = program_fields},
    {FIELD(ush_part_contents, definitions, RECORD), .fields = ushi_definitions_fields},
    {FIELD(ush_part_contents, statistics, RECORD), .fields = ushi_statistics_fields},
    {FIELD(ush_part_contents, class_linkage, RECORD), .fields = ushi_class_linkage_fields},
    {0},
};
