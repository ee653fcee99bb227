/* Listings of whole containers. */
#ifndef TESTS_UNIT_DXBC_LISTING_H
#define TESTS_UNIT_DXBC_LISTING_H

#include "support/support.h"

ush_status list_file(ush_context *context, fixture file, ush_buffer *text, ush_error *error);
/* The listing contains `expected`. Frees the file. */
void expect_text(fixture file, const char *expected);
/* Lists it with each allocation failing in turn. Frees the file. */
void sweep_listing(fixture file);

#endif
