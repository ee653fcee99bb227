unshade_sources(placement.c placement_blocks.c stages.c)
