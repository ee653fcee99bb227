unshade_unit_test(arrays.c)
