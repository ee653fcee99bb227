/* Members of Direct3D's records as JSON values. */
#include "present/part.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

bool spend(describer *self, uint64_t bytes) {
    self->is_over_budget |= bytes > self->bytes_left;
    self->bytes_left = self->is_over_budget ? 0 : self->bytes_left - bytes;
    return !self->is_over_budget;
}

json_t *new_text(describer *self, const char *string) {
    if (self->is_over_budget || !spend(self, VALUE_COST + strlen(string)))
        return json_null();
    json_t *holder = json_object();
    set_string(holder, "", string);
    json_t *text = json_incref(json_object_get(holder, ""));
    json_decref(holder);
    return text;
}

static json_t *new_name(const char *name, uint64_t number) {
    return name ? json_string(name) : json_sprintf("0x%" PRIx64, number);
}

static void set_d3d_name(json_t *object, const char *key, ush_d3d_enum names, uint32_t value) {
    if (value != USH_NONE)
        json_object_set_new(object, key, new_name(ush_d3d_name(names, value), value));
}

void set_d3d_flags(json_t *object, const char *key, ush_d3d_enum names, uint64_t flags) {
    json_t *array = set_array(object, key);
    for (uint32_t bit = 0; bit < 64; bit++)
        if (flags >> bit & 1)
            json_array_append_new(array, new_name(ush_d3d_name(names, bit), UINT64_C(1) << bit));
}

void set_hex(describer *self, json_t *object, const char *key, const uint8_t *bytes, size_t size) {
    ush_buffer hex = {0};
    if (spend(self, (uint64_t)size * 2))
        put_hex_bytes(&hex, bytes, size);
    set_string(object, key, hex.size ? hex.data : "");
    ush_buffer_free(&hex);
}

void put_components(ush_buffer *out, uint32_t mask) {
    for (unsigned i = 0; i < 4; i++)
        if (mask >> i & 1)
            put_bytes(out, &"xyzw"[i], 1);
}

static void set_mask(json_t *object, const char *key, uint32_t mask) {
    ush_buffer letters = {0};
    put_components(&letters, mask);
    set_string(object, key, letters.size ? letters.data : "");
    ush_buffer_free(&letters);
}

static void set_float(json_t *object, const char *key, float value) {
    if (isfinite(value))
        json_object_set_new(object, key, json_real((double)value));
    else
        set_string(object, key, isnan(value) ? "nan" : value < 0 ? "-inf" : "inf");
}

static void set_word(json_t *object, const shown_field *field, uint32_t value) {
    if (field->kind == SHOWN_FLAGS)
        set_d3d_flags(object, field->key, field->names, value);
    else if (field->kind == SHOWN_NAME)
        set_d3d_name(object, field->key, field->names, value);
    else if (field->kind == SHOWN_NUMBER)
        set_index(object, field->key, value);
    else if (value != USH_NONE && field->kind == SHOWN_MASK)
        set_mask(object, field->key, value);
    else if (value != USH_NONE)
        set_boolean(object, field->key, value != 0);
}

static void set_words(describer *self, json_t *object, const char *key, const ush_words *words) {
    json_t *array = set_array(object, key);
    for (uint32_t i = 0; i < words->count && spend(self, VALUE_COST); i++)
        json_array_append_new(array, json_integer(words->items[i]));
}

static void set_strings(describer *self, json_t *object, const char *key, const ush_names *names) {
    json_t *array = set_array(object, key);
    for (uint32_t i = 0; i < names->count && !self->is_over_budget; i++)
        json_array_append_new(array, new_text(self, names->names[i]));
}

void set_fields(describer *self, json_t *object, const void *record, const shown_field *fields) {
    for (; fields->key && spend(self, VALUE_COST); fields++) {
        const void *member = (const char *)record + fields->member;
        switch (fields->kind) {
        case SHOWN_STRING:
            if (*(const char *const *)member)
                json_object_set_new(object, fields->key, new_text(self, *(const char *const *)member));
            break;
        case SHOWN_WORDS: set_words(self, object, fields->key, member); break;
        case SHOWN_STRINGS: set_strings(self, object, fields->key, member); break;
        case SHOWN_FLOAT: set_float(object, fields->key, *(const float *)member); break;
        case SHOWN_WIDE_FLAGS:
            set_d3d_flags(object, fields->key, fields->names, *(const uint64_t *)member);
            break;
        default: set_word(object, fields, *(const uint32_t *)member);
        }
    }
}

json_t *append_fields(describer *self, json_t *array, const void *record, const shown_field *fields) {
    json_t *object = append_object(array);
    set_fields(self, object, record, fields);
    return object;
}
