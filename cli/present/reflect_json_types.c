/* Types, members and flags in JSON. */
#include "present/reflect_json.h"

void set_if_true(json_t *object, const char *key, bool value) {
    if (value)
        set_boolean(object, key, true);
}

void set_flags(json_t *object, uint32_t flags, flag_namer *name_of) {
    for (; flags; flags &= flags - 1) {
        const char *name = name_of(flags & ~(flags - 1));
        set_if_true(object, name, name != NULL);
    }
}

void set_spelling(json_t *object, const char *key, const ush_type *type) {
    if (type) {
        spelling spelt;
        set_string(object, key, spell_type(&spelt, type));
        spelling_free(&spelt);
    }
}

static void set_dimensions(json_t *object, const ush_type *type) {
    set_index(object, "array_stride", type->array_stride);
    json_t *dimensions = set_array(object, "dimensions");
    for (; type && type->kind == USH_TYPE_ARRAY; type = type->element) {
        json_t *dimension = append_object(dimensions);
        set_number(dimension, "length", type->length);
        set_index(dimension, "stride", type->array_stride);
        set_if_true(dimension, "specialized", type->is_specialized);
    }
}

static void set_components(json_t *object, const ush_type *type) {
    set_string(object, "scalar", ush_scalar_kind_name(type->scalar));
    set_index(object, "width", type->width);
    if (type->minimum_width)
        set_index(object, "minimum_width", type->minimum_width);
    if (type->kind == USH_TYPE_MATRIX)
        set_index(object, "rows", type->rows);
    if (type->kind != USH_TYPE_SCALAR)
        set_index(object, "columns", type->columns);
    if (type->kind == USH_TYPE_MATRIX) {
        set_string(object, "major", ush_major_order_name(type->major));
        set_index(object, "matrix_stride", type->matrix_stride);
    }
}

void set_type(json_t *object, const survey *found, const ush_type *type) {
    if (!type)
        return;
    set_spelling(object, "type", type);
    if (type->kind == USH_TYPE_ARRAY)
        set_dimensions(object, type);
    type = innermost_element(type);
    set_string(object, "type_kind", ush_type_kind_name(type->kind));
    if (type->scalar != USH_SCALAR_NONE) {
        set_components(object, type);
    } else if (type->kind == USH_TYPE_STRUCT) {
        set_string(object, "struct", type->name);
    } else if (type->kind == USH_TYPE_POINTER && type->element) {
        set_spelling(object, "target", type->element);
        set_index(object, "target_index", found->target_numbers[type->element->index]);
    }
}

static void fill_member(json_t *object, const survey *found, const ush_member *member, const bool *used) {
    set_string(object, "name", member->name);
    set_index(object, "offset", member->offset);
    set_number(object, "size", member->type->size);
    if (member->bit_width) {
        set_index(object, "bit_offset", member->bit_offset);
        set_index(object, "bit_width", member->bit_width);
    }
    if (member->default_value) {
        ush_buffer hex = {0};
        put_hex_bytes(&hex, member->default_value, (size_t)member->type->size);
        set_string(object, "default_bytes", hex.data);
        ush_buffer_free(&hex);
    }
    if (used)
        set_boolean(object, "used", *used);
    set_type(object, found, member->type);
    set_members(object, found, member->type, NULL);
}

static void fill_members(json_t *array, const survey *found, const ush_type *type, const bool *used) {
    for (uint32_t i = 0; i < type->member_count; i++)
        fill_member(append_object(array), found, type->members[i], used ? &used[i] : NULL);
}

void set_members(json_t *object, const survey *found, const ush_type *type, const bool *used) {
    if (!type || innermost_element(type)->kind != USH_TYPE_STRUCT)
        return;
    if (type->kind != USH_TYPE_STRUCT)
        used = NULL;
    type = innermost_element(type);
    if (found->shares_structs)
        set_index(object, "struct_index", type->index);
    else
        fill_members(set_array(object, "members"), found, type, used);
}

void set_structs(json_t *record, const survey *found) {
    json_t *structs = set_array(record, "structs");
    for (uint32_t i = 0; i < found->reflection->type_count; i++) {
        json_t *members = json_array();
        fill_members(members, found, found->reflection->types[i], NULL);
        json_array_append_new(structs, members);
    }
}
