/* Reads and writes the signature parts: ISGN, OSGN and PCSG; OSG5, which adds streams; and ISG1, OSG1 and
 * PSG1, which add minimum precision (DxilProgramSignatureElement in DXC's DxilContainer.h). */
#ifndef USH_CONTAINER_PARTS_SIGNATURE_H
#define USH_CONTAINER_PARTS_SIGNATURE_H

#include "container/parts/record.h"

/* `kind` is the container's shader_kind, which says whether patch constants come in or go out. */
bool ushi_signature_read(job *work, arena *memory, view part, uint32_t kind, ush_signature *signature);

enum { MAX_SEMANTIC_SIZE = 4096, MAX_SIGNATURE_ROWS = 1024 };

/* Writes an ISG1, OSG1 or PSG1 in scratch memory. Rows that point to the same semantic share it in the part.
 */
bool ushi_signature_write(job *work, const ush_signature_row *rows, uint32_t count, bool is_padded,
                          view *part);
/* Writes the signature part `name` in scratch memory as fxc does: in the rows' own order, with each semantic
 * stored once. */
bool ushi_signature_write_as_fxc(job *work, const char *name, const ush_signature_row *rows, uint32_t count,
                                 view *part);

#endif
