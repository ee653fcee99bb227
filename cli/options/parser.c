/* Reads a command line by a command's tables. */
#include "io/message.h"
#include "io/print.h"
#include "options/command.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_LONG_CODE = 256 };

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
    return STATUS_USAGE;
}

/* A command's options in the two forms that getopt_long takes. */
typedef struct option_parser {
    const option_row **rows;
    struct option *long_options;
    int count;
    ush_buffer letters;
} option_parser;

static void add_option(option_parser *parser, const option_row *row) {
    size_t count = (size_t)parser->count + 1;
    parser->rows = (const option_row **)resize((void *)parser->rows, count, sizeof *parser->rows);
    parser->long_options = resize(parser->long_options, count + 1, sizeof *parser->long_options);
    parser->rows[parser->count] = row;
    parser->long_options[parser->count] = (struct option){
        row->name, row->argument ? required_argument : no_argument, NULL, FIRST_LONG_CODE + parser->count};
    parser->long_options[++parser->count] = (struct option){0};
    if (row->letter)
        put_format(&parser->letters, "%c%s", row->letter, row->argument ? ":" : "");
}

static const option_row *find_row(const option_parser *parser, int code) {
    for (int i = 0; i < parser->count; i++)
        if (code == FIRST_LONG_CODE + i || (code && code == parser->rows[i]->letter))
            return parser->rows[i];
    return NULL;
}

/* Applies what getopt_long just returned. Returns NULL, or a problem and its subject. */
static const char *take_option(const option_parser *parser, int code, char **arguments, command_line *options,
                               const char **subject) {
    const option_row *row = find_row(parser, code);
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
    return row->apply(options, row, optarg);
}

static bool take_options(const option_parser *parser, int count, char **arguments, command_line *options) {
    for (int code;
         (code = getopt_long(count, arguments, parser->letters.data, parser->long_options, NULL)) != -1;) {
        const char *subject, *problem = take_option(parser, code, arguments, options, &subject);
        char letter[] = {'-', (char)optopt, 0};
        if (problem) {
            bool is_unknown_letter = code == '?' && optopt && optopt < FIRST_LONG_CODE;
            ush_buffer words = {0};
            if (*problem == ' ')
                put_format(&words, "--%s", find_row(parser, code)->name);
            put_string(&words, problem);
            usage_error(options->command, words.data, is_unknown_letter ? letter : subject);
            ush_buffer_free(&words);
            return false;
        }
    }
    return true;
}

bool parse_command_line(const command *chosen, int count, char **arguments, command_line *options) {
    static const char *const standard_input[] = {"-"};
    option_parser parser = {0};
    put_string(&parser.letters, ":"); /* getopt_long must not print messages of its own. */
    for (const option_row *const *group = chosen->option_groups; *group; group++)
        for (const option_row *row = *group; row->name; row++)
            add_option(&parser, row);
    *options = (command_line){.command = chosen};
    bool parsed = take_options(&parser, count, arguments, options);
    free((void *)parser.rows);
    free(parser.long_options);
    ush_buffer_free(&parser.letters);

    options->files = (const char *const *)arguments + optind;
    options->file_count = (size_t)(count - optind);
    if (!options->file_count && !options->list_path && chosen->defaults_to_standard_input) {
        options->files = standard_input;
        options->file_count = 1;
    }
    return parsed;
}
