unshade_sources(bare_dxil.c msf.c pdb.c pdb_settings.c pdb_sources.c)
