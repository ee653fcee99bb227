unshade_sources(builder.c info.c vocabulary.c)
