/* What `info` says of the wrappers around a shader. */
#include "present/printer.h"

const char *ush_wrapper_kind_title(ush_wrapper_kind kind) {
    static const char *const titles[] = {[USH_WRAPPER_ARRAY] = "source array",
                                         [USH_WRAPPER_HEX_TEXT] = "hex text",
                                         [USH_WRAPPER_BGFX] = "bgfx file",
                                         [USH_WRAPPER_SMOLV] = "SMOL-V",
                                         [USH_WRAPPER_PDB] = "PDB",
                                         [USH_WRAPPER_DXIL_PROGRAM] = "bare DXIL program",
                                         [USH_WRAPPER_BITCODE] = "LLVM bitcode",
                                         [USH_WRAPPER_REFLECTION] = "reflection file",
                                         [USH_WRAPPER_EFFECT] = "effect",
                                         [USH_WRAPPER_LIBRARY] = "library",
                                         [USH_WRAPPER_OTHER_DATA] = "other data"};
    return NAME_IN(titles, kind, ush_wrapper_kind_name(kind));
}

static const field uniform_fields[] = {
    {FIELD(ush_bgfx_uniform, name, STRING)},
    {FIELD(ush_bgfx_uniform, type, STRING)},
    {FIELD(ush_bgfx_uniform, type_code, NUMBER)},
    {FIELD(ush_bgfx_uniform, array_length, NUMBER)},
    {FIELD(ush_bgfx_uniform, register_index, NUMBER)},
    {FIELD(ush_bgfx_uniform, register_count, NUMBER)},
    {FIELD(ush_bgfx_uniform, dimension, STRING)},
    {FIELD(ush_bgfx_uniform, component_type, STRING)},
    {FIELD(ush_bgfx_uniform, texture_format, NUMBER)},
    {FIELD_AS("fragment", ush_bgfx_uniform, is_fragment, BOOLEAN), .note = "fragment"},
    {FIELD_AS("sampler", ush_bgfx_uniform, is_sampler, BOOLEAN), .note = "sampler"},
    {FIELD_AS("read_only", ush_bgfx_uniform, is_read_only, BOOLEAN), .note = "read-only"},
    {FIELD_AS("comparison", ush_bgfx_uniform, is_comparison, BOOLEAN), .note = "comparison"},
    {0},
};

static const field attribute_fields[] = {
    {FIELD(ush_bgfx_attribute, name, STRING)},
    {FIELD(ush_bgfx_attribute, id, NUMBER)},
    {0},
};

static bool has_workgroup_size(const visitor *visit, const void *record) {
    (void)visit;
    return ((const ush_bgfx *)record)->workgroup_size[0] != USH_NONE;
}

static const field bgfx_fields[] = {
    {FIELD(ush_bgfx, stage, ENUM), .name_of = shader_stage_key},
    {FIELD(ush_bgfx, input_hash, NUMBER), .omit = OMIT_NEVER},
    {FIELD(ush_bgfx, output_hash, NUMBER), .omit = OMIT_NEVER},
    {FIELD(ush_bgfx, payload_offset, NUMBER_64)},
    {FIELD(ush_bgfx, payload_size, NUMBER_64)},
    {FIELD(ush_bgfx, constant_buffer_size, NUMBER)},
    {FIELD(ush_bgfx, workgroup_size, AXES), .omit = OMIT_NEVER, .applies = has_workgroup_size},
    {LIST(ush_bgfx, uniforms, uniform_count, RECORDS), .fields = uniform_fields},
    {LIST(ush_bgfx, attributes, attribute_count, RECORDS), .fields = attribute_fields},
    {0},
};

static const field source_array_fields[] = {
    {FIELD(ush_array, name, STRING)},
    {FIELD(ush_array, line, NUMBER)},
    {FIELD(ush_array, size, NUMBER_64)},
    {0},
};

typedef struct listed_array {
    const ush_array *array;
    bool chosen;
} listed_array;

static const field listed_array_fields[] = {
    {INLINE(listed_array, array, source_array_fields)},
    {FIELD(listed_array, chosen, BOOLEAN)},
    {0},
};

static void visit_arrays(visitor *visit, const field *row, const void *record) {
    const ush_wrapper *wrapper = record;
    for (uint32_t i = 0; i < wrapper->array_count; i++)
        ushi_visit_item(visit, row, i, &(listed_array){wrapper->arrays[i], i == wrapper->chosen_array});
}

ENUM_KEY(wrapper_kind_key, ush_wrapper_kind)

const field ushi_wrapper_fields[] = {
    {FIELD(ush_wrapper, kind, ENUM), .name_of = wrapper_kind_key},
    {FIELD(ush_wrapper, version, NUMBER)},
    {LIST(ush_wrapper, arrays, array_count, COMPUTED_LIST), .compute = visit_arrays,
     .fields = listed_array_fields, .omit = OMIT_ZERO},
    {INLINE(ush_wrapper, bgfx, bgfx_fields)},
    {0},
};

static void put_arrays(printer *print, const ush_wrapper *wrapper) {
    static const column columns[] = {{"Array", STYLE_PLAIN, true},
                                     {"Name", STYLE_PLAIN, false},
                                     {"Line", STYLE_PLAIN, true},
                                     {"Bytes", STYLE_PLAIN, true},
                                     {"", STYLE_ACCENT, false}};
    for (BEGIN_TABLE(print, columns, 2, true); ushi_next_table_pass(print);) {
        for (uint32_t i = 0; i < wrapper->array_count; i++) {
            ushi_cell_number(print, i + 1);
            ushi_cell_text(print, wrapper->arrays[i]->name);
            ushi_cell_number(print, wrapper->arrays[i]->line);
            ushi_cell_amount(print, wrapper->arrays[i]->size);
            ushi_cell_text(print,
                           wrapper->array_count > 1 && i == wrapper->chosen_array ? "described here" : NULL);
        }
    }
}

static void put_bgfx_header(printer *print, const ush_bgfx *file) {
    static const column columns[] = {{"bgfx stage", STYLE_ACCENT, false},
                                     {"Input hash", STYLE_PLAIN, false},
                                     {"Output hash", STYLE_PLAIN, false},
                                     {"Constant bytes", STYLE_PLAIN, true},
                                     {"Workgroup", STYLE_PLAIN, false}};
    for (BEGIN_TABLE(print, columns, 2, true); ushi_next_table_pass(print);) {
        ushi_cell_text(print, ush_stage_name(file->stage));
        const uint32_t hashes[] = {file->input_hash, file->output_hash}, *size = file->workgroup_size;
        for (size_t i = 0; i < COUNT_OF(hashes); i++) {
            if (hashes[i])
                ushi_text_hex(&print->cell, hashes[i], 1);
            ushi_end_cell(print);
        }
        ushi_cell_number(print, file->constant_buffer_size);
        if (size[0] != USH_NONE)
            ushi_text_format(&print->cell, "%u x %u x %u", size[0], size[1], size[2]);
        ushi_end_cell(print);
    }
}

static void add_uniform(printer *print, const ush_bgfx_uniform *uniform) {
    ushi_cell_text(print, uniform->name);
    if (uniform->type)
        text_string(&print->cell, uniform->type);
    else
        ushi_text_format(&print->cell, "type %u", uniform->type_code);
    if (uniform->array_length > 1)
        ushi_text_format(&print->cell, "[%u]", uniform->array_length);
    ushi_end_cell(print);
    ushi_cell_number(print, uniform->register_index);
    ushi_cell_number(print, uniform->register_count);
    ushi_cell_text(print, uniform->dimension);
    ushi_cell_text(print, uniform->component_type);
    ushi_cell_number(print, uniform->texture_format);
    ushi_add_notes(print, uniform_fields, uniform);
    ushi_end_cell(print);
}

static void put_uniforms(printer *print, const ush_bgfx *file) {
    static const column columns[] = {
        {"Uniform", STYLE_PLAIN, false}, {"Type", STYLE_ACCENT, false},     {"Index", STYLE_PLAIN, true},
        {"Count", STYLE_PLAIN, true},    {"Dimension", STYLE_PLAIN, false}, {"Component", STYLE_PLAIN, false},
        {"Format", STYLE_PLAIN, true},   {"Flags", STYLE_FAINT, false},
    };
    for (BEGIN_TABLE(print, columns, 2, true); ushi_next_table_pass(print);) {
        for (uint32_t i = 0; i < file->uniform_count; i++)
            add_uniform(print, file->uniforms[i]);
    }
}

static void put_attributes(printer *print, const ush_bgfx *file) {
    static const column columns[] = {{"Attribute", STYLE_PLAIN, false}, {"Id", STYLE_PLAIN, true}};
    for (BEGIN_TABLE(print, columns, 2, true); ushi_next_table_pass(print);) {
        for (uint32_t i = 0; i < file->attribute_count; i++) {
            ushi_cell_text(print, file->attributes[i]->name ? file->attributes[i]->name : "(other)");
            ushi_cell_number(print, file->attributes[i]->id);
        }
    }
}

void ushi_put_wrapper_tables(printer *print, const ush_wrapper *wrapper) {
    put_arrays(print, wrapper);
    if (wrapper->bgfx) {
        put_bgfx_header(print, wrapper->bgfx);
        put_uniforms(print, wrapper->bgfx);
        put_attributes(print, wrapper->bgfx);
    }
}
