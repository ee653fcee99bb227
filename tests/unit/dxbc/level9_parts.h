/* The parts of feature level 9, built word by word. Each call starts from an empty draft. */
#ifndef TESTS_UNIT_DXBC_LEVEL9_PARTS_H
#define TESTS_UNIT_DXBC_LEVEL9_PARTS_H

#include "unit/container/fxc_parts.h"

enum { END = 0xffff };

#define R0 0x800f0000
#define FROM_R1 0x80e40001

/* The tables are a constant's, a loop's, two samplers' and a runtime constant's. */
void draft_level9(draft *part, const draft *code);
void draft_vertex_code(draft *code);
/* Its debug comment has one file, lines 10, 12 and 20, and a variable that the second instruction writes. */
void draft_pixel_code(draft *code);

#endif
