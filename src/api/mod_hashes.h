/* The hashes by which modding tools name the file that replaces a shader. */
#ifndef USH_API_MOD_HASHES_H
#define USH_API_MOD_HASHES_H

#include "api/open/shader.h"
#include "model/builder.h"

void ushi_describe_mod_hashes(const ush_shader *shader, info_builder *builder);

#endif
