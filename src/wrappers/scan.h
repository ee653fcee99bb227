/* The parts of the scanner: a search for magic numbers, and a function that measures the SPIR-V module at
 * one. */
#ifndef USH_WRAPPERS_SCAN_H
#define USH_WRAPPERS_SCAN_H

#include "base/bytes.h"

enum { MAGIC_SIZE = 4, CONTAINER_MAGIC = 0x43425844 };

/* Measuring gives a size, or one of these. UNDECIDED is possible only if more bytes follow. */
#define NO_FIND ((size_t)0)
#define UNDECIDED SIZE_MAX

/* The first offset in [from, to) at which `bytes` holds a whole magic number; otherwise `to`. */
size_t ushi_scan_for_magic(view bytes, size_t from, size_t to);

size_t ushi_scan_measure_module(view bytes, bool more_follows);

#endif
