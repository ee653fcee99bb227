/* Aligned tables, which are measured in one pass over their rows and written in another. */
#include "base/deliver.h"
#include "present/printer.h"

/* A cell wider than this pushes its own row along, instead of widening every row. */
enum { WIDEST_ALIGNED_CELL = 56, COLUMN_GAP = 2 };

void ushi_begin_table(printer *print, const column *columns, size_t count, size_t indent, bool wants_gap) {
    print->table =
        (table_state){.columns = columns, .column_count = count, .indent = indent, .wants_gap = wants_gap};
}

void ushi_begin_facts(printer *print, size_t indent, bool wants_gap) {
    static const column columns[] = {{NULL, STYLE_FAINT, false}, {NULL, STYLE_PLAIN, false}};
    BEGIN_TABLE(print, columns, indent, wants_gap);
}

static span span_of(const char *string) {
    return (span){string, string ? strlen(string) : 0};
}

static void widen_column(size_t *width, span cell) {
    size_t needed = ushi_display_width(cell);
    if (needed > WIDEST_ALIGNED_CELL || (!needed && cell.length))
        needed = 1;
    *width = MAX(*width, needed);
}

static void write_cell(printer *print, span cell, style chosen) {
    table_state *state = &print->table;
    size_t index = state->next_column;
    if (!index)
        state->owed_spaces = state->indent;
    if (state->widths[index]) {
        bool aligns_right = state->columns[index].aligns_right;
        size_t padding = state->widths[index] - MIN(ushi_display_width(cell), state->widths[index]);
        state->owed_spaces += aligns_right ? padding : 0;
        if (cell.length) {
            ushi_text_spaces(&print->out, state->owed_spaces);
            ushi_begin_style(print, &print->out, chosen);
            text_bytes(&print->out, cell.data, cell.length);
            ushi_end_style(print, &print->out, chosen);
            state->owed_spaces = 0;
        }
        state->owed_spaces += COLUMN_GAP + (aligns_right ? 0 : padding);
    }
    if (index + 1 == state->column_count)
        text_char(&print->out, '\n');
}

static void add_cell(printer *print, span cell, style chosen) {
    table_state *state = &print->table;
    if (state->pass == TABLE_WRITING) {
        write_cell(print, cell, chosen);
    } else {
        widen_column(&state->widths[state->next_column], cell);
        /* Measuring writes nothing, so it must stop by itself where writing would. */
        state->measured_bytes += cell.length + !state->next_column;
        within_output_limit(&print->job, state->measured_bytes, ushi_output_limit(&print->job));
    }
    if (++state->next_column == state->column_count)
        state->next_column = 0;
}

bool ushi_next_table_pass(printer *print) {
    table_state *state = &print->table;
    if (state->pass == TABLE_NEW) {
        state->pass = TABLE_MEASURING;
        return true;
    }
    if (state->pass == TABLE_WRITING || !state->measured_bytes || print->job.status)
        return false;
    state->pass = TABLE_WRITING;
    if (state->wants_gap)
        text_char(&print->out, '\n');
    for (size_t i = 0; state->columns[0].title && i < state->column_count; i++) {
        span title = span_of(state->columns[i].title);
        if (state->widths[i])
            widen_column(&state->widths[i], title);
        add_cell(print, title, STYLE_FAINT);
    }
    return true;
}

void ushi_end_cell(printer *print) {
    add_cell(print, take_cell(print), print->table.columns[print->table.next_column].style);
}

void ushi_cell_text(printer *print, const char *string) {
    ushi_text_name(&print->cell, string);
    ushi_end_cell(print);
}

void ushi_cell_number(printer *print, uint32_t value) {
    if (value != USH_NONE)
        text_unsigned(&print->cell, value);
    ushi_end_cell(print);
}

void ushi_cell_amount(printer *print, uint64_t value) {
    ushi_text_amount(&print->cell, value);
    ushi_end_cell(print);
}

void ushi_cell_hex(printer *print, uint64_t value) {
    ushi_text_hex(&print->cell, value, 1);
    ushi_end_cell(print);
}

void ushi_cell_descriptor_count(printer *print, uint32_t count) {
    if (count)
        ushi_cell_number(print, count);
    else
        ushi_cell_text(print, "unbounded");
}

void ushi_end_fact(printer *print, const char *label) {
    add_cell(print, span_of(label), STYLE_FAINT);
    ushi_end_cell(print);
}

void ushi_add_fact(printer *print, const char *label, const char *string) {
    if (string) {
        ushi_text_name(&print->cell, string);
        ushi_end_fact(print, label);
    }
}
