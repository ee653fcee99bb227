#include "container/root_signature/text.h"

#include "container/root_signature/syntax.h"

#define BLANKS " \t\r\f\v"

/* These leave the macro as it is, so an include guard needs no preprocessor. */
static const char *const harmless_directives[] = {"pragma", "ifndef", "endif"};

typedef struct unwrapper {
    job *job;
    const source_text *source;
    const char *at;
    const char *version; /* What follows the words of our comment; NULL if there is none. */
    root_text *result;
} unwrapper;

/* Skips a backslash that joins two lines, if there is one. */
static const char *after_splice(const char *at) {
    if (*at != '\\')
        return at;
    const char *end = at + 1 + strspn(at + 1, BLANKS);
    return *end == '\n' ? end + 1 : *end ? at : end;
}

static void note_version(unwrapper *self, const char *comment) {
    const char *end = after_prefix(comment + strspn(comment, BLANKS), "root signature version ");
    if (end && !self->version)
        self->version = end + strspn(end, BLANKS);
}

/* Skips blanks and comments. It stops at a comment that never ends. */
static void skip_space(unwrapper *self) {
    for (const char *before = NULL; before != self->at;) {
        before = self->at;
        const char *at = after_splice(before + strspn(before, BLANKS "\n"));
        const char *close = starts_with(at, "/*") ? strstr(at + 2, "*/") : NULL;
        if (close || starts_with(at, "//")) {
            note_version(self, at + 2);
            at = close ? close + 2 : at + strcspn(at, "\n");
        }
        self->at = at;
    }
}

static const char *directive_name(const char *hash) {
    return hash + 1 + strspn(hash + 1, BLANKS);
}

static bool is_harmless(const char *directive) {
    for (size_t i = 0; i < COUNT_OF(harmless_directives); i++)
        if (is_word(directive, harmless_directives[i]))
            return true;
    return false;
}

/* Skips the preprocessor lines before and after a macro's text, and the macro's name. */
static void skip_directives(unwrapper *self) {
    for (skip_space(self); *self->at == '#'; skip_space(self)) {
        const char *name = directive_name(self->at), *end = word_end(name);
        if (is_word(name, "define"))
            self->at = word_end(end + strspn(end, BLANKS));
        else if (is_harmless(name))
            self->at = end + strcspn(end, "\n");
        else
            return;
    }
}

static bool starts_clause(const char *at) {
    bool starts =
        is_word(at, ushi_root_flags_clause.keyword) || is_word(at, ushi_root_sampler_clause.keyword);
    for (size_t i = 0; i < COUNT_OF(ushi_root_parameter_clauses); i++)
        starts = starts || is_word(at, ushi_root_parameter_clauses[i].keyword);
    return starts;
}

bool ushi_root_text_recognize(const source_text *source) {
    unwrapper self = {.source = source, .at = source->start};
    skip_directives(&self);
    return self.version || *self.at == '"' || starts_clause(self.at);
}

static uint32_t offset_of(const unwrapper *self, const char *at) {
    return (uint32_t)(at - self->source->data);
}

static void keep(unwrapper *self, char letter, const char *from) {
    root_text *result = self->result;
    result->letters[result->length] = letter;
    result->offsets[result->length++] = offset_of(self, from);
    result->offsets[result->length] = offset_of(self, from) + 1;
}

static bool take_literal(unwrapper *self) {
    const char *quote = self->at++;
    while (*self->at != '"') {
        const char *at = self->at;
        if (!*at || *at == '\n')
            return MALFORMED(self->job, offset_of(self, quote),
                             "this string has no closing quote on its line");
        self->at = after_splice(at);
        if (self->at == at)
            keep(self, *self->at++, at);
    }
    self->at++;
    return true;
}

static bool take_literals(unwrapper *self) {
    for (; *self->at == '"'; skip_space(self))
        if (!take_literal(self))
            return false;
    skip_directives(self);
    if (*self->at == '"')
        return MALFORMED(self->job, offset_of(self, self->at),
                         "a second macro starts here; give a text with one root signature");
    return !*self->at || FAIL(self->job, USH_ERROR_FORMAT, offset_of(self, self->at),
                              "expected a quoted string or the end: other macros are not expanded, and HLSL "
                              "source must be compiled");
}

static bool take_bare_text(unwrapper *self) {
    while (*self->at) {
        const char *before = self->at;
        skip_space(self);
        if (self->at == before && starts_with(before, "/*"))
            return MALFORMED(self->job, offset_of(self, before), "this comment never ends");
        if (self->at == before)
            keep(self, *self->at++, before);
        else
            keep(self, ' ', before);
    }
    return true;
}

static bool take_version(unwrapper *self) {
    self->result->version = USH_ROOT_VERSION_1_1;
    if (!self->version)
        return true;
    for (uint32_t version = USH_ROOT_VERSION_1_0; version <= USH_ROOT_VERSION_1_2; version++) {
        self->result->version = version;
        if (is_word(self->version, ush_d3d_name(USH_D3D_ROOT_VERSION, version)))
            return true;
    }
    return UNSUPPORTED(self->job, offset_of(self, self->version), "expected version 1.0, 1.1 or 1.2");
}

bool ushi_root_text_unwrap(job *work, const source_text *source, root_text *unwrapped) {
    size_t size = (size_t)(source->end - source->start);
    unwrapper self = {.job = work, .source = source, .at = source->start, .result = unwrapped};
    *unwrapped = (root_text){.letters = arena_zeroed(&work->scratch, (uint64_t)size + SOURCE_PADDING),
                             .offsets = ARENA_ARRAY(&work->scratch, uint32_t, size + 1)};
    if (!unwrapped->letters || !unwrapped->offsets)
        return false;
    skip_directives(&self);
    unwrapped->offsets[0] = offset_of(&self, self.at);
    if (!*self.at)
        return MALFORMED(work, unwrapped->offsets[0], "expected a root signature, but the text ends");
    return (*self.at == '"' ? take_literals(&self) : take_bare_text(&self)) && take_version(&self);
}
