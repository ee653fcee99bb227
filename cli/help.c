/* Help, from the tables of commands and options. */
#include "command.h"
#include "table.h"

static const column help_columns[] = {{.title = NULL}, {.title = NULL}};

static void put_commands(ush_buffer *out, table *rows) {
    put_string(out,
               "Usage: unshade COMMAND [OPTIONS] FILE...\n\n"
               "Reads, lists, reflects, assembles and edits SPIR-V, DXIL and DXBC shaders.\n\nCommands:\n");
    table_begin(rows, help_columns, 2);
    for (const command *const *each = all_commands; *each; each++) {
        table_text(rows, (*each)->name);
        table_text(rows, (*each)->summary);
    }
    put_table(out, rows, 2, false);
    put_string(out, "\nThe format is told from the content. A FILE of - is standard input.\n"
                    "Exit status: 0 done, 1 an input was refused or a check failed, 2 wrong usage.\n"
                    "'unshade help COMMAND' gives its options, and 'unshade --version' the version.\n");
}

static void add_option_row(table *rows, const option_row *row) {
    if (row->letter)
        put_format(&rows->cells, "-%c, ", row->letter);
    else
        put_spaces(&rows->cells, 4);
    put_format(&rows->cells, "--%s", row->name);
    if (row->argument)
        put_format(&rows->cells, " %s", row->argument);
    table_end_cell(rows);
    table_text(rows, row->help);
}

static void put_options(ush_buffer *out, table *rows, const command *chosen) {
    put_format(out, "Usage: unshade %s [OPTIONS] %s\n\n", chosen->name, chosen->operands);
    put_string(out, chosen->description);
    put_string(out, "\n\nOptions:\n");
    table_begin(rows, help_columns, 2);
    for (const option_row *const *group = chosen->option_groups; *group; group++)
        for (const option_row *row = *group; row->name; row++)
            add_option_row(rows, row);
    put_table(out, rows, 2, false);
}

void put_help(ush_buffer *out, const command *chosen) {
    table rows = {0};
    if (chosen)
        put_options(out, &rows, chosen);
    else
        put_commands(out, &rows);
    table_free(&rows);
}
