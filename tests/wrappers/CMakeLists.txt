unshade_unit_test(arrays.c)
unshade_unit_test(scan.c)
