/* The verbs of `part` that write a file. `operands` are those between the verb and the files. */
#ifndef CLI_COMMANDS_PART_H
#define CLI_COMMANDS_PART_H

#include "options/command.h"

int run_part_get(const command_line *options, const char *const *operands);
int run_part_set(const command_line *options, const char *const *operands);
int run_part_remove(const command_line *options, const char *const *operands);

#endif
