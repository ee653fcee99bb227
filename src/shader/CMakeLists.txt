unshade_sources(edit.c edit_parts.c foreign.c language.c shader.c)
