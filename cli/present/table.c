#include "present/table.h"

#include "io/unicode.h"
#include "options/limit.h"

#include <assert.h>
#include <string.h>

/* A cell wider than this pushes its own row along, instead of widening every row. */
enum { WIDEST_ALIGNED_CELL = 56, COLUMN_GAP = 2 };

void table_begin(table *rows, const column *columns, size_t column_count) {
    assert(column_count && column_count <= MOST_COLUMNS);
    rows->columns = columns;
    rows->column_count = column_count;
    rows->cells.size = 0;
}

void table_free(table *rows) {
    ush_buffer_free(&rows->cells);
}

void table_end_cell(table *rows) {
    put_bytes(&rows->cells, "", 1);
}

void table_text(table *rows, const char *string) {
    if (string)
        put_escaped(&rows->cells, string);
    table_end_cell(rows);
}

void table_number(table *rows, uint32_t value) {
    if (value != USH_NONE)
        put_number(&rows->cells, value, false);
    table_end_cell(rows);
}

void table_amount(table *rows, uint64_t value) {
    put_number(&rows->cells, value, true);
    table_end_cell(rows);
}

void table_hex(table *rows, uint64_t value) {
    put_hex(&rows->cells, value);
    table_end_cell(rows);
}

typedef struct layout {
    const table *rows;
    size_t widths[MOST_COLUMNS]; /* 0 for a column that is left out. */
    size_t indent;
    bool color;
} layout;

static const char *split_row(const table *rows, const char *at, const char *cells[]) {
    for (size_t i = 0; i < rows->column_count; i++) {
        cells[i] = at;
        at += strlen(at) + 1;
    }
    return at;
}

static void widen(size_t *width, const char *cell) {
    size_t needed = display_width(cell);
    if (needed > WIDEST_ALIGNED_CELL || (!needed && *cell))
        needed = 1;
    if (needed > *width)
        *width = needed;
}

static void put_row(ush_buffer *out, const layout *shape, const char *const cells[], bool is_heading) {
    /* Spaces are owed until more text follows, so that no line ends with any. */
    size_t owed = shape->indent;
    for (size_t i = 0; i < shape->rows->column_count; i++) {
        const column *kind = &shape->rows->columns[i];
        if (!shape->widths[i])
            continue;
        size_t width = display_width(cells[i]),
               padding = width < shape->widths[i] ? shape->widths[i] - width : 0;
        owed += kind->aligns_right ? padding : 0;
        if (*cells[i]) {
            style chosen = is_heading ? STYLE_FAINT : kind->style;
            put_spaces(out, owed);
            begin_style(out, chosen, shape->color);
            put_string(out, cells[i]);
            end_style(out, chosen, shape->color);
            owed = 0;
        }
        owed += COLUMN_GAP + (kind->aligns_right ? 0 : padding);
    }
    put_string(out, "\n");
}

void put_table(ush_buffer *out, const table *rows, size_t indent, bool color) {
    if (!rows->cells.size || has_lost_text())
        return;
    layout shape = {.rows = rows, .indent = indent, .color = color};
    const char *cells[MOST_COLUMNS], *end = rows->cells.data + rows->cells.size;
    for (const char *at = rows->cells.data; at < end;) {
        at = split_row(rows, at, cells);
        for (size_t i = 0; i < rows->column_count; i++)
            widen(&shape.widths[i], cells[i]);
    }
    if (rows->columns[0].title) {
        for (size_t i = 0; i < rows->column_count; i++) {
            cells[i] = rows->columns[i].title;
            if (shape.widths[i])
                widen(&shape.widths[i], cells[i]);
        }
        put_row(out, &shape, cells, true);
    }
    for (const char *at = rows->cells.data; at < end;) {
        at = split_row(rows, at, cells);
        put_row(out, &shape, cells, false);
    }
}
