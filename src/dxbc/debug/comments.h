/* Adds what fxc's listing of a debug build has: #line rows, and the variables' locations. */
#ifndef USH_DXBC_DEBUG_COMMENTS_H
#define USH_DXBC_DEBUG_COMMENTS_H

#include "dxbc/debug/debug.h"

/* NULL if the container has no debug part. One that cannot be used gets a warning, and adds nothing. */
struct debug_comments *ushi_dxbc_begin_debug_comments(text *out, const container *box,
                                                      const ush_dxbc_walker *program);
void ushi_dxbc_end_debug_comments(text *out, struct debug_comments *self);

#endif
