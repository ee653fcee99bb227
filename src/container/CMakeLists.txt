unshade_sources(describe.c digest.c directory.c)
