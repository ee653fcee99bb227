/* Modules written as listings, and their listings compared. */
#ifndef TESTS_UNIT_SPIRV_TEXTS_H
#define TESTS_UNIT_SPIRV_TEXTS_H

#include "sketch.h"

#include <unshade/edit.h>

/* These fail the test on an error. The caller frees the result. */
fixture assembled(const char *text, uint32_t flags);
/* Moves the buffer's bytes into a fixture. */
fixture take_buffer(ush_buffer *buffer);

uint32_t word_of(fixture file, size_t index);

/* The module is the one that the text assembles to with its ids preserved, but for the header. Frees it. */
void assert_module(fixture file, const char *text);

#endif
