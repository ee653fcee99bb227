unshade_sources(edit.c foreign.c language.c shader.c)
