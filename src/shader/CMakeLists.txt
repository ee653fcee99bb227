unshade_sources(foreign.c shader.c)
