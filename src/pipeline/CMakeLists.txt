unshade_sources(stages.c)
