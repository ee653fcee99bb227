/* Puts a wrapped shader through the reading calls: whole, cut short, damaged, and short of memory. */
#ifndef TESTS_WRAPPERS_ORDEAL_H
#define TESTS_WRAPPERS_ORDEAL_H

#include "support/support.h"

/* The first error of opening the file, and then of reading its program, or its sources if it has none. */
ush_status read_every_way(ush_context *context, fixture file, ush_error *error);

/* Each prefix of less than `needed` bytes must be refused. */
void survive_ordeal(fixture file, size_t needed, uint64_t seed);

#endif
