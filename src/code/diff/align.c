/* Aligns two bodies in rounds, from the strongest key to the weakest. A round links the lines that a key
 * singles out, as far as they keep their order, and leaves the gaps between them to the next. Small gaps are
 * solved exactly. So the time is that of a few sorts. */
#include "code/diff/diff.h"

#include <stdlib.h>

/* A gap is small if it has no more pairs of lines than this for each line. */
enum { PAIRS_PER_LINE = 24 };

typedef struct line_gap {
    uint32_t starts[2], ends[2];
} line_gap;

/* ---- Lines with one key ---- */

static int by_key_and_place(const void *left, const void *right) {
    const keyed_line *a = left, *b = right;
    if (a->key != b->key)
        return a->key < b->key ? -1 : 1;
    return a->side != b->side ? (int)a->side - (int)b->side : (a->line > b->line) - (a->line < b->line);
}

static int by_old_line(const void *left, const void *right) {
    uint32_t a = ((const line_pair *)left)->lines[OLD_CODE], b = ((const line_pair *)right)->lines[OLD_CODE];
    return (a > b) - (a < b);
}

void ushi_pair_by_key(code_differ *self, repeat_rule rule) {
    keyed_line *items = self->keyed.items;
    uint32_t count = self->keyed.count;
    self->keyed.count = self->candidates.count = 0;
    if (count < 2 || !VECTOR_RESERVE(self->memory, &self->candidates, count / 2))
        return;
    qsort(items, count, sizeof *items, by_key_and_place);
    for (uint32_t start = 0, end = 0; start < count; start = end) {
        uint32_t counts[2] = {0, 0};
        for (; end < count && items[end].key == items[start].key; end++)
            counts[items[end].side]++;
        uint32_t pairs = MIN(counts[OLD_CODE], counts[NEW_CODE]);
        if ((rule != ANY_REPEATS && counts[OLD_CODE] != counts[NEW_CODE]) ||
            (rule == ONLY_UNIQUE && pairs > 1))
            continue;
        for (uint32_t i = start; i < start + pairs; i++)
            self->candidates.items[self->candidates.count++] =
                (line_pair){{items[i].line, items[i + counts[OLD_CODE]].line}};
    }
    qsort(self->candidates.items, self->candidates.count, sizeof(line_pair), by_old_line);
}

/* Links the longest run of the candidates that is in order on the new side too. */
static void link_rising_candidates(code_differ *self) {
    const line_pair *pairs = self->candidates.items;
    uint32_t count = self->candidates.count, longest = 0;
    self->numbers.count = 0;
    if (!count || !VECTOR_RESERVE(self->memory, &self->numbers, 2 * (uint64_t)count))
        return;
    /* For each length, the candidate that ends such a run soonest; and for each candidate, the one before. */
    uint32_t *ends = self->numbers.items, *previous = ends + count;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t low = 0, high = longest;
        while (low < high) {
            uint32_t middle = low + (high - low) / 2;
            if (pairs[ends[middle]].lines[NEW_CODE] < pairs[i].lines[NEW_CODE])
                low = middle + 1;
            else
                high = middle;
        }
        previous[i] = low ? ends[low - 1] : USH_NONE;
        ends[low] = i;
        longest += low == longest;
    }
    for (uint32_t i = ends[longest - 1]; i != USH_NONE; i = previous[i])
        link_lines(self, pairs[i]);
}

/* ---- Small gaps ---- */

/* Lines of different shapes are worth a link if both define something, since their users may not change. */
static uint32_t likeness_of_lines(const listed_line *a, const listed_line *b) {
    bool both_define = a->defined != USH_NONE && b->defined != USH_NONE;
    uint32_t score = both_define ? 1U + 3U * (a->users == b->users) : 0;
    if (a->shape != b->shape)
        return score;
    for (int key = 0; key < KEY_COUNT; key++)
        score += 2U * (a->keys[key] == b->keys[key]);
    return score + 3;
}

static void align_exactly(code_differ *self, line_gap gap) {
    size_t height = gap.ends[OLD_CODE] - gap.starts[OLD_CODE],
           width = gap.ends[NEW_CODE] - gap.starts[NEW_CODE];
    size_t stride = width + 1;
    self->numbers.count = 0;
    if (!VECTOR_RESERVE(self->memory, &self->numbers, (height + 1) * stride))
        return;
    const listed_line *before = line_of(self, OLD_CODE, gap.starts[OLD_CODE]),
                      *after = line_of(self, NEW_CODE, gap.starts[NEW_CODE]);
    uint32_t *best = memset(self->numbers.items, 0, (height + 1) * stride * sizeof(uint32_t));
    for (size_t i = height; i--;) {
        uint32_t *row = best + i * stride, *below = row + stride;
        for (size_t j = width; j--;) {
            uint32_t linked = below[j + 1] + likeness_of_lines(&before[i], &after[j]);
            row[j] = MAX(linked, MAX(below[j], row[j + 1]));
        }
    }
    for (uint32_t i = 0, j = 0; i < height && j < width;) {
        const uint32_t *cell = best + i * stride + j;
        uint32_t score = likeness_of_lines(&before[i], &after[j]);
        if (score && *cell == cell[stride + 1] + score)
            link_lines(self, (line_pair){{gap.starts[OLD_CODE] + i++, gap.starts[NEW_CODE] + j++}});
        else if (*cell == cell[stride])
            i++;
        else
            j++;
    }
}

/* ---- Rounds ---- */

static bool has_both_sides(line_gap gap) {
    return gap.starts[OLD_CODE] < gap.ends[OLD_CODE] && gap.starts[NEW_CODE] < gap.ends[NEW_CODE];
}

static bool link_if_alike(code_differ *self, line_key key, uint32_t before, uint32_t after) {
    bool are_alike = line_of(self, OLD_CODE, before)->keys[key] == line_of(self, NEW_CODE, after)->keys[key];
    if (are_alike)
        link_lines(self, (line_pair){{before, after}});
    return are_alike;
}

static void align_by_key(code_differ *self, line_gap gap, line_key key, repeat_rule rule) {
    while (has_both_sides(gap) && link_if_alike(self, key, gap.starts[OLD_CODE], gap.starts[NEW_CODE]))
        gap.starts[OLD_CODE]++, gap.starts[NEW_CODE]++;
    while (has_both_sides(gap) && link_if_alike(self, key, gap.ends[OLD_CODE] - 1, gap.ends[NEW_CODE] - 1))
        gap.ends[OLD_CODE]--, gap.ends[NEW_CODE]--;
    if (!has_both_sides(gap))
        return;
    for (int side = OLD_CODE; side <= NEW_CODE; side++)
        for (uint32_t i = gap.starts[side]; i < gap.ends[side]; i++)
            add_keyed_line(self, line_of(self, side, i)->keys[key], side, i);
    ushi_pair_by_key(self, rule);
    link_rising_candidates(self);
}

/* The first round only links what is sure. After each key has had one, repeats may pair unevenly. */
static void align_gap(code_differ *self, line_gap gap, int round) {
    uint64_t height = gap.ends[OLD_CODE] - gap.starts[OLD_CODE],
             width = gap.ends[NEW_CODE] - gap.starts[NEW_CODE];
    if (round && height * width <= PAIRS_PER_LINE * (height + width))
        align_exactly(self, gap);
    else
        align_by_key(self, gap, (line_key)MIN(round, KEY_SHAPE),
                     round < KEY_COUNT ? IF_AS_MANY : ANY_REPEATS);
}

void ushi_align_bodies(code_differ *self, line_pair openings) {
    const uint32_t ends[] = {line_of(self, OLD_CODE, openings.lines[OLD_CODE])->end,
                             line_of(self, NEW_CODE, openings.lines[NEW_CODE])->end};
    for (int round = 0; round < KEY_COUNT + 2 && !self->job->status; round++) {
        line_gap gap = {{openings.lines[OLD_CODE] + 1, openings.lines[NEW_CODE] + 1}, {0, 0}};
        for (uint32_t i = gap.starts[OLD_CODE]; i <= ends[OLD_CODE]; i++) {
            gap.ends[OLD_CODE] = i;
            gap.ends[NEW_CODE] = i < ends[OLD_CODE] ? line_of(self, OLD_CODE, i)->partner : ends[NEW_CODE];
            if (gap.ends[NEW_CODE] == USH_NONE)
                continue;
            if (has_both_sides(gap))
                align_gap(self, gap, round);
            gap = (line_gap){{i + 1, gap.ends[NEW_CODE] + 1}, {0, 0}};
        }
    }
}
