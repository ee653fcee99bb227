#include "options/comments.h"

#include "commands/source.h"
#include "io/input.h"

const option_row comment_options[] = {
    {"annotate", 0, NULL, "Name what each line reaches, in a comment",
     SETS_FLAG(code_flags, USH_CODE_SHOW_REFERENCES)},
    {"source", 0, NULL, "Show the source lines above their instructions",
     SETS_FLAG(code_flags, USH_CODE_SHOW_SOURCE)},
    {"source-dir", 0, "DIR", "The same, and look here for files that are not embedded",
     SETS(set_text_once, source_folder)},
    {0},
};

ush_code_options chosen_comments(const command_line *options, source_folder *folder) {
    *folder = (source_folder){.path = options->source_folder, .reader = regular_files};
    return (ush_code_options){.size = sizeof(ush_code_options),
                              .flags = options->code_flags | (folder->path ? USH_CODE_SHOW_SOURCE : 0U),
                              .sources = &sources_options,
                              .find_source = folder->path ? find_in_source_folder : NULL,
                              .find_source_user = folder};
}
