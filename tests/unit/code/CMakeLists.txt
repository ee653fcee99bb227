unshade_unit_test(diff.c)
