unshade_sources(bindings.c bindings_gather.c layout.c layout_root.c layout_vulkan.c placement.c
  placement_blocks.c stages.c)
