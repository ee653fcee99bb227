#ifndef USH_DXBC_CODE_POSITIONS_H
#define USH_DXBC_CODE_POSITIONS_H

#include "code/builder.h"
#include "container/directory.h"

/* Gives the instructions that have been added their source positions, from fxc's debug part. */
bool ushi_dxbc_add_positions(code_builder *builder, const container *box);

#endif
