/* Reads the sources and settings that fxc records in a PDB, which is a file of its own or the contents of an
 * SPDB part. */
#ifndef USH_CONTAINER_PDB_SOURCES_H
#define USH_CONTAINER_PDB_SOURCES_H

#include "container/pdb/streams.h"
#include "model/sources.h"

bool ushi_pdb_sources(sources_builder *builder, view pdb);

/* The entry point, profile, defines and arguments. */
bool ushi_pdb_settings(sources_builder *builder, const pdb_file *pdb);
/* Adds the arguments that stand for D3DCompile's flags. */
bool ushi_add_fxc_options(sources_builder *builder, unsigned long flags);

#endif
