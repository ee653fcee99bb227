/* Colours one line of LLVM's text. */
#ifndef USH_LLVM_PRINT_PAINT_H
#define USH_LLVM_PRINT_PAINT_H

#include "base/text/highlight.h"

line_painter ushi_llvm_paint_line;

#endif
