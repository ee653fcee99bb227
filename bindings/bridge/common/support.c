#include "common/support.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LANES = 4 };

ush_status set_error(ush_error *error, ush_status status, const char *message) {
    *error = (ush_error){.status = status, .offset = USH_NO_OFFSET};
    (void)snprintf(error->message, sizeof error->message, "%s", message);
    return status;
}

ush_status format_error(ush_error *error, ush_status status, const char *format, ...) {
    char words[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(words, sizeof words, format, arguments);
    va_end(arguments);
    for (char *at = words; *at; at++)
        if (*at < ' ' || *at > '~')
            *at = '?';
    return set_error(error, status, words);
}

ush_status lack_memory(ush_error *error) {
    return set_error(error, USH_ERROR_MEMORY, "out of memory");
}

bool append_bytes(ush_buffer *out, const void *bytes, size_t size) {
    return ush_buffer_writer(out).write(out, bytes, size);
}

bool append_string(ush_buffer *out, const char *string) {
    return append_bytes(out, string, strlen(string));
}

char *copy_text(const char *text, size_t length) {
    char *copy = calloc(length + 1, 1);
    return copy ? memcpy(copy, text, length) : NULL;
}

/* This step is reversible, so a change to one word always changes the hash. */
static uint64_t scramble(uint64_t value) {
    const uint64_t golden_ratio = UINT64_C(0x9e3779b97f4a7c15);
    value = (value ^ value >> 32) * golden_ratio;
    value = (value ^ value >> 29) * golden_ratio;
    return value ^ value >> 32;
}

static void absorb(uint64_t lanes[LANES], const char *bytes, size_t size) {
    uint64_t words[LANES] = {0};
    memcpy(words, bytes, size);
    for (size_t i = 0; i < LANES; i++)
        lanes[i] = scramble(lanes[i] + words[i]);
}

uint64_t hash_bytes(const void *bytes, size_t size) {
    uint64_t lanes[LANES] = {1, 2, 3, 4}, hash = size;
    const char *at = bytes;
    for (; size > sizeof lanes; size -= sizeof lanes, at += sizeof lanes)
        absorb(lanes, at, sizeof lanes);
    absorb(lanes, at, size);
    for (size_t i = 0; i < LANES; i++)
        hash = scramble(hash + lanes[i]);
    return hash;
}

const char *without_folders(const char *path) {
#ifdef _WIN32
    static const char separators[] = "/\\:";
#else
    static const char separators[] = "/\\";
#endif
    for (const char *at = path; *at; at++)
        if (strchr(separators, *at))
            path = at + 1;
    return path;
}

ush_container container_of(const ush_shader *shader) {
    ush_container container = {0};
    if (ush_container_open(ush_shader_data(shader), ush_shader_size(shader), &container, NULL))
        return (ush_container){0};
    return container;
}
