unshade_sources(msf.c pdb.c)
