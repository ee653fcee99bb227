#include "present/json.h"

#include "io/print.h"
#include "io/unicode.h"
#include "options/limit.h"

#include <math.h>
#include <stdlib.h>

enum { SCHEMA_VERSION = 1 };

/* A record is thousands of small blocks that one thread makes and frees together. They are cut from chunks,
 * which go when the thread's last block does. */
enum { CHUNK_SIZE = 32 << 10 };

typedef union chunk {
    union chunk *previous;
    double alignment;
} chunk;

static _Thread_local struct {
    chunk *newest, *next;
    size_t units_left, live_blocks;
    uint64_t bytes;
} pool;

static void *allocate(size_t size) {
    size_t units = size / sizeof(chunk) + 1;
    if (units > pool.units_left) {
        pool.units_left = units + CHUNK_SIZE / sizeof(chunk);
        pool.bytes += (uint64_t)pool.units_left * sizeof(chunk);
        guard_record_size(pool.bytes);
        chunk *fresh = resize(NULL, pool.units_left + 1, sizeof(chunk));
        fresh->previous = pool.newest;
        pool.newest = fresh;
        pool.next = fresh + 1;
    }
    pool.live_blocks++;
    pool.units_left -= units;
    pool.next += units;
    return pool.next - units;
}

static void release(void *block) {
    if (!block || --pool.live_blocks)
        return;
    while (pool.newest) {
        chunk *spent = pool.newest;
        pool.newest = spent->previous;
        free(spent);
    }
    pool.units_left = 0;
    pool.bytes = 0;
}

void prepare_json(void) {
    json_set_alloc_funcs(allocate, release);
    /* The keys are our own, so no random seed is needed. */
    json_object_seed(1);
}

json_t *new_record(const char *file, ush_format format) {
    json_t *record = json_object();
    set_number(record, "schema", SCHEMA_VERSION);
    set_string(record, "file", file);
    if (format != USH_FORMAT_UNKNOWN)
        set_string(record, "format", ush_format_name(format));
    return record;
}

static json_t *set(json_t *object, const char *key, json_t *value) {
    json_object_set_new_nocheck(object, key, value);
    return value;
}

static json_t *repaired_string(const char *string) {
    ush_buffer repaired = {0};
    while (*string) {
        character next = read_character(string);
        if (next.code == NOT_UTF8)
            put_string(&repaired, "\xef\xbf\xbd");
        else
            put_bytes(&repaired, string, next.size);
        string += next.size;
    }
    json_t *value = json_stringn(repaired.data, repaired.size);
    ush_buffer_free(&repaired);
    return value;
}

static json_t *new_string(const char *string) {
    json_t *value = json_string(string);
    return value ? value : repaired_string(string);
}

void set_string(json_t *object, const char *key, const char *string) {
    if (string)
        set(object, key, new_string(string));
}

void append_string(json_t *array, const char *string) {
    if (string)
        json_array_append_new(array, new_string(string));
}

void set_index(json_t *object, const char *key, uint32_t value) {
    if (value != USH_NONE)
        set_number(object, key, value);
}

void set_number(json_t *object, const char *key, uint64_t value) {
    set(object, key,
        value <= INT64_MAX ? json_integer((json_int_t)value)
                           : json_sprintf("%llu", (unsigned long long)value));
}

void set_real(json_t *object, const char *key, double value) {
    if (isnan(value))
        set_string(object, key, "nan");
    else if (isinf(value))
        set_string(object, key, value < 0 ? "-inf" : "inf");
    else
        set(object, key, json_real(value));
}

void set_boolean(json_t *object, const char *key, bool value) {
    set(object, key, json_boolean(value));
}

json_t *set_array(json_t *object, const char *key) {
    return set(object, key, json_array());
}

json_t *set_object(json_t *object, const char *key) {
    return set(object, key, json_object());
}

json_t *append_object(json_t *array) {
    json_t *object = json_object();
    json_array_append_new(array, object);
    return object;
}

static int put_piece(const char *piece, size_t size, void *out) {
    put_bytes(out, piece, size);
    return 0;
}

void put_record(ush_buffer *out, json_t *record, bool on_terminal) {
    /* JSON lets the controls from U+0080 stand as they are, and a terminal would obey them. */
    json_dump_callback(record, put_piece, out,
                       on_terminal ? JSON_INDENT(2) | JSON_ENSURE_ASCII : JSON_COMPACT);
    put_string(out, "\n");
    json_decref(record);
}
