/* Reflects a library's subobjects, and a root signature that is still in the metadata. src/api reads RTS0. */
#ifndef USH_DXIL_REFLECT_ROOT_SIGNATURES_H
#define USH_DXIL_REFLECT_ROOT_SIGNATURES_H

#include "dxil/read/programs.h"
#include "model/builder.h"

bool ushi_dxil_reflect_root_signatures(reflection_builder *builder, const container *box,
                                       const dxil_program *program);

#endif
