/* Commands and their options are tables, which drive parsing, help, the man page and the completions. */
#ifndef CLI_OPTIONS_COMMAND_H
#define CLI_OPTIONS_COMMAND_H

#include <unshade/edit.h>
#include <unshade/present.h>

enum { STATUS_DONE, STATUS_FAILED, STATUS_USAGE };

typedef enum color_choice { COLOR_AUTOMATIC, COLOR_ALWAYS, COLOR_NEVER } color_choice;

typedef enum switch_flag {
    SWITCH_HELP = 1 << 0,
    SWITCH_VERSION = 1 << 1,
    SWITCH_JSON = 1 << 2,
    SWITCH_IN_PLACE = 1 << 3,
    SWITCH_SKIP_FOREIGN = 1 << 4,
    SWITCH_SUMMARY = 1 << 5,
    SWITCH_USED_ONLY = 1 << 6,
    SWITCH_NO_CODE = 1 << 7,
    SWITCH_QUICK = 1 << 8,
    SWITCH_FORCE = 1 << 9,
    SWITCH_CODE = 1 << 10
} switch_flag;

/* As in ush_context_options. Zero means that the limit is not set here. */
typedef struct limit_set {
    uint64_t max_input, max_memory, max_output, max_nesting;
} limit_set;

/* What the command line asks for. */
typedef struct command_line {
    const struct command *command;
    const char *const *files;
    size_t file_count;
    const char *list_path;   /* Of --files-from; NULL if not given. */
    const char *output_path; /* NULL if not given. */
    uint32_t switches;       /* switch_flag */
    uint32_t list_flags;     /* ush_list_flag */
    uint32_t code_flags;     /* ush_code_flag */
    const char *source_folder, *place;
    color_choice color;
    unsigned thread_count; /* 0 for one on each core. */
    ush_specialization *specializations;
    uint32_t specialization_count;
    uint32_t reflect_flags;  /* ush_reflect_flag */
    uint32_t assemble_flags; /* ush_assemble_flag */
    uint32_t strip_flags;    /* ush_strip_flag */
    const char *target_environment, *like_path, *array, *member;
    const char *root_signature_path, *prefix, *function;
    const char **entry_points;
    uint32_t entry_point_count;
    ush_move *moves;
    uint32_t move_count;
    const char *debug_path;
    struct debug_files *debug_files; /* What `debug_path` holds; NULL if it is not given. */
    limit_set limits;
} command_line;

typedef struct option_row {
    const char *name; /* Without the dashes. */
    char letter;      /* 0 if it has no short form. */
    /* What help calls its argument; NULL if it takes none. Shells complete FILE, PATH, LIST, DIR and ENV. */
    const char *argument;
    const char *help;
    /* Returns NULL, or a problem for usage_error, whose subject is the argument. If it starts with a space,
     * the option's name goes before it. */
    const char *(*apply)(command_line *options, const struct option_row *row, const char *argument);
    uint32_t offset; /* Of the member of the command line that `apply` sets. */
    uint32_t value;
} option_row;

/* A test runs each on the fixtures, and expects status 0 unless the purpose says "exits with 1". */
typedef struct example {
    const char *purpose;
    const char *arguments;
} example;

/* A word after the command's name that chooses what it does. */
typedef struct verb {
    const char *name;
    const char *operands; /* If they start with PART, shells complete a part's name. */
    const char *summary;
    size_t operand_count; /* How many operands come before the files. */
    uint32_t switches;    /* The switch_flag bits that it accepts. */
    int (*run)(const command_line *options, const char *const *operands);
} verb;

typedef struct command {
    const char *name;
    const char *operands; /* NULL if it has verbs. */
    const verb *verbs;    /* NULL, or ends with a row of zeros. */
    const char *summary;
    const char *description; /* The man page fills the lines again, unless they are indented. */
    const example *examples; /* Ends with a row of zeros. */
    const option_row *const *option_groups; /* Ends with NULL, and each group with a row of zeros. */
    bool defaults_to_standard_input;
    bool reads_any_wrapper;   /* It accepts even a wrapper that holds no shader. */
    limit_set default_limits; /* Limits that differ from the program's defaults. */
    int (*run)(const command_line *options);
} command;

/* Ends with NULL. */
extern const command *const all_commands[];
extern const char program_summary[];

extern const option_row json_options[], output_options[], folder_options[], in_place_options[],
    batch_options[], color_options[], array_options[], limit_options[], help_options[], name_list_options[],
    specialize_options[], entry_options[], debug_options[], summary_options[];

const char *set_flag(command_line *options, const option_row *row, const char *argument);
const char *set_text(command_line *options, const option_row *row, const char *argument);
const char *set_text_once(command_line *options, const option_row *row, const char *argument);

/* An option's row ends with one of these. */
#define SETS(function, member) .apply = (function), .offset = offsetof(command_line, member)
#define SETS_FLAG(member, flag) SETS(set_flag, member), .value = (flag)

ush_reflect_options reflect_options(const command_line *options);
/* JSON or text, indentation and colour, as the command line and the destination call for. */
ush_present_options present_options(const command_line *options, bool on_terminal);

/* `arguments[0]` is the command's name. On wrong usage, prints a message and returns false. */
bool parse_command_line(const command *chosen, int count, char **arguments, command_line *options);

/* How many of the files and the list of names are "-". */
size_t standard_input_uses(const command_line *options);

/* Prints `problem`, in which one %s may stand for `subject`, and where to find help. Gives STATUS_USAGE. */
int usage_error(const command *chosen, const char *problem, const char *subject);

/* The program's own help if `chosen` is NULL. */
void put_help(ush_buffer *out, const command *chosen);

#endif
