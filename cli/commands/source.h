/* What `source` shares with `report`. */
#ifndef CLI_COMMANDS_SOURCE_H
#define CLI_COMMANDS_SOURCE_H

#include "present/json.h"

#include <unshade/sources.h>

/* ush_read_sources, with a way to unpack them. */
ush_status read_sources(ush_context *context, const ush_shader *shader, const ush_sources **sources,
                        ush_error *error);

const char *missing_source_advice(ush_format format);

/* `paths` is NULL, or has a string for each file that was written. */
json_t *sources_record(const char *name, ush_format format, const ush_sources *sources, const json_t *paths);

#endif
