unshade_sources(align.c assemble.c assemble_arguments.c assemble_data.c assemble_declarations.c
  assemble_instructions.c assemble_like.c assemble_lines.c assemble_operands.c assemble_restore.c
  assemble_words.c columns.c consistency.c decode.c describe.c graph.c instruction_table.c level9.c
  level9_code.c level9_debug.c name_tables.c paint.c print.c print_bindings.c print_buffers.c print_classes.c
  print_declarations.c print_fidelity.c print_header.c print_literals.c print_operands.c print_signature.c
  rebind.c rebind_code.c reflect.c reflect_resources.c reflect_signatures.c reflect_types.c reflect_uses.c
  store.c strip.c verify.c walk.c)
