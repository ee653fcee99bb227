unshade_unit_test(modules.c bitcode.c)
unshade_unit_test(sketches.c bitcode.c)
unshade_unit_test(text.c)
