/* Reflects the DXIL fixtures, each named by its stem, such as "ps_buffer_layouts.opt". */
#ifndef TESTS_UNIT_DXIL_REFLECTING_H
#define TESTS_UNIT_DXIL_REFLECTING_H

#include "support/support.h"

#include <unshade/unshade.h>

fixture load_dxil(const char *stem);
ush_status try_reflect(ush_context *context, fixture file, const ush_reflection **reflection,
                       ush_error *error);
const ush_reflection *reflect(const char *stem);

#endif
