/* Assembles a whole listing: any preshader, the profile, and then the instructions. */
#include "d3d9/assemble/assembler.h"
#include "d3d9/d3d9.h"
#include "d3d9/verify/rules.h"

enum { CHARACTERS_A_WORD = 6 }; /* Roughly, in fxc's text. */

static bool is_separator(char c) {
    return c == '_' || c == '.';
}

/* Such as `ps_2_0`, `vs.1.1` or `ps_2_b`. Gives its end, or NULL. */
static const char *after_profile(const char *at, uint32_t *version) {
    bool is_pixel = d3d9_after(at, "ps");
    if (!(is_pixel || d3d9_after(at, "vs")) || !is_separator(at[2]) || !is_digit(at[3]) ||
        !is_separator(at[4]))
        return NULL;
    const char *end = d3d9_after(at + 5, "sw");
    char minor = lower_case(at[5]);
    bool is_extended = at[3] == '2' && (minor == 'x' || minor == 'a' || (minor == 'b' && is_pixel));
    *version = (uint32_t)(is_pixel ? D3D9_PIXEL : D3D9_VERTEX) << 16 | (uint32_t)(at[3] - '0') << 8 |
               (end           ? D3D9_SOFTWARE
                : is_extended ? 1U
                              : (uint8_t)(minor - '0'));
    if (!is_d3d9_version(*version) || !(end || is_extended || is_digit(minor)))
        return NULL;
    end = end ? end : at + 6;
    return is_word_character(*end) ? NULL : end;
}

/* The profile of any shader model. No instruction looks like one. */
static bool is_profile(const char *at) {
    return is_letter(at[0]) && lower_case(at[1]) == 's' && is_separator(at[2]) && is_digit(at[3]);
}

static const char *next_line(const char *at) {
    return ushi_d3d9_after_space(at + strcspn(at, "\n"));
}

static const char *next_profile(const char *at) {
    /* A comment that is still here has no end. */
    while (*at && !is_profile(at))
        at = at[0] == '/' && at[1] == '*' ? at + strlen(at) : next_line(at);
    return at;
}

static bool is_preshader(const char *at) {
    const char *end = d3d9_after(at, "preshader");
    return end && !is_word_character(*end);
}

bool ushi_d3d9_find_program(const char **at) {
    uint32_t version;
    *at = ushi_d3d9_after_space(*at);
    return after_profile(*at, &version) != NULL;
}

/* A text that starts with macros counts too, so that the assembler can say what to do with it. */
bool ushi_d3d9_listing_recognize(const source_text *source) {
    const char *at = ushi_d3d9_after_space(source->start);
    if (is_preshader(at) || *at == '#')
        at = next_profile(at);
    if (!ushi_d3d9_find_program(&at))
        return false;
    while (*(at = next_profile(next_line(at))))
        if (!ushi_d3d9_find_program(&at))
            return false;
    return true;
}

static bool assemble_profile(d3d9_assembler *self) {
    uint32_t version;
    self->at = ushi_d3d9_after_space(self->at);
    if (is_preshader(self->at)) {
        self->preshader = self->at;
        self->preshader_end = self->at = next_profile(self->at);
    }
    const char *end = after_profile(self->at, &version);
    if (!end)
        return ushi_d3d9_expected(self, "a profile such as ps_3_0");
    self->profile_at = self->at;
    self->at = end;
    store32(self->version_token, version);
    return ushi_d3d9_begin(self->job, (view){self->version_token, 4, 0}, &self->version) &&
           VECTOR_PUSH(&self->job->scratch, &self->words, LITTLE32(version));
}

/* fxc's /Ni and /No put an instruction's number and its offset before it. */
static bool skip_line_numbers(d3d9_assembler *self) {
    uint32_t number;
    while (is_digit(d3d9_peek(self)))
        if (!ushi_d3d9_read_number(self, UINT32_MAX, &number) ||
            !(is_digit(d3d9_peek(self)) || ushi_d3d9_read_char(self, ':')))
            return false;
    return true;
}

/* As in Microsoft's assembler, a blank is enough between two instructions. */
static bool assemble_lines(d3d9_assembler *self) {
    for (;;) {
        const char *end = self->at;
        if (!d3d9_at_line_end(self) && (self->at == end && end[-1] != ' ' && end[-1] != '\t'))
            return ushi_d3d9_expected(self, "the end of the line");
        self->at = ushi_d3d9_after_space(self->at);
        if (!*self->at || is_profile(self->at))
            return VECTOR_PUSH(&self->job->scratch, &self->words, LITTLE32((uint32_t)D3D9_OP_END));
        if (!skip_line_numbers(self) ||
            !VECTOR_PUSH(&self->job->scratch, &self->lines,
                         ((d3d9_line){self->words.count, d3d9_offset_of(self, self->at)})) ||
            !ushi_d3d9_assemble_instruction(self))
            return false;
    }
}

/* Raw words may be anything, but the rest of the assembler counts on one instruction for each line. */
static bool check_lines(d3d9_assembler *self, d3d9_walker walker) {
    d3d9_instruction inst;
    for (uint32_t i = 0; i < self->lines.count; i++) {
        size_t end = i + 1 < self->lines.count ? self->lines.items[i + 1].first_word : self->words.count - 1;
        if (!ushi_d3d9_next(&walker, &inst) || walker.state.at != end * 4)
            return MALFORMED(self->job, self->lines.items[i].offset, "these words are not one instruction");
    }
    return true;
}

static bool finish_without_original(d3d9_assembler *self, d3d9_walker walker, view *written) {
    d3d9_checker checker = {.job = self->job, .program = walker};
    d3d9_instruction inst;
    if (self->preshader && !ushi_d3d9_find_comments(walker).preshader.data)
        ushi_warn(with_remedy(self->job, USH_REMEDY_GIVE_ORIGINAL), d3d9_offset_of(self, self->preshader),
                  "the preshader is left out, so the application must set the registers that it writes");
    for (uint32_t i = 0; ushi_d3d9_next(&walker, &inst); i++)
        if (!ushi_d3d9_check(&checker, &inst, self->lines.items[i].offset, true))
            return false;
    *written = d3d9_program_of(&self->words);
    return ushi_d3d9_check_end(&checker);
}

static bool assemble_program(d3d9_assembler *self, view original, bool is_last, view *written) {
    d3d9_walker walker;
    if (!VECTOR_RESERVE(&self->job->scratch, &self->words,
                        (uint32_t)((self->source->end - self->at) / CHARACTERS_A_WORD)) ||
        !assemble_profile(self) || !assemble_lines(self))
        return false;
    if (is_last && *self->at)
        return MALFORMED(self->job, d3d9_offset_of(self, self->at),
                         "a second program starts here; give each its own file");
    return ushi_d3d9_begin(self->job, d3d9_program_of(&self->words), &walker) && check_lines(self, walker) &&
           (original.data ? ushi_d3d9_restore(self, original, written)
                          : finish_without_original(self, walker, written));
}

bool ushi_d3d9_assemble_next(job *work, const source_text *listing, const char **at, view original,
                             view *written) {
    d3d9_assembler self = {.job = work, .source = listing, .at = *at};
    bool is_done = assemble_program(&self, original, false, written);
    *at = self.at;
    return is_done;
}

bool ushi_d3d9_assemble(job *work, const source_text *listing, view original, view *written) {
    d3d9_assembler self = {.job = work, .source = listing, .at = listing->start};
    return assemble_program(&self, original, true, written);
}
