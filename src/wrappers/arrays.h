/* Shaders written out as numbers: arrays in source code, and hex text. */
#ifndef USH_WRAPPERS_ARRAYS_H
#define USH_WRAPPERS_ARRAYS_H

#include "base/text/source.h"
#include "unshade/wrappers.h"

typedef enum notation {
    NOTATION_C,         /* 0x44, 68, -12, 0x07230203u */
    NOTATION_HEX_WORDS, /* 07230203 00010300 */
    NOTATION_HEX_BYTES  /* 0302230700, or 03 02 23 */
} notation;

typedef struct number_run {
    const char *start;
    char closer; /* The bracket that must end it; 0 for the end of the text. */
    notation notation;
    unsigned width; /* In bytes. */
} number_run;

/* Recognizing a shader never needs more than this many of its first bytes. */
enum { HEAD_SIZE = 64 };
typedef bool head_test(view head);

/* Passes over blanks and comments. */
const char *ushi_skip_c_blanks(const char *at);

/* Sets the notation in which the run starts as a shader does. False if there is none. */
bool ushi_run_identify(number_run *run, head_test *is_shader);

/* Reads the whole run, into `out` unless that is NULL, and gives where it ends. NULL after an error. */
const char *ushi_run_read(job *work, const source_text *source, const number_run *run, uint8_t *out,
                          uint64_t *size);

/* Sets the notation in which the whole run can be read, if there is one and the run could hold a shader. */
bool ushi_run_identify_data(number_run *run);

typedef struct found_array {
    ush_array described;
    number_run run;
} found_array;

/* The caller sets the first four, and zeroes the rest. */
typedef struct array_finder {
    job *job;
    arena *memory;
    head_test *is_shader;
    bool (*is_other_data)(number_run *run); /* Optional: takes runs that do not start as a shader does. */
    source_text source;
    VECTOR(found_array) found;
    const char *counted_to; /* `line` is the line number at this position. */
    uint32_t line;
    /* The current statement's last name, whether a '=' or ':' has made that the array's name, and the depth
     * of brackets. */
    const char *name;
    bool is_named;
    uint32_t depth;
} array_finder;

/* False with no error unless the input is text with such a run in it. */
bool ushi_arrays_find(array_finder *self, view input);

/* Works like the `unwrap` functions of wrappers.h. Returns false with no error unless the input is text with
 * a shader in it. */
bool ushi_arrays_unwrap(job *work, arena *memory, view input, const ush_open_options *options,
                        head_test *is_shader, ush_wrapper *wrapper, view *inside);

#endif
