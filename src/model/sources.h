/* Builds a ush_sources. Every call copies what it is given, and is false once the job has failed. */
#ifndef USH_MODEL_SOURCES_H
#define USH_MODEL_SOURCES_H

#include "base/table.h"
#include "unshade/sources.h"

typedef VECTOR(const char *) string_list;

typedef struct sources_builder {
    job *work;
    arena *memory; /* The result's. */
    ush_sources *result;
    ush_sources_options options;
    VECTOR(const ush_source_file *) files;
    string_list defines, arguments;
    table known_files;
    string_set known_defines;
    uint64_t bytes_given;
} sources_builder;

static inline view string_view(const char *string) {
    return (view){(const uint8_t *)string, strlen(string), 0};
}

bool ushi_sources_begin(sources_builder *builder, job *work, const ush_sources_options *options);
/* NULL if the job failed. */
const ush_sources *ushi_sources_finish(sources_builder *builder);

/* A second file with the same name and text is dropped. */
bool ushi_sources_add_file(sources_builder *builder, view name, view text);
/* `list` is the builder's defines or arguments. A define that repeats is dropped. */
bool ushi_sources_add(sources_builder *builder, string_list *list, view string);
/* `field` is the result's main file, entry point or profile. The first value that is not empty stays. */
bool ushi_sources_set(sources_builder *builder, const char **field, view string);

/* Adds the arguments of a line, which spaces separate unless they are in double quotes. */
bool ushi_sources_add_command_line(sources_builder *builder, view line);
/* Takes from the arguments the defines, entry point and profile, where those are not known yet. */
bool ushi_sources_read_arguments(sources_builder *builder);

#endif
