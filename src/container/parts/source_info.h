/* Reads SRCI and PDBI, the two parts in which DXC's PDBs keep sources and arguments (DxilSourceInfo and
 * DxilShaderPDBInfo in DXC's DxilContainer.h). */
#ifndef USH_CONTAINER_PARTS_SOURCE_INFO_H
#define USH_CONTAINER_PARTS_SOURCE_INFO_H

#include "model/sources.h"

bool ushi_source_info_read(job *work, view part, sources_builder *builder);
bool ushi_pdb_info_read(job *work, view part, sources_builder *builder);

#endif
