/* Gives an edited program the original's bits wherever its text still reads as the original's did. */
#include "base/text/number.h"
#include "dxbc/assemble/lines.h"

/* Only a message can have more numbers than this, and those are matched by position alone. */
enum { MAX_NUMBERS = DXBC_MAX_OPERANDS * 4 };

typedef struct restorer {
    assembler *assembler;
    listed_program original, edited;
    bool is_exact; /* The listing came from an exact one, so its numbers are not rounded. */
    bool is_mixed; /* It has both plain and exact lines, and no warning has been given yet. */
} restorer;

/* ---- Which kind of listing was edited ---- */

enum { IN_PLAIN = 1, IN_EXACT = 2, IN_BOTH = 3 };

static void note_text(job *work, key_map *texts, uint64_t hash, uint32_t listings) {
    uint32_t before = ushi_key_map_get(texts, hash);
    ushi_key_map_set(texts, &work->scratch, hash, before == USH_NONE ? listings : before | listings);
}

/* Tells whether a plain or an exact listing was edited, by counting the lines that only one of them has. */
static void classify_listing(restorer *self) {
    job *work = self->assembler->job;
    key_map texts = {0};
    uint32_t lines[IN_BOTH + 1] = {0};
    for (uint32_t i = 0; i < self->original.lines.count; i++) {
        const listed_line *line = &self->original.lines.items[i];
        note_text(work, &texts, hash_words(original_words(line)), IN_EXACT);
        if (!line->is_hidden)
            note_text(work, &texts, self->original.summaries.items[i].keys[KEY_WHOLE], IN_PLAIN);
    }
    for (uint32_t i = 0; i < self->edited.lines.count; i++) {
        uint32_t listings = ushi_key_map_get(&texts, self->edited.summaries.items[i].keys[KEY_WHOLE]);
        lines[listings == USH_NONE ? 0 : listings]++;
    }
    self->is_exact = lines[IN_EXACT] && lines[IN_EXACT] >= lines[IN_PLAIN];
    self->is_mixed = lines[IN_EXACT] && lines[IN_PLAIN];
}

static void warn_of_mixed_listing(restorer *self, const listed_number *original, uint32_t offset) {
    char digits[NUMBER_ROOM] = "NaN";
    uint64_t bits = original->is_double ? original->bits : widen_float((uint32_t)original->bits);
    if (is_finite_in(DOUBLE_FORMAT, bits))
        *ushi_put_general(digits, double_from_bits(bits), original->is_double ? 17 : 9) = 0;
    ushi_warn(self->assembler->job, offset,
              self->is_exact
                  ? "this listing is mostly exact, so the original's %s is rounded, as written here"
                  : "this listing is mostly rounded, so the original's %s is kept here; to change "
                    "it, do not write six decimals",
              digits);
    self->is_mixed = false;
}

/* ---- Numbers ---- */

static void store_number(token_stream *tokens, const listed_number *number, uint64_t bits) {
    set_word(tokens, number->word, (uint32_t)bits);
    if (number->is_double)
        set_word(tokens, number->word + 1, (uint32_t)(bits >> 32));
}

static void restore_number(restorer *self, const listed_number *edited, const listed_number *original,
                           uint32_t offset) {
    if (!edited->may_be_rounded || original->bits == edited->shown)
        return;
    if (self->is_mixed)
        warn_of_mixed_listing(self, original, offset);
    if (!self->is_exact)
        store_number(&self->edited.tokens, edited, original->bits);
}

/* The ways in which an edited line's number can match one of the original's, from strongest to weakest. */
typedef enum match_kind {
    SAME_OPERAND,
    MOVED_OPERAND,
    SAME_PLACE,
    SAME_COMPONENT,
    SAME_DIGITS,
    MATCH_KINDS
} match_kind;

static bool reads_as_zero(const listed_number *number) {
    return number->shown << (number->is_double ? 1 : 33) == 0;
}

static bool numbers_match(const listed_number *a, const listed_number *b, match_kind kind) {
    if (a->shown != b->shown || a->is_double != b->is_double)
        return false;
    /* A zero in another component is more likely typed than moved. */
    if (kind == SAME_DIGITS)
        return !reads_as_zero(a);
    return a->component == b->component && (a->operand_hash == b->operand_hash || kind > MOVED_OPERAND) &&
           (a->operand == b->operand || kind == MOVED_OPERAND || kind == SAME_COMPONENT);
}

/* A new line that merely resembles an original one was probably typed, so a zero on it means zero. */
static bool should_restore_zeros(const restorer *self, uint32_t index) {
    const line_summary *edited = &self->edited.summaries.items[index];
    const line_summary *original = &self->original.summaries.items[edited->partner];
    return original->partner == index || original->keys[KEY_WHOLE] == edited->keys[KEY_WHOLE];
}

static void restore_numbers(restorer *self, const listed_line *line, const listed_line *source,
                            bool restores_zeros, uint32_t offset) {
    if (!line->number_count || !source->number_count)
        return;
    const listed_number *edited = self->edited.numbers.items + line->first_number;
    const listed_number *original = self->original.numbers.items + source->first_number;
    if (MAX(line->number_count, source->number_count) > MAX_NUMBERS) {
        for (uint32_t i = 0; i < MIN(line->number_count, source->number_count); i++)
            if (numbers_match(&edited[i], &original[i], SAME_COMPONENT) &&
                (restores_zeros || !reads_as_zero(&edited[i])))
                restore_number(self, &edited[i], &original[i], offset);
        return;
    }
    uint32_t found = 0, taken = 0;
    for (match_kind kind = SAME_OPERAND; kind < MATCH_KINDS; kind++) {
        for (uint32_t i = 0; i < line->number_count; i++) {
            for (uint32_t j = 0; !(found >> i & 1) && j < source->number_count; j++) {
                if (taken >> j & 1 || !numbers_match(&edited[i], &original[j], kind))
                    continue;
                found |= UINT32_C(1) << i;
                taken |= UINT32_C(1) << j;
                if (restores_zeros || !reads_as_zero(&edited[i]))
                    restore_number(self, &edited[i], &original[j], offset);
            }
        }
    }
}

/* ---- Other tokens ---- */

/* An instruction's segments are the words before its operands, each operand, and the trailing words. */
static view segment_of(const dxbc_instruction *instruction, uint32_t segment) {
    const ush_dxbc_instruction *head = &instruction->head;
    if (segment && segment <= head->operand_count)
        return (view){instruction->operands[segment - 1].data,
                      (size_t)instruction->operands[segment - 1].word_count * 4, 0};
    size_t first = segment ? head->first_trailing : 1,
           end = segment ? instruction->used_words : head->first_operand;
    return (view){head->data + first * 4, (end - first) * 4, 0};
}

static bool decode_without_length_word(const assembler *self, view words, dxbc_instruction *instruction) {
    ush_dxbc_walker walker = walker_over(self, words);
    return ushi_dxbc_next(&walker, instruction) && instruction->row &&
           !dxbc_has_length_word(load32(words.data));
}

/* Emits an edited instruction with the original's words for each segment that was not edited. Returns false
 * if it is no longer the same operation. */
static bool emit_merged(assembler *self, view edited_words, view shown_words, view original_words) {
    enum { LENGTH_BITS = DXBC_MAX_LENGTH << DXBC_LENGTH_SHIFT };
    dxbc_instruction edited, shown, original;
    if (!decode_without_length_word(self, edited_words, &edited) ||
        !decode_without_length_word(self, shown_words, &shown) ||
        !decode_without_length_word(self, original_words, &original) || edited.row != original.row)
        return false;
    uint32_t start = self->out.words.count, token = dxbc_word(&edited, 0) & ~(uint32_t)LENGTH_BITS;
    token |= original.head.controls & ~shown.head.controls;
    emit(&self->out, 0);
    for (uint32_t i = 0; i < edited.head.operand_count + 2; i++) {
        bool is_unedited = same_words(segment_of(&edited, i), segment_of(&shown, i));
        emit_words(&self->out, segment_of(is_unedited ? &original : &edited, i));
        if (!i && is_unedited)
            token = (token & ~DXBC_EXTENDED) | (dxbc_word(&original, 0) & DXBC_EXTENDED);
    }
    size_t used = (size_t)original.used_words * 4;
    emit_words(&self->out, view_part(original_words, used, original_words.size - used));
    uint32_t length = self->out.words.count - start;
    if (length > DXBC_MAX_LENGTH) {
        self->out.words.count = start;
        return false;
    }
    set_word(&self->out, start, token | length << DXBC_LENGTH_SHIFT);
    return true;
}

/* `source` is NULL for a new line. By now the tokens of both have the original's numbers. */
static void emit_line(restorer *self, const listed_line *line, const listed_line *source) {
    token_stream *out = &self->assembler->out;
    view words = words_of_line(&self->edited, line);
    if (source && !self->is_exact && !line->is_verbatim && !source->is_verbatim) {
        view shown = words_of_line(&self->original, source), original = original_words(source);
        if (same_words(words, shown))
            words = original;
        else if (!same_words(shown, original) && emit_merged(self->assembler, words, shown, original))
            return;
    }
    emit_words(out, words);
}

/* ---- Custom data that a plain listing leaves out ---- */

static bool is_left_out(const restorer *self, uint32_t index) {
    const line_summary *summary = &self->original.summaries.items[index];
    return self->original.lines.items[index].is_hidden &&
           (summary->partner == USH_NONE ||
            self->edited.summaries.items[summary->partner].keys[KEY_WHOLE] != summary->keys[KEY_WHOLE]);
}

/* Hidden data goes after the instruction that it followed. For each edited line, and for the end, this gives
 * a list of the hidden lines that go before it: the result has each list's head, and `next` has the links. */
static uint32_t *place_hidden_lines(const restorer *self, uint32_t *next) {
    uint32_t count = self->edited.lines.count,
             *first = ARENA_ARRAY(&self->assembler->job->scratch, uint32_t, count + 1);
    if (!first)
        return NULL;
    memset(first, 0xff, ((size_t)count + 1) * sizeof *first);
    for (uint32_t i = 0, before = 0; i < self->original.lines.count; i++) {
        uint32_t partner = self->original.summaries.items[i].partner;
        before = partner == USH_NONE || is_left_out(self, i) ? before : partner + 1;
        next[i] = before;
    }
    for (uint32_t i = self->original.lines.count; !self->is_exact && i--;) {
        if (!is_left_out(self, i))
            continue;
        uint32_t before = next[i];
        next[i] = first[before];
        first[before] = i;
    }
    return first;
}

static bool emit_program(restorer *self) {
    assembler *target = self->assembler;
    arena *memory = &target->job->scratch;
    uint32_t *next = ARENA_ARRAY(memory, uint32_t, self->original.lines.count);
    const uint32_t *first = next ? place_hidden_lines(self, next) : NULL;
    uint32_t count = self->edited.lines.count, offset = 0, waiting = 0;
    target->out.words.count = LENGTH_WORD + 1;
    target->offsets.count = 0;
    for (uint32_t i = 0; first && i <= count; i++) {
        const listed_line *line = i < count ? &self->edited.lines.items[i] : NULL;
        /* Nothing goes between the rows of a buffer. */
        for (; (!line || line->offset != USH_NONE) && waiting <= i; waiting++) {
            for (uint32_t hidden = first[waiting]; hidden < self->original.lines.count;
                 hidden = next[hidden]) {
                emit_words(&target->out, original_words(&self->original.lines.items[hidden]));
                (void)VECTOR_PUSH(memory, &target->offsets, offset);
            }
        }
        if (!line)
            break;
        if (line->offset != USH_NONE) {
            offset = line->offset;
            (void)VECTOR_PUSH(memory, &target->offsets, offset);
        }
        uint32_t partner = self->edited.summaries.items[i].partner;
        const listed_line *source = partner == USH_NONE ? NULL : &self->original.lines.items[partner];
        if (source)
            restore_numbers(self, line, source, should_restore_zeros(self, i), offset);
        emit_line(self, line, source);
    }
    set_word(&target->out, LENGTH_WORD, target->out.words.count);
    return !target->job->status;
}

bool ushi_dxbc_restore_bits(assembler *self, ush_dxbc_walker original) {
    restorer restoring = {.assembler = self};
    view text = self->job->source;
    self->job->source = (view){0};
    if (!ushi_dxbc_read_original_lines(self, original, &restoring.original))
        return false;
    self->job->source = text;
    if (!restoring.original.loses_bits)
        return true;
    if (!ushi_dxbc_read_edited_lines(self, &restoring.edited))
        return false;
    classify_listing(&restoring);
    if (restoring.is_exact && !restoring.is_mixed)
        return !self->job->status;
    for (uint32_t i = 0; i < restoring.original.numbers.count; i++) {
        const listed_number *number = &restoring.original.numbers.items[i];
        store_number(&restoring.original.tokens, number, number->bits);
    }
    return ushi_align_lines(self->job, &restoring.original.summaries, &restoring.edited.summaries) &&
           emit_program(&restoring);
}
