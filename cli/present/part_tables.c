/* Draws a part's description: facts first, then a table or a block for each list. */
#include "present/part.h"

#include <string.h>

enum { LONGEST_TITLE = 48, STEP = 2 };

static bool is_node_id(json_t *value) {
    return json_object_get(value, "index") != NULL;
}

static bool fits_a_cell(json_t *value) {
    return json_is_object(value) ? is_node_id(value) : !json_is_object(json_array_get(value, 0));
}

static bool is_blank(json_t *value) {
    return !value || (json_is_array(value) && !json_array_size(value)) ||
           (json_is_string(value) && !json_string_length(value));
}

static void put_scalar(ush_buffer *out, json_t *value) {
    if (json_is_string(value))
        put_escaped(out, json_string_value(value));
    else if (json_is_integer(value))
        put_number(out, (uint64_t)json_integer_value(value), false);
    else if (json_is_boolean(value))
        put_string(out, json_is_true(value) ? "yes" : "no");
}

static void add_cell(table *rows, json_t *value) {
    put_scalar(&rows->cells, value);
    for (size_t i = 0; i < json_array_size(value); i++) {
        put_string(&rows->cells, i ? ", " : "");
        put_scalar(&rows->cells, json_array_get(value, i));
    }
    if (is_node_id(value)) {
        put_scalar(&rows->cells, json_object_get(value, "name"));
        put_format(&rows->cells, "[%lld]", (long long)json_integer_value(json_object_get(value, "index")));
    }
    table_end_cell(rows);
}

/* "start_row" becomes "Start row". */
static const char *make_title(char title[LONGEST_TITLE], const char *key) {
    size_t length = 0;
    for (; key[length] && length + 1 < LONGEST_TITLE; length++)
        title[length] = (char)(key[length] == '_' ? ' ' : length ? key[length] : key[0] - 'a' + 'A');
    title[length] = 0;
    return title;
}

static void put_facts(task *work, json_t *object, size_t indent) {
    static const column columns[] = {{.style = STYLE_FAINT}, {.style = STYLE_PLAIN}};
    const char *key;
    json_t *value;
    char title[LONGEST_TITLE];
    table_begin(&work->rows, columns, COUNT_OF(columns));
    json_object_foreach(object, key, value) {
        if (fits_a_cell(value) && !is_blank(value)) {
            table_text(&work->rows, make_title(title, key));
            add_cell(&work->rows, value);
        }
    }
    put_table(work->out, &work->rows, indent, work->color);
}

typedef struct heading {
    column columns[MOST_COLUMNS];
    const char *keys[MOST_COLUMNS];
    char titles[MOST_COLUMNS][LONGEST_TITLE];
    size_t count;
} heading;

/* False if the row cannot go in a table. */
static bool add_columns(heading *self, json_t *row) {
    const char *key;
    json_t *value;
    json_object_foreach(row, key, value) {
        size_t i = 0;
        while (i < self->count && strcmp(self->keys[i], key) != 0)
            i++;
        if (i == MOST_COLUMNS || !fits_a_cell(value))
            return false;
        if (i == self->count) {
            self->keys[self->count++] = key;
            self->columns[i] = (column){make_title(self->titles[i], key), i ? STYLE_PLAIN : STYLE_ACCENT,
                                        json_is_integer(value)};
        }
    }
    return true;
}

static bool put_as_table(task *work, json_t *array, size_t indent) {
    heading top = {0};
    for (size_t i = 0; i < json_array_size(array); i++)
        if (!add_columns(&top, json_array_get(array, i)))
            return false;
    if (!top.count)
        return false;
    table_begin(&work->rows, top.columns, top.count);
    for (size_t i = 0; i < json_array_size(array); i++)
        for (size_t k = 0; k < top.count; k++)
            add_cell(&work->rows, json_object_get(json_array_get(array, i), top.keys[k]));
    put_table(work->out, &work->rows, indent, work->color);
    return true;
}

static void put_lines(ush_buffer *out, const char *text, size_t indent) {
    while (*text) {
        size_t length = strcspn(text, "\n");
        length += text[length] != 0;
        put_spaces(out, indent);
        put_bytes(out, text, length);
        text += length;
    }
}

/* The recursion is as deep as the description, which no input changes. */
static void put_child(task *work, const char *key, json_t *value, size_t indent) {
    char title[LONGEST_TITLE];
    put_string(work->out, work->out->size && !indent ? "\n" : "");
    put_spaces(work->out, indent);
    put_styled(work->out, make_title(title, key), STYLE_STRONG, work->color);
    put_string(work->out, "\n");
    bool is_too_wide = strcmp(key, "functions") == 0 || strcmp(key, "subobjects") == 0;
    if (json_is_object(value)) {
        put_description(work, value, indent + STEP);
    } else if (is_too_wide || !put_as_table(work, value, indent + STEP)) {
        for (size_t i = 0; i < json_array_size(value); i++) {
            put_string(work->out, i ? "\n" : "");
            put_description(work, json_array_get(value, i), indent + STEP);
        }
    }
}

void put_description(task *work, json_t *object, size_t indent) {
    const char *key, *hlsl = json_string_value(json_object_get(object, "hlsl"));
    json_t *value;
    if (hlsl) {
        put_lines(work->out, hlsl, indent);
        return;
    }
    put_facts(work, object, indent);
    json_object_foreach(object, key, value) {
        if (!fits_a_cell(value))
            put_child(work, key, value, indent);
    }
}
