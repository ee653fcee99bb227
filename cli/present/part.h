/* A part is described once, as JSON. The tables are drawn from that, so the two cannot differ. */
#ifndef CLI_PRESENT_PART_H
#define CLI_PRESENT_PART_H

#include "batch/batch.h"
#include "present/json.h"

#include <unshade/parts.h>

/* Records share lists and strings, which a description spells out at each use. A budget bounds that. */
typedef struct describer {
    ush_context *context;
    uint64_t bytes_left;
    bool is_over_budget, is_for_tables;
    ush_error error; /* Of the first library call that failed. */
} describer;

typedef enum shown_kind {
    SHOWN_NUMBER,
    SHOWN_BOOLEAN,
    SHOWN_NAME,
    SHOWN_FLAGS,
    SHOWN_WIDE_FLAGS,
    SHOWN_MASK,
    SHOWN_FLOAT,
    SHOWN_STRING,
    SHOWN_WORDS,
    SHOWN_STRINGS
} shown_kind;

/* A struct's member and its key. A table of them ends with a row of zeros. */
typedef struct shown_field {
    const char *key;
    size_t member;
    shown_kind kind;
    ush_d3d_enum names;
} shown_field;

#define SHOWN(type, member, kind) \
    { #member, offsetof(type, member), SHOWN_##kind, USH_D3D_NUMBER }
#define SHOWN_AS(type, member, kind, names) \
    { #member, offsetof(type, member), SHOWN_##kind, USH_D3D_##names }

/* Roughly what a JSON value takes in memory. */
enum { VALUE_COST = 64 };

/* False once the budget is spent. */
bool spend(describer *self, uint64_t bytes);
json_t *new_text(describer *self, const char *string);
void set_fields(describer *self, json_t *object, const void *record, const shown_field *fields);
/* Appends an object with the record's fields, and returns it. */
json_t *append_fields(describer *self, json_t *array, const void *record, const shown_field *fields);
/* A value with no name is in hexadecimal. */
void set_d3d_flags(json_t *object, const char *key, ush_d3d_enum names, uint64_t flags);
void set_hex(describer *self, json_t *object, const char *key, const uint8_t *bytes, size_t size);
void put_components(ush_buffer *out, uint32_t mask);

/* False if the part is of a kind that has no description. */
bool describe_contents(describer *self, json_t *record, const ush_part_contents *contents);
void describe_stage_state(describer *self, json_t *object, const ush_stage_state *state);
void describe_runtime_data(describer *self, json_t *object, const ush_runtime_data *data);
void describe_definitions(describer *self, json_t *object, const ush_definitions *definitions);
void describe_statistics(describer *self, json_t *object, const ush_statistics *statistics);
void describe_class_linkage(describer *self, json_t *object, const ush_class_linkage *linkage);
void describe_root_signature(describer *self, json_t *object, const ush_root_signature *signature);

void put_description(task *work, json_t *object, size_t indent);

/* By its name, in any letter case where that leaves no doubt. The error lists the parts that there are. */
ush_status find_part(const ush_shader *shader, const char *name, ush_part *found, ush_error *error);

/* `operands` are those between the subcommand and the files. */
int run_part_get(const request *asked, const char *const *operands);
int run_part_set(const request *asked, const char *const *operands);
int run_part_remove(const request *asked, const char *const *operands);

#endif
