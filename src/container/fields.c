#include "container/fields.h"

#include "base/text/number.h"

/* ---- Direct3D's kinds of value ---- */

static void visit_name_or_hex(visitor *visit, const field *row, const char *name, uint64_t number) {
    char hex[NUMBER_ROOM];
    *ushi_put_hex(PUT_LITERAL(hex, "0x"), number, 1, LOWER_HEX) = 0;
    ushi_visit_string(visit, row, name ? name : hex);
}

void ushi_visit_d3d_name(visitor *visit, const field *row, const void *record) {
    uint32_t value = FIELD_VALUE(uint32_t, row, record);
    if (value != USH_NONE)
        visit_name_or_hex(visit, row, ush_d3d_name((ush_d3d_enum)row->argument, value), value);
}

static void visit_flag_names(visitor *visit, const field *row, uint64_t flags) {
    for (; flags; flags &= flags - 1)
        visit_name_or_hex(visit, &ushi_list_item,
                          ush_d3d_name((ush_d3d_enum)row->argument, lowest_bit(flags)),
                          UINT64_C(1) << lowest_bit(flags));
}

void ushi_visit_d3d_flags(visitor *visit, const field *row, const void *record) {
    visit_flag_names(visit, row, FIELD_VALUE(uint32_t, row, record));
}

void ushi_visit_d3d_flags_64(visitor *visit, const field *row, const void *record) {
    visit_flag_names(visit, row, FIELD_VALUE(uint64_t, row, record));
}

/* ---- Root signatures ----
 *
 * The stages of a pipeline must embed the same root signature, so every difference breaks. */

static const field range_fields[] = {
    {D3D_NAME(ush_descriptor_range, kind, RANGE_KIND), BREAKS},
    {FIELD(ush_descriptor_range, count, NUMBER), BREAKS},
    {FIELD(ush_descriptor_range, register_index, NUMBER), BREAKS},
    {FIELD(ush_descriptor_range, space, NUMBER), BREAKS},
    {FIELD(ush_descriptor_range, offset, NUMBER), BREAKS},
    {D3D_FLAGS(ush_descriptor_range, flags, RANGE_FLAGS), BREAKS},
    {0},
};

static bool is_descriptor_table(const visitor *visit, const void *record) {
    (void)visit;
    return ((const ush_root_parameter *)record)->kind == USH_ROOT_TABLE;
}

static const field root_parameter_fields[] = {
    {D3D_NAME(ush_root_parameter, kind, ROOT_PARAMETER_KIND), BREAKS},
    {D3D_NAME(ush_root_parameter, visibility, VISIBILITY), BREAKS},
    {FIELD(ush_root_parameter, register_index, NUMBER), BREAKS},
    {FIELD(ush_root_parameter, space, NUMBER), BREAKS},
    {FIELD(ush_root_parameter, constant_count, NUMBER), BREAKS},
    {D3D_FLAGS(ush_root_parameter, flags, DESCRIPTOR_FLAGS), BREAKS},
    {LIST(ush_root_parameter, ranges, range_count, RECORDS), .fields = range_fields,
     .applies = is_descriptor_table, BREAKS},
    {0},
};

static const field static_sampler_fields[] = {
    {FIELD(ush_static_sampler, register_index, NUMBER), BREAKS},
    {FIELD(ush_static_sampler, space, NUMBER), BREAKS},
    {D3D_NAME(ush_static_sampler, visibility, VISIBILITY), BREAKS},
    {D3D_NAME(ush_static_sampler, filter, FILTER), BREAKS},
    {D3D_NAME(ush_static_sampler, address_u, ADDRESS_MODE), BREAKS},
    {D3D_NAME(ush_static_sampler, address_v, ADDRESS_MODE), BREAKS},
    {D3D_NAME(ush_static_sampler, address_w, ADDRESS_MODE), BREAKS},
    {FIELD(ush_static_sampler, mip_lod_bias, FLOAT), BREAKS},
    {FIELD(ush_static_sampler, max_anisotropy, NUMBER), BREAKS},
    {D3D_NAME(ush_static_sampler, comparison, COMPARISON), BREAKS},
    {D3D_NAME(ush_static_sampler, border_color, BORDER_COLOR), BREAKS},
    {FIELD(ush_static_sampler, min_lod, FLOAT), BREAKS},
    {FIELD(ush_static_sampler, max_lod, FLOAT), BREAKS},
    {D3D_FLAGS(ush_static_sampler, flags, SAMPLER_FLAGS), BREAKS},
    {0},
};

static bool append_to_spelling(void *user, const void *bytes, size_t size) {
    visitor *visit = user;
    if (!VECTOR_RESERVE(&visit->job->scratch, &visit->spelling, size + 1))
        return false;
    memcpy(visit->spelling.items + visit->spelling.count, bytes, size);
    visit->spelling.count += (uint32_t)size;
    return true;
}

static void visit_hlsl(visitor *visit, const field *row, const void *record) {
    ush_error error;
    if (visit->job->status)
        return;
    if (ush_root_signature_print(visit->job->context, record, (ush_writer){append_to_spelling, visit},
                                 &error))
        ushi_adopt_error(visit->job, &error);
    else
        visit_bytes(visit, row, SCALAR_STRING, visit->spelling.items, visit->spelling.count);
    visit->spelling.count = 0;
}

const field ushi_root_signature_fields[] = {
    {COMPUTED("hlsl", visit_hlsl), NO_CONCERN},
    {D3D_NAME(ush_root_signature, version, ROOT_VERSION), BREAKS},
    {D3D_FLAGS(ush_root_signature, flags, ROOT_FLAGS), BREAKS},
    {LIST(ush_root_signature, parameters, parameter_count, RECORDS), .fields = root_parameter_fields, BREAKS},
    {LIST(ush_root_signature, samplers, sampler_count, RECORDS), .fields = static_sampler_fields, BREAKS},
    {0},
};

/* ---- Subobjects ---- */

/* The row's argument is the kind of subobject that its table is for. */
static void visit_if_kind(visitor *visit, const field *row, const void *record) {
    if (((const ush_subobject *)record)->kind == row->argument)
        ushi_visit_fields(visit, row->fields, record);
}

static const field association_fields[] = {{COUNTED(ush_subobject, exports, names, STRINGS), BREAKS}, {0}};
static const field state_object_fields[] = {{D3D_FLAGS(ush_subobject, flags, STATE_OBJECT_FLAGS), BREAKS},
                                            {0}};
static const field pipeline_config_fields[] = {{D3D_FLAGS(ush_subobject, flags, PIPELINE_FLAGS), BREAKS},
                                               {0}};

const field ushi_subobject_fields[] = {
    {FIELD(ush_subobject, name, STRING), BREAKS_BY(SUBOBJECTS)},
    {D3D_NAME(ush_subobject, kind, SUBOBJECT_KIND), BREAKS},
    {FIELD(ush_subobject, associated, STRING), BREAKS},
    {FIELD(ush_subobject, max_payload_size, NUMBER), BREAKS},
    {FIELD(ush_subobject, max_attribute_size, NUMBER), BREAKS},
    {FIELD(ush_subobject, max_recursion_depth, NUMBER), BREAKS},
    {D3D_NAME(ush_subobject, hit_group_type, HIT_GROUP_TYPE), BREAKS},
    {FIELD(ush_subobject, any_hit, STRING), BREAKS},
    {FIELD(ush_subobject, closest_hit, STRING), BREAKS},
    {FIELD(ush_subobject, intersection, STRING), BREAKS},
    {COMPUTED_INLINE(visit_if_kind, association_fields), .argument = USH_SUBOBJECT_ASSOCIATION, BREAKS},
    {COMPUTED_INLINE(visit_if_kind, state_object_fields), .argument = USH_SUBOBJECT_STATE_OBJECT_CONFIG,
     BREAKS},
    {COMPUTED_INLINE(visit_if_kind, pipeline_config_fields), .argument = USH_SUBOBJECT_PIPELINE_CONFIG_1,
     BREAKS},
    {FIELD(ush_subobject, root_signature, RECORD), .fields = ushi_root_signature_fields, BREAKS},
    {0},
};

const field ushi_embedded_fields[] = {
    {FIELD(ush_reflection, root_signature, RECORD), .fields = ushi_root_signature_fields,
     BREAKS_BY(SUBOBJECTS)},
    {LIST(ush_reflection, subobjects, subobject_count, RECORDS), .fields = ushi_subobject_fields,
     .omit = OMIT_ZERO, BREAKS_BY(SUBOBJECTS)},
    {0},
};
