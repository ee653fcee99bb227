#include "manual.h"

#include <string.h>

static const char opening[] = ".\\\" " GENERATED_NOTE "\n"
                              ".TH UNSHADE 1 2026-12-25 unshade\n"
                              ".nh\n"
                              ".ad l\n"
                              ".SH NAME\n"
                              "unshade \\- binutils for GPU shaders\n"
                              ".SH SYNOPSIS\n"
                              "\\fBunshade\\fR \\fICOMMAND\\fR [\\fIOPTIONS\\fR] \\fIFILE\\fR...\n"
                              ".br\n"
                              "\\fBunshade help\\fR [\\fICOMMAND\\fR]\n"
                              ".SH DESCRIPTION\n";

static const char conventions[] =
    "The format is told from the content.\n"
    "A shader may also be in a C array, hex text, a bgfx file, SMOL-V or a PDB.\n\n"
    "A FILE of - is standard input, and -o - is standard output.\n"
    "A FOLDER is read recursively, and output keeps the order of the inputs.\n"
    "Options may follow files, and -- ends them.\n"
    "An output file appears whole or not at all, and an input changes only under --in-place.";

static const char closing[] =
    ".SH ENVIRONMENT\n"
    ".TP\n.B NO_COLOR\nIf it is not empty, a terminal gets no colour.\n"
    ".TP\n.B TERM\nLikewise, if it is dumb.\n"
    ".SH EXIT STATUS\n"
    ".TP\n.B 0\nDone, perhaps with warnings.\n"
    ".TP\n.B 1\nAn input was refused, a check failed, or the output could not be written.\n"
    ".TP\n.B 2\nWrong usage.\n"
    ".SH SEE ALSO\n"
    ".BR dot (1),\n.BR spirv\\-val (1)\n"
    ".PP\nThe pages under docs/ in the source describe the JSON, the limits and each format.\n";

/* Escaped, so that hyphens and quotes can be pasted into a shell. */
static void put_text(ush_buffer *out, const char *text, size_t size) {
    static const char special[] = "-'`\\";
    static const char *const escapes[] = {"\\-", "\\(aq", "\\(ga", "\\e"};
    for (size_t i = 0; i < size; i++) {
        const char *found = strchr(special, text[i]);
        if (text[i] == '.' && out->data[out->size - 1] == '\n')
            put_string(out, "\\&");
        if (found)
            put_string(out, escapes[found - special]);
        else
            put_bytes(out, text + i, 1);
    }
}

static void put_between(ush_buffer *out, const char *before, const char *text, const char *after) {
    put_string(out, before);
    put_text(out, text, strlen(text));
    put_string(out, after);
}

static void put_paragraphs(ush_buffer *out, const char *text) {
    bool was_indented = false;
    while (*text) {
        size_t length = strcspn(text, "\n");
        bool is_indented = *text == ' ';
        if (is_indented != was_indented)
            put_string(out, is_indented ? ".nf\n" : ".fi\n");
        was_indented = is_indented;
        put_text(out, text, length);
        put_string(out, length ? "\n" : ".PP\n");
        text += length + (text[length] == '\n');
    }
    put_string(out, was_indented ? ".fi\n" : "");
}

static bool has_group(const command *chosen, const option_row *wanted) {
    const option_row *const *group = chosen->option_groups;
    while (*group && *group != wanted)
        group++;
    return *group != NULL;
}

/* NULL unless several commands have the group. */
static const command *first_sharer(const option_row *group) {
    const command *first = NULL;
    for (const command *const *each = all_commands; *each; each++) {
        if (!has_group(*each, group))
            continue;
        if (first)
            return first;
        first = *each;
    }
    return NULL;
}

static void put_group(ush_buffer *out, const option_row *group) {
    for (const option_row *row = group; row->name; row++) {
        put_string(out, ".TP\n");
        if (row->letter)
            put_format(out, "\\fB\\-%c\\fR, ", row->letter);
        put_between(out, "\\fB\\-\\-", row->name, "\\fR");
        if (row->argument)
            put_between(out, " \\fI", row->argument, "\\fR");
        put_between(out, "\n", row->help, ".\n");
    }
}

static void put_options(ush_buffer *out, const command *chosen) {
    for (const option_row *const *group = chosen->option_groups; *group; group++)
        if (!first_sharer(*group))
            put_group(out, *group);
    const char *before = ".PP\nShared options:\n\\fB\\-\\-";
    for (const option_row *const *group = chosen->option_groups; *group; group++) {
        for (const option_row *row = *group; row->name && first_sharer(*group); row++) {
            put_between(out, before, row->name, "\\fR");
            before = ",\n\\fB\\-\\-";
        }
    }
    put_string(out, ".\n");
}

static void put_command(ush_buffer *out, const command *chosen) {
    put_format(out, ".SS unshade %s [OPTIONS] ", chosen->name);
    put_between(out, "", chosen->verbs ? "VERB ..." : chosen->operands, "\n");
    put_paragraphs(out, chosen->description);
    for (const verb *each = chosen->verbs; each && each->name; each++) {
        put_format(out, ".TP\n\\fB%s\\fR ", each->name);
        put_between(out, "", each->operands, "\n");
        put_between(out, "", each->summary, ".\n");
    }
    put_options(out, chosen);
    for (const example *each = chosen->examples; each->purpose; each++) {
        put_between(out, ".PP\n", each->purpose, ":\n");
        put_between(out, ".RS 4\n.EX\nunshade ", each->arguments, "\n.EE\n.RE\n");
    }
}

void put_man_page(ush_buffer *out) {
    put_string(out, opening);
    put_paragraphs(out, program_summary);
    put_paragraphs(out, conventions);
    for (const command *const *each = all_commands; *each; each++) {
        put_format(out, ".TP 9\n.B %s\n", (*each)->name);
        put_between(out, "", (*each)->summary, ".\n");
    }
    put_string(out, ".SH COMMANDS\n");
    for (const command *const *each = all_commands; *each; each++)
        put_command(out, *each);
    put_string(out, ".SH SHARED OPTIONS\n");
    for (const command *const *each = all_commands; *each; each++)
        for (const option_row *const *group = (*each)->option_groups; *group; group++)
            if (first_sharer(*group) == *each)
                put_group(out, *group);
    put_string(out, closing);
}
