/* The --specialize option. */
#include "common/specializations.h"
#include "io/print.h"
#include "options/command.h"

static const char *add_specialization(command_line *options, const option_row *row, const char *argument) {
    (void)row;
    options->specializations = resize(options->specializations, (size_t)options->specialization_count + 1,
                                      sizeof(ush_specialization));
    return parse_specialization(argument, options->specializations, options->specialization_count++);
}

ush_reflect_options reflect_options(const command_line *options) {
    return (ush_reflect_options){sizeof(ush_reflect_options), options->specializations,
                                 options->specialization_count, options->reflect_flags};
}

const option_row specialize_options[] = {
    {"specialize", 0, "ID=VALUE", "Give a specialization constant a value; may be repeated",
     .apply = add_specialization},
    {0},
};
