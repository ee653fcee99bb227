unshade_sources(agreement.c
  class_linkage.c definitions.c describe.c digest.c direct3d.c direct3d_stages.c directory.c
  features.c linked.c names.c parts.c pipeline_state.c program.c record.c root_check.c root_cover.c
  root_parse.c root_print.c root_signature.c root_syntax.c root_text.c runtime_data.c runtime_layout.c
  runtime_write.c signature.c small_parts.c source_info.c writer.c)
