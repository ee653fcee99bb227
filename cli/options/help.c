/* Help, from the tables of commands and options. */
#include "options/command.h"
#include "present/table.h"

const char program_summary[] = "Reads, lists, reflects, assembles and edits SPIR-V, DXIL and DXBC shaders.";

static const column help_columns[] = {{.title = NULL}, {.title = NULL}};

static void put_commands(ush_buffer *out, table *rows) {
    put_format(out, "Usage: unshade COMMAND [OPTIONS] FILE...\n\n%s\n\nCommands:\n", program_summary);
    table_begin(rows, help_columns, 2);
    for (const command *const *each = all_commands; *each; each++) {
        table_text(rows, (*each)->name);
        table_text(rows, (*each)->summary);
    }
    put_table(out, rows, 2, false);
    put_string(out, "\nThe format is told from the content. A FILE of - is standard input.\n"
                    "Exit status: 0 done, 1 an input was refused or a check failed, 2 wrong usage.\n"
                    "'unshade help COMMAND' gives its options and examples, and --version the version.\n");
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

static void put_usage(ush_buffer *out, table *rows, const command *chosen) {
    put_format(out, "Usage: unshade %s [OPTIONS] %s\n\n", chosen->name,
               chosen->verbs ? "VERB ..." : chosen->operands);
    put_format(out, "%s\n", chosen->description);
    if (!chosen->verbs)
        return;
    put_string(out, "\nVerbs:\n");
    table_begin(rows, help_columns, 2);
    for (const verb *each = chosen->verbs; each->name; each++) {
        put_format(&rows->cells, "%s %s", each->name, each->operands);
        table_end_cell(rows);
        table_text(rows, each->summary);
    }
    put_table(out, rows, 2, false);
}

static void put_examples(ush_buffer *out, const command *chosen) {
    put_string(out, "\nExamples:\n");
    for (const example *each = chosen->examples; each->purpose; each++)
        put_format(out, "  # %s\n  unshade %s\n", each->purpose, each->arguments);
}

static void put_options(ush_buffer *out, table *rows, const command *chosen) {
    put_string(out, "\nOptions:\n");
    table_begin(rows, help_columns, 2);
    for (const option_row *const *group = chosen->option_groups; *group; group++)
        for (const option_row *row = *group; row->name; row++)
            add_option_row(rows, row);
    put_table(out, rows, 2, false);
}

void put_help(ush_buffer *out, const command *chosen) {
    table rows = {0};
    if (chosen) {
        put_usage(out, &rows, chosen);
        put_options(out, &rows, chosen);
        put_examples(out, chosen);
    } else {
        put_commands(out, &rows);
    }
    table_free(&rows);
}
