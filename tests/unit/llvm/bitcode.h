/* Bitcode written by hand, for what no compiler produces. */
#ifndef TESTS_UNIT_LLVM_BITCODE_H
#define TESTS_UNIT_LLVM_BITCODE_H

#include "support/support.h"

/* A script is a list of these, with spaces between them:
 *   {8  ...  }       a block with that id, whose abbreviation ids take 4 bits
 *   7 32 'ab' ;      an unabbreviated record: its code, then numbers and characters
 *   5:3  100v6  |    raw bits: 5 in 3 bits, 100 as a VBR of 6, and padding to a whole word */
fixture sketch_bitcode(const char *script);

/* The same, as the only part of a container. */
fixture sketch_container(const char *script);

#endif
