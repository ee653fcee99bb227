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
            ush_buffer words = {0};
            if (*problem == ' ')
                put_format(&words, "--%s", find_row(self, code)->name);
            put_string(&words, problem);
            usage_error(asked->command, words.data, is_unknown_letter ? letter : subject);
            ush_buffer_free(&words);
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
