/* Reads the sources and settings that fxc records in a PDB, which is a file of its own or the contents of an
 * SPDB part. */
#ifndef USH_WRAPPERS_PDB_SOURCES_H
#define USH_WRAPPERS_PDB_SOURCES_H

#include "model/sources.h"
#include "wrappers/msf.h"

bool ushi_pdb_sources(sources_builder *builder, view pdb);

/* The entry point, profile, defines and arguments. */
bool ushi_pdb_settings(sources_builder *builder, const msf_file *file);

#endif
