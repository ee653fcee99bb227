#include "batch/rewrite.h"
#include "io/print.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* Each take_ function moves past what it reads, and says whether that was there. */

static bool take_character(const char **at, char wanted) {
    bool is_there = **at == wanted;
    *at += is_there;
    return is_there;
}

static bool take_number(const char **at, uint32_t *number) {
    if (!isdigit((unsigned char)**at))
        return false;
    char *end;
    unsigned long long value = strtoull(*at, &end, 10);
    *at = end;
    *number = (uint32_t)value;
    return value < USH_NONE;
}

static bool take_number_or_star(const char **at, bool *has_number, uint32_t *number) {
    *has_number = !take_character(at, '*');
    return !*has_number || take_number(at, number);
}

static char take_class(const char **at) {
    char letter = (char)tolower((unsigned char)**at);
    if (!letter || !strchr("btusci", letter))
        return 0;
    ++*at;
    return letter;
}

static bool take_change(const char **at, ush_adjustment *change) {
    if (take_character(at, '*'))
        return true;
    int sign = take_character(at, '+') ? 1 : take_character(at, '-') ? -1 : 0;
    uint32_t amount;
    if (!take_number(at, &amount))
        return false;
    *change =
        (ush_adjustment){sign ? USH_ADJUST_SHIFT : USH_ADJUST_SET, sign < 0 ? -(int64_t)amount : amount};
    return true;
}

/* [SET:][CLASS]BINDING */
static bool parse_slot(const char *at, ush_move *move) {
    ush_move chosen = *move;
    if (strchr(at, ':') &&
        !(take_number_or_star(&at, &chosen.has_set, &chosen.set) && take_character(&at, ':')))
        return false;
    chosen.register_class = take_class(&at);
    if (!take_number_or_star(&at, &chosen.has_binding, &chosen.binding) || *at)
        return false;
    *move = chosen;
    return true;
}

static bool parse_kind(const char *name, ush_move *move) {
    for (int kind = 1; strcmp(ush_resource_kind_name((ush_resource_kind)kind), "unknown") != 0; kind++)
        if (strcmp(ush_resource_kind_name((ush_resource_kind)kind), name) == 0)
            move->kind = (ush_resource_kind)kind;
    return move->kind != USH_RESOURCE_UNKNOWN;
}

static char *copy_of(const char *string, size_t length) {
    char *copy = memcpy(resize(NULL, length + 1, 1), string, length);
    copy[length] = 0;
    return copy;
}

static const char *parse_condition(const char *condition, ush_move *move, bool *has_slot) {
    if (strncmp(condition, "kind:", 5) == 0)
        return !move->kind && parse_kind(condition + 5, move)
                   ? NULL
                   : "'%s' needs one kind as reflect spells it, such as kind:sampled_image";
    /* The library takes "c4" as a name first, and as a register only if nothing has that name. */
    bool may_be_name = *condition && strchr("ciCI", *condition) && !strchr(condition, '*');
    if (!may_be_name && parse_slot(condition, move)) {
        bool is_second = *has_slot;
        *has_slot = true;
        return is_second ? "'%s' chooses by two slots; give a move for each" : NULL;
    }
    bool is_marked = strncmp(condition, "name:", 5) == 0;
    const char *name = is_marked ? condition + 5 : condition;
    if (!*name || (!is_marked && (isdigit((unsigned char)*name) || strchr(name, '*'))))
        return "'%s' needs a slot such as 0:t3, a name or a kind before the =";
    if (move->name)
        return "'%s' chooses by two names; give a move for each";
    move->name = copy_of(name, strlen(name));
    return NULL;
}

/* A comma inside brackets belongs to a name, such as Pair<int, float>. */
static char *find_separator(char *at) {
    for (int depth = 0; *at; at++) {
        if (*at == ',' && depth <= 0)
            return at;
        depth += (strchr("<([", *at) != NULL) - (strchr(">)]", *at) != NULL);
    }
    return NULL;
}

static const char *parse_choice(char *choice, ush_move *move) {
    const char *problem = NULL;
    bool has_slot = false;
    for (char *next; choice && !problem; choice = next) {
        next = find_separator(choice);
        if (next)
            *next++ = 0;
        problem = parse_condition(choice, move, &has_slot);
    }
    return problem;
}

/* [SET:][CLASS]BINDING, where a class only narrows the choice. */
static const char *parse_place(const char *at, ush_move *move) {
    bool has_set = !strchr(at, ':') || (take_change(&at, &move->new_set) && take_character(&at, ':'));
    char letter = take_class(&at);
    if (!has_set || !take_change(&at, &move->new_binding) || *at)
        return "'%s' needs [SET:]BINDING after the =, each a number below 4294967295, +N, -N or *";
    if (letter && move->register_class && letter != move->register_class)
        return "'%s' would change a register's class, which its type decides";
    if (letter)
        move->register_class = letter;
    if (move->target != USH_MOVE_RESOURCES &&
        (move->has_set || move->new_set.kind || move->register_class || move->kind))
        return "'%s' gives a set, class or kind, but an input or output has only a name and a location";
    return NULL;
}

static const char *add_move(command_line *options, const option_row *row, const char *argument) {
    const char *sign = strrchr(argument, '=');
    if (!sign)
        return "a move is WHAT=WHERE, such as 0:t3=1:5, not '%s'";
    options->moves = resize(options->moves, (size_t)options->move_count + 1, sizeof *options->moves);
    ush_move *move = &options->moves[options->move_count++];
    *move = (ush_move){.target = (ush_move_target)row->value};
    char *choice = copy_of(argument, (size_t)(sign - argument));
    const char *problem = parse_choice(choice, move);
    free(choice);
    return problem ? problem : parse_place(sign + 1, move);
}

static ush_status rebind_shader(rewrite_task *task, ush_error *error) {
    ush_rebind_options settings = {sizeof settings, task->options->moves, task->options->move_count,
                                   sizeof(ush_move)};
    return ush_rebind(task->context, task->shader, &settings, ush_buffer_writer(&task->result), error);
}

static int run(const command_line *options) {
    if (!options->move_count)
        return usage_error(options->command, "rebind needs a --move, --move-input or --move-output", NULL);
    return run_rewrite(options, rebind_shader, NULL);
}

static const option_row move_options[] = {
    {"move", 'm', "WHAT=WHERE", "Move resources", .apply = add_move, .value = USH_MOVE_RESOURCES},
    {"move-input", 0, "WHAT=WHERE", "SPIR-V: move inputs, by name or location", .apply = add_move,
     .value = USH_MOVE_INPUTS},
    {"move-output", 0, "WHAT=WHERE", "SPIR-V: move outputs likewise", .apply = add_move,
     .value = USH_MOVE_OUTPUTS},
    {0},
};

static const example examples[] = {
    {"Move albedo to set 1, binding 4", "rebind -m albedo=1:4 shader.spv -o moved.spv"},
    {"Move two registers", "rebind -m t1=t0 -m s2=s0 shader.dxil -o moved.dxil"},
    {"Move all of set 0 to set 2", "rebind -m '0:*=2:*' shader.spv -o moved.spv"},
    {"Separate the b0, t0 and s0 that dxc -spirv puts on one binding",
     "rebind -m 't*=+16' -m 's*=+32' shader.spv -o moved.spv"},
    {"Shift the samplers of set 0", "rebind -m '0:*,kind:sampler=+8' shader.spv -o moved.spv"},
    {"Shift every input's location", "rebind --move-input '*=+1' shader.spv -o moved.spv"},
    {0},
};

const command rebind_command = {
    .name = "rebind",
    .operands = "FILE...",
    .summary = "Move resources to other sets, spaces and bindings",
    .description = "Each move chooses in the shader as it was given. One that matches nothing, or\n"
                   "that makes two things collide, is refused. Give one file and -o, or any number\n"
                   "and --in-place.\n\n"
                   "WHAT is one or more of these, with commas between:\n"
                   "  [SET:][CLASS]BINDING     a slot; a number may be *, and no SET means any\n"
                   "  NAME or name:NAME        a name, as reflect shows it\n"
                   "  kind:KIND                a kind, such as sampler or storage_image\n"
                   "WHERE is [SET:]BINDING, each a number, a shift (+N or -N), or * to keep it.\n"
                   "In Direct3D, SET is the register space, and CLASS is b, t, u or s. Direct3D 9\n"
                   "also has c and i, and its constants move one by one, by name or register.",
    .examples = examples,
    .option_groups =
        (const option_row *const[]){move_options, output_options, in_place_options, name_list_options,
                                    debug_options, array_options, limit_options, help_options, NULL},
    .run = run,
};
