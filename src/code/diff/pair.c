/* Pairs the declarations, functions and symbols of two shaders. It starts from those that are alike and like
 * no other. Each pair of lines then vouches for the symbols that stand in the same places in both. */
#include "code/diff/diff.h"

#include <stdlib.h>

enum { DEEPEST_VALUE = 16, STEPS_PER_MENTION = 16 };

typedef struct symbol_vote {
    uint32_t symbols[2];
    uint32_t weight;
} symbol_vote;

typedef struct code_pairer {
    code_differ *diff;
    code_side *before, *after;
    VECTOR(line_pair) pending; /* Joined, but their operands and bodies are still to be looked at. */
    VECTOR(symbol_vote) votes;
    work_budget budget; /* For values that turn out to differ. Past it they are taken to. */
} code_pairer;

/* ---- Symbols and single lines ---- */

static bool are_both_single(const code_pairer *self, uint32_t before, uint32_t after) {
    return self->before->symbols.items[before].partner == USH_NONE &&
           self->after->symbols.items[after].partner == USH_NONE;
}

static bool join_symbols(code_pairer *self, uint32_t before, uint32_t after) {
    if (!are_both_single(self, before, after))
        return false;
    self->before->symbols.items[before].partner = after;
    self->after->symbols.items[after].partner = before;
    return true;
}

static void join_definitions(code_pairer *self, const listed_line *a, const listed_line *b) {
    const symbol_mention *first = mentions_in(self->before, a), *second = mentions_in(self->after, b);
    for (uint32_t i = a->defined, j = b->defined; i < a->mention_count && j < b->mention_count;) {
        if (first[i].is_definition && second[j].is_definition)
            join_symbols(self, first[i++].symbol, second[j++].symbol);
        else if (first[i].is_definition)
            j++;
        else
            i++;
    }
}

static bool try_symbols(code_pairer *self, uint32_t before, uint32_t after, uint32_t depth);

static bool are_one_value(code_pairer *self, const listed_line *a, const listed_line *b, uint32_t depth) {
    if (a->keys[KEY_DEEP] == b->keys[KEY_DEEP])
        return true;
    if (a->shape != b->shape || depth == DEEPEST_VALUE || !budget_try(&self->budget, a->mention_count))
        return false;
    const symbol_mention *first = mentions_in(self->before, a), *second = mentions_in(self->after, b);
    for (uint32_t i = 0; i < MIN(a->mention_count, b->mention_count); i++)
        if (!first[i].is_definition && !try_symbols(self, first[i].symbol, second[i].symbol, depth + 1))
            return false;
    return true;
}

/* For two lines that are in no body. */
static bool try_lines(code_pairer *self, line_pair pair, uint32_t depth) {
    const listed_line *a = line_of(self->diff, OLD_CODE, pair.lines[OLD_CODE]),
                      *b = line_of(self->diff, NEW_CODE, pair.lines[NEW_CODE]);
    if (a->partner != USH_NONE || b->partner != USH_NONE ||
        (a->flags ^ b->flags) & (LINE_OPENS_BODY | LINE_IS_IN_BODY) ||
        ((a->flags | b->flags) & LINE_IS_A_VALUE && !are_one_value(self, a, b, depth)))
        return false;
    /* A value that holds itself may have been joined meanwhile. */
    if (a->partner != USH_NONE || b->partner != USH_NONE)
        return false;
    link_lines(self->diff, pair);
    join_definitions(self, a, b);
    return VECTOR_PUSH(self->diff->memory, &self->pending, pair);
}

static bool is_declared(const code_side *side, uint32_t line) {
    return line != USH_NONE && !(side->lines.items[line].flags & LINE_IS_IN_BODY);
}

static bool try_symbols(code_pairer *self, uint32_t before, uint32_t after, uint32_t depth) {
    if (!are_both_single(self, before, after))
        return self->before->symbols.items[before].partner == after;
    line_pair lines = {{self->before->symbols.items[before].line, self->after->symbols.items[after].line}};
    bool is_global = is_declared(self->before, lines.lines[OLD_CODE]);
    if (is_global != is_declared(self->after, lines.lines[NEW_CODE]))
        return false;
    return is_global ? try_lines(self, lines, depth) : join_symbols(self, before, after);
}

/* Where a list has grown or shrunk, those that are left over stand for each other in order. */
static void follow_operands(code_pairer *self, const listed_line *a, const listed_line *b) {
    const symbol_mention *first = mentions_in(self->before, a), *second = mentions_in(self->after, b);
    bool is_in_step = a->mention_count == b->mention_count;
    for (uint32_t i = 0, j = 0; i < a->mention_count && j < b->mention_count;) {
        if (is_in_step || are_both_single(self, first[i].symbol, second[j].symbol))
            try_symbols(self, first[i++].symbol, second[j++].symbol, 0);
        else if (self->before->symbols.items[first[i].symbol].partner == USH_NONE)
            j++;
        else
            i++;
    }
}

/* ---- Bodies ---- */

static int by_symbols(const void *left, const void *right) {
    const uint32_t *a = ((const symbol_vote *)left)->symbols, *b = ((const symbol_vote *)right)->symbols;
    int side = a[OLD_CODE] == b[OLD_CODE] ? NEW_CODE : OLD_CODE;
    return (a[side] > b[side]) - (a[side] < b[side]);
}

static int by_weight(const void *left, const void *right) {
    uint32_t a = ((const symbol_vote *)left)->weight, b = ((const symbol_vote *)right)->weight;
    return a != b ? (a < b) - (a > b) : by_symbols(left, right);
}

static bool are_spelt_alike(span a, span b) {
    return a.length == b.length && memcmp(a.data, b.data, a.length) == 0;
}

static void cast_vote(code_pairer *self, const symbol_mention *a, const symbol_mention *b) {
    if (a->is_definition != b->is_definition || !are_both_single(self, a->symbol, b->symbol))
        return;
    bool keeps_register = defining_line(self->before, a) == USH_NONE &&
                          are_spelt_alike(mention_text(self->before, a), mention_text(self->after, b));
    symbol_vote vote = {{a->symbol, b->symbol}, a->is_definition ? 1U : 2U + keeps_register};
    (void)VECTOR_PUSH(self->diff->memory, &self->votes, vote);
}

static void cast_votes(code_pairer *self, const listed_line *a, const listed_line *b) {
    const symbol_mention *first = mentions_in(self->before, a), *second = mentions_in(self->after, b);
    if (a->mention_count == b->mention_count)
        for (uint32_t i = 0; i < a->mention_count; i++)
            cast_vote(self, &first[i], &second[i]);
    else if (a->defined != USH_NONE && b->defined != USH_NONE)
        cast_vote(self, &first[a->defined], &second[b->defined]);
}

/* One changed operand must not decide what a symbol stands for, so the most votes win. */
static void count_votes(code_pairer *self) {
    symbol_vote *votes = self->votes.items;
    uint32_t count = 0;
    if (!self->votes.count)
        return;
    qsort(votes, self->votes.count, sizeof *votes, by_symbols);
    for (uint32_t i = 0; i < self->votes.count; i++) {
        if (count && !by_symbols(&votes[count - 1], &votes[i]))
            votes[count - 1].weight += votes[i].weight;
        else
            votes[count++] = votes[i];
    }
    qsort(votes, count, sizeof *votes, by_weight);
    for (uint32_t i = 0; i < count; i++)
        try_symbols(self, votes[i].symbols[OLD_CODE], votes[i].symbols[NEW_CODE], 0);
    self->votes.count = 0;
}

static void pair_bodies(code_pairer *self, line_pair openings) {
    const listed_line *first = line_of(self->diff, OLD_CODE, openings.lines[OLD_CODE]);
    const listed_line *end = self->before->lines.items + first->end, *others = self->after->lines.items;
    ushi_align_bodies(self->diff, openings);
    for (const listed_line *line = first; line < end; line++)
        if (line->partner != USH_NONE && line->shape == others[line->partner].shape)
            join_definitions(self, line, &others[line->partner]);
    for (const listed_line *line = first; line < end; line++)
        if (line->partner != USH_NONE)
            cast_votes(self, line, &others[line->partner]);
    count_votes(self);
}

/* ---- Rounds over the declarations ---- */

typedef enum round_scope {
    OF_DEFINITIONS,  /* Functions too. */
    OF_DECLARATIONS, /* Those that define something. */
    OF_NAMED_FUNCTIONS,
    OF_ANNOTATED_FUNCTIONS, /* Such as entry points. */
    OF_FUNCTIONS,
    OF_ANNOTATIONS /* Declarations that define nothing. */
} round_scope;

typedef struct pairing_round {
    uint8_t scope; /* round_scope */
    uint8_t key;   /* line_key, for the first two scopes. */
    uint8_t rule;  /* repeat_rule */
    bool waits;    /* Its pairs are followed only after the next round, which is as sure. */
} pairing_round;

static const pairing_round pairing_rounds[] = {
    {OF_DEFINITIONS, KEY_IN_USE, ONLY_UNIQUE, true},
    {OF_DECLARATIONS, KEY_DEEP, ONLY_UNIQUE, true},
    {OF_NAMED_FUNCTIONS, 0, ONLY_UNIQUE, false},
    {OF_ANNOTATED_FUNCTIONS, 0, ANY_REPEATS, false},
    {OF_DEFINITIONS, KEY_DEEP, ONLY_UNIQUE, false},
    {OF_DEFINITIONS, KEY_DEPTH_1, ONLY_UNIQUE, false},
    {OF_DEFINITIONS, KEY_SHAPE, ONLY_UNIQUE, false},
    {OF_DEFINITIONS, KEY_IN_USE, ANY_REPEATS, false},
    {OF_FUNCTIONS, 0, ANY_REPEATS, false},
    {OF_DECLARATIONS, KEY_DEEP, ANY_REPEATS, false},
    {OF_DECLARATIONS, KEY_DEPTH_1, ANY_REPEATS, false},
    {OF_ANNOTATIONS, 0, ANY_REPEATS, false},
};

/* The same for two lines that differ only in symbols that have no partner yet. */
static uint64_t key_under_pairing(const code_side *side, const listed_line *line, bool is_old) {
    uint64_t hash = line->keys[KEY_SHAPE];
    for (uint32_t i = 0; i < line->mention_count; i++) {
        uint32_t symbol = mentions_in(side, line)[i].symbol, partner = side->symbols.items[symbol].partner;
        hash = hash_mix(hash + 1, is_old || partner == USH_NONE ? partner : symbol);
    }
    return hash;
}

/* A name is only a hint, and a number is none. */
static bool find_name_key(const code_side *side, const listed_line *line, uint64_t *key) {
    if (line->defined == USH_NONE)
        return false;
    span name = mention_text(side, &mentions_in(side, line)[line->defined]);
    *key = hash_bytes(0, name.data, name.length);
    return name.length > 1 && (name.data[1] < '0' || name.data[1] > '9');
}

/* False if the line takes no part in the round. */
static bool find_round_key(const code_pairer *self, const code_side *side, const listed_line *line,
                           pairing_round round, uint64_t *key) {
    bool is_function = line->flags & LINE_OPENS_BODY, defines = is_function || line->defined != USH_NONE;
    *key = round.scope <= OF_DECLARATIONS ? line->keys[round.key] : 0;
    switch ((round_scope)round.scope) {
    case OF_DEFINITIONS: return defines;
    case OF_DECLARATIONS: return defines && !is_function;
    case OF_NAMED_FUNCTIONS: return is_function && find_name_key(side, line, key);
    case OF_ANNOTATED_FUNCTIONS: return is_function && line->flags & LINE_IS_ANNOTATED;
    case OF_FUNCTIONS: return is_function;
    default: *key = key_under_pairing(side, line, side == self->before); return !defines;
    }
}

static void follow_pending(code_pairer *self) {
    for (uint32_t i = 0; i < self->pending.count && !self->diff->job->status; i++) {
        line_pair pair = self->pending.items[i];
        const listed_line *line = line_of(self->diff, OLD_CODE, pair.lines[OLD_CODE]);
        if (line->flags & LINE_OPENS_BODY)
            pair_bodies(self, pair);
        follow_operands(self, line, line_of(self->diff, NEW_CODE, pair.lines[NEW_CODE]));
    }
    self->pending.count = 0;
}

static void run_pairing_round(code_pairer *self, pairing_round round) {
    code_differ *diff = self->diff;
    uint64_t key;
    for (int which = OLD_CODE; which <= NEW_CODE; which++) {
        const code_side *side = &diff->sides[which];
        for (uint32_t i = 0; i < side->lines.count; i = side->lines.items[i].end)
            if (side->lines.items[i].partner == USH_NONE &&
                find_round_key(self, side, &side->lines.items[i], round, &key))
                add_keyed_line(diff, key, which, i);
    }
    ushi_pair_by_key(diff, (repeat_rule)round.rule);
    for (uint32_t i = 0; i < diff->candidates.count; i++)
        try_lines(self, diff->candidates.items[i], 0);
    if (!round.waits)
        follow_pending(self);
}

bool ushi_pair_code(code_differ *self) {
    code_pairer pairer = {.diff = self, .before = &self->sides[OLD_CODE], .after = &self->sides[NEW_CODE]};
    pairer.budget =
        make_budget(self->job, USH_NO_OFFSET, (uint64_t)pairer.before->mentions.count * STEPS_PER_MENTION);
    for (size_t i = 0; i < COUNT_OF(pairing_rounds) && !self->job->status; i++)
        run_pairing_round(&pairer, pairing_rounds[i]);
    return !self->job->status;
}
