/* A diff that also finds moved, copied and edited lines. It pairs lines in passes, from the strongest
 * evidence to the weakest, and never undoes a pair. */
#include "code/align.h"

enum { LONGEST_RUN = 8, GAP_WINDOW = 128 };
/* Scores of similarity. A shared key outweighs any number of shared features. */
enum { SAME_LINE = 64, SAME_KEY = 20, SAME_FEATURES = 16, ANY_SIMILARITY = 1 };

/* Stands in a map for the line of a hash that several lines have. */
#define REPEATED (USH_NONE - 1)

typedef struct aligner {
    job *job;
    line_summary *original, *edited;
    uint32_t original_count, edited_count;
    uint16_t (*scores)[GAP_WINDOW + 1];
} aligner;

/* An index that has stepped past either end counts as paired. */
static bool is_unpaired(const line_summary *lines, uint32_t count, uint32_t index) {
    return index < count && lines[index].partner == USH_NONE;
}

static uint32_t count_unpaired(const line_summary *lines, uint32_t count, uint32_t first, uint32_t step) {
    uint32_t length = 0;
    while (length < GAP_WINDOW && is_unpaired(lines, count, first + length * step))
        length++;
    return length;
}

static void pair(aligner *self, uint32_t original, uint32_t edited) {
    self->original[original].partner = edited;
    self->edited[edited].partner = original;
}

/* A sweep goes down the edited listing with a step of 1, or up it with a step of -1. */
static const uint32_t steps[] = {1, UINT32_MAX};

static uint32_t first_of_sweep(uint32_t count, uint32_t step) {
    return step == 1 ? 0 : count - 1;
}

/* Predicts an unpaired line's partner from the partner of the line that the sweep has just left. */
static uint32_t expected_line(const aligner *self, uint32_t edited, uint32_t step) {
    if (edited - step >= self->edited_count)
        return first_of_sweep(self->original_count, step);
    uint32_t neighbour = self->edited[edited - step].partner;
    return neighbour == USH_NONE ? USH_NONE : neighbour + step;
}

/* ---- Lines that have the same key ---- */

/* Extends each pair over the equal lines before and after it. */
static void grow_pairs(aligner *self, bool takes_copies) {
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        for (uint32_t at = first_of_sweep(self->edited_count, steps[i]); at < self->edited_count;
             at += steps[i]) {
            uint32_t from = expected_line(self, at, steps[i]);
            if (self->edited[at].partner != USH_NONE || from >= self->original_count ||
                self->original[from].keys[KEY_WHOLE] != self->edited[at].keys[KEY_WHOLE])
                continue;
            if (self->original[from].partner == USH_NONE)
                pair(self, from, at);
            else if (takes_copies)
                self->edited[at].partner = from;
        }
    }
}

/* False unless `length` unpaired lines start at `first`. */
static bool hash_run(const line_summary *lines, uint32_t count, uint32_t first, uint32_t length, line_key key,
                     uint64_t *hash) {
    *hash = length;
    for (uint32_t i = first; i < first + length; i++) {
        if (!is_unpaired(lines, count, i))
            return false;
        *hash = hash_mix(*hash, lines[i].keys[key]);
    }
    return true;
}

static void note_line(aligner *self, key_map *lines, uint64_t hash, uint32_t index) {
    ushi_key_map_set(lines, &self->job->scratch, hash,
                     ushi_key_map_get(lines, hash) == USH_NONE ? index : REPEATED);
}

/* A run of unpaired lines that occurs once in each listing is the same run, wherever it has moved to. */
static void pair_unique_runs(aligner *self, line_key key, uint32_t length) {
    key_map in_original = {0}, in_edited = {0};
    uint64_t hash;
    for (uint32_t i = 0; i < self->original_count; i++)
        if (hash_run(self->original, self->original_count, i, length, key, &hash))
            note_line(self, &in_original, hash, i);
    for (uint32_t i = 0; i < self->edited_count; i++)
        if (hash_run(self->edited, self->edited_count, i, length, key, &hash) &&
            ushi_key_map_get(&in_original, hash) < REPEATED)
            note_line(self, &in_edited, hash, i);
    for (uint32_t i = 0; i < in_edited.entries.count; i++) {
        key_entry run = in_edited.entries.items[i];
        if (run.value != REPEATED)
            pair(self, ushi_key_map_get(&in_original, run.key), run.value);
    }
    grow_pairs(self, false);
}

/* Pairs the remaining lines that share a key, first with first and second with second. */
static void pair_moved_lines(aligner *self, line_key key) {
    key_map first = {0};
    uint32_t *next = ARENA_ARRAY(&self->job->scratch, uint32_t, self->original_count);
    for (uint32_t i = self->original_count; next && i--;) {
        if (self->original[i].partner != USH_NONE)
            continue;
        next[i] = ushi_key_map_get(&first, self->original[i].keys[key]);
        ushi_key_map_set(&first, &self->job->scratch, self->original[i].keys[key], i);
    }
    for (uint32_t i = 0; next && i < self->edited_count; i++) {
        uint64_t hash = self->edited[i].keys[key];
        uint32_t from = self->edited[i].partner == USH_NONE ? ushi_key_map_get(&first, hash) : USH_NONE;
        if (from == USH_NONE)
            continue;
        pair(self, from, i);
        ushi_key_map_set(&first, &self->job->scratch, hash, next[from]);
    }
}

/* Links each remaining edited line to an original with the same key. If several have it, the lines that were
 * copied with it decide, and failing that it takes the first. */
static void find_copies(aligner *self, line_key key) {
    key_map only = {0}, first = {0};
    for (uint32_t i = 0; i < self->edited_count; i++)
        if (self->edited[i].partner == USH_NONE)
            ushi_key_map_set(&first, &self->job->scratch, self->edited[i].keys[key], REPEATED);
    for (uint32_t i = self->original_count; i--;) {
        uint64_t hash = self->original[i].keys[key];
        if (ushi_key_map_get(&first, hash) == USH_NONE)
            continue;
        note_line(self, &only, hash, i);
        ushi_key_map_set(&first, &self->job->scratch, hash, i);
    }
    const key_map *sources[] = {&only, &first};
    for (size_t pass = 0; pass < COUNT_OF(sources); pass++) {
        for (uint32_t i = 0; i < self->edited_count; i++) {
            line_summary *line = &self->edited[i];
            uint32_t from = ushi_key_map_get(sources[pass], line->keys[key]);
            if (line->partner == USH_NONE && from < REPEATED)
                line->partner = from;
        }
        grow_pairs(self, true);
    }
}

/* ---- Lines that are alike, in the same gap between pairs ---- */

static unsigned count_features(uint64_t features) {
    unsigned count = 0;
    for (; features; features &= features - 1)
        count++;
    return count;
}

/* Scores how alike two lines are. With a `threshold` of SAME_KEY, lines that share no key score zero. */
static unsigned similarity(const line_summary *a, const line_summary *b, unsigned threshold) {
    if (a->keys[KEY_WHOLE] == b->keys[KEY_WHOLE])
        return SAME_LINE;
    bool shares_key =
        a->keys[KEY_LITERALS] == b->keys[KEY_LITERALS] || a->keys[KEY_REGISTERS] == b->keys[KEY_REGISTERS];
    if (!shares_key && threshold >= SAME_KEY)
        return 0;
    return (shares_key ? SAME_KEY : 0) + SAME_FEATURES * count_features(a->features & b->features) /
                                             count_features(a->features | b->features | 1);
}

/* Pairs the lines of one gap, in order, so that their similarities have the greatest sum. A line that merely
 * stands where another stood scores 1. If the gap is longer than the window, only the window's first half is
 * settled. Gives the number of edited lines that were settled. */
static uint32_t pair_window(aligner *self, uint32_t from, uint32_t at, uint32_t step, unsigned threshold) {
    uint32_t rows = count_unpaired(self->original, self->original_count, from, step);
    uint32_t columns = rows ? count_unpaired(self->edited, self->edited_count, at, step) : 0;
    uint16_t(*best)[GAP_WINDOW + 1] = self->scores;
    for (uint32_t i = rows + 1; i--;) {
        for (uint32_t j = columns + 1; j--;) {
            best[i][j] = 0;
            if (i == rows || j == columns)
                continue;
            unsigned own =
                similarity(&self->original[from + i * step], &self->edited[at + j * step], threshold);
            unsigned skipped = MAX(best[i + 1][j], best[i][j + 1]);
            best[i][j] = (uint16_t)MAX(own + 1 + best[i + 1][j + 1], skipped);
        }
    }
    uint32_t limit = columns == GAP_WINDOW ? GAP_WINDOW / 2 : columns, settled = 0;
    for (uint32_t i = 0, j = 0; i < rows && (j < limit || (!settled && j < columns));) {
        unsigned own = similarity(&self->original[from + i * step], &self->edited[at + j * step], threshold);
        if (best[i][j] == own + 1 + best[i + 1][j + 1]) {
            if (own) {
                pair(self, from + i * step, at + j * step);
                settled = j + 1;
            }
            i++;
            j++;
        } else if (best[i][j] == best[i + 1][j]) {
            i++;
        } else {
            j++;
        }
    }
    /* Resuming after an early pair would cost a whole window for each line. */
    return settled >= limit / 4 ? settled : limit;
}

static void pair_within_gaps(aligner *self, unsigned threshold) {
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        for (uint32_t at = first_of_sweep(self->edited_count, steps[i]); at < self->edited_count;) {
            uint32_t settled =
                self->edited[at].partner == USH_NONE
                    ? pair_window(self, expected_line(self, at, steps[i]), at, steps[i], threshold)
                    : 0;
            at += MAX(settled, 1) * steps[i];
        }
    }
}

bool ushi_align_lines(job *work, line_summaries *original, line_summaries *edited) {
    aligner self = {work,          original->items,
                    edited->items, original->count,
                    edited->count, arena_alloc(&work->scratch, (GAP_WINDOW + 1) * sizeof *self.scores)};
    if (!self.scores)
        return false;
    for (uint32_t length = 1; length <= LONGEST_RUN; length *= 2)
        pair_unique_runs(&self, KEY_WHOLE, length);
    pair_unique_runs(&self, KEY_WHOLE, 1);
    /* A register that was renamed throughout leaves long runs with the same literals. */
    pair_unique_runs(&self, KEY_LITERALS, LONGEST_RUN);
    pair_within_gaps(&self, SAME_KEY);
    pair_moved_lines(&self, KEY_WHOLE);
    find_copies(&self, KEY_WHOLE);
    pair_moved_lines(&self, KEY_LITERALS);
    pair_moved_lines(&self, KEY_REGISTERS);
    pair_within_gaps(&self, ANY_SIMILARITY);
    find_copies(&self, KEY_LITERALS);
    find_copies(&self, KEY_REGISTERS);
    return !work->status;
}
