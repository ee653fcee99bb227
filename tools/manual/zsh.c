#include "manual.h"

#include <unshade/parts.h>

static const char choice_of_command[] =
    "if ((CURRENT == 2)); then\n"
    "    names+=(\"help:Print a command's options and examples\")\n"
    "    _arguments '--help[Print the commands]' '--version[Print the version]' \\\n"
    "        ':command:{_describe command names}'\n"
    "    return\n"
    "fi\n\n"
    "shift words\n"
    "((CURRENT--))\n"
    "case $words[1] in\n"
    "help)\n"
    "    _arguments ':command:{_describe command names}'\n"
    "    ;;\n";

static void put_described(ush_buffer *out, const char *indent, const char *name, const char *description) {
    put_format(out, "%s'%s:", indent, name);
    put_quoted(out, description, "'", "'\\", "'");
    put_string(out, "'\n");
}

static void put_option(ush_buffer *out, const option_row *row) {
    static const char *const actions[] = {[OFFER_NOTHING] = " ",
                                          [OFFER_FILES] = "_files",
                                          [OFFER_FOLDERS] = "_path_files -/",
                                          [OFFER_ENVIRONMENTS] = "compadd -a environments"};
    /* The star lets an option be given again. The program says which may not. */
    put_string(out, row->argument ? "        '*'" : "        ");
    if (row->letter)
        put_format(out, "{-%c%s,", row->letter, row->argument ? "+" : "");
    put_format(out, "--%s%s%s'[", row->name, row->argument ? "=" : "", row->letter ? "}" : "");
    put_quoted(out, row->help, "'", "'\\", "'");
    put_string(out, "]");
    if (row->argument)
        put_format(out, ":%s:%s", row->argument, actions[offer_for(row)]);
    put_string(out, "' \\\n");
}

static void put_verbs(ush_buffer *out, const verb *verbs) {
    put_string(out, "    verbs=(\n");
    for (const verb *each = verbs; each->name; each++)
        put_described(out, "        ", each->name, each->summary);
    put_string(out, "    )\n    part_verbs=(");
    for (const verb *each = verbs; each->name; each++)
        if (takes_part(each))
            put_format(out, " %s", each->name);
    put_string(out, " )\n");
}

static void put_command(ush_buffer *out, const command *chosen) {
    put_format(out, "%s)\n", chosen->name);
    if (chosen->verbs)
        put_verbs(out, chosen->verbs);
    put_string(out, "    _arguments -s -S \\\n");
    const option_row *row;
    for (size_t i = 0; (row = option_at(chosen, i)); i++)
        put_option(out, row);
    if (chosen->verbs)
        put_string(out, "        ':verb:{_describe verb verbs}' \\\n"
                        "        ':part:{if (($part_verbs[(Ie)$line[1]])); then _describe part parts; else "
                        "_files; fi}' \\\n");
    put_string(out, "        '*:file:_files'\n    ;;\n");
}

void put_zsh_completion(ush_buffer *out) {
    put_format(out,
               "#compdef unshade\n# " GENERATED_NOTE
               "\n\nlocal context state state_descr line\nlocal -A opt_args\n"
               "local -a verbs part_verbs\nlocal -a environments=(%s)\nlocal -a parts=(\n",
               target_environments);
    for (const char *const *name = part_names; *name; name++)
        put_described(out, "    ", *name, ush_part_description(*name));
    put_string(out, ")\nlocal -a names=(\n");
    for (const command *const *each = all_commands; *each; each++)
        put_described(out, "    ", (*each)->name, (*each)->summary);
    put_string(out, ")\n\n");
    put_string(out, choice_of_command);
    for (const command *const *each = all_commands; *each; each++)
        put_command(out, *each);
    put_string(out, "esac\n");
}
