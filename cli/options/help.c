/* Help, from the tables of commands and options. */
#include "io/print.h"
#include "options/command.h"

#include <string.h>

const char program_summary[] = "Reads, lists, reflects, assembles and edits SPIR-V and Direct3D shaders.";

/* `rows` holds a term and its meaning for each row, and each of them ends in NUL. This empties it. */
static void put_rows(ush_buffer *out, ush_buffer *rows) {
    const char *end = rows->data + rows->size;
    size_t width = 0;
    for (const char *term = rows->data; term < end; term = strchr(strchr(term, 0) + 1, 0) + 1)
        width = strlen(term) > width ? strlen(term) : width;
    for (const char *term = rows->data; term < end; term = strchr(strchr(term, 0) + 1, 0) + 1)
        put_format(out, "  %-*s  %s\n", (int)width, term, strchr(term, 0) + 1);
    rows->size = 0;
}

/* Ends the term that has been put in `rows`, and adds its meaning. */
static void end_row(ush_buffer *rows, const char *meaning) {
    put_bytes(rows, "", 1);
    put_bytes(rows, meaning, strlen(meaning) + 1);
}

static void put_commands(ush_buffer *out, ush_buffer *rows) {
    put_format(out, "Usage: unshade COMMAND [OPTIONS] FILE...\n\n%s\n\nCommands:\n", program_summary);
    for (const command *const *each = all_commands; *each; each++) {
        put_string(rows, (*each)->name);
        end_row(rows, (*each)->summary);
    }
    put_rows(out, rows);
    put_string(out, "\nThe format is told from the content. A FILE of - is standard input.\n"
                    "Exit status: 0 done, 1 an input was refused or a check failed, 2 wrong usage.\n"
                    "'unshade help COMMAND' gives its options and examples, and --version the version.\n");
}

static void add_option_row(ush_buffer *rows, const option_row *row) {
    if (row->letter)
        put_format(rows, "-%c, ", row->letter);
    else
        put_spaces(rows, 4);
    put_format(rows, "--%s", row->name);
    if (row->argument)
        put_format(rows, " %s", row->argument);
    end_row(rows, row->help);
}

static void put_usage(ush_buffer *out, ush_buffer *rows, const command *chosen) {
    put_format(out, "Usage: unshade %s [OPTIONS] %s\n\n", chosen->name,
               chosen->verbs ? "VERB ..." : chosen->operands);
    put_format(out, "%s\n", chosen->description);
    if (!chosen->verbs)
        return;
    put_string(out, "\nVerbs:\n");
    for (const verb *each = chosen->verbs; each->name; each++) {
        put_format(rows, "%s %s", each->name, each->operands);
        end_row(rows, each->summary);
    }
    put_rows(out, rows);
}

static void put_examples(ush_buffer *out, const command *chosen) {
    put_string(out, "\nExamples:\n");
    for (const example *each = chosen->examples; each->purpose; each++)
        put_format(out, "  # %s\n  unshade %s\n", each->purpose, each->arguments);
}

static void put_options(ush_buffer *out, ush_buffer *rows, const command *chosen) {
    put_string(out, "\nOptions:\n");
    for (const option_row *const *group = chosen->option_groups; *group; group++)
        for (const option_row *row = *group; row->name; row++)
            add_option_row(rows, row);
    put_rows(out, rows);
}

void put_help(ush_buffer *out, const command *chosen) {
    ush_buffer rows = {0};
    if (chosen) {
        put_usage(out, &rows, chosen);
        put_options(out, &rows, chosen);
        put_examples(out, chosen);
    } else {
        put_commands(out, &rows);
    }
    ush_buffer_free(&rows);
}
