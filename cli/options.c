/* The options that commands share, and the parser. */
#include "command.h"
#include "print.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_THREADS = 1024, FIRST_LONG_CODE = 256 };

const char *set_switch(request *asked, uint32_t value, const char *argument) {
    (void)argument;
    asked->switches |= value;
    return NULL;
}

const char *set_list_flag(request *asked, uint32_t value, const char *argument) {
    (void)argument;
    asked->list_flags |= value;
    return NULL;
}

static const char *set_color(request *asked, uint32_t value, const char *argument) {
    (void)argument;
    asked->color = (color_choice)value;
    return NULL;
}

bool wants_color(color_choice choice, bool on_terminal) {
    if (choice != COLOR_AUTOMATIC)
        return choice == COLOR_ALWAYS;
    const char *no_color = getenv("NO_COLOR"), *terminal = getenv("TERM");
    return on_terminal && !(no_color && *no_color) && !(terminal && strcmp(terminal, "dumb") == 0);
}

static const char *add_entry_point(request *asked, uint32_t value, const char *argument) {
    (void)value;
    asked->entry_points =
        resize((void *)asked->entry_points, (size_t)asked->entry_point_count + 1, sizeof argument);
    asked->entry_points[asked->entry_point_count++] = argument;
    return NULL;
}

static const char *set_output(request *asked, uint32_t value, const char *argument) {
    (void)value;
    if (asked->output_path)
        return "-o is given twice, the second time as '%s'";
    asked->output_path = argument;
    return *argument ? NULL : "-o takes a file name, not '%s'";
}

static const char *set_name_list(request *asked, uint32_t value, const char *argument) {
    (void)value;
    if (asked->list_path)
        return "--files-from is given twice, the second time as '%s'";
    asked->list_path = argument;
    return *argument ? NULL : "--files-from takes a file name, not '%s'";
}

static const char *set_thread_count(request *asked, uint32_t value, const char *argument) {
    (void)value;
    char *end;
    long count = strtol(argument, &end, 10);
    if (*end || count < 1 || count > MOST_THREADS)
        return "-j takes a number from 1 to 1024, not '%s'";
    asked->thread_count = (unsigned)count;
    return NULL;
}

const option_row json_options[] = {
    {"json", 0, NULL, "Print JSON: one object a line, indented on a terminal", set_switch, SWITCH_JSON},
    {0},
};

const option_row entry_options[] = {
    {"entry", 'e', "NAME", "Take this entry point from a file with several; may be repeated", add_entry_point,
     0},
    {0},
};

const option_row output_options[] = {
    {"output", 'o', "FILE", "Write to FILE; - is standard output", set_output, 0},
    {0},
};

const option_row folder_options[] = {
    {"output", 'o', "DIR", "Write the files into DIR, which is made if it is missing", set_output, 0},
    {0},
};

const option_row in_place_options[] = {
    {"in-place", 0, NULL, "Replace the input", set_switch, SWITCH_IN_PLACE},
    {0},
};

const option_row name_list_options[] = {
    {"files-from", 0, "LIST", "Also take the files that LIST names, one a line", set_name_list, 0},
    {0},
};

const option_row batch_options[] = {
    {"jobs", 'j', "N", "Work on N files at once (default: all cores)", set_thread_count, 0},
    {"skip-foreign", 0, NULL, "Pass over files that are not shaders", set_switch, SWITCH_SKIP_FOREIGN},
    {0},
};

const option_row color_options[] = {
    {"color", 0, NULL, "Use colour, even when not on a terminal", set_color, COLOR_ALWAYS},
    {"no-color", 0, NULL, "Use no colour", set_color, COLOR_NEVER},
    {0},
};

const option_row help_options[] = {
    {"help", 'h', NULL, "Print this help", set_switch, SWITCH_HELP},
    {"version", 0, NULL, "Print the version", set_switch, SWITCH_VERSION},
    {0},
};

size_t standard_input_uses(const request *asked) {
    size_t count = asked->list_path && strcmp(asked->list_path, "-") == 0;
    for (size_t i = 0; i < asked->file_count; i++)
        count += strcmp(asked->files[i], "-") == 0;
    return count;
}

int usage_error(const command *chosen, const char *problem, const char *subject) {
    ush_buffer message = {0};
    const char *gap = strstr(problem, "%s");
    put_string(&message, "unshade: ");
    if (gap) {
        put_bytes(&message, problem, (size_t)(gap - problem));
        put_escaped(&message, subject);
    }
    put_string(&message, gap ? gap + 2 : problem);
    put_format(&message, "\nTry 'unshade %s%s--help'.\n", chosen ? chosen->name : "", chosen ? " " : "");
    send_messages(&message);
    ush_buffer_free(&message);
    return STATUS_USAGE;
}

/* A command's options in the two forms that getopt_long takes. */
typedef struct parser {
    const option_row **rows;
    struct option *long_options;
    int count;
    ush_buffer letters;
} parser;

static void add_option(parser *self, const option_row *row) {
    size_t count = (size_t)self->count + 1;
    self->rows = (const option_row **)resize((void *)self->rows, count, sizeof *self->rows);
    self->long_options = resize(self->long_options, count + 1, sizeof *self->long_options);
    self->rows[self->count] = row;
    self->long_options[self->count] = (struct option){
        row->name, row->argument ? required_argument : no_argument, NULL, FIRST_LONG_CODE + self->count};
    self->long_options[++self->count] = (struct option){0};
    if (row->letter)
        put_format(&self->letters, "%c%s", row->letter, row->argument ? ":" : "");
}

static const option_row *find_row(const parser *self, int code) {
    for (int i = 0; i < self->count; i++)
        if (code == FIRST_LONG_CODE + i || (code && code == self->rows[i]->letter))
            return self->rows[i];
    return NULL;
}

/* Applies what getopt_long just returned. Returns NULL, or a problem and its subject. */
static const char *take_option(const parser *self, int code, char **arguments, request *asked,
                               const char **subject) {
    const option_row *row = find_row(self, code);
    *subject = arguments[optind - 1];
    if (code == ':')
        return "option '%s' needs an argument";
    if (!row)
        return optopt >= FIRST_LONG_CODE ? "option '%s' takes no argument" : "unknown option '%s'";
    if (code >= FIRST_LONG_CODE) {
        if (row->argument && optarg == *subject)
            *subject = arguments[optind - 2];
        /* A script that abbreviated an option would break when a later release added a similar one. */
        if (strcspn(*subject + 2, "=") != strlen(row->name))
            return "unknown option '%s'";
    }
    *subject = optarg;
    return row->apply(asked, row->value, optarg);
}

static bool take_options(const parser *self, int count, char **arguments, request *asked) {
    for (int code;
         (code = getopt_long(count, arguments, self->letters.data, self->long_options, NULL)) != -1;) {
        const char *subject, *problem = take_option(self, code, arguments, asked, &subject);
        char letter[] = {'-', (char)optopt, 0};
        if (problem) {
            bool is_unknown_letter = code == '?' && optopt && optopt < FIRST_LONG_CODE;
            usage_error(asked->command, problem, is_unknown_letter ? letter : subject);
            return false;
        }
    }
    return true;
}

bool parse_request(const command *chosen, int count, char **arguments, request *asked) {
    static const char *const standard_input[] = {"-"};
    parser self = {0};
    put_string(&self.letters, ":"); /* Leaves the messages to us. */
    for (const option_row *const *group = chosen->option_groups; *group; group++)
        for (const option_row *row = *group; row->name; row++)
            add_option(&self, row);
    *asked = (request){.command = chosen};
    bool parsed = take_options(&self, count, arguments, asked);
    free((void *)self.rows);
    free(self.long_options);
    ush_buffer_free(&self.letters);

    asked->files = (const char *const *)arguments + optind;
    asked->file_count = (size_t)(count - optind);
    if (!asked->file_count && !asked->list_path && chosen->defaults_to_standard_input) {
        asked->files = standard_input;
        asked->file_count = 1;
    }
    return parsed;
}
