/* Assembles a whole listing: its profile, and then one instruction from each line. */
#include "container/program.h"
#include "dxbc/assemble/assembler.h"
#include "dxbc/dxbc.h"

enum {
    CHARACTERS_A_WORD = 5, /* Roughly, in fxc's text. */
    FIRST_MODEL = 4,
    LAST_MODEL = 5,
    PROFILE_LENGTH = sizeof "ps_5_0" - 1,
    UNLISTED_VERSION_BITS = 0xff00
};

/* Level 9's minor version may be `x`. */
static bool read_profile(const char *at, ush_dxbc_walker *profile) {
    if (at[2] != '_' || !is_digit(at[3]) || at[4] != '_' || !(is_digit(at[5]) || lower_case(at[5]) == 'x'))
        return false;
    *profile =
        (ush_dxbc_walker){.model_major = (uint32_t)(at[3] - '0'), .model_minor = (uint32_t)(at[5] - '0')};
    while (profile->kind <= SHADER_COMPUTE && !after_name(at, ushi_shader_kind_prefix(profile->kind)))
        profile->kind++;
    return profile->kind <= SHADER_COMPUTE;
}

bool ushi_dxbc_listing_recognize(const source_text *source) {
    ush_dxbc_walker profile;
    return read_profile(ushi_dxbc_after_space(source->start), &profile);
}

/* Passes over the Direct3D 9 programs that a listing for feature level 9 starts with. */
static bool find_profile(assembler *self) {
    const char *first = ushi_dxbc_after_space(self->source->start);
    self->at = first;
    if (!read_profile(first, &self->profile))
        return ushi_dxbc_expected(self, "a profile such as ps_5_0");
    while (!read_profile(self->at, &self->profile) || self->profile.model_major < FIRST_MODEL) {
        self->at = ushi_dxbc_after_space(self->at + strcspn(self->at, "\n"));
        if (!*self->at)
            return UNSUPPORTED(
                self->job, offset_of(self, first),
                "this listing has only a Direct3D 9 program; expected one of Shader Model 4 or 5");
    }
    return (self->profile.model_major <= LAST_MODEL && self->profile.model_minor <= 1) ||
           ushi_dxbc_expected(self, "a profile of Shader Model 4.0, 4.1, 5.0 or 5.1");
}

static bool check_profile(assembler *self, const ush_dxbc_walker *original) {
    const ush_dxbc_walker *profile = &self->profile;
    const char *stage = ushi_shader_kind_prefix(original->kind);
    if (profile->kind != original->kind)
        return FAIL(self->job, USH_ERROR_FORMAT, offset_of(self, self->at),
                    "this is a listing of a %s, but the original is a %s",
                    ushi_shader_kind_prefix(profile->kind), stage ? stage : "different stage");
    if (profile->model_major != original->model_major || profile->model_minor != original->model_minor)
        ushi_warn(self->job, offset_of(self, self->at),
                  "the container's other parts remain those of Shader Model %u.%u", original->model_major,
                  original->model_minor);
    return true;
}

static bool assemble_profile(assembler *self, const ush_dxbc_walker *original) {
    const ush_dxbc_walker *profile = &self->profile;
    if (original && !check_profile(self, original))
        return false;
    uint32_t unlisted = original ? load32(original->state.data) & UNLISTED_VERSION_BITS : 0;
    emit(&self->out, profile->kind << 16 | unlisted | profile->model_major << 4 | profile->model_minor);
    emit(&self->out, 0);
    self->profile_at = self->at;
    self->at += PROFILE_LENGTH;
    return true;
}

/* fxc's /Ni and /No put an instruction's number and its offset before it. */
static bool skip_line_numbers(assembler *self) {
    uint32_t number;
    while (is_digit(peek(self)))
        if (!ushi_dxbc_read_number(self, UINT32_MAX, &number) ||
            !(is_digit(peek(self)) || ushi_dxbc_read_char(self, ':')))
            return false;
    return true;
}

static bool assemble_lines(assembler *self) {
    while (!self->job->status) {
        while (take(self, ';'))
            continue;
        if (!at_line_end(self))
            return ushi_dxbc_expected(self, "the end of the line");
        self->at = ushi_dxbc_after_space(self->at);
        if (!*self->at)
            break;
        if (!skip_line_numbers(self) ||
            !VECTOR_PUSH(&self->job->scratch, &self->offsets, (uint32_t)offset_of(self, self->at)) ||
            !ushi_dxbc_assemble_instruction(self))
            return false;
    }
    set_word(&self->out, LENGTH_WORD, self->out.words.count);
    return !self->job->status;
}

bool ushi_dxbc_assemble(job *work, const source_text *listing, view original_bytes, view *written) {
    assembler self = {.job = work, .source = listing, .out.job = work};
    container original;
    ush_dxbc_walker walker;
    view listing_bytes = work->source;
    bool has_original = original_bytes.data != NULL;
    work->source = (view){0};
    if (has_original &&
        !(ushi_container_open(work, original_bytes, &original) && ushi_dxbc_begin(work, &original, &walker)))
        return false;
    work->source = listing_bytes;
    size_t likely_words = has_original ? walker.state.size / 4 : listing_bytes.size / CHARACTERS_A_WORD;
    return VECTOR_RESERVE(&work->scratch, &self.out.words, (uint32_t)(likely_words + DXBC_MAX_LENGTH)) &&
           ushi_dxbc_index_mnemonics(&self) && find_profile(&self) &&
           assemble_profile(&self, has_original ? &walker : NULL) && assemble_lines(&self) &&
           ushi_dxbc_write_container(&self, has_original ? &original : NULL, written);
}
