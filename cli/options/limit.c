#include "options/limit.h"

#include "io/message.h"
#include "io/print.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#define MIB (UINT64_C(1) << 20)

/* Output that waits in memory may take this fraction of the memory limit, since a buffer doubles as it grows.
 */
enum { TEXT_SHARE = 4 };
/* It may always take this much, so that the report's page fits however low the limit is. */
enum { LEAST_TEXT_BUDGET = 16 << 20 };
/* The library takes under 1 KiB for each level of nesting. A sanitizer's padding takes more. */
enum { BASE_STACK = 1 << 20, STACK_A_LEVEL = 4 << 10 };

static const struct {
    const char *name; /* As the library's messages have it. */
    uint64_t most;
    const char *problem;
} kinds[] = {
    [LIMIT_INPUT] = {"input limit", 2048 * MIB, "--max-input takes a size up to 2G, such as 64M, not '%s'"},
    [LIMIT_MEMORY] = {"memory limit", UINT64_MAX, "--max-memory takes a size, such as 2G, not '%s'"},
    [LIMIT_OUTPUT] = {"output limit", UINT64_MAX, "--max-output takes a size, such as 4G, not '%s'"},
    [LIMIT_NESTING] = {"nesting limit", 16384, "--max-nesting takes a number from 1 to 16384, not '%s'"},
};

/* These start as the library's defaults. */
static limit_set limits = {256 * MIB, 512 * MIB, 1024 * MIB, DEFAULT_NESTING};
static bool is_output_limit_given;
static uint32_t context_flags;

static uint64_t *limit_in(limit_set *set, limit_kind kind) {
    uint64_t *members[] = {&set->max_input, &set->max_memory, &set->max_output, &set->max_nesting};
    return members[kind];
}

/* Zero if it is no number, or is past `most`. */
static uint64_t parse_amount(const char *text, bool takes_unit, uint64_t most) {
    static const char units[] = "KMG";
    uint64_t value = 0;
    for (; isdigit((unsigned char)*text); text++) {
        if (value > (UINT64_MAX - 9) / 10)
            return 0;
        value = value * 10 + (uint64_t)(*text - '0');
    }
    const char *unit = takes_unit && *text ? strchr(units, toupper((unsigned char)*text)) : NULL;
    unsigned shift = unit ? 10 * (unsigned)(unit - units + 1) : 0;
    return text[unit != NULL] || value > most >> shift ? 0 : value << shift;
}

static const char *set_limit(command_line *options, const option_row *row, const char *argument) {
    limit_kind kind = (limit_kind)row->value;
    uint64_t amount = parse_amount(argument, kind != LIMIT_NESTING, kinds[kind].most);
    *limit_in(&options->limits, kind) = amount;
    return amount ? NULL : kinds[kind].problem;
}

/* In the order of limit_kind. */
const option_row limit_options[] = {
    {"max-input", 0, "SIZE", "Refuse a larger input; SIZE may end in K, M or G", .apply = set_limit,
     .value = LIMIT_INPUT},
    {"max-memory", 0, "SIZE", "Refuse an input that needs more memory", .apply = set_limit,
     .value = LIMIT_MEMORY},
    {"max-output", 0, "SIZE", "Refuse an input that produces more output", .apply = set_limit,
     .value = LIMIT_OUTPUT},
    {"max-nesting", 0, "N", "Refuse types and constants that nest deeper", .apply = set_limit,
     .value = LIMIT_NESTING},
    {0},
};

void adopt_limits(const command_line *options) {
    limit_set layers[] = {options->command->default_limits, options->limits};
    for (size_t i = 0; i < COUNT_OF(layers); i++)
        for (limit_kind kind = LIMIT_INPUT; kind <= LIMIT_NESTING; kind++)
            if (*limit_in(&layers[i], kind))
                *limit_in(&limits, kind) = *limit_in(&layers[i], kind);
    is_output_limit_given = options->limits.max_output != 0;
    context_flags = options->switches & SWITCH_FORCE ? USH_CONTEXT_FORCE_EDITS : 0;
    if (!layers[0].max_memory && !layers[1].max_memory)
        context_flags |= USH_CONTEXT_GROW_MAX_MEMORY;
    if (!is_output_limit_given)
        context_flags |= USH_CONTEXT_GROW_MAX_OUTPUT;
}

static uint64_t text_budget(void) {
    uint64_t share = limits.max_memory / TEXT_SHARE;
    return share > LEAST_TEXT_BUDGET ? share : LEAST_TEXT_BUDGET;
}

void hold_output_in_memory(void) {
    if (is_output_limit_given || text_budget() >= limits.max_output)
        return;
    limits.max_output = text_budget();
    if (!(context_flags & USH_CONTEXT_GROW_MAX_MEMORY))
        context_flags &= ~(uint32_t)USH_CONTEXT_GROW_MAX_OUTPUT;
}

const limit_set *current_limits(void) {
    return &limits;
}

static ush_context *create_context_with(uint32_t flags, void (*warn)(void *user, const ush_error *warning),
                                        void *user) {
    ush_context_options settings = {.size = sizeof settings,
                                    .warn = warn,
                                    .warn_user = user,
                                    .max_input = limits.max_input,
                                    .max_memory = limits.max_memory,
                                    .max_output = limits.max_output,
                                    .max_nesting = (uint32_t)limits.max_nesting,
                                    .flags = flags};
    ush_context *context;
    if (ush_context_create(&settings, &context))
        run_out_of_memory();
    return context;
}

ush_context *create_context(void (*warn)(void *user, const ush_error *warning), void *user) {
    return create_context_with(context_flags, warn, user);
}

ush_context *create_forcing_context(void) {
    return create_context_with(context_flags | USH_CONTEXT_FORCE_EDITS, NULL, NULL);
}

size_t stack_for_nesting(void) {
    return BASE_STACK + (size_t)limits.max_nesting * STACK_A_LEVEL;
}

ush_status refuse_at_limit(ush_error *error, const char *words, limit_kind kind) {
    set_error(error, USH_ERROR_LIMIT, "");
    error->limit = (uint16_t)(USH_LIMIT_INPUT + kind);
    (void)snprintf(error->message, sizeof error->message, "%s the %s of %llu bytes", words, kinds[kind].name,
                   (unsigned long long)*limit_in(&limits, kind));
    return USH_ERROR_LIMIT;
}

ush_status check_output_size(uint64_t size, ush_error *error) {
    /* A limit that grows with the input is the library's to keep. */
    bool is_past = size > limits.max_output && !(context_flags & USH_CONTEXT_GROW_MAX_OUTPUT);
    return is_past ? refuse_at_limit(error, "the output passes", LIMIT_OUTPUT) : USH_OK;
}
