/* What every binary wrapper must withstand. */
#ifndef TESTS_UNIT_WRAPPERS_DAMAGE_H
#define TESTS_UNIT_WRAPPERS_DAMAGE_H

#include "support/support.h"

#include <unshade/wrappers.h>

/* Every truncation is refused, except to `whole_at` bytes. Seeded damage gives a result or a message, in
 * bounded memory. Every allocation may fail. */
void withstand_damage(fixture file, size_t whole_at);

void assert_refused(fixture file, ush_status status, uint64_t offset, const char *words);

#endif
