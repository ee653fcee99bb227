/* The options that add comments to instructions, in `dis` and `cfg`. */
#ifndef CLI_OPTIONS_COMMENTS_H
#define CLI_OPTIONS_COMMENTS_H

#include "common/source_folder.h"
#include "options/command.h"

#include <unshade/code.h>

extern const option_row comment_options[];

/* Its flags are zero if no comment was asked for. Close `folder` after the call that takes the result. */
ush_code_options chosen_comments(const command_line *options, source_folder *folder);

#endif
