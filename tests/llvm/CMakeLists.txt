unshade_unit_test(sketches.c bitcode.c)
