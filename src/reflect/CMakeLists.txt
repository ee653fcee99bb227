unshade_sources(builder.c info.c spelling.c types.c vocabulary.c)
