/* What a compiler's command line says. */
#include "model/sources.h"

typedef enum option_meaning { MEANS_DEFINE, MEANS_ENTRY_POINT, MEANS_PROFILE } option_meaning;

typedef struct known_option {
    const char *name; /* After the first dash or slash. */
    option_meaning meaning;
    bool may_be_joined;
} known_option;

/* Those of dxc and fxc, glslang, and slangc. */
static const known_option known_options[] = {
    {"D", MEANS_DEFINE, true},           {"E", MEANS_ENTRY_POINT, true},
    {"T", MEANS_PROFILE, true},          {"-define-macro", MEANS_DEFINE, false},
    {"-D", MEANS_DEFINE, false},         {"e", MEANS_ENTRY_POINT, false},
    {"entry", MEANS_ENTRY_POINT, false}, {"profile", MEANS_PROFILE, false},
};

static bool is_blank(uint8_t c) {
    return c == ' ' || c == '\t' || c == '\r' || c == '\n';
}

bool ushi_sources_add_command_line(sources_builder *builder, view line) {
    uint8_t *word = arena_alloc(&builder->work->scratch, line.size);
    for (size_t at = 0; word && at < line.size && !builder->work->status; at++) {
        if (is_blank(line.data[at]))
            continue;
        size_t size = 0;
        for (bool quoted = false; at < line.size && (quoted || !is_blank(line.data[at])); at++) {
            if (line.data[at] == '"')
                quoted = !quoted;
            else
                word[size++] = line.data[at];
        }
        ushi_sources_add(builder, &builder->arguments, (view){word, size, 0});
    }
    return !builder->work->status;
}

/* The value that the argument gives the option, or NULL. `next` is "" after the last argument. */
static const char *value_for(const known_option *option, const char *argument, const char *next) {
    bool is_option = argument[0] == '-' || (argument[0] == '/' && !strchr(argument + 1, '/'));
    if (!is_option || !starts_with(argument + 1, option->name))
        return NULL;
    const char *rest = argument + 1 + strlen(option->name);
    if (*rest)
        return option->may_be_joined ? rest : NULL;
    /* To glslang, -D and -E alone are switches. */
    return *next && *next != '-' ? next : NULL;
}

static bool is_define(const char *value) {
    size_t name_length = strcspn(value, "=(");
    return strcspn(value, "./\\") >= name_length;
}

bool ushi_sources_read_arguments(sources_builder *builder) {
    const string_list *arguments = &builder->arguments;
    bool needs_defines = !builder->defines.count;
    for (uint32_t i = 0; i < arguments->count; i++) {
        const char *next = i + 1 < arguments->count ? arguments->items[i + 1] : "";
        for (const known_option *option = known_options; option < known_options + COUNT_OF(known_options);
             option++) {
            const char *value = value_for(option, arguments->items[i], next);
            if (value && option->meaning == MEANS_DEFINE && needs_defines && is_define(value))
                ushi_sources_add(builder, &builder->defines, string_view(value));
            else if (value && option->meaning == MEANS_ENTRY_POINT)
                ushi_sources_set(builder, &builder->result->entry_point, string_view(value));
            else if (value && option->meaning == MEANS_PROFILE)
                ushi_sources_set(builder, &builder->result->profile, string_view(value));
        }
    }
    return !builder->work->status;
}
