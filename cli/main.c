#include "batch/debug_files.h"
#include "io/message.h"
#include "io/output.h"
#include "io/print.h"
#include "options/command.h"
#include "options/limit.h"
#include "platform/system.h"
#include "platform/thread.h"

#include <stdlib.h>
#include <string.h>

static const command *find_command(const char *name) {
    const command *const *each = all_commands;
    while (*each && strcmp((*each)->name, name) != 0)
        each++;
    return *each;
}

static int print_and_free(ush_buffer *text) {
    output out;
    bool printed = output_save(&out, NULL, text->data, text->size);
    ush_buffer_free(text);
    return printed ? STATUS_DONE : STATUS_FAILED;
}

static int print_help(const command *chosen) {
    ush_buffer text = {0};
    put_help(&text, chosen);
    return print_and_free(&text);
}

static int print_version(void) {
    ush_buffer text = {0};
    put_format(&text, "unshade %s\n", ush_version());
    return print_and_free(&text);
}

static int refuse_command(const char *name) {
    return usage_error(NULL, name[0] == '-' ? "expected a command before '%s'" : "unknown command '%s'",
                       name);
}

typedef struct large_stack_run {
    const command_line *options;
    int status;
} large_stack_run;

static void run_on_large_stack(void *user) {
    large_stack_run *run = user;
    run->status = run->options->command->run(run->options);
}

/* The system chose the first thread's stack, which holds the default nesting and may hold no more. */
static int run_within_limits(const command_line *options) {
    if (current_limits()->max_nesting <= DEFAULT_NESTING)
        return options->command->run(options);
    large_stack_run run = {options, STATUS_FAILED};
    thread *deep = thread_start(run_on_large_stack, &run, stack_for_nesting());
    if (!deep)
        run_out_of_memory();
    thread_hand_over(deep);
    return run.status;
}

static bool is_same_path(const char *first, const char *second) {
    file_facts a, b;
    return second && !system_path_facts(first, &a) && !system_path_facts(second, &b) &&
           a.kind == FILE_REGULAR && is_same_file(&a, &b);
}

static int run_command_line(command_line *options) {
    const command *chosen = options->command;
    if (options->switches & SWITCH_HELP)
        return print_help(chosen);
    if (options->switches & SWITCH_VERSION)
        return print_version();
    if (!options->file_count && !options->list_path)
        return usage_error(chosen, "%s needs a file; - is standard input", chosen->name);
    adopt_limits(options);
    if (options->debug_path) {
        if (standard_input_uses(options) > 1)
            return usage_error(chosen, "standard input can be read only once", NULL);
        if (is_same_path(options->debug_path, options->output_path))
            return usage_error(chosen, "the output would replace the debug file '%s'", options->debug_path);
        options->debug_files = debug_files_open(options->debug_path);
        if (!options->debug_files)
            return STATUS_FAILED;
    }
    return run_within_limits(options);
}

static int run_command(const command *chosen, int count, char **arguments) {
    command_line options;
    int status =
        parse_command_line(chosen, count, arguments, &options) ? run_command_line(&options) : STATUS_USAGE;
    debug_files_free(options.debug_files);
    free(options.specializations);
    free((void *)options.entry_points);
    for (uint32_t i = 0; i < options.move_count; i++)
        free((void *)options.moves[i].name);
    free(options.moves);
    return status;
}

static bool asks_for_help(const char *word) {
    return strcmp(word, "help") == 0 || strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

int main(int count, char **arguments) {
    system_prepare();
    arguments = system_arguments(&count, arguments);
    if (count < 2) {
        ush_buffer text = {0};
        put_help(&text, NULL);
        send_messages(&text);
        return STATUS_USAGE;
    }
    if (strcmp(arguments[1], "--version") == 0)
        return print_version();
    bool wants_help = asks_for_help(arguments[1]);
    if (wants_help && (count == 2 || asks_for_help(arguments[2])))
        return print_help(NULL);
    const char *name = arguments[wants_help ? 2 : 1];
    const command *chosen = find_command(name);
    if (!chosen)
        return refuse_command(name);
    return wants_help ? print_help(chosen) : run_command(chosen, count - 1, arguments + 1);
}
