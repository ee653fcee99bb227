unshade_sources(builder.c formats.c info.c layout_rules.c rebind.c sources.c sources_arguments.c spelling.c types.c
  vocabulary.c)
