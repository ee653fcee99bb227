unshade_sources(bindings.c bindings_gather.c check.c check_bindings.c check_direct3d.c check_locations.c
  check_modes.c check_ports.c check_stages.c check_vulkan.c diff.c diff_bindings.c diff_entries.c
  diff_match.c diff_types.c findings.c header.c header_plan.c header_structs.c header_types.c identifiers.c
  layout.c layout_root.c layout_vulkan.c placement.c placement_blocks.c stages.c)
