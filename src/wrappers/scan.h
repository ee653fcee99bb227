/* The scanner's parts: a search for magic numbers, and for each format a measure of what starts at one. */
#ifndef USH_WRAPPERS_SCAN_H
#define USH_WRAPPERS_SCAN_H

#include "base/bytes.h"

enum { MAGIC_SIZE = 4, CONTAINER_MAGIC = 0x43425844 };

/* A measure gives a size, or one of these. UNDECIDED comes only if more bytes follow. */
#define NO_FIND ((size_t)0)
#define UNDECIDED SIZE_MAX

/* The first offset in [from, to) at which `bytes` holds a whole magic number; otherwise `to`. */
size_t ushi_scan_for_magic(view bytes, size_t from, size_t to);

size_t ushi_scan_measure_module(view bytes, bool more_follows);

#endif
