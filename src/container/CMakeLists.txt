unshade_sources(directory.c)
