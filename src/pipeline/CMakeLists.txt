unshade_sources(bindings.c bindings_gather.c placement.c placement_blocks.c stages.c)
