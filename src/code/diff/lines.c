/* Cuts a listing into lines, and takes the symbols and comments out of each. */
#include "base/text/pieces.h"
#include "code/diff/diff.h"
#include "code/tokens.h"

/* No listing with tokens holds these bytes, so a shape cannot forge them. */
enum { USE_IN_SHAPE = 0, DEFINITION_IN_SHAPE = 1 };

typedef struct line_cutter {
    code_differ *diff;
    code_side *side;
    listing_rules rules;
    const ush_token *token, *last_token; /* Those of the current line start at `token`. */
    key_map symbols;                     /* By identity. */
    VECTOR(char) shape;
    uint32_t opening; /* The line that opened the current body, or USH_NONE. */
} line_cutter;

typedef struct raw_line {
    uint32_t start, code_end, shown_end; /* A comment may lie between the two ends. */
    const ush_token *tokens, *tokens_end;
} raw_line;

/* ---- One line ---- */

/* Gives the place of the line feed. One inside a token, such as a string, does not end the line. */
static uint32_t find_line_end(line_cutter *self, uint32_t at) {
    const char *listing = self->side->text.items;
    for (uint32_t size = self->side->text.count;; self->token++) {
        uint32_t stop = self->token < self->last_token ? self->token->offset : size;
        const char *feed = memchr(listing + at, '\n', stop - at);
        if (feed || self->token == self->last_token)
            return feed ? (uint32_t)(feed - listing) : size;
        at = self->token->offset + self->token->size;
    }
}

static uint32_t without_end_spaces(const char *listing, uint32_t start, uint32_t end) {
    while (end > start && listing[end - 1] == ' ')
        end--;
    return end;
}

/* The code ends at a comment, unless that only leads to a definition, as LLVM's "; <label>:" does. */
static void cut_comment(const line_cutter *self, raw_line *line) {
    const char *listing = self->side->text.items;
    for (const ush_token *token = line->tokens; token < line->tokens_end; token++) {
        bool is_last = token + 1 == line->tokens_end;
        if (token->kind == USH_TOKEN_COMMENT && (is_last || token[1].kind != USH_TOKEN_DEFINITION)) {
            line->code_end = token->offset;
            line->shown_end = is_last ? line->shown_end : token->offset;
            line->tokens_end = token;
        }
    }
    line->code_end = without_end_spaces(listing, line->start, line->code_end);
    line->shown_end = without_end_spaces(listing, line->start, line->shown_end);
}

static bool is_free_symbol(const line_cutter *self, const ush_token *token) {
    return (token->kind == USH_TOKEN_USE || token->kind == USH_TOKEN_DEFINITION) &&
           token->identity != USH_NONE && token->identity >= self->rules.first_free_identity;
}

static span text_between(const line_cutter *self, uint32_t start, uint32_t end) {
    while (start < end && self->side->text.items[start] == ' ')
        start++;
    return (span){self->side->text.items + start, end > start ? end - start : 0};
}

static line_facts describe_line(const line_cutter *self, const raw_line *line) {
    line_facts facts = {.text = text_between(self, line->start, line->code_end), .identity = USH_NONE};
    const ush_token *token = line->tokens;
    while (token < line->tokens_end && token->kind != USH_TOKEN_DEFINITION)
        token++;
    if (!facts.text.length && token == line->tokens_end) {
        facts.flags = LINE_IS_IGNORED;
        return facts;
    }
    if (token < line->tokens_end) {
        facts.identity = token->identity;
        facts.name = (span){self->side->text.items + token->offset, token->size};
        facts.text = text_between(self, token->offset + token->size, line->code_end);
    }
    if (self->rules.describe)
        self->rules.describe(self->rules.state, &facts);
    else if (self->opening == USH_NONE)
        facts.flags = LINE_OPENS_BODY;
    return facts;
}

static void add_to_shape(line_cutter *self, const char *bytes, size_t size) {
    if (size && VECTOR_RESERVE(&self->diff->job->scratch, &self->shape, size)) {
        memcpy(self->shape.items + self->shape.count, bytes, size);
        self->shape.count += (uint32_t)size;
    }
}

static void add_mention(line_cutter *self, const ush_token *token, listed_line *line) {
    code_side *side = self->side;
    arena *memory = self->diff->memory;
    bool is_definition = token->kind == USH_TOKEN_DEFINITION;
    uint32_t symbol = ushi_key_map_get(&self->symbols, token->identity);
    if (symbol == USH_NONE) {
        symbol = side->symbols.count;
        if (!VECTOR_PUSH(memory, &side->symbols,
                         ((listed_symbol){USH_NONE, USH_NONE, {USH_NONE, USH_NONE}})) ||
            !ushi_key_map_set(&self->symbols, &memory->job->scratch, token->identity, symbol))
            return;
    }
    if (!VECTOR_PUSH(memory, &side->mentions,
                     ((symbol_mention){symbol, token->offset, token->size, is_definition})))
        return;
    side->symbols.items[symbol].spellings[is_definition] = side->mentions.count - 1;
    if (is_definition && line->defined == USH_NONE)
        line->defined = line->mention_count;
    line->mention_count++;
    add_to_shape(self, &(char){is_definition ? DEFINITION_IN_SHAPE : USE_IN_SHAPE}, 1);
}

static uint32_t number_shape(line_cutter *self) {
    code_differ *diff = self->diff;
    uint32_t number = ushi_string_set_find(&diff->shapes, self->shape.items, self->shape.count);
    if (number != USH_NONE)
        return number;
    const char *kept = ushi_arena_string(diff->memory, self->shape.items, self->shape.count);
    return diff->job->status ? 0 : ushi_string_set_add(&diff->shapes, diff->memory, kept, self->shape.count);
}

static void take_shape(line_cutter *self, const raw_line *raw, const line_facts *facts, listed_line *line) {
    const char *listing = self->side->text.items;
    uint32_t at = (uint32_t)(text_between(self, raw->start, raw->code_end).data - listing);
    self->shape.count = 0;
    for (const ush_token *token = raw->tokens; token < raw->tokens_end; token++) {
        bool is_symbol = is_free_symbol(self, token);
        if (!is_symbol && !(token->kind == USH_TOKEN_STRING && facts->flags & LINE_HAS_A_NAME))
            continue;
        add_to_shape(self, listing + at, token->offset > at ? token->offset - at : 0);
        at = MAX(at, token->offset + token->size);
        if (is_symbol)
            add_mention(self, token, line);
    }
    add_to_shape(self, listing + at, raw->code_end > at ? raw->code_end - at : 0);
    add_to_shape(self, facts->name.data, facts->name_that_counts);
    add_to_shape(self, "\n", 1);
    line->shape = self->diff->job->status ? 0 : number_shape(self);
}

static void add_listed_line(line_cutter *self, raw_line raw) {
    code_side *side = self->side;
    cut_comment(self, &raw);
    line_facts facts = describe_line(self, &raw);
    if (facts.flags & LINE_IS_IGNORED)
        return;
    listed_line line = {.offset = raw.start,
                        .size = raw.shown_end - raw.start,
                        .first_mention = side->mentions.count,
                        .flags = facts.flags,
                        .defined = USH_NONE,
                        .partner = USH_NONE};
    take_shape(self, &raw, &facts, &line);
    if (facts.flags & LINE_OPENS_BODY)
        self->opening = side->lines.count;
    else if (self->opening != USH_NONE)
        line.flags = LINE_IS_IN_BODY;
    if (facts.flags & LINE_CLOSES_BODY)
        self->opening = USH_NONE;
    (void)VECTOR_PUSH(self->diff->memory, &side->lines, line);
}

/* ---- The whole ---- */

static void index_lines(code_side *side) {
    for (uint32_t i = 0; i < side->symbols.count; i++)
        side->symbols.items[i].line = USH_NONE;
    for (uint32_t i = side->lines.count, end = i; i--;) {
        listed_line *line = &side->lines.items[i];
        const symbol_mention *mentions = mentions_in(side, line);
        for (uint32_t j = line->defined; j < line->mention_count; j++)
            if (mentions[j].is_definition)
                side->symbols.items[mentions[j].symbol].line = i;
        line->end = line->flags & LINE_IS_IN_BODY ? i + 1 : end;
        end = line->flags & LINE_IS_IN_BODY ? end : i;
    }
}

/* Debug data has constants and types of its own, which outlast it. */
static void drop_unused_lines(code_differ *self, code_side *side) {
    u32_vector *pending = &self->numbers;
    pending->count = 0;
    if (!VECTOR_RESERVE(self->memory, pending, side->lines.count))
        return;
    for (uint32_t i = 0; i < side->lines.count; i++)
        if (!(side->lines.items[i].flags & LINE_IS_OPTIONAL))
            pending->items[pending->count++] = i;
    while (pending->count) {
        const listed_line *line = &side->lines.items[pending->items[--pending->count]];
        for (uint32_t i = 0; i < line->mention_count; i++) {
            uint32_t used = defining_line(side, &mentions_in(side, line)[i]);
            if (used != USH_NONE && side->lines.items[used].flags & LINE_IS_OPTIONAL) {
                side->lines.items[used].flags &= ~(uint32_t)LINE_IS_OPTIONAL;
                pending->items[pending->count++] = used;
            }
        }
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < side->lines.count; i++)
        if (!(side->lines.items[i].flags & LINE_IS_OPTIONAL))
            side->lines.items[kept++] = side->lines.items[i];
    side->lines.count = kept;
}

/* A list that grew by doubling would leave as much again behind in the arena. */
static bool make_room_for_lines(code_differ *self, code_side *side, const ush_code *listed,
                                key_map *symbols) {
    uint64_t lines = 1, uses = 0, definitions = 1;
    for (uint32_t i = 0; i < side->text.count; i++)
        lines += side->text.items[i] == '\n';
    for (uint32_t i = 0; i < listed->token_count; i++) {
        uses += listed->tokens[i].kind == USH_TOKEN_USE;
        definitions += listed->tokens[i].kind == USH_TOKEN_DEFINITION;
    }
    arena *scratch = &self->job->scratch;
    return ushi_table_init(&symbols->lookup, scratch, (uint32_t)definitions) &&
           VECTOR_RESERVE(scratch, &symbols->entries, definitions) &&
           VECTOR_RESERVE(self->memory, &side->lines, lines) &&
           VECTOR_RESERVE(self->memory, &side->mentions, uses + definitions) &&
           VECTOR_RESERVE(self->memory, &side->symbols, definitions);
}

static bool join_pieces(code_differ *self, code_side *side, const text_pieces *pieces) {
    side->text.items = arena_alloc(self->memory, pieces->size + 1);
    if (!side->text.items)
        return false;
    for (const span *piece = pieces->list.items; side->text.count < pieces->size; piece++) {
        memcpy(side->text.items + side->text.count, piece->data, piece->length);
        side->text.count += (uint32_t)piece->length;
    }
    side->text.items[side->text.count] = 0;
    return true;
}

static bool cut_listing(code_differ *self, code_side *side, comparable_lister *list, view bytes) {
    line_cutter cutter = {.diff = self, .side = side, .opening = USH_NONE};
    text_pieces pieces = {.memory = &self->job->scratch};
    token_collector collector;
    ush_code listed = {0};
    if (!ushi_tokens_open(&collector, self->job, (ush_writer){ushi_keep_piece, &pieces}) ||
        !list(self->job, bytes, &collector.marked, &cutter.rules) ||
        !ushi_tokens_close(&collector, &(code_builder){.memory = pieces.memory, .result = &listed}) ||
        !join_pieces(self, side, &pieces) || !make_room_for_lines(self, side, &listed, &cutter.symbols))
        return false;
    cutter.token = listed.tokens;
    cutter.last_token = listed.tokens + listed.token_count;
    for (uint32_t at = 0; at < side->text.count && !self->job->status;) {
        const ush_token *first = cutter.token;
        uint32_t end = find_line_end(&cutter, at);
        add_listed_line(&cutter, (raw_line){at, end, end, first, cutter.token});
        at = end + 1;
    }
    return !self->job->status;
}

bool ushi_read_code_side(code_differ *self, code_side *side, comparable_lister *list, view bytes) {
    const arena mark = self->job->scratch;
    ush_context_options lifted;
    const ush_context_options *given = ushi_lift_output_limit(self->job, &lifted);
    bool is_cut = cut_listing(self, side, list, bytes);
    self->job->options = given;
    ushi_release_scratch(self->job, &mark);
    if (!is_cut)
        return false;
    index_lines(side);
    drop_unused_lines(self, side);
    index_lines(side);
    return !self->job->status;
}
