#include "manual.h"

#include <unshade/parts.h>

static const char opening[] =
    "# " GENERATED_NOTE "\n\n"
    "function __unshade_in\n"
    "    set -l words (commandline -opc)\n"
    "    test \"$words[2]\" = \"$argv[1]\"\n"
    "end\n\n"
    "function __unshade_after\n"
    "    contains -- (commandline -opc)[-1] $argv\n"
    "end\n\n"
    "complete -c unshade -n '__unshade_in; or __unshade_in help' -f\n"
    "complete -c unshade -n __unshade_in -a help -d \"Print a command's options and examples\"\n"
    "complete -c unshade -n __unshade_in -l help -d 'Print the commands'\n"
    "complete -c unshade -n __unshade_in -l version -d 'Print the version'\n";

static void put_description(ush_buffer *out, const char *text) {
    put_string(out, " -d '");
    put_quoted(out, text, "'\\", "\\", "");
    put_string(out, "'\n");
}

static void put_option(ush_buffer *out, const command *chosen, const option_row *row) {
    static const char *const actions[] = {[OFFER_NOTHING] = " -x",
                                          [OFFER_FILES] = " -r -F",
                                          [OFFER_FOLDERS] = " -x -a '(__fish_complete_directories)'",
                                          [OFFER_ENVIRONMENTS] = " -x -a "};
    put_format(out, "complete -c unshade -n '__unshade_in %s' -l %s", chosen->name, row->name);
    if (row->letter)
        put_format(out, " -s %c", row->letter);
    if (row->argument)
        put_string(out, actions[offer_for(row)]);
    if (row->argument && offer_for(row) == OFFER_ENVIRONMENTS)
        put_format(out, "'%s'", target_environments);
    put_description(out, row->help);
}

static void put_verbs(ush_buffer *out, const command *chosen) {
    ush_buffer verbs = {0}, part_verbs = {0};
    for (const verb *each = chosen->verbs; each->name; each++) {
        put_format(&verbs, " %s", each->name);
        if (takes_part(each))
            put_format(&part_verbs, " %s", each->name);
    }
    for (const verb *each = chosen->verbs; each->name; each++) {
        put_format(out,
                   "complete -c unshade -n '__unshade_in %s; and not __fish_seen_subcommand_from%s' -f -a %s",
                   chosen->name, verbs.data, each->name);
        put_description(out, each->summary);
    }
    for (const char *const *name = part_names; part_verbs.size && *name; name++) {
        put_format(out, "complete -c unshade -n '__unshade_in %s; and __unshade_after%s' -f -a %s",
                   chosen->name, part_verbs.data, *name);
        put_description(out, ush_part_description(*name));
    }
    ush_buffer_free(&verbs);
    ush_buffer_free(&part_verbs);
}

void put_fish_completion(ush_buffer *out) {
    put_string(out, opening);
    for (const command *const *each = all_commands; *each; each++) {
        put_format(out, "\ncomplete -c unshade -n '__unshade_in; or __unshade_in help' -a %s", (*each)->name);
        put_description(out, (*each)->summary);
        if ((*each)->verbs)
            put_verbs(out, *each);
        const option_row *row;
        for (size_t i = 0; (row = option_at(*each, i)); i++)
            put_option(out, *each, row);
    }
}
