/* Puts back what a listing does not hold: the original's comments, and the bits that its text hides. Each
 * line is first paired with the one that it came from. */
#include "base/table.h"
#include "code/align.h"
#include "d3d9/assemble/assembler.h"
#include "d3d9/edit/debug.h"
#include "d3d9/list/printer.h"
#include "d3d9/verify/rules.h"

typedef VECTOR(d3d9_instruction) instruction_list;

typedef struct program_side {
    d3d9_walker walker;
    instruction_list code, comments;
    line_summaries summaries; /* One for each of `code`. */
} program_side;

typedef struct restorer {
    d3d9_assembler *assembler;
    job *job;
    program_side original, edited;
    VECTOR(uint8_t) out;
    key_map new_offsets; /* From an original instruction's offset. */
    size_t debug_at;     /* Where DBUG's letters end in `out`, or 0. */
} restorer;

static line_summary summarize(const d3d9_instruction *inst, uint32_t profile) {
    uint32_t words[16], values = inst->name ? d3d9_value_count(inst->opcode) : 0;
    ushi_d3d9_listed_words(inst, profile, words);
    line_summary summary = {{0, inst->opcode, inst->opcode}, 0, USH_NONE};
    for (uint32_t i = 0; i < inst->word_count; i++) {
        uint64_t hash = hash_mix(hash_mix(i, words[i]), 0);
        /* With no values, an operation's sources stand in for its literals. */
        bool is_literal = values ? i + values >= inst->word_count : i > 1;
        line_key key = is_literal ? KEY_LITERALS : KEY_REGISTERS;
        summary.keys[KEY_WHOLE] = hash_mix(summary.keys[KEY_WHOLE], hash);
        summary.keys[key] = hash_mix(summary.keys[key], hash);
        summary.features |= UINT64_C(1) << (hash >> 58);
    }
    return summary;
}

static bool read_side(job *work, view program, program_side *side) {
    if (!ushi_d3d9_begin(work, program, &side->walker))
        return false;
    for (d3d9_instruction inst; !work->status && ushi_d3d9_next(&side->walker, &inst);) {
        if (inst.opcode == USH_D3D9_COMMENT)
            (void)VECTOR_PUSH(&work->scratch, &side->comments, inst);
        else if (VECTOR_PUSH(&work->scratch, &side->code, inst))
            (void)VECTOR_PUSH(&work->scratch, &side->summaries, summarize(&inst, side->walker.state.profile));
    }
    return !work->status && ushi_d3d9_end(work, &side->walker);
}

/* The original's errors have offsets in it, and not in the text. */
static bool read_original(restorer *self, view original, span *preshader) {
    job *work = self->job;
    view listing = work->source;
    d3d9_walker start;
    text pool;
    work->source = (view){0};
    if (!ushi_d3d9_begin(work, original, &start) || !read_side(work, original, &self->original))
        return false;
    view comment = self->assembler->preshader ? ushi_d3d9_find_comments(start).preshader : (view){0};
    if (comment.data && ushi_text_open_pool(&pool, &work->scratch, comment.size) &&
        ushi_d3d9_print_preshader(&pool, comment, D3D9_FLOAT_DIGITS)) {
        text_char(&pool, 0);
        *preshader = text_take(&pool);
    }
    if (work->status)
        return false;
    work->source = listing;
    return true;
}

/* A preshader is kept, but not assembled. So its text must be the original's, apart from blanks and comments.
 */
static bool check_preshader(const d3d9_assembler *self, span listed) {
    const char *ours = self->preshader, *theirs = listed.data ? listed.data : "";
    if (!ours)
        return true;
    for (;; ours++, theirs++) {
        ours = ushi_d3d9_after_space(ours);
        theirs = ushi_d3d9_after_space(theirs);
        if (ours >= self->preshader_end || lower_case(*ours) != lower_case(*theirs))
            break;
    }
    return (ours >= self->preshader_end && !*theirs) ||
           LOSSY(self->job, d3d9_offset_of(self, ours),
                 "the preshader is not the original's here, and an edit to it cannot be assembled");
}

static view words_of(const d3d9_instruction *inst) {
    return (view){inst->data, (size_t)inst->word_count * 4, 0};
}

static bool is_same(view a, view b) {
    return a.size == b.size && memcmp(a.data, b.data, a.size) == 0;
}

static bool append(restorer *self, view bytes) {
    if (!VECTOR_RESERVE(&self->job->scratch, &self->out, bytes.size))
        return false;
    memcpy(self->out.items + self->out.count, bytes.data, bytes.size);
    self->out.count += (uint32_t)bytes.size;
    return true;
}

/* Adds the original's comments that come before this offset. */
static void append_comments(restorer *self, uint32_t *next, size_t offset) {
    for (; *next < self->original.comments.count && self->original.comments.items[*next].offset < offset;
         ++*next) {
        const d3d9_instruction *comment = &self->original.comments.items[*next];
        if (!self->debug_at && d3d9_comment(&self->original.walker, comment, "DBUG").data)
            self->debug_at = self->out.count + 8;
        append(self, words_of(comment));
    }
}

/* An exact listing has the original's comments as raw words, and those must not be added twice. */
static void append_new_comments(restorer *self) {
    string_set known = {0};
    for (uint32_t i = 0; self->edited.comments.count && i < self->original.comments.count; i++) {
        view words = words_of(&self->original.comments.items[i]);
        ushi_string_set_add(&known, &self->job->scratch, (const char *)words.data, words.size);
    }
    for (uint32_t i = 0; i < self->edited.comments.count; i++) {
        view words = words_of(&self->edited.comments.items[i]);
        if (ushi_string_set_find(&known, (const char *)words.data, words.size) == USH_NONE)
            append(self, words);
    }
}

/* A word that still reads as it did gets its bits back, even if the rest of its line was edited. Raw words
 * are taken as they are. */
static void restore_words(restorer *self, const d3d9_instruction *inst, const d3d9_instruction *from,
                          uint32_t offset) {
    uint32_t listed[16];
    uint8_t *words = self->out.items + self->out.count - (size_t)inst->word_count * 4;
    if (from->opcode != inst->opcode || from->word_count != inst->word_count ||
        d3d9_after(self->assembler->source->data + offset, "raw") ||
        ushi_d3d9_listed_words(from, self->original.walker.state.profile, listed) ||
        self->original.walker.state.profile != self->edited.walker.state.profile ||
        (inst->opcode == D3D9_OP_DCL && d3d9_type(d3d9_word(inst, 2)) != d3d9_type(d3d9_word(from, 2))))
        return;
    for (uint32_t i = 0; i < inst->word_count; i++)
        if (d3d9_word(inst, i) == listed[i])
            store32(words + (size_t)i * 4, d3d9_word(from, i));
}

static uint32_t text_offset(const restorer *self, const d3d9_instruction *inst, uint32_t *line) {
    while ((size_t)self->assembler->lines.items[*line].first_word * 4 < inst->offset)
        ++*line;
    return self->assembler->lines.items[*line].offset;
}

static bool append_code(restorer *self) {
    const program_side *original = &self->original;
    uint32_t comment = 0, line = 0;
    append_new_comments(self);
    append_comments(self, &comment, original->code.count ? original->code.items[0].offset : SIZE_MAX);
    for (uint32_t i = 0; i < self->edited.code.count && !self->job->status; i++) {
        const d3d9_instruction *inst = &self->edited.code.items[i];
        uint32_t partner = self->edited.summaries.items[i].partner;
        const d3d9_instruction *from = partner == USH_NONE ? NULL : &original->code.items[partner];
        if (from && original->summaries.items[partner].partner == i) {
            append_comments(self, &comment, from->offset);
            ushi_key_map_set(&self->new_offsets, &self->job->scratch, from->offset, self->out.count);
        }
        if (append(self, words_of(inst)) && from)
            restore_words(self, inst, from, text_offset(self, inst, &line));
    }
    append_comments(self, &comment, SIZE_MAX);
    return !self->job->status;
}

/* What the original has in an identical instruction is not the edit's fault. */
static bool check_edits(restorer *self, view program) {
    d3d9_checker checker = {.job = self->job};
    bool is_same_profile = load32(program.data) == load32(self->original.walker.state.data);
    uint32_t line = 0;
    if (!ushi_d3d9_begin(self->job, program, &checker.program))
        return false;
    for (uint32_t i = 0; i < self->edited.code.count; i++) {
        const line_summary *summary = &self->edited.summaries.items[i];
        bool is_old =
            is_same_profile && summary->partner != USH_NONE &&
            self->original.summaries.items[summary->partner].keys[KEY_WHOLE] == summary->keys[KEY_WHOLE];
        const d3d9_instruction *inst = &self->edited.code.items[i];
        if (!ushi_d3d9_check(&checker, inst, text_offset(self, inst, &line), !is_old))
            return false;
    }
    return ushi_d3d9_check_end(&checker);
}

bool ushi_d3d9_restore(d3d9_assembler *assembler, view original, view *written) {
    restorer self = {.assembler = assembler, .job = assembler->job};
    view edited = d3d9_program_of(&assembler->words);
    span preshader = {0};
    if (!read_original(&self, original, &preshader) || !check_preshader(assembler, preshader) ||
        !read_side(self.job, edited, &self.edited))
        return false;
    if (self.original.walker.stage != self.edited.walker.stage)
        return FAIL(self.job, USH_ERROR_FORMAT, d3d9_offset_of(assembler, assembler->profile_at),
                    "this is a listing of a %s shader, but the original is not",
                    self.edited.walker.stage == USH_STAGE_VERTEX ? "vertex" : "pixel");
    size_t end = self.original.walker.state.at;
    if (!ushi_align_lines(self.job, &self.original.summaries, &self.edited.summaries) ||
        !append(&self, view_part(edited, 0, 4)) || !append_code(&self) ||
        !append(&self, view_part(original, end, original.size - end)))
        return false;
    *written = (view){self.out.items, self.out.count, 0};
    if (is_same(*written, original))
        return true;
    if (self.debug_at)
        ushi_d3d9_move_debug_records(self.job, self.out.items + self.debug_at, &self.new_offsets);
    return !self.job->status && check_edits(&self, *written);
}
