/* Direct3D's own records, as a container's parts hold them. */
#ifndef UNSHADE_PARTS_H
#define UNSHADE_PARTS_H

#include "container.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Takes a bit's position, from 0 to 63, and gives what follows D3D_SHADER_REQUIRES_ in lower case, such as
 * "wave_ops" for 14. NULL if it has no name. */
USH_API const char *ush_feature_name(uint32_t bit);

#ifdef __cplusplus
}
#endif
#endif
