unshade_unit_test(assemble.c shaders.c)
unshade_unit_test(edit.c shaders.c)
unshade_unit_test(fixtures.c shaders.c)
unshade_unit_test(read.c shaders.c)
