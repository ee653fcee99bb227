unshade_sources(arrays.c bare_dxil.c msf.c numbers.c pdb.c pdb_settings.c pdb_sources.c)
