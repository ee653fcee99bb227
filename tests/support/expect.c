#include "support/support.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static void print_outcome(ush_status status, const ush_error *error) {
    print_error("got status %d\n", (int)status);
    if (status != USH_OK && error)
        print_error("with status %d at offset 0x%" PRIx64 ": %s\n", (int)error->status, error->offset,
                    error->message);
}

void expect_ok(ush_status status, const ush_error *error, const char *file, int line) {
    if (status == USH_OK)
        return;
    print_outcome(status, error);
    _fail(file, line);
}

void expect_error(ush_status status, const ush_error *error, ush_status expected, const char *words,
                  const char *file, int line) {
    if (status == expected && error->status == expected && strstr(error->message, words))
        return;
    print_error("expected status %d and a message with \"%s\"\n", (int)expected, words);
    print_outcome(status, error);
    _fail(file, line);
}

static void print_line(const char *label, const char *text, size_t start, size_t size) {
    size_t end = start;
    while (end < size && text[end] != '\n')
        end++;
    print_error("%s %.*s\n", label, (int)(end - start), end > start ? text + start : "");
}

void expect_listing(const ush_buffer *buffer, const char *name, const char *file, int line) {
    fixture reference = load_fixture(name);
    const char *expected = (const char *)reference.data;
    size_t same = 0, line_start = 0, line_number = 1;
    while (same < reference.size && same < buffer->size && expected[same] == buffer->data[same]) {
        if (expected[same++] == '\n') {
            line_start = same;
            line_number++;
        }
    }
    bool equal = same == reference.size && same == buffer->size;
    if (!equal) {
        print_error("%s differs at line %zu\n", name, line_number);
        print_line("expected:", expected, line_start, reference.size);
        print_line("got:     ", buffer->data, line_start, buffer->size);
    }
    free_fixture(&reference);
    if (!equal)
        _fail(file, line);
}

void skip_unless_libc_rounds_exactly(void) {
    volatile double tie = 0.125;
    char text[8];
    (void)snprintf(text, sizeof text, "%.2f", tie);
    if (strcmp(text, "0.12") != 0)
        skip();
}
