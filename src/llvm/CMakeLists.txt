unshade_sources(bitstream.c debug_info.c find_structs.c keywords.c layout.c merge_metadata.c module.c
  predecessors.c print.c print_attributes.c print_body.c print_metadata.c print_names.c print_types.c
  print_values.c read.c read_attributes.c read_body.c read_constants.c read_globals.c read_instruction.c
  read_metadata.c read_types.c)
