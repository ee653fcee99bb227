unshade_sources(builder.c info.c types.c vocabulary.c)
