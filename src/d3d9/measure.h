/* Finds where a Direct3D 9 shader ends, since nothing in it states its size. */
#ifndef USH_D3D9_MEASURE_H
#define USH_D3D9_MEASURE_H

#include "d3d9/magic.h"

/* The size of the shader that starts `bytes`, with its end token, or 0 if none does. It is SIZE_MAX if
 * `more_follows` and the bytes run out first. This is strict enough for a scan, and measuring at every
 * version token of an input takes linear time in all. */
size_t ushi_d3d9_measure(view bytes, bool more_follows);

#endif
