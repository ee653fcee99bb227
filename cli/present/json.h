/* JSON records, built with Jansson. What does not apply is left out. */
#ifndef CLI_PRESENT_JSON_H
#define CLI_PRESENT_JSON_H

#include <jansson.h>
#include <unshade/unshade.h>

/* Call it once, before any thread starts. From then on Jansson's calls cannot fail. */
void prepare_json(void);

/* An object with `schema`, `file` and, if it is known, `format`. */
json_t *new_record(const char *file, ush_format format);

/* Leaves out NULL. A byte that is not UTF-8 becomes U+FFFD. */
void set_string(json_t *object, const char *key, const char *string);
/* Leaves out USH_NONE. */
void set_index(json_t *object, const char *key, uint32_t value);
/* Past 2^63 it is a string. */
void set_number(json_t *object, const char *key, uint64_t value);
/* NaN and the infinities are the strings "nan", "inf" and "-inf". */
void set_real(json_t *object, const char *key, double value);
void set_boolean(json_t *object, const char *key, bool value);
/* As set_string, to the end of an array. */
void append_string(json_t *array, const char *string);

/* These return the new, empty child, which its parent owns. */
json_t *set_array(json_t *object, const char *key);
json_t *set_object(json_t *object, const char *key);
json_t *append_object(json_t *array);

/* Puts the record and a newline, and frees it. */
void put_record(ush_buffer *out, json_t *record, bool on_terminal);

#endif
