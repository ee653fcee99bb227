/* Parses HLSL's root signature language, following the tables in syntax.h. */
#include "base/text/number.h"
#include "container/root_signature/check.h"
#include "container/root_signature/root_signature.h"
#include "container/root_signature/syntax.h"
#include "container/root_signature/text.h"

#include <float.h>
#include <stdio.h>

enum { LONGEST_QUOTE = 48, FLAG_BITS = 32, ENUM_VALUES = 0x200, CHOICES_SIZE = 160 };

typedef struct root_parser {
    job *job;
    root_text text;
    const char *at; /* Never at a blank. */
    ush_root_signature signature;
    bool has_flags;
    VECTOR(const ush_root_parameter *) parameters;
    VECTOR(const ush_static_sampler *) samplers;
    VECTOR(const ush_descriptor_range *) ranges; /* Of the table being parsed. */
    root_places places;
} root_parser;

static uint32_t offset_of(const root_parser *self, const char *at) {
    return self->text.offsets[at - self->text.letters];
}

static bool move_to(root_parser *self, const char *at) {
    self->at = at + strspn(at, " \t\r\n\f\v");
    return true;
}

static bool expected(const root_parser *self, const char *what) {
    const char *at = self->at;
    if (!*at)
        return MALFORMED(self->job, offset_of(self, at), "expected %s, but the text ends", what);
    return MALFORMED(self->job, offset_of(self, at), "expected %s, not '%.*s'", what,
                     (int)MIN(MAX(word_end(at) - at, 1), LONGEST_QUOTE), at);
}

static bool accept_character(root_parser *self, char wanted) {
    return *self->at == wanted && move_to(self, self->at + 1);
}

static bool expect_character(root_parser *self, char wanted) {
    return accept_character(self, wanted) || expected(self, (char[]){'\'', wanted, '\'', 0});
}

static bool accept_word(root_parser *self, const char *word) {
    return word && is_word(self->at, word) && move_to(self, self->at + strlen(word));
}

static bool parse_number(root_parser *self, const char *digits, const char *what, uint32_t *number) {
    uint64_t value = 0;
    const char *end = digits;
    for (; is_digit(*end) && value <= UINT32_MAX; end++)
        value = value * 10 + (uint64_t)(*end - '0');
    if (end == digits || value > UINT32_MAX || is_word_character(*end) || *end == '.')
        return expected(self, what);
    *number = (uint32_t)value;
    return move_to(self, end);
}

/* DXC rounds twice, through a double, and an integer has no negative zero. */
static bool parse_float(root_parser *self, uint32_t *bits) {
    const char *start = self->at + (self->at[0] == '+' && self->at[1] != '-');
    uint64_t parsed_bits;
    const char *end = ushi_parse_decimal(start, DOUBLE_FORMAT, &parsed_bits);
    end = end && lower_case(*end) == 'f' ? end + 1 : end;
    if (!end || is_word_character(*end))
        return expected(self, "a decimal number");
    double value = double_from_bits(parsed_bits);
    if (value > (double)FLT_MAX || value < (double)-FLT_MAX)
        return MALFORMED(self->job, offset_of(self, self->at), "this number is too large for a float");
    *bits = start + strspn(start, "-0") == end ? 0 : float_bits((float)value);
    return move_to(self, end);
}

static bool refuse_name(root_parser *self, const root_argument *argument, uint32_t limit) {
    const char *example = NULL;
    for (uint32_t value = 0; !example && value < limit; value++)
        example = ush_d3d_name(argument->names, value);
    char what[CHOICES_SIZE];
    int lead = snprintf(what, sizeof what, "a %s such as ", argument->kind == ROOT_FLAGS ? "flag" : "value");
    (void)snprintf(what + lead, sizeof what - (size_t)lead, "%s%s", argument->word, example ? example : "");
    for (char *c = what + lead; *c; c++)
        *c = (char)(is_letter(*c) ? *c & ~0x20 : *c);
    return expected(self, what);
}

static bool parse_name(root_parser *self, const root_argument *argument, uint32_t limit, uint32_t *value) {
    const char *rest = after_prefix(self->at, argument->word);
    for (*value = 0; rest && *value < limit; ++*value) {
        const char *name = ush_d3d_name(argument->names, *value);
        if (name && is_word(rest, name))
            return move_to(self, word_end(rest));
    }
    return refuse_name(self, argument, limit);
}

static bool parse_flags(root_parser *self, const root_argument *argument, uint32_t *bits) {
    const char *after_zeros = self->at + strspn(self->at, "0");
    *bits = 0;
    if (after_zeros != self->at && !is_word_character(*after_zeros))
        return move_to(self, after_zeros);
    do {
        uint32_t bit;
        if (!parse_name(self, argument, FLAG_BITS, &bit))
            return false;
        *bits |= UINT32_C(1) << bit;
    } while (accept_character(self, '|'));
    return true;
}

static bool parse_value(root_parser *self, const root_clause *clause, const root_argument *argument,
                        uint32_t *bits) {
    char what[CHOICES_SIZE];
    switch (argument->kind) {
    case ROOT_FLOAT: return parse_float(self, bits);
    case ROOT_ENUM: return parse_name(self, argument, ENUM_VALUES, bits);
    case ROOT_FLAGS: return parse_flags(self, argument, bits);
    case ROOT_REGISTER:
        (void)snprintf(what, sizeof what, "a register such as %c0", clause->register_letter);
        return lower_case(*self->at) == clause->register_letter ? parse_number(self, self->at + 1, what, bits)
                                                                : expected(self, what);
    default:
        *bits = USH_NONE;
        (void)snprintf(what, sizeof what, "a decimal number of 32 bits%s%s", argument->word ? " or " : "",
                       argument->word ? argument->word : "");
        return accept_word(self, argument->word) ||
               parse_number(self, self->at + (*self->at == '+'), what, bits);
    }
}

static const char *title_of(const root_argument *argument) {
    return argument->keyword ? argument->keyword : "a register";
}

static const root_argument *find_argument(root_parser *self, const root_clause *clause) {
    char choices[CHOICES_SIZE] = "SRV, UAV, CBV, Sampler";
    size_t length = clause->register_letter ? 0 : strlen(choices);
    for (size_t i = 0; i < clause->argument_count; i++) {
        const root_argument *argument = &clause->arguments[i];
        if (argument->keyword ? is_word(self->at, argument->keyword)
                              : is_letter(*self->at) && is_digit(self->at[1]))
            return argument;
    }
    for (size_t i = 0; i < clause->argument_count && length < sizeof choices; i++)
        length += (size_t)snprintf(choices + length, sizeof choices - length, "%s%s",
                                   !length                          ? ""
                                   : i + 1 < clause->argument_count ? ", "
                                                                    : " or ",
                                   title_of(&clause->arguments[i]));
    expected(self, choices);
    return NULL;
}

static bool parse_argument(root_parser *self, const root_clause *clause, void *record, uint32_t *seen) {
    uint32_t offset = offset_of(self, self->at), bits = 0;
    const root_argument *argument = find_argument(self, clause);
    if (!argument)
        return false;
    if (*seen >> (argument - clause->arguments) & 1)
        return MALFORMED(self->job, offset, "%s is given twice", title_of(argument));
    *seen |= UINT32_C(1) << (argument - clause->arguments);
    uint32_t first_version =
        clause == &ushi_root_sampler_clause ? USH_ROOT_VERSION_1_2 : USH_ROOT_VERSION_1_1;
    if (argument->kind == ROOT_FLAGS && self->text.version < first_version)
        return MALFORMED(self->job, offset, "these flags need the comment '// Root signature version %s'",
                         ush_d3d_name(USH_D3D_ROOT_VERSION, first_version));
    if ((accept_word(self, argument->keyword) && !expect_character(self, '=')) ||
        !parse_value(self, clause, argument, &bits))
        return false;
    memcpy((char *)record + argument->member, &bits, sizeof bits);
    return true;
}

/* Skips the keyword and the parenthesis, and returns a record that holds the clause's defaults. */
static void *begin_clause(root_parser *self, const root_clause *clause, size_t size) {
    char *record = arena_zeroed(&self->job->scratch, size);
    root_place place = {record, offset_of(self, self->at)};
    if (!record || !VECTOR_PUSH(&self->job->scratch, &self->places, place))
        return NULL;
    for (size_t i = 0; i < clause->argument_count; i++)
        memcpy(record + clause->arguments[i].member, &clause->arguments[i].default_bits, sizeof(uint32_t));
    return accept_word(self, clause->keyword) && expect_character(self, '(') ? record : NULL;
}

static bool end_clause(root_parser *self, const root_clause *clause, uint32_t seen) {
    if (*self->at != ')')
        return expected(self, "',' or ')'");
    for (size_t i = 0; i < clause->argument_count; i++)
        if (clause->arguments[i].is_required && !(seen >> i & 1))
            return MALFORMED(self->job, offset_of(self, self->at), "%s needs %s", clause->keyword,
                             title_of(&clause->arguments[i]));
    return accept_character(self, ')');
}

static void *parse_clause(root_parser *self, const root_clause *clause, size_t size) {
    void *record = begin_clause(self, clause, size);
    uint32_t seen = 0;
    do {
        if (!record || !parse_argument(self, clause, record, &seen))
            return NULL;
    } while (accept_character(self, ','));
    return end_clause(self, clause, seen) ? record : NULL;
}

/* The index of the clause that starts here, or USH_NONE. */
static uint32_t find_clause(const root_parser *self, const root_clause *clauses, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (is_word(self->at, clauses[i].keyword))
            return i;
    return USH_NONE;
}

static bool parse_range(root_parser *self, uint32_t kind) {
    ush_descriptor_range *range = parse_clause(self, &ushi_root_range_clauses[kind], sizeof *range);
    if (!range)
        return false;
    range->kind = kind;
    return VECTOR_PUSH(&self->job->scratch, &self->ranges, range);
}

static ush_root_parameter *parse_table(root_parser *self) {
    const root_clause *clause = &ushi_root_parameter_clauses[USH_ROOT_TABLE];
    ush_root_parameter *parameter = begin_clause(self, clause, sizeof *parameter);
    uint32_t seen = 0;
    memset(&self->ranges, 0, sizeof self->ranges);
    do {
        uint32_t kind = find_clause(self, ushi_root_range_clauses, COUNT_OF(ushi_root_range_clauses));
        if (!parameter ||
            !(kind == USH_NONE ? parse_argument(self, clause, parameter, &seen) : parse_range(self, kind)))
            return NULL;
    } while (accept_character(self, ','));
    parameter->ranges = self->ranges.items;
    parameter->range_count = self->ranges.count;
    return end_clause(self, clause, seen) ? parameter : NULL;
}

static bool parse_root_flags(root_parser *self) {
    if (self->has_flags)
        return MALFORMED(self->job, offset_of(self, self->at), "RootFlags is given twice");
    self->has_flags = true;
    return accept_word(self, ushi_root_flags_clause.keyword) && expect_character(self, '(') &&
           parse_flags(self, ushi_root_flags_clause.arguments, &self->signature.flags) &&
           expect_character(self, ')');
}

static bool parse_element(root_parser *self) {
    if (is_word(self->at, ushi_root_flags_clause.keyword))
        return parse_root_flags(self);
    if (is_word(self->at, ushi_root_sampler_clause.keyword)) {
        const ush_static_sampler *sampler = parse_clause(self, &ushi_root_sampler_clause, sizeof *sampler);
        return sampler && VECTOR_PUSH(&self->job->scratch, &self->samplers, sampler);
    }
    uint32_t kind = find_clause(self, ushi_root_parameter_clauses, COUNT_OF(ushi_root_parameter_clauses));
    if (kind == USH_NONE)
        return expected(self, "RootFlags, RootConstants, CBV, SRV, UAV, DescriptorTable or StaticSampler");
    ush_root_parameter *parameter =
        kind == USH_ROOT_TABLE ? parse_table(self)
                               : parse_clause(self, &ushi_root_parameter_clauses[kind], sizeof *parameter);
    if (!parameter)
        return false;
    parameter->kind = kind;
    return VECTOR_PUSH(&self->job->scratch, &self->parameters, parameter);
}

bool ushi_root_signature_assemble(job *work, const source_text *source, view *part) {
    root_parser self = {.job = work};
    if (!ushi_root_text_unwrap(work, source, &self.text))
        return false;
    for (move_to(&self, self.text.letters); *self.at;)
        if (!parse_element(&self) || (*self.at && !expect_character(&self, ',')))
            return false;
    ush_root_signature *signature = &self.signature;
    signature->version = self.text.version;
    signature->parameters = self.parameters.items;
    signature->parameter_count = self.parameters.count;
    signature->samplers = self.samplers.items;
    signature->sampler_count = self.samplers.count;
    return ushi_root_signature_check(work, signature, &self.places) &&
           ushi_root_signature_write(work, signature, part);
}
