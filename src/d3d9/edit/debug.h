/* Keeps DBUG's records pointing at their instructions when those move. */
#ifndef USH_D3D9_EDIT_DEBUG_H
#define USH_D3D9_EDIT_DEBUG_H

#include "base/table.h"

/* `comment` follows the four letters, in the edited copy. An instruction that has no new offset loses its
 * line. */
bool ushi_d3d9_move_debug_records(job *work, uint8_t *comment, const key_map *new_offsets);

#endif
