/* The options that commands share. */
#include "io/print.h"
#include "options/command.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_THREADS = 1024 };

const char *set_flag(command_line *options, const option_row *row, const char *argument) {
    (void)argument;
    *(uint32_t *)((char *)options + row->offset) |= row->value;
    return NULL;
}

const char *set_text(command_line *options, const option_row *row, const char *argument) {
    *(const char **)((char *)options + row->offset) = argument;
    return *argument ? NULL : " takes a name, not '%s'";
}

const char *set_text_once(command_line *options, const option_row *row, const char *argument) {
    if (*(const char **)((char *)options + row->offset))
        return " is given twice, the second time as '%s'";
    return set_text(options, row, argument);
}

static const char *set_color(command_line *options, const option_row *row, const char *argument) {
    (void)argument;
    options->color = (color_choice)row->value;
    return NULL;
}

static bool wants_color(color_choice choice, bool on_terminal) {
    if (choice != COLOR_AUTOMATIC)
        return choice == COLOR_ALWAYS;
    const char *no_color = getenv("NO_COLOR"), *terminal = getenv("TERM");
    return on_terminal && !(no_color && *no_color) && !(terminal && strcmp(terminal, "dumb") == 0);
}

ush_present_options present_options(const command_line *options, bool on_terminal) {
    ush_present_options present = {.size = sizeof present};
    if (options->switches & SWITCH_JSON)
        present.flags |= USH_PRESENT_JSON;
    if (on_terminal)
        present.flags |= USH_PRESENT_INDENT | USH_PRESENT_ASCII;
    if (wants_color(options->color, on_terminal))
        present.flags |= USH_PRESENT_COLOR;
    return present;
}

static const char *add_entry_point(command_line *options, const option_row *row, const char *argument) {
    (void)row;
    options->entry_points =
        resize((void *)options->entry_points, (size_t)options->entry_point_count + 1, sizeof argument);
    options->entry_points[options->entry_point_count++] = argument;
    return NULL;
}

static const char *set_thread_count(command_line *options, const option_row *row, const char *argument) {
    (void)row;
    char *end;
    long count = strtol(argument, &end, 10);
    if (*end || count < 1 || count > MAX_THREADS)
        return "-j takes a number from 1 to 1024, not '%s'";
    options->thread_count = (unsigned)count;
    return NULL;
}

const option_row json_options[] = {
    {"json", 0, NULL, "Print JSON: one object a line, indented on a terminal",
     SETS_FLAG(switches, SWITCH_JSON)},
    {0},
};

const option_row entry_options[] = {
    {"entry", 'e', "NAME", "Take this entry point from a file with several; may be repeated",
     .apply = add_entry_point},
    {0},
};

const option_row output_options[] = {
    {"output", 'o', "FILE", "Write to FILE; - is standard output", SETS(set_text_once, output_path)},
    {"force", 0, NULL, "Write even if that loses data or signs a damaged shader",
     SETS_FLAG(switches, SWITCH_FORCE)},
    {0},
};

const option_row folder_options[] = {
    {"output", 'o', "DIR", "Write the files into DIR, which is made if it is missing",
     SETS(set_text_once, output_path)},
    {0},
};

const option_row in_place_options[] = {
    {"in-place", 0, NULL, "Replace the input", SETS_FLAG(switches, SWITCH_IN_PLACE)},
    {0},
};

const option_row name_list_options[] = {
    {"files-from", 0, "LIST", "Also take the files that LIST names, one a line",
     SETS(set_text_once, list_path)},
    {0},
};

const option_row batch_options[] = {
    {"jobs", 'j', "N", "Work on N files at once (default: all cores)", .apply = set_thread_count},
    {"skip-foreign", 0, NULL, "Skip files that are not shaders", SETS_FLAG(switches, SWITCH_SKIP_FOREIGN)},
    {0},
};

const option_row array_options[] = {
    {"member", 0, "NAME", "Of a file's several shaders, take this one; or its number",
     SETS(set_text_once, member)},
    {"array", 0, "NAME", "The same, for an array in source text", SETS(set_text, array)},
    {0},
};

const option_row debug_options[] = {
    {"debug", 0, "PATH", "Take names and sources from this PDB, file or folder",
     SETS(set_text_once, debug_path)},
    {0},
};

const option_row color_options[] = {
    {"color", 0, NULL, "Use colour, even when not on a terminal", .apply = set_color, .value = COLOR_ALWAYS},
    {"no-color", 0, NULL, "Use no colour", .apply = set_color, .value = COLOR_NEVER},
    {0},
};

const option_row help_options[] = {
    {"help", 'h', NULL, "Print this help", SETS_FLAG(switches, SWITCH_HELP)},
    {"version", 0, NULL, "Print the version", SETS_FLAG(switches, SWITCH_VERSION)},
    {0},
};

size_t standard_input_uses(const command_line *options) {
    size_t count = options->list_path && strcmp(options->list_path, "-") == 0;
    count += options->debug_path && strcmp(options->debug_path, "-") == 0;
    for (size_t i = 0; i < options->file_count; i++)
        count += strcmp(options->files[i], "-") == 0;
    return count;
}
