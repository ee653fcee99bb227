#include "shader/language.h"

#include "container/directory.h"
#include "container/root_text.h"
#include "dxbc/edit.h"
#include "shader/foreign.h"
#include "spirv/spirv.h"

#define BLANKS " \t\r\n\f\v"
#define REFUSAL "not a SPIR-V, DXIL or DXBC listing, a root signature or bitcode"

enum { BITCODE_WRAPPER_MAGIC = 0x0b17c0de };

typedef struct language_clue {
    const char *mark;
    language meaning;
} language_clue;

static const language_clue first_words[] = {
    {"Op", LANGUAGE_SPIRV},      {"target ", LANGUAGE_LLVM},     {"define ", LANGUAGE_LLVM},
    {"declare ", LANGUAGE_LLVM}, {"attributes ", LANGUAGE_LLVM}, {"@", LANGUAGE_LLVM},
};

/* For a text whose first word is wrong, so that its own parser can say what is. */
static const language_clue later_phrases[] = {
    {"; SPIR-V", LANGUAGE_SPIRV},     {"target datalayout", LANGUAGE_LLVM},
    {"target triple", LANGUAGE_LLVM}, {"!dx.", LANGUAGE_LLVM},
    {"OpCapability", LANGUAGE_SPIRV}, {"OpMemoryModel", LANGUAGE_SPIRV},
    {"= Op", LANGUAGE_SPIRV},         {"\ndcl_", LANGUAGE_DXBC},
};

static const char *skip_comments(const char *at) {
    for (at += strspn(at, BLANKS); *at == ';'; at += strspn(at, BLANKS))
        at += strcspn(at, "\n");
    return at;
}

/* Both listings may start with `%name =`, and with `!`: a raw word in one, and metadata in the other. */
static language by_definition(const char *at) {
    const char *sign = skip_comments(at + strcspn(at, BLANKS "=;"));
    if (*sign != '=')
        return *at == '!' && is_digit(at[1]) ? LANGUAGE_SPIRV : LANGUAGE_NONE;
    const char *value = skip_comments(sign + 1);
    if (*at == '!' || starts_with(value, "type"))
        return LANGUAGE_LLVM;
    return starts_with(value, "Op") || *value == '!' ? LANGUAGE_SPIRV : LANGUAGE_NONE;
}

static language by_start(const source_text *source) {
    const char *at = skip_comments(source->start);
    for (size_t i = 0; i < COUNT_OF(first_words); i++)
        if (starts_with(at, first_words[i].mark))
            return first_words[i].meaning;
    if (*at == '%' || *at == '!')
        return by_definition(at);
    if (ushi_dxbc_listing_recognize(source))
        return LANGUAGE_DXBC;
    return ushi_root_text_recognize(source) ? LANGUAGE_ROOT_SIGNATURE : LANGUAGE_NONE;
}

/* A string or a comment may hold anything. */
static bool is_coloured(const char *line) {
    return starts_with(line + strcspn(line, "\033\n\";"), "\033[");
}

static language refuse(job *work, view input) {
    const char *meaning = ushi_guess_foreign(input);
    if (meaning && strcmp(meaning, "text") != 0)
        ushi_fail(work, USH_ERROR_FORMAT, USH_NO_OFFSET, REFUSAL ": it looks like %s", meaning);
    else
        ushi_fail(work, USH_ERROR_FORMAT, USH_NO_OFFSET, REFUSAL);
    return LANGUAGE_NONE;
}

language ushi_tell_language(job *work, view input, source_text *source) {
    if (view_u32(input, 0) == load32("BC\xc0\xde") || view_u32(input, 0) == BITCODE_WRAPPER_MAGIC)
        return LANGUAGE_BITCODE;
    if (ushi_container_recognize(input) || ushi_spirv_recognize(input)) {
        ushi_fail(work, USH_ERROR_FORMAT, USH_NO_OFFSET,
                  "this is already a binary shader; to edit it, assemble its listing");
        return LANGUAGE_NONE;
    }
    if (!ushi_source_open(work, input, source))
        return LANGUAGE_NONE;
    language found = by_start(source);
    if (found ? is_coloured(skip_comments(source->start)) : strstr(source->start, "\033[") != NULL) {
        ushi_fail(work, USH_ERROR_FORMAT, USH_NO_OFFSET,
                  "the text has a terminal's colour codes; list it with --no-color");
        return LANGUAGE_NONE;
    }
    for (size_t i = 0; !found && i < COUNT_OF(later_phrases); i++)
        if (strstr(source->start, later_phrases[i].mark))
            found = later_phrases[i].meaning;
    return found ? found : refuse(work, input);
}
