unshade_sources(abbreviations.c bit_writer.c bitstream.c bitstream_short.c copy.c debug_info.c edit.c
  find_structs.c graph.c keywords.c layout.c lexer.c merge_metadata.c module.c numbering.c old_exchanges.c
  paint.c parse.c parse_attributes.c parse_body.c parse_direct.c parse_instruction.c parse_metadata.c
  parse_operations.c parse_types.c parse_values.c parser.c predecessors.c print.c print_attributes.c
  print_body.c print_decimals.c print_metadata.c print_names.c print_types.c print_values.c read.c
  read_attributes.c read_body.c read_constants.c read_direct_code.c read_direct_tables.c read_direct_types.c
  read_globals.c read_instruction.c read_metadata.c read_types.c skim.c symbols.c write.c write_attributes.c
  write_body.c write_constants.c write_metadata.c write_types.c)
