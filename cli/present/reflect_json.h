/* The parts of `reflect --json`. docs/reflection.schema.json describes every key. */
#ifndef CLI_PRESENT_REFLECT_JSON_H
#define CLI_PRESENT_REFLECT_JSON_H

#include "present/json.h"
#include "present/reflect.h"

/* A key that is true for each flag. */
void set_flags(json_t *object, uint32_t flags, flag_namer *name_of);
void set_if_true(json_t *object, const char *key, bool value);
void set_spelling(json_t *object, const char *key, const ush_type *type);

/* A type's keys, without its members. NULL sets none. */
void set_type(json_t *object, const survey *found, const ush_type *type);
/* The members of a struct, or of an array's structs, with their layout. `used` may be NULL. */
void set_members(json_t *object, const survey *found, const ush_type *type, const bool *used);

/* Where structs are shared: `structs`, by type index. Whatever has members has its `struct_index` instead. */
void set_structs(json_t *record, const survey *found);

json_t *reflection_record(const char *file, const survey *found);
void fill_entry_point(json_t *object, const survey *found, const ush_entry_point *entry);

#endif
