unshade_sources(level9.c level9_code.c level9_debug.c)
