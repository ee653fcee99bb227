/* `info --summary`: totals over all the inputs. */
#ifndef CLI_COMMANDS_SUMMARY_H
#define CLI_COMMANDS_SUMMARY_H

#include "options/command.h"

extern const option_row summary_options[];

int run_summary(const command_line *options);

#endif
