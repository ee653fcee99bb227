unshade_sources(annotate.c assemble.c assemble_errors.c assemble_header.c assemble_ids.c assemble_operands.c
  declarations.c describe.c evaluate.c flow.c functions.c grammar.c grammar_tables.c graph.c ids.c index.c
  list.c literal.c module.c names.c operands.c parse_literal.c print.c print_plain.c provisional.c rebind.c
  rebind_locations.c rebind_records.c reflect.c reflect_constants.c reflect_entries.c reflect_interface.c reflect_node.c
  reflect_resources.c reflect_stage.c reflect_types.c sources.c stream.c strip.c survey.c tokens.c tracker.c
  uses_access.c uses_resolve.c uses_scan.c verify.c walk.c writer.c)
