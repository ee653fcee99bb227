/* What the verbs share: their options, the call, and handles. */
#ifndef BRIDGE_CALL_H
#define BRIDGE_CALL_H

#include "bridge.h"
#include "common/debug_folder.h"
#include "common/members.h"
#include "common/source_folder.h"

#include <unshade/edit.h>

typedef enum option_kind {
    KIND_FLAG,
    KIND_TEXT,
    KIND_NUMBER,
    KIND_BYTES,
    KIND_SHADER,
    KIND_ARCHIVE,
    KIND_FOLDER,
    KIND_REFLECTION
} option_kind;

/* Which of the library's words of flags an option sets. */
typedef enum flag_word {
    NO_WORD,
    LIST_WORD,
    CODE_WORD,
    ASSEMBLE_WORD,
    STRIP_WORD,
    PRESENT_WORD,
    WORD_COUNT
} flag_word;

typedef enum option_id {
    NO_OPTION,
#define OPTION(id, ...) OPTION_##id,
#include "options.inc"
#undef OPTION
    OPTION_COUNT
} option_id;

typedef struct option_row {
    const char *name;
    option_kind kind;
    bool repeats, is_required;
    flag_word word;
    uint32_t bits;
} option_row;

typedef struct verb_row {
    const char *name;
    const char *gives; /* "text", "binary", "record", "records" or "handle". */
    ush_status (*run)(bridge_call *call, ush_error *error);
    uint8_t options[24]; /* Ends with NO_OPTION. Every verb takes the limits too. */
} verb_row;

extern const option_row option_rows[OPTION_COUNT];
/* NULL past the last. */
const verb_row *verb_at(uint32_t index);
bool takes_option(const verb_row *verb, uint32_t option);

typedef struct limit_set {
    uint64_t input, memory, output; /* Zero for the default. */
} limit_set;

struct bridge_handle {
    option_kind kind;
    limit_set limits; /* Those that it was opened with, which are the defaults of the calls on it. */
    char *bytes;      /* NULL for a member, whose archive has them. */
    size_t size;
    const bridge_handle *source; /* The handle that has a shader's bytes, or a reflection's shader. */
    char *file;                  /* NULL if it has no name. */
    const char *member;
    ush_buffer label; /* Empty if it has neither. */
    member_list members;
    ush_shader *shader;
    const ush_reflection *reflection;
    debug_folder folder;
};

typedef struct argument {
    option_id option;
    char *data; /* Followed by a NUL. */
    size_t size;
    bridge_handle *handle;
} argument;

struct bridge_call {
    bridge_host *host;
    const verb_row *verb;
    ush_buffer arguments; /* An array of argument. */
    ush_error mistake;    /* The first, in putting the arguments. */
    uint32_t words[WORD_COUNT];
    const bridge_handle *subject; /* The shader that the verb works on, if there is just one. */
    const char *label;            /* What the next message is about, or NULL. */

    ush_context *context;
    limit_set limits;
    bool is_forced;

    ush_buffer messages, out;
    ush_buffer attachments; /* An array of ush_buffer. */
    bool has_lost_message;
    bridge_handle *opened;

    struct reply *reply; /* Of the request that the host is answering. */
    ush_sources_options sources;
    uint32_t lacking; /* A bit for each request of which a warning has said that the host cannot do it. */
};

/* ---- Arguments: call.c ---- */

/* The option's first value, or the one that follows `after`. NULL if there are no more. */
argument *next_argument(const bridge_call *call, option_id option, const argument *after);
/* NULL if it was not given. */
const char *text_of(const bridge_call *call, option_id option);
bridge_handle *handle_of(const bridge_call *call, option_id option);
/* 0 if it was not given. */
uint64_t number_of(const bridge_call *call, option_id option);

static inline bool is_given(const bridge_call *call, option_id option) {
    return next_argument(call, option, NULL);
}

static inline ush_writer output_of(bridge_call *call) {
    return ush_buffer_writer(&call->out);
}

/* Takes the buffer, and leaves it empty. */
ush_status attach(bridge_call *call, ush_buffer *bytes, ush_error *error);
ush_status attach_copy(bridge_call *call, const void *bytes, size_t size, ush_error *error);

/* ---- Messages: messages.c ---- */

/* It is a warning if the status is USH_OK. */
void add_message(void *call, const ush_error *error);
const char *advice_of(const ush_error *error);
bool append_json_string(ush_buffer *out, const char *string);
/* `key` has the punctuation around it. Nothing is written if the value is NULL. */
bool append_key(ush_buffer *out, const char *key, const char *value);

/* ---- The host: host.c ---- */

bool inflate_by_host(void *call, const void *packed, size_t packed_size, void *bytes, size_t size);
bool unpack_by_host(void *call, ush_packing packing, const void *packed, size_t size, ush_writer out,
                    size_t *used);
bool compress_by_host(void *call, const void *bytes, size_t size, ush_buffer *packed);
ush_status read_by_host(void *call, const char *path, ush_buffer *bytes, ush_error *error);

/* ---- The library's options: settings.c ---- */

/* With the subject's names. */
ush_present_options presentation(const bridge_call *call);
/* Close the folder afterwards. */
ush_code_options chosen_comments(bridge_call *call, source_folder *folder);
/* Free its `specializations` afterwards, even if this fails. */
ush_status chosen_specializations(const bridge_call *call, ush_reflect_options *options, ush_error *error);
/* For a parser's problem, in which %s stands for the text. */
ush_status refuse_text(const char *start, const char *problem, const char *text, ush_error *error);

/* ---- The verbs ---- */

typedef ush_status verb_function(bridge_call *call, ush_error *error);

/* open.c */
verb_function run_open, run_open_archive, run_open_debug_folder, run_open_reflection, run_data;
/* read.c */
ush_status reflect_subject(bridge_call *call, const ush_reflection **reflection, ush_error *error);
verb_function run_list, run_cfg, run_reflect, run_show_reflection, run_info, run_verify, run_lines, run_stats,
    run_sources, run_parts, run_show_part, run_get_part, run_report, run_page_data;
/* edit.c */
verb_function run_assemble, run_strip, run_rebind, run_specialize, run_sign, run_set_part, run_remove_part;
/* several.c */
verb_function run_check, run_layout, run_header, run_diff, run_total_stats;
/* scan.c */
verb_function run_scan;

#endif
