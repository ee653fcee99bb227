unshade_sources(edit.c edit_parts.c foreign.c language.c open.c shader.c signing.c sources.c)
