/* The script needs no bash-completion package, and nothing newer than macOS's bash 3.2. */
#include "manual.h"

static const char logic[] =
    "\n_unshade_paths() {\n"
    "    local path\n"
    "    compopt -o filenames 2>/dev/null\n"
    "    while IFS= read -r path; do\n"
    "        COMPREPLY+=(\"$path\")\n"
    "    done < <(compgen \"$1\" -- \"$2\")\n"
    "}\n\n"
    "_unshade() {\n"
    "    local current=$2 options= verbs= part_verbs= files= folders= environments= others=\n"
    "    local operands=() pending= ended= word words i\n"
    "    COMPREPLY=()\n"
    "    _unshade_command \"${COMP_WORDS[1]}\"\n"
    "    for ((i = 2; i < COMP_CWORD; i++)); do\n"
    "        word=${COMP_WORDS[i]}\n"
    "        if [[ $pending ]]; then\n"
    "            [[ $word == = ]] || pending= # Bash splits --name=value into three words.\n"
    "        elif [[ $ended || $word != -?* ]]; then\n"
    "            operands+=(\"$word\")\n"
    "        elif [[ $word == -- ]]; then\n"
    "            ended=yes\n"
    "        elif [[ \"$files $folders $environments $others \" == *\" $word \"* ]]; then\n"
    "            pending=$word\n"
    "        fi\n"
    "    done\n"
    "    if ((COMP_CWORD == 1)); then\n"
    "        words=\"$_unshade_commands help\"\n"
    "        [[ $current != -* ]] || words='--help --version'\n"
    "    elif [[ ${COMP_WORDS[1]} == help ]]; then\n"
    "        ((COMP_CWORD > 2)) || words=$_unshade_commands\n"
    "    elif [[ $pending ]]; then\n"
    "        [[ \"$files \" != *\" $pending \"* ]] || _unshade_paths -f \"$current\"\n"
    "        [[ \"$folders \" != *\" $pending \"* ]] || _unshade_paths -d \"$current\"\n"
    "        [[ \"$environments \" != *\" $pending \"* ]] || words=$_unshade_environments\n"
    "    elif [[ ! $ended && $current == -* ]]; then\n"
    "        words=$options\n"
    "    elif [[ $verbs && ${#operands[@]} == 0 ]]; then\n"
    "        words=$verbs\n"
    "    elif [[ ${#operands[@]} == 1 && \"$part_verbs \" == *\" ${operands[0]} \"* ]]; then\n"
    "        words=$_unshade_parts\n"
    "    else\n"
    "        _unshade_paths -f \"$current\"\n"
    "    fi\n"
    "    [[ -z ${words-} ]] || COMPREPLY=($(compgen -W \"$words\" -- \"$current\"))\n"
    "}\n\n"
    "complete -F _unshade unshade\n";

/* Each word of a list has a space before it. Puts nothing for an empty list, and empties the list. */
static void put_variable(ush_buffer *out, const char *name, ush_buffer *words) {
    if (words->size)
        put_format(out, "        %s='%s'\n", name, words->data);
    ush_buffer_free(words);
}

static void put_command(ush_buffer *out, const command *chosen) {
    static const char *const offer_names[] = {[OFFER_NOTHING] = "others",
                                              [OFFER_FILES] = "files",
                                              [OFFER_FOLDERS] = "folders",
                                              [OFFER_ENVIRONMENTS] = "environments"};
    ush_buffer options = {0}, verbs = {0}, part_verbs = {0}, offers[COUNT_OF(offer_names)] = {{0}};
    const option_row *row;
    for (size_t i = 0; (row = option_at(chosen, i)); i++) {
        put_format(&options, " --%s", row->name);
        if (row->argument)
            put_format(&offers[offer_for(row)], " --%s", row->name);
        if (row->argument && row->letter)
            put_format(&offers[offer_for(row)], " -%c", row->letter);
    }
    for (const verb *each = chosen->verbs; each && each->name; each++) {
        put_format(&verbs, " %s", each->name);
        if (takes_part(each))
            put_format(&part_verbs, " %s", each->name);
    }
    put_format(out, "    %s)\n", chosen->name);
    put_variable(out, "options", &options);
    put_variable(out, "verbs", &verbs);
    put_variable(out, "part_verbs", &part_verbs);
    for (size_t i = 0; i < COUNT_OF(offers); i++)
        put_variable(out, offer_names[i], &offers[i]);
    put_string(out, "        ;;\n");
}

void put_bash_completion(ush_buffer *out) {
    put_string(out, "# " GENERATED_NOTE "\n\n_unshade_commands='");
    for (const command *const *each = all_commands; *each; each++)
        put_format(out, " %s", (*each)->name);
    put_string(out, "'\n_unshade_parts='");
    for (const char *const *name = part_names; *name; name++)
        put_format(out, " %s", *name);
    put_format(out, "'\n_unshade_environments='%s'\n\n", target_environments);
    put_string(
        out,
        "# Sets a command's options and verbs, and sorts the options that take an argument by its kind.\n"
        "_unshade_command() {\n    case $1 in\n");
    for (const command *const *each = all_commands; *each; each++)
        put_command(out, *each);
    put_string(out, "    esac\n}\n");
    put_string(out, logic);
}
