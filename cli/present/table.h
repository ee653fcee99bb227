/* Aligned tables. Cells are added row by row, and a column with nothing in it is left out. */
#ifndef CLI_PRESENT_TABLE_H
#define CLI_PRESENT_TABLE_H

#include "io/print.h"

enum { MOST_COLUMNS = 16 };

typedef struct column {
    const char *title; /* NULL in every column of a table with no heading. */
    style style;
    bool aligns_right;
} column;

/* Starts as all zeros, and may be used for one table after another. */
typedef struct table {
    const column *columns;
    size_t column_count;
    ush_buffer cells; /* Each ends in NUL. To compose one, put text here and call table_end_cell. */
} table;

void table_begin(table *rows, const column *columns, size_t column_count);
void table_free(table *rows);

void table_end_cell(table *rows);
/* Escaped. NULL leaves the cell empty. */
void table_text(table *rows, const char *string);
/* USH_NONE leaves the cell empty. */
void table_number(table *rows, uint32_t value);
/* With commas between the thousands. */
void table_amount(table *rows, uint64_t value);
void table_hex(table *rows, uint64_t value);

/* Puts nothing if there are no rows. */
void put_table(ush_buffer *out, const table *rows, size_t indent, bool color);

#endif
