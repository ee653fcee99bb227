#include "present/info_bgfx.h"

static void put_header(task *work, const ush_bgfx *file) {
    static const column columns[] = {{"bgfx stage", STYLE_ACCENT, false},
                                     {"Input hash", STYLE_PLAIN, false},
                                     {"Output hash", STYLE_PLAIN, false},
                                     {"Constant bytes", STYLE_PLAIN, true},
                                     {"Workgroup", STYLE_PLAIN, false}};
    table *rows = &work->rows;
    table_begin(rows, columns, COUNT_OF(columns));
    table_text(rows, ush_stage_name(file->stage));
    const uint32_t hashes[] = {file->input_hash, file->output_hash}, *size = file->workgroup_size;
    for (size_t i = 0; i < COUNT_OF(hashes); i++) {
        if (hashes[i])
            put_hex(&rows->cells, hashes[i]);
        table_end_cell(rows);
    }
    table_number(rows, file->constant_buffer_size);
    if (size[0] != USH_NONE)
        put_format(&rows->cells, "%u x %u x %u", size[0], size[1], size[2]);
    table_end_cell(rows);
    put_section(work, 2);
}

static void add_flags(table *rows, const ush_bgfx_uniform *uniform) {
    static const char *const names[] = {"fragment", "sampler", "read-only", "comparison"};
    const bool flags[] = {uniform->is_fragment, uniform->is_sampler, uniform->is_read_only,
                          uniform->is_comparison};
    const char *separator = "";
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        if (flags[i]) {
            put_format(&rows->cells, "%s%s", separator, names[i]);
            separator = ", ";
        }
    }
    table_end_cell(rows);
}

static void add_uniform(table *rows, const ush_bgfx_uniform *uniform) {
    table_text(rows, uniform->name);
    if (uniform->type)
        put_string(&rows->cells, uniform->type);
    else
        put_format(&rows->cells, "type %u", uniform->type_code);
    if (uniform->array_length > 1)
        put_format(&rows->cells, "[%u]", uniform->array_length);
    table_end_cell(rows);
    table_number(rows, uniform->register_index);
    table_number(rows, uniform->register_count);
    table_text(rows, uniform->dimension);
    table_text(rows, uniform->component_type);
    table_number(rows, uniform->texture_format);
    add_flags(rows, uniform);
}

static void put_uniforms(task *work, const ush_bgfx *file) {
    static const column columns[] = {
        {"Uniform", STYLE_PLAIN, false}, {"Type", STYLE_ACCENT, false},     {"Index", STYLE_PLAIN, true},
        {"Count", STYLE_PLAIN, true},    {"Dimension", STYLE_PLAIN, false}, {"Component", STYLE_PLAIN, false},
        {"Format", STYLE_PLAIN, true},   {"Flags", STYLE_FAINT, false},
    };
    table_begin(&work->rows, columns, COUNT_OF(columns));
    for (uint32_t i = 0; i < file->uniform_count; i++)
        add_uniform(&work->rows, file->uniforms[i]);
    put_section(work, 2);
}

static void put_attributes(task *work, const ush_bgfx *file) {
    static const column columns[] = {{"Attribute", STYLE_PLAIN, false}, {"Id", STYLE_PLAIN, true}};
    table_begin(&work->rows, columns, COUNT_OF(columns));
    for (uint32_t i = 0; i < file->attribute_count; i++) {
        table_text(&work->rows, file->attributes[i]->name ? file->attributes[i]->name : "(other)");
        table_number(&work->rows, file->attributes[i]->id);
    }
    put_section(work, 2);
}

void put_bgfx(task *work, const ush_bgfx *file) {
    put_header(work, file);
    put_uniforms(work, file);
    put_attributes(work, file);
}

static void set_uniform(json_t *object, const ush_bgfx_uniform *uniform) {
    set_string(object, "name", uniform->name);
    set_string(object, "type", uniform->type);
    set_number(object, "type_code", uniform->type_code);
    set_number(object, "array_length", uniform->array_length);
    set_number(object, "register_index", uniform->register_index);
    set_number(object, "register_count", uniform->register_count);
    set_string(object, "dimension", uniform->dimension);
    set_string(object, "component_type", uniform->component_type);
    set_index(object, "texture_format", uniform->texture_format);
    set_boolean(object, "fragment", uniform->is_fragment);
    set_boolean(object, "sampler", uniform->is_sampler);
    set_boolean(object, "read_only", uniform->is_read_only);
    set_boolean(object, "comparison", uniform->is_comparison);
}

void set_bgfx(json_t *object, const ush_bgfx *file) {
    set_string(object, "stage", ush_stage_name(file->stage));
    set_number(object, "input_hash", file->input_hash);
    set_number(object, "output_hash", file->output_hash);
    set_number(object, "payload_offset", file->payload_offset);
    set_number(object, "payload_size", file->payload_size);
    set_index(object, "constant_buffer_size", file->constant_buffer_size);
    if (file->workgroup_size[0] != USH_NONE) {
        json_t *size = set_array(object, "workgroup_size");
        for (size_t i = 0; i < COUNT_OF(file->workgroup_size); i++)
            json_array_append_new(size, json_integer(file->workgroup_size[i]));
    }
    json_t *uniforms = set_array(object, "uniforms");
    for (uint32_t i = 0; i < file->uniform_count; i++)
        set_uniform(append_object(uniforms), file->uniforms[i]);
    json_t *attributes = set_array(object, "attributes");
    for (uint32_t i = 0; i < file->attribute_count; i++) {
        json_t *attribute = append_object(attributes);
        set_string(attribute, "name", file->attributes[i]->name);
        set_number(attribute, "id", file->attributes[i]->id);
    }
}
