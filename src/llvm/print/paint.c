#include "llvm/print/paint.h"

#include "llvm/ir/keywords.h"

static bool is_name_character(char c) {
    return is_word_character(c) || c == '.' || c == '$' || c == '-' || c == '\\';
}

/* LLVM escapes a quote inside a string by its number. */
static const char *name_end(const char *at) {
    if (*at != '"') {
        while (is_name_character(*at))
            at++;
        return at;
    }
    for (at++; *at != '"' && *at != '\n';)
        at++;
    return at + (*at == '"');
}

static const char *word_color(const char *word, const char *end) {
    static const char *const constants[] = {"true", "false", "null", "undef", "zeroinitializer"};
    if ((*word == 'i' && is_digit(word[1])) ||
        ushi_is_one_of(word, end, ushi_llvm_type_words, COUNT_OF(ushi_llvm_type_words)))
        return COLOR_TYPE;
    return ushi_is_one_of(word, end, constants, COUNT_OF(constants)) ? COLOR_NUMBER : NULL;
}

static const char *name_color(const char *line, const char *name, const char *end) {
    if (end == name + 1 || (*name == '!' && *end == '('))
        return NULL;
    if (*name == '!' && name[1] == '"')
        return COLOR_STRING;
    if (line_starts_with(end, " = "))
        return COLOR_DEFINITION;
    if (*name == '!' && !is_digit(name[1]))
        return NULL;
    bool defines = line_starts_with(line, "define "), declares = line_starts_with(line, "declare ");
    /* A parameter's name follows its type, whereas a type follows a bracket or a comma. */
    bool is_parameter = defines && *name == '%' && (*end == ',' || *end == ')') && name[-1] == ' ' &&
                        name[-2] != ',' && name[-2] != '{';
    return is_parameter || ((defines || declares) && *name == '@') ? COLOR_DEFINITION : COLOR_USE;
}

/* A block with no name has its number in a comment. */
static const char *paint_label(text *out, const char *line) {
    static const char unnamed[] = "; <label>:";
    if (line_starts_with(line, unnamed)) {
        const char *number = ushi_paint(out, line, line + strlen(unnamed), COLOR_COMMENT);
        return ushi_paint(out, number, name_end(number), COLOR_DEFINITION);
    }
    const char *end = name_end(line);
    return end > line && *end == ':' ? ushi_paint(out, line, end, COLOR_DEFINITION) : line;
}

static const char *paint_token(text *out, const char *line, const char *at) {
    if (*at == '%' || *at == '@' || *at == '!' || *at == '#' || *at == '$') {
        const char *end = name_end(at + 1);
        return ushi_paint(out, at, end, name_color(line, at, end));
    }
    if (*at == '"')
        return ushi_paint(out, at, name_end(at), COLOR_STRING);
    const char *end = ushi_number_end(at);
    if (end > at)
        return ushi_paint(out, at, end, COLOR_NUMBER);
    if (is_letter(*at)) {
        end = name_end(at);
        return ushi_paint(out, at, end, word_color(at, end));
    }
    text_char(out, *at);
    return at + 1;
}

void ushi_llvm_paint_line(text *out, const char *line, const char *end) {
    for (const char *at = paint_label(out, line); at < end;)
        at = *at == ';' ? ushi_paint(out, at, end, COLOR_COMMENT) : paint_token(out, line, at);
}
