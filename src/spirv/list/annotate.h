/* The listing with spirv-dis's extras: colours, comments, offsets, nesting and reordered blocks. */
#ifndef USH_SPIRV_LIST_ANNOTATE_H
#define USH_SPIRV_LIST_ANNOTATE_H

#include "spirv/list/print.h"

enum {
    ANNOTATING_FLAGS = USH_LIST_COLOR | USH_LIST_COMMENT | USH_LIST_OFFSETS | USH_LIST_NESTED_INDENT |
                       USH_LIST_REORDER_BLOCKS | USH_LIST_HANDLE_UNKNOWN_OPCODES
};

bool ushi_spirv_print_annotated(printer *state, text *out);

#endif
