/* Record layouts as tables that say which bits of a stored record go to which member of a public struct. The
 * reader and the writer share them. */
#ifndef USH_CONTAINER_PARTS_RECORD_H
#define USH_CONTAINER_PARTS_RECORD_H

#include "container/directory.h"
#include "unshade/parts.h"

typedef enum field_kind {
    FIELD_NUMBER,    /* A uint32_t, or a float's bits. USH_NONE if it is absent. */
    FIELD_FLAGS,     /* A uint32_t. 0 if it is absent. */
    FIELD_VARIANT,   /* A number that decides which of the later fields apply. */
    FIELD_STRING,    /* An offset into the strings. */
    FIELD_FIRST_LINK /* From here on, the `link` callback resolves the field. */
} field_kind;

typedef struct field {
    uint8_t kind, target;
    uint8_t at, size;     /* In bytes. */
    uint8_t shift, width; /* In bits, within those bytes. */
    uint16_t member;
    uint32_t variants; /* One bit for each variant that has the field; 0 for all. */
} field;

#define FIELD(kind, type, member, at, size, variants) \
    { kind, 0, at, size, 0, (size)*8, offsetof(type, member), variants }
#define BIT_FIELD(kind, type, member, at, size, shift, width, variants) \
    { kind, 0, at, size, shift, width, offsetof(type, member), variants }
#define WORD_FIELD(type, member, at) FIELD(FIELD_NUMBER, type, member, at, 4, 0)
/* A number that the struct has and this record never does. */
#define ABSENT_FIELD(type, member) FIELD(FIELD_NUMBER, type, member, 0, 0, 0)
/* The last bit stands for every variant from 31 on. */
#define VARIANT(value) (UINT32_C(1) << (value))

typedef struct record_layout {
    const field *fields;
    size_t field_count, struct_size;
} record_layout;

#define RECORD_LAYOUT(type, fields) \
    { fields, COUNT_OF(fields), sizeof(type) }

typedef struct record_reader {
    job *job;
    arena *memory;
    const char *part;    /* Its four letters, for messages. */
    const char *strings; /* A copy, which ends in NUL. */
    size_t strings_size;
    /* `rest` is the record from the field on. */
    void (*link)(struct record_reader *reader, const field *which, view rest, void *member);
} record_reader;

/* Copies the strings once, so that any number of records can point into them. */
bool ushi_keep_strings(record_reader *reader, view strings);
/* The string that the word at the start of `rest` points to; "" after an error. */
const char *ushi_linked_string(record_reader *reader, view rest);
/* Copies into the reader's memory: bytes as they are, and words in the host's order. */
const uint8_t *ushi_keep_bytes(record_reader *reader, view bytes);
const uint32_t *ushi_keep_words(record_reader *reader, view words);

/* Sets the layout's numbers to USH_NONE. */
void ushi_blank_record(const record_layout *layout, void *result);
/* Sets the members that the record is long enough to hold. `variant` is for a record that has none itself. */
void ushi_fill_record(record_reader *reader, const record_layout *layout, view record, uint32_t variant,
                      void *result);

/* An array of pointers to `count` new zeroed structs; NULL on failure. */
void **ushi_new_records(arena *memory, uint32_t count, size_t struct_size);
/* Reads records that lie `stride` apart, which the caller has checked that `records` holds. */
void **ushi_read_records(record_reader *reader, const record_layout *layout, view records, uint32_t count,
                         size_t stride, uint32_t variant);

typedef struct record_writer {
    job *job;
    /* What a string or a link is stored as. */
    uint64_t (*link)(struct record_writer *writer, const field *which, const void *member);
} record_writer;

/* The reverse of ushi_fill_record, in the layout's order. Bits that no field covers stay as they are. */
void ushi_store_record(record_writer *writer, const record_layout *layout, const void *source,
                       uint32_t variant, uint8_t *record, size_t size);

/* A byte buffer that grows in scratch memory. After a failure it stops growing. */
typedef VECTOR(uint8_t) growing_bytes;

/* Appends zeros, and returns their address, which is valid until the next append. NULL on failure. */
uint8_t *ushi_append_zeros(job *work, growing_bytes *out, uint64_t size);
void ushi_append_bytes(job *work, growing_bytes *out, const void *data, size_t size);
void ushi_append_word(job *work, growing_bytes *out, uint32_t word);

/* Sets the numbers of a zeroed state to USH_NONE. */
static inline void blank_stage_state(ush_stage_state *state) {
    memset(state, 0xff, offsetof(ush_stage_state, output_vectors) + sizeof state->output_vectors);
}

static inline view view_from(view whole, size_t offset) {
    return view_part(whole, offset, whole.size - offset);
}

#endif
