unshade_unit_test(spelling.c)
