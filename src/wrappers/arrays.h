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

/* Works like the `unwrap` functions of wrappers.h. Returns false with no error unless the input is text with
 * a shader in it. */
bool ushi_arrays_unwrap(job *work, arena *memory, view input, const ush_open_options *options,
                        head_test *is_shader, ush_wrapper *wrapper, view *inside);

#endif
