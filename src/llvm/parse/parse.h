/* LLVM 3.7's text to a module. */
#ifndef USH_LLVM_PARSE_PARSE_H
#define USH_LLVM_PARSE_PARSE_H

#include "base/text/source.h"
#include "llvm/ir/module.h"

/* The module is in the job's scratch memory, and its origin is USH_NO_OFFSET. It has all that a module from
 * bitcode has, but predecessors; and a function's values are not together, except for its arguments. */
bool ushi_llvm_parse(job *work, const source_text *source, llvm_module *module);

#endif
