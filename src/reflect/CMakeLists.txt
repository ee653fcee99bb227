unshade_sources(builder.c info.c layout_rules.c rebind.c spelling.c types.c vocabulary.c)
