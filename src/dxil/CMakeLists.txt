unshade_sources(agreement.c annotations.c assemble.c assemble_calls.c assemble_warnings.c claims.c
  derive.c derive_calls.c derive_library.c
  derive_needs.c derive_nodes.c derive_pipeline.c derive_signatures.c derive_stage.c describe.c entries.c
  like.c like_marks.c like_reflection.c metadata.c operation_tables.c operations.c print.c print_buffers.c
  print_comments.c print_parts.c print_pipeline_state.c print_subobjects.c print_tables.c print_view_id.c
  programs.c rebind.c rebind_code.c reflect.c reflect_flow.c reflect_offsets.c reflect_resources.c
  reflect_signatures.c reflect_stages.c reflect_types.c reflect_uses.c sources.c store.c strip.c
  subobjects.c verify.c)
